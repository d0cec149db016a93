"""The engines, in terms of the game's own states, moves and values."""

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.games.algorithms.in_a_row.engine import Engine
from runner.topics.games.algorithms.in_a_row.falling import FallingEngine
from runner.topics.games.algorithms.in_a_row.rules import InARow, Marks
from runner.topics.games.algorithms.playing import Choice
from runner.topics.games.algorithms.values import Depth, Turn


def _engine(game: InARow, budget: Budget, hasty: bool) -> Engine | FallingEngine:
    if game.board.gravity:
        return FallingEngine(game.board, game.scores, game.win, budget)
    return Engine(game.board, game.scores, game.win, budget, hasty)


def _from_the_mover(state: Marks) -> tuple[int, int, int]:
    """The mover's marks, the other's, and the sign that turns the mover's values into MAX's."""
    x, o, _ = state
    return (x, o, 1) if x.bit_count() == o.bit_count() else (o, x, -1)


def choose(game: InARow, state: Marks, depth: Depth, budget: Budget) -> Choice:
    mine, theirs, sign = _from_the_mover(state)
    cell, value, looked = _engine(game, budget, hasty=False).choose(mine, theirs, depth)
    return Choice(game.moves[cell], sign * value, looked)


class FastValuer:
    def __init__(self, game: InARow, budget: Budget) -> None:
        self.game = game
        self.engine = _engine(game, budget, hasty=True)

    def value(self, state: Marks, depth: Depth) -> Number:
        if depth == 0 or self.game.turn(state) is Turn.OVER:
            return self.game.value(state)
        mine, theirs, sign = _from_the_mover(state)
        return sign * self.engine.value(mine, theirs, depth)

    def best(self, state: Marks, depth: Depth) -> str:
        mine, theirs, _ = _from_the_mover(state)
        return self.game.moves[self.engine.best(mine, theirs, depth)]
