"""Pieces of formulas that several write-ups use."""

from collections.abc import Iterable, Sequence

from renderers.maths import Math, Term, chain, maths
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals

_MOST_ITEMS = 10


def listed(terms: Sequence[Term], whole: bool = False) -> Math:
    """In brackets, as a point is written. The middle of a very long one is left out, unless it is wanted `whole`."""
    if len(terms) > _MOST_ITEMS and not whole:
        terms = [*terms[: _MOST_ITEMS - 2], maths("…"), terms[-1]]
    return maths("({})", chain(",", terms))


def vector(numbers: Sequence[Number], numerals: Numerals, whole: bool = False) -> Math:
    return listed([numerals.of(number) for number in numbers], whole)


def marked_vector(numbers: Sequence[Number], numerals: Numerals) -> Math:
    return maths("≈ {}" if numerals.relation(*numbers) == "≈" else "{}", vector(numbers, numerals))


def factor(number: Number, numerals: Numerals) -> Math:
    return maths("({})", numerals.of(number)) if number < 0 else numerals.of(number)


def worked(numerals: Numerals, *sides: Term, shows: Iterable[Number], value: Number) -> Math:
    """An equation whose last side shows these numbers, so it ends in ≈ if any of them is rounded."""
    return numerals.equation(*sides, value=value, shows=shows)


def squared_gaps(point: Sequence[Number], other: Sequence[Number], numerals: Numerals) -> list[Math]:
    return [maths("({} − {})^2", numerals.of(a), numerals.of(b)) for a, b in zip(point, other, strict=True)]


def row_numbers(rows: Iterable[int]) -> list[str]:
    return [str(row + 1) for row in rows]
