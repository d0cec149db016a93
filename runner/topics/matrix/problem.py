"""A game in which two players each choose a move at once, and its table of payoffs."""

from collections.abc import Callable, Sequence
from functools import cached_property

from renderers.document import Block, Span, Strong, Table, Text
from renderers.frozen import frozen
from runner.exercise.kind import Problem
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, say
from runner.topics.matrix.algorithms.dominance import SIDES, Moves, Payoffs


@frozen
class MatrixGame(Problem):
    players: Sequence[str]
    moves: Sequence[Sequence[str]]
    """The names of the rows, and of the columns."""
    payoffs: Payoffs
    in_pairs: bool
    """Whether the spec gives both players' payoffs."""
    numerals: Numerals

    @cached_property
    def is_zero_sum(self) -> bool:
        rows, columns = self.payoffs
        return all(own == -columns[j][i] for i, row in enumerate(rows) for j, own in enumerate(row))

    def named(self, side: int, moves: Sequence[int]) -> list[str]:
        return [self.moves[side][move] for move in moves]

    def pair(self, row: int, column: int) -> str:
        return f"({self.moves[0][row]}, {self.moves[1][column]})"

    def givens(self) -> list[Text]:
        first, second = self.players
        choosing = "{first} chooses a row and {second} a column, at the same time."
        if self.in_pairs:
            entries = "An entry has the payoff of {first} and then that of {second}, and each wants its own high."
        else:
            entries = "The game is zero-sum: an entry is what {first} wins and {second} loses."
        return [say(template, first=first, second=second) for template in (choosing, entries)]

    def exhibits(self) -> list[Block]:
        return [self.table(say("The payoffs."))]

    def table(
        self, caption: Text, among: Moves | None = None, is_marked: Callable[[int, int, int], bool] | None = None
    ) -> Table:
        """With `is_marked(side, own move, other's move)`, it shows both payoffs, and a star on each that is marked."""
        rows, columns = among or [range(len(names)) for names in self.moves]

        def payoff(side: int, own: int, other: int) -> Text:
            number = self.numerals.exact(self.payoffs[side][own][other])
            return Strong([number, "*"]) if is_marked and is_marked(side, own, other) else number

        def both(row: int, column: int) -> Text:
            sides = SIDES if self.in_pairs or is_marked else SIDES[:1]
            return joined(payoff(side, *((column, row) if side else (row, column))) for side in sides)

        body: list[list[Text]] = [[self.moves[0][row], *(both(row, column) for column in columns)] for row in rows]
        over: list[Text | Span] = ["", Span(self.players[1], len(columns))]
        return Table([self.players[0], *self.named(1, columns)], body, caption, "l" + "c" * len(columns), over=over)
