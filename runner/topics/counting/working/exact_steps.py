"""The steps of a counting argument, which stay exact until its last number."""

from collections.abc import Sequence
from math import prod

from renderers.maths import Math, Term, Token, chain, equation, linear, maths, ratio
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals


def multiplied(numerals: Numerals, factors: Sequence[Number], keep_ones: bool = False) -> Math:
    """`8 · 7 · 6 = 336`"""
    kept = [factor for factor in factors if keep_ones or factor != 1] or [1]
    return equation(chain("·", map(numerals.exact, kept)), numerals.exact(prod(factors)))


def unreduced(numerals: Numerals, top: Number, bottom: Number) -> Math:
    """`6/36`. Fractions are divided in a line, since a stack of them is hard to read."""
    if top.denominator == bottom.denominator == 1:
        return maths("{}", Token("fraction", str(top), str(bottom)))
    above, below = numerals.exact(top), numerals.exact(bottom)
    return maths("{} ÷ {}", above, below) if "/" in linear(above) + linear(below) else ratio(above, below)


def ending(numerals: Numerals, *sides: Term, value: Number, approximate: bool = True) -> Math:
    """The sides and then the exact value, with its decimal if that is wanted: `P(A) = 1/6 ≈ 0.1667`."""
    exact = numerals.exact(value)
    formulas = [maths("{}", side) for side in sides]
    whole = equation(*(side for side in formulas if linear(side) != linear(exact)), exact)
    if not (approximate or numerals.decimal) or numerals.as_decimals.of(value) == exact:
        return whole
    return numerals.as_decimals.equation(whole, value=value)
