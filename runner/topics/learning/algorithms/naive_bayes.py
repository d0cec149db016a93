"""Naive Bayes over categories, with Laplace smoothing."""

from dataclasses import dataclass
from fractions import Fraction

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.learning.algorithms.table import Column


@dataclass(frozen=True)
class Estimate:
    """A probability, from a count."""

    count: int
    among: int
    categories: int
    smoothing: Number

    @property
    def value(self) -> Fraction:
        return Fraction(self.count + self.smoothing, self.among + self.smoothing * self.categories)


@dataclass(frozen=True)
class Weighing:
    """Each list has an item for each class."""

    priors: list[Estimate]
    likelihoods: dict[Column, list[Estimate]]
    scores: list[Fraction]


def weigh(
    case: dict[Column, Number | str], target: Column, smoothing: Number, smooth_prior: bool, budget: Budget
) -> Weighing:
    rows = range(len(target.codes))
    sizes = target.counts(rows)
    priors = [Estimate(size, len(rows), len(sizes), smoothing if smooth_prior else 0) for size in sizes]
    scores = [prior.value for prior in priors]
    likelihoods = {}
    for column, value in case.items():
        budget.spend(len(rows) // 3 + sum(4 + (score.denominator.bit_length() // 600) ** 2 for score in scores))
        counts = target.counts(row for row in rows if column.value(row) == value)
        categories = len(column.values) + (not any(counts))
        likelihoods[column] = [Estimate(*pair, categories, smoothing) for pair in zip(counts, sizes, strict=True)]
        scores = [score * likelihood.value for score, likelihood in zip(scores, likelihoods[column], strict=True)]
    return Weighing(priors, likelihoods, scores)
