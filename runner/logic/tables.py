"""Truth tables. A column is one integer, whose bit r is its value in row r, counted from 0."""

from collections.abc import Sequence
from functools import reduce
from operator import and_, or_

from runner.basics.budget import Budget
from runner.logic.sentences import Joined, Sentence
from runner.logic.terms import CompoundTerm

MOST_SYMBOLS = 24
_ROWS_TO_A_NODE = 2**14


def row_values(symbols: int, row: int, true_first: bool) -> list[bool]:
    """The rows count in binary, so the last symbol changes fastest."""
    return [bool(row >> place & 1) != true_first for place in reversed(range(symbols))]


def first_rows(column: int, most: int) -> list[int]:
    """The first rows in which a column is true."""
    rows: list[int] = []
    while column and len(rows) < most:
        rows.append((column & -column).bit_length() - 1)
        column &= column - 1
    return rows


class TruthTable:
    def __init__(self, symbols: Sequence[CompoundTerm], true_first: bool, budget: Budget) -> None:
        self.symbols = symbols
        self.true_first = true_first
        self.rows = 1 << len(symbols)
        self._budget = budget
        self._always = (1 << self.rows) - 1
        self._inputs = {symbol: self._alternating(self.rows >> place) for place, symbol in enumerate(symbols, 1)}

    def _alternating(self, run: int) -> int:
        column = ((1 << run) - 1) << (0 if self.true_first else run)
        while (run := 2 * run) < self.rows:
            column |= column << run
        return column

    def column(self, sentence: Sentence) -> int:
        self._budget.spend(1 + self.rows // _ROWS_TO_A_NODE)
        match sentence:
            case CompoundTerm():
                return self._inputs[sentence]
            case Joined("not", (part,)):
                return self._always ^ self.column(part)
            case Joined("and", parts):
                return reduce(and_, map(self.column, parts), self._always)
            case Joined("or", parts):
                return reduce(or_, map(self.column, parts))
            case Joined("->", (premise, conclusion)):
                return (self._always ^ self.column(premise)) | self.column(conclusion)
            case Joined("<->", (left, right)):
                return self._always ^ self.column(left) ^ self.column(right)
        return self._always if sentence else 0

    def model(self, row: int) -> dict[CompoundTerm, bool]:
        return dict(zip(self.symbols, row_values(len(self.symbols), row, self.true_first), strict=True))


def holds(sentence: Sentence, model: dict[CompoundTerm, bool]) -> bool:
    """The value of a sentence in one row."""
    if isinstance(sentence, CompoundTerm):
        return model[sentence]
    if not isinstance(sentence, Joined):
        return bool(sentence)
    values = [holds(part, model) for part in sentence.parts]
    match sentence.connective:
        case "not":
            return not values[0]
        case "->":
            return not values[0] or values[1]
        case "<->":
            return values[0] == values[1]
    return all(values) if sentence.connective == "and" else any(values)
