"""Classifying the rows of a CSV file, one at a time."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from runner.basics.numbers import Number
from runner.reading.errors import SpecError, has_control, nearest, quoted, warn
from runner.reading.sheets import Row, Sheet, read_sheet
from runner.topics.learning.algorithms.decisions import MISSING, Leaf, Split, follow
from runner.topics.learning.attributes import meant
from runner.topics.learning.classifier import Classifier
from runner.topics.learning.sklearn_export import warn_of_rounding

MAX_BYTES = 1_000_000_000
MAX_CLASSES = 1000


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


def classify_rows(tree: Classifier, path: Path) -> Scores:
    return _Cases(tree, read_sheet(path, list(tree.attributes) or [tree.target], MAX_BYTES)).scores()


class _Cases:
    def __init__(self, tree: Classifier, sheet: Sheet) -> None:
        self.tree = tree
        self.sheet = sheet
        self.columns = {name: sheet.column(name) or 0 for name in tree.attributes}
        self.classes = {name: name for name in tree.classes}
        """What each text in the column of true classes stands for."""
        self.strangers: dict[str, Row] = {}
        """The true classes that the tree does not have, each with its first row."""
        self.doubtful = 0

    def scores(self) -> Scores:
        leaves = []
        truths = []
        column = self.sheet.column(self.tree.target)
        for row in self.sheet.rows():
            leaves.append(self._classify(row))
            if column is not None:
                truths.append(self.classes.get(row.cells[column]) or self._new_class(row, column))
        if column is not None:
            self._warn_of_strangers(column, truths)
        return Scores(leaves, None if column is None else truths, self.doubtful)

    def _classify(self, row: Row) -> Leaf:
        values = {
            name: self._value(name, row)
            for name, column in self.columns.items()
            if row.cells[column] or self.tree.attributes[name].may_be_missing
        }
        asked = []

        def value_of(split: Split) -> Number | str:
            asked.append(split.attribute)
            if split.attribute not in values:
                raise ValueError("this cell is empty, but the tree needs it; fill it in or remove the row")
            return values[split.attribute]

        try:
            taken, leaf = follow(self.tree.root, value_of)
        except ValueError as error:
            raise SpecError(*self.sheet.about(row, self.columns[asked[-1]], str(error))) from None
        if close := next((test for test in taken if test.is_in_doubt(values.get(test.attribute, MISSING))), None):
            if not self.doubtful:
                value = row.cells[self.columns[close.attribute]]
                warn_of_rounding(self.tree.export, close, f"{value}, in row {row.line} of {self.sheet.path.name},")
            self.doubtful += 1
        return leaf

    def _value(self, name: str, row: Row) -> Number | str:
        attribute = self.tree.attributes[name]
        column = self.columns[name]
        try:
            return attribute.read(row.cells[column] if attribute.categories else self.sheet.with_point(row, column))
        except ValueError as error:
            raise SpecError(*self.sheet.about(row, column, str(error))) from None

    def _new_class(self, row: Row, column: int) -> str:
        cell = row.cells[column]
        if not cell or has_control(cell) or "\n" in cell:
            message = "the true class is empty or not plain text; fill it in, or remove the row or the column"
            raise SpecError(*self.sheet.about(row, column, message))
        if len(self.classes) >= len(self.tree.classes) + MAX_CLASSES:
            message = f"the column is past the limit of {MAX_CLASSES:,} classes that the tree does not have"
            raise SpecError(*self.sheet.about(row, column, message))
        known = [*self.tree.classes, *self.strangers]
        name = meant(cell, known) or meant(cell.replace(",", "."), self.tree.classes)
        if name is None:
            self.strangers[cell] = row
        self.classes[cell] = name or cell
        return name or cell

    def _warn_of_strangers(self, column: int, truths: list[str]) -> None:
        """A class may truly have no leaf, so this tells only of one that is nearly a leaf's, or stands in for one."""
        present = set(truths)
        absent = [name for name in self.tree.classes if name not in present]
        for cell, row in list(self.strangers.items())[:5]:
            close = nearest(cell, self.tree.classes, 0.75)
            if close or absent:
                advice = f"is {quoted(close)} meant?" if close else f"no row has the tree's class {quoted(absent[0])}"
                message = f"the tree has no class {quoted(cell)}, so such rows count as wrong; {advice}"
                warn(*self.sheet.about(row, column, message))
