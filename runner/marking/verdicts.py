"""Marking one question of one response."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any

from runner.basics.numbers import Number
from runner.exercise.answer import VOID
from runner.exercise.follow_through import Path, apply
from runner.exercise.form import Cell
from runner.marking.entries import Typed, shown
from runner.marking.numbers import EnteredNumber
from runner.marking.scheme import CellKey, Scheme


class Verdict(StrEnum):
    """`follows` is wrong, but rightly worked from the student's own entries. `unread` is left to a grader."""

    RIGHT = "right"
    FOLLOWS = "follows"
    WRONG = "wrong"
    BLANK = "blank"
    UNREAD = "unread"


@dataclass
class MarkedCell:
    """One cell of a response."""

    slot: CellKey
    text: str
    verdict: Verdict
    value: Any = None
    credit: Number = 0
    """The part of the cell that it earns."""
    first_wrong: int | None = None

    @property
    def was_read(self) -> bool:
        return self.verdict not in (Verdict.BLANK, Verdict.UNREAD)

    @property
    def is_mistake(self) -> bool:
        return self.verdict in (Verdict.WRONG, Verdict.FOLLOWS)

    @property
    def counts(self) -> bool:
        """A cell that should stay empty counts only if it does not."""
        return self.slot.is_needed or self.verdict is not Verdict.BLANK

    @property
    def awaits_a_grader(self) -> bool:
        return self.verdict is Verdict.UNREAD or (self.slot.is_prose and self.verdict is Verdict.BLANK)


@dataclass
class MarkedQuestion:
    """One question of a response."""

    scheme: Scheme
    cells: dict[Path, MarkedCell]
    """All of the form's, whether they earn marks or not."""
    given: Number | None = None
    """The points that a grader gave."""
    given_for: dict[str, Number] = field(default_factory=dict)
    """Those that a grader gave for single keys."""
    as_if: dict[str, Any] | None = None

    def is_graded(self, key: str) -> bool:
        return self.given is not None or key in self.given_for

    def counted(self) -> Iterator[MarkedCell]:
        """The cells that earn marks, less the prose that a grader has given points for."""
        for slot in self.scheme.marked():
            marked = self.cells[slot.cell.path]
            is_settled = slot.is_prose and self.is_graded(slot.cell.key)
            if marked.counts and not is_settled:
                yield marked

    @property
    def points(self) -> Number:
        if self.given is not None:
            return self.given
        return sum((self._earned() | self.given_for).values())

    @property
    def earned(self) -> Number:
        """What it would get if no grader overrode a blank that marking can judge."""
        prose = {slot.cell.key for slot in self.scheme.marked() if slot.is_prose}
        return sum((self._earned() | {key: given for key, given in self.given_for.items() if key in prose}).values())

    def _earned(self) -> dict[str, Number]:
        """By answer key. Prose that a grader has marked earns nothing here, but keeps its share of the points."""
        prose = [slot.cell.key for slot in self.scheme.marked() if slot.is_prose]
        credits: dict[str, list[Number]] = {key: [] for key in prose if self.is_graded(key)}
        for marked in self.counted():
            credits.setdefault(marked.slot.cell.key, []).append(marked.credit)
        weights = self.scheme.part.form.marks
        unit = Fraction(self.scheme.part.out_of, sum(weights[key] for key in credits) or 1)
        return {key: unit * weights[key] * sum(each) / len(each) for key, each in credits.items() if each}

    @property
    def is_right(self) -> bool:
        return all(marked.verdict is Verdict.RIGHT for marked in self.counted())

    @property
    def has_mistake(self) -> bool:
        return any(marked.is_mistake for marked in self.counted())

    def first_mistake(self) -> MarkedCell | None:
        """The first wrong cell among those that rest on no other wrong one. It may be one that earns no marks."""
        if not self.has_mistake:
            return None
        wrong = [marked for marked in self.cells.values() if marked.verdict is Verdict.WRONG]
        return next((marked for marked in wrong if not self._rests_on_a_mistake(marked)), next(iter(wrong), None))

    def _rests_on_a_mistake(self, marked: MarkedCell) -> bool:
        sources = marked.slot.cell.rule.sources() if marked.slot.cell.rule else ()
        return any(path in self.cells and self.cells[path].is_mistake for path in sources)


def mark(scheme: Scheme, entry: Callable[[Cell], Typed]) -> MarkedQuestion:
    marking = MarkedQuestion(scheme, {path: _judged(slot, entry(slot.cell)) for path, slot in scheme.slots.items()})
    wrong = [marked for marked in marking.cells.values() if marked.verdict is Verdict.WRONG]
    following = [marked for marked in wrong if _follows(marked, marking)]
    credit = 0 if _has_one_value(marking) else scheme.part.question.follow_through
    for marked in following:
        marked.verdict = Verdict.FOLLOWS
        marked.credit = max(credit, marked.credit)
    return marking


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
        slot, text, Verdict.WRONG, value, slot.credit(value), slot.type.first_wrong(value, slot.right_values)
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


def _follows(marked: MarkedCell, marking: MarkedQuestion) -> bool:
    """The student may have gone on from a right entry as it was rounded, or as it is exactly."""
    slot = marked.slot
    if not slot.cell.rule or slot.key is VOID:
        return False
    for exactly in (False, True):
        with suppress(ArithmeticError, TypeError, ValueError, RecursionError):
            result = apply(slot.cell.rule, OwnEntries(marking, exactly))
            if any(slot.equals(marked.value, each) for each in slot.type.accepted_from_rule(result)):
                return True
    return False


class OwnEntries:
    """The student's value for a path. Raises ValueError if the form asks for it and the student gave none."""

    def __init__(self, marking: MarkedQuestion, exactly: bool = False) -> None:
        self._marking = marking
        self._exactly = exactly
        self._worked_out: dict[Path, Any] = {}

    def __call__(self, path: Path) -> Any:
        scheme = self._marking.scheme
        marked = self._marking.cells.get(path)
        if marked is None:
            return scheme.answer.at(path)
        if marked.was_read:
            if self._exactly and marked.verdict is Verdict.RIGHT and isinstance(marked.value, EnteredNumber):
                return marked.slot.key
            return None if marked.value is None else marked.slot.type.as_operand(marked.value)
        cell = marked.slot.cell
        if cell.key in scheme.part.form.marks:
            raise ValueError(path)
        if cell.rule and marked.slot.key is not VOID and path not in self._worked_out:
            self._worked_out[path] = apply(cell.rule, self)
        return self._worked_out.get(path, marked.slot.key)


def _has_one_value(marking: MarkedQuestion) -> bool:
    """The same number in every blank follows from itself under most rules, and shows no understanding."""
    numbers = [marked.value.value for marked in marking.counted() if isinstance(marked.value, EnteredNumber)]
    return len(numbers) > 1 and len(set(numbers)) == 1
