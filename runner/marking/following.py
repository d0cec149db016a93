"""Whether an entry that differs from the key follows from the student's other entries."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from itertools import product
from typing import Any

from runner.basics.numbers import magnitude
from runner.exercise.answer import VOID
from runner.exercise.follow_through import Operand, Path, Rule, StaysEmpty, apply
from runner.marking.marked import MarkedCell, MarkedQuestion, Verdict
from runner.marking.numbers import Precision

Borrowed = Mapping[Path, tuple[str, MarkedCell]]
"""What the student wrote for a path's quantity in an earlier question, with that question's label."""
_NO_VALUE = (ArithmeticError, TypeError, ValueError, RecursionError)


class Taken(Enum):
    """How a rule takes the student's entries."""

    AS_WRITTEN = auto()
    UNROUNDED = auto()
    """As a calculator still holds them."""
    CORRECTED = auto()
    """Right ones as they are written, and the key's in place of the others."""
    FROM_THE_KEY = auto()


class Following:
    """Judges the cells of one question. Ask about a cell only when those that it rests on have their verdicts."""

    def __init__(self, marking: MarkedQuestion, earlier: Mapping[str, MarkedQuestion]) -> None:
        self._marking = marking
        latest: Borrowed = {
            path: (label, earlier[label].cells[source])
            for path, places in marking.scheme.asked_before.items()
            for label, source in reversed(places)
            if label in earlier and earlier[label].cells[source].was_read
        }
        self._with_and_without: list[Borrowed] = [{}, latest] if latest else [{}]
        """A student may use an earlier answer, or work the quantity out afresh."""

    def from_right_entries(self, marked: MarkedCell) -> bool:
        """Whether it follows from the student's right entries as they were rounded, and so is right too.

        A value that a rule gives even from the key's entries, such as a tie broken the wrong way, does not count.
        """
        if marked.slot.key is VOID:
            return False
        marking, precision = self._marking, marked.slot.precision_for_full_marks
        rules = marking.scheme.rules[marked.slot.cell.path]
        if any(OwnEntries(marking, Taken.FROM_THE_KEY, {}).lead_to(marked, rule, precision) for rule in rules):
            return False
        return any(
            OwnEntries(marking, Taken.CORRECTED, earlier).lead_to(marked, rule, precision)
            or OwnEntries(marking, Taken.FROM_THE_KEY, earlier).lead_near(marked, rule, precision)
            for earlier, rule in product(self._with_and_without, rules)
        )

    def from_a_slip(self, marked: MarkedCell) -> "OwnEntries | None":
        """The entries from which the cell follows. Past the end of the key's trace, the slip may be anywhere in it."""
        marking, precision = self._marking, marked.slot.precision
        rules = marking.scheme.rules[marked.slot.cell.path]
        is_spare = marked.slot.key is VOID
        if is_spare and not any(each.is_mistake and each.slot.key is not VOID for each in marking.cells.values()):
            return None
        for earlier, rule in product(self._with_and_without, rules):
            for taken, test in (
                (Taken.UNROUNDED, OwnEntries.lead_to),
                (Taken.AS_WRITTEN, OwnEntries.lead_to),
                (Taken.UNROUNDED, OwnEntries.lead_near),
            ):
                entries = OwnEntries(marking, taken, earlier)
                if test(entries, marked, rule, precision) and (entries.has_slip or is_spare):
                    return entries
        return None

    def rightly_empty(self) -> list[MarkedCell]:
        """The cells that the key fills, but that lie past the end of the student's own trace.

        There are none if another blank is missing, since the student may then simply have given up.
        """
        marking = self._marking
        own = OwnEntries(marking, Taken.UNROUNDED, {})
        empty: dict[Path, MarkedCell] = {}
        ended: set[Path] = set()
        """Those that stay empty by their own rules, so that the cells which read them do too."""

        def entries(path: Path) -> Any:
            if path in ended:
                raise StaysEmpty
            return own(path)

        for path in marking.scheme.working_order:
            marked = marking.cells[path]
            if marked.value is not None or marked.verdict not in (Verdict.BLANK, Verdict.WRONG) or not marked.counts:
                continue
            if _stays_empty(marked.slot.cell.rule or 0, entries):
                ended.add(path)
            if path in ended or any(_stays_empty(rule, own) for rule in marking.scheme.rules[path]):
                empty[path] = marked
            elif marked.verdict is Verdict.BLANK and path[0] in marking.scheme.part.form.marks:
                return []
        return list(empty.values())


def _stays_empty(rule: Operand, entries: Callable[[Path], Any]) -> bool:
    try:
        apply(rule, entries)
    except _NO_VALUE as error:
        return isinstance(error, StaysEmpty)
    return False


class OwnEntries:
    """A student's entries, as a rule reads them. It notes whether any that were read are mistakes."""

    def __init__(
        self, marking: MarkedQuestion, taken: Taken, borrowed: Borrowed, as_written: MarkedCell | None = None
    ) -> None:
        """The one cell `as_written` is taken so, however the others are."""
        self._marking = marking
        self._taken = taken
        self._borrowed = borrowed
        self._as_written = as_written
        self._worked_out: dict[Path, Any] = {}
        self._rounded: dict[int, MarkedCell] = {}
        self.result: Any = None
        self.has_slip = False
        self.is_excused = True
        """Whether every mistake that was read is excused."""
        self.slip_in: str | None = None
        """The label of an earlier question whose mistake was read."""

    def lead_to(self, marked: MarkedCell, rule: Rule, precision: Precision) -> bool:
        """From a division by zero, "none" follows."""
        slot = marked.slot
        try:
            self.result = apply(rule, self)
            return any(slot.equals(marked.value, each, precision) for each in slot.type.accepted_from_rule(self.result))
        except _NO_VALUE as error:
            return isinstance(error, ZeroDivisionError) and marked.value is None

    def lead_near(self, marked: MarkedCell, rule: Rule, precision: Precision) -> bool:
        """Whether a number is as near to the rule's value as the rounding of its entries can explain.

        A student may carry more digits than are written, of some entries and not of others. Each then moves the result
        by no more than it does as written. That matters where a rule magnifies rounding, as `exp` or a difference does.
        """
        slot = marked.slot
        with suppress(*_NO_VALUE):
            self.result = apply(rule, self)
            given = None if marked.value is None else slot.type.as_operand(marked.value)
            if self._rounded and isinstance(given, int | Fraction) and slot.type.is_finite_number(self.result):
                singly = (OwnEntries(self._marking, self._taken, self._borrowed, one) for one in self._rounded.values())
                reach = sum(magnitude(apply(rule, entries) - self.result) for entries in singly)
                return slot.equals(marked.value, min(max(given, self.result - reach), self.result + reach), precision)
        return False

    def __call__(self, path: Path) -> Any:
        """Raises ValueError if the form asks for the path and the student gave nothing."""
        scheme = self._marking.scheme
        marked = self._marking.cells.get(path)
        if marked and marked.was_read:
            return self._value(marked)
        if path in self._borrowed:
            label, earlier = self._borrowed[path]
            self.slip_in = label if earlier.is_mistake else self.slip_in
            return self._value(earlier)
        if marked is None:
            return scheme.key_at(path)
        cell = marked.slot.cell
        if cell.key in scheme.part.form.marks:
            raise ValueError(path)
        if cell.rule and marked.slot.key is not VOID and path not in self._worked_out:
            self._worked_out[path] = apply(cell.rule, self)
        return self._worked_out.get(path, marked.slot.key)

    def _value(self, marked: MarkedCell) -> Any:
        slot = marked.slot
        self.has_slip |= marked.is_mistake
        self.is_excused &= marked.is_excused or not marked.is_mistake
        if marked.is_mistake and self._taken in (Taken.CORRECTED, Taken.FROM_THE_KEY):
            if slot.key is VOID:
                raise ValueError(slot.cell.path)
            return slot.key
        written = None if marked.value is None else slot.type.as_operand(marked.value)
        if self._taken in (Taken.AS_WRITTEN, Taken.CORRECTED) or marked is self._as_written:
            return written
        if not slot.type.is_numeric:
            return slot.key if self._taken is Taken.FROM_THE_KEY and slot.key is not VOID else written
        unrounded = marked.unrounded if marked.is_mistake else slot.key
        if unrounded is None or unrounded is VOID or unrounded == written:
            return written
        self._rounded[id(marked)] = marked
        return unrounded
