"""The cells of a table in a file, and the slips that only a file can have, such as a missing header."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Place, SpecError, has_control, quoted, warn
from runner.reading.files import NamedFile
from runner.reading.likeness import alike, loosely
from runner.reading.tables import TableFile, TableRow, read_table
from runner.topics.learning.parsing.cells import Cells
from runner.topics.learning.problem.attributes import GAPS, as_number

MAX_CELLS = 1_000_000
MAX_COLUMNS = 1000
_MOST_SAMPLED = 1000
_SUMMARIES = ("total", "totals", "grandtotal", "sum", "mean", "average")


def open_table(file: NamedFile, names: Sequence[str], mentioned: Sequence[str]) -> TableFile:
    """The columns that the spec has `mentioned` tell the header from a title. `names` stand in for a header."""
    with suppress(SpecError):  # a column that is not there is the spec's mistake, and is reported at the spec
        return read_table(file.path(), mentioned, names=names)
    return read_table(file.path(), names=names)


def cells_of(sheet: TableFile, mentioned: Sequence[str]) -> list[Cells]:
    header = sheet.header
    rows = _rows(sheet)
    if header.line:
        _check_header(sheet, rows[:_MOST_SAMPLED], mentioned)
    else:
        _check_first_row(sheet, rows[:_MOST_SAMPLED])
    check_last_row(sheet, rows)

    def about(column: int, row: int, message: str) -> tuple[Place, str]:
        return sheet.about(rows[row], column, message)

    def with_point(column: int, row: int) -> str:
        return sheet.with_point(rows[row], column)

    columns = []
    for i, name in enumerate(header.cells):
        texts = [row.cells[i] for row in rows]
        place = sheet.place(header, i)
        if name:
            sheet.column(name)  # refuses a name that is there twice
            if has_control(name):
                raise SpecError(place, "this column's name has a control character; remove it")
            columns.append(Cells(" ".join(name.split()), place, texts, partial(about, i), partial(with_point, i)))
        elif i == 0 and _labels_rows(texts):
            warn(place, "column 1 has no name and only labels the rows, so it is left out; name it or remove it")
        elif any(texts):
            ambiguous(
                place, f"column {i + 1}", f"column {i + 1} has no name, so it would be left out; name or remove it"
            )
    return columns


def _rows(sheet: TableFile) -> list[TableRow]:
    """A header that is repeated, as where two files were joined, is no row."""
    header = sheet.header
    if len(header.cells) > MAX_COLUMNS:
        raise SpecError(sheet.place(header), f"the table is past the limit of {MAX_COLUMNS:,} columns")
    most = MAX_CELLS // len(header.cells)
    rows = list(islice(sheet.rows(), most + 1))
    if len(rows) > most:
        raise SpecError(sheet.place(rows[-1]), f"the table is past the limit of {MAX_CELLS:,} cells")
    others = [row for row in rows if row.cells != header.cells]
    if not others:
        raise SpecError(sheet.place(header), "the table has no rows below this header; add some")
    return others if not any(_fits(header, others[:_MOST_SAMPLED])) else rows


def _labels_rows(texts: Sequence[str]) -> bool:
    """As the index that pandas or R writes does: it counts the rows, or has a different word for each."""
    different = set(texts)
    counts = any(different == set(map(str, range(start, start + len(texts)))) for start in (0, 1))
    return counts or (len(different) == len(texts) > 1 and not any(map(_is_number, texts)))


def _is_number(text: str) -> bool:
    return as_number(text.replace(",", ".")) is not None


def _fits(top: TableRow, rows: Sequence[TableRow]) -> list[bool | None]:
    """For each cell of the `top` row, whether it is like the values below it.

    True for a number above numbers and for a word that comes again, False for a word above numbers, and else None.
    """
    fits: list[bool | None] = []
    for i, cell in enumerate(top.cells):
        below = [row.cells[i] for row in rows if row.cells[i].lower() not in GAPS]
        if cell.lower() in GAPS:
            fits.append(None)
        elif 2 * sum(map(_is_number, below[:20])) > len(below[:20]):
            fits.append(_is_number(cell))
        else:
            fits.append(cell in below or None)
    return fits


def _check_header(sheet: TableFile, rows: Sequence[TableRow], mentioned: Sequence[str]) -> None:
    """Reports a header that looks like a row of data."""
    cells = sheet.header.cells
    fits = _fits(sheet.header, rows)
    has_numbers = any(fit and _is_number(cell) for cell, fit in zip(cells, fits, strict=True))
    if False in fits or not (has_numbers or 2 * fits.count(True) > len(fits)):
        return
    found = [alike(name, cells) for name in mentioned]
    numbered_by_pandas = cells == [str(i) for i in range(len(cells))]
    if any(name and (numbered_by_pandas or not fits[cells.index(name)]) for name in found):
        return
    message = (
        f"row {sheet.header.line} looks like data, but would be taken for the header; add a header row, "
        "or name the columns in the spec, as in 'columns: [Height, Weight]' beside 'csv'"
    )
    named = [cell for cell in cells if cell]
    if None in found or len(set(named)) < len(named):
        raise SpecError(sheet.place(sheet.header), message)
    ambiguous(sheet.place(sheet.header), named[0], message)


def _check_first_row(sheet: TableFile, rows: Sequence[TableRow]) -> None:
    """Where the spec names the columns, reports a first row that looks like a header all the same."""
    first, *rest = rows
    fits = _fits(first, rest)
    repeats = all(len({row.cells[i] for row in rest}) < len(rest) for i in range(len(fits)))
    has_a_name = any(loosely(cell) == loosely(name) for cell, name in zip(first.cells, sheet.header.cells, strict=True))
    if not any(fits) and (has_a_name or repeats or False in fits):
        message = f"row {first.line} looks like a header, but would be taken for data; remove it, or remove 'columns'"
        ambiguous(sheet.place(first), first.cells[0], message)


def check_last_row(sheet: TableFile, rows: Sequence[TableRow]) -> None:
    """Reports a last row that sums up the others."""
    label = next(filter(None, rows[-1].cells))
    column = rows[-1].cells.index(label)
    is_summary = loosely(label).rstrip(":") in _SUMMARIES and any(map(_is_number, rows[-1].cells))
    if is_summary and sum(row.cells[column] == label for row in rows) == 1:
        place, message = sheet.about(rows[-1], column, f"{quoted(label)} may sum up the rows above; if so, remove it")
        ambiguous(place, label, message)
