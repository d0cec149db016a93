"""A marked question and its cells: their verdicts, and the points that those come to."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from runner.basics.grouping import grouped
from runner.basics.numbers import Number
from runner.exercise.follow_through import Path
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
    """The part of the cell that it earns. It is negative for a wrong choice with a `penalty`."""
    first_wrong: int | None = None
    unrounded: Any = None
    """For a number that follows, what its rule gave."""
    carried_from: str | None = None
    """For a cell that follows from a slip in an earlier question, that question's label."""
    is_excused: bool = False
    """Whether it is a slip in a question that was dropped or given to all, or follows from such slips alone."""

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
    amended: str = ""
    """`dropped`, `full credit` or `regraded`, if the points that were given come from an amendment to the exam."""

    @property
    def is_waived(self) -> bool:
        """Whether an amendment has made it count against nobody."""
        return self.amended in ("dropped", "full credit")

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
        return sum((self.earned_by_key() | self.given_for).values())

    @property
    def earned(self) -> Number:
        """What it would get if no grader overrode a blank that marking can judge."""
        graded = {key: self.given_for[key] for key in self.scheme.prose_keys() if key in self.given_for}
        return sum((self.earned_by_key() | graded).values())

    def earned_by_key(self) -> dict[str, Number]:
        """Prose that a grader has marked earns nothing here, but keeps its share of the points."""
        credits = grouped((marked.slot.cell.key, marked.credit) for marked in self.counted())
        worth = self.scheme.shared_among({*credits, *filter(self.is_graded, self.scheme.prose_keys())})
        return {key: worth[key] * sum(each) / len(each) for key, each in credits.items()}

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
