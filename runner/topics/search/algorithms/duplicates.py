"""What becomes of a child whose state the search has met before."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.topics.search.algorithms.frontiers import Frontier
from runner.topics.search.algorithms.nodes import Node, on_own_path


class Fate(NamedTuple):
    """What happens to a child, such as "already on OPEN", and whether the search keeps it."""

    name: str
    kept: bool


ADDED = Fate("added", kept=True)
REPLACES = Fate("replaces a node on OPEN", kept=True)
REOPENED = Fate("reopened", kept=True)
BESIDE = Fate("added beside a node on OPEN", kept=True)
CHEAPER = Fate("added, though on CLOSED", kept=True)
ON_OPEN = Fate("already on OPEN", kept=False)
ON_CLOSED = Fate("already on CLOSED", kept=False)
ON_PATH = Fate("on its own path", kept=False)
CUT_OFF = Fate("past the bound", kept=False)


class TreeSearch:
    """Keeps every child."""

    def __init__(self, frontier: Frontier, budget: Budget) -> None:
        self.frontier = frontier
        self.budget = budget

    def judge(self, child: Node) -> Fate:
        return ADDED

    def rival(self, child: Node) -> Node | None:
        """The earlier node of the same state that the child is judged against."""
        return None

    def passes_over(self, node: Node) -> bool:
        """Whether a node whose turn has come leaves OPEN without being taken."""
        return False

    def open(self, node: Node) -> None:
        """The node is put on OPEN."""

    def close(self, node: Node) -> None:
        """The node is taken from OPEN."""

    def forget(self, nodes: Iterable[Node]) -> None:
        """These nodes leave OPEN without being taken."""


class PathChecking(TreeSearch):
    """Drops a child whose state is on its own path."""

    def __init__(self, frontier: Frontier, budget: Budget) -> None:
        super().__init__(frontier, budget)
        self.shallowest: dict[Hashable, int] = {}
        """The least depth at which each state was taken, which says how far up a path to look for it."""

    def judge(self, child: Node) -> Fate:
        depth = self.shallowest.get(child.state)
        return ON_PATH if depth is not None and on_own_path(child, depth, self.budget) else ADDED

    def close(self, node: Node) -> None:
        if node.depth < self.shallowest.setdefault(node.state, node.depth):
            self.shallowest[node.state] = node.depth


class GraphSearch(TreeSearch):
    """Keeps one node for each state on OPEN, and never takes a state twice."""

    reopens = False
    replaces = True

    def __init__(self, frontier: Frontier, budget: Budget) -> None:
        super().__init__(frontier, budget)
        self.on_open: dict[Hashable, Node] = {}
        self.closed: dict[Hashable, Node] = {}

    def judge(self, child: Node) -> Fate:
        taken = self.closed.get(child.state)
        if taken and not (self.reopens and child.g < taken.g):
            return ON_CLOSED
        if waiting := self.on_open.get(child.state):
            return REPLACES if self.replaces and self.frontier.prefers(child, waiting) else ON_OPEN
        return REOPENED if taken else ADDED

    def rival(self, child: Node) -> Node | None:
        lists = self.on_open if self.judge(child) in (REPLACES, ON_OPEN) else self.closed
        return lists.get(child.state)

    def open(self, node: Node) -> None:
        if (waiting := self.on_open.setdefault(node.state, node)) is not node:
            self.frontier.replaced.add(waiting)
            self.on_open[node.state] = node

    def close(self, node: Node) -> None:
        self.closed[node.state] = self.on_open.pop(node.state)

    def forget(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            if node not in self.frontier.replaced:
                del self.on_open[node.state]


class Reopening(GraphSearch):
    """Takes a state again if it is reached more cheaply."""

    reopens = True


class FirstPath(GraphSearch):
    """Drops every child whose state is on OPEN."""

    replaces = False


class FirstPathReopening(FirstPath):
    reopens = True


class KeepingBoth(GraphSearch):
    """Lets a state be on OPEN several times. Once it has been taken, its other nodes are passed over."""

    def judge(self, child: Node) -> Fate:
        if self.passes_over(child):
            return ON_CLOSED
        return CHEAPER if child.state in self.closed else BESIDE if child.state in self.on_open else ADDED

    def rival(self, child: Node) -> Node | None:
        return self.closed.get(child.state) or self.on_open.get(child.state)

    def passes_over(self, node: Node) -> bool:
        taken = self.closed.get(node.state)
        return taken is not None and not (self.reopens and node.g < taken.g)

    def open(self, node: Node) -> None:
        self.on_open[node.state] = node

    def close(self, node: Node) -> None:
        self.closed[node.state] = node


class KeepingBothReopening(KeepingBoth):
    reopens = True
