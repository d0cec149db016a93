"""The coin game is refused beforehand only if it is sure to pass the limit."""

import random
from fractions import Fraction

import pytest

from runner.basics.budget import Budget, OutOfWork
from runner.exercise.numerals import Numerals
from runner.topics.games.algorithms.values import Minimax, positions
from runner.topics.games.kinds.coin import Coin, State


def coin(points, bust):
    return Coin([(str(i), each, Fraction(1, len(points))) for i, each in enumerate(points)], bust, Numerals())


@pytest.mark.parametrize("seed", range(60))
def test_there_are_never_fewer_positions_than_are_counted_on(seed):
    dice = random.Random(seed)
    points = dice.choices([1, 2, 3, 5, 6, Fraction(3, 2)], k=dice.randint(1, 3))
    game = coin(points, Fraction(dice.randint(1, 40), 2))
    state = State((dice.randint(0, 3), dice.randint(0, 3)), seed % 2, dice.choice(["choose", "flip", "stop"]))
    assert game.fewest_positions(state) <= positions(game, state, None, Budget())


def test_a_huge_game_is_refused_before_any_work_unless_it_has_a_depth():
    game = coin([1, 2], 2000)
    budget = Budget()
    with pytest.raises(OutOfWork):
        game.valuer(budget).value(game.start, None)
    assert budget.spent == 0
    assert game.valuer(budget).value(game.start, 3) == Minimax(game, Budget()).value(game.start, 3)
