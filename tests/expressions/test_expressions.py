"""The expression language, against Python itself working in fractions."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.helpers import answer, exact, refusal, spec_text


def problem(expression):
    state = {"x": 3, "y": "1/2", "row": [4, 1, 7]}
    return {"kind": "game", "state": state, "moves": {"m": {}}, "over": "false", "value": expression}


FORMS = ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} // {})", "({} % {})", "min({}, {})", "abs({} - {})"]
FORMS += ["({} if x > y else {})", "({} ** 2 - -{})", "sum(n * {} for n in row if n > {})", "sorted([{}, {}])[1]"]
expressions = st.recursive(
    st.sampled_from(["x", "y", "0", "2", "0.1", "2.50", "row[0]", "len(row)"]),
    lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner),
    max_leaves=6,
)


@given(expressions)
def test_arithmetic_is_exact(expression):
    names = {"F": Fraction, "x": Fraction(3), "y": Fraction(1, 2), "row": [4, 1, 7]}
    in_fractions = re.sub(r"(?<![\[\d])\d[\d.]*", r"F('\g<0>')", expression).replace("sorted([", "sorted([ ")
    in_fractions = re.sub(r"\[ (\d[\d.]*)", r"[F('\1')", in_fractions).replace(" / ", " * F(1) / ")
    try:
        expected = eval(in_fractions, names)
    except ZeroDivisionError:
        assert "zero" in str(refusal(spec_text(problem(expression), {"ask": "evaluate"})))
    else:
        assert exact(answer(problem(expression), "evaluate")["value"]) == expected


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 if 0.1 + 0.2 == 0.3 else 0", 1),
        ("1 if (1, 2) == [1, 2] else 0", 1),
        ("put(row, 1, 9)[1] + row[1]", 10),
        ("sum(row[1:]) + row[-1]", 15),
        ("2 ** -2", "1/4"),
        ("len([a for a in range(4) for b in range(a) if true and not false])", 6),
        ("1 if any(n in row for n in [7]) and all([]) else 0", 1),
    ],
)
def test_values(expression, value):
    assert answer(problem(expression), "evaluate")["value"] == value


@pytest.mark.parametrize(
    "expression",
    ["__import__('os')", "x.real", "(lambda: 1)()", "open('f')", "(z := 1)", "f'{x}'", "eval('1')", "2 ** y", "{1: 2}"],
)
def test_a_spec_is_not_a_program(expression):
    assert refusal(spec_text(problem(expression), {"ask": "evaluate"})).status == 2
