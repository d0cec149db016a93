"""How a counting argument writes its numbers: exactly along the way, and rounded only at the end."""

from collections.abc import Sequence
from math import prod

from renderers.frozen import frozen
from renderers.maths import Math, Term, Token, chain, equation, linear, maths, ratio
from runner.basics.numbers import Number
from runner.exercise.numerals import DECIMALS, Numerals


@frozen
class CountFormat:
    numerals: Numerals

    def exact(self, value: Number) -> Math:
        return DECIMALS.exact(value) if self.numerals.decimal else maths("{}", value)

    def product(self, factors: Sequence[Number], keep_ones: bool = False) -> Math:
        """`8 · 7 · 6 = 336`"""
        kept = [factor for factor in factors if keep_ones or factor != 1] or [1]
        return equation(chain("·", map(self.exact, kept)), self.exact(prod(factors)))

    def quotient(self, top: Number, bottom: Number) -> Math:
        """Not reduced. Fractions are divided in a line, since a stack of them is hard to read."""
        if top.denominator == bottom.denominator == 1:
            return maths("{}", Token("fraction", str(top), str(bottom)))
        above = self.exact(top)
        below = self.exact(bottom)
        if "/" in linear(above) + linear(below):
            return maths("{} ÷ {}", above, below)
        return ratio(above, below)

    def ending(self, *sides: Term, value: Number, approximate: bool = True) -> Math:
        """The sides and then the exact value, with its decimal if that is wanted."""
        exact = self.exact(value)
        formulas = [maths("{}", side) for side in sides]
        whole = equation(*(side for side in formulas if linear(side) != linear(exact)), exact)
        decimals = self.numerals.as_decimals
        if not (approximate or self.numerals.decimal) or decimals.of(value) == exact:
            return whole
        return decimals.equation(whole, value=value)
