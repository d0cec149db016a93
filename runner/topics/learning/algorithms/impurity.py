"""Entropy and the Gini index. Each is kept multiplied by the number of rows, so that a split's is a plain sum."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import log2
from typing import Any, Generic, Protocol, Self, TypeVar

from runner.basics.numbers import Number
from runner.topics.learning.algorithms.logarithms import Bits
from runner.topics.learning.algorithms.table import Counts

_UNIT = 2**30
"""Rough terms are whole multiples of 1 / _UNIT, so that a running sum of them gathers no error."""


class Exact(Protocol):
    def __add__(self, other: Self, /) -> Self: ...
    def __sub__(self, other: Self, /) -> Self: ...
    def __lt__(self, other: Self, /) -> bool: ...
    def __truediv__(self, rows: int, /) -> Number: ...


E = TypeVar("E", bound=Exact)


def entropy(counts: Counts) -> Bits:
    """n · H, where H = −Σ p log₂ p. That is n log₂ n − Σ c log₂ c."""
    return Bits.of(sum(counts)) - sum((Bits.of(count) for count in counts if count > 1), Bits({}))


def gini(counts: Counts) -> Fraction:
    """n · G, where G = 1 − Σ p². That is (n² − Σ c²) / n."""
    rows = sum(counts)
    return Fraction(rows * rows - sum(count * count for count in counts), rows or 1)


@dataclass(frozen=True)
class Measure(Generic[E]):
    name: str
    total: Callable[[Counts], E]
    term: Callable[[int], int]
    rough: Callable[[int, int], float]
    """About `total`, from the number of rows and from the `term` of that number less those of the counts."""

    def left_after(self, branches: Sequence[Counts]) -> E:
        first, *rest = map(self.total, branches)
        return sum(rest, first)

    def impurity(self, counts: Counts) -> Number:
        return self.total(counts) / (sum(counts) or 1)

    def remainder(self, branches: Sequence[Counts]) -> Number:
        """The branches' impurities, each weighted by its share of the rows."""
        return self.left_after(branches) / sum(map(sum, branches))

    def gain(self, branches: Sequence[Counts]) -> Number:
        before = tuple(map(sum, zip(*branches, strict=True)))
        return (self.total(before) - self.left_after(branches)) / sum(before)


MEASURES: dict[str, Measure[Any]] = {
    "entropy": Measure("entropy", entropy, lambda c: round(c * log2(c or 1) * _UNIT), lambda _, terms: terms / _UNIT),
    "gini": Measure("gini", gini, lambda c: c * c, lambda rows, terms: terms / rows),
}
