"""Linear regression, by the normal equations."""

from collections.abc import Sequence
from dataclasses import dataclass

from runner.basics.budget import Budget
from runner.basics.linear import solve
from runner.basics.numbers import Number, simplest
from runner.topics.learning.algorithms.vectors import Vector


@dataclass(frozen=True)
class Fit:
    equations: list[list[Number]]
    """For each weight, the coefficients of its normal equation and then the right side."""
    weights: list[Number]
    is_unique: bool
    """If not, `weights` are one of many best choices, which all give the same outputs."""
    outputs: list[Number]
    error: Number


def least_squares(
    points: Sequence[Sequence[Number]], targets: Sequence[Number], penalties: Sequence[Number], budget: Budget
) -> Fit:
    """The weights that make Σ (t − w · f)² + Σ penalty · w² least."""
    columns = [Vector.of(column) for column in [*zip(*points, strict=True), targets]]
    budget.spend(len(penalties) * sum(column.work() for column in columns) // 8)
    equations = [[column.dot(other) for other in columns] for column in columns[:-1]]
    for i, penalty in enumerate(penalties):
        equations[i][i] += penalty

    def solution(unknowns: Sequence[int]) -> dict[int, Number] | None:
        return solve((({j: equations[i][j] for j in unknowns}, equations[i][-1]) for i in unknowns), budget)

    unknowns = range(len(penalties))
    found = solution(unknowns)
    if found is None:  # a column that the earlier ones determine gets the weight 0
        found = {}
        for i in unknowns:
            found = solution([*found, i]) or found
    weights = Vector.of([found.get(i, 0) for i in unknowns])
    budget.spend(len(points) * weights.work())
    outputs = [weights.dot(Vector.of(point)) for point in points]
    residuals = Vector.of(targets) + Vector.of(outputs) * -1
    return Fit(equations, weights.numbers(), len(found) == len(unknowns), outputs, simplest(residuals.dot(residuals)))
