"""How a search depends on several unknowns: the regions in which it goes alike, and short conditions for them.

A region is a list of linear tests. Whether they can all hold is settled exactly, by Fourier–Motzkin elimination.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import ceil, floor, gcd, inf, lcm
from typing import NamedTuple, TypeVar

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.games.algorithms.unknowns import Linear, Trial, inside

T = TypeVar("T")
Point = dict[str, Number]
Row = tuple[tuple[int, ...], bool]
"""The terms of a sum that is at least 0, and whether it is strictly more."""


class Test(NamedTuple):
    """`a + bx + cy` has one of some signs."""

    terms: tuple[int, ...]
    """a, b, c: whole numbers with no common factor. The first after a that is not 0 is positive."""
    signs: frozenset[int]

    def rows(self) -> list[Row]:
        sides = ((self.terms, -1), (tuple(-term for term in self.terms), 1))
        return [(terms, 0 not in self.signs) for terms, barred in sides if barred not in self.signs]

    def failures(self) -> list["Test"]:
        return [Test(self.terms, frozenset([sign])) for sign in (-1, 0, 1) if sign not in self.signs]


class Space:
    """The values that the unknowns may take."""

    def __init__(self, names: Sequence[str], not_negative: Sequence[Linear], budget: Budget) -> None:
        self.names = names
        self.budget = budget
        self.limits = list(dict.fromkeys(self._test(each, 0, 1) for each in not_negative))

    def _test(self, value: Linear, *signs: int) -> Test:
        numbers = [value.constant, *(value.slopes.get(name, 0) for name in self.names)]
        scale = lcm(*(number.denominator for number in numbers))
        terms = [int(number * scale) for number in numbers]
        side = 1 if next(filter(None, terms[1:])) > 0 else -1
        return Test(tuple(side * term // gcd(*terms) for term in terms), frozenset(side * sign for sign in signs))

    def example(self, tests: Sequence[Test]) -> Point | None:
        """A point that passes the tests, in whole numbers where that is easy. None if there is none."""
        stages = [{row for test in (*self.limits, *tests) for row in test.rows()}]
        for _ in self.names:
            stages.append(self._without_last(stages[-1]))
        if any(constant < 0 or (strict and not constant) for (constant,), strict in stages.pop()):
            return None
        values: list[Number] = [1]
        for rows in reversed(stages):
            low, high = _ends(rows, values)
            values.append(
                inside(low, high) if isinstance(low, float) or isinstance(high, float) else _between(low, high)
            )
        return dict(zip(self.names, values[1:], strict=True))

    def _without_last(self, rows: set[Row]) -> set[Row]:
        above, below = ([row for row in rows if side * row[0][-1] > 0] for side in (1, -1))
        self.budget.spend(1 + (len(rows) + len(above) * len(below)) // 4)
        kept = {(terms[:-1], strict) for terms, strict in rows if not terms[-1]}
        for (one, is_strict), (other, also_strict) in product(above, below):
            terms = tuple(b * one[-1] - a * other[-1] for a, b in zip(one[:-1], other[:-1], strict=True))
            kept.add((terms, is_strict or also_strict))
        return kept

    def extent(self) -> tuple[Number | float, Number | float]:
        """The lowest and highest value of a single unknown."""
        return _ends({row for test in self.limits for row in test.rows()}, [1])

    def regions(self, search: Callable[[Trial], T]) -> Iterator[tuple[list[Test], T]]:
        """Each region's tests, and what the search gives there. They cover the space, and no two overlap."""
        pending: list[list[Test]] = [[]]
        while pending:
            tests = pending.pop()
            if (point := self.example(tests)) is None:
                continue
            trial = Trial(point)
            outcome = search(trial)
            for gap in trial.gaps:  # each comparison is then tried the other two ways
                test = self._test(gap, (gap.at(point) > 0) - (gap.at(point) < 0))
                if test not in tests:
                    pending += [[*tests, other] for other in test.failures()]
                    tests = [*tests, test]
            yield tests, outcome

    def condition(self, own: Sequence[list[Test]], others: Sequence[list[Test]]) -> list[list[Test]]:
        """Cases, each a few tests, of which some case holds in just the regions that are its `own`."""
        cases: list[list[Test]] = []
        sums = list(dict.fromkeys(test.terms for tests in (*own, *others) for test in tests))
        for tests in sorted(own, key=lambda tests: sum(0 in test.signs for test in tests)):
            if not self._covers(cases, tests):
                cases.append(self._widened(self._implied(tests, sums), others))
        for case in sorted(cases, key=len, reverse=True):
            if self._covers([other for other in cases if other is not case], case):
                cases.remove(case)
        return sorted((sorted(case, key=_reading_order) for case in cases), key=lambda c: [*map(_reading_order, c)])

    def _implied(self, tests: list[Test], sums: list[tuple[int, ...]]) -> list[Test]:
        """What the tests say of each sum. From x > 3 and y > x, the y > 3 that follows may be all that matters."""
        found = []
        for terms in sums:
            signs = [sign for sign in (-1, 0, 1) if self.example([*tests, Test(terms, frozenset([sign]))])]
            found += [Test(terms, frozenset(signs))] * (len(signs) < 3)
        return found

    def _widened(self, tests: list[Test], others: Sequence[list[Test]]) -> list[Test]:
        """Drops each test, or else lets it allow one more sign, as long as that takes in none of the other regions."""

        def is_apart(case: list[Test]) -> bool:
            return all(_clash(case, other) or self.example([*case, *other]) is None for other in others)

        for test in sorted(tests, key=_dropping_order):
            rest = [each for each in tests if each != test]
            looser = [Test(test.terms, frozenset(signs)) for signs in ({0, 1}, {0, -1}) if test.signs < signs]
            tests = next((case for case in (rest, *([*rest, each] for each in looser)) if is_apart(case)), tests)
        for test in list(tests):
            if is_apart(rest := [each for each in tests if each != test]):
                tests = rest
        return tests

    def _covers(self, cases: list[list[Test]], tests: list[Test]) -> bool:
        """Whether every point that passes the tests is in one of the cases."""
        if self.example(tests) is None:
            return True
        if not cases:
            return False
        first, *rest = cases
        if self.example([*tests, *first]) is None:
            return self._covers(rest, tests)
        outside = ([*tests, *first[:i], failure] for i, test in enumerate(first) for failure in test.failures())
        return all(self._covers(rest, part) for part in outside)


def _clash(case: list[Test], other: list[Test]) -> bool:
    signs = dict(other)
    return any(test.terms in signs and not test.signs & signs[test.terms] for test in case)


def _reading_order(test: Test) -> tuple[object, ...]:
    """Tests of one unknown first, in the order of the unknowns, and from low to high."""
    used = [i for i, term in enumerate(test.terms) if i and term]
    return len(used), used, Fraction(-test.terms[0], test.terms[used[0]]), sorted(test.signs)


def _dropping_order(test: Test) -> tuple[object, ...]:
    """Tests of several unknowns go first. Then the tighter go before the looser: x > 5 before x > 3."""
    slopes = [term for term in test.terms[1:] if term]
    return -len(slopes), test.signs != {0}, sum(test.signs) * Fraction(test.terms[0], slopes[0])


def _ends(rows: set[Row], values: list[Number]) -> tuple[Number | float, Number | float]:
    """How low and how high the last unknown can be, given 1 and the values of those before it."""
    ends: dict[bool, list[Number | float]] = {True: [-inf], False: [inf]}
    for (*terms, last), _ in rows:
        if last:
            ends[last > 0].append(Fraction(-sum(a * b for a, b in zip(terms, values, strict=True)), last))
    return max(ends[True]), min(ends[False])


def _between(low: Number, high: Number) -> Number:
    return floor(low) + 1 if floor(low) + 1 < ceil(high) else Fraction(low + high, 2)
