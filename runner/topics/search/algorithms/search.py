"""The eight textbook searches as one loop over OPEN and CLOSED, with every course convention as an option."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Any, Literal, Protocol

from runner.basics.budget import Budget
from runner.basics.numbers import Number

State = Any
Fate = Literal["added", "replaced", "reopened", "goal", "on open", "on closed", "on path", "cut off"]

MOST_LISTED = 1000
INFORMED = ("greedy", "astar", "idastar")


class SearchProblem(Protocol):
    """States are immutable and hashable, and successors come in a fixed order."""

    start: State

    def successors(self, state: State) -> Iterable[tuple[str, State, Number]]:
        """Each action's name, the state that it leads to, and its cost."""

    def is_goal(self, state: State) -> bool: ...

    def h(self, state: State) -> Number: ...

    def name(self, state: State) -> str: ...


@dataclass(slots=True, eq=False)
class Node:
    state: State
    parent: "Node | None" = field(default=None, repr=False)
    action: str = ""
    g: Number = 0
    h: Number = 0
    depth: int = 0

    @property
    def f(self) -> Number:
        return self.g + self.h

    @property
    def step_cost(self) -> Number:
        return self.g - self.parent.g if self.parent else 0

    def path(self) -> list["Node"]:
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


PRIORITIES: dict[str, Callable[[Node], Number]] = {
    "ucs": lambda node: node.g,
    "greedy": lambda node: node.h,
    "astar": lambda node: node.g + node.h,
}


@dataclass(frozen=True)
class Conventions:
    algorithm: str
    duplicates: str
    ties: Sequence[str] = ("first",)
    goal_test: str = "expansion"
    depth: int | None = None
    steps: int = 30


@dataclass(frozen=True)
class Child:
    node: Node
    fate: Fate
    rival: Node | None
    """The earlier node of the same state that it was compared with."""


@dataclass(frozen=True)
class Step:
    round: int
    taken: Node
    children: list[Child]
    open: list[Node]


@dataclass
class Outcome:
    goal: Node | None = None
    expansions: int = 0
    expanded: list[State] = field(default_factory=list)
    trace: list[Step] = field(default_factory=list)
    bounds: list[Number] = field(default_factory=list)
    least_cut: Number | None = None
    """The smallest depth or f that the last round cut off."""


def search(problem: SearchProblem, rules: Conventions, budget: Budget) -> Outcome:
    """Runs one round or, for the iterative algorithms, rounds with a growing bound."""
    outcome = Outcome()
    first_bounds = {"dls": rules.depth, "ids": 0, "idastar": problem.h(problem.start)}
    bound = first_bounds.get(rules.algorithm)
    while True:
        if bound is not None:
            outcome.bounds.append(bound)
        outcome.least_cut = None
        outcome.goal = Round(problem, rules, bound, budget, outcome).run()
        if outcome.goal or outcome.least_cut is None or rules.algorithm == "dls":
            return outcome
        bound = outcome.least_cut


class Round:
    """One search from the start. OPEN is a heap; an entry that was replaced stays in it, and is passed over."""

    def __init__(
        self, problem: SearchProblem, rules: Conventions, bound: Number | None, budget: Budget, outcome: Outcome
    ) -> None:
        self.problem, self.rules, self.bound, self.budget, self.outcome = problem, rules, bound, budget, outcome
        self.priority = PRIORITIES.get(rules.algorithm)
        self.merges = rules.duplicates in ("closed", "reopen")
        self.ties = [] if list(rules.ties) == ["first"] else [self._tie(rule) for rule in rules.ties]
        self.heap: list[tuple[Any, ...]] = []
        self.on_open: dict[Hashable, Node] = {}
        self.closed: dict[Hashable, Node] = {}
        self.serial = 0

    def run(self) -> Node | None:
        problem, outcome, early = self.problem, self.outcome, self.rules.goal_test == "generation"
        root = Node(problem.start, h=problem.h(problem.start))
        if early and problem.is_goal(root.state):
            return root
        self._push(root)
        while self.heap:
            node: Node = heappop(self.heap)[-1]
            if not self._live(node):
                continue
            self._close(node)
            shown: list[Child] | None = [] if outcome.expansions <= self.rules.steps else None
            goal = node if not early and problem.is_goal(node.state) else self._expand(node, early, shown)
            if shown is not None:
                waiting = [entry[-1] for entry in sorted(self.heap) if self._live(entry[-1])]
                self.budget.spend(len(waiting) // 10)
                outcome.trace.append(Step(max(len(outcome.bounds) - 1, 0), node, shown, waiting))
            if goal:
                return goal
        return None

    def _live(self, node: Node) -> bool:
        return not self.merges or self.on_open.get(node.state) is node

    def _close(self, node: Node) -> None:
        if self.merges:
            del self.on_open[node.state]
            self.closed[node.state] = node
        elif self.rules.duplicates == "path" and node.depth <= self.closed.get(node.state, node).depth:
            self.closed[node.state] = node  # the shallowest, which says how far up a path to look for it
        self.outcome.expansions += 1
        if len(self.outcome.expanded) < MOST_LISTED:
            self.outcome.expanded.append(node.state)

    def _expand(self, node: Node, early: bool, shown: list[Child] | None) -> Node | None:
        """Puts the node's children on OPEN, and returns one if it is a goal and goals are tested early."""
        problem, kept = self.problem, 0
        children = [
            Node(state, node, action, node.g + cost, problem.h(state), node.depth + 1)
            for action, state, cost in problem.successors(node.state)
        ]
        if self.ties and not self.priority:
            ranked = sorted(enumerate(children), key=lambda pair: [tie(pair[1], pair[0]) for tie in self.ties])
            children = [child for _, child in ranked]
        for child in children:
            fate, rival = self._judge(child)
            if fate in ("added", "replaced", "reopened"):
                if early and problem.is_goal(child.state):
                    fate = "goal"
                else:
                    self._push(child)
                    kept += 1
            if shown is not None:
                shown.append(Child(child, fate, rival))
            if fate == "goal":
                return child
        self.budget.spend(kept + (len(children) - kept) // 10)
        return None

    def _judge(self, child: Node) -> tuple[Fate, Node | None]:
        """What becomes of a child. A duplicate is dropped before it is held to the bound."""
        algorithm = self.rules.algorithm
        taken, waiting = self.closed.get(child.state), self.on_open.get(child.state)
        if not self.merges:
            if taken and on_own_path(child, taken.depth, self.budget):
                return "on path", None
            taken = None
        elif taken and (self.rules.duplicates == "closed" or child.g >= taken.g):
            return "on closed", taken
        elif waiting and algorithm != "dfs" and (algorithm == "bfs" or child.g >= waiting.g):
            return "on open", waiting
        if self.bound is not None and (reach := child.f if algorithm == "idastar" else child.depth) > self.bound:
            least = self.outcome.least_cut
            self.outcome.least_cut = reach if least is None else min(least, reach)
            return "cut off", None
        return ("replaced", waiting) if waiting else ("reopened", taken) if taken else ("added", None)

    def _push(self, node: Node) -> None:
        self.serial = serial = self.serial + 1
        if self.merges:
            self.on_open[node.state] = node
        if not self.priority:  # a queue, or a stack on which the newest family keeps its own order
            heappush(self.heap, (0 if self.rules.algorithm == "bfs" else -self.outcome.expansions, serial, node))
        elif self.ties:
            heappush(self.heap, (self.priority(node), *[tie(node, serial) for tie in self.ties], serial, node))
        else:
            heappush(self.heap, (self.priority(node), serial, node))

    def _tie(self, rule: str) -> Callable[[Node, int], Any]:
        rules: dict[str, Callable[[Node, int], Any]] = {
            "first": lambda node, serial: serial,
            "last": lambda node, serial: -serial,
            "alphabetical": lambda node, serial: self.problem.name(node.state),
            "action": lambda node, serial: node.action,
            "low_h": lambda node, serial: node.h,
        }
        return rules[rule]


def on_own_path(node: Node, shallowest: int, budget: Budget) -> bool:
    """Whether an ancestor has the node's state, given that none above the depth `shallowest` can."""
    ancestor = node.parent
    while ancestor and ancestor.depth > shallowest and ancestor.state != node.state:
        ancestor = ancestor.parent
    budget.spend((node.depth - ancestor.depth) // 50 if ancestor else 0)
    return ancestor is not None and ancestor.state == node.state


def search_tree(problem: SearchProblem, depth: int, repeats: bool, budget: Budget) -> list[list[Node]]:
    """The levels of the search tree, root first. A goal is not expanded."""
    levels = [[Node(problem.start, h=problem.h(problem.start))]]
    while len(levels) <= depth:
        level = []
        for node in levels[-1]:
            for action, state, cost in () if problem.is_goal(node.state) else problem.successors(node.state):
                child = Node(state, node, action, node.g + cost, problem.h(state), len(levels))
                if repeats or not on_own_path(child, 0, budget):
                    budget.spend(1 + len(levels) // 10)  # a node's key grows with its depth
                    level.append(child)
        if not level:
            break
        levels.append(level)
    return levels
