"""The entries of an exam's log, in words."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind, LogEntry


class LogLine(NamedTuple):
    entry: LogEntry
    whose: str
    """The student or the copy that it concerns, if any."""
    what: str


def log_lines(record: ExamRecord) -> Iterator[LogLine]:
    owners = {script.copy: script.student or f"copy {script.copy}" for script in record.marks.scripts()}
    for entry in record.log():
        yield LogLine(entry, owners.get(entry.copy or 0, ""), described(entry))


def described(entry: LogEntry) -> str:
    data, subject = entry.data, entry.subject
    if entry.undoes is not None:
        return f"undid entry {entry.undoes} ({' '.join(filter(None, [entry.kind, subject]))})"
    points = f"{float(Fraction(data['points'])):g}" if isinstance(data.get("points"), str) else ""
    match EntryKind(entry.kind):
        case EntryKind.ISSUE:
            return f"issued copies {data['copies'][0]} to {data['copies'][-1]}"
        case EntryKind.FILE:
            return f"collected {data['file']}, kept as {data['kept']}"
        case EntryKind.RESPONSE:
            return f"took the response {data['file']}"
        case EntryKind.PAGE:
            return f"took page {subject} from page {data['page']} of {data['file']}"
        case EntryKind.READING:
            return f"{'guessed' if data.get('waiting') else 'read'} {subject} as {data['entry']!r}"
        case EntryKind.ENTERED:
            return f"typed in {subject}"
        case EntryKind.HELD:
            return f"held {data['file']}" + (f", page {data['page']}" if data["page"] else "")
        case EntryKind.RESOLVED:
            return f"settled what was held as {subject}: {data['outcome']} {data.get('student', '')}".strip()
        case EntryKind.NAME:
            return f"gave copy {entry.copy} to {data['student'] or 'nobody'}"
        case EntryKind.POINTS if "lines" in data:
            return f"ticked these lines of the rubric of {subject}: {', '.join(data['lines']) or 'none'}"
        case EntryKind.POINTS:
            return f"gave {points} for {subject}"
        case EntryKind.CREDIT:
            return f"gave {points} more for the working of {subject}"
        case EntryKind.REGRADE:
            return f"regraded {subject} to {points}"
        case EntryKind.COMMENT:
            return f"commented on {subject}: {data['text']!r}"
        case EntryKind.RUBRIC:
            change = f"is {points} for {data['text']!r}" if points else "is removed"
            return f"changed the rubric of {subject}: line {data['line']} {change}"
        case EntryKind.AMENDMENT:
            return _amendment(entry)
        case EntryKind.RELEASE:
            return f"released the marks of {len(data['points'])} to {data['folder']}"


def _amendment(entry: LogEntry) -> str:
    data = entry.data
    match data["does"]:
        case "drop":
            return f"dropped {entry.subject}"
        case "full credit":
            return f"gave full credit for {entry.subject}"
        case "accept":
            only = f" in variant {data['variant']}" if data["variant"] else ""
            return f"accepted {data['text']!r} for {entry.subject}{only}"
    return f"took the points and the key of {data['file']}"
