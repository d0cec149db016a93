"""Cells as students type them."""

from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runner.exercise.form import Cell, CellType
from runner.marking.numbers import Precision
from runner.marking.scheme import CellKey

CITIES = ["S", "A", "B", "New York", "Cluj-Napoca"]
SQUARES = ["(1,1)", "(1,2)", "(2,2)"]


def slot(cell_type, key, names=(), digits=3):
    return CellKey(Cell(("x",), cell_type, "X", {name: name for name in names}), key, Precision(digits), None)


def verdict(slot, typed):
    try:
        return slot.is_right(slot.reader.read(typed))
    except ValueError:
        return "unread"


@pytest.mark.parametrize(
    ("key", "right", "wrong", "unread"),
    [
        (
            Fraction(3, 8),
            "3/8|6 / 16|0.375|.375|37.5%|37,5 %|0,375|⅜|3.75e-1|3.75×10⁻¹|3.75*10^-1|≈0.375",
            "0.38|3|0.376",
            "x|3/0|1,375",
        ),
        (Fraction(1, 3), "0.333|0.3333333|33.3%|~0.333333", "0.33|0.334|0.3334|333/1000", "0.333...x"),
        (Fraction(4999, 10000), "0.500|0.5|0.4999", "0.499|1/2", ""),
        (Fraction(-3, 2), "-1.5|−1.5|– 3/2|-1 1/2|-1½", "1.5", "--1.5"),
        (0, "0|0.0|-0", "0.0001|none", ""),
        (12, "12|12.0|+12|≤ 12", "10|12.04", "12 13|1e99999"),
        (-inf, "-∞|-inf|−Infinity", "∞|-999", ""),
        (None, "none|None|null|-", "0", ""),
    ],
)
def test_numbers(key, right, wrong, unread):
    for texts, expected in ((right, True), (wrong, False), (unread, "unread")):
        for text in filter(None, texts.split("|")):
            assert verdict(slot(CellType.NUMBER, key), text) == expected, text


@given(st.fractions(-(10**6), 10**6, max_denominator=10**9), st.integers(1, 6), st.integers(1, 9))
def test_a_decimal_is_right_just_if_it_is_some_rounding_that_is_long_enough(exact, digits, typed_digits):
    def roundings(places):
        modes = (ROUND_HALF_UP, "ROUND_HALF_DOWN")
        return {Context(places, mode).divide(exact.numerator, exact.denominator) for mode in modes}

    allowed = set().union(*map(roundings, range(digits, 30)))
    near = min(roundings(typed_digits))
    for typed in (near, near.next_plus(Context(typed_digits))) if exact else (near,):
        assert verdict(slot(CellType.NUMBER, exact, digits=digits), f"{typed:f}") == (typed in allowed)


@pytest.mark.parametrize(
    ("names", "key", "texts"),
    [
        (
            CITIES,
            ["S", "A", "B"],
            "S A B|S, A, B|S-A-B|S → A → B|s->a->b|[S, A, B]|SAB|S;A;B|S - A - B|S,A B|S (0), A(4), B:7",
        ),
        (
            CITIES,
            ["S", "New York", "Cluj-Napoca"],
            "S New York Cluj-Napoca|s-new york-cluj-napoca|S,NEW  YORK,Cluj-Napoca",
        ),
        (
            SQUARES,
            SQUARES,
            "(1,1) (1,2) (2,2)|(1, 1), (1, 2), (2, 2)|(1,1)-(1,2)-(2,2)|1,1 → 1,2 → 2,2|1,1 1,2 2,2|(1,1)(1,2)(2,2)",
        ),
        (["-1", "1", "2"], ["1", "-1", "2"], "1 -1 2|1, −1, 2|1 → -1 → 2"),
        (["/1/2", "/2/2"], ["/2/2", "/1/2"], "/2/2 /1/2|/2/2,/1/2"),
        (["A = 1", "B = 2"], ["A = 1", "B = 2"], "A=1 B=2|a = 1, b = 2|A:1;B:2"),
        (["A", "B", "A B"], ["A", "B"], "A, B|A → B"),
    ],
)
def test_lists_of_names(names, key, texts):
    for text in [*texts.split("|"), key]:
        assert slot(CellType.STEPS, key, names).reader.read(text) == key, text


def test_letter_case_counts_only_where_it_tells_names_apart():
    reader = slot(CellType.STEPS, ["a"], ["a", "A", "b"]).reader
    assert reader.read("A a B") == ["A", "a", "b"]


def test_a_name_wins_over_the_word_for_nothing():
    assert verdict(slot(CellType.NAME, "none", ["none", "some"]), "None") is True
    assert verdict(slot(CellType.SET, [], ["A"]), "None") is True


@pytest.mark.parametrize(
    "text", ["{A, not B}, {C}", "(¬B ∨ A) ∧ C", "C and (A or ~B)", "{{c}, {a, !b}}", [["C"], ["not B", "A"]]]
)
def test_clauses(text):
    assert verdict(slot(CellType.GROUPS, [["A", "not B"], ["C"]]), text) is True


@pytest.mark.parametrize("text", ["(1.5, -2)", "1.5 -2", "3/2,-2", "1,5; -2", ["1.5", "-2"]])
def test_points(text):
    assert verdict(slot(CellType.NUMBERS, [Fraction(3, 2), -2]), text) is True


@pytest.mark.slow
@given(
    st.sampled_from(sorted(set(CellType) - {CellType.TEXT})), st.text("SAB ,-→()[]{}/.1e%¬\n=", max_size=14) | st.text()
)
def test_any_text_gets_a_verdict(cell_type, text):
    key = {
        CellType.NUMBER: 1,
        CellType.ARITHMETIC: 1,
        CellType.FORMULA: "SA",
        CellType.SENTENCE: "A",
        CellType.NUMBERS: [1],
        CellType.TRUTH: True,
        CellType.NAME: "A",
        CellType.GROUPS: [["A"]],
    }.get(cell_type, ["A"])
    assert verdict(slot(cell_type, key, CITIES), text) in (True, False, "unread")


def test_a_very_long_list_is_still_read():
    steps = ["A", "B"] * 700
    assert verdict(slot(CellType.STEPS, steps), ",".join(steps)) is True
