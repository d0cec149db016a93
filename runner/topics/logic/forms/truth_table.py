"""The layout of a truth table, which its blank form and its worked answer share."""

from collections.abc import Sequence
from functools import cached_property

from renderers.document import Block, Strong, Table, Text, plain
from renderers.frozen import frozen
from renderers.maths import maths
from runner.exercise.follow_through import Operand, Rule, entry, largest, live, smallest
from runner.exercise.form import Cell, CellType, Grid
from runner.exercise.prose import para, say
from runner.logic import notation
from runner.logic.sentences import Joined, Sentence, walk
from runner.logic.tables import MOST_SYMBOLS, first_rows, holds, row_values
from runner.logic.terms import CompoundTerm
from runner.reading.errors import Place, SpecError

MOST_BLANK_ROWS = 32
"""A table of more rows is not left to be filled in, and its key shows only the rows that matter."""
_MOST_COLUMNS = 14
_MOST_BLANK_COLUMNS = 7
_WIDTH = 100
"""Characters in a row of headings."""


@frozen
class Column:
    head: Text
    sentence: Sentence


def check_size(symbols: Sequence[CompoundTerm], place: Place) -> None:
    if len(symbols) > MOST_SYMBOLS:
        message = f"a truth table of {len(symbols):,} symbols is past the limit of {MOST_SYMBOLS}"
        raise SpecError(place, f"{message}; 'ask: entails' with 'method: dpll' needs no table")


@frozen
class Layout:
    symbols: Sequence[CompoundTerm]
    true_first: bool
    given: Sequence[Column]
    """The sentences, under their short names."""
    last: Sequence[Column]
    """The columns that the question is about."""

    @property
    def rows(self) -> int:
        return 1 << len(self.symbols)

    @cached_property
    def columns(self) -> list[Column]:
        """A column for each part of the sentences, or, if the page has no room, for each sentence or only the last."""
        named = {column.sentence: column for column in self.given}
        whole = [*named, *(column.sentence for column in self.last if not self._is_knowledge(column))]
        parts = [part for part in dict.fromkeys(walk(whole)) if isinstance(part, Joined)]
        if len(parts) > _MOST_COLUMNS:
            parts = [part for part in parts if part in named]
        spelt = [Column(notation.sentence(part), part) for part in parts]
        short = [named.get(column.sentence, column) for column in spelt]
        ends = [column.sentence for column in self.last]
        for inner in (spelt, short, [column for column in short if column.sentence in named]):
            columns = [*(column for column in inner if column.sentence not in ends), *self.last]
            heads = [*map(notation.term, self.symbols), *(column.head for column in columns)]
            fits = sum(len(plain(head)) + 3 for head in heads) <= _WIDTH and len(heads) <= _MOST_COLUMNS
            if fits and len(columns) <= _MOST_BLANK_COLUMNS:
                return columns
        return list(self.last)

    def _is_knowledge(self, column: Column) -> bool:
        return column.head == "KB" and bool(self.given)

    def model(self, row: int) -> dict[CompoundTerm, bool]:
        return dict(zip(self.symbols, row_values(len(self.symbols), row, self.true_first), strict=True))

    def values(self, row: int) -> list[bool]:
        model = self.model(row)
        return [holds(column.sentence, model) for column in self.columns]

    def data(self) -> dict[str, list[list[bool]]]:
        return {"table": [self.values(row) for row in range(self.rows)]} if self.rows <= MOST_BLANK_ROWS else {}

    def _head(self) -> list[Text]:
        return [*map(notation.term, self.symbols), *(column.head for column in self.columns)]

    def grids(self) -> list[Grid]:
        if self.rows > MOST_BLANK_ROWS:
            return []
        rows: list[list[Text | Cell]] = [
            [*map(notation.truth, self.model(row).values()), *(self._cell(row, i) for i in range(len(self.columns)))]
            for row in range(self.rows)
        ]
        return [Grid(self._head(), rows, say("Write T or F in each blank."))]

    def _cell(self, row: int, place: int) -> Cell:
        column = self.columns[place]
        earlier = {each.sentence: entry("table", row + 1, i) for i, each in enumerate(self.columns[:place], 1)}
        rule = _rule(column.sentence, earlier, self.model(row))
        names = {"true": notation.truth(True), "false": notation.truth(False)}
        name = say("Row {row}, {column}", row=row + 1, column=column.head)
        return Cell(("table", row + 1, place + 1), CellType.TRUTH, name, names, rule=live(rule), size="short")

    def last_column(self, row: int, place: int = -1) -> Rule:
        """A cell of one of the last columns, as 1 or 0."""
        return entry("table", row + 1, len(self.columns) + 1 + place)

    def filled(self, marked: int, meaning: Text) -> list[Block]:
        """The table, with a mark on the rows of a column. A long one is cut down to those rows."""
        rows = range(self.rows) if self.rows <= MOST_BLANK_ROWS else first_rows(marked, MOST_BLANK_ROWS // 2)
        if not rows or len(self.symbols) > _MOST_COLUMNS + 2:
            return []
        body: list[list[Text]] = []
        for row in rows:
            letters = [*map(notation.truth, [*self.model(row).values(), *self.values(row)])]
            stressed = bool(marked >> row & 1)
            body.append([str(row + 1), *(Strong(each) if stressed else each for each in letters), "←" * stressed])
        table = Table([say("Row"), *self._head(), ""], body, meaning, align="r" + "c" * (len(body[0]) - 1))
        if self.rows <= MOST_BLANK_ROWS:
            return [table]
        if marked.bit_count() > len(rows):
            return [para("Only the first {shown} marked rows are shown.", shown=len(rows)), table]
        return [para("Only the marked rows are shown."), table]

    def size(self) -> Text:
        count = maths("2^{} = {}", len(self.symbols), self.rows)
        if not self.symbols:
            return say("There is no symbol, so the table has one row.")
        return say("Each symbol is true or false, so the table has {rows} rows.", rows=count)


def _rule(sentence: Sentence, earlier: dict[Sentence, Rule], model: dict[CompoundTerm, bool]) -> Operand:
    """The sentence's value as 1 or 0, from the row's earlier cells."""
    if sentence in earlier:
        return earlier[sentence]
    if not isinstance(sentence, Joined) or not any(part in earlier for part in walk([sentence])):
        return int(holds(sentence, model))
    values = [_rule(part, earlier, model) for part in sentence.parts]
    match sentence.connective:
        case "not":
            return 1 - values[0]
        case "->":
            return largest(1 - values[0], values[1])
        case "<->":
            return largest(smallest(*values), 1 - largest(*values))
    return smallest(*values) if sentence.connective == "and" else largest(*values)
