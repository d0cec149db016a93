"""Gradient descent for linear and logistic regression."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from runner.basics.budget import Budget
from runner.basics.numbers import Approximate, Number, exponential, magnitude, significant, simplest
from runner.topics.learning.algorithms.vectors import Vector

LARGEST_WEIGHT = 10**100
_DIGITS = 50
_LONGEST_EXACT = 10**100
"""A number with a longer denominator is rounded to `_DIGITS`, so that the steps of a long run stay quick."""
_NOISE = Fraction(1, 10**40)
"""A sum of rounded terms that is this much smaller than the largest of them is 0."""
_EXP_WORK = 12


class Divergence(Exception):
    """A weight has passed `LARGEST_WEIGHT`. The argument is the step's number."""


@dataclass(frozen=True)
class DescentStep:
    rows: range
    before: Sequence[Number]
    sums: list[Number]
    """For each row of the batch, w · f."""
    outputs: list[Number]
    errors: list[Number]
    """For each row of the batch, output − target."""
    gradient: list[Number]
    after: list[Number]


def batch_at(step: int, batch: int, size: int) -> range:
    """The rows of a step, both counted from 0. With 5 rows in twos they are 0 and 1, 2 and 3, 4, and 0 and 1 again."""
    start = step % -(-size // batch) * batch
    return range(start, min(start + batch, size))


def sigmoid(z: Number) -> Number:
    small = exponential(-magnitude(z))
    return _kept(Fraction(1 if z > 0 else small, 1 + small), z != 0)


def descend(
    points: Sequence[Vector],
    targets: Sequence[Number],
    logistic: bool,
    weights: Sequence[Number],
    rate: Number,
    steps: int,
    batch: int,
    budget: Budget,
) -> list[DescentStep]:
    """Each step takes `rate` times the batch's mean of (output − target) · features from the weights."""
    trace = []
    for step in range(steps):
        rows = batch_at(step, batch, len(points))
        current = Vector.of(weights)
        budget.spend((2 + len(rows)) * (2 * current.work() + _EXP_WORK * logistic))
        rough = Approximate in map(type, weights)
        outputs = sums = [_kept(current.dot(points[row]), rough) for row in rows]
        if logistic:  # σ(z) − 1 is −σ(−z), which loses no digits
            outputs = [*map(sigmoid, sums)]
            errors = [-sigmoid(-z) if targets[row] else o for row, z, o in zip(rows, sums, outputs, strict=True)]
        else:
            errors = [output - targets[row] for row, output in zip(rows, outputs, strict=True)]
        rough = rough or Approximate in map(type, outputs)
        scale = max(map(magnitude, errors if logistic else outputs)) if rough else 0
        gradient = []
        for column in zip(*(points[row].numbers() for row in rows), strict=True):
            mean = Fraction(Vector.of(errors).dot(Vector.of(column)), len(rows))
            is_noise = magnitude(mean) < _NOISE * scale * max(map(magnitude, column))
            gradient.append(0 if is_noise else _kept(mean, rough))
        after = [_kept(w - rate * slope, rough) if slope else w for w, slope in zip(weights, gradient, strict=True)]
        if max(map(magnitude, after)) > LARGEST_WEIGHT:
            raise Divergence(step + 1)
        trace.append(DescentStep(rows, weights, sums, outputs, [_kept(e, rough) for e in errors], gradient, after))
        weights = after
    return trace


def _kept(value: Number, rough: bool) -> Number:
    if value and (rough or value.denominator > _LONGEST_EXACT):
        return Approximate(significant(value, _DIGITS))
    return simplest(value)
