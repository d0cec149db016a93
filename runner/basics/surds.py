"""Sums of square roots, such as 2 + 3√5, with exact arithmetic and exact comparisons."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import gcd, isqrt
from typing import Any

from runner.basics.numbers import Approximate, Number, simplest

MAX_RADICAND = 10**13
MAX_TERMS = 64
_SCALE = 10**50

Terms = Mapping[int, Number]
"""The coefficient of each root, by a radicand with no square factor. The rational part is that of √1."""


class Surd(Approximate):
    """An irrational sum of roots. Its value as a fraction is approximate, and is only for showing and storing it.

    Roots with no square factor are independent over the rationals, so two sums are equal only if their terms are.
    """

    terms: Terms

    def __add__(self, other: Any) -> Any:
        if not isinstance(other, int | Fraction):
            return NotImplemented
        terms = dict(self.terms)
        for radicand, coefficient in _terms(other).items():
            terms[radicand] = terms.get(radicand, 0) + coefficient
        return _number(terms)

    def __mul__(self, other: Any) -> Any:
        if not isinstance(other, int | Fraction):
            return NotImplemented
        terms: dict[int, Number] = {}
        for first, a in self.terms.items():
            for second, b in _terms(other).items():
                common = gcd(first, second)
                radicand = first * second // common**2
                terms[radicand] = terms.get(radicand, 0) + a * b * common
        return _number(terms)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __pos__(self) -> Any:
        return self

    def __abs__(self) -> Any:
        return -self if self < 0 else self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __truediv__(self, other: Any) -> Any:
        return self * (Fraction(1) / other)

    def __rtruediv__(self, other: Any) -> Any:
        if len(self.terms) > 1:
            raise ValueError("it divides by a sum with a square root in it; divide by one root at a time")
        return self * (Fraction(1, self * self) * other)

    def __pow__(self, exponent: Any) -> Any:
        if exponent < 0:
            return 1 / self**-exponent
        half = self ** (exponent // 2) if exponent else 1
        return half * half * (self if exponent % 2 else 1)

    def __floor__(self) -> int:
        near = self.numerator // self.denominator
        return near - (self < near) + (self > near + 1)

    def __floordiv__(self, other: Any) -> Any:
        return (self / other).__floor__()

    def __rfloordiv__(self, other: Any) -> Any:
        return (other / self).__floor__()

    def __mod__(self, other: Any) -> Any:
        return self - other * (self // other)

    def __rmod__(self, other: Any) -> Any:
        return other - self * (other // self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Surd) and self.terms == other.terms

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.terms.items()))

    def __lt__(self, other: Any) -> bool:
        return self._against(other) < 0

    def __le__(self, other: Any) -> bool:
        return self._against(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self._against(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self._against(other) >= 0

    def _against(self, other: Any) -> Number:
        """A number with the sign of self − other. The digits are doubled until the error cannot change it."""
        if not isinstance(other, int | Fraction):
            raise TypeError("a root can be compared only with a number")
        difference = dict(self.terms)
        for radicand, coefficient in _terms(other).items():
            difference[radicand] = difference.get(radicand, 0) - coefficient
        error = sum(map(abs, difference.values()))  # type: ignore[arg-type]
        scale = _SCALE
        while error and -error <= (scaled := _scaled(difference, scale)) <= error:
            scale *= scale
        return scaled if error else 0


def root(value: Number) -> Number:
    """The exact square root."""
    whole = value.numerator * value.denominator
    if whole > MAX_RADICAND:
        raise ValueError(f"a square root is past the limit of {MAX_RADICAND:,} under the sign")
    outside, inside = _without_squares(whole)
    return _number({inside: simplest(Fraction(outside, value.denominator))})


def _without_squares(whole: int) -> tuple[int, int]:
    """The a and b of √whole = a√b. Past the cube root, what is left is a square or has no square factor."""
    outside = inside = 1
    factor = 2
    while factor**3 <= whole:
        while whole % factor**2 == 0:
            whole //= factor**2
            outside *= factor
        if whole % factor == 0:
            whole //= factor
            inside *= factor
        factor += 1
    return (outside * isqrt(whole), inside) if isqrt(whole) ** 2 == whole else (outside, inside * whole)


def _terms(value: Number) -> Terms:
    return value.terms if isinstance(value, Surd) else {1: value}


@lru_cache(4096)
def _scaled_root(radicand: int, scale: int) -> int:
    return isqrt(radicand * scale**2)


def _scaled(terms: Terms, scale: int) -> Number:
    """The sum times the scale, with each root rounded down to a whole number."""
    return sum(coefficient * _scaled_root(radicand, scale) for radicand, coefficient in terms.items())


def _number(terms: Terms) -> Number:
    terms = {radicand: coefficient for radicand, coefficient in terms.items() if coefficient}
    if terms.keys() <= {1}:
        return simplest(terms.get(1, 0))
    if len(terms) > MAX_TERMS:
        raise ValueError(f"a sum is past the limit of {MAX_TERMS} different square roots")
    surd = Surd(_scaled(terms, _SCALE), _SCALE)
    surd.terms = terms
    return surd
