"""k-means, by Lloyd's algorithm."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.learning.algorithms.vectors import Vector


@dataclass(frozen=True)
class Round:
    before: Sequence[Vector]
    distances: list[list[Number]]
    """For each row, its squared distance to each centre."""
    nearest: list[int]
    clusters: list[list[int]]
    after: Sequence[Vector]
    moved: list[int]
    """The rows that changed their cluster. In the first round that is all of them."""


def k_means(points: Sequence[Vector], centres: Sequence[Vector], iterations: int | None, budget: Budget) -> list[Round]:
    rounds: list[Round] = []
    work = max(point.work() for point in points)
    while len(rounds) != iterations and (not rounds or rounds[-1].moved):
        budget.spend(len(points) * (work + sum(max(work, centre.work()) for centre in centres)))
        distances = [[point.squared_distance(centre) for centre in centres] for point in points]
        nearest = [own.index(min(own)) for own in distances]
        clusters = [[row for row, chosen in enumerate(nearest) if chosen == i] for i in range(len(centres))]
        means = [
            mean([points[row] for row in cluster], budget) if cluster else centre
            for cluster, centre in zip(clusters, centres, strict=True)
        ]
        moved = [row for row, chosen in enumerate(nearest) if not rounds or chosen != rounds[-1].nearest[row]]
        rounds.append(Round(centres, distances, nearest, clusters, means, moved))
        centres = means
    return rounds


def mean(points: Sequence[Vector], budget: Budget) -> Vector:
    total = points[0]
    for point in points[1:]:
        budget.spend(total.denominator.bit_length() // 500)
        total += point
    return total * Fraction(1, len(points))
