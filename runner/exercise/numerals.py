"""Results written the way the spec's own numbers were typed: as decimals, or as fractions."""

import re
from fractions import Fraction

from renderers.frozen import frozen
from renderers.maths import Math, Term, Token, equation, linear, maths
from runner.basics.numbers import Approximate, Number, first_digit_power, magnitude, significant
from runner.exercise.prose import rounded
from runner.reading.nodes import Node, scalars

_PLACES = 4
_LONGEST_EXACT = 6
"""A decimal of so many places is shown whole, unless the spec sets the places."""
_LONGEST_DENOMINATOR = 10**6
_TINY = Fraction(1, 10**5)


@frozen
class Numerals:
    decimal: bool = False
    places: int | None = None
    """The spec's `decimals`. Without it a rounded number has 4 places."""
    digits: int = 3
    """The question's `digits`. A rounded number has at least so many, so that a key's numbers earn full marks."""

    @classmethod
    def typed_in(cls, *nodes: Node, places: int | None = None) -> "Numerals":
        """Decimals if more of the numbers are typed that way than as fractions, or if the places are set."""
        typed = " ".join(text for node in nodes for text in scalars(node))
        decimals = len(re.findall(r"\.\d", typed))
        fractions = len(re.findall(r"\d */ *\d", typed))
        return cls(places is not None or decimals > fractions, places)

    def rounds(self, value: Number) -> bool:
        """Whether the value is not shown exactly."""
        if isinstance(value, Approximate):
            return True
        if not self.decimal and value.denominator < _LONGEST_DENOMINATOR:
            return False
        return bool(10 ** self._most_exact_places(value) % value.denominator)

    def of(self, value: Number) -> Math:
        """The number alone. If it `rounds`, write ≈ before it, as `equation` does."""
        if value.denominator == 1 or (not self.decimal and not self.rounds(value)):
            return maths("{}", value)
        size = magnitude(value)
        if not self.rounds(value):
            digits = maths("{}", Token("number", rounded(size, self._most_exact_places(size))))
        elif 0 < size < _TINY:
            mantissa, exponent = f"{significant(size, max(self.digits, 2)):e}".split("e")
            digits = maths("{} × {}", Token("number", mantissa), Token("power", "10", exponent.replace("-", "−")))
        else:
            digits = maths("{}", Token("number", self._rounded(size)))
        return maths("−{}", digits) if value < 0 else digits

    def text(self, value: Number) -> str:
        """For a figure or a terminal."""
        return linear(self.of(value))

    def marked(self, value: Number) -> Math:
        """The number, after ≈ if it is rounded. This suits a table's cell or a sentence."""
        return maths("≈ {}", self.of(value)) if self.rounds(value) else self.of(value)

    def relation(self, *values: Number) -> str:
        """The sign to write before a side that shows these values."""
        return "≈" if any(map(self.rounds, values)) else "="

    def equation(self, *sides: Term, value: Number, rough: bool = False) -> Math:
        """`a = b = 0.5`, or `a = b ≈ 0.333`. Say `rough` if the last side shows rounded numbers."""
        if not sides:
            return self.marked(value)
        if rough or self.rounds(value):
            return maths("{} ≈ {}", equation(*sides), self.of(value))
        return equation(*sides, self.of(value))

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
