"""What a confusion table says of a classifier."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from runner.basics.numbers import Number, simplest

Confusion = Mapping[str, Mapping[str, int]]
"""Counts by true and then predicted class. Every class has a row, and a count that is left out is 0."""


class Tally(NamedTuple):
    """The cases that concern one class."""

    hits: int
    predicted: int
    actual: int


def tally(counts: Confusion, name: str) -> Tally:
    return Tally(
        counts[name].get(name, 0), sum(row.get(name, 0) for row in counts.values()), sum(counts[name].values())
    )


def metrics(counts: Confusion) -> dict[str, Any]:
    """`accuracy` and, by class, `precision`, `recall` and `f1`. Each is None where it is 0/0."""
    tallies = {name: tally(counts, name) for name in counts}
    return {
        "accuracy": _share(sum(each.hits for each in tallies.values()), sum(each.actual for each in tallies.values())),
        "precision": {name: _share(each.hits, each.predicted) for name, each in tallies.items()},
        "recall": {name: _share(each.hits, each.actual) for name, each in tallies.items()},
        "f1": {name: _share(2 * each.hits, each.predicted + each.actual) for name, each in tallies.items()},
    }


def _share(part: int, whole: int) -> Number | None:
    return simplest(Fraction(part, whole)) if whole else None
