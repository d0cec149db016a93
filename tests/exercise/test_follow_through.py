"""Roots, powers, `exp` and `log` in rules: against `decimal`, against the practice page's twin, and written out."""

import json
import random
from decimal import Context, Decimal
from fractions import Fraction as F

import pytest

from renderers.maths import linear
from renderers.writers.html import screens
from runner.basics.numbers import Approximate
from runner.exercise.follow_through import Rule, apply, constant, entry, exp, log, sqrt
from runner.exercise.numerals import Numerals
from runner.exercise.worked_rules import RuleWriter

LONG = Context(prec=200, Emax=10**6, Emin=-(10**6))
EXACT = [
    (exp(0), 1),
    (log(1), 0),
    (sqrt(0), 0),
    (sqrt(F(9, 4)), F(3, 2)),
    (abs(constant(F(-1, 3))), F(1, 3)),
    (constant(F(-2, 3)) ** -3, F(-27, 8)),
    (constant(F(4, 9)) ** F(3, 2), F(8, 27)),
    (constant(0) ** F(1, 3), 0),
    (constant(0) ** 0, 1),
    (constant(-1) ** (10**30 + 1), -1),
    (exp(1) * 0, 0),
]
UNDEFINED = [
    *(log(0), log(-1), sqrt(-1), exp(9001), exp(10**999)),
    *(constant(0) ** -1, constant(0) ** F(-1, 3), constant(-8) ** F(1, 3), constant(2) ** 10**999),
]
APPLY = """rules => JSON.parse(rules).map(rule => {
  try { return `${apply(rule)}`; } catch (error) { if (error instanceof NoValue) return null; throw error; }
})"""


def value(rule):
    return apply(rule, {}.get)


def irrational_cases():
    """Each rule, with its value to 200 digits."""
    chance = random.Random(1)

    def long(number):
        return LONG.divide(number.numerator, number.denominator)

    near_one = [1 + F(sign, 7 * 10**places) for places in (5, 40, 59, 61, 100) for sign in (1, -1)]
    sizes = [F(chance.randrange(1, 10**6), 9973) * F(10) ** chance.randint(-30, 30) for _ in range(40)]
    for x in near_one + sizes:
        y = F(chance.randrange(-999, 999), chance.choice([2, 3, 100])) / 20
        yield log(x), LONG.ln(long(x))
        yield sqrt(x), LONG.sqrt(long(x))
        yield exp(y), LONG.exp(long(y))
        yield constant(x) ** y, LONG.power(long(x), long(y))
    yield exp(-8999), LONG.exp(-8999)
    yield constant(F(-99, 100)) ** 5001, LONG.power(Decimal("-0.99"), 5001)


def is_close(found, expected):
    return abs(found - expected) <= abs(expected) / 10**48


@pytest.mark.parametrize(("rule", "expected"), EXACT)
def test_a_rational_result_is_exact(rule, expected):
    assert value(rule) == expected
    assert not isinstance(value(rule), Approximate)


@pytest.mark.parametrize("rule", UNDEFINED)
def test_a_rule_outside_its_domain_has_no_value(rule):
    with pytest.raises((ArithmeticError, ValueError)):
        value(rule)


def test_an_irrational_result_has_about_fifty_digits():
    for rule, expected in irrational_cases():
        assert is_close(value(rule), F(expected)), rule


def test_what_follows_from_an_approximation_is_one():
    for rule in (1 / (1 + exp(-1)), sqrt(2) ** 2, abs(-log(2)), exp(-(10**9))):
        assert isinstance(value(rule), Approximate)


@pytest.mark.slow
def test_the_practice_page_agrees(browser):
    def exported(rule):
        if isinstance(rule, Rule):
            return {"operation": rule.operation, "operands": [*map(exported, rule.operands)]}
        return {"operation": "value", "value": {"number": str(rule)}}

    page = browser.new_page()
    page.add_script_tag(content=f'"use strict";\n{screens.code(screens.MARKER)}\nwindow.applied = {APPLY}')

    def in_page(rules):
        return [text and F(text) for text in page.evaluate("applied", json.dumps([*map(exported, rules)]))]

    assert in_page(UNDEFINED) == [None] * len(UNDEFINED)
    assert in_page([*(rule for rule, _ in EXACT), exp(-9001)]) == [*(expected for _, expected in EXACT), 0]
    rules = [rule for rule, _ in irrational_cases()]
    for rule, found in zip(rules, in_page(rules), strict=True):
        assert is_close(found, value(rule)), rule


X, Y = entry("x"), entry("y")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "text"),
    [
        (X - (Y + 1), "3 − (−2 + 1)"),
        (X - Y * X - 1, "3 − (−2) · 3 − 1"),
        (5 - 2 * X, "5 − 2 · 3"),
        (X + Y * X, "3 + (−2) · 3"),
        (-X * Y, "(−3) · (−2)"),
        (exp(-Y) + log(X), "exp(−(−2)) + ln(3)"),
        (abs(Y - X), "|−2 − 3|"),
        (Y**2, "(−2)²"),
        ((X * X) ** 2, "(3 · 3)²"),
        ((X**2) ** 3, "(3²)³"),
        (sqrt(X + 1), "√(3 + 1)"),
    ],
)
def test_a_rule_is_written_with_the_brackets_that_it_needs(rule, text):
    writer = RuleWriter({("x",): 3, ("y",): -2}.get, Numerals().of)
    assert linear(writer.written(rule)).replace("·", " · ") == text
