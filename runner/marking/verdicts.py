"""Marking one question of one response."""

from collections.abc import Callable, Mapping

from runner.basics.numbers import Number
from runner.exercise.answer import VOID, AnyWayOut, RoughWork
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell
from runner.marking.entries import Typed, shown
from runner.marking.following import Following
from runner.marking.marked import MarkedCell, MarkedQuestion, Verdict
from runner.marking.numbers import EnteredNumber
from runner.marking.replays import replayed
from runner.marking.scheme import CellKey, Scheme

__all__ = ["MarkedCell", "MarkedQuestion", "Verdict", "is_wholly_right", "judged", "mark"]


def mark(
    scheme: Scheme,
    entry: Callable[[Cell], Typed],
    earlier: Mapping[str, MarkedQuestion] | None = None,
    is_waived: bool = False,
) -> MarkedQuestion:
    """`earlier` has the same student's questions before this one, by label.

    If the question `is_waived`, as by an amendment to an exam, what follows from its slips alone earns full marks.
    """
    marking = MarkedQuestion(scheme, {path: judged(slot, entry(slot.cell)) for path, slot in scheme.slots.items()})
    for marked in _ways_out(marking):
        marked.verdict, marked.credit = Verdict.RIGHT, 1
    for path, slot in scheme.slots.items():
        beside = marking.cells.get(slot.leeway.beside) if isinstance(slot.leeway, RoughWork) else None
        if beside and beside.verdict is Verdict.RIGHT:
            marking.cells[path] = MarkedCell(slot, marking.cells[path].text, Verdict.BLANK)
    following = Following(marking, earlier or {})
    shows_method = not _has_one_value(marking)
    share = scheme.part.question.follow_through if shows_method else 0
    for path in scheme.working_order:
        marked = marking.cells[path]
        if marked.verdict is not Verdict.WRONG:
            continue
        if following.from_right_entries(marked):
            marked.verdict, marked.credit, marked.first_wrong = Verdict.RIGHT, 1, None
        elif entries := following.from_a_slip(marked):
            marked.is_excused = entries.has_slip and entries.is_excused
            earned = 1 if marked.is_excused and shows_method else share
            marked.verdict, marked.credit = Verdict.FOLLOWS, max(earned, marked.credit)
            marked.unrounded = entries.result if marked.slot.type.is_numeric else None
            marked.carried_from = entries.slip_in
        else:
            marked.is_excused = is_waived
    for marked in following.rightly_empty() if marking.has_mistake else ():
        marked.verdict, marked.credit = Verdict.FOLLOWS, share
    _follow_trace(marking, share)
    for marked in marking.cells.values():
        if marked.verdict is Verdict.WRONG and marked.value is not None and marked.credit <= 0:
            marked.credit = -scheme.part.question.penalty  # a dash or "none" is no choice, and costs nothing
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


def judged(slot: CellKey, typed: Typed) -> MarkedCell:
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
    first_wrong = slot.type.first_wrong(value, slot.right_values, slot.precision)
    return MarkedCell(slot, text, Verdict.WRONG, value, slot.credit(value), first_wrong)


def _judged_prose(slot: CellKey, text: str) -> MarkedCell:
    """Only the solution's own proof or tree needs no grader. A written answer waits even if it is only on paper."""
    if text and text == slot.stored:
        return MarkedCell(slot, text, Verdict.RIGHT, credit=1)
    return MarkedCell(slot, text, Verdict.UNREAD if text or slot.key is VOID else Verdict.BLANK)


def is_wholly_right(scheme: Scheme, entry: Callable[[Cell], Typed]) -> bool:
    """Whether every marked cell is right. This is quicker than `mark`, since it stops at the first wrong one."""
    cells = (judged(slot, entry(slot.cell)) for slot in scheme.marked())
    return all(marked.verdict is Verdict.RIGHT for marked in cells if marked.counts)


def _ways_out(marking: MarkedQuestion) -> list[MarkedCell]:
    """The cells of an `AnyWayOut` from which the student's own choices can lead to the end."""
    leads = {
        path: {after for choice in marked.value for after in leeway.leads[choice]}
        for path, marked in marking.cells.items()
        if isinstance(leeway := marked.slot.leeway, AnyWayOut) and marked.value and {*marked.value} <= {*leeway.leads}
    }
    ending: set[Path | None] = {None}
    while found := [path for path, nexts in leads.items() if path not in ending and nexts & ending]:
        ending.update(found)
    return [marking.cells[path] for path in leads if path in ending]


def _has_one_value(marking: MarkedQuestion) -> bool:
    """The same number, or "none", in every blank follows from itself under most rules, and shows no understanding."""
    numbers = [marked.value.value for marked in marking.counted() if isinstance(marked.value, EnteredNumber)]
    values = [marked.value for marked in marking.counted() if marked.was_read]
    return (len(numbers) > 1 and len(set(numbers)) == 1) or (len(values) > 2 and all(each is None for each in values))
