"""Whether groups differ by more than chance explains."""

from collections.abc import Sequence
from math import exp, lgamma, log, log1p
from statistics import fmean


def chance_of_such_means(groups: Sequence[Sequence[float]]) -> float:
    """The p-value of a one-way analysis of variance. It needs two groups, and more values than groups."""
    values = [value for group in groups for value in group]
    if len(set(values)) == 1:
        return 1
    within = sum(_squares(group) for group in groups) / _squares(values)
    return _incomplete_beta(within, (len(values) - len(groups)) / 2, (len(groups) - 1) / 2)


def _squares(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values)


def _incomplete_beta(x: float, a: float, b: float) -> float:
    """The regularised function, by its hypergeometric series (DLMF 8.17.8), from the side where that is quick."""
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(1 - x, b, a)
    term, total, n = 1.0, 1.0, 0
    while term > 1e-15 * total:
        term *= x * (a + b + n) / (a + 1 + n)
        total, n = total + term, n + 1
    return total * exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a + 1) - lgamma(b))
