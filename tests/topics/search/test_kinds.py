"""What the algorithms assume of every kind. A new kind is tested here once it has an example."""

import random

import pytest

import runner
from tests.helpers import examples_of


@pytest.mark.parametrize("example", examples_of("search"), ids=lambda path: path.stem)
def test_a_search_problem(example):
    problem, dice, named = runner.load(example).problem, random.Random(0), {}
    state = problem.start
    for _ in range(200):
        moves = list(problem.successors(state))
        assert moves == list(problem.successors(state)) and len({action for action, _, _ in moves}) == len(moves)
        assert all(cost >= 0 and not isinstance(cost, float) for _, _, cost in moves)
        assert named.setdefault(problem.name(state), {state}) == {state}
        state = dice.choice(moves)[1] if moves else problem.start
