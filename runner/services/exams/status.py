"""How far an exam is. All of this is read from the record's tables: nothing is drawn, solved or marked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from runner.basics.numbers import Number
from runner.exams.cache import SAT
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind, Examinee, HeldItem, ScriptRow

_MOST_NAMED = 8


class StudentStatus(NamedTuple):
    student: Examinee
    state: str
    """`absent`, `waiting` or `marked`. One who has only something that is held is waiting."""
    script: ScriptRow | None
    """None if their copy has gone to somebody else."""
    is_held: bool
    """Whether something that is held may be theirs."""

    @property
    def has_work(self) -> bool:
        return self.script is not None and self.script.state in SAT

    @property
    def final_points(self) -> Number | None:
        """None unless they can be released."""
        return self.script.points if self.script and not self.is_held else None


class ExamStatus(NamedTuple):
    title: str
    students: list[StudentStatus]
    held: list[HeldItem]
    waiting: dict[str, int]
    """For each question with blanks that wait for a person, on how many copies."""
    released: str
    """When the marks were last released, if they were."""
    changed: list[str]
    """The students whose points are no longer those that were released."""

    def ids(self, state: str) -> list[str]:
        return [each.student.id for each in self.students if each.state == state]

    def account(self) -> str:
        """As in "196 matched, 2 absent, 1 missing page 5, 3 held"."""
        gaps = [each.script.missing_pages for each in self.students if each.script and each.has_work]
        missing = Counter(f"page{'s' * (len(pages) > 1)} {' and '.join(map(str, pages))}" for pages in gaps if pages)
        if len(missing) > 3:
            missing = Counter(pages=missing.total())
        parts = [f"{gaps.count([]):,} matched", f"{len(self.ids('absent')):,} absent"]
        parts += [f"{count:,} missing {pages}" for pages, count in missing.items()]
        return ", ".join([*parts, f"{len(self.held):,} held"])


def status_of(record: ExamRecord) -> ExamStatus:
    with record.database.transaction(write=False):
        held = record.held()
        in_doubt = {student for item in held for student in item.data.get("students", ())}
        scripts = record.marks.by_student()
        students = []
        for student in record.students():
            script = scripts.get(student.id)
            state = (
                script.state if script and script.state in SAT else "waiting" if student.id in in_doubt else "absent"
            )
            students.append(StudentStatus(student, state, script, student.id in in_doubt))
        counts = record.marks.waiting_by_question()
        waiting = {label: counts[label] for label in record.labels() if label in counts}
        releases = record.standing(EntryKind.RELEASE)
        then = {student: Fraction(each) for student, each in releases[-1].data["points"].items()} if releases else {}
        changed = [each.student.id for each in students if releases and each.final_points != then.get(each.student.id)]
        return ExamStatus(
            record.setting("title"), students, held, waiting, releases[-1].at if releases else "", changed
        )


def some_of(students: Sequence[str]) -> str:
    more = f" and {len(students) - _MOST_NAMED:,} more" if len(students) > _MOST_NAMED else ""
    return ", ".join(students[:_MOST_NAMED]) + more


def students_as_json(record: ExamRecord, status: ExamStatus) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each student's id with what `status --json` says of them, one at a time."""
    for each in status.students:
        script = each.script
        questions: dict[str, Any] = {
            mark.label: {"points": _json(mark.points), "out_of": _json(mark.out_of), "cells": {}}
            | ({"amended": mark.amended} if mark.amended else {})
            | ({"by": mark.by} if mark.by else {})
            for mark in (record.marks.questions(script.copy) if script else ())
        }
        for blank in record.marks.blanks(script.copy) if script else ():
            if blank.counts:
                cell = {"verdict": blank.verdict, "text": blank.text, "by": blank.by or None}
                name = blank.blank.removeprefix(f"{blank.label}.")
                questions[blank.label]["cells"][name] = cell | ({"why": blank.waiting} if blank.waiting else {})
        yield (
            each.student.id,
            {
                "name": each.student.name,
                "copy": script and str(script.copy),
                "variant": (script and script.variant) or None,
                "state": each.state,
                "points": _json(script.points) if script else None,
                "out_of": _json(script.out_of) if script else None,
                "missing_pages": script.missing_pages if script else [],
                "notes": script.notes if script else [],
                "questions": questions,
            },
        )


def held_as_json(item: HeldItem) -> dict[str, Any]:
    students = [student for student in item.data.get("students", ()) if student]
    return {"file": item.file, "page": item.page, "why": item.why, "number": item.id, "students": students}


def _json(points: Number | None) -> float | None:
    return None if points is None else int(points) if points == int(points) else float(points)
