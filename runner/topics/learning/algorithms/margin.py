"""The widest separator of two classes, exactly.

It is at right angles to the shortest gap between the classes' convex hulls. That gap is the point nearest to 0 in the
hull of all differences p − n of a positive and a negative row, and Wolfe's algorithm (1976) finds such a point in
finitely many steps. Without a bias, the hull is that of the positive rows and the negated negative ones.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from operator import add

from runner.basics.budget import Budget
from runner.basics.linear import solve
from runner.basics.numbers import Number, simplest
from runner.topics.learning.algorithms.vectors import Vector

Corner = tuple[int, ...]
"""A corner of the hull, as the rows that are added to make it."""


@dataclass(frozen=True)
class Separation:
    weights: list[Number] | None
    """With any bias first. None if nothing separates the classes."""
    multipliers: dict[int, Number]
    """By row, the α > 0 that prove it: Σ α · label · point is the weights without the bias, or else it is 0."""


def widest_separator(points: Sequence[Vector], labels: Sequence[int], bias: bool, budget: Budget) -> Separation:
    signed = [point * label for point, label in zip(points, labels, strict=True)]
    rows = range(len(points))
    groups = [[row for row in rows if labels[row] == label] for label in (1, -1)] if bias else [list(rows)]
    corners: dict[Corner, Vector] = {}
    shares: dict[Corner, Number] = {}
    corner = tuple(group[0] for group in groups)
    while True:
        corners[corner] = reduce(add, (signed[row] for row in corner))
        shares = _nearest_in_hull(corners, shares | {corner: 0}, budget)
        gap = reduce(add, (corners[each] * share for each, share in shares.items()))
        budget.spend(len(points) * gap.work())
        heights = [gap.dot(point) for point in signed]
        corner = tuple(min(group, key=heights.__getitem__) for group in groups)
        if sum(heights[row] for row in corner) >= (squared := gap.dot(gap)):
            break
    scale = Fraction(len(groups), squared) if squared else 1
    multipliers = {
        row: simplest(scale * sum(share for each, share in shares.items() if row in each))
        for row in sorted({row for each in shares for row in each})
    }
    if not squared:
        return Separation(None, multipliers)
    return Separation([simplest(1 - scale * heights[corner[0]])] * bias + (gap * scale).numbers(), multipliers)


def _nearest_in_hull(
    corners: Mapping[Corner, Vector], shares: Mapping[Corner, Number], budget: Budget
) -> dict[Corner, Number]:
    """Moves the mix of corners towards the point of their plane that is nearest to 0, dropping any that runs out."""
    while True:
        budget.spend(len(shares) * sum(corners[each].work() for each in shares))
        equally_high: list[tuple[dict[Corner, Number], Number]] = [
            ({**{other: corners[each].dot(corners[other]) for other in shares}, (): -1}, 0) for each in shares
        ]
        whole: dict[Corner, Number] = dict.fromkeys(shares, 1)
        goal = solve([*equally_high, (whole, 1)], budget)
        assert goal is not None  # the corners are affinely independent
        step = min((Fraction(now, now - goal[each]) for each, now in shares.items() if goal[each] < 0), default=1)
        moved = {each: now + step * (goal[each] - now) for each, now in shares.items()}
        shares = {each: share for each, share in moved.items() if share}
        if step == 1:
            return shares
