"""Classifying the rows of a CSV file as a spreadsheet saves it, one row at a time."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import TextIO

from runner.basics.numbers import Number
from runner.reading.errors import Place, SpecError, has_control, nearest, quoted
from runner.topics.learning.algorithms.decisions import Split, follow
from runner.topics.learning.problem import Classifier, alike, branch_for, loosely

HEADER_WITHIN, MAX_LINE, MAX_CLASSES = 20, 1_000_000, 1000

_MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")


@dataclass
class Scores:
    predicted: Counter[str] = field(default_factory=Counter)
    confusion: Counter[tuple[str, str]] | None = None
    """By true and predicted class, if the file has the true ones."""


def classify_rows(problem: Classifier, path: Path) -> Scores:
    """Raises OSError if the file cannot be opened."""
    with path.open(encoding="utf-8-sig", errors="surrogateescape", newline="") as file:
        return _Sheet(problem, str(path), file).scores()


class _Sheet:
    def __init__(self, problem: Classifier, name: str, file: TextIO) -> None:
        self.problem, self.name, self.file, self.line = problem, name, file, 0
        self.delimiter, self.header = self._find_header(lines := self._lines())
        self.rows = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=False)
        self.columns = {name: self._column(name) for name in problem.attributes}
        self.marks: dict[str, int] = {}
        """Each decimal mark met so far, with its first line."""

    def _error(self, message: str, column: int | None = None) -> SpecError:
        where = "" if column is None else f"row {self.line}, column {self.header[column].strip()}: "
        return SpecError(Place(self.name, max(self.line, 1), (column or 0) + 1), where + message)

    def _lines(self) -> Iterator[str]:
        while line := self.file.readline(MAX_LINE):
            self.line += 1
            if len(line) == MAX_LINE:
                raise self._error(f"this line is past the limit of {MAX_LINE:,} characters")
            if (not line.isascii() and re.search("[\udc80-\udcff]", line)) or "\0" in line:
                raise self._error("this is not UTF-8 text; save the sheet as 'CSV UTF-8'")
            yield line

    def _find_header(self, lines: Iterator[str]) -> tuple[str, list[str]]:
        """The first line that names every attribute, whichever of the usual delimiters that takes."""
        wanted = {loosely(name): name for name in self.problem.attributes or [self.problem.target]}
        best: tuple[int, int, str, list[str]] = (-1, 1, ",", [])
        for line in islice(lines, HEADER_WITHIN):
            for delimiter in ",;\t|":
                cells = next(csv.reader([line[:100_000]], delimiter=delimiter, skipinitialspace=True), [])
                if (found := len(wanted.keys() & map(loosely, cells))) == len(wanted):
                    return delimiter, cells
                best = max(
                    best, (found, -self.line, delimiter, cells), key=lambda entry: (entry[0], len(entry[3]), entry[1])
                )
        self.line, cells = -best[1], best[3]
        missing = [name for key, name in wanted.items() if key not in map(loosely, cells)]
        hint = (
            f"is {quoted(close)} meant? If so, rename it"
            if (close := nearest(missing[0], cells))
            else "add a header row that names it"
        )
        raise self._error(f"there is no column called {', '.join(map(quoted, missing))}; {hint}")

    def _column(self, name: str) -> int:
        found = [i for i, cell in enumerate(self.header) if cell.strip() == name]
        found = found or [i for i, cell in enumerate(self.header) if loosely(cell) == loosely(name)]
        if len(found) > 1:
            raise self._error(f"the column {quoted(name)} is there twice; remove or rename one")
        return found[0] if found else -1

    def scores(self) -> Scores:
        truth, classes = self._column(self.problem.target), list(self.problem.classes)
        scores, width = Scores(confusion=Counter() if truth >= 0 else None), len(self.header)
        try:
            for row in self.rows:
                if not "".join(row).strip():
                    continue
                if "".join(row[width:]).strip():
                    raise self._error(
                        f"row {self.line} has {len(row)} cells, but the header has {width}; "
                        "is a decimal comma or a text not in quotes?"
                    )
                if any(
                    "\n" in cell and self.delimiter in cell and cell.count(self.delimiter) >= width - 1 > 0
                    for cell in row
                ):
                    raise self._error(f"a quote that opens at or before row {self.line} is not closed")
                row += [""] * (width - len(row))
                scores.predicted[verdict := self._classify(row)] += 1
                if scores.confusion is not None:
                    scores.confusion[self._true_class(row, truth, classes), verdict] += 1
        except csv.Error as error:
            raise self._error(f"cannot read this row ({error}); is a quote not closed?") from None
        return scores

    def _classify(self, row: list[str]) -> str:
        values = {name: self._value(name, cell) for name, i in self.columns.items() if (cell := row[i].strip())}

        def value_of(split: Split) -> Number | str:
            try:
                if split.attribute not in values:
                    raise ValueError("this cell is empty, but the tree needs it; fill it in or remove the row")
                return branch_for(split, values[split.attribute])
            except ValueError as error:
                raise self._error(str(error), self.columns[split.attribute]) from None

        return follow(self.problem.root, value_of)[1].verdict

    def _value(self, name: str, cell: str) -> Number | str:
        attribute = self.problem.attributes[name]
        try:
            return attribute.read(cell if attribute.categories else self._with_point(cell))
        except ValueError as error:
            raise self._error(str(error), self.columns[name]) from None

    def _with_point(self, cell: str) -> str:
        """A file keeps to one decimal mark. Beside semicolons a comma is that mark; elsewhere 1,234 could be either."""
        mark = "," if "," in cell else "." if "." in cell else ""
        if not mark or (mark == "," and not re.fullmatch(r"[-+−]?[0-9]*,[0-9]+([eE][-+]?[0-9]+)?", cell)):
            return cell
        if mark not in self.marks:
            if mark == "," and self.delimiter != ";" and _MAYBE_THOUSANDS.fullmatch(cell):
                raise ValueError(
                    f"the comma in {cell} could mark decimals or thousands; "
                    "save the numbers with a decimal point and no separator"
                )
            for line in self.marks.values():
                raise ValueError(
                    f"{cell} has another decimal mark than row {line}, or one marks thousands; "
                    "use one mark, and no thousands separator"
                )
            self.marks[mark] = self.line
        return cell.replace(",", ".")

    def _true_class(self, row: list[str], column: int, classes: list[str]) -> str:
        if not (cell := row[column].strip()) or has_control(cell) or "\n" in cell:
            raise self._error(
                "the true class is empty or not plain text; fill it in, or remove the row or the column", column
            )
        if known := alike(cell, classes):
            return known
        if len(classes) >= len(self.problem.classes) + MAX_CLASSES:
            raise self._error(
                f"the column is past the limit of {MAX_CLASSES:,} classes that the tree does not have", column
            )
        classes.append(cell)
        return cell
