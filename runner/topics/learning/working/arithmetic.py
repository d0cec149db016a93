"""Pieces of formulas that several write-ups use."""

from collections.abc import Iterable, Sequence

from renderers.maths import Math, Term, chain, maths
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.shortening import elided


def listed(terms: Sequence[Term], whole: bool = False) -> Math:
    """In brackets, as a point is written. The middle of a very long one is left out, unless it is wanted `whole`."""
    return maths("({})", chain(",", terms if whole else elided(terms)))


def vector(numbers: Sequence[Number], numerals: Numerals, whole: bool = False) -> Math:
    return listed([numerals.of(number) for number in numbers], whole)


def marked_vector(numbers: Sequence[Number], numerals: Numerals) -> Math:
    return maths("≈ {}" if numerals.rounds(*numbers) else "{}", vector(numbers, numerals))


def factor(number: Number, numerals: Numerals) -> Math:
    return maths("({})", numerals.of(number)) if number < 0 else numerals.of(number)


def squared_gaps(point: Sequence[Number], other: Sequence[Number], numerals: Numerals) -> list[Math]:
    return [maths("({} − {})^2", numerals.of(a), numerals.of(b)) for a, b in zip(point, other, strict=True)]


def row_numbers(rows: Iterable[int]) -> list[str]:
    return [str(row + 1) for row in rows]
