"""The nodes of a game tree, made only as they are looked at. A position that is reached twice has two nodes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product, zip_longest
from string import ascii_uppercase

from runner.basics.numbers import Number
from runner.exercise.question import child_key
from runner.topics.games.algorithms.trees import GameNode
from runner.topics.games.algorithms.values import Depth, Mover, State, below, is_leaf
from runner.topics.games.problem import GameProblem


@dataclass(eq=False)
class PlacedNode:
    game: GameProblem
    state: State
    depth: Depth
    searched: GameNode | None = None
    """What the search found here, if it came."""
    parent: "PlacedNode | None" = None
    move: str = ""
    p: Number = 1
    key: str = "/"

    @cached_property
    def turn(self) -> Mover:
        return self.game.turn(self.state)

    @property
    def is_leaf(self) -> bool:
        return is_leaf(self.turn, self.depth)

    @cached_property
    def children(self) -> list["PlacedNode"]:
        """In the order in which the search tried them."""
        if self.is_leaf:
            return []
        options = self.searched.options if self.searched else self.game.options(self.state)
        rest = below(self.turn, self.depth)
        return [
            PlacedNode(self.game, option[1], rest, node, self, option[0], option[2], child_key(self.key, option[0]))
            for option, node in zip_longest(options, self.searched.children if self.searched else ())
        ]

    @property
    def node(self) -> GameNode:
        assert self.searched
        return self.searched

    @property
    def visited(self) -> list["PlacedNode"]:
        return self.children[: len(self.node.children)]

    @property
    def skipped(self) -> list["PlacedNode"]:
        return self.children[len(self.node.children) :]

    @property
    def title(self) -> str:
        """What a student calls it."""
        return self.game.node_name(self.state) or self.key

    def finished(self) -> Iterator["PlacedNode"]:
        """The inner nodes that the search visited, in the order in which it left them."""
        pending = [(self, False)]
        while pending:
            placed, done = pending.pop()
            if done:
                yield placed
            elif placed.node.children:
                pending += [(placed, True), *((child, False) for child in reversed(placed.visited))]

    def leaves(self) -> list["PlacedNode"]:
        return [leaf for child in self.children for leaf in child.leaves()] or [self]


def top_levels(root: PlacedNode, most: int, only_visited: bool = False) -> tuple[list[list[PlacedNode]], bool]:
    """As many whole levels as have at most so many nodes, and whether that is all."""
    levels = [[root]]
    room = most - 1
    while True:
        following: list[PlacedNode] = []
        for placed in levels[-1]:
            following += placed.children if placed.searched or not only_visited else []
            if len(following) > room:
                return levels, False
        if not following:
            return levels, True
        room -= len(following)
        levels.append(following)


def letters(taken: Iterable[str]) -> Iterator[str]:
    """A, B, ... Z, AA, AB, ..., less the names that already mean something."""
    used = {name.upper() for name in taken}
    names = ("".join(name) for length in count(1) for name in product(ascii_uppercase, repeat=length))
    return (name for name in names if name not in used)
