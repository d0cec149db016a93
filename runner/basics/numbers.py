"""Exact numbers, and the functions whose results may not be exact: roots, powers, `exp` and `log`."""

from collections.abc import Collection
from decimal import Context, Decimal
from fractions import Fraction
from math import isqrt, lcm

Number = int | Fraction

_PRECISE = Context(prec=50)
_WORKING = Context(prec=120)
_NEAR_ONE = Fraction(1, 10**60)
_LARGEST_EXPONENT = 9000
_MOST_POWER_BITS = 13_000
"""Both limits keep a result within the 4,300 digits that Python will print."""


class Approximate(Fraction):
    """An irrational result, to about 50 digits. It is stored and shown as rounded, and must decide no comparison.

    Arithmetic on one gives a plain fraction, so mark the end result again.
    """


def simplest(value: Number) -> Number:
    """A whole number as an int, which is also much faster to work with."""
    return value.numerator if value.denominator == 1 else value


def over_one_denominator(numbers: Collection[Number]) -> tuple[list[int], int]:
    """The numerators over the least common denominator, and that denominator: [1/2, 1/3] gives ([3, 2], 6)."""
    common = lcm(*{number.denominator for number in numbers})
    return [number.numerator * (common // number.denominator) for number in numbers], common


def square_root(value: Number) -> Number:
    """Exact where the value is a square. Raises ValueError if it is negative."""
    root = Fraction(isqrt(value.numerator), isqrt(value.denominator))
    if root * root == value:
        return simplest(root)
    return Approximate(_PRECISE.sqrt(_PRECISE.divide(value.numerator, value.denominator)))


def exponential(value: Number) -> Number:
    """e to this power. Above 9,000 it raises OverflowError, and below −9,000 it is approximately 0."""
    if value > _LARGEST_EXPONENT:
        raise OverflowError("a power is too large")
    if value < -_LARGEST_EXPONENT:
        return Approximate(0)
    return Approximate(_PRECISE.exp(_WORKING.divide(value.numerator, value.denominator))) if value else 1


def logarithm(value: Number) -> Number:
    """The natural logarithm. Raises ValueError unless the value is positive."""
    return 0 if value == 1 else Approximate(significant(_long_logarithm(value), _PRECISE.prec))


def _long_logarithm(value: Number) -> Number:
    """To at least 60 digits."""
    if value <= 0:
        raise ValueError("only a positive number has a logarithm")
    if magnitude(value - 1) < _NEAR_ONE:
        return value - 1
    return Fraction(_WORKING.ln(_WORKING.divide(value.numerator, value.denominator)))


def power(base: Number, exponent: Number) -> Number:
    """Exact for a whole exponent, or for halves of a square as in (4/9)^(3/2), unless the result is very long."""
    if exponent.denominator == 2 and not isinstance(root := square_root(base), Approximate):
        return power(root, exponent.numerator)
    if base == 0 and exponent > 0:
        return 0
    if exponent.denominator == 1:
        length = max(abs(base.numerator), base.denominator).bit_length()
        if length * abs(exponent.numerator) <= _MOST_POWER_BITS:
            return simplest(Fraction(base) ** exponent.numerator)
        if base < 0:
            size = power(-base, exponent)
            return type(size)(-size) if exponent % 2 else size
    return exponential(exponent * _long_logarithm(base))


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
