"""An open exam: reading its record, and keeping its marks in step with its log."""

import json
import zlib
from collections.abc import Collection, Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from runner.basics.numbers import Number, simplest
from runner.exams.amendments import Amendments
from runner.exams.cache import SAT, MarksCache
from runner.exams.database import Database, RecordError
from runner.exams.rows import (
    MACHINE,
    BlankMark,
    EntryKind,
    Examinee,
    FrozenPaper,
    HeldItem,
    IssuedCopy,
    LogEntry,
    QuestionMark,
    RubricLine,
    ScriptRow,
    in_force,
    last_concerning,
)

if TYPE_CHECKING:
    from runner.exams.papers import StoredPaper
    from runner.exams.scripts import MarkedScript

_WORK = (EntryKind.RESPONSE, EntryKind.PAGE, EntryKind.READING, EntryKind.ENTERED, EntryKind.POINTS)
"""The kinds of entry that show that somebody sat a copy."""
_PAGE_OF_ENTRIES = 1000
_Mark = TypeVar("_Mark", BlankMark, QuestionMark)


def _was_sat(copy: IssuedCopy, standing: list[LogEntry]) -> bool:
    """A copy that went through the scanner whole and unused was not, so an absent student is not given 0."""
    work = [entry for entry in standing if entry.kind in _WORK and entry.who != MACHINE]
    unused = [entry for entry in work if entry.kind == EntryKind.PAGE and not entry.data.get("written", True)]
    return bool(work) and not len(work) == len(unused) == copy.pages


def _with(new: Collection[_Mark], old: Iterable[_Mark], labels: list[str]) -> list[_Mark]:
    """The new rows, with the old ones of the other questions, in the order of the questions."""
    remade = {each.label for each in new}
    rows = list(new) + [each for each in old if each.label not in remade]
    return sorted(rows, key=lambda each: labels.index(each.label))


class ExamRecord:
    """Use it in a `with`, and in one thread. Opening is quick, so a server opens one for each request.

    It is changed through `runner.exams.log_writer.writing`. Its marks are read from `marks`.
    """

    def __init__(self, folder: Path, create: bool = False, one_pass: bool = False) -> None:
        """Work that goes through the class in `one_pass` keeps few papers open, so its memory does not grow."""
        self.folder = folder
        self._one_pass = one_pass
        self.database = Database(folder, create)
        self.marks = MarksCache(self.database)
        if not self.database.is_empty() and not self.marks.is_current():
            self.rebuild()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.database.close()

    def refusal(self, message: str) -> RecordError:
        return RecordError(self.database.place, message)

    # What was issued

    def setting(self, key: str) -> Any:
        """`title`, `code` (which is printed on every page), `versions`, `varies`, or `paper` (its size)."""
        return json.loads(self.database.one("SELECT value FROM exam WHERE key = ?", key))

    def students(self) -> list[Examinee]:
        """In the roster's order."""
        return [Examinee(*row) for row in self.database.run("SELECT * FROM students ORDER BY rowid")]

    def student(self, student: str) -> Examinee | None:
        return next((Examinee(*row) for row in self.database.run("SELECT * FROM students WHERE id = ?", student)), None)

    def copy_numbers(self) -> list[int]:
        return [number for (number,) in self.database.run("SELECT number FROM copies ORDER BY number")]

    def copy(self, number: int) -> IssuedCopy:
        for _, student, variant, pages, boxes in self.database.run("SELECT * FROM copies WHERE number = ?", number):
            return IssuedCopy(number, student, variant, pages, json.loads(zlib.decompress(boxes)))
        raise self.refusal(f"this exam has no copy {number}")

    def variant_of(self, copy: int) -> str:
        """Quicker than `copy`, which unpacks the boxes."""
        variant: str | None = self.database.one("SELECT variant FROM copies WHERE number = ?", copy)
        return self.copy(copy).variant if variant is None else variant  # which refuses

    def sheet(self, copy: int) -> tuple[bytes, bytes]:
        """The PDF and the web page of a copy as it was issued. A spare has no web page."""
        ((pdf, html),) = self.database.run("SELECT pdf, html FROM sheets WHERE copy = ?", copy)
        return pdf, zlib.decompress(html)

    def variants(self) -> list[str]:
        return [name for (name,) in self.database.run("SELECT variant FROM papers WHERE edition = 0 ORDER BY rowid")]

    def frozen_paper(self, variant: str, edition: int) -> FrozenPaper:
        columns = "digest, scheme, source, working"
        ((digest, *stored),) = self._of_paper(columns, variant, edition)
        return FrozenPaper(variant, digest, self.out_of(variant, edition), *stored)

    def out_of(self, variant: str, edition: int) -> dict[str, Number]:
        """Each question's points by its label, in order, whether it is dropped or not."""
        ((points,),) = self._of_paper("out_of", variant, edition)
        return {label: simplest(Fraction(each)) for label, each in json.loads(points).items()}

    def paper(self, variant: str, amendments: Amendments | None = None) -> "StoredPaper":
        """As it now stands, with the amendments to its key."""
        amendments = amendments or self.amendments()
        return self.paper_in(variant, amendments.edition, amendments.accepted_for(variant))

    def paper_of(self, copy: int, amendments: Amendments | None = None) -> "StoredPaper":
        return self.paper(self.variant_of(copy), amendments)

    def paper_in(self, variant: str, edition: int, accepted: tuple[tuple[str, str], ...] = ()) -> "StoredPaper":
        from runner.exams.papers import recent_paper, shared_paper

        ((scheme,),) = self._of_paper("scheme", variant, edition)
        return (recent_paper if self._one_pass else shared_paper)(scheme, accepted)

    def labels(self) -> list[str]:
        """Of the questions, in order. Every paper has the same."""
        return list(json.loads(self.database.one("SELECT out_of FROM papers LIMIT 1")))

    def _of_paper(self, columns: str, variant: str, edition: int) -> list[Any]:
        return self.database.run(f"SELECT {columns} FROM papers WHERE edition = ? AND variant = ?", edition, variant)

    def digests(self) -> set[str]:
        """Of the papers as they were issued."""
        return {digest for (digest,) in self.database.run("SELECT digest FROM papers WHERE edition = 0")}

    def editions(self) -> dict[int, str]:
        """The path of each one's spec among its files."""
        return dict(self.database.run("SELECT edition, spec FROM editions ORDER BY edition"))

    def spec_files(self, edition: int) -> dict[str, bytes]:
        return dict(self.database.run("SELECT path, content FROM spec_files WHERE edition = ?", edition))

    def image(self, digest: str) -> bytes | None:
        image: bytes | None = self.database.one("SELECT content FROM images WHERE digest = ?", digest)
        return image

    # The log

    def last_entry(self) -> int:
        return int(self.database.one("SELECT coalesce(max(id), 0) FROM log"))

    def entries(self, where: str, *values: Any) -> list[LogEntry]:
        """Those that meet a condition in SQL, undone or not."""
        rows = self.database.run(f"SELECT * FROM log WHERE {where} ORDER BY id", *values)
        return [LogEntry._make((*row[:8], json.loads(row[8]), row[9])) for row in rows]

    def log(self) -> Iterator[LogEntry]:
        for start in range(0, self.last_entry(), _PAGE_OF_ENTRIES):
            yield from self.entries("id > ? AND id <= ?", start, start + _PAGE_OF_ENTRIES)

    def history(self, copy: int) -> list[LogEntry]:
        return self.entries("copy = ?", copy)

    def standing(self, *kinds: EntryKind) -> list[LogEntry]:
        """The entries of these kinds that are in force."""
        return in_force(self.entries(f"kind IN ({', '.join('?' * len(kinds))})", *kinds))

    def has(self, kind: EntryKind, subject: str) -> bool:
        return bool(in_force(self.entries("kind = ? AND subject = ?", kind, subject)))

    def standing_on(self, copy: int, *kinds: EntryKind) -> list[LogEntry]:
        """A copy's entries of these kinds that are in force."""
        return in_force(self.entries(f"copy = ? AND +kind IN ({', '.join('?' * len(kinds))})", copy, *kinds))

    def pages(self, copy: int) -> dict[int, LogEntry]:
        """The scan that counts for each of a copy's pages."""
        return {int(entry.subject): entry for entry in self.standing_on(copy, EntryKind.PAGE)}

    def amendments(self) -> Amendments:
        return Amendments.of(in_force(self.for_everybody()))

    def for_everybody(self) -> list[LogEntry]:
        """The amendments and the changes to rubrics, undone or not."""
        return self.entries("kind IN (?, ?)", EntryKind.AMENDMENT, EntryKind.RUBRIC)

    def rubric(self, label: str, variant: str) -> list[RubricLine]:
        amendments = self.amendments()
        return amendments.rubric(label, self.paper(variant, amendments).rubrics[label])

    def comments(self, label: str) -> list[str]:
        """The different comments that a question has had, to be used again, in the order of their first use."""
        own = "FROM log WHERE kind = 'comment' AND subject = ?1"
        kept = f"{own} AND undoes IS NULL AND id NOT IN (SELECT undoes {own} AND undoes NOT NULL)"
        rows = self.database.run(f"SELECT json_extract(data, '$.text') {kept} GROUP BY 1 ORDER BY min(id)", label)
        return [text for (text,) in rows]

    def held(self) -> list[HeldItem]:
        """All that waits for a person to say whose it is."""
        resolved = {int(entry.subject) for entry in self.standing(EntryKind.RESOLVED)}
        held = [
            HeldItem(entry.id, entry.data["file"], entry.data["page"], entry.why, None, entry.data)
            for entry in self.standing(EntryKind.HELD)
            if entry.id not in resolved
        ]
        for script in self.marks.without_one_student():
            why = f"{script.student} has work on more than one copy." if script.student else "It has no student yet."
            held.append(HeldItem(None, f"copy {script.copy}", None, why, script.copy, {"students": [script.student]}))
        return held

    # Marking

    def marked(self, copy: int) -> "MarkedScript":
        """A copy marked afresh, with the marker's own verdicts, the ticked lines and the comments."""
        from runner.exams.scripts import MarkedScript

        return MarkedScript(self.copy(copy), self.paper_of(copy), self.history(copy), self.amendments())

    def rebuild(self) -> None:
        """Works out every mark again from the log."""
        with self.database.transaction():
            self.marks.clear()
            self.refresh(self.copy_numbers())

    def refresh(self, copies: Iterable[int]) -> None:
        amendments, for_everybody, stamp = self.amendments(), self.for_everybody(), self.last_entry()
        for number in copies:
            self._refresh(self.copy(number), amendments, for_everybody, stamp)

    def _refresh(self, copy: IssuedCopy, amendments: Amendments, for_everybody: list[LogEntry], stamp: int) -> None:
        log = self.history(copy.number)
        standing = in_force(log)
        names = [entry.data["student"] for entry in standing if entry.kind == EntryKind.NAME]
        student = names[-1] if names else copy.student
        points = self.out_of(copy.variant, amendments.edition) | dict.fromkeys(amendments.dropped, 0)
        row = ScriptRow(copy.number, student, copy.variant, "absent", None, sum(points.values()), [], [], stamp)
        is_set_aside = bool(names) and student is None
        if is_set_aside or not _was_sat(copy, standing):
            if not is_set_aside and any(entry.kind == EntryKind.PAGE for entry in standing):
                row.notes.append("Their copy was scanned, but nothing is written on it, so they count as absent.")
            questions = [
                QuestionMark(copy.number, label, None, out_of, "", "dropped" * (label in amendments.dropped))
                for label, out_of in points.items()
            ]
            self.marks.store(row._replace(state="set aside" if is_set_aside else "absent"), questions, [])
            return
        from runner.exams.scripts import MarkedScript

        paper, old = self.paper(copy.variant, amendments), self.marks.script(copy.number)
        stamps = last_concerning([*log, *for_everybody], len(paper.marker.spec.sections))
        has_rivals = sum(entry.kind == EntryKind.RESPONSE for entry in standing) > 1  # their notes concern all problems
        since = old.stamp if old and old.state in SAT and not has_rivals else -1
        script = MarkedScript(copy, paper, log, amendments, [number for number in stamps if stamps[number] > since])
        marks = _with(script.marks.values(), self.marks.questions(copy.number), paper.labels())
        earned = [each.points for each in marks if each.points is not None]
        state, total = ("marked", sum(earned)) if len(earned) == len(marks) else ("waiting", None)
        row = row._replace(state=state, points=total, missing_pages=script.missing_pages, notes=script.notes)
        self.marks.store(row, marks, _with(script.blanks, self.marks.blanks(copy.number), paper.labels()))
