"""The searches by name, and the conventions that a course may set: what each is in code, and in words."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter
from typing import Literal

from renderers.document import Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from runner.basics.budget import Budget
from runner.exercise.prose import joined, say
from runner.topics.search.algorithms.duplicates import (
    FirstPath,
    FirstPathReopening,
    GraphSearch,
    KeepingBoth,
    KeepingBothReopening,
    PathChecking,
    Reopening,
    TreeSearch,
)
from runner.topics.search.algorithms.frontiers import (
    Beam,
    CheapestStack,
    Downhill,
    Frontier,
    PriorityQueue,
    Queue,
    Stack,
    Tie,
)
from runner.topics.search.algorithms.nodes import Node, SearchProblem
from runner.topics.search.algorithms.search import Strategy, deepening
from runner.topics.search.algorithms.traces import Trace
from runner.topics.search.algorithms.untraced_search import traced_then_untraced

Replacing = Literal["never", "always", "if cheaper"]
_ON_OPEN: dict[Replacing, str] = {
    "never": "A child whose state is already on OPEN is dropped.",
    "always": "A child whose state is already on OPEN replaces that entry.",
    "if cheaper": "A child whose state is already on OPEN replaces that entry only if its path is cheaper.",
}
_STACK = "OPEN is a stack, so the deepest node is taken first."
_BY_MOVES = "This search goes by the number of moves, not by what they cost."
_BY_BRANCH = "This search follows one branch as far as it can and stops at the first goal, whatever that costs."
_BY_H = "This search goes by h alone, and ignores the cost already paid."


@frozen
class Method:
    name: str
    frontier: type[Frontier]
    duplicates: str
    """Its default."""
    order: str
    """The order of OPEN, as a sentence."""
    key: Literal["", "g", "h", "f"] = ""
    """The number that it goes by."""
    caveat: str = ""
    """Why its path may not be the cheapest, if it does not even aim at that."""
    bounded: Literal["", "depth", "f"] = ""
    deepens: bool = False
    thorough: bool = True
    """Whether it goes on until every state that can be reached has been taken."""


METHODS = {
    "bfs": Method(
        "breadth-first search", Queue, "closed", "OPEN is a queue, so the oldest node is taken first.", caveat=_BY_MOVES
    ),
    "dfs": Method("depth-first search", Stack, "closed", _STACK, caveat=_BY_BRANCH),
    "ucs": Method(
        "uniform-cost search", PriorityQueue, "closed", "The node with the lowest path cost g is taken first.", "g"
    ),
    "greedy": Method(
        "greedy best-first search",
        PriorityQueue,
        "closed",
        "The node with the lowest h is taken first.",
        "h",
        caveat=_BY_H,
    ),
    "astar": Method("A* search", PriorityQueue, "reopen", "The node with the lowest f = g + h is taken first.", "f"),
    "dls": Method(
        "depth-limited search", CheapestStack, "path", _STACK, caveat=_BY_BRANCH, bounded="depth", thorough=False
    ),
    "ids": Method(
        "iterative deepening search", CheapestStack, "path", _STACK, caveat=_BY_MOVES, bounded="depth", deepens=True
    ),
    "idastar": Method("IDA* search", CheapestStack, "path", _STACK, "f", bounded="f", deepens=True),
    "beam": Method(
        "beam search",
        Beam,
        "path",
        "The search goes level by level. Of all the children of a level, it keeps the {width} with the lowest h, "
        "and takes them in that order.",
        "h",
        caveat="Beam search goes by levels and by h, and ignores the cost already paid.",
        thorough=False,
    ),
    "hill_climbing": Method(
        "hill climbing",
        Downhill,
        "path",
        "The search moves to the child with the lowest h if that is lower than its own, and otherwise stops.",
        "h",
        caveat=_BY_H,
        thorough=False,
    ),
}
BACKTRACKING = Method(
    "hill climbing with backtracking",
    Stack,
    "path",
    "OPEN is a stack, and of a node's children the one with the lowest h is taken first.",
    "h",
    caveat=_BY_H,
)

DUPLICATES: dict[str, tuple[type[TreeSearch], str]] = {
    "closed": (GraphSearch, "A state on CLOSED is never expanded again."),
    "reopen": (
        Reopening,
        "A state on CLOSED goes back to OPEN, and leaves CLOSED, only if it is reached more cheaply.",
    ),
    "path": (PathChecking, "There is no CLOSED: a child is dropped only if its state is on its own path."),
    "keep": (TreeSearch, "There is no CLOSED: repeated states are kept."),
}
_POLICIES: dict[tuple[str, str], type[TreeSearch]] = {
    ("closed", "drop"): FirstPath,
    ("reopen", "drop"): FirstPathReopening,
    ("closed", "keep"): KeepingBoth,
    ("reopen", "keep"): KeepingBothReopening,
}
"""By `duplicates` and `on_open`, where the second makes a difference."""
_KEEPING = {
    "closed": (
        "A child whose state is on CLOSED is dropped.",
        "An entry whose state is on CLOSED stays on OPEN until its turn comes, and is then passed over.",
    ),
    "reopen": (
        "A child whose state is on CLOSED is dropped unless it is reached more cheaply; the state stays on CLOSED.",
        "An entry whose state has been taken at no greater cost stays on OPEN until its turn comes, and is then "
        "passed over.",
    ),
}
TIES = {  # as a tie goes, and as children are ordered
    "first": ("to the node put on OPEN first", "in the order generated"),
    "last": ("to the node put on OPEN last", "in reverse order"),
    "alphabetical": ("to the state whose name sorts first", "in order of their states' names"),
    "action": ("to the action whose name sorts first", "in order of their actions' names"),
    "low_h": ("to the lower h", "in order of rising h"),
}


@frozen
class Conventions:
    method: Method
    duplicates: str
    ties: Sequence[str] = ("first",)
    tests_children: bool = False
    depth: int | None = None
    width: int | None = None
    on_open: str = "replace"

    @property
    def policy(self) -> type[TreeSearch]:
        return _POLICIES.get((self.duplicates, self.on_open), DUPLICATES[self.duplicates][0])

    @property
    def replaces(self) -> Replacing:
        """Whether a child takes the place of an entry on OPEN that has its state."""
        if self.on_open == "drop" or self.method.frontier is Queue:
            return "never"
        return "always" if self.method.frontier is Stack else "if cheaper"

    @property
    def has_closed(self) -> bool:
        return issubclass(self.policy, GraphSearch)

    @property
    def shows_h(self) -> bool:
        return self.method.key in ("h", "f") or "low_h" in self.ties

    def run(self, problem: SearchProblem, trace: Trace, budget: Budget) -> Node | None:
        measure = attrgetter(self.method.bounded or "depth")
        strategy = Strategy(self._frontier(problem), self.policy, self.tests_children, measure, self.method.key)
        if self.method.deepens:
            return deepening(problem, strategy, trace, budget, traced_then_untraced)
        return traced_then_untraced(problem, strategy, trace, budget, self.depth)

    def _frontier(self, problem: SearchProblem) -> Callable[[], Frontier]:
        rules: dict[str, Tie] = {
            "last": lambda node, arrival: -arrival,
            "alphabetical": lambda node, arrival: problem.name(node.state),
            "action": lambda node, arrival: node.action,
            "low_h": lambda node, arrival: node.h,
        }
        ties = [rules[name] for name in self.ties if name != "first"]
        if self.method is BACKTRACKING:
            return partial(Stack, [rules["low_h"], *ties])
        if self.method.frontier is PriorityQueue:
            return partial(PriorityQueue, attrgetter(self.method.key), ties)
        if self.width:
            return partial(Beam, self.width, ties)
        return partial(self.method.frontier, ties)

    def sentences(self) -> list[Text]:
        told: list[Text] = [say(self.method.order, **({"width": self.width} if self.width else {})), self._ties()]
        if {"alphabetical", "action"} & set(self.ties):
            told.append(say("Names sort character by character, with digits first and capitals before small letters."))
        if self.tests_children:
            told.append(say("The goal test is made when a node is generated, so the goal is never taken from OPEN."))
        else:
            told.append(say("The goal test is made when a node is taken from OPEN, and the goal counts as expanded."))
        return [*told, *map(say, self._repeats()), *self._bounds()]

    def _repeats(self) -> list[str]:
        """What becomes of a state that is met again."""
        if issubclass(self.policy, KeepingBoth):
            on_closed, passing = _KEEPING[self.duplicates]
            both = "A child whose state is already on OPEN is added, and the older entry stays too."
            return [on_closed, both, passing, "Passing over an entry is not a step, nor an expansion."]
        return [DUPLICATES[self.duplicates][1], *[_ON_OPEN[self.replaces]] * self.has_closed]

    def _ties(self) -> Text:
        """A search with no priority has nothing to tie on, so its rules order a node's children."""
        on_children = issubclass(self.method.frontier, Queue) and self.method is not BACKTRACKING
        rules = joined((words(TIES[name][on_children]) for name in self.ties), f", {words('then')} ")
        if on_children:
            return say("A node's children are taken {rules}.", rules=rules)
        return say("Ties go {rules}.", rules=rules)

    def _bounds(self) -> list[Text]:
        if self.method.bounded == "f":
            return [
                say("A child whose f = g + h is above the bound is cut off, and never put on OPEN."),
                say("The first bound is h of the start, and each later one is the lowest f that was cut off."),
            ]
        if not self.method.bounded:
            return []
        limit = say("The start has depth 0. A node at the depth limit is taken, and its children are cut off.")
        return [limit, say("The limit starts at 0 and grows by 1 in each round.")] if self.method.deepens else [limit]
