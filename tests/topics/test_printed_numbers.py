"""A key never prints a number that would not earn full marks, however `decimals` and `digits` are set."""

import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import runner
from renderers.document import Result, plain
from renderers.maths import Math, linear
from runner.basics.numbers import Approximate
from runner.documents.forms import FormLayout
from runner.exercise.form import CellType
from runner.exercise.numerals import Numerals
from runner.marking.numbers import Precision, entered, is_right
from runner.solutions.solution import answers_of, write_ups
from tests.helpers import SPECS, each_twin, everything_in, spec_text

DECIMAL = r"−?\d+\.\d+(?: × 10\S+)?"


@given(
    st.fractions(-(10**4), 10**4).map(lambda value: value or Fraction(1, 7)),
    st.integers(0, 9),
    st.none() | st.integers(0, 8),
    st.integers(1, 12),
    st.sampled_from([Fraction, Approximate]),
)
def test_a_written_number_is_right(value, smaller, places, digits, kind):
    value = kind(value / 10**smaller)
    numerals = Numerals(True, places, digits)
    for written in (numerals.of(value), numerals.worked.of(value)):
        assert is_right(entered(linear(written)), value, Precision(digits)), linear(written)


@pytest.mark.slow
@pytest.mark.parametrize(("keys", "digits"), [({"decimals": 1}, 3), ({"decimals": 2, "digits": 7}, 7)])
@each_twin
def test_the_keys_print_what_the_marker_takes(question, problem, twin, keys, digits):
    solution = runner.solve(spec := runner.loads(spec_text(problem, question, **keys), SPECS))
    answer, (part,) = answers_of(solution)["a"], spec.parts
    numbers = [cell for cell in part.form.marked() if cell.type is CellType.NUMBER]
    exact = {cell: answer.at(cell.path) for cell in numbers if isinstance(answer.at(cell.path), Fraction)}
    for cell, value in exact.items():
        if not answer.gloss(cell.path):
            assert is_right(
                entered(plain(FormLayout("a", part.numerals, answer).entry(cell))), value, Precision(digits)
            ), cell.name
    results = [block for block in write_ups(solution)["a"] if isinstance(block, Result)] if exact else []
    texts = [linear(each) if isinstance(each, Math) else each for each in everything_in(results)]
    printed = [entered(n) for text in texts if isinstance(text, str) for n in re.findall(DECIMAL + r"(?![\d%])", text)]
    for number in printed:
        meant = [value for value in exact.values() if is_right(number, value, Precision(1))]
        assert not meant or any(is_right(number, value, Precision(digits)) for value in meant), number
