"""What the record's tables hold, as plain values."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from runner.basics.numbers import Number

MACHINE = "machine"
STUDENT = "student"
"""These two are the `by` of what no grader read, so no grader may have either name."""


class EntryKind(StrEnum):
    """What an entry of the log says. The methods of `LogWriter` give the `subject` and `data` of each."""

    ISSUE = "issue"
    FILE = "file"
    RESPONSE = "response"
    PAGE = "page"
    READING = "reading"
    ENTERED = "entered"
    HELD = "held"
    RESOLVED = "resolved"
    NAME = "name"
    POINTS = "points"
    CREDIT = "credit"
    COMMENT = "comment"
    RUBRIC = "rubric"
    REGRADE = "regrade"
    AMENDMENT = "amendment"
    RELEASE = "release"


class LogEntry(NamedTuple):
    id: int
    action: int
    """The id of the first entry that was written with it."""
    at: str
    who: str
    why: str
    kind: str
    copy: int | None
    subject: str
    data: dict[str, Any]
    undoes: int | None
    """An entry that takes another back has that one's kind, copy and subject, so a search for one finds both."""


def in_force(entries: Sequence[LogEntry]) -> list[LogEntry]:
    """Those that stand, in order. Undoing an undoing brings the first entry back."""
    undone: set[int] = set()
    for entry in reversed(entries):
        if entry.undoes is not None and entry.id not in undone:
            undone.add(entry.undoes)
    return [entry for entry in entries if entry.undoes is None and entry.id not in undone]


def latest_by_subject(entries: Iterable[LogEntry], kind: EntryKind) -> dict[str, LogEntry]:
    return {entry.subject: entry for entry in entries if entry.kind == kind}


def last_concerning(entries: Iterable[LogEntry], problems: int) -> dict[int, int]:
    """For each of so many problems, by its number, the last entry that may have changed its marks or its feedback.

    An entry about `2.b` or `2.b.cost` concerns problem 2, and a new spec lists its problems. Any other concerns all.
    """
    last = dict.fromkeys(range(1, problems + 1), 0)
    for entry in entries:
        number, dot, _ = entry.subject.partition(".")
        for each in last if problems == 1 else [int(number)] if dot else entry.data.get("problems", last):
            last[each] = max(last[each], entry.id)
    return last


class Examinee(NamedTuple):
    id: str
    name: str = ""
    email: str = ""
    system_id: str = ""
    """The number by which the roster's LMS knows them."""


class IssuedCopy(NamedTuple):
    number: int
    student: str | None
    """Whom it was printed for. `ScriptRow.student` says whose it is now."""
    variant: str
    """Empty if the spec has no variants."""
    pages: int
    """0 for one that was never printed: it only says which paper a student's answers are to."""
    boxes: list[dict[str, Any]]
    """Each as `Box.as_json` gives it, with its `key`."""


class FrozenPaper(NamedTuple):
    variant: str
    digest: str
    out_of: Mapping[str, Number]
    scheme: bytes
    """All that marking needs."""
    source: bytes
    """The spec with its draws filled in."""
    working: bytes
    """The write-ups, and the keys under each other setting."""


class RubricLine(NamedTuple):
    id: str
    points: Number
    text: str


class BlankMark(NamedTuple):
    copy: int
    blank: str
    label: str
    verdict: str
    """The marker's, or `unread` while it waits, or `graded` where points that were given take the place of one."""
    text: str
    """While it waits, the best reading."""
    by: str
    """`student`, `machine`, a grader's name, or empty if nothing was handed in for it."""
    waiting: str
    """Why a person is needed, or empty."""
    is_prose: bool
    counts: bool
    """False for working that earns nothing, and for a blank that rightly stays empty."""
    key: str
    entry: int
    """The newest entry about it or its question's points, to pass as `based_on`."""


class QuestionMark(NamedTuple):
    copy: int
    label: str
    points: Number | None
    out_of: Number
    by: str
    """Who gave points that took the place of marking, if anyone did."""
    amended: str
    """`dropped`, `full credit`, `regraded`, or empty."""


class ScriptRow(NamedTuple):
    copy: int
    student: str | None
    variant: str
    state: str
    """`absent`, `waiting`, `marked`, or `set aside`."""
    points: Number | None
    out_of: Number
    missing_pages: list[int]
    notes: list[str]
    """What staff should know, such as that a response came late or was replaced."""
    stamp: int
    """The log's last entry when it was marked."""


class HeldItem(NamedTuple):
    id: int | None
    """That of its entry. It is None for a copy that only lacks a student, or shares one."""
    file: str
    page: int | None
    why: str
    copy: int | None
    data: dict[str, Any]
