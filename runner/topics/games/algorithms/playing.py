"""Choosing a move in any game: alpha-beta with a table, which prefers a quick win and a slow loss."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from math import inf

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.topics.games.algorithms.trees import Limit
from runner.topics.games.algorithms.values import Depth, Game, LineOfPlay, State, Turn, below, deep_recursion, is_leaf

THINKING = 60_000
"""Positions for the attempt to see to the end, and as many again for deepening: about a second in all."""

Score = tuple[Limit, Limit]
"""A value, then the moves that it takes: negative if the value favours MAX, so that MAX likes the larger score."""


@dataclass(frozen=True)
class Choice:
    move: str
    value: Number
    depth: Depth
    """How far it looked; None if the value is that of perfect play to the end."""


def choose(game: Game, state: State, depth: Depth, budget: Budget) -> Choice:
    """Looks `depth` moves ahead or, without one, to the end if that is quick and otherwise as deep as it can."""
    with deep_recursion():
        if depth is not None:
            return Player(game, budget).choose(state, depth)
        try:
            return Player(game, Budget(min(THINKING, budget.limit), budget.bulk)).choose(state, None)
        except OutOfWork:
            choice = Player(game, budget).choose(state, 1)
        player = Player(game, Budget(min(THINKING, budget.limit), budget.bulk))
        with suppress(OutOfWork):
            for deeper in count(2):
                choice = player.choose(state, deeper)
        return choice


def _later(score: Score, moves: int) -> Score:
    value, time = score
    return value, time - moves * ((value > 0) - (value < 0))


class Player:
    def __init__(self, game: Game, budget: Budget) -> None:
        self.game = game
        self.budget = budget
        self.line = LineOfPlay()
        self.table: dict[Hashable, tuple[Score, Score]] = {}

    def choose(self, state: State, depth: Depth) -> Choice:
        move, (value, _) = self._best(state, depth, (-inf, 0), (inf, 0))
        assert not isinstance(value, float)
        return Choice(move, value, depth)

    def _score(self, state: State, depth: Depth, alpha: Score, beta: Score) -> Score:
        self.budget.spend()
        if is_leaf(turn := self.game.turn(state), depth):
            return _later((self.game.value(state), 0), turn is not Turn.OVER)
        low, high = self.table.get(key := (state, depth), ((-inf, 0), (inf, 0)))
        if low >= beta or low == high or high <= alpha:
            return high if high <= alpha else low
        self.line.enter(key)
        if turn is Turn.CHANCE:
            each = [(p, self._score(child, depth, (-inf, 0), (inf, 0))) for _, child, p in self.game.options(state)]
            low = high = score = sum(p * value for p, (value, _) in each), sum(p * time for p, (_, time) in each)
        else:
            score = self._best(state, depth, alpha, beta)[1]
            low = score if score > alpha else low
            high = score if score < beta else high
        self.line.leave(key)
        self.table[key] = low, high
        return score

    def _best(self, state: State, depth: Depth, alpha: Score, beta: Score) -> tuple[str, Score]:
        turn = self.game.turn(state)
        options = self.game.options(state)
        self.budget.spend(len(options) // 4)
        best: tuple[str, Score] = ("", (-inf if turn is Turn.MAX else inf, 0))
        for move, child, _ in options:
            score = _later(self._score(child, below(turn, depth), _later(alpha, -1), _later(beta, -1)), 1)
            if turn is Turn.MAX and score > best[1]:
                best = (move, score)
                alpha = max(alpha, score)
            elif turn is Turn.MIN and score < best[1]:
                best = (move, score)
                beta = min(beta, score)
            if alpha >= beta:
                break
        return best
