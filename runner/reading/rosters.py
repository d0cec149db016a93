"""A class list: a table with the columns `id` and `name`, or as Canvas, Moodle or Gradescope exports it."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from renderers.frozen import frozen
from runner.reading.errors import Faults, Place, SpecError, has_control, quoted, warn
from runner.reading.likeness import loosely
from runner.reading.tables import TableFile, TableRow, find_table, is_summary, read_table
from runner.reading.workbooks import Date

MOST_ROWS = 10_000

_IDS = ("id", "SIS User ID", "SID", "ID number", "Student ID", "Student number")
_CANVAS_IDS = ("SIS User ID", "SIS Login ID", "ID")
_EMAILS = ("Email", "Email address", "E-mail", "E-mail address")
_HEADERS = [
    *([name] for name in _IDS),
    ["First name", "Email address"],
    ["Identifier", "Email address"],
    ["Email", "Role"],
]
"""A roster's header has all the names in one of these lists, unless it is in another language."""
_STAFF = ("instructor", "ta", "reader", "teacher", "non-editingteacher", "teachingassistant", "grader")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


@frozen
class Student:
    id: str
    """The id that the student knows, which also names their variant."""
    name: str
    """The given name comes first. This and the next two are empty where the roster does not say."""
    email: str
    system_id: str
    """The number by which Canvas knows a user, or a Moodle assignment its participant."""
    place: Place
    """Of the id."""


@frozen
class _Columns:
    """Where a roster keeps each fact. Columns count from 0."""

    ids: list[int]
    """A student's id is in the first of these that is filled."""
    names: list[int]
    """The columns whose cells, joined with spaces, make the student's name."""
    email: int | None = None
    system_id: int | None = None
    role: int | None = None
    is_canvas: bool = False


def read_roster(path: Path) -> list[Student]:
    """The students in the file's order. One who is left out, such as a TA, is named in a warning."""
    sheet, columns = _layout(path)
    students: dict[str, Student] = {}
    with Faults() as faults:
        for count, row in enumerate(sheet.rows()):
            if count == MOST_ROWS:
                raise SpecError(sheet.place(row), f"the roster is past the limit of {MOST_ROWS:,} rows")
            with faults.catch():
                if _is_student(sheet, columns, row, below_students=bool(students)):
                    student = _student(sheet, columns, row)
                    if (first := students.setdefault(student.id, student)) is not student:
                        again = f"{quoted(student.id)} is given twice (first in row {first.place.line}); remove one"
                        faults.add(student.place, again)
    if not students:
        raise SpecError(sheet.place(sheet.header), "the roster has no students below its header")
    return list(students.values())


def roster_table(path: Path) -> TableFile:
    """The table in which `read_roster` finds its students."""
    return _layout(path)[0]


def _layout(path: Path) -> tuple[TableFile, _Columns]:
    sheet = find_table(path, _HEADERS)
    columns = _by_names(sheet) if sheet else None
    if not columns or not columns.names:
        sheet = sheet or read_table(path)
        columns = _moodle_by_shape(sheet) or columns
    if not sheet or not columns:
        sheet = read_table(path, ["id"])  # raises the error that says which column is missing
        columns = _by_names(sheet)
    return sheet, columns


def _by_names(sheet: TableFile) -> _Columns:
    def every(*names: str) -> list[int]:
        return [column for column in map(sheet.column, names) if column is not None]

    def first(*names: str) -> int | None:
        return next(iter(every(*names)), None)

    in_parts = [*every("First name", "Given name")[:1], *every("Last name", "Surname", "Family name")[:1]]
    names = in_parts if len(in_parts) == 2 and not every("name") else every("name", "Full name", "Student name")[:1]
    if every("ID") and (every("SIS User ID", "SIS Login ID") or len(every("Student", "Section")) == 2):
        email = first(*_EMAILS, "SIS Login ID")
        return _Columns(every(*_CANVAS_IDS), names or every("Student") or [0], email, first("ID"), is_canvas=True)
    names = names or in_parts or every("Student")
    if every("id"):
        return _Columns(every("id"), names, first(*_EMAILS))
    ids = [*every(*_IDS)[:1], *every(*_EMAILS)[:1]]
    return _Columns(ids, names, first(*_EMAILS), first("Identifier"), first("Role"))


def _moodle_by_shape(sheet: TableFile) -> _Columns | None:
    """Moodle words its headers in the teacher's language, but keeps their order.

    Its list of participants is first name, last name, perhaps ID number, e-mail, groups. Its grading worksheet is
    `Participant 12`, full name, perhaps ID number, e-mail, and seven or more columns about the submission.
    """
    rows = [row.cells for row in islice(sheet.rows(skip=lambda error: None), 100)]
    header = sheet.header.cells

    def mostly(column: int, fits: Callable[[str], object]) -> bool:
        return 2 * sum(bool(fits(cells[column])) for cells in rows) > len(rows)

    email = next((i for i in (2, 3) if i < len(header) and mostly(i, _EMAIL.fullmatch)), None)
    if email is None or _EMAIL.fullmatch(header[email]):
        return None
    ids = [*range(2, email), email]
    after = sum(map(bool, header[email + 1 :]))
    if after == 1 and not any(mostly(i, re.compile(r"\d{3}").search) or loosely(header[i]) == "id" for i in (0, 1)):
        return _Columns(ids, [0, 1], email)
    if after >= 7 and mostly(0, re.compile(r"\D{3,}\d+").fullmatch):
        return _Columns(ids, [1], email, system_id=0)
    return None


def _is_student(sheet: TableFile, columns: _Columns, row: TableRow, below_students: bool) -> bool:
    name = _name(columns, row)
    ids = [row.cells[column] for column in columns.ids]
    if columns.is_canvas and not any(ids) and not below_students:  # 'Manual Posting' and 'Points Possible'
        return False
    if columns.is_canvas and _is_test_student(sheet, row, name):
        warn(sheet.place(row), "Canvas's test student is passed over")
        return False
    if is_summary(name) and not _cell(row, columns.email):
        warn(sheet.place(row), f"{quoted(name)} is passed over, as a summary row")
        return False
    role = "" if columns.role is None else row.cells[columns.role]
    if loosely(role) in _STAFF:
        warn(sheet.place(row), f"{quoted(name or ids[0])} is passed over, as their role is {role}")
        return False
    return True


def _is_test_student(sheet: TableFile, row: TableRow, name: str) -> bool:
    """Whether it is Canvas's test student, who has no SIS User ID, and 40 hexadecimal digits for a login."""
    user, login = (_cell(row, sheet.column(title)) for title in _CANVAS_IDS[:2])
    return not user and (name == "Test Student" or re.fullmatch("[0-9a-f]{40}", login) is not None)


def _student(sheet: TableFile, columns: _Columns, row: TableRow) -> Student:
    column = next((column for column in columns.ids if row.cells[column]), columns.ids[0])
    if fault := fault_in_id(row.cells[column]):
        raise SpecError(*sheet.about(row, column, fault))
    sheet.warn_if_summary(row, column)
    email = _cell(row, columns.email)
    return Student(
        unicodedata.normalize("NFC", row.cells[column]),
        _name(columns, row),
        email if _EMAIL.fullmatch(email) else "",
        re.sub(r"^\D+", "", _cell(row, columns.system_id)),
        sheet.place(row, column),
    )


def fault_in_id(cell: str) -> str | None:
    """Why a table's cell cannot stand for a student."""
    advice = "set the column's format to text, and enter the ids again"
    if not cell.strip("-–—?") or has_control(cell) or "\n" in cell:
        return "give this student an id, on one line"
    if isinstance(cell, Date):
        return f"a spreadsheet has made this id the date {cell}; {advice}"
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", cell):
        return f"a spreadsheet has rounded this id to {cell}; {advice}"
    return None


def _name(columns: _Columns, row: TableRow) -> str:
    """Canvas writes `King, Martin, Jr.` for Martin King, Jr."""
    name = _joined(row.cells[column] for column in columns.names)
    if not columns.is_canvas or len(columns.names) > 1 or "," not in name:
        return name
    family, given, *suffixes = name.split(",")
    return ",".join([_joined([given, family]), *suffixes])


def _joined(texts: Iterable[str]) -> str:
    return " ".join(" ".join(texts).split())


def _cell(row: TableRow, column: int | None) -> str:
    return "" if column is None else row.cells[column]
