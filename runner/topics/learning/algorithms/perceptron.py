"""The perceptron's learning rule, for two classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.learning.algorithms.vectors import Vector


class PerceptronStep(NamedTuple):
    """One step: a row is looked at, and the weights change if it is a mistake."""

    row: int
    before: Vector
    activation: Number
    mistake: bool
    times: int
    """The step adds rate · times · point to the weights."""
    after: Vector


@dataclass(frozen=True)
class Training:
    steps: list[PerceptronStep]
    passes: int
    converged: bool


def train(
    points: Sequence[Vector],
    labels: Sequence[int],
    weights: Vector,
    rate: Number,
    passes: int,
    zero: int,
    budget: Budget,
    by_error: bool = False,
) -> Training:
    """Labels are 1 or −1. An activation of 0 predicts `zero`, so with 0 there it is a mistake for both labels.

    A mistake adds rate · label · point or, `by_error`, rate · (label − prediction) · point.
    """
    steps = []
    work = max(point.work() for point in [*points, weights])
    for done in range(1, passes + 1):
        converged = True
        for row, (point, label) in enumerate(zip(points, labels, strict=True)):
            budget.spend(work)
            before = weights
            activation = weights.dot(point)
            predicted = 1 if activation > 0 else -1 if activation < 0 else zero
            times = label - predicted if by_error or predicted == label else label
            if times:
                weights = weights + point * (rate * times)
                converged = False
                work = max(work, weights.work())
                budget.spend(work * (2 + len(point.numerators) // 3))
            steps.append(PerceptronStep(row, before, activation, predicted != label, times, weights))
        if converged:
            return Training(steps, done, True)
    return Training(steps, passes, False)
