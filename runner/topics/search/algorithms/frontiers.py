"""OPEN: the nodes that wait to be taken. The order in which it gives them up is what tells one search from another."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any

from runner.basics.numbers import Number
from runner.topics.search.algorithms.nodes import Node

Tie = Callable[[Node, int], Any]
"""Ranks a node, given its place in the order of arrival. The lowest rank goes first."""


def lowest_h(node: Node, arrival: int) -> Number:
    return node.h


def ranked(nodes: Iterable[Node], ties: Sequence[Tie]) -> list[Node]:
    """Each rule settles what those before it left open, and the order of arrival settles the rest."""
    order = sorted(enumerate(nodes), key=lambda pair: [tie(pair[1], pair[0]) for tie in ties])
    return [node for _, node in order]


class Frontier(ABC):
    def __init__(self, ties: Sequence[Tie] = ()) -> None:
        self.ties = ties
        self.replaced: set[Node] = set()
        """Nodes that have lost their place. They are passed over when their turn comes."""

    def in_order(self, children: list[Node]) -> list[Node]:
        """The order in which a node's children are looked at."""
        return children

    def prefers(self, child: Node, waiting: Node) -> bool:
        """Whether a child takes the place of a waiting node with the same state."""
        return child.g < waiting.g

    @abstractmethod
    def add(self, children: list[Node]) -> Sequence[Node]:
        """Takes in the children of one node, and returns any nodes that it has no room for."""

    @abstractmethod
    def take(self) -> Node | None: ...

    @abstractmethod
    def entries(self) -> Iterable[Node]:
        """In the order in which they would be taken."""

    def waiting(self) -> list[Node]:
        return [node for node in self.entries() if node not in self.replaced]


class Queue(Frontier):
    """First in, first out: breadth-first search."""

    def __init__(self, ties: Sequence[Tie] = ()) -> None:
        super().__init__(ties)
        self.nodes: deque[Node] = deque()

    def in_order(self, children: list[Node]) -> list[Node]:
        return ranked(children, self.ties) if self.ties else children

    def prefers(self, child: Node, waiting: Node) -> bool:
        return False

    def add(self, children: list[Node]) -> Sequence[Node]:
        self.nodes.extend(children)
        return ()

    def take(self) -> Node | None:
        while self.nodes:
            if (node := self.nodes.popleft()) not in self.replaced:
                return node
        return None

    def entries(self) -> Iterable[Node]:
        return self.nodes


class Stack(Queue):
    """Children go to the front, in their own order: depth-first search."""

    def prefers(self, child: Node, waiting: Node) -> bool:
        return True

    def add(self, children: list[Node]) -> Sequence[Node]:
        self.nodes.extendleft(reversed(children))
        return ()


class CheapestStack(Stack):
    """A stack on which only a cheaper way to a state replaces a waiting one, as a search under a bound needs."""

    def prefers(self, child: Node, waiting: Node) -> bool:
        return child.g < waiting.g


class PriorityQueue(Frontier):
    """The lowest priority first: by g it is uniform-cost search, by h greedy search, and by g + h it is A*."""

    def __init__(self, priority: Callable[[Node], Number], ties: Sequence[Tie] = ()) -> None:
        super().__init__(ties)
        self.priority = priority
        self.heap: list[tuple[Any, ...]] = []
        self.arrivals = 0

    def add(self, children: list[Node]) -> Sequence[Node]:
        for node in children:
            self.arrivals += 1
            ranks = [tie(node, self.arrivals) for tie in self.ties] if self.ties else None
            heappush(self.heap, (self.priority(node), ranks, self.arrivals, node))
        return ()

    def take(self) -> Node | None:
        while self.heap:
            node: Node = heappop(self.heap)[-1]
            if node not in self.replaced:
                return node
        return None

    def entries(self) -> Iterable[Node]:
        return (entry[-1] for entry in sorted(self.heap))


class Beam(Frontier):
    """A level at a time. Of all the children of a level, only the `width` with the lowest h make the next."""

    def __init__(self, width: int, ties: Sequence[Tie] = ()) -> None:
        super().__init__([lowest_h, *ties])
        self.width = width
        self.level: deque[Node] = deque()
        self.children: list[Node] = []

    def add(self, children: list[Node]) -> Sequence[Node]:
        self.children += children
        while self.level and self.level[0] in self.replaced:
            self.level.popleft()
        if self.level:
            return ()
        candidates = ranked((node for node in self.children if node not in self.replaced), self.ties)
        self.level = deque(candidates[: self.width])
        self.children = []
        return candidates[self.width :]

    def take(self) -> Node | None:
        return self.level.popleft() if self.level else None

    def entries(self) -> Iterable[Node]:
        return [*self.level, *ranked(self.children, self.ties)]


class Downhill(Beam):
    """A beam of one, which takes only a child whose h is lower than its parent's: hill climbing."""

    def __init__(self, ties: Sequence[Tie] = ()) -> None:
        super().__init__(1, ties)

    def add(self, children: list[Node]) -> Sequence[Node]:
        no_lower = [child for child in children if child.parent and child.h >= child.parent.h]
        lower = [child for child in children if not child.parent or child.h < child.parent.h]
        return [*super().add(lower), *no_lower]
