"""How every number is written. A write-up has its writer as `context.numerals`.

    numerals.of(x)                          0.3333, inside a formula
    numerals.marked(x)                      ≈ 0.3333, alone in a sentence or a cell
    numerals.exact(x)                       1/3, for a number of the problem, which is never rounded
    numerals.equation(name, value=x)        p ≈ 0.3333
    numerals.worked.sum([a, b], x, name)    p = 0.25 + 0.5 = 0.75

A topic adds only how to write values of its own, such as ∞ or √2.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, Term, Token, chain, equation, linear, maths
from runner.basics.numbers import Approximate, Number, first_digit_power, magnitude, significant
from runner.exercise.shortening import total
from runner.reading.nodes import Node, scalars

_PLACES = 4
_LONGEST_EXACT = 6
"""A decimal of so many places is shown whole, unless the spec sets the places."""
_LONGEST_GIVEN = 8
"""So is a decimal of so many places, if it is one of the problem's own numbers."""
_LONGEST_DENOMINATOR = 10**6
_TINY = Fraction(1, 10**5)
_WORKED_DIGITS = 4
"""The significant digits of worked arithmetic. A decimal that has only one more is not rounded."""
_LONGEST_WORKED = 10
"""In places."""


@frozen
class Numerals:
    """Writes numbers the way the spec's own were typed: as decimals, or as fractions."""

    decimal: bool = False
    places: int | None = None
    """The spec's `decimals`. Without it a rounded number has 4 places."""
    digits: int = 3
    """The question's `digits`. A rounded number has at least so many, so that a key's numbers earn full marks."""
    keeps_digits: bool = False
    """Whether the places follow the size of each number. See `worked`."""

    @classmethod
    def typed_in(cls, *nodes: Node, places: int | None = None) -> "Numerals":
        """Decimals if more of the numbers are typed that way than as fractions, or if the places are set."""
        typed = " ".join(text for node in nodes for text in scalars(node))
        decimals = len(re.findall(r"\.\d", typed))
        fractions = len(re.findall(r"\d */ *\d", typed))
        return cls(places is not None or decimals > fractions, places)

    @property
    def worked(self) -> "Numerals":
        """The writer for arithmetic that a reader repeats: 0.00059224 keeps its digits, and is not cut to 0.000592."""
        return replace(self, keeps_digits=True)

    @property
    def as_decimals(self) -> "Numerals":
        return replace(self, decimal=True)

    def rounds(self, *values: Number) -> bool:
        """Whether any of the values is not shown exactly."""
        return any(self._fitted(value)._rounds(value) for value in values)

    def relation(self, *values: Number) -> str:
        """The sign to write before a side that shows these values."""
        return "≈" if self.rounds(*values) else "="

    def related(self, left: Term, right: Term, shows: Iterable[Number]) -> Math:
        """`left = right`, or `left ≈ right` if a number that the two sides show is rounded."""
        return maths("{} ≈ {}" if self.rounds(*shows) else "{} = {}", left, right)

    def of(self, value: Number) -> Math:
        """The number alone. If it `rounds`, write ≈ before it, as `equation` does."""
        return self._fitted(value)._written(value)

    def text(self, value: Number) -> str:
        """For a figure or a terminal."""
        return linear(self.of(value))

    def marked(self, value: Number) -> Math:
        """The number, after ≈ if it is rounded. This suits a table's cell or a sentence."""
        return maths("≈ {}", self.of(value)) if self.rounds(value) else self.of(value)

    def exact(self, value: Number) -> Math:
        """Never rounded: a fraction, unless decimals are wanted and a short one is exact."""
        if not self.decimal or value.denominator == 1 or 10**_LONGEST_GIVEN % value.denominator:
            return maths("{}", value)
        return maths("−{}" if value < 0 else "{}", Token("number", rounded(magnitude(value), _LONGEST_GIVEN)))

    def exact_text(self, value: Number) -> str:
        """For a figure or a terminal."""
        return linear(self.exact(value)) if self.decimal else str(value).replace("-", "−")

    def stated(self, value: Number) -> Math:
        """A probability of the problem: `exact`, unless dividing its row by the row's sum made it long."""
        is_long = self.decimal and value.denominator >= 100 and 10**_LONGEST_GIVEN % value.denominator
        return self.worked.marked(value) if is_long else self.exact(value)

    def equation(self, *sides: Term, value: Number, shows: Iterable[Number] = ()) -> Math:
        """`a = b = 0.5`. It ends in ≈ if the value is rounded, or a number that the last side `shows`."""
        if not sides:
            return self.marked(value)
        if self.rounds(value, *shows):
            return maths("{} ≈ {}", equation(*sides), self.of(value))
        return equation(*sides, self.of(value))

    def equals(self, working: Math, shows: Iterable[Number], value: Number, name: Term | None = None) -> Math:
        """`name = working = value`, with ≈ on both sides of a working that `shows` a rounded number."""
        if working == self.of(value):
            return self.marked(value) if name is None else self.equation(name, value=value)
        rough = self.rounds(*shows)
        ending = maths("{} ≈ {}" if rough or self.rounds(value) else "{} = {}", working, self.of(value))
        return ending if name is None else maths("{} ≈ {}" if rough else "{} = {}", name, ending)

    def product(self, factors: Iterable[Number]) -> Math:
        """`a · b · c`"""
        return chain("·", [*map(self.of, factors)] or [1])

    def products(self, terms: Sequence[Sequence[Number]]) -> Math:
        """`a · b + c · d`, with the middle left out past about 30 numbers."""
        most = max(30 // max([1, *map(len, terms)]), 6)
        if len(terms) > most:
            return total([*map(self.product, terms[: most // 2]), maths("…"), self.product(terms[-1])], most)
        return total([*map(self.product, terms)], most)

    def sum_of_products(self, terms: Sequence[Sequence[Number]], value: Number, name: Term | None = None) -> Math:
        """`name = a · b + c · d = value`"""
        shows = (factor for term in terms if all(term) for factor in term)
        return self.equals(self.products(terms), shows, value, name)

    def sum(self, terms: Iterable[Number], value: Number, name: Term | None = None) -> Math:
        """`name = a + b = value`"""
        return self.sum_of_products([[term] for term in terms], value, name)

    def quotient(self, top: Number, bottom: Number, value: Number, name: Term | None = None) -> Math:
        """`name = top / bottom = value`"""
        working = maths("{} / {}" if self.decimal else "{} ÷ {}", self.of(top), self.of(bottom))
        return self.equals(working, [top, bottom] if top else [], value, name)

    def _fitted(self, value: Number) -> "Numerals":
        """The writer with the places that this value needs."""
        if not (self.keeps_digits and value and self._rounds(value)):
            return self
        near = significant(magnitude(value), _WORKED_DIGITS + 1)
        if near == magnitude(value) and not isinstance(value, Approximate):
            places = max(0, _WORKED_DIGITS - near.adjusted())
        elif self.places is not None:
            places = max(self.places, 1 - near.adjusted())
        else:
            places = max(2, _WORKED_DIGITS - 1 - near.adjusted())
        return replace(self, places=places if places <= _LONGEST_WORKED else None)

    def _rounds(self, value: Number) -> bool:
        if isinstance(value, Approximate):
            return True
        if not self.decimal and value.denominator < _LONGEST_DENOMINATOR:
            return False
        return bool(10 ** self._most_exact_places(value) % value.denominator)

    def _written(self, value: Number) -> Math:
        if value.denominator == 1 or (not self.decimal and not self._rounds(value)):
            return maths("{}", value)
        size = magnitude(value)
        if not self._rounds(value):
            digits = maths("{}", Token("number", rounded(size, self._most_exact_places(size))))
        elif 0 < size < _TINY:
            mantissa, exponent = f"{significant(size, max(self.digits, 2)):e}".split("e")
            digits = maths("{} × {}", Token("number", mantissa), Token("power", "10", exponent.replace("-", "−")))
        else:
            digits = maths("{}", Token("number", self._rounded(size)))
        return maths("−{}", digits) if value < 0 else digits

    def _most_exact_places(self, value: Number) -> int:
        least = _LONGEST_EXACT if self.places is None else self.places
        return least if magnitude(value) < _TINY else self._places(value, least)

    def _places(self, value: Number, least: int) -> int:
        """So many places, or as many more as its significant digits need."""
        return max(least, self.digits - 1 - first_digit_power(value)) if value else least

    def _rounded(self, size: Number) -> str:
        """With its trailing zeros, which show how far it is right."""
        places = self._places(size, _PLACES if self.places is None else self.places)
        whole, part = divmod(int(size * 10**places + Fraction(1, 2)), 10**places)
        return f"{whole}.{part:0{places}}" if places else str(whole)


DECIMALS = Numerals(decimal=True)
"""For numbers that are typed as decimals whatever the rest are, such as costs and random numbers."""
FRACTIONS = Numerals()


def rounded(value: Number, places: int) -> str:
    """To so many places at most, for marks and percentages: 2.5, and not 2.50."""
    whole, part = divmod(int(abs(value) * 10**places + Fraction(1, 2)), 10**places)
    return f"{'−' * (value < 0)}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def points(amount: Number) -> str:
    """What something is worth, to two places."""
    return f"{rounded(amount, 2)} {words('point' if magnitude(amount) == 1 else 'points')}"
