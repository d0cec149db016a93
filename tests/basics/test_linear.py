import random
from fractions import Fraction
from itertools import permutations
from math import prod

import pytest

from runner.basics.budget import Budget, OutOfWork
from runner.basics.linear import solve


def determinant(matrix):
    def sign(order):
        return (-1) ** sum(later < item for i, item in enumerate(order) for later in order[i:])

    orders = permutations(range(len(matrix)))
    return sum(sign(order) * prod(row[i] for row, i in zip(matrix, order, strict=True)) for order in orders)


def test_a_square_system_is_solved_just_when_its_determinant_is_not_zero():
    rng = random.Random(1)
    solved = 0
    for _ in range(300):
        size = rng.randint(1, 4)
        matrix = [[rng.choice([0, 0, 1, -2, Fraction(1, 3)]) for _ in range(size)] for _ in range(size)]
        wanted = {i: Fraction(rng.randint(-5, 5), 7) for i in range(size)}
        equations = [(dict(enumerate(row)), sum(row[i] * wanted[i] for i in wanted)) for row in matrix]
        found = solve(equations, Budget())
        assert found == (wanted if determinant(matrix) else None)
        solved += found is not None
    assert 50 < solved < 250


def test_a_further_equation_must_agree():
    equations = [({"x": 1, "y": 1}, 3), ({"x": 1, "y": -1}, 1)]
    assert solve([*equations, ({"x": 2}, 4)], Budget()) == {"x": 2, "y": 1}
    assert solve([*equations, ({"x": 2}, 5)], Budget()) is None


def test_a_long_chain_stays_sparse():
    """A fair walk from i reaches 500 before 0 with probability i / 500."""
    inner = [({i - 1: -1, i: 2, i + 1: -1}, 0) for i in range(1, 500)]
    equations = [({0: 1}, 0), *inner, ({500: 1}, 1)]
    assert solve(equations, Budget(20_000)) == {i: Fraction(i, 500) for i in range(501)}
    with pytest.raises(OutOfWork):
        solve(equations, Budget(100))
