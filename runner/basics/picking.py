"""Picking an item by a given random number, which is the only source of chance in an answer."""

from collections.abc import Sequence
from itertools import accumulate

from runner.basics.numbers import Number


def picked(weights: Sequence[Number], number: Number) -> int:
    """The index of the first item whose running total of probability exceeds the number, which is from 0 up to 1.

    An item's probability is its share of the weights: 0.25 picks index 1 of [1, 2, 1]. Some weight must be above 0.
    """
    threshold = number * sum(weights)
    return next(i for i, total in enumerate(accumulate(weights)) if total > threshold)
