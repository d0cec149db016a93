"""What every route needs: the desk, the grader, the open record, and a way to fill in a template."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from flask import g, render_template

from runner.exams.record import ExamRecord
from runner.services.desk.desk_file import Deal
from runner.services.desk.opening import Desk
from runner.services.desk.written import SetQuestions


class Visit(NamedTuple):
    desk: Desk
    grader: str
    questions: SetQuestions


def visit() -> Visit:
    own: Visit = g.visit
    return own


@contextmanager
def reading() -> Iterator[tuple[ExamRecord, Deal]]:
    """The record at one moment, for one screen. Whatever the grader was dealt before is given back."""
    desk, grader, _ = visit()
    with ExamRecord(desk.folder) as record, desk.file.dealing(grader) as deal, record.database.transaction(write=False):
        g.seen = record.last_entry()
        yield record, deal


def page(template: str, **values: Any) -> str:
    desk, grader, _ = visit()
    return render_template(
        f"{template}.html", screen=template, desk=desk, grader=grader, seen=g.get("seen", 0), **values
    )
