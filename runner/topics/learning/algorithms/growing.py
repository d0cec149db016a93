"""Learning a decision tree from the top down: ID3, with thresholds for numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import Any

from runner.basics.budget import Budget, OutOfWork
from runner.topics.learning.algorithms.decisions import Condition, Leaf, Node, Split
from runner.topics.learning.algorithms.impurity import Measure
from runner.topics.learning.algorithms.table import Column, Counts, exactly

MAX_DEPTH = 150
FEW_ROWS = 30
"""In a table of up to so many rows, every threshold is worked out exactly and kept, for the working to show."""
_DOUBT = 1e-7
"""For each row, far more than a rough impurity can be off by."""


@dataclass(frozen=True)
class Test:
    """One way to split a node's rows."""

    column: Column
    branches: Sequence[Counts]
    between: tuple[int, int] | None = None
    """For a threshold, the codes of the two values that it lies between."""

    @property
    def splits(self) -> bool:
        return sum(map(any, self.branches)) > 1

    @property
    def threshold(self) -> Fraction | None:
        return Fraction(sum(self.column.numbers[code] for code in self.between), 2) if self.between else None

    def conditions(self) -> list[Condition]:
        if (threshold := self.threshold) is None:
            return [Condition(self.column.name, "=", value, value) for value in self.column.values]
        return [Condition(self.column.name, sign, threshold, exactly(threshold)) for sign in ("<=", ">")]

    def parted(self, rows: Sequence[int]) -> list[list[int]]:
        parts: list[list[int]] = [[] for _ in self.branches]
        for row in rows:
            code = self.column.codes[row]
            parts[code > self.between[0] if self.between else code].append(row)
        return parts


@dataclass
class Visit:
    """What was seen at one node of the tree."""

    rows: Sequence[int]
    counts: Counts
    best: list[Test] = field(default_factory=list)
    """Each column's best test, if the node was weighed. The root always is."""
    tried: dict[Column, list[Test]] = field(default_factory=dict)
    """Every test of each column, in a table of few rows."""
    chosen: Test | None = None


@dataclass(frozen=True)
class Learned:
    root: Node
    visits: dict[Node, Visit]
    measure: Measure[Any]

    @property
    def correct(self) -> int:
        return sum(max(visit.counts) for node, visit in self.visits.items() if isinstance(node, Leaf))


def learn(
    columns: Sequence[Column],
    target: Column,
    measure: Measure[Any],
    depth: int | None,
    budget: Budget,
    root: Column | None = None,
) -> Learned:
    """With `root`, the first test is of that column, whatever its gain."""
    visits: dict[Node, Visit] = {}
    terms = [measure.term(count) for count in range(len(target.codes) + 1)]
    few = len(target.codes) <= FEW_ROWS

    def least_impure(tests: Sequence[Test]) -> Test:
        """The largest gain leaves the least impurity. Of equals, `min` takes the first."""
        return tests[0] if len(tests) == 1 else min(tests, key=lambda test: measure.left_after(test.branches))

    def weigh(visit: Visit) -> None:
        for column in columns:
            budget.spend(4 + len(visit.rows) // 2)
            if column.numbers:
                tests = thresholds(column, target, visit, None if few else (measure, terms), budget)
            else:
                tests = [by_category(column, target, visit.rows, budget)]
            visit.best.append(least_impure(tests))
            if few:
                visit.tried[column] = tests

    def grow(rows: Sequence[int], level: int, inherited: str) -> Node:
        budget.spend(5 + len(target.values) // 8)
        visit = Visit(rows, target.counts(rows))
        majority = target.values[visit.counts.index(max(visit.counts))] if rows else inherited
        may_split = max(visit.counts) < len(rows) and level != depth
        if may_split or level == 0:
            weigh(visit)
        node: Node = Leaf(majority)
        if may_split and (tests := [test for test in visit.best if test.splits]):
            if level == MAX_DEPTH:
                raise OutOfWork(f"grows a tree deeper than the limit of {MAX_DEPTH} levels; set 'depth'")
            wanted = [test for test in tests if level == 0 and test.column is root]
            visit.chosen = least_impure(wanted or tests)
            children = [grow(part, level + 1, majority) for part in visit.chosen.parted(rows)]
            node = Split(visit.chosen.column.name, list(zip(visit.chosen.conditions(), children, strict=True)))
        visits[node] = visit
        return node

    return Learned(grow(range(len(target.codes)), 0, ""), visits, measure)


def by_category(column: Column, target: Column, rows: Sequence[int], budget: Budget) -> Test:
    """A branch for every value that the column has anywhere in the table."""
    budget.spend(len(column.values) * (3 + len(target.values) // 4))
    branches = [[0] * len(target.values) for _ in column.values]
    for row in rows:
        branches[column.codes[row]][target.codes[row]] += 1
    return Test(column, [*map(tuple, branches)])


def thresholds(
    column: Column, target: Column, visit: Visit, sieve: tuple[Measure[Any], list[int]] | None, budget: Budget
) -> list[Test]:
    """The tests at midpoints between neighbouring values, lowest first. A sieve drops those that cannot be best."""
    ordered = sorted(visit.rows, key=column.codes.__getitem__)
    codes = [column.codes[row] for row in ordered]
    classes = [target.codes[row] for row in ordered]
    cuts = [cut for cut in range(1, len(codes)) if codes[cut - 1] != codes[cut]]
    if not cuts:
        return [Test(column, [visit.counts])]
    if sieve:
        rough = [0.0, *_rough_impurities(classes, visit.counts, *sieve)]
        least = min(rough[cut] for cut in cuts) + _DOUBT * len(codes)
        cuts = [cut for cut in cuts if rough[cut] <= least]
    budget.spend(len(cuts) * (10 + len(target.values)))
    tests = []
    below = [0] * len(visit.counts)
    for start, cut in pairwise([0, *cuts]):
        for code in classes[start:cut]:
            below[code] += 1
        above = tuple(whole - part for whole, part in zip(visit.counts, below, strict=True))
        tests.append(Test(column, [tuple(below), above], (codes[cut - 1], codes[cut])))
    return tests


def _rough_impurities(classes: list[int], counts: Counts, measure: Measure[Any], terms: list[int]) -> Iterator[float]:
    """What is left by a cut after each row but the last, kept up to date as the rows cross over one by one."""
    below = [0] * len(counts)
    below_terms = 0
    above_terms = sum(terms[count] for count in counts)
    for size, code in enumerate(classes[:-1], 1):
        count = below[code] = below[code] + 1
        others = counts[code] - count
        below_terms += terms[count] - terms[count - 1]
        above_terms += terms[others] - terms[others + 1]
        rest = len(classes) - size
        yield measure.rough(size, terms[size] - below_terms) + measure.rough(rest, terms[rest] - above_terms)
