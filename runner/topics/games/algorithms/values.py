"""Games: the protocol, exact values, and counting. Every value is from MAX's side."""

import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, Protocol, TypeVar

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number

State = Any
Option = tuple[str, State, Number]
"""A move or a chance outcome: its name, where it leads, and its probability (1 for a move)."""
Depth = int | None
"""How many more moves of the players to look at; None for all."""
T = TypeVar("T")

LONGEST_LINE = 20_000


class Turn(StrEnum):
    MAX = "max"
    MIN = "min"
    CHANCE = "chance"
    OVER = "terminal"


class Game(Protocol):
    """States are immutable and hashable, and options come in a fixed order. Players need not alternate."""

    start: State

    def turn(self, state: State) -> Turn: ...

    def options(self, state: State) -> Sequence[Option]: ...

    def value(self, state: State) -> Number:
        """What a finished game is worth, or the evaluation of one that is not."""


class Valuer(Protocol):
    """Gives exactly minimax's values. A kind may have a faster one than `Minimax`."""

    def value(self, state: State, depth: Depth) -> Number: ...

    def best(self, state: State, depth: Depth) -> str:
        """A best move where a player is to move."""


def is_leaf(turn: Turn, depth: Depth) -> bool:
    """Chance that follows the last move is still resolved."""
    return turn is Turn.OVER or (depth == 0 and turn is not Turn.CHANCE)


def below(turn: Turn, depth: Depth) -> Depth:
    return depth if depth is None or turn is Turn.CHANCE else depth - 1


class Line:
    """The positions from the root to the one being searched. It stops a search that would never end."""

    def __init__(self) -> None:
        self.positions: set[Hashable] = set()

    def enter(self, position: Hashable) -> None:
        if position in self.positions:
            raise OutOfWork("has no limit to its length, since a position can repeat; give it a 'depth'")
        if len(self.positions) >= LONGEST_LINE:
            raise OutOfWork(f"meets a line of play past the limit of {LONGEST_LINE:,} moves; give it a smaller 'depth'")
        self.positions.add(position)

    def leave(self, position: Hashable) -> None:
        self.positions.remove(position)


@contextmanager
def deep_recursion() -> Iterator[None]:
    """Calls between Python functions take no C stack, so only Python's own count needs room for a long line."""
    before = sys.getrecursionlimit()
    sys.setrecursionlimit(before + 4 * LONGEST_LINE)
    try:
        yield
    finally:
        sys.setrecursionlimit(before)


def fold(
    game: Game, budget: Budget, leaf: Callable[[State], T], combine: Callable[[Turn, list[tuple[Number, T]]], T]
) -> Callable[[State, Depth], T]:
    """A function that backs results up the game tree, and works each position out only once."""
    known: dict[tuple[State, Depth], T] = {}
    line = Line()

    def result(state: State, depth: Depth) -> T:
        if (key := (state, depth)) not in known:
            budget.visit()
            if is_leaf(turn := game.turn(state), depth):
                known[key] = leaf(state)
            else:
                line.enter(key)
                options = game.options(state)
                budget.spend(len(options) // 4)
                known[key] = combine(turn, [(p, result(child, below(turn, depth))) for _, child, p in options])
                line.leave(key)
        return known[key]

    return deep_recursion()(lambda state, depth: result(state, depth))


def backed_up(turn: Turn, children: list[tuple[Number, Number]]) -> Number:
    """A node's value from its children's probabilities and values."""
    if turn is Turn.CHANCE:
        return sum(p * value for p, value in children)
    return (max if turn is Turn.MAX else min)(value for _, value in children)


class Minimax:
    """Expectiminimax values for any game."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game, self._value = game, fold(game, budget, game.value, backed_up)

    def value(self, state: State, depth: Depth) -> Number:
        return self._value(state, depth)

    def best(self, state: State, depth: Depth) -> str:
        value, rest = self.value(state, depth), below(self.game.turn(state), depth)
        return next(move for move, child, _ in self.game.options(state) if self.value(child, rest) == value)


def tree_size(game: Game, state: State, depth: Depth, budget: Budget, most: int | None = None) -> tuple[int, int]:
    """The nodes and the leaves of the game tree, without building it. It stops early if there are more than `most`."""

    def add(turn: Turn, children: list[tuple[Number, tuple[int, int]]]) -> tuple[int, int]:
        nodes = 1 + sum(size[0] for _, size in children)
        if most is not None and nodes > most:
            raise OutOfWork
        return nodes, sum(size[1] for _, size in children)

    return fold(game, budget, lambda state: (1, 1), add)(state, depth)


def positions(game: Game, state: State, depth: Depth, budget: Budget) -> int:
    """How many different states can be reached."""
    seen, stack = {(state, depth)}, [(state, depth)]
    while stack:
        state, depth = stack.pop()
        if not is_leaf(turn := game.turn(state), depth):
            new = {(child, below(turn, depth)) for _, child, _ in game.options(state)} - seen
            budget.spend(len(new))
            seen |= new
            stack += new
    return len({state for state, _ in seen})
