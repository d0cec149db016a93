"""How a number is printed where it contradicts `expect`, or differs from a stored one."""

import math
from fractions import Fraction

import pytest

import runner
from runner.solutions.comparing import brief, changes
from runner.solutions.expecting import contradictions
from runner.solutions.stored import StoredSolution
from tests.helpers import spec_text

TABLE = {"kind": "data", "target": "y", "columns": ["x", "y"], "rows": [[1, "a"], [2, "b"], [3, "b"]]}
GAIN = math.log2(3) - 2 / 3


def contradiction(**question):
    spec = runner.loads(spec_text(TABLE, question))
    ((_, _, message),) = contradictions(spec, runner.solve(spec))
    return message


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("~0.5", f"gains x is ~{GAIN:.6f}, but ~0.5 is expected"),
        ("0.918", f"gains x is ~{GAIN:.6f}, but 0.918 is expected; write ~0.918 for a rounded value"),
        ("~0.91829584", f"gains x is ~{GAIN:.10f}, but ~0.91829584 is expected"),
    ],
)
def test_an_irrational_number_is_rounded_so_that_the_difference_shows(typed, message):
    assert contradiction(ask="learn_tree", expect={"gains": {"x": typed}}) == message


def test_a_short_fraction_stays_exact():
    assert contradiction(ask="learn_tree", measure="gini", expect={"impurity": 1}).startswith("impurity is 4/9, but")


def test_a_very_long_number_is_rounded_wherever_it_stands():
    long = Fraction(10**40 + 1, 3 * 10**40)
    assert brief([long, str(long), {"n": 7 * 10**5000}]) == "[~0.333333, ~0.333333, {n: ~7.00000e+5000}]"


def test_two_long_numbers_that_round_alike_are_told_apart():
    old, new = (
        StoredSolution({"a": {"ask": "x", "p": str(Fraction(10**40 + n, 3 * 10**40))}}) for n in (1, 3 * 10**30 + 1)
    )
    assert changes(old, new) == [("a", "p ~0.333333333333333 → ~0.333333333433333")]
