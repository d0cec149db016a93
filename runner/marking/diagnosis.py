"""What a marked question lost, where, and by what kind of mistake. It changes no verdict and no points.

renderers/templates/screens/marking/diagnosis.js is the twin of `first_loss` and `kind_of_mistake`.
"""

import re
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
from math import inf
from typing import Any

from runner.basics.numbers import Number, first_digit_power, magnitude
from runner.exercise.answer import VOID
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType
from runner.marking.numbers import EnteredNumber
from runner.marking.scheme import CellKey
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict


class MistakeKind(StrEnum):
    """How a wrong entry differs from the right one."""

    NOT_NEEDED = "notNeeded"
    ROUNDED = "rounded"
    SIGN = "sign"
    PERCENT_MISSING = "percentMissing"
    PERCENT_EXTRA = "percentExtra"
    ORDER = "order"
    VALUE = "value"
    TOO_FEW = "tooFew"
    TOO_MANY = "tooMany"


def ungraded(marking: MarkedQuestion) -> list[MarkedCell]:
    """The cells that count, less those for which a grader gave the points."""
    return [marked for marked in marking.counted() if not marking.is_graded(marked.slot.cell.key)]


def waiting(marking: MarkedQuestion) -> list[MarkedCell]:
    """The cells that a grader has yet to read. While there are any, the question's points are only those so far."""
    return [marked for marked in ungraded(marking) if marked.awaits_a_grader]


def worth_of_cells(marking: MarkedQuestion) -> dict[Path, Number]:
    """The most that each `ungraded` cell could earn. It earns its `credit` times that."""
    counts = Counter(marked.slot.cell.key for marked in marking.counted())
    worth = marking.scheme.shared_among(counts.keys() | (marking.scheme.prose_keys() & marking.given_for.keys()))
    cells = (marked.slot.cell for marked in ungraded(marking))
    return {cell.path: worth[cell.key] / counts[cell.key] for cell in cells}


def in_order_of_work(cells: Iterable[MarkedCell], marking: MarkedQuestion) -> list[MarkedCell]:
    """A long trace is printed in two columns, so that the form has its row 5 before its row 2."""
    return sorted(cells, key=_row) if marking.scheme.replay else list(cells)


def _row(marked: MarkedCell) -> float:
    return row_of(marked.slot.cell) or inf


def row_of(cell: Cell) -> int | None:
    """The 2 of `trace.2.open`."""
    return next((part for part in cell.path[1:2] if isinstance(part, int)), None)


def _first_slip(marking: MarkedQuestion) -> MarkedCell | None:
    first = marking.first_mistake()
    if not (first and marking.scheme.replay and _row(first) < inf):
        return first
    return min((each for each in marking.cells.values() if each.verdict is Verdict.WRONG), key=_row)


def first_loss(marking: MarkedQuestion) -> MarkedCell | None:
    """The first mistake that cost something. A slip in working that earns no marks is not one."""
    weights = marking.scheme.part.form.marks
    cells = in_order_of_work(ungraded(marking), marking)
    losses = [each for each in cells if each.is_mistake and each.credit < 1 and weights[each.slot.cell.key]]
    first = _first_slip(marking)
    if any(each is first for each in losses):
        return first
    return next((each for each in losses if each.verdict is Verdict.WRONG), next(iter(losses), None))


def has_free_slip(marking: MarkedQuestion) -> bool:
    """Whether there is a mistake in working that earns no marks."""
    weights = marking.scheme.part.form.marks
    return any(each.is_mistake and not weights.get(each.slot.cell.key) for each in marking.cells.values())


def slip_behind(marked: MarkedCell, marking: MarkedQuestion) -> MarkedCell | None:
    """For a cell that follows, the first wrong one of the same form that its rule reads, directly or through others.

    In a trace that is replayed, a cell rests on all the rows before it, so there it is the form's first mistake.
    """
    if marked.verdict is not Verdict.FOLLOWS:
        return None
    behind: set[Path] = set()
    to_visit = [marked.slot.cell]
    while to_visit:
        rule = to_visit.pop().rule
        new = (set(rule.sources() if rule else ()) & marking.cells.keys()) - behind
        behind |= new
        to_visit += [marking.cells[path].slot.cell for path in new if marking.cells[path].verdict is not Verdict.RIGHT]
    wrong = (each for path, each in marking.cells.items() if path in behind and each.verdict is Verdict.WRONG)
    return next(wrong, _first_slip(marking) if marking.scheme.replay and not marked.carried_from else None)


def behind_option(marked: MarkedCell, marking: MarkedQuestion) -> str:
    """The mistake that gives the option which was ticked, if `options` made it."""
    choice = marking.scheme.part.choice
    return choice.mistakes().get(marked.value, "") if choice else ""


def kind_of_mistake(marked: MarkedCell) -> MistakeKind | None:
    """None unless the entry is wrong, and in one of the usual ways."""
    slot, value = marked.slot, marked.value
    if marked.verdict is not Verdict.WRONG:
        return None
    if slot.key is VOID:
        return MistakeKind.NOT_NEEDED
    if isinstance(value, EnteredNumber):
        return _of_a_number(slot, value, marked.text)
    if slot.cell.type in (CellType.SET, CellType.STEPS) and value and slot.key and len(slot.right_values) == 1:
        return _of_a_list(value, slot.key, slot.cell.type is CellType.SET)
    return None


def _of_a_number(slot: CellKey, given: EnteredNumber, text: str) -> MistakeKind | None:
    value, has_percent = given.value, "%" in text
    if slot.is_right(given._replace(value=-value)):
        return MistakeKind.SIGN
    if isinstance(value, float) or not slot.type.is_finite_number(slot.key) or not slot.key:
        return None
    if has_percent and slot.is_right(given._replace(value=value * 100)):
        return MistakeKind.PERCENT_EXTRA
    if not has_percent and 0 < slot.key <= 1 and slot.is_right(given._replace(value=Fraction(value, 100))):
        return MistakeKind.PERCENT_MISSING
    if re.search(r"[.,][0-9]*0(?![0-9])", text):  # 0.300 was not rounded to 0.3
        return None
    units = (Fraction(10) ** (first_digit_power(slot.key) - place) for place in range(slot.digits - 1))
    is_rounded = any((value / unit).denominator == 1 and 2 * magnitude(value - slot.key) <= unit for unit in units)
    return MistakeKind.ROUNDED if is_rounded and given.decimal and slot.key.denominator > 1 else None


def _of_a_list(given: list[Any], right: list[Any], is_set: bool) -> MistakeKind | None:
    own, wanted = (Counter(set(each) if is_set else each) for each in (given, right))
    if own == wanted:
        return None if is_set else MistakeKind.VALUE if given == right else MistakeKind.ORDER
    return MistakeKind.TOO_FEW if own < wanted else MistakeKind.TOO_MANY if own > wanted else None
