"""Pieces of formulas that several write-ups use."""

from collections.abc import Iterable, Sequence

from renderers.maths import Math, Term, chain, maths
from runner.basics.numbers import Number, magnitude
from runner.exercise.numerals import Numerals
from runner.exercise.shortening import MOST_TERMS, elided, total

_MOST_WEIGHTS = 5


def listed(terms: Sequence[Term], whole: bool = False) -> Math:
    """In brackets, as a point is written. The middle of a very long one is left out, unless it is wanted `whole`."""
    return maths("({})", chain(",", terms if whole else elided(terms)))


def vector(numbers: Sequence[Number], numerals: Numerals, whole: bool = False) -> Math:
    return listed([numerals.of(number) for number in numbers], whole)


def marked_vector(numbers: Sequence[Number], numerals: Numerals) -> Math:
    return maths("≈ {}" if numerals.rounds(*numbers) else "{}", vector(numbers, numerals))


def _factor(number: Number, numerals: Numerals) -> Math:
    return maths("({})", numerals.of(number)) if number < 0 else numerals.of(number)


def gap_terms(point: Sequence[Number], other: Sequence[Number], distance: str, numerals: Numerals) -> list[Math]:
    """What each column adds to a Manhattan distance, or to the square of a Euclidean one."""
    template = "‹{} − {}›" if distance == "manhattan" else "({} − {})^2"
    return [maths(template, numerals.of(a), numerals.of(b)) for a, b in zip(point, other, strict=True)]


def row_numbers(rows: Iterable[int]) -> list[str]:
    return [str(row + 1) for row in rows]


def subscripted(letter: str, columns: int, bias: bool) -> list[Math]:
    """A symbol for each feature, such as w₀, w₁, w₂. That of the bias has the subscript 0."""
    return [maths(f"{letter}_{{}}", i) for i in range(not bias, columns + 1)]


def combination(coefficients: Sequence[Number], terms: Sequence[Term | None], numerals: Numerals) -> Math:
    """`3 − x + 2 · y`. A term of None stands for 1, and one whose coefficient is 0 is left out."""
    parts = [(number, term) for number, term in zip(coefficients, terms, strict=True) if number]
    whole = maths("0")
    for i, (number, term) in enumerate(parts[:MOST_TERMS]):
        size = numerals.of(magnitude(number))
        part = size if term is None else term if magnitude(number) == 1 else maths("{} · {}", size, term)
        if i:
            whole = maths("{} − {}" if number < 0 else "{} + {}", whole, part)
        else:
            whole = maths("−{}" if number < 0 else "{}", part)
    return maths("{} + …", whole) if len(parts) > MOST_TERMS else whole


def stated_weights(numbers: Sequence[Number], numerals: Numerals) -> Math:
    """`w = (1, 2)`, with no weight left out."""
    return numerals.related(maths("w"), vector(numbers, numerals, whole=True), numbers)


def products(terms: Sequence[Sequence[Number]], numerals: Numerals) -> Math:
    """`2 + (−1) · 3`, with the middle of a long sum left out."""
    kept = terms if len(terms) <= MOST_TERMS else [*terms[:MOST_TERMS], terms[-1]]
    return total([chain("·", [_factor(number, numerals) for number in term]) for term in kept], MOST_TERMS)


def weighted_sum(
    weights: Sequence[Number], features: Sequence[Number], has_bias: bool, value: Number, numerals: Numerals
) -> Math:
    """`2 + (−1) · 3 = −1`, or of many weights only the value."""
    if len(weights) > _MOST_WEIGHTS:
        return numerals.marked(value)
    terms = [[w] if has_bias and not i else [w, features[i]] for i, w in enumerate(weights)]
    return numerals.equals(products(terms, numerals), [*weights, *features], value)
