"""A table of examples, typed in the spec or saved as a file."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import Annotated

from pydantic import Field

from runner.exercise.kind import Kind
from runner.reading.ambiguity import collected_ambiguities
from runner.reading.errors import Faults, Place, SpecError, nearest, quoted, suggest
from runner.reading.files import File
from runner.reading.likeness import alike
from runner.reading.model import Count, Flag, Name, OneOf, RawItems, Several, refuse_repeats
from runner.reading.nodes import Items, Scalar
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.parsing import thousands
from runner.topics.learning.parsing.cells import Cells, complete_rows
from runner.topics.learning.parsing.columns import (
    as_categories,
    as_classes,
    as_numbers,
    as_numbers_or_categories,
    as_typed,
)
from runner.topics.learning.parsing.ids import ambiguities_of_ids
from runner.topics.learning.parsing.table_file import MAX_COLUMNS, cells_of, open_table
from runner.topics.learning.problem import Data, Method
from runner.topics.learning.problem.attributes import Attribute, AttributeKeys, middle_size
from runner.topics.learning.problem.target import TargetUse

MAX_VALUES = 200_000
"""Different values, counted in each column. Each must be read, and a number also sorted."""


class DataKeys(Kind):
    """A table of examples. Give either `columns` and `rows`, or `csv`."""

    columns: list[Name] | None = Field(
        None,
        max_length=MAX_COLUMNS,
        description="The columns' names. Beside `csv`, those of a file with no header row.",
    )
    rows: RawItems | None = Field(None, description="The rows, each a list with a value for every column.")
    csv: File | None = Field(None, description="A `.csv`, `.tsv` or `.xlsx` file in or below the spec's folder.")
    target: Name | None = Field(
        None, description="The column to predict: classes, or numbers to fit. Only clustering does without it."
    )
    ignore: Several[Name] = Field([], description="Columns to learn nothing from, such as an id.")
    categories: Several[Name] = Field([], description="Columns whose values are names, exactly as they are spelled.")
    skip_incomplete: Flag = Field(False, description="Whether to leave out the rows that have a missing value.")
    attributes: dict[Name, AttributeKeys] = Field({}, description="Units, meanings and ranges, by column.")
    measure: Annotated[str, OneOf("entropy", "gini")] = Field(
        "entropy", description="The impurity that a tree's splits reduce, unless a question names another."
    )
    depth: Count | None = Field(None, description="The most tests on a path of that tree.")

    def build(self) -> Data:
        table, delimiter = self._cells()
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
        typed_rows = max((len(cells.texts) for cells in table.values()), default=0)
        table = self._complete(table, ignored, categories)
        columns: dict[str, Column] = {}
        use = None
        with Faults() as faults:
            for name, cells in table.items():
                read = as_categories if name in categories else as_numbers_or_categories
                with faults.catch():
                    if name == target:
                        use = self._target(cells, name in categories, delimiter)
                        columns[name] = use.column
                    else:
                        columns[name] = as_typed(cells) if name in ignored else read(cells)
        features = [column for name, column in columns.items() if name != target and name not in ignored]
        if not features:
            raise SpecError(self.place("csv" if self.csv else "columns"), "the table has no column to learn from")
        thousands.check_columns([table[column.name] for column in features if column.numbers], delimiter)
        attributes = {}
        for column in features:
            attribute = Attribute(
                column.name, () if column.numbers else column.values, usual_size=middle_size(column.numbers)
            )
            attributes[column.name] = (
                described[column.name].describe(attribute) if column.name in described else attribute
            )
            _refuse_out_of_range(attributes[column.name], column, table[column.name])
        places = {name: cells.place for name, cells in table.items()}
        return Data(
            list(columns.values()),
            features,
            columns[target] if target else None,
            attributes,
            places,
            ambiguities_of_ids(features, places),
            self.csv.name if self.csv else "",
            Method(self.measure, self.depth),
            self.model_fields_set & set(Method._fields),
            typed_rows - len(features[0].codes),
            use,
        )

    def _target(self, cells: Cells, as_spelled: bool, delimiter: str | None) -> TargetUse:
        def read_numbers() -> Column:
            if as_spelled:
                message = f"{quoted(cells.name)} is to be fitted as a number, so it cannot be under 'categories'"
                raise SpecError(self.key_place("categories"), message)
            column = as_numbers(cells)
            thousands.check_columns([cells], delimiter)
            return column

        with collected_ambiguities() as slips:
            column = as_categories(cells) if as_spelled else as_classes(cells)
        use = TargetUse(column, self.place("target"), list(slips), read_numbers)
        if as_spelled or any(cells.number(text) is None for text in column.values):
            use.as_classes()
        return use

    def _named(self, name: str, place: Place, table: dict[str, Cells], faults: Faults) -> str:
        if (found := alike(name, table)) is None:
            advice = suggest(name, table)
            if self.csv and not self.columns and not nearest(name, table):
                advice += "; if the file has no header row, name its columns under 'columns'"
            faults.add(place, f"there is no column called {quoted(name)}; {advice}")
        return found or name

    def _cells(self) -> tuple[dict[str, Cells], str | None]:
        """The table's columns by name, and the delimiter if they come from a text file."""
        refuse_repeats(self, "columns", self.columns or [])
        if self.csv and self.rows is None:
            mentioned = [*filter(None, [self.target]), *self.ignore, *self.categories]
            sheet = open_table(self.csv, self.columns or [], mentioned)
            return {cells.name: cells for cells in cells_of(sheet, mentioned)}, sheet.delimiter
        if not self.csv and self.columns and self.rows is not None:
            return {cells.name: cells for cells in self._in_spec(self.columns, self.rows)}, None
        raise SpecError(self.key_place("csv"), "give the table once: either as 'columns' and 'rows', or as 'csv'")

    def _in_spec(self, names: list[str], rows: Items) -> list[Cells]:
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

    def _complete(
        self, table: dict[str, Cells], ignored: Collection[str], categories: Collection[str]
    ) -> dict[str, Cells]:
        used = [cells for name, cells in table.items() if name not in ignored]
        if not self.skip_incomplete or not used:
            return table
        if not (rows := complete_rows(used, categories)):
            message = "every row has a missing value; put the column that lacks most under 'ignore'"
            raise SpecError(self.key_place("skip_incomplete"), message)
        return {name: cells.only(rows) for name, cells in table.items()}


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
