"""Classifying the rows of a file, one at a time."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from runner.basics.numbers import Number
from runner.reading.ambiguity import MOST_REPORTED, ambiguous
from runner.reading.errors import SpecError, has_control, quoted
from runner.reading.numbers import both_readings
from runner.reading.tables import TableFile, TableRow
from runner.topics.learning.algorithms.decisions import MISSING, Condition, Leaf, Split, follow, possible_classes
from runner.topics.learning.parsing.cells import SKIP_ROWS
from runner.topics.learning.parsing.sklearn_export import report_rounding
from runner.topics.learning.parsing.spellings import nearly
from runner.topics.learning.parsing.table_file import check_last_row
from runner.topics.learning.parsing.thousands import is_far_too_small, is_surely_decimal
from runner.topics.learning.problem.attributes import GAPS, Attribute, meant
from runner.topics.learning.problem.classifier import Classifier

MAX_BYTES = 1_000_000_000
MAX_CLASSES = 1000
_LAST_ROWS = 1000


@dataclass
class Scores:
    leaves: list[Leaf]
    truths: list[str] | None
    """If the file has the true classes."""
    doubtful: int
    """The rows that lie within the rounding of an exported threshold."""

    @property
    def predictions(self) -> list[str]:
        return [leaf.verdict for leaf in self.leaves]

    def confusion(self) -> Counter[tuple[str, str]]:
        """By true and predicted class."""
        return Counter(zip(self.truths or [], self.predictions, strict=False))


def complete_cases(sheet: TableFile, attributes: Iterable[Attribute]) -> Iterator[TableRow]:
    """The rows that have a value for each of these attributes that the file has a column for."""
    gaps = {column: each.gaps() for each in attributes if (column := sheet.column(each.name)) is not None}
    return (row for row in sheet.rows() if not any(row.cells[i].lower() in own for i, own in gaps.items()))


class CaseFile:
    def __init__(self, tree: Classifier, sheet: TableFile) -> None:
        self.tree = tree
        self.sheet = sheet
        self.columns = {name: self._column(name) for name in tree.attributes}
        self.classes = {name: name for name in tree.classes}
        """What each text in the column of true classes stands for."""
        self.unknown_classes: dict[str, TableRow] = {}
        """The true classes that the tree does not have, each with its first row."""
        self.doubtful = 0
        self.reported_tests: set[Condition] = set()
        self.too_small: dict[int, TableRow] = {}
        """By column, the first row with a number whose point may mark thousands."""
        self.with_decimals: set[int] = set()
        """The columns in which some point surely does not."""

    def _column(self, name: str) -> int:
        if (column := self.sheet.column(name)) is None:
            message = f"the tree tests {quoted(name)}, but no column is called that; add it to 'columns'"
            raise SpecError(self.sheet.place(self.sheet.header), message)
        return column

    def scores(self, rows: Iterable[TableRow]) -> Scores:
        leaves = []
        truths = []
        column = self.sheet.column(self.tree.target)
        last_rows: deque[TableRow] = deque(maxlen=_LAST_ROWS)
        for row in rows:
            last_rows.append(row)
            leaves.append(self._classify(row))
            if column is not None:
                truths.append(self.classes.get(row.cells[column]) or self._new_class(row, column))
        if last_rows:
            check_last_row(self.sheet, last_rows)
        if column is None:
            self._report_a_misnamed_target()
        else:
            self._report_unknown_classes(column, truths)
        for i, row in self.too_small.items():
            if i not in self.with_decimals:
                self._report(row, i, both_readings(row.cells[i]))
        return Scores(leaves, None if column is None else truths, self.doubtful)

    def _classify(self, row: TableRow) -> Leaf:
        values = {
            name: self._value(name, row)
            for name, column in self.columns.items()
            if row.cells[column] or self.tree.attributes[name].may_be_missing
        }
        asked = []

        def value_of(split: Split) -> Number | str:
            asked.append(split.attribute)
            if split.attribute not in values:
                raise ValueError(f"this cell is empty, but the tree needs it; fill it in, or {SKIP_ROWS}")
            return values[split.attribute]

        try:
            taken, leaf = follow(self.tree.root, value_of)
        except ValueError as error:
            raise SpecError(*self.sheet.about(row, self.columns[asked[-1]], str(error))) from None
        if close := next((test for test in taken if test.is_in_doubt(values.get(test.attribute, MISSING))), None):
            self._report_rounding(row, values, close)
        return leaf

    def _report_rounding(self, row: TableRow, values: Mapping[str, Number | str], test: Condition) -> None:
        """Reports a row within a threshold's rounding, but only if its class, and not just its path, could differ."""
        self.doubtful += 1
        if test not in self.reported_tests and len(possible_classes(self.tree.root, values)) > 1:
            self.reported_tests.add(test)
            value = row.cells[self.columns[test.attribute]]
            report_rounding(self.tree.export, test, f"{value}, in row {row.line} of {self.sheet.path.name},")

    def _value(self, name: str, row: TableRow) -> Number | str:
        attribute = self.tree.attributes[name]
        column = self.columns[name]
        cell = row.cells[column]
        if column not in self.with_decimals and "." in cell:
            if is_surely_decimal(cell):
                self.with_decimals.add(column)
            elif column not in self.too_small and is_far_too_small(cell, attribute):
                self.too_small[column] = row
        try:
            return attribute.read(cell if attribute.categories else self.sheet.with_point(row, column))
        except ValueError as error:
            is_gap = cell.lower() in attribute.gaps()
            message = f"{quoted(cell)} is a missing value; fill it in, or {SKIP_ROWS}" if is_gap else str(error)
            raise SpecError(*self.sheet.about(row, column, message)) from None

    def _new_class(self, row: TableRow, column: int) -> str:
        cell = row.cells[column]
        if not cell or has_control(cell) or "\n" in cell:
            message = f"the true class is empty or not plain text; fill it in, {SKIP_ROWS}, or remove the column"
            raise SpecError(*self.sheet.about(row, column, message))
        if len(self.classes) >= len(self.tree.classes) + MAX_CLASSES:
            message = f"the column is past the limit of {MAX_CLASSES:,} classes that the tree does not have"
            raise SpecError(*self.sheet.about(row, column, message))
        known = [*self.tree.classes, *self.unknown_classes]
        name = meant(cell, known) or meant(cell.replace(",", "."), self.tree.classes)
        if name is None:
            self.unknown_classes[cell] = row
        self.classes[cell] = name or cell
        return name or cell

    def _report_unknown_classes(self, column: int, truths: list[str]) -> None:
        """Reports a true class that no leaf has, but only if it is nearly a leaf's class or seems to replace one."""
        present = set(truths)
        absent = [name for name in self.tree.classes if name not in present]
        for cell, row in list(self.unknown_classes.items())[:MOST_REPORTED]:
            if cell.lower() in GAPS:
                advice = f"if it is missing, fill it in, or {SKIP_ROWS}"
            elif close := nearly(cell, self.tree.classes):
                advice = f"if {quoted(close)} is meant, write that"
            elif absent:
                advice = f"no row has the tree's class {quoted(absent[0])}, so if that is meant, write it"
            else:
                continue
            self._report(row, column, f"the tree has no class {quoted(cell)}, so it would count as wrong; {advice}")

    def _report(self, row: TableRow, column: int, message: str) -> None:
        place, located = self.sheet.about(row, column, message)
        ambiguous(place, row.cells[column], located)

    def _report_a_misnamed_target(self) -> None:
        header = self.sheet.header
        for i, name in enumerate(header.cells):
            if i not in self.columns.values() and nearly(name, [self.tree.target]):
                message = f"if {quoted(name)} holds the true classes, call it {quoted(self.tree.target)}"
                ambiguous(self.sheet.place(header, i), name, message)
