"""Marking one question of one response."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import StrEnum
from typing import Any

from runner.basics.numbers import Number
from runner.exercise.answer import VOID
from runner.exercise.follow_through import Path, apply
from runner.exercise.form import Cell
from runner.marking.entries import Typed, shown
from runner.marking.marked import MarkedCell, MarkedQuestion, Verdict
from runner.marking.numbers import EnteredNumber, Precision
from runner.marking.replays import replayed
from runner.marking.scheme import CellKey, Scheme

__all__ = ["MarkedCell", "MarkedQuestion", "Verdict", "is_wholly_right", "mark"]


def mark(
    scheme: Scheme, entry: Callable[[Cell], Typed], earlier: Mapping[str, MarkedQuestion] | None = None
) -> MarkedQuestion:
    """`earlier` has the same student's questions before this one, by label."""
    marking = MarkedQuestion(scheme, {path: _judged(slot, entry(slot.cell)) for path, slot in scheme.slots.items()})
    borrowed = _earlier_entries(scheme, earlier or {})
    share = 0 if _has_one_value(marking) else scheme.part.question.follow_through
    for path in scheme.working_order:
        marked = marking.cells[path]
        if marked.verdict is not Verdict.WRONG or marked.slot.key is VOID:
            continue
        if _follows_from_right_entries(marked, marking, borrowed):
            marked.verdict, marked.credit, marked.first_wrong = Verdict.RIGHT, 1, None
        elif entries := _following_a_slip(marked, marking, borrowed):
            marked.verdict, marked.credit = Verdict.FOLLOWS, max(share, marked.credit)
            marked.unrounded = entries.result if marked.slot.type.is_numeric else None
            marked.carried_from = entries.slip_in
    _follow_trace(marking, share)
    return marking


def _follow_trace(marking: MarkedQuestion, share: Number) -> None:
    if not marking.has_mistake or not (replay := marking.scheme.replay):
        return
    attempt = replayed(replay, marking.cells)
    following = attempt.following()
    for path, credit in [*attempt.part_credits(share).items(), *((path, share) for path in following)]:
        marking.cells[path].credit = max(credit, marking.cells[path].credit)
    for path in following:
        marking.cells[path].verdict = Verdict.FOLLOWS


def _judged(slot: CellKey, typed: Typed) -> MarkedCell:
    text = shown(typed)
    if slot.is_prose:
        return _judged_prose(slot, text)
    if not text:
        return MarkedCell(slot, text, Verdict.BLANK)
    try:
        value = slot.reader.read(typed)
    except ValueError:
        return MarkedCell(slot, text, Verdict.UNREAD)
    if slot.key is VOID and value is None:
        return MarkedCell(slot, "", Verdict.BLANK)
    if slot.is_right(value):
        return MarkedCell(slot, text, Verdict.RIGHT, value, credit=1)
    return MarkedCell(
        slot,
        text,
        Verdict.WRONG,
        value,
        slot.credit(value),
        slot.type.first_wrong(value, slot.right_values, slot.precision),
    )


def _judged_prose(slot: CellKey, text: str) -> MarkedCell:
    """Only the solution's own proof or tree needs no grader. A written answer waits even if it is only on paper."""
    if text and text == slot.stored:
        return MarkedCell(slot, text, Verdict.RIGHT, credit=1)
    return MarkedCell(slot, text, Verdict.UNREAD if text or slot.key is VOID else Verdict.BLANK)


def is_wholly_right(scheme: Scheme, entry: Callable[[Cell], Typed]) -> bool:
    """Whether every marked cell is right. This is quicker than `mark`, since it stops at the first wrong one."""
    judged = (_judged(slot, entry(slot.cell)) for slot in scheme.marked())
    return all(marked.verdict is Verdict.RIGHT for marked in judged if marked.counts)


Borrowed = Mapping[Path, tuple[str, MarkedCell]]
"""What the student wrote for a path's quantity in an earlier question, with that question's label."""


def _earlier_entries(scheme: Scheme, earlier: Mapping[str, MarkedQuestion]) -> Borrowed:
    """Of several entries for one quantity, the latest counts."""
    return {
        path: (label, earlier[label].cells[source])
        for path, places in scheme.asked_before.items()
        for label, source in reversed(places)
        if label in earlier and earlier[label].cells[source].was_read
    }


class Taken(StrEnum):
    """How a rule takes the student's entries."""

    AS_WRITTEN = "as written"
    UNROUNDED = "unrounded"
    """As a calculator still holds them."""
    CORRECTED = "corrected"
    """Right ones as they are written, and the key's in place of the others."""
    FROM_THE_KEY = "from the key"


def _follows_from_right_entries(marked: MarkedCell, marking: MarkedQuestion, borrowed: Borrowed) -> bool:
    """What the rule allows even from the key's entries, such as a tie broken the wrong way, the key has ruled out."""
    precision = marked.slot.precision_for_full_marks
    return any(
        OwnEntries(marking, Taken.CORRECTED, each).lead_to(marked, precision) for each in _with_and_without(borrowed)
    ) and not OwnEntries(marking, Taken.FROM_THE_KEY, {}).lead_to(marked, precision)


def _following_a_slip(marked: MarkedCell, marking: MarkedQuestion, borrowed: Borrowed) -> "OwnEntries | None":
    """The entries, with a mistake among them, from which the cell follows."""
    for each in _with_and_without(borrowed):
        for taken in (Taken.UNROUNDED, Taken.AS_WRITTEN):
            entries = OwnEntries(marking, taken, each)
            if entries.lead_to(marked, marked.slot.precision) and entries.has_slip:
                return entries
    return None


def _with_and_without(borrowed: Borrowed) -> list[Borrowed]:
    """A student may use an earlier answer, or work the quantity out afresh."""
    return [{}, borrowed] if borrowed else [{}]


class OwnEntries:
    """A student's entries, as a rule reads them. It notes whether any that were read are mistakes."""

    def __init__(self, marking: MarkedQuestion, taken: Taken, borrowed: Borrowed) -> None:
        self._marking = marking
        self._taken = taken
        self._borrowed = borrowed
        self._worked_out: dict[Path, Any] = {}
        self.result: Any = None
        self.has_slip = False
        self.slip_in: str | None = None
        """The label of an earlier question whose mistake was read."""

    def lead_to(self, marked: MarkedCell, precision: Precision) -> bool:
        """Whether the cell repeats the earlier entry for its quantity, or else has what its rule gives."""
        slot = marked.slot
        with suppress(ArithmeticError, TypeError, ValueError, RecursionError):
            if slot.cell.path in self._borrowed:
                self.result = self._earlier(slot.cell.path)
            elif slot.cell.rule:
                self.result = apply(slot.cell.rule, self)
            else:
                return False
            return any(slot.equals(marked.value, each, precision) for each in slot.type.accepted_from_rule(self.result))
        return False

    def __call__(self, path: Path) -> Any:
        """Raises ValueError if the form asks for the path and the student gave nothing."""
        scheme = self._marking.scheme
        marked = self._marking.cells.get(path)
        if marked and marked.was_read:
            return self._value(marked)
        if path in self._borrowed:
            return self._earlier(path)
        if marked is None:
            return scheme.answer.at(path)
        cell = marked.slot.cell
        if cell.key in scheme.part.form.marks:
            raise ValueError(path)
        if cell.rule and marked.slot.key is not VOID and path not in self._worked_out:
            self._worked_out[path] = apply(cell.rule, self)
        return self._worked_out.get(path, marked.slot.key)

    def _earlier(self, path: Path) -> Any:
        label, marked = self._borrowed[path]
        if marked.is_mistake:
            self.slip_in = label
        return self._value(marked)

    def _value(self, marked: MarkedCell) -> Any:
        slot = marked.slot
        self.has_slip |= marked.is_mistake
        if self._taken is Taken.FROM_THE_KEY or (self._taken is Taken.CORRECTED and marked.is_mistake):
            if slot.key is VOID:
                raise ValueError(slot.cell.path)
            return slot.key
        if self._taken is Taken.UNROUNDED and slot.type.is_numeric:
            if not marked.is_mistake:
                return slot.key
            if marked.unrounded is not None:
                return marked.unrounded
        return None if marked.value is None else slot.type.as_operand(marked.value)


def _has_one_value(marking: MarkedQuestion) -> bool:
    """The same number in every blank follows from itself under most rules, and shows no understanding."""
    numbers = [marked.value.value for marked in marking.counted() if isinstance(marked.value, EnteredNumber)]
    return len(numbers) > 1 and len(set(numbers)) == 1
