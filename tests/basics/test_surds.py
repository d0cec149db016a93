"""Sums of square roots, against decimals of 200 digits."""

import operator
import random
from decimal import Decimal, localcontext
from fractions import Fraction
from math import floor

import pytest

from runner.basics.surds import root


def random_sum(dice):
    terms = [(dice.randint(-4, 4), dice.randint(0, 50)) for _ in range(3)]
    return sum(a * root(n) for a, n in terms), sum(a * Decimal(n).sqrt() for a, n in terms)


@pytest.mark.parametrize("seed", range(100))
def test_arithmetic_and_order(seed):
    dice = random.Random(seed)
    with localcontext(prec=200):
        (x, near_x), (y, near_y) = random_sum(dice), random_sum(dice)
        for operation in (operator.add, operator.sub, operator.mul, lambda a, b: abs(a) ** 3 - b):
            exact, near = operation(x, y), round(operation(near_x, near_y), 150)
            assert abs(Decimal(exact.numerator) / exact.denominator - near) < Decimal("1e-40")
            assert (exact < 0, exact == 0, floor(exact)) == (near < 0, near == 0, floor(near))


def test_equal_sums_are_equal():
    assert root(2) + root(8) == root(18) and root(6) * root(10) == 2 * root(15)
    assert root(Fraction(9, 4)) == Fraction(3, 2) and 1 / root(2) == root(2) / 2
    assert root(3 * 9973**2) == 9973 * root(3) and 7 % root(2) == 7 - 4 * root(2)


def test_a_difference_far_below_the_stored_digits_is_seen():
    """The solutions of Pell's equation p² − 2q² = ±1 close in on √2 from each side in turn."""
    p, q = 1, 1
    for _ in range(300):
        p, q = p + 2 * q, p + q
        assert (Fraction(p, q) > root(2)) == (p * p > 2 * q * q)
