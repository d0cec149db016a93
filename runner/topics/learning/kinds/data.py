"""A table of examples, typed in the spec or saved as a CSV file."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Annotated

from pydantic import Field

from runner.exercise.kind import Kind
from runner.reading.errors import Faults, Place, SpecError, has_control, quoted, suggest, warn
from runner.reading.files import File, NamedFile
from runner.reading.likeness import alike
from runner.reading.model import Count, Name, OneOf, RawItems, Several, refuse_repeats
from runner.reading.nodes import Items, Scalar
from runner.reading.sheets import Sheet, read_sheet
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.attributes import Attribute, AttributeKeys
from runner.topics.learning.columns import (
    Cells,
    as_categories,
    as_doubted_categories,
    as_numbers_or_categories,
    as_typed,
)
from runner.topics.learning.problem import Data

MAX_CELLS = 1_000_000
MAX_VALUES = 200_000
"""Different values, counted in each column. Each must be read, and a number also sorted."""
MAX_COLUMNS = 1000
MAX_CLASSES = 1000


class DataKeys(Kind):
    """A table of examples. Give either `columns` and `rows`, or `csv`."""

    columns: list[Name] | None = Field(None, max_length=MAX_COLUMNS, description="The columns' names.")
    rows: RawItems | None = Field(None, description="The rows, each a list with a value for every column.")
    csv: File | None = Field(None, description="A file in or below the spec's folder, with a header row.")
    target: Name | None = Field(None, description="The column of classes. Every ask but `k_means` needs it.")
    ignore: Several[Name] = Field([], description="Columns to learn nothing from, such as an id.")
    categories: Several[Name] = Field([], description="Columns of numbers that are to be read as names.")
    attributes: dict[Name, AttributeKeys] = Field({}, description="Units, meanings and ranges, by column.")
    measure: Annotated[str, OneOf("entropy", "gini")] = Field(
        "entropy", description="How its tree is learned, for `consult` and for any question that does not say."
    )
    depth: Count | None = Field(None, description="The most tests on a path of that tree.")

    def build(self) -> Data:
        table = self._cells()
        with Faults() as faults:
            target = self._named(self.target, self.place("target"), table, faults) if self.target else None
            ignored = {self._named(name, self.place("ignore", i), table, faults) for i, name in enumerate(self.ignore)}
            categories = {
                self._named(name, self.place("categories", i), table, faults) for i, name in enumerate(self.categories)
            }
            described = {
                self._named(name, self.key_place("attributes", name), table, faults): keys
                for name, keys in self.attributes.items()
            }
        if target in ignored:
            raise SpecError(self.place("ignore"), f"{quoted(str(target))} is the target, so it cannot be ignored")
        _refuse_too_many_values([cells for name, cells in table.items() if name not in ignored])
        columns: dict[str, Column] = {}
        with Faults() as faults:
            for name, cells in table.items():
                read = as_doubted_categories if name == target else as_numbers_or_categories
                if name in categories:
                    read = as_categories
                with faults.catch():
                    columns[name] = as_typed(cells) if name in ignored else read(cells)
        features = [column for name, column in columns.items() if name != target and name not in ignored]
        if not features:
            raise SpecError(self.place("csv" if self.csv else "columns"), "the table has no column to learn from")
        if target and len(columns[target].values) > MAX_CLASSES:
            raise SpecError(self.place("target"), f"the target is past the limit of {MAX_CLASSES:,} classes")
        attributes = {}
        for column in features:
            attribute = Attribute(column.name, () if column.numbers else column.values)
            attributes[column.name] = (
                described[column.name].describe(attribute) if column.name in described else attribute
            )
            _refuse_out_of_range(attributes[column.name], column, table[column.name])
        return Data(
            list(columns.values()),
            features,
            columns[target] if target else None,
            attributes,
            {name: cells.place for name, cells in table.items()},
            self.csv.name if self.csv else "",
            self.measure,
            self.depth,
        )

    def _named(self, name: str, place: Place, table: dict[str, Cells], faults: Faults) -> str:
        if (found := alike(name, table)) is None:
            faults.add(place, f"there is no column called {quoted(name)}; {suggest(name, table)}")
        return found or name

    def _cells(self) -> dict[str, Cells]:
        if self.csv and self.columns is None and self.rows is None:
            columns = self._in_file(self.csv)
        elif not self.csv and self.columns and self.rows is not None:
            columns = self._in_spec(self.columns, self.rows)
        else:
            raise SpecError(self.key_place("csv"), "give the table once: either as 'columns' and 'rows', or as 'csv'")
        return {cells.name: cells for cells in columns}

    def _in_spec(self, names: list[str], rows: Items) -> list[Cells]:
        refuse_repeats(self, "columns", names)
        if not rows:
            raise SpecError(rows.place, "the table has no rows; add some")
        texts = []
        with Faults() as faults:
            for number, row in enumerate(rows, 1):
                if not isinstance(row, Items) or not all(isinstance(cell, Scalar) for cell in row):
                    faults.add(row.place, f"row {number} must be a list of plain values, such as [2, red, yes]")
                elif len(row) != len(names):
                    cause = "is a comma left out?" if len(row) < len(names) else "is there a comma inside a value?"
                    faults.add(row.place, f"row {number} has {len(row)} values for {len(names)} columns; {cause}")
                else:
                    texts.append(["" if cell == "~" else str(cell).strip() for cell in row])

        def about(column: int, row: int, message: str) -> tuple[Place, str]:
            return self.place("rows", row, column), f"row {row + 1}, column {names[column]}: {message}"

        return [
            Cells(name, self.place("columns", i), [row[i] for row in texts], partial(about, i))
            for i, name in enumerate(names)
        ]

    def _sheet(self, file: NamedFile) -> Sheet:
        """The columns that the spec names tell the header from a title. One that is not there is the spec's mistake."""
        with suppress(SpecError):
            return read_sheet(file.path(), [*filter(None, [self.target]), *self.ignore, *self.categories])
        return read_sheet(file.path())

    def _in_file(self, file: NamedFile) -> list[Cells]:
        sheet = self._sheet(file)
        header = sheet.header
        if len(header.cells) > MAX_COLUMNS:
            raise SpecError(sheet.place(header), f"the table is past the limit of {MAX_COLUMNS:,} columns")
        most = MAX_CELLS // len(header.cells)
        rows = list(islice(sheet.rows(), most + 1))
        if len(rows) > most:
            raise SpecError(sheet.place(rows[-1]), f"the table is past the limit of {MAX_CELLS:,} cells")
        if not rows:
            raise SpecError(sheet.place(header), "the table has no rows below this header; add some")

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
            elif any(texts):
                warn(place, f"column {i + 1} has no name, so it is left out; name it or remove it")
        return columns


def _refuse_too_many_values(columns: Sequence[Cells]) -> None:
    sizes = [len(set(cells.texts)) for cells in columns]
    if sum(sizes) > MAX_VALUES:
        richest = columns[sizes.index(max(sizes))]
        raise SpecError(
            richest.place,
            f"the table is past the limit of {MAX_VALUES:,} different values, and {quoted(richest.name)} alone has "
            f"{max(sizes):,}; round the numbers, use fewer rows, or put a column under 'ignore'",
        )


def _refuse_out_of_range(attribute: Attribute, column: Column, cells: Cells) -> None:
    if attribute.least or attribute.most:
        for code in (0, len(column.values) - 1):
            try:
                attribute.read(column.values[code])
            except ValueError as error:
                raise SpecError(*cells.about(column.codes.index(code), str(error))) from None
