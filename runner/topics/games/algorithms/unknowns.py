"""How a search depends on an unknown leaf x.

The search runs on values a + bx, which compare as they do at one trial x and note where each comparison would turn.
If none turns within a stretch of x, the search goes the same way all along it. Otherwise the stretch is split there.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import total_ordering
from itertools import pairwise
from math import floor, inf
from typing import Generic, TypeVar

from runner.basics.numbers import Number
from runner.topics.games.algorithms.trees import Limit
from runner.topics.games.algorithms.values import Value

T = TypeVar("T")


@dataclass
class Trial:
    x: Number
    turning_points: set[Number] = field(default_factory=set)


@total_ordering
@dataclass(frozen=True, eq=False)
class Linear:
    constant: Number
    slope: Number
    trial: Trial

    def __add__(self, other: Value) -> "Linear":
        constant, slope = coefficients(other)
        return Linear(self.constant + constant, self.slope + slope, self.trial)

    def __mul__(self, factor: Number) -> "Linear":
        return Linear(self.constant * factor, self.slope * factor, self.trial)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Linear":
        return self * -1

    def __sub__(self, other: Value) -> "Linear":
        return self.__add__(-other)

    def __rsub__(self, other: Value) -> "Linear":
        return (self * -1).__add__(other)

    def __eq__(self, other: Value) -> bool:
        return self._above(other) == 0

    def __lt__(self, other: Value) -> bool:
        return self._above(other) < 0

    def _above(self, other: Value) -> Limit:
        """By how much, at the trial x."""
        if isinstance(other, float):
            return -other
        gap = self.__sub__(other)
        if gap.slope:
            self.trial.turning_points.add(Fraction(-gap.constant, gap.slope))
        return gap.constant + gap.slope * self.trial.x


def coefficients(value: Value) -> tuple[Number, Number]:
    """The a and b of a + bx."""
    return (value.constant, value.slope) if isinstance(value, Linear) else (value, 0)


@dataclass(frozen=True)
class Stretch(Generic[T]):
    """One point if its ends are equal, and otherwise the open interval between them."""

    low: Limit
    high: Limit
    outcome: T


def stretches(search: Callable[[Linear], T], low: Limit, high: Limit) -> Iterator[Stretch[T]]:
    """What the search gives for every x from low to high, in order."""
    ends = [(end, end) for end in (low, high)]
    pending = [(start, end) for start, end in (ends[1], (low, high), ends[0]) if start < inf and end > -inf]
    while pending:
        start, end = pending.pop()
        trial = Trial(_inside(start, end))
        outcome = search(Linear(0, 1, trial))
        if points := sorted(point for point in trial.turning_points if start < point < end):
            marks: list[Limit] = [start, *(point for point in points for _ in range(2)), end]
            pending += reversed(list(pairwise(marks)))
        else:
            yield Stretch(start, end, outcome)


def _inside(low: Limit, high: Limit) -> Number:
    if isinstance(low, float):
        return 0 if isinstance(high, float) else floor(high) - 1
    return floor(low) + 1 if isinstance(high, float) else Fraction(low + high, 2)
