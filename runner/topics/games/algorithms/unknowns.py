"""How a search depends on unknowns, such as a leaf x or a probability p.

The search runs on values a + bx, which compare as they do at one trial x and note where each comparison would turn.
If none turns within a stretch of x, the search goes the same way all along it. Otherwise the stretch is split there.
With several unknowns, `regions` does the same.
"""

from collections.abc import Callable, Iterator, Mapping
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


class NotLinear(Exception):
    """Two values that both depend on unknowns were multiplied."""


@dataclass
class Trial:
    point: Mapping[str, Number] = field(default_factory=dict)
    gaps: list["Linear"] = field(default_factory=list)
    """The difference between the two sides of each comparison that depended on an unknown."""


@total_ordering
@dataclass(frozen=True, eq=False)
class Linear:
    constant: Number
    slopes: Mapping[str, Number]
    """By unknown. No slope is 0."""
    trial: Trial | None = None
    """Without one, it cannot be compared."""

    def at(self, point: Mapping[str, Number]) -> Number:
        return self.constant + sum(slope * point[name] for name, slope in self.slopes.items())

    def __add__(self, other: Value) -> "Linear":
        constant, slopes = coefficients(other)
        sums = {name: self.slopes.get(name, 0) + slopes.get(name, 0) for name in sorted({*self.slopes, *slopes})}
        return Linear(self.constant + constant, {name: slope for name, slope in sums.items() if slope}, self.trial)

    def __mul__(self, other: Value) -> "Linear":
        factor, slopes = coefficients(other)
        if slopes and self.slopes:
            raise NotLinear
        if slopes:
            return Linear(factor, slopes, self.trial) * self.constant
        scaled = {name: slope * factor for name, slope in self.slopes.items() if factor}
        return Linear(self.constant * factor, scaled, self.trial)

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
        """By how much, at the trial point."""
        if isinstance(other, float):
            return -other
        gap = self.__sub__(other)
        if not gap.slopes:
            return gap.constant
        assert self.trial
        self.trial.gaps.append(gap)
        return gap.at(self.trial.point)


def coefficients(value: Value) -> tuple[Number, Mapping[str, Number]]:
    """The a and b of a + bx."""
    return (value.constant, value.slopes) if isinstance(value, Linear) else (value, {})


@dataclass(frozen=True)
class Stretch(Generic[T]):
    """One point if its ends are equal, and otherwise the open interval between them."""

    low: Limit
    high: Limit
    outcome: T


def stretches(search: Callable[[Trial], T], name: str, low: Limit, high: Limit) -> Iterator[Stretch[T]]:
    """What the search gives for every value of one unknown from low to high, in order."""
    ends = [(end, end) for end in (low, high)]
    pending = [(start, end) for start, end in (ends[1], (low, high), ends[0]) if start < inf and end > -inf]
    while pending:
        start, end = pending.pop()
        trial = Trial({name: inside(start, end)})
        outcome = search(trial)
        turning_points = {Fraction(-gap.constant, gap.slopes[name]) for gap in trial.gaps}
        if points := sorted(point for point in turning_points if start < point < end):
            marks: list[Limit] = [start, *(point for point in points for _ in range(2)), end]
            pending += reversed(list(pairwise(marks)))
        else:
            yield Stretch(start, end, outcome)


def inside(low: Limit, high: Limit) -> Number:
    if isinstance(low, float):
        return 0 if isinstance(high, float) else floor(high) - 1
    return floor(low) + 1 if isinstance(high, float) else Fraction(low + high, 2)
