"""Where an LMS's export has its students, and in which of its columns an exam's marks belong."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import field
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.reading.errors import SpecError, choices, quoted
from runner.reading.likeness import loosely
from runner.reading.rosters import read_roster, roster_table
from runner.reading.tables import TableFile, TableRow, find_table, read_table

_NUMBER = re.compile(r"\d{1,9}(?:[.,]\d{1,9})?")
_PARTICIPANT = re.compile(r"(\D{2,}?) ?(\d+)")
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)")
_FEWEST_IN_A_WORKSHEET = 6


class GradebookRow(NamedTuple):
    ids: tuple[str, str]
    """Its id and its e-mail address, as far as it has them."""
    name: str
    number: str
    """The LMS's own."""


@frozen
class GradebookLayout:
    table: TableFile
    people: Mapping[int, GradebookRow]
    """By the line of the file."""
    column: int
    """One past the last, if it is to be added under the `title`."""
    title: str = ""
    most_as_written: str = ""
    """The assignment's points, if the file has them."""
    points_line: int | None = None
    """Of Canvas's row `Points Possible`."""
    is_worksheet: bool = False
    anonymous: str = ""
    """What a worksheet calls everybody under blind marking."""
    warnings: Sequence[str] = field(default_factory=list)

    @property
    def most(self) -> Number | None:
        return Fraction(self.most_as_written.replace(",", ".")) if _NUMBER.fullmatch(self.most_as_written) else None

    @property
    def decimal_mark(self) -> str:
        return "," if "," in self.most_as_written else "."


def canvas_layout(path: Path, title: str, chosen: str | None) -> GradebookLayout:
    table, people = roster_table(path), _people(path)
    if table.column("ID") is None or not any(map(table.column, ("SIS Login ID", "SIS User ID", "Section"))):
        raise SpecError(table.place(table.header), "this is not Canvas's gradebook; in its Grades, choose Export")
    titles = {i: found[1] for i, cell in enumerate(table.header.cells) if (found := _CANVAS_ASSIGNMENT.fullmatch(cell))}
    rows = list(table.rows())
    unused = [i for i in titles if not any(row.cells[i] for row in rows if row.line in people)]
    column, warnings = _column(table, titles, title, chosen, unused if len(titles) == 1 else [])
    above = [row for row in rows if row.line < min(people) and row.cells[0]]
    points = above[-1] if above else None
    most = points.cells[column] if points and column in titles else ""
    return GradebookLayout(table, people, column, chosen or title, most, points and points.line, warnings=warnings)


def moodle_layout(path: Path, title: str, chosen: str | None) -> GradebookLayout:
    """An assignment's grading worksheet, or else an export of the grades or of the participants."""
    table = find_table(path, [["Identifier", "Grade"]]) or _without_names(path)
    rows = list(table.rows())
    identifier = table.column("Identifier") or 0
    participants = {row.line: found for row in rows if (found := _PARTICIPANT.fullmatch(row.cells[identifier]))}
    if len(table.header.cells) >= _FEWEST_IN_A_WORKSHEET and 2 * len(participants) > len(rows):
        return _worksheet(table, [row for row in rows if row.line in participants], participants)
    table = roster_table(path)
    titles = {i: re.sub(r"\A[^:]+: (.*) \(\w+\)\Z", r"\1", cell) for i, cell in enumerate(table.header.cells)}
    column, warnings = _column(table, titles, title, chosen, [])
    return GradebookLayout(table, _people(path), column, chosen or title, warnings=warnings)


def _without_names(path: Path) -> TableFile:
    try:
        return roster_table(path)
    except SpecError:  # a worksheet under blind marking names nobody
        return read_table(path)


def _people(path: Path) -> dict[int, GradebookRow]:
    return {
        each.place.line: GradebookRow((each.id, each.email), each.name, each.system_id) for each in read_roster(path)
    }


def _column(
    table: TableFile, titles: Mapping[int, str], title: str, chosen: str | None, otherwise: list[int]
) -> tuple[int, list[str]]:
    """The one with the title, or else a new one. Marks never go into a column that may be another assignment's."""
    header = table.header.cells
    wanted = loosely(chosen or title)
    fitting = [i for i, each in titles.items() if wanted in (loosely(each), loosely(header[i]))]
    if fitting[1:]:
        advice = f"give one to --column; {choices([header[i] for i in fitting])}"
        raise SpecError(table.place(table.header), f"several columns are called {quoted(chosen or title)}; {advice}")
    if fitting:
        return fitting[0], []
    if otherwise and not chosen:
        return otherwise[0], [f"the marks are in the only assignment, {quoted(header[otherwise[0]])}, which was empty"]
    advice = "to fill in one that is there, give its title to --column"
    return len(header), [f"no assignment is called {quoted(chosen or title)}, so the import will make one; {advice}"]


def _worksheet(
    table: TableFile, rows: Sequence[TableRow], participants: Mapping[int, re.Match[str]]
) -> GradebookLayout:
    """Its headers are in the teacher's language. The grade stands before the maximum, which is alike in all rows."""
    columns = list(zip(*(row.cells for row in rows), strict=True))
    email = next((i for i, cells in enumerate(columns[:6]) if 2 * sum("@" in cell for cell in cells) > len(cells)), 0)
    constant = [
        i for i, cells in enumerate(columns) if i > email + 1 and len({*cells}) == 1 and _NUMBER.fullmatch(cells[0])
    ]
    places = {
        title: table.column(title) for title in ("Grade", "Maximum grade", "Full name", "ID number", "Email address")
    }
    if places["Grade"] is None and (last := next((i for i in constant if i + 1 not in constant), None)):
        by_shape = [last - 1, last, 1 if email else None, email - 1 if email > 2 else None, email or None]
        places = dict(zip(places, by_shape, strict=True))
    grade, most, *own = places.values()
    if grade is None or most is None:
        raise SpecError(
            table.place(table.header), "this worksheet has no maximum grade; grade the assignment in points"
        )
    people = {}
    for row in rows:
        name, number, address = ("" if i is None else row.cells[i] for i in own)
        people[row.line] = GradebookRow((number, address), name, participants[row.line][2])
    anonymous = participants[rows[0].line][1]
    return GradebookLayout(table, people, grade, "", columns[most][0], is_worksheet=True, anonymous=anonymous)
