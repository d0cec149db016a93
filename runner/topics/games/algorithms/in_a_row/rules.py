"""The game of k in a row: its moves and its evaluation."""

from collections.abc import Sequence

from runner.basics.numbers import Number, bits, magnitude
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.values import Option, Turn

Marks = tuple[int, int, int]
"""MAX's marks and MIN's, as bits; and who has a full run: 1, -1 or 0."""


class InARow:
    symmetry = False
    sides: tuple[str, str]
    """MAX's mark and MIN's."""

    def __init__(self, board: Geometry, scores: Sequence[Number], win: Number | None, start: Marks) -> None:
        """Without a `win`, that is worth the first power of ten above every evaluation."""
        self.board = board
        self.scores = scores
        self.start = start
        self.reach = len(board.runs) * max(map(magnitude, scores), default=0)
        """No evaluation is larger than this."""
        self.win: Number = win or 1
        while not win and self.win <= self.reach:
            self.win *= 10
        self.letters = [chr(ord("a") + column) for column in range(board.columns)]
        self.squares = [f"{letter}{row + 1}" for row in range(board.rows) for letter in self.letters]
        self.moves = self.letters * board.rows if board.gravity else self.squares
        """The move that puts a mark on each cell."""
        self._cells = [(move, 1 << cell) for cell, move in enumerate(self.moves)]
        if board.gravity:
            self._cells.sort()

    def turn(self, state: Marks) -> Turn:
        x, o, winner = state
        if winner or x | o == self.board.everything:
            return Turn.OVER
        return Turn.MAX if x.bit_count() == o.bit_count() else Turn.MIN

    def options(self, state: Marks) -> list[Option]:
        """With `symmetry`, only the first of the moves that lead to one position."""
        if not self.symmetry:
            return self.legal_moves(state)
        firsts: dict[Marks, Option] = {}
        for option in self.legal_moves(state):
            firsts.setdefault(self.identity(option[1]), option)
        return list(firsts.values())

    def identity(self, state: Marks) -> Marks:
        return (*self.board.canonical(state[0], state[1]), state[2]) if self.symmetry else state

    def equivalents(self, state: Marks, move: str) -> list[str]:
        if not self.symmetry:
            return [move]
        leads_to = {name: self.identity(child) for name, child, _ in self.legal_moves(state)}
        return [name for name, child in leads_to.items() if child == leads_to[move]]

    def legal_moves(self, state: Marks) -> list[Option]:
        x, o, _ = state
        first = x.bit_count() == o.bit_count()
        free = self.board.free(x | o)
        lacking = ~(x if first else o)
        needs = {run & lacking for run in self.board.runs}
        if first:
            return [(move, (x | bit, o, 1 if bit in needs else 0), 1) for move, bit in self._cells if bit & free]
        return [(move, (x, o | bit, -1 if bit in needs else 0), 1) for move, bit in self._cells if bit & free]

    def value(self, state: Marks) -> Number:
        """A win, a draw, or the scores of MAX's unblocked runs less those of MIN's."""
        x, o, winner = state
        if winner or x | o == self.board.everything:
            return winner * self.win
        total: Number = 0
        for run in self.board.runs:
            if run & x:
                if not run & o:
                    total += self.scores[(run & x).bit_count() - 1]
            elif run & o:
                total -= self.scores[(run & o).bit_count() - 1]
        return total

    def rows(self, state: Marks) -> list[list[str]]:
        board = self.board
        marks = [self.sides[0] * (state[0] >> i & 1) + self.sides[1] * (state[1] >> i & 1) for i in range(board.size)]
        return [marks[i : i + board.columns] for i in range(0, board.size, board.columns)]

    def empty_squares(self, state: Marks) -> int:
        return self.board.size - (state[0] | state[1]).bit_count()

    def full_runs(self, state: Marks) -> list[int]:
        return [run for run in self.board.runs if run & state[0] == run or run & state[1] == run] if state[2] else []

    def run_name(self, run: int) -> str:
        cells = bits(run)
        return "–".join(dict.fromkeys([self.squares[cells[0]], self.squares[cells[-1]]]))

    def may_outrank_a_win(self, state: Marks, depth: int, most: int = 3000) -> bool:
        """False if a search to this depth is sure to meet no win, or no evaluation as large as one."""
        if self.win > self.reach or depth >= self.empty_squares(state):
            return False
        level = {state}
        wins = False
        for _ in range(depth):
            if len(level) * self.empty_squares(state) > most:
                return max(state[0].bit_count(), state[1].bit_count()) + (depth + 1) // 2 >= self.board.k
            level = {child for each in level if not each[2] for _, child, _ in self.options(each)}
            wins = wins or any(winner for _, _, winner in level)
        return wins and any(magnitude(self.value(each)) >= self.win for each in level if not each[2])
