"""Sums of logarithms of whole numbers, held exactly, so that rounding never decides between two entropies."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Context
from fractions import Fraction
from functools import lru_cache
from math import fsum, log2, prod

from runner.basics.numbers import Approximate, Number, simplest

_PRECISE = Context(prec=60)
_FLOAT_ERROR = 1e-12
"""A share of the terms' size that is far beyond what floats get wrong."""


@dataclass(frozen=True)
class Bits:
    """A sum of `times · log₂ prime`. A number has one factorisation, so equal sums have equal terms."""

    terms: Mapping[int, int]
    """How many times each prime's logarithm is added. A prime that is not needed is left out."""

    @classmethod
    def of(cls, count: int) -> "Bits":
        """`count · log₂ count`, which is 0 for a count of 0."""
        return cls({prime: count * power for prime, power in _factors(count).items()})

    def __add__(self, other: "Bits") -> "Bits":
        sums = {prime: self.terms.get(prime, 0) + times for prime, times in other.terms.items()}
        return Bits({prime: times for prime, times in {**self.terms, **sums}.items() if times})

    def __sub__(self, other: "Bits") -> "Bits":
        return self + Bits({prime: -times for prime, times in other.terms.items()})

    def __lt__(self, other: "Bits") -> bool:
        terms = (self - other).terms
        rough = [times * log2(prime) for prime, times in terms.items()]
        if abs(fsum(rough)) > _FLOAT_ERROR * fsum(map(abs, rough)):
            return fsum(rough) < 0
        above = prod(prime**times for prime, times in terms.items() if times > 0)
        below = prod(prime**-times for prime, times in terms.items() if times < 0)
        return bool(above < below)

    def __truediv__(self, rows: int) -> Number:
        """Exact where that is rational."""
        total = Fraction(sum(times * _log2(prime) for prime, times in self.terms.items()), rows)
        return simplest(total) if self.terms.keys() <= {2} else Approximate(total)


@lru_cache(4096)
def _factors(number: int) -> dict[int, int]:
    powers: dict[int, int] = {}
    divisor = 2
    while number > 1:
        if divisor * divisor > number:
            divisor = number
        while number % divisor == 0:
            powers[divisor] = powers.get(divisor, 0) + 1
            number //= divisor
        divisor += 1
    return powers


@lru_cache(4096)
def _log2(prime: int) -> Fraction:
    return Fraction(_PRECISE.divide(_PRECISE.ln(prime), _PRECISE.ln(2)))
