"""Monte Carlo tree search with UCB1. Chance comes from given numbers.

A node's wins are those of the player who made the last move before it, since that is who chooses among it and its
siblings. A draw is half a win.
"""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from fractions import Fraction
from math import inf
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Approximate, Number, logarithm, simplest, square_root
from runner.basics.picking import picked
from runner.topics.games.algorithms.values import Game, Mover, Option, Seat, State, Turn

Line = tuple[str, ...]
"""The moves that lead from the root to a node."""
Score = Number | float
DRAW = None
"""In place of a winner, which is 0 for MAX or the first player, and 1 for the other."""
_NODES_OF_A_SCORE = 40


class Tally(NamedTuple):
    wins: Number = 0
    visits: int = 0


def ucb1(child: Tally, parent_visits: int, c_squared: Number) -> Score:
    """wins / visits + c √(ln parent_visits / visits), which is infinite for a child that has no visits."""
    if not child.visits:
        return inf
    mean = simplest(Fraction(child.wins, child.visits))
    bonus = square_root(c_squared * Fraction(logarithm(parent_visits), child.visits))
    return Approximate(mean + bonus) if bonus else mean


class Comparison(NamedTuple):
    """The choice of a child at one node."""

    at: Line
    visits: int
    children: Mapping[str, Tally]
    scores: Mapping[str, Score]

    @property
    def move(self) -> str:
        """The first with the highest score."""
        return max(self.scores, key=self.scores.__getitem__)


def compare(at: Line, visits: int, children: Mapping[str, Tally], c_squared: Number, budget: Budget) -> Comparison:
    budget.spend(_NODES_OF_A_SCORE * len(children))
    return Comparison(at, visits, children, {move: ucb1(each, visits, c_squared) for move, each in children.items()})


class Move(NamedTuple):
    """One step of an iteration."""

    state: State
    option: Option
    reason: Comparison | Number | None = None
    """The scores or the random number that chose it. A move that is tried for the first time has neither."""


class Iteration(NamedTuple):
    path: Sequence[Move]
    """Down the tree, to the node from which the playout starts."""
    expands: bool
    """Whether that node is new."""
    playout: Sequence[Move]
    winner: int | None

    @property
    def line(self) -> Line:
        return tuple(move.option[0] for move in self.path)

    @property
    def end(self) -> State:
        return [*self.path, *self.playout][-1].option[1]


class OutOfNumbers(Exception):
    """A playout or a chance node needs a random number, and none is left."""


def side_of(turn: Mover) -> int:
    return turn.number if isinstance(turn, Seat) else int(turn is Turn.MIN)


@dataclass
class TreeSearch:
    game: Game
    root: State
    c_squared: Number
    draw: Number
    """The value of a drawn game. MAX wins above it, and MIN below."""
    numbers: Sequence[Number]
    budget: Budget
    used: int = 0
    """How many of the numbers."""
    tree: dict[Line, Tally] = field(default_factory=lambda: {(): Tally()})

    def iterate(self) -> Iteration:
        path = self.descend([])
        playout = self.play_out(path[-1].option[1])
        return self.update(path, playout, self.winner([*path, *playout][-1].option[1]))

    def descend(self, path: Sequence[Move]) -> list[Move]:
        """Continues a path, by selection and then expansion, until it leaves the tree or the game is over."""
        path = [*path]
        line = tuple(move.option[0] for move in path)
        state = path[-1].option[1] if path else self.root
        while line in self.tree and self.game.turn(state) is not Turn.OVER:
            path.append(self._at_random(state) if self.game.turn(state) is Turn.CHANCE else self._chosen(state, line))
            name, state, _ = path[-1].option
            line = (*line, name)
        return path

    def _chosen(self, state: State, line: Line) -> Move:
        options = {option[0]: option for option in self.game.options(state)}
        self.budget.spend(1 + len(options) * (1 + len(line) // 20))
        if untried := [option for name, option in options.items() if (*line, name) not in self.tree]:
            return Move(state, untried[0])
        children = {name: self.tree[*line, name] for name in options}
        comparison = compare(line, self.tree[line].visits, children, self.c_squared, self.budget)
        return Move(state, options[comparison.move], comparison)

    def _at_random(self, state: State) -> Move:
        if self.used == len(self.numbers):
            raise OutOfNumbers
        number, options = self.numbers[self.used], self.game.options(state)
        self.used += 1
        self.budget.spend(1 + len(options))
        return Move(state, options[picked([chance for _, _, chance in options], number)], number)

    def play_out(self, state: State) -> list[Move]:
        moves = []
        while self.game.turn(state) is not Turn.OVER:
            moves.append(self._at_random(state))
            state = moves[-1].option[1]
        return moves

    def winner(self, end: State) -> int | None:
        value = self.game.value(end)
        lead = value[0] - value[1] if isinstance(value, tuple) else value - self.draw
        return int(lead < 0) if lead else DRAW

    def update(self, path: Sequence[Move], playout: Sequence[Move], winner: int | None) -> Iteration:
        lines = [tuple(move.option[0] for move in path[:length]) for length in range(len(path) + 1)]
        expands = lines[-1] not in self.tree
        self.budget.spend(len(lines) * (1 + len(lines) // 20))
        for line, side in zip(lines, self.credited(path), strict=True):
            wins, visits = self.tree.get(line, Tally())
            self.tree[line] = Tally(simplest(wins + (Fraction(1, 2) if winner is DRAW else winner == side)), visits + 1)
        return Iteration(path, expands, playout, winner)

    def credited(self, path: Sequence[Move]) -> Iterator[int]:
        """Whose wins the root counts, and each node of the path. The root's are those of the player not to move."""
        yield (side := 1 - side_of(self.game.turn(self.root)))
        for move in path:
            turn = self.game.turn(move.state)
            yield (side := side if turn is Turn.CHANCE else side_of(turn))

    def root_tallies(self) -> dict[str, Tally]:
        return {name: self.tree.get((name,), Tally()) for name, _, _ in self.game.options(self.root)}

    def copied(self) -> "TreeSearch":
        twin = copy(self)
        twin.tree = dict(self.tree)
        return twin
