"""A table to learn from. The questions about trees also take a `Classifier`, which is a tree already made."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil
from typing import NamedTuple

from renderers.document import Beside, Block, Code, Figure, Span, Table, Text, plain
from runner.basics.numbers import Number
from runner.exercise.kind import Problem
from runner.exercise.prose import counted, line, say, sentences, series
from runner.reading.ambiguity import Ambiguity, report_again
from runner.reading.errors import Place
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.problem.attributes import Attribute, as_number, meant
from runner.topics.learning.problem.classifier import classes_are, glossary
from runner.topics.learning.problem.plots import Plane
from runner.topics.learning.problem.target import TargetUse

MOST_CELLS_TYPED = 10_000
MOST_ROWS_OF_A_FILE = 40
MOST_COLUMNS = 12
"""Side by side. A wider table that is printed whole is printed in parts."""
_MOST_COLUMNS_OF_A_FILE = 36
_SAMPLE = 6
_HALF_A_PAGE = 44
"""In characters."""


class Method(NamedTuple):
    """How a tree is learned. The fields are named as a spec's keys are."""

    measure: str
    depth: int | None

    def sentence(self) -> Text:
        name = say("entropy (in bits)") if self.measure == "entropy" else say("the Gini index")
        if self.depth is None:
            return say("The tree is learned with {measure}, to any depth.", measure=name)
        template = "The tree is learned with {measure}, and has at most {tests} on a path."
        return say(template, measure=name, tests=counted(self.depth, "test"))


@dataclass(frozen=True, eq=False)
class Data(Problem):
    columns: Sequence[Column]
    """All of them, with the target and those ignored."""
    features: Sequence[Column]
    target: Column | None
    attributes: Mapping[str, Attribute]
    places: Mapping[str, Place]
    """Where each column is named."""
    id_ambiguities: Mapping[str, Sequence[Ambiguity]]
    file: str
    method: Method
    stated: Collection[str]
    """The keys of `method` that the problem gives itself."""
    skipped: int
    """How many incomplete rows were left out."""
    use: TargetUse | None
    taught: list[tuple[Method, Place]] = field(default_factory=list)
    """How each `learn_tree` learns, and where it stands. Each adds itself as the spec's questions are read in order."""

    @property
    def size(self) -> int:
        return len(self.features[0].codes)

    @property
    def classes(self) -> Column:
        """The target, for a question that has checked that there is one."""
        assert self.target is not None
        return self.target

    @property
    def quantity(self) -> Column | None:
        """The target as numbers, if the questions take it only so."""
        return self.use.quantity if self.use and not self.use.has_classes else None

    @property
    def has_tree(self) -> bool:
        """Whether it has classes to learn a tree for."""
        return self.target is not None and not self.quantity

    @cached_property
    def has_decimals(self) -> bool:
        return any(column.has_decimals for column in self.features)

    @cached_property
    def plane(self) -> Plane | None:
        return Plane.of(self.features, None if self.quantity else self.target)

    def class_meant(self, typed: str | None) -> str:
        """The class that a question names, as the table spells it. Empty if there is no such class."""
        return (typed and meant(typed, self.classes.values)) or ""

    def labels(self, positive: str) -> list[int]:
        """For each row, 1 if it has the class that a question names as `positive`, and otherwise −1."""
        name = self.class_meant(positive)
        return [1 if self.classes.text(row) == name else -1 for row in range(self.size)]

    def point(self, row: int) -> list[Number]:
        return [column.number(row) for column in self.features]

    def rest_on(self, columns: Iterable[str]) -> None:
        """Says that an answer rests on these columns, which is a likely slip if one is an id."""
        report_again(doubt for name in columns for doubt in self.id_ambiguities[name])

    def givens(self) -> list[Text]:
        rows = counted(self.size, "row")
        features = series(column.name for column in self.features)
        if self.target is None:
            givens: list[Text] = [say("A table of {rows} gives {features}.", rows=rows, features=features)]
        else:
            template = "In a table of {rows}, {target} is to be predicted from {features}."
            givens = [say(template, rows=rows, target=self.target.name, features=features)]
            givens += [] if self.quantity else [classes_are(self.target.values)]
        if coded := [each.name for each in self.features if not each.numbers and _has_numbers(each)]:
            givens.append(say("The values of {columns} are categories, not numbers.", columns=series(coded)))
        if self.skipped:
            template = "The table leaves out {rows} with a missing value, and numbers the rest from 1."
            givens.append(say(template, rows=counted(self.skipped, "row")))
        return givens

    def exhibits(self) -> list[Block]:
        tables = self._tables()
        table = tables[-1]
        blocks: list[Block] = [table]
        if plane := Plane.against(self.features, self.quantity) if self.quantity else self.plane:
            figure = Figure(plane.plot(), plane.caption(), line("A plot of the table's rows as points."))
            blocks = [Beside([table, figure])]
        elif len(tables) == 1 and _is_tall_and_narrow(table):
            half = (len(table.rows) + 1) // 2
            blocks = [Beside([replace(table, rows=table.rows[:half]), replace(table, rows=table.rows[half:])])]
        return [*tables[:-1], *blocks, *glossary(list(self.attributes.values()))]

    def _is_printed_whole(self) -> bool:
        if self.file:
            return self.size <= MOST_ROWS_OF_A_FILE and len(self.features) < _MOST_COLUMNS_OF_A_FILE
        return self.size * len(self.features) <= MOST_CELLS_TYPED

    def _tables(self) -> list[Table]:
        """The whole table, in parts if it is wide, or else its first rows and columns."""
        whole = self._is_printed_whole()
        rows = range(self.size if whole else min(_SAMPLE, self.size))
        columns = list(self.columns)
        notes: list[Text] = []
        if len(rows) < self.size and self.file:
            template = "The first {shown} of the {rows} in {file}."
            notes.append(say(template, shown=len(rows), rows=counted(self.size, "row"), file=Code(self.file)))
        elif len(rows) < self.size:
            notes.append(say("The first {shown} of {rows}.", shown=len(rows), rows=counted(self.size, "row")))
        if len(columns) > MOST_COLUMNS:
            columns = [*self.features[: None if whole else MOST_COLUMNS - 1], *filter(None, [self.target])]
        if len(columns) < len(self.columns):
            notes.append(
                say("Only {shown} of the {count} columns are shown.", shown=len(columns), count=len(self.columns))
            )
        if unused := [each.name for each in columns if each is not self.target and each not in self.features]:
            notes.append(say("Not used for learning: {columns}.", columns=series(unused)))
        columns = [self.quantity or each if each is self.target else each for each in columns]
        across = ceil(len(columns) / ceil(len(columns) / MOST_COLUMNS))
        *first, last = (_table(columns[start : start + across], rows) for start in range(0, len(columns), across))
        return [*first, replace(last, caption=sentences(*notes))]


def _table(columns: Sequence[Column], rows: range) -> Table:
    return Table(
        [say("Row"), *(column.name for column in columns)],
        [[str(row + 1), *(shown(column, row) for column in columns)] for row in rows],
        align="r" + "".join("r" if column.numbers else "l" for column in columns),
    )


def _has_numbers(column: Column) -> bool:
    return any(as_number(value) is not None for value in column.values)


def _is_tall_and_narrow(table: Table) -> bool:
    """Whether its two halves can stand side by side."""
    columns = zip(table.head, *table.rows, strict=True)
    width = sum(3 + max(len(plain(cell)) for cell in column if not isinstance(cell, Span)) for column in columns)
    return len(table.rows) > 8 and width <= _HALF_A_PAGE and not table.caption


def shown(column: Column, row: int) -> str:
    """A cell as typed, with a proper minus sign."""
    return column.text(row).replace("-", "−") if column.numbers else column.text(row)
