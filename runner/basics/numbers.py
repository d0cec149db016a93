"""Exact numbers, and the mark on those that cannot be exact."""

from decimal import Context, Decimal
from fractions import Fraction
from math import isqrt

Number = int | Fraction

_PRECISE = Context(prec=50)


class Approximate(Fraction):
    """An irrational result, to about 50 digits. It is stored and shown as rounded, and must decide no comparison.

    Arithmetic on one gives a plain fraction, so mark the end result again.
    """


def simplest(value: Number) -> Number:
    """A whole number as an int, which is also much faster to work with."""
    return value.numerator if value.denominator == 1 else value


def square_root(value: Number) -> Number:
    root = Fraction(isqrt(value.numerator), isqrt(value.denominator))
    if root * root == value:
        return simplest(root)
    return Approximate(_PRECISE.sqrt(_PRECISE.divide(value.numerator, value.denominator)))


def significant(value: Number, digits: int) -> Decimal:
    """The value rounded to so many significant digits, with a half going away from zero."""
    context = Context(prec=digits, rounding="ROUND_HALF_UP", Emin=-(10**9), Emax=10**9)
    return context.divide(value.numerator, value.denominator)


def first_digit_power(value: Number) -> int:
    """The power of ten of the first digit: -2 for 0.047, and 1 for 99.9."""
    return (
        Context(prec=1, rounding="ROUND_DOWN", Emin=-(10**9), Emax=10**9)
        .divide(value.numerator, value.denominator)
        .adjusted()
    )


def magnitude(value: Number) -> Number:
    """`abs`, whose result mypy cannot type for a union."""
    return -value if value < 0 else value


def bits(mask: int) -> list[int]:
    """The members of a set that is kept as a bit mask, in rising order."""
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return found
