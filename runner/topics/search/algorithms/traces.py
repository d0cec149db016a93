"""The record of a search: every count, and its first steps in full."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.topics.search.algorithms.duplicates import Fate
from runner.topics.search.algorithms.nodes import Node, State

MOST_LISTED = 1000


class TraceIsFull(Exception):
    """Raised when a trace holds all that it will show, so that the search can go on untraced."""


@dataclass
class Round:
    """One search from the start."""

    bound: Number | None
    taken_before: int
    least_cut: Number | None = None
    """The smallest depth or f that was past the bound."""

    def cut(self, reach: Number) -> None:
        if self.least_cut is None or reach < self.least_cut:
            self.least_cut = reach


class Child(NamedTuple):
    node: Node
    fate: Fate
    rival: Node | None


@dataclass
class Step:
    round: Round
    taken: Node
    children: list[Child] = field(default_factory=list)
    open: Sequence[Node] = ()
    discarded: Sequence[Node] = ()
    """What OPEN had no room for."""
    passed_over: list[Node] = field(default_factory=list)
    """What leaves the front of OPEN before the next step, because its state has been taken."""


class Trace:
    def __init__(self, most_steps: int, budget: Budget) -> None:
        self.most_steps = most_steps
        self.budget = budget
        self.rounds: list[Round] = []
        self.steps: list[Step] = []
        self.expanded: list[State] = []
        self.expansions = 0
        self.last: Node | None = None
        self.discards = False
        self.stops_when_full = False
        self._entries = 0

    def begin(self, bound: Number | None) -> Round:
        self.rounds.append(Round(bound, self.expansions))
        return self.rounds[-1]

    def take(self, node: Node) -> Step | None:
        """Counts a node that is taken from OPEN, and starts a step for it if one is still wanted."""
        self.last = node
        self.expansions += 1
        if self.expansions <= MOST_LISTED:
            self.expanded.append(node.state)
        if self.expansions > self.most_steps:
            if self.stops_when_full and self.expansions > MOST_LISTED:
                raise TraceIsFull
            return None
        self.steps.append(Step(self.rounds[-1], node))
        return self.steps[-1]

    def pass_over(self, node: Node) -> None:
        if self.expansions == len(self.steps):
            self.steps[-1].passed_over.append(node)

    def end_step(self, waiting: list[Node], discarded: Sequence[Node] = ()) -> None:
        self.steps[-1].open = waiting
        self.steps[-1].discarded = discarded
        self._entries += len(waiting) + 1
        if self._entries > (most := self.budget.limit // 2 + 1000):
            raise OutOfWork(
                f"would list more than {most:,} entries of OPEN by step {len(self.steps):,}; "
                "lower 'steps', which does not stop the search, or raise 'limits: {nodes: N}'"
            )
