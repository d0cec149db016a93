"""What the algorithms assume of every kind. A new kind is tested here once it has an example."""

import random
from fractions import Fraction

import pytest

import runner
from runner.topics.games.algorithms.unknowns import Linear, Trial
from runner.topics.games.algorithms.values import Payoffs, Turn
from tests.helpers import examples_of

GAMES = [path for path in examples_of("games") if "kind: playouts" not in path.read_text(encoding="utf-8")]


@pytest.mark.parametrize("example", GAMES, ids=lambda path: path.stem)
def test_a_game(example):
    game, dice = runner.load(example).problem, random.Random(0)
    for _ in range(20):
        state = game.start
        while (turn := game.turn(state)) is not Turn.OVER:
            options = list(game.options(state))
            assert options == list(game.options(state)) and len({move for move, _, _ in options}) == len(options)
            assert sum(p for _, _, p in options) == (1 if turn is Turn.CHANCE else len(options))
            assert all(child in {child} for _, child, _ in options)
            state = dice.choice(options)[1]
        assert isinstance(game.supposing(Trial()).value(state), int | Fraction | Payoffs | Linear)
