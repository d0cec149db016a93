"""The k nearest neighbours, and their vote."""

from collections import Counter
from dataclasses import dataclass
from heapq import nsmallest

from runner.basics.budget import Budget
from runner.basics.numbers import Number, magnitude, simplest
from runner.topics.learning.algorithms.table import Column


@dataclass(frozen=True)
class Vote:
    sums: list[Number]
    """For each row, its distance. A Euclidean one is still squared, so that the order is exact."""
    neighbours: list[int]
    votes: Counter[str]
    """In order of each class's nearest member."""
    verdict: str


def gap(value: Number | str, other: Number | str, distance: str) -> Number:
    """What one column adds to a distance."""
    if distance == "hamming" or isinstance(value, str) or isinstance(other, str):
        return int(value != other)
    return magnitude(value - other) if distance == "manhattan" else (value - other) * (value - other)


def vote(case: dict[Column, Number | str], target: Column, k: int, distance: str, budget: Budget) -> Vote:
    sums: list[Number] = []
    for row in range(len(target.codes)):
        total = simplest(sum(gap(column.value(row), value, distance) for column, value in case.items()))
        budget.spend((4 + 2 * len(case)) * (1 + total.denominator.bit_length() // 500))
        sums.append(total)
    neighbours = nsmallest(k, range(len(sums)), key=sums.__getitem__)
    votes = Counter(target.text(row) for row in neighbours)
    return Vote(sums, neighbours, votes, max(votes, key=votes.__getitem__))
