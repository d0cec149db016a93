"""Expressions are typeset as mathematics."""

import pytest

from renderers.maths import linear
from renderers.maths.tree import Array, Ratio, Scripted
from runner.expressions.expression import Expression, Scope
from runner.expressions.formulas import formula, worked
from runner.reading.nodes import Scalar
from tests.helpers import everything_in


def expression(text):
    return Expression(Scalar.unplaced(text), Scope(["x", "y"], str, numbers=["x", "y"]))


def parts(written, kind):
    return [part for part in everything_in(written) if isinstance(part, kind)]


@pytest.mark.parametrize(("text", "kind"), [("(x + 1) / 2", Ratio), ("x // 2", Ratio), ("x ** (y + 1)", Scripted)])
def test_quotients_and_powers_are_built_up(text, kind):
    assert len(parts(formula(expression(text)), kind)) == 1


def test_a_chain_of_choices_is_one_brace():
    (brace,) = parts(formula(expression("1 if x > 0 else 2 if y > 0 else 3")), Array)
    assert [linear(value) for value, _ in brace.rows] == ["1", "2", "3"]


@pytest.mark.parametrize("text", ["(x + 1) / (y - 1) * 3", "x / (y / 2)", "x - (y - 1)", "(x / y) ** 2", "8 / (2 * x)"])
def test_a_formula_in_one_line_keeps_its_value(text):
    written = linear(worked(expression(text), (4, 2)))
    as_python = written.translate(str.maketrans({"−": "-", "×": "*", "²": "**2", "^": "**"}))
    assert eval(as_python) == expression(text).evaluate((4, 2)), written
