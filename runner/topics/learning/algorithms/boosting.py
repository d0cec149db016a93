"""AdaBoost with decision stumps, for two classes."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import gcd, inf

from runner.basics.budget import Budget
from runner.basics.numbers import Approximate, Number, logarithm, magnitude, simplest
from runner.topics.learning.algorithms.table import Column

_KEPT_BITS = 200
"""Exact weights can double in length each round. At twice this length they are cut to it, which is 60 digits."""
_NOISE_BITS = 133
"""Rounded numbers that agree so far, which is 40 digits, are equal."""


@dataclass(frozen=True, eq=False)
class Stump:
    """A test of one column, such as `x < 6`. It says +1 where it holds, and −1 elsewhere."""

    column: Column
    operator: str
    value: Number | str
    typed: str
    codes: range
    """The column's values for which it holds or, if the operator is `!=`, does not."""

    def says(self, row: int) -> int:
        return 1 if (self.column.codes[row] in self.codes) != (self.operator == "!=") else -1

    def __str__(self) -> str:
        return f"{self.column.name} {self.operator} {self.typed}"


@dataclass(frozen=True)
class BoostingRound:
    errors: list[Number]
    """Of each stump, if there are few."""
    stump: Stump
    ties: list[Stump]
    """The later stumps whose error is as small."""
    error: Number
    alpha: Number | float
    """Infinite if the stump makes no mistake."""
    wrong: list[int]
    weights: list[Number]
    """Of the rows, for the next round."""


def adaboost(
    stumps: Sequence[Stump], labels: Sequence[int], rounds: int, most_listed: int, budget: Budget
) -> list[BoostingRound]:
    """Boosting's rounds. They end early after a stump with no mistake, or before one no better than chance."""
    weights = [1] * len(labels)  # whole numbers, in proportion to the weights
    rough = False
    trace = []

    def share(part: int, whole: int) -> Number:
        return Approximate(part, whole) if rough else simplest(Fraction(part, whole))

    for _ in range(rounds):
        budget.spend(20 + 3 * len(labels) + len(stumps) // 2)
        total = sum(weights)
        noise = total >> _NOISE_BITS if rough else 0
        errors = weighted_errors(stumps, labels, weights, budget)
        least = min(errors)
        stump, *ties = (each for each, error in zip(stumps, errors, strict=True) if error <= least + noise)
        if 2 * least >= total - noise:
            break
        wrong = [row for row, label in enumerate(labels) if stump.says(row) != label]
        error = sum(weights[row] for row in wrong)
        if wrong:  # the wrong rows get half of the weight, and the right rows the other half
            weights = [
                w * (error if stump.says(row) == labels[row] else total - error) for row, w in enumerate(weights)
            ]
        whole = sum(weights)
        alpha = Approximate(logarithm(Fraction(total - error, error)), 2) if wrong else inf
        listed = [share(each, total) for each in errors] if len(stumps) <= most_listed else []
        shares = [share(weight, whole) for weight in weights]
        trace.append(BoostingRound(listed, stump, ties, share(error, total), alpha, wrong, shares))
        if not wrong:
            break
        common = gcd(*weights)
        weights = [weight // common for weight in weights]
        if (length := min(weights).bit_length()) > 2 * _KEPT_BITS:
            weights = [weight >> length - _KEPT_BITS for weight in weights]
            rough = True
    return trace


def weighted_errors(
    stumps: Sequence[Stump], labels: Sequence[int], weights: Sequence[int], budget: Budget
) -> list[int]:
    """The weight of each stump's mistakes, from running totals along its column's values."""
    running = {}
    for column in dict.fromkeys(stump.column for stump in stumps):
        budget.spend(1 + len(labels) // 4)
        signed = [0] * len(column.values)
        for code, label, weight in zip(column.codes, labels, weights, strict=True):
            signed[code] += label * weight
        running[column] = [0, *accumulate(signed)]
    positive = sum(weight for weight, label in zip(weights, labels, strict=True) if label > 0)
    total = sum(weights)
    errors = []
    for stump in stumps:
        error = positive - running[stump.column][stump.codes.stop] + running[stump.column][stump.codes.start]
        errors.append(total - error if stump.operator == "!=" else error)
    return errors


def vote(rounds: Sequence[BoostingRound], said: Sequence[int]) -> Number:
    """Σ α · h, from what each round's stump says. A stump with no mistake stands alone, and its own ±1 is the vote."""
    total: Number = 0
    for each, h in zip(rounds, said, strict=True):
        if isinstance(each.alpha, float):
            return h
        total += each.alpha if h > 0 else -each.alpha
    return Approximate(total) if magnitude(total) * 2**_NOISE_BITS > 1 else 0
