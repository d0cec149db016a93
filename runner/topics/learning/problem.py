"""A table to learn from. The questions about trees also take a `Classifier`, which is a tree already made."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from renderers.document import Beside, Block, Code, Figure, Span, Table, Text, plain
from runner.basics.numbers import Number
from runner.exercise.kind import Problem
from runner.exercise.prose import counted, line, say, sentences, series
from runner.reading.errors import Place, warn
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.attributes import Attribute
from runner.topics.learning.classifier import classes_are, glossary
from runner.topics.learning.plots import Plane

MOST_ROWS_TYPED = 200
MOST_ROWS_OF_A_FILE = 40
MOST_COLUMNS = 10
"""How much of a table is printed."""
_SAMPLE = 6
_HALF_A_PAGE = 44
"""In characters."""
_ID = re.compile(r"(?i:(.*[\W_])?id|index|idx|#|row|no\.?|nr\.?|unnamed: 0)|.*[a-z]I[Dd]")


@dataclass(frozen=True, eq=False)
class Data(Problem):
    columns: Sequence[Column]
    """All of them, with the target and those ignored."""
    features: Sequence[Column]
    target: Column | None
    attributes: Mapping[str, Attribute]
    places: Mapping[str, Place]
    """Where each column is named."""
    file: str
    measure: str
    depth: int | None

    @property
    def size(self) -> int:
        return len(self.features[0].codes)

    @property
    def classes(self) -> Column:
        """The target, for a question that has checked that there is one."""
        assert self.target is not None
        return self.target

    @cached_property
    def has_decimals(self) -> bool:
        return any("." in value for column in self.features if column.numbers for value in column.values)

    @cached_property
    def plane(self) -> Plane | None:
        return Plane.of(self.features, self.target)

    def point(self, row: int) -> list[Number]:
        return [column.number(row) for column in self.features]

    def warn_of_an_id(self, column: Column, effect: str) -> None:
        """Of a column that differs in every row, and is words, is named like an id, or counts the rows."""
        if len(column.values) < self.size or self.size < 4:
            return
        counts_rows = self.size > 5 and len(self.features) > 1
        counts_rows = counts_rows and any(column.numbers == [*range(n, n + self.size)] for n in (0, 1))
        if not column.numbers or _ID.fullmatch(column.name) or (counts_rows and sorted(column.codes) == column.codes):
            message = (
                f"'{column.name}' differs in every row, like an id, and {effect}; if it is one, put it under 'ignore'"
            )
            warn(self.places[column.name], message)

    def givens(self) -> list[Text]:
        rows = counted(self.size, "row")
        features = series(column.name for column in self.features)
        if self.target is None:
            facts: list[Text] = [say("A table of {rows} gives {features}.", rows=rows, features=features)]
        else:
            template = "In a table of {rows}, {target} is to be predicted from {features}."
            facts = [say(template, rows=rows, target=self.target.name, features=features)]
            facts.append(classes_are(self.target.values))
        return facts

    def exhibits(self) -> list[Block]:
        table = self._table()
        blocks: list[Block] = [table]
        if self.plane:
            figure = Figure(self.plane.plot(), self.plane.caption(), line("A plot of the table's rows as points."))
            blocks = [Beside([table, figure])]
        elif _is_tall_and_narrow(table):
            half = (len(table.rows) + 1) // 2
            blocks = [Beside([replace(table, rows=table.rows[:half]), replace(table, rows=table.rows[half:])])]
        return blocks + glossary(list(self.attributes.values()))

    def _table(self) -> Table:
        whole = self.size <= (MOST_ROWS_OF_A_FILE if self.file else MOST_ROWS_TYPED)
        rows = range(self.size if whole else _SAMPLE)
        columns = list(self.columns)
        notes: list[Text] = []
        if not whole and self.file:
            template = "The first {shown} of the {rows} in {file}."
            notes.append(say(template, shown=len(rows), rows=counted(self.size, "row"), file=Code(self.file)))
        elif not whole:
            notes.append(say("The first {shown} of {rows}.", shown=len(rows), rows=counted(self.size, "row")))
        if len(columns) > MOST_COLUMNS:
            columns = [*self.features[: MOST_COLUMNS - 1], *filter(None, [self.target])]
            notes.append(
                say("Only {shown} of the {count} columns are shown.", shown=len(columns), count=len(self.columns))
            )
        if unused := [each.name for each in columns if each is not self.target and each not in self.features]:
            notes.append(say("Not used for learning: {columns}.", columns=series(unused)))
        return Table(
            [say("Row"), *(column.name for column in columns)],
            [[str(row + 1), *(shown(column, row) for column in columns)] for row in rows],
            sentences(*notes),
            "r" + "".join("r" if column.numbers else "l" for column in columns),
        )


def _is_tall_and_narrow(table: Table) -> bool:
    """Whether its two halves can stand side by side."""
    columns = zip(table.head, *table.rows, strict=True)
    width = sum(3 + max(len(plain(cell)) for cell in column if not isinstance(cell, Span)) for column in columns)
    return len(table.rows) > 8 and width <= _HALF_A_PAGE and not table.caption


def shown(column: Column, row: int) -> str:
    """A cell as typed, with a proper minus sign."""
    return column.text(row).replace("-", "−") if column.numbers else column.text(row)
