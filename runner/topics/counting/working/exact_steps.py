"""The steps of a counting argument, which stay exact until its last number."""

from collections.abc import Sequence
from math import prod

from renderers.maths import Math, Term, Token, chain, equation, linear, maths, ratio
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.expressions.events import Event, both, chance_of
from runner.topics.counting.problem.odds import Odds


def multiplied(numerals: Numerals, factors: Sequence[Number], keep_ones: bool = False) -> Math:
    """`8 · 7 · 6 = 336`"""
    kept = [factor for factor in factors if keep_ones or factor != 1] or [1]
    return equation(chain("·", map(numerals.exact, kept)), numerals.exact(prod(factors)))


def _unreduced(numerals: Numerals, top: Number, bottom: Number) -> Math:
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


def as_share(odds: Odds, numerals: Numerals, event: Event, given: Event | None = None) -> Math:
    """`P(A) = 6/36 = 1/6`, or a conditional probability by its definition. The condition must be possible."""
    if given is None:
        sides = [_unreduced(numerals, odds.weight(event), odds.total)] * (odds.total != 1)
    else:
        joint = both(event, given)
        sides = [ratio(chance_of(joint), chance_of(given)), _unreduced(numerals, odds.of(joint), odds.of(given))]
    return ending(numerals, chance_of(event, given), *sides, value=odds.given(event, given) or 0, approximate=False)
