"""Agglomerative clustering. A cluster is named by its first row, and a pair of them has the earlier first."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import combinations

from runner.basics.budget import Budget
from runner.basics.numbers import Approximate, Number, significant, simplest, square_root
from runner.topics.learning.algorithms.neighbours import gap
from runner.topics.learning.algorithms.table import Column

Pair = tuple[int, int]
_DIGITS = 40
"""Means of square roots that agree so far are equal. All other distances are compared exactly."""


@dataclass(frozen=True)
class Merge:
    first: list[int]
    second: list[int]
    distance: Number
    ties: int
    """How many other pairs were as near."""
    onward: dict[int, Number]
    """In a small table, the distance from the new cluster to each other one."""

    @property
    def rows(self) -> list[int]:
        return sorted(self.first + self.second)


@dataclass(frozen=True)
class Hierarchy:
    distances: dict[Pair, Number]
    """Between the rows of a small table."""
    merges: list[Merge]


def agglomerate(columns: Sequence[Column], distance: str, linkage: str, most_listed: int, budget: Budget) -> Hierarchy:
    """Merges the two nearest clusters, the first such pair, until one is left."""
    size = len(columns[0].codes)
    budget.spend(size * (size - 1) // 2 * (8 + 2 * len(columns)))
    clusters = {row: [row] for row in range(size)}
    apart: dict[Pair, Number] = {}  # Euclidean distances stay squared, unless their means are needed
    for a, b in combinations(clusters, 2):
        apart[a, b] = simplest(sum(gap(column.value(a), column.value(b), distance) for column in columns))
        budget.spend(len(columns) * (apart[a, b].denominator.bit_length() // 100))
    has_roots = distance == "euclidean" and linkage == "average"
    if has_roots:
        budget.spend(10 * len(apart))
        apart = {pair: square_root(squared) for pair, squared in apart.items()}

    def length(pair: Pair) -> Number:
        return square_root(apart[pair]) if distance == "euclidean" and not has_roots else apart[pair]

    def rank(pair: Pair) -> tuple[Decimal, Number]:
        """Decimals compare far faster than fractions, and settle nearly every pair."""
        return significant(apart[pair], _DIGITS), 0 if has_roots else apart[pair]

    listed = size <= most_listed
    hierarchy = Hierarchy({pair: length(pair) for pair in apart if listed}, [])
    ranks = {pair: rank(pair) for pair in apart}
    queue = [(value, pair) for pair, value in ranks.items()]
    heapify(queue)
    while len(clusters) > 1:
        least, (a, b) = heappop(queue)
        if ranks.get((a, b)) != least:
            continue  # one of the two has been merged since
        del ranks[a, b]
        ties = list(ranks.values()).count(least) if listed else 0
        first, second = clusters.pop(a), clusters.pop(b)
        onward = {}
        for other in sorted(clusters):
            kept, gone = (min(a, other), max(a, other)), (min(b, other), max(b, other))
            apart[kept] = linked(linkage, apart[kept], len(first), apart[gone], len(second))
            del ranks[gone]
            ranks[kept] = rank(kept)
            heappush(queue, (ranks[kept], kept))
            if listed:
                onward[other] = length(kept)
        hierarchy.merges.append(Merge(first, second, length((a, b)), ties, onward))
        clusters[a] = hierarchy.merges[-1].rows
    return hierarchy


def linked(linkage: str, first: Number, first_size: int, second: Number, second_size: int) -> Number:
    """The distance to a merged cluster, from the distances to its two parts."""
    if linkage != "average":
        return min(first, second) if linkage == "single" else max(first, second)
    mean = Fraction(first * first_size + second * second_size, first_size + second_size)
    return Approximate(significant(mean, 50)) if Approximate in (type(first), type(second)) else simplest(mean)


def clusters_after(merges: Sequence[Merge], size: int) -> list[list[int]]:
    """In the order of their first rows."""
    clusters = {row: [row] for row in range(size)}
    for merge in merges:
        clusters[merge.first[0]] = merge.rows
        del clusters[merge.second[0]]
    return list(clusters.values())
