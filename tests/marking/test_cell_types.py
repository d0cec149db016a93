"""What every type of cell must do. A new type fails here until it has a sample and a twin."""

from fractions import Fraction
from itertools import islice
from math import inf
from pathlib import Path

import pytest

from renderers.document import plain
from renderers.writers.html import screens
from runner.algebra.comparing import points_for
from runner.exercise.form import Cell, CellType
from runner.exercise.numerals import Numerals
from runner.marking import cell_types
from runner.marking.numbers import Precision
from runner.marking.scheme import CellKey

NAMES = {"s": "Start", "A": "A", "B": "B", "ny": "New York"}
SAMPLES = {
    "number": [7, Fraction(-2, 3), Fraction(1, 300_000), -inf],
    "numbers": [[1, Fraction(1, 3)], [Fraction(1, 3), 1], [-2, None]],
    "truth": [True, False],
    "name": ["s", "ny"],
    "route": [["s", "ny", "A"], ["s", "A", "ny"]],
    "steps": [["s", "A", "A"], ["s", "A"], ["ny"]],
    "set": [["ny", "A"], ["A"], ["B", "s", "A"]],
    "groups": [[["A", "ny"], ["B"]], [["A"], ["ny", "B"]], [[], ["s"]]],
    "arithmetic": [7, Fraction(-2, 3), 3**40],
    "formula": ["4 * M * N * 2**(M * N)", "M / (2 * N)", "choose(M + N, N)"],
    "model": [["A", "not B"], ["not A", "not B"]],
    "sentence": ["forall ?x. P(?x) -> Q", "(forall ?x. P(?x)) -> Q", "not Q"],
    "text": ["Because it is.", "It is not."],
}
"""Values of which no two are equal."""


def key_of(name, value):
    if name == "model":
        literals = {"A": "A", "B": "B", "not A": "¬A", "not B": "¬B"}
        return CellKey(Cell(("x",), name, "X", literals), value, Precision(3), None)
    if name == "sentence":
        cell = Cell(("x",), name, "X", vocabulary=[("predicate", "P", 1), ("predicate", "Q", 0)])
        return CellKey(cell, value, Precision(3), None)
    if name == "formula":
        cell = Cell(("x",), name, "X", {"M": "M", "N": "N"}, points=points_for("MN", (), bool))
        return CellKey(cell, value, Precision(3), None)
    names = {} if name in ("number", "numbers", "arithmetic", "truth", "text") else NAMES
    return CellKey(Cell(("x",), name, "X", names), value, Precision(3), None)


def test_the_types_their_modules_and_their_twins_are_the_same():
    modules = {file.stem for file in Path(cell_types.__file__).parent.glob("[a-z]*.py")}
    assert modules == set(CellType)
    for name in CellType:
        assert f"marking/cell_types/{name}" in screens.MARKER
        assert f"CELL_TYPES.{name} = " in screens.code([f"marking/cell_types/{name}"])


@pytest.mark.parametrize("decimal", [False, True])
@pytest.mark.parametrize("name", CellType)
def test_what_is_printed_is_right_for_its_own_key_alone(name, decimal):
    for value in SAMPLES[name]:
        for key in SAMPLES[name]:
            slot = key_of(name, key)
            printed = plain(slot.type.written(value, Numerals(decimal)))
            if slot.is_prose:
                with pytest.raises(ValueError, match=printed):
                    slot.reader.read(printed)
                continue
            read = slot.reader.read(printed)
            assert slot.is_right(read) == (key is value), printed
            assert key is value or 0 <= slot.credit(read) < 1
            assert slot.type.has_part_credit or not slot.credit(read)


@pytest.mark.parametrize("name", CellType)
def test_a_quiz_refuses_a_value_or_asks_for_a_right_spelling(name):
    for value in SAMPLES[name]:
        slot = key_of(name, value)
        if name in ("groups", "formula", "model", "sentence", "text"):
            with pytest.raises(cell_types.Unmarkable):
                slot.type.check_quiz(value)
            continue
        slot.type.check_quiz(value)
        (asked,) = islice(slot.type.quiz_spellings(value, slot.precision), 1)
        assert slot.is_right(slot.reader.read(asked)), asked
