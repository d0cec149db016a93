"""Results written the way the spec's own numbers were typed: as decimals, or as fractions."""

import re
from fractions import Fraction

from renderers.frozen import frozen
from renderers.maths import Math, Term, Token, equation, linear, maths
from runner.basics.numbers import Approximate, Number, magnitude, significant
from runner.exercise.prose import rounded
from runner.reading.nodes import Node, scalars

_PLACES = 4
_LEAST_DIGITS = 3
_LONGEST_EXACT = 6
"""A decimal of so many places is shown whole, unless the spec sets the places."""
_LONGEST_DENOMINATOR = 10**6
_TINY = Fraction(1, 10**5)


@frozen
class Numerals:
    decimal: bool = False
    places: int | None = None
    """The spec's `decimals`. Without it a rounded number has 4 places, or as many as 3 significant digits need."""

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
        return bool(10 ** self._most_exact_places() % value.denominator)

    def of(self, value: Number) -> Math:
        """The number alone. If it `rounds`, write ≈ before it, as `equation` does."""
        if value.denominator == 1 or (not self.decimal and not self.rounds(value)):
            return maths("{}", value)
        size = magnitude(value)
        if not self.rounds(value):
            digits = maths("{}", Token("number", rounded(size, self._most_exact_places())))
        elif size < _TINY and self.places is None:
            mantissa, exponent = f"{significant(size, _LEAST_DIGITS):e}".split("e")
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

    def _most_exact_places(self) -> int:
        return _LONGEST_EXACT if self.places is None else self.places

    def _rounded(self, size: Number) -> str:
        """With its trailing zeros, which show how far it is right."""
        places = _PLACES if self.places is None else self.places
        while self.places is None and size * 10**places < 10 ** (_LEAST_DIGITS - 1):
            places += 1
        whole, part = divmod(int(size * 10**places + Fraction(1, 2)), 10**places)
        return f"{whole}.{part:0{places}}" if places else str(whole)
