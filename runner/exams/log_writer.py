"""Every way to add to an exam's record.

with writing(record, "Kim") as log:
    log.read(copy=7, blank="1.a.cost", entry="9", based_on=seen)
"""

import hashlib
import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any, NamedTuple

from runner.basics.numbers import Number
from runner.exams.database import RecordError
from runner.exams.record import ExamRecord
from runner.exams.rows import MACHINE, EntryKind, Examinee, FrozenPaper, IssuedCopy, LogEntry, QuestionMark, ScriptRow
from runner.exercise.numerals import rounded
from runner.marking.entries import Typed
from runner.reading.errors import printable, quoted, suggest


class Clash(RecordError):
    """Somebody has decided the same thing since the entry that a write was based on. `other` is their entry."""

    other: LogEntry


class MarkChange(NamedTuple):
    before: ScriptRow
    after: ScriptRow
    questions: list[tuple[QuestionMark, QuestionMark]]
    """Those whose points changed, before and after."""


@contextmanager
def writing(record: ExamRecord, who: str, why: str = "", dry_run: bool = False) -> Iterator["LogWriter"]:
    """The block's entries are one action: all are kept or none, and the marks that they touch change with them.

    Afterwards the writer's `changes` say whose marks changed or, with `dry_run`, would have.
    """
    with record.database.transaction(keep=not dry_run):
        log = LogWriter(record, who, why)
        yield log
        log.update_marks()


class LogWriter:
    """Each method that adds an entry returns its id. `based_on` is the newest entry that the person had seen."""

    def __init__(self, record: ExamRecord, who: str, why: str) -> None:
        self.record = record
        self.who = who
        self.why = why
        self.action = record.last_entry() + 1
        self.receipt = ""
        """The desk's name for the request, kept in each entry so that a request that is sent twice counts once."""
        self.changes: list[MarkChange] = []
        self._database = record.database
        self._touched: set[int] = set()

    def add(
        self,
        kind: EntryKind,
        copy: int | None = None,
        subject: str = "",
        data: Mapping[str, Any] | None = None,
        *,
        why: str = "",
        who: str = "",
        undoes: int | None = None,
    ) -> int:
        number = self.record.last_entry() + 1
        now = datetime.now(UTC).isoformat(timespec="seconds")
        said = printable(who or self.who), printable(why or self.why)
        kept = json.dumps({**(data or {})} | ({"receipt": self.receipt} if self.receipt else {}))
        self._database.insert("log", (number, self.action, now, *said, kind, copy, subject, kept, undoes))
        if copy is not None:
            self._touched.add(copy)
        elif kind == EntryKind.AMENDMENT:
            self._touched.update(self.record.copy_numbers())
        elif kind == EntryKind.RUBRIC:
            ticks = (
                "kind = 'points' AND json_extract(data, '$.label') = ? AND json_extract(data, '$.lines') IS NOT NULL"
            )
            self._touched.update(each for (each,) in self._database.run(f"SELECT copy FROM log WHERE {ticks}", subject))
        return number

    def update_marks(self) -> None:
        marks = self.record.marks
        copies, self._touched = sorted(self._touched), set()
        before = {copy: (marks.script(copy), marks.questions(copy)) for copy in copies}
        self.record.refresh(copies)
        for copy, (old, questions) in before.items():
            pairs = zip(questions, marks.questions(copy), strict=False)
            changed = [(a, b) for a, b in pairs if (a.points, a.out_of) != (b.points, b.out_of)]
            if old and (new := marks.script(copy)) and (changed or old.student != new.student):
                self.changes.append(MarkChange(old, new, changed))

    def _refuse_clash(self, based_on: int | None, where: str, *values: Any) -> None:
        if based_on is not None and (
            later := self.record.entries(f"{where} AND id > ? AND id < ?", *values, based_on, self.action)
        ):
            clash = Clash(self._database.place, f"{later[-1].who} has changed this meanwhile; look at it again")
            clash.other = later[-1]
            raise clash

    def _refuse_clash_on(self, based_on: int | None, copy: int, *subjects: str) -> None:
        """A new response, whose subject is empty, changes what any decision was about."""
        among = ", ".join("?" * len(subjects))
        self._refuse_clash(based_on, f"copy = ? AND +kind != 'comment' AND subject IN ('', {among})", copy, *subjects)

    # Issuing

    def add_settings(self, **settings: Any) -> None:
        self._database.insert("exam", *((key, json.dumps(value)) for key, value in settings.items()))

    def add_student(self, student: Examinee) -> None:
        self._database.insert("students", student)

    def add_edition(self, spec: str) -> int:
        edition = len(self.record.editions())
        self._database.insert("editions", (edition, spec))
        return edition

    def add_spec_file(self, edition: int, path: str, content: bytes) -> None:
        self._database.insert("spec_files", (edition, path, content), on_conflict="IGNORE")

    def add_paper(self, edition: int, paper: FrozenPaper) -> None:
        out_of = json.dumps({label: str(points) for label, points in paper.out_of.items()})
        self._database.insert("papers", (edition, paper.variant, paper.digest, out_of, *paper[3:]))

    def add_copy(self, copy: IssuedCopy, pdf: bytes = b"", html: bytes = b"") -> None:
        self._database.insert("copies", (*copy[:4], zlib.compress(json.dumps(copy.boxes).encode())))
        self._database.insert("sheets", (copy.number, pdf, zlib.compress(html)))
        self._touched.add(copy.number)

    # Collecting

    def keep_image(self, content: bytes) -> str:
        """Returns the digest by which `ExamRecord.image` finds it."""
        digest = hashlib.sha256(content).hexdigest()
        self._database.insert("images", (digest, content), on_conflict="IGNORE")
        return digest

    def add_file(self, key: str, name: str, kept: str) -> int:
        """Says that a file has been dealt with in whole, so that `record.has(EntryKind.FILE, key)` passes it over."""
        return self.add(EntryKind.FILE, subject=key, data={"file": name, "kept": kept})

    def add_page(self, copy: int, page: int, file: str, page_in_file: int, image: bytes, **more: Any) -> int:
        """A straightened scan of a copy's page. The latest counts. `more` is kept with it, as JSON."""
        if not 1 <= page <= self.record.copy(copy).pages:
            raise self.record.refusal(f"copy {copy} has no page {page}")
        data = {"file": file, "page": page_in_file, "image": self.keep_image(image)}
        return self.add(EntryKind.PAGE, copy, str(page), data | more)

    def hold(self, file: str, why: str, page: int | None = None, image: bytes | None = None, **more: Any) -> int:
        """Under `more`, `students` lists those whose marks may depend on it, and `kept` is its path in the exam."""
        data = {"file": file, "page": page, "image": image and self.keep_image(image)}
        return self.add(EntryKind.HELD, data=data | more, why=why)

    def resolve(self, held: int, outcome: str, **more: Any) -> int:
        """Ends a hold. The page or the response that it turned out to be is added in the same action."""
        if not any(item.id == held for item in self.record.held()):
            self._refuse_clash(0, "kind = 'resolved' AND subject = ?", str(held))
            raise self.record.refusal(f"nothing with the number {held} is held")
        return self.add(EntryKind.RESOLVED, subject=str(held), data={"outcome": outcome} | more)

    def name_copy(self, copy: int, student: str | None, based_on: int | None = None, **more: Any) -> int:
        """Gives a copy to a student, or with None, sets it aside. Add a student who is new first."""
        self.record.copy(copy)
        if student is not None and not self.record.student(student):
            raise self.record.refusal(f"this exam has no student {quoted(student)}")
        self._refuse_clash(based_on, "copy = ? AND +kind = 'name'", copy)
        return self.add(EntryKind.NAME, copy, "student", {"student": student} | more)

    # Grading

    def read(
        self,
        copy: int,
        blank: str,
        entry: Typed,
        waiting: str = "",
        based_on: int | None = None,
        *,
        verdict: str = "",
        by_machine: bool = False,
        **more: Any,
    ) -> int:
        """Says what is written in a blank. With a reason for `waiting`, the entry is only the best guess.

        A `verdict` of `right` or `wrong` counts only where the marker does not understand the entry.
        """
        blanks = self.record.paper_of(copy).blanks
        if blank not in blanks:
            raise self.record.refusal(f"{quoted(blank)} is no blank of copy {copy}; {suggest(blank, blanks)}")
        self._refuse_clash_on(based_on, copy, blank)
        data = {"entry": entry} | {name: text for name, text in (("waiting", waiting), ("verdict", verdict)) if text}
        return self.add(EntryKind.READING, copy, blank, data | more, who=MACHINE if by_machine else "")

    def mark_entered(self, copy: int, label: str, blanks: Sequence[str] | None = None) -> int:
        """Says that a question, or these of its blanks, are typed in from the paper: one with no reading is empty."""
        self._worth(copy, label, None)
        return self.add(EntryKind.ENTERED, copy, label, {"blanks": blanks})

    def give_points(
        self, copy: int, label: str, points: Number, key: str | None = None, based_on: int | None = None, **more: Any
    ) -> int:
        """For a question, or for one of its answer keys, such as `proof`. They take the place of marking."""
        return self._decide(EntryKind.POINTS, copy, label, key, self._share(copy, label, key, points) | more, based_on)

    def tick(
        self, copy: int, label: str, lines: Sequence[str], key: str | None = None, based_on: int | None = None
    ) -> int:
        """Gives the points of just these lines of the rubric, by their ids, whatever they are later changed to."""
        self._worth(copy, label, key)
        known = [line.id for line in self.record.rubric(label, self.record.variant_of(copy))]
        if unknown := [line for line in lines if line not in known]:
            raise self.record.refusal(f"the rubric of {label} has no line {quoted(unknown[0])}")
        return self._decide(EntryKind.POINTS, copy, label, key, {"lines": list(lines)}, based_on)

    def regrade(self, copy: int, label: str, points: Number, based_on: int | None = None) -> int:
        """Points that stand whatever is read or graded afterwards."""
        return self._decide(EntryKind.REGRADE, copy, label, None, self._share(copy, label, None, points), based_on)

    def credit(self, copy: int, label: str, points: Number, based_on: int | None = None) -> int:
        """For working outside the blanks. The latest is added to what the question earns, up to its full points."""
        return self._decide(EntryKind.CREDIT, copy, label, None, self._share(copy, label, None, points), based_on)

    def comment(self, copy: int, label: str, text: str) -> int:
        """For the student's feedback. To remove one, undo it."""
        self._worth(copy, label, None)
        return self.add(EntryKind.COMMENT, copy, label, {"text": text})

    def change_rubric(
        self, label: str, line: str | None, points: Number | None, text: str = "", based_on: int | None = None
    ) -> str:
        """Changes a line for all who have it, and returns its id. `line` None adds one; `points` None removes it."""
        self._worth(1, label, None)
        self._refuse_clash(
            based_on, "kind = 'rubric' AND subject = ? AND json_extract(data, '$.line') = ?", label, line
        )
        line = line or f"added-{self.record.last_entry() + 1}"
        data = {"line": line, "points": None if points is None else str(points), "text": text}
        self.add(EntryKind.RUBRIC, None, label, data)
        return line

    def _decide(
        self, kind: EntryKind, copy: int, label: str, key: str | None, data: dict[str, Any], based_on: int | None
    ) -> int:
        worth = self.record.paper_of(copy).schemes[label].worth
        self._refuse_clash_on(based_on, copy, label, *(f"{label}.{each}" for each in worth if key in (None, each)))
        return self.add(kind, copy, f"{label}.{key}" if key else label, {"label": label, "key": key} | data)

    def _worth(self, copy: int, label: str, key: str | None) -> Number:
        schemes = self.record.paper_of(copy).schemes
        if label not in schemes:
            raise self.record.refusal(f"this exam has no question {quoted(label)}; {suggest(label, schemes)}")
        worth = schemes[label].worth
        if key is not None and key not in worth:
            raise self.record.refusal(f"{label} gives no points for {quoted(key)}; {suggest(key, worth)}")
        return schemes[label].part.out_of if key is None else worth[key]

    def _share(self, copy: int, label: str, key: str | None, points: Number) -> dict[str, Any]:
        """With what they are out of, so that they keep their share if the question's points are amended."""
        if not 0 <= points <= (most := self._worth(copy, label, key)):
            raise self.record.refusal(f"the points of {label} must be a number from 0 to {rounded(most, 2)}")
        return {"points": str(points), "out_of": str(most)}

    # Undoing

    def undo(self, entry: int) -> list[LogEntry]:
        """Takes back the whole action that an entry is part of, and returns its entries. Undoing that is a redo."""
        entries = self.record.entries("action = (SELECT action FROM log WHERE id = ?)", entry)
        if not entries or any(each.kind in (EntryKind.ISSUE, EntryKind.RELEASE) for each in entries):
            raise self.record.refusal(f"entry {entry} cannot be undone")
        for each in entries:
            alike = "copy IS ? AND kind = ? AND subject = ? AND undoes IS NOT NULL"
            if _is_undone(each.id, self.record.entries(alike, each.copy, each.kind, each.subject)):
                raise self.record.refusal(f"entry {entry} has been undone already")
            self.add(EntryKind(each.kind), each.copy, each.subject, undoes=each.id)
        return entries


def _is_undone(entry: int, undoings: Sequence[LogEntry]) -> bool:
    return any(each.undoes == entry and not _is_undone(each.id, undoings) for each in undoings)
