"""Whether two formulas are the same function, as their values at many points show."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import NamedTuple

from runner.algebra.reading import Algebraic
from runner.algebra.values import value_at
from runner.basics.numbers import Approximate, Number, exponential, magnitude, simplest

FEWEST_POINTS = 6
_POINTS_UP_TO = {2: 4, 3: 8, 5: 12, 9: 16, 16: 16, 50: 16, 1000: 6, 10**6: 4}
"""Many are small, since a formula such as 2^(2^N) is huge elsewhere."""
_TRIES_FOR_A_POINT = 40
_STEPS_IN_ONE = 24
_SAME = Fraction(1, 10**25)

Values = Mapping[str, Number]
"""A point: a value for each symbol."""


class Disagreement(NamedTuple):
    point: Values
    given: Number
    right: Number


def points_for(symbols: Sequence[str], real: Collection[str], allowed: Callable[[Values], bool]) -> list[Values]:
    """The same on every machine, small ones first. A symbol is a whole number from 1, unless it is `real`."""
    chance = Random(0)

    def value(symbol: str, most: int) -> Number:
        if symbol not in real:
            return 1 + int(chance.random() * most)
        return simplest(Fraction(int((2 * chance.random() - 1) * most * _STEPS_IN_ONE), _STEPS_IN_ONE))

    found: list[Values] = []
    for most, count in _POINTS_UP_TO.items():
        wanted = len(found) + count
        for _ in range(count * _TRIES_FOR_A_POINT):
            point = {symbol: value(symbol, most) for symbol in symbols}
            if point not in found and allowed(point):
                found.append(point)
            if len(found) == wanted:
                break
    return sorted(found, key=lambda point: min(point.values()) <= 1)  # with a 1 or a 0, an example shows little


def values_of(formula: Algebraic, points: Sequence[Values], base: Number = 2) -> Iterator[tuple[Values, Number]]:
    """At each point where it has a value that is not huge."""
    for point in points:
        with suppress(ValueError, OverflowError):
            yield point, value_at(formula, point, base)


def disagreement(given: Algebraic, right: Algebraic, points: Sequence[Values]) -> Disagreement | None:
    """None if they are equal wherever both have a value. Raises ValueError if the points do not settle it.

    A plain `log` has to give the same verdict in the bases 2, e and 10.
    """
    has_log = any(part.operation == "log" for formula in (given, right) for part in formula.walk())
    found = [_in_base(given, right, points, base) for base in ((2, exponential(1), 10) if has_log else (2,))]
    if any(found) and not all(found):
        raise ValueError("it depends on the base of the logarithm")
    return found[0]


def _in_base(given: Algebraic, right: Algebraic, points: Sequence[Values], base: Number) -> Disagreement | None:
    agreed = 0
    for point, wanted in values_of(right, points, base):
        for _, value in values_of(given, [point], base):
            is_rounded = isinstance(value, Approximate) or isinstance(wanted, Approximate)
            if magnitude(value - wanted) > is_rounded * _SAME * magnitude(wanted):
                return Disagreement(point, value, wanted)
            agreed += 1
    if agreed < FEWEST_POINTS:
        raise ValueError("it has a value at too few points")
    return None
