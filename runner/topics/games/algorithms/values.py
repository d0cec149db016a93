"""Games: the protocol, exact values, and counting. Every value is from MAX's side."""

import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from operator import add
from typing import Any, NamedTuple, Protocol, TypeVar

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number

State = Any
Value = Any
"""A number. In a game of several players it is `Payoffs`, and in one with an unknown leaf it may depend on that."""
Option = tuple[str, State, Number]
"""A move or a chance outcome: its name, where it leads, and its probability (1 for a move)."""
Depth = int | None
"""How many more moves of the players to look at; None for all."""
Position = tuple[State, Depth]
T = TypeVar("T")

LONGEST_LINE = 20_000
_WORTH_COUNTING = 20_000


class Turn(StrEnum):
    MAX = "max"
    MIN = "min"
    CHANCE = "chance"
    OVER = "terminal"


class Seat(NamedTuple):
    """The turn of one of several players, each of whom has a payoff of its own."""

    number: int
    value: str
    """The player's name."""


Mover = Turn | Seat


class Payoffs(tuple[Number, ...]):
    """A number for each player. Chance averages them one by one."""

    def __add__(self, other: Any) -> "Payoffs":
        return Payoffs(map(add, self, other))

    def __rmul__(self, factor: Any) -> "Payoffs":
        return Payoffs(factor * payoff for payoff in self)


class Game(Protocol):
    """States are immutable and hashable, and options come in a fixed order. Players need not alternate."""

    start: State

    def turn(self, state: State) -> Mover: ...

    def options(self, state: State) -> Sequence[Option]: ...

    def value(self, state: State) -> Value:
        """What a finished game is worth, or the evaluation of one that is not."""


class Valuer(Protocol):
    """Gives exactly minimax's values. A kind may have a faster one than `Minimax`."""

    def value(self, state: State, depth: Depth) -> Value: ...

    def best(self, state: State, depth: Depth) -> str:
        """A best move where a player is to move."""


def is_leaf(turn: Mover, depth: Depth) -> bool:
    """Chance that follows the last move is still resolved."""
    return turn is Turn.OVER or (depth == 0 and turn is not Turn.CHANCE)


def below(turn: Mover, depth: Depth) -> Depth:
    return depth if depth is None or turn is Turn.CHANCE else depth - 1


class LineOfPlay:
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
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + 4 * LONGEST_LINE)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)


def fold(
    game: Game, budget: Budget, leaf: Callable[[State], T], combine: Callable[[Mover, list[tuple[Number, T]]], T]
) -> Callable[[State, Depth], T]:
    """A function that backs results up the game tree, and works each position out only once."""
    known: dict[Position, T] = {}
    line = LineOfPlay()

    def work_out(position: Position) -> Iterator[Position]:
        """Pauses at each child that must be worked out first. Calling itself would be slow on a long line."""
        state, depth = position
        budget.visit()
        if is_leaf(turn := game.turn(state), depth):
            known[position] = leaf(state)
            return
        line.enter(position)
        options = game.options(state)
        budget.spend(len(options) // 4)
        rest = below(turn, depth)
        children = []
        for _, child, p in options:
            if (found := known.get((child, rest))) is None:
                yield child, rest
                found = known[child, rest]
            children.append((p, found))
        known[position] = combine(turn, children)
        line.leave(position)

    def result(state: State, depth: Depth) -> T:
        paused = [] if (state, depth) in known else [work_out((state, depth))]
        while paused:
            if needed := next(paused[-1], None):
                paused.append(work_out(needed))
                continue
            paused.pop()
            if len(known) == _WORTH_COUNTING:  # if the work is going to run out, a count finds that much sooner
                with (aside := budget.afresh()).paying_for_rules():
                    positions(game, state, depth, aside)
        return known[state, depth]

    return result


def merit(turn: Mover, value: Value) -> Value:
    """What a value is worth to the player who is to move."""
    if isinstance(turn, Seat):
        return value[turn.number]
    return value if turn is Turn.MAX else -value


def backed_up(turn: Mover, children: list[tuple[Number, Value]]) -> Value:
    """A node's value from its children's probabilities and values. One of several players takes its first best."""
    if turn is Turn.CHANCE:
        first, *others = [p * value for p, value in children]
        return sum(others, first)
    if isinstance(turn, Seat):
        return max((value for _, value in children), key=lambda payoffs: payoffs[turn.number])
    return (max if turn is Turn.MAX else min)([value for _, value in children])


class Minimax:
    """Expectiminimax values for any game."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self.game = game
        self.budget = budget
        self._value = fold(game, budget, game.value, backed_up)

    def value(self, state: State, depth: Depth) -> Value:
        return self._value(state, depth)

    def best(self, state: State, depth: Depth) -> str:
        value = self.value(state, depth)
        rest = below(self.game.turn(state), depth)
        return next(move for move, child, _ in self.game.options(state) if self.value(child, rest) == value)


def tree_sizes(game: Game, budget: Budget, most: int | None = None) -> Callable[[State, Depth], tuple[int, int]]:
    """Counts a game tree's nodes and leaves without building it, and stops early if there are more than `most`."""

    def size(turn: Mover, children: list[tuple[Number, tuple[int, int]]]) -> tuple[int, int]:
        nodes = 1 + sum([nodes for _, (nodes, _) in children])
        if most is not None and nodes > most:
            raise OutOfWork
        return nodes, sum([leaves for _, (_, leaves) in children])

    return fold(game, budget, lambda state: (1, 1), size)


def leaf_range(game: Game, state: State, depth: Depth, budget: Budget) -> tuple[Number, Number]:
    """The lowest and the highest value of any leaf."""

    def widest(turn: Mover, children: list[tuple[Number, tuple[Number, Number]]]) -> tuple[Number, Number]:
        return min(low for _, (low, _) in children), max(high for _, (_, high) in children)

    return fold(game, budget, lambda leaf: (game.value(leaf), game.value(leaf)), widest)(state, depth)


def positions(
    game: Game, state: State, depth: Depth, budget: Budget, identity: Callable[[State], State] | None = None
) -> int:
    """How many different states can be reached. It spends what `fold` would, and pays for a position on sight.

    `identity` gives one state for all those that count as the same.
    """
    states: set[State] = set()
    level = {identity(state) if identity else state}
    budget.spend()
    while level:
        deeper = level if depth is None else set()
        for state in (waiting := list(level)):
            if is_leaf(turn := game.turn(state), depth):
                continue
            seen = level if turn is Turn.CHANCE else deeper
            before = len(seen)
            options = game.options(state)
            for _, child, _ in [(move, identity(to), p) for move, to, p in options] if identity else options:
                if child not in seen:
                    seen.add(child)
                    if seen is level:
                        waiting.append(child)
            budget.spend(len(seen) - before + len(options) // 4)
        if depth is None:
            return len(level)
        states |= level
        level = deeper
        depth -= 1
    return len(states)
