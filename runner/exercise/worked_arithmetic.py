"""Arithmetic written out with its numbers, which keep enough digits for a reader to get the same result."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from renderers.frozen import frozen
from renderers.maths import Math, Term, chain, maths
from runner.basics.numbers import Approximate, Number, magnitude, significant
from runner.exercise.numerals import Numerals
from runner.exercise.prose import decimal, total

_DIGITS = 4
_WHOLE_DIGITS = 5
"""A decimal with so few significant digits is not rounded."""
_MOST_PLACES = 10
_MOST_NUMBERS = 30


@frozen
class WorkedArithmetic:
    numerals: Numerals

    def _fine(self, value: Number) -> Numerals:
        if not value or not self.numerals.rounds(value):
            return self.numerals
        near = significant(magnitude(value), _WHOLE_DIGITS)
        if near == magnitude(value) and not isinstance(value, Approximate):
            places = max(0, _WHOLE_DIGITS - 1 - near.adjusted())
        elif self.numerals.places is not None:
            places = max(self.numerals.places, 1 - near.adjusted())
        else:
            places = max(2, _DIGITS - 1 - near.adjusted())
        return replace(self.numerals, places=places if places <= _MOST_PLACES else None)

    def of(self, value: Number) -> Math:
        """A number on the way to a result."""
        return self._fine(value).of(value)

    def marked(self, value: Number) -> Math:
        return self._fine(value).marked(value)

    def rounds(self, values: Iterable[Number]) -> bool:
        return any(self._fine(value).rounds(value) for value in values)

    def stated(self, value: Number) -> Math:
        """One of a problem's own numbers: as it was typed, unless it was divided into something long."""
        if not self.numerals.decimal or value.denominator < 100 or 10**8 % value.denominator == 0:
            return decimal(value) if self.numerals.decimal else maths("{}", value)
        return self.marked(value)

    def equals(self, working: Math, operands: Iterable[Number], value: Number, name: Term | None = None) -> Math:
        """`name = working = value`, with ≈ wherever a side shows a rounded number."""
        rough = self.rounds(operands)
        if working == self.of(value):
            return self.marked(value) if name is None else self.named(name, value)
        ending = maths("{} ≈ {}" if rough or self.rounds([value]) else "{} = {}", working, self.of(value))
        return ending if name is None else maths("{} ≈ {}" if rough else "{} = {}", name, ending)

    def named(self, name: Term, value: Number) -> Math:
        return self._fine(value).equation(name, value=value)

    def product(self, factors: Iterable[Number]) -> Math:
        return chain("·", [*map(self.of, factors)] or [1])

    def products(self, terms: Sequence[Sequence[Number]]) -> Math:
        """`a · b + c · d`, with the middle of a very long sum left out."""
        most = max(_MOST_NUMBERS // max([1, *map(len, terms)]), 6)
        if len(terms) > most:
            return total([*map(self.product, terms[: most // 2]), maths("…"), self.product(terms[-1])], most)
        return total([*map(self.product, terms)], most)

    def sum_of_products(self, terms: Sequence[Sequence[Number]], value: Number, name: Term | None = None) -> Math:
        return self.equals(
            self.products(terms), (factor for term in terms if all(term) for factor in term), value, name
        )

    def sum(self, terms: Iterable[Number], value: Number, name: Term | None = None) -> Math:
        return self.sum_of_products([[term] for term in terms], value, name)

    def quotient(self, top: Number, bottom: Number, value: Number, name: Term | None = None) -> Math:
        working = maths("{} / {}" if self.numerals.decimal else "{} ÷ {}", self.of(top), self.of(bottom))
        return self.equals(working, [top, bottom] if top else [], value, name)
