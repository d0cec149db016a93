"""A table in a file, as spreadsheets and online forms save it: a header, and rows that know where they stand.

The file is an Excel workbook, or text whose cells are parted by commas, semicolons, tabs or bars. Title lines above
the header, empty rows, spaces around cells and a byte order mark are passed over.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import field, replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from renderers.frozen import frozen
from runner.reading.errors import Place, SpecError, nearest, quoted, warn
from runner.reading.likeness import loosely
from runner.reading.other_formats import START_BYTES, refuse_other_format

MAX_BYTES = 20_000_000
MAX_LINE = 1_000_000
HEADER_WITHIN = 20
"""The lines among which the header is looked for."""

_FENCE = "```"
"""Stands around a table that was copied out of Markdown."""
_SUMMARIES = ("total", "totals", "sum", "mean", "average", "pointspossible")
_DELIMITERS = ",;\t|"
_UNDECODED = re.compile("[\udc80-\udcff]")
_DECIMAL_COMMA = re.compile(r"[-+−]?[0-9]*,[0-9]+([eE][-+]?[0-9]+)?")
_DECIMAL_POINT = re.compile(r"[-+−]?([0-9]+\.[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_MAYBE_THOUSANDS = re.compile(r"[-+−]?[1-9][0-9]{0,2},[0-9]{3}")


class TableRow(NamedTuple):
    line: int
    """Where it starts in the file, from 1."""
    cells: list[str]
    """Without the spaces around them. A row of a sheet has as many as its header."""


@frozen
class TableFile:
    path: Path
    delimiter: str
    """Empty for a workbook."""
    header: TableRow
    """Its line is 0 if the file has none, and the caller named the columns."""
    _cells: Sequence[list[str]] = field(default=(), repr=False)
    """All of a workbook's sheet. A text file is read anew for each pass."""
    _marks: dict[str, int] = field(default_factory=dict)
    """The decimal mark that `with_point` has met, with its first line."""

    def column(self, name: str) -> int | None:
        """The index of the column so named, minding letter case and spaces only where they tell two apart."""
        cells = self.header.cells
        found = [i for i, cell in enumerate(cells) if cell == name]
        found = found or [i for i, cell in enumerate(cells) if loosely(cell) == loosely(name)]
        if len(found) > 1:
            message = f"the column {quoted(name)} is there twice; remove or rename one"
            raise SpecError(self.place(self.header, found[1]), message)
        return found[0] if found else None

    def rows(self, skip: Callable[[SpecError], None] | None = None) -> Iterator[TableRow]:
        """The rows that are not empty, read one at a time. With `skip`, one that is too wide is handed to that."""
        width = len(self.header.cells)
        for row in self._below_header():
            if any(row.cells[width:]):
                cause = "is a decimal comma or a text not in quotes?"
                message = f"row {row.line} has {len(row.cells)} cells, but the header has {width}; {cause}"
                if skip is None:
                    raise SpecError(self.place(row), message)
                skip(SpecError(self.place(row), message))
            elif any(row.cells) and not row.cells[0].startswith(_FENCE):
                yield TableRow(row.line, row.cells[:width] + [""] * (width - len(row.cells)))

    def _below_header(self) -> Iterator[TableRow]:
        if not self.delimiter:
            return islice((TableRow(*each) for each in enumerate(self._cells, 1)), self.header.line, None)
        records = _records(self.path, _lines(self.path), self.delimiter, self.header.line or 1)
        return islice(records, 1 if self.header.line else 0, None)

    def warn_if_summary(self, row: TableRow, column: int) -> None:
        """Warns of a row such as `Total`, in a column in which each row should name a person."""
        if is_summary(row.cells[column]):
            warn(*self.about(row, column, f"{quoted(row.cells[column])} is taken for a student; remove a summary row"))

    def place(self, row: TableRow, column: int = 0) -> Place:
        """The place of a cell. Its column counts cells, as a spreadsheet does, and not characters."""
        return Place(str(self.path), row.line or 1, column + 1)

    def about(self, row: TableRow, column: int, message: str) -> tuple[Place, str]:
        """A message about one cell, to give to `SpecError`, `warn` or `Faults.add`."""
        name = self.header.cells[column] or column + 1
        return self.place(row, column), f"row {row.line}, column {name}: {message}"

    def with_point(self, row: TableRow, column: int) -> str:
        """A cell's text, with a point in place of a decimal comma. Raises `SpecError` where that would be a guess.

        A file keeps to one decimal mark. Beside semicolons a comma is that mark; elsewhere 1,234 could be either.
        """
        cell = row.cells[column]
        mark = "," if "," in cell else "."
        if mark in self._marks and mark == ".":
            return cell
        if not (_DECIMAL_COMMA if mark == "," else _DECIMAL_POINT).fullmatch(cell):
            return cell
        if mark not in self._marks:
            if self.delimiter != ";" and _MAYBE_THOUSANDS.fullmatch(cell):
                advice = "save the numbers with a decimal point and no separator"
                message = f"the comma in {cell} could mark decimals or thousands; {advice}"
                raise SpecError(*self.about(row, column, message))
            for line in self._marks.values():
                advice = "use one mark, and no thousands separator"
                message = f"{cell} has another decimal mark than row {line}, or one marks thousands; {advice}"
                raise SpecError(*self.about(row, column, message))
            self._marks[mark] = row.line
        return cell.replace(",", ".")


def is_summary(cell: str) -> bool:
    """Whether it heads a row such as `Total`."""
    return loosely(cell).rstrip(":") in _SUMMARIES


def read_table(
    path: Path, wanted: Sequence[str] = (), most_bytes: int = MAX_BYTES, names: Sequence[str] = ()
) -> TableFile:
    """Finds the header: the first line that names every `wanted` column, or else that is as wide as the table.

    With `names`, the file needs no header: those are its columns, from the left, and `wanted` is not used.
    Raises `SpecError` for a file that cannot be read, is too large, or lacks such a line.
    """
    candidates = _only_table(path, _tables(path, most_bytes), [[] if names else wanted])
    if names:
        return _with_names(path, candidates, names)
    if wanted:
        return _naming(path, candidates, wanted)
    if not (filled := [sheet for sheet in candidates if any(sheet.header.cells)]):
        raise SpecError(Place(str(path)), "the file is empty; it needs a header row, and rows below it")
    return _heading_the_table(filled)


def find_table(path: Path, headers: Sequence[Sequence[str]]) -> TableFile | None:
    """Like `read_table`, where the header names every column in any one of these lists. None if no line does."""
    tables = _tables(path, MAX_BYTES)
    if not any(_headed(candidates, headers) for candidates in tables.values()):
        return None
    return _headed(_only_table(path, tables, headers), headers)


def _tables(path: Path, most_bytes: int) -> dict[str, list[TableFile]]:
    """For each sheet of a workbook by its name, or for a text file, every way to take a top line as the header."""
    try:
        if path.stat().st_size > most_bytes:
            raise SpecError(Place(str(path)), f"the file is past the limit of {most_bytes // 1_000_000:,} MB")
        with path.open("rb") as file:
            first_bytes = file.read(START_BYTES)
        if first_bytes.startswith(b"PK\x03\x04"):
            from runner.reading.workbooks import is_workbook, read_workbook

            if is_workbook(path):
                return {
                    name: [TableFile(path, "", TableRow(*top), rows) for top in enumerate(rows[:HEADER_WITHIN], 1)]
                    for name, rows in read_workbook(path).items()
                }
    except OSError as error:
        raise _unreadable(path, error) from None
    refuse_other_format(path, first_bytes)
    top = list(islice(_lines(path), HEADER_WITHIN))
    return {
        "": [
            TableFile(path, delimiter, TableRow(start + 1, _first_record(top[start:], delimiter)))
            for start in range(len(top))
            for delimiter in _DELIMITERS
        ]
    }


def _only_table(path: Path, tables: dict[str, list[TableFile]], headers: Sequence[Sequence[str]]) -> list[TableFile]:
    """The one sheet of a workbook that has the wanted header. If none has, all of them, for the error to name."""
    fitting = [name for name, candidates in tables.items() if _headed(candidates, headers)]
    if not fitting:
        return [sheet for candidates in tables.values() for sheet in candidates]
    if len(fitting) > 1:
        message = f"the sheets {', '.join(map(quoted, fitting))} could each be the table"
        raise SpecError(Place(str(path)), f"{message}; hide all but one, or save each as a file of its own")
    if others := [name for name in tables if name not in fitting]:
        warn(Place(str(path)), f"only the sheet {quoted(fitting[0])} is read, and not {', '.join(map(quoted, others))}")
    return tables[fitting[0]]


def _headed(candidates: list[TableFile], headers: Sequence[Sequence[str]]) -> TableFile | None:
    return next((sheet for sheet in candidates if any(not _missing(sheet, names) for names in headers)), None)


def _missing(sheet: TableFile, wanted: Sequence[str]) -> list[str]:
    present = set(map(loosely, sheet.header.cells)) if wanted else set()
    return [name for name in wanted if loosely(name) not in present]


def _with_names(path: Path, candidates: list[TableFile], names: Sequence[str]) -> TableFile:
    """Every line is a row, unless one near the top holds these very names."""
    if not (filled := [sheet for sheet in candidates if any(sheet.header.cells)]):
        raise SpecError(Place(str(path)), "the file is empty; it needs rows")
    for sheet in filled:
        if [loosely(cell) for cell in sheet.header.cells if cell] == list(map(loosely, names)):
            return sheet
    first = _heading_the_table(filled)
    lines = [sheet.header.cells for sheet in filled if sheet.delimiter == first.delimiter]
    if not _width(first.header.cells) <= len(names) <= max(map(len, lines)):
        found = f"{len(names)} columns are named, but row {first.header.line} has {_width(first.header.cells)}"
        raise SpecError(first.place(first.header), f"{found}; name every column, from the left")
    return replace(first, header=TableRow(0, list(names)))


def _naming(path: Path, candidates: list[TableFile], wanted: Sequence[str]) -> TableFile:
    if found := _headed(candidates, [wanted]):
        return found
    nothing = TableFile(path, ",", TableRow(1, []))
    best = min(candidates, key=lambda sheet: (len(_missing(sheet, wanted)), -len(sheet.header.cells)), default=nothing)
    missing = _missing(best, wanted)
    close = nearest(missing[0], best.header.cells)
    advice = f"is {quoted(close)} meant? If so, rename it" if close else "add a header row that names it"
    message = f"there is no column called {', '.join(map(quoted, missing))}; {advice}"
    raise SpecError(best.place(best.header), message)


def _heading_the_table(candidates: list[TableFile]) -> TableFile:
    """Commas come last, since beside another delimiter they are decimal marks or part of a text."""
    for delimiter in ("", *reversed(_DELIMITERS)):
        lines = [sheet for sheet in candidates if sheet.delimiter == delimiter]
        widths = [_width(sheet.header.cells) for sheet in lines]
        if not any(widths) or 2 * sum(len(sheet.header.cells) > 1 for sheet in lines) <= len(lines):
            continue
        usual = Counter(reversed(widths)).most_common(1)[0][0]
        return next(sheet for sheet, width in zip(lines, widths, strict=True) if width >= usual)
    top = [sheet for sheet in candidates if sheet.header.line == candidates[0].header.line]
    return max(top, key=lambda sheet: len(sheet.header.cells))


def _width(cells: list[str]) -> int:
    """How many cells a row has, without the empty ones that pad its end."""
    return max((i for i, cell in enumerate(cells, 1) if cell), default=0)


def _first_record(lines: list[str], delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return []


def _unreadable(path: Path, error: OSError) -> SpecError:
    return SpecError(Place(str(path)), f"cannot read this file: {error.strerror}")


def _lines(path: Path) -> Iterator[str]:
    try:
        with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                if len(line) == MAX_LINE:
                    raise SpecError(Place(str(path), number), f"this line is past the limit of {MAX_LINE:,} characters")
                if "\0" in line or (not line.isascii() and _UNDECODED.search(line)):
                    raise SpecError(Place(str(path), number), "this is not UTF-8 text; save the sheet as 'CSV UTF-8'")
                yield line
    except OSError as error:
        raise _unreadable(path, error) from None


def _records(path: Path, lines: Iterator[str], delimiter: str, start: int) -> Iterator[TableRow]:
    """From line `start` on. A cell may hold line breaks, but only between quotes that are properly closed."""
    taken: list[str] = []

    def noted() -> Iterator[str]:
        for line in islice(lines, start - 1, None):
            taken.append(line)
            yield line

    line = start
    try:
        for cells in csv.reader(noted(), delimiter=delimiter, skipinitialspace=True):
            if len(taken) > 1:
                next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True, strict=True))
            yield TableRow(line, [cell.strip() for cell in cells])
            line += len(taken)
            taken.clear()
    except csv.Error:
        raise SpecError(Place(str(path), line), f"a quote that opens in row {line} is not closed") from None
