"""Held pages and hand-ins, and copies that lack a student: what to show of each, and what a grader says of it."""

from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field

from runner.exams.log_writer import LogWriter
from runner.exams.record import ExamRecord
from runner.exams.rows import HeldItem
from runner.marking.entries import shown
from runner.reading.errors import SpecError
from runner.services.desk.crops import Crop, ScannedCopy
from runner.services.desk.decisions import DeskDecision, RowNumber, Saved, Words
from runner.services.desk.desk_file import Deal
from runner.services.desk.written import ONE_THREAD
from runner.services.exams.holds import assign_in, has_roster, listed
from runner.services.exams.names import COLLECTED
from runner.services.exams.status import StudentStatus, status_of
from runner.services.reporting import Noting, Reporter

HELD = "held"
"""The subject under which these are dealt."""


class HeldView(NamedTuple):
    item: HeldItem
    number: int
    numbers: list[int]
    """Of all that is held."""
    taken: dict[int, str]
    pictures: dict[str, list[Crop]]
    """By their captions."""
    answers: dict[str, str]
    """Those of a response."""
    students: list[StudentStatus]
    """The likeliest first."""
    has_roster: bool
    """If not, any id can be typed."""
    pages: int
    """How many a copy has at most."""
    variants: list[str]
    """For a response to another paper than the student's own, that paper's name."""


def number_of(item: HeldItem) -> int:
    """Its entry's or, for a copy that only lacks a student, the copy's with a minus sign."""
    return item.id or -(item.copy or 0)


def held_view(record: ExamRecord, deal: Deal, number: int | None = None) -> HeldView | None:
    """The item with that number, or else the first that no other grader has."""
    status, taken = status_of(record), deal.taken(HELD)
    items = sorted(status.held, key=lambda each: each.id is not None)  # copies first, as a page may belong to one
    by_number = {number_of(each): each for each in items}
    item = by_number.get(number or 0) or next((each for at, each in by_number.items() if at not in taken), None)
    if not item:
        return None
    deal.keep(HELD, [number_of(item)])
    response = item.data.get("response") or item.data.get("row") or {}
    answers = {name: shown(typed) for name, typed in response.get("answers", {}).items()}

    def unlikeliness(each: StudentStatus) -> tuple[bool, bool]:
        lacks_it = bool(each.script and each.script.missing_pages) if item.data.get("image") else not each.has_work
        return each.student.id not in item.data.get("students", ()), not lacks_it

    pages = record.database.one("SELECT max(pages) FROM copies")
    variants = [response["variant"]] if response.get("variant") in set(record.variants()) - {""} else []
    students = sorted(status.students, key=unlikeliness)
    return HeldView(
        item,
        number_of(item),
        [*by_number],
        taken,
        _pictures(record, item),
        answers,
        students,
        has_roster(record),
        pages,
        variants,
    )


def _pictures(record: ExamRecord, item: HeldItem) -> dict[str, list[Crop]]:
    if item.copy:
        scanned = ScannedCopy(record, item.copy)
        return {"The name on it": scanned.of_name(), "Its pages": scanned.pages()}
    if not item.data.get("image"):
        return {}
    pictures = {"The page that is held": [Crop(item.data["image"], 0, 0, None)]}
    if "code" in item.data:
        copy, page = item.data["code"]
        pictures["The scan that counts now"] = [each for each in ScannedCopy(record, copy).pages() if each.page == page]
    return pictures


def kept_file(record: ExamRecord, held: int) -> Path | None:
    """The file as it was handed in."""
    kept = next((entry.data.get("kept") for entry in record.entries("id = ? AND kind = 'held'", held)), None)
    path = (record.folder / (kept or "")).resolve()
    return path if path.is_relative_to((record.folder / COLLECTED).resolve()) and path.is_file() else None


class PlaceHeld(DeskDecision):
    """Gives what is held to a `student`, or sets it aside. `number` is as `number_of` gives it."""

    does: Literal["place"]
    number: int = Field(gt=-(2**53), lt=2**53)
    aside: bool = False
    student: Words = ""
    page: RowNumber = 0
    """0 for the page that its code names or, if it has none, an extra sheet."""
    variant: Words = ""
    why: Words = ""

    def write(self, log: LogWriter) -> Saved:
        log.why = self.why
        if not self.aside and not self.student:
            raise log.record.refusal("say whose it is")
        if self.number < 0:
            student = None if self.aside else listed(log, self.student)
            self.unless_it_clashes(lambda seen: log.name_copy(-self.number, student, seen))
            return Saved(f"Copy {-self.number} is {f'now that of {student}' if student else 'set aside'}.")
        if self.aside:
            log.resolve(self.number, "set aside")
            return Saved("It is set aside. Its file is kept.")
        problems: list[str | SpecError] = []
        reporter = Noting(Reporter(), problems)
        with ONE_THREAD, reporter.passing_on_warnings():
            student = assign_in(log, self.number, self.student, reporter, self.variant or None, self.page or None)
        return Saved(" ".join([f"It is given to {student}.", *map(str, problems)]))
