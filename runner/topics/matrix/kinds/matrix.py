"""A game given as its table of payoffs."""

import re

from pydantic import Field

from runner.basics.numbers import Number
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, line
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError, quoted, read_each
from runner.reading.likeness import loosely
from runner.reading.model import Name, RawItems, refuse_repeats
from runner.reading.nodes import Items, Node, Scalar
from runner.reading.numbers import number
from runner.topics.matrix.problem import MatrixGame

MOST_MOVES = 20
_IN_BRACKETS = re.compile(r"\(([^,]*),([^,]*)\)")


class MatrixKeys(Kind):
    """Two players each choose a move, at the same time."""

    rows: list[Name] = Field(min_length=1, max_length=MOST_MOVES, description="The first player's moves.")
    columns: list[Name] = Field(min_length=1, max_length=MOST_MOVES, description="The second player's moves.")
    payoffs: list[RawItems] = Field(
        description="A list for each row, with an entry for each column. Every entry is a pair, `[3, 1]` or "
        "`'(3, 1)'`, with the row player's payoff first; or every entry is one number, which that player wins and "
        "the other loses."
    )
    players: list[Name] | None = Field(
        None, min_length=2, max_length=2, description="What the two are called, if not Row and Column."
    )

    def build(self) -> MatrixGame:
        for key in ("rows", "columns", "players"):
            refuse_repeats(self, key, [*map(loosely, getattr(self, key) or ())])
        if len(self.payoffs) != len(self.rows):
            message = f"'payoffs' has {counted(len(self.payoffs), 'list')}; it needs one for each of the 'rows'"
            raise SpecError(self.key_place("payoffs"), message)
        in_pairs = any(
            isinstance(entry, Items) or _IN_BRACKETS.fullmatch(str(entry)) for row in self.payoffs for entry in row
        )
        table = read_each(self.payoffs, lambda row: self._row(row, in_pairs))
        if not in_pairs:
            _report_slashed_pairs([entry for row in self.payoffs for entry in row if isinstance(entry, Scalar)])
        payoffs = [
            [[first for first, _ in row] for row in table],
            [[second for _, second in column] for column in zip(*table, strict=True)],
        ]
        players = self.players or [line("Row"), line("Column")]
        return MatrixGame(
            players, [self.rows, self.columns], payoffs, in_pairs, Numerals.typed_in(self.node("payoffs"))
        )

    def _row(self, row: Items, in_pairs: bool) -> list[tuple[Number, Number]]:
        if len(row) != len(self.columns):
            message = f"this row has {counted(len(row), 'entry', 'entries')}; it needs one for each of the 'columns'"
            raise SpecError(row.place, message + ", with a pair in square brackets, as [3, 1]")
        return [_pair(entry) if in_pairs else (won := _payoff(entry, entry), -won) for entry in row]


def _report_slashed_pairs(entries: list[Scalar]) -> None:
    """Some books write a pair as `3/1`. If every entry has a slash, one that is a whole number gives that away."""
    if all("/" in entry for entry in entries) and (whole := [each for each in entries if number(each) % 1 == 0]):
        told = f"{quoted(whole[0])} is read as one number, in a zero-sum game; write that number, or a pair as [3, 1]"
        ambiguous(whole[0].place, whole[0], told)


def _pair(entry: Node) -> tuple[Number, Number]:
    """`[3, 1]`, or `"(3, 1)"` as textbooks write it."""
    written = _IN_BRACKETS.fullmatch(entry) if isinstance(entry, Scalar) else None
    both = written.groups() if written else entry if isinstance(entry, Items) else ()
    if len(both) != 2:
        raise SpecError(entry.place, "this entry must be a pair, such as [3, 1], unless every entry is one number")
    return _payoff(both[0], entry), _payoff(both[1], entry)


def _payoff(typed: object, entry: Node) -> Number:
    if not isinstance(typed, str):
        raise SpecError(entry.place, "a payoff is a number")
    try:
        return number(typed)
    except ValueError as error:
        raise SpecError(entry.place, str(error)) from None
