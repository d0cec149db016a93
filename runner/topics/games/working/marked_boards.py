"""Positions of k in a row as pictures."""

from collections.abc import Mapping, Sequence

from renderers.document import Figure
from renderers.frozen import frozen
from renderers.pictures import Board, BoardCell
from runner.basics.numbers import bits
from runner.exercise.prose import line, say
from runner.topics.games.algorithms.in_a_row.rules import InARow, Marks


@frozen
class MarkedBoard:
    game: InARow
    sides: tuple[str, str]

    def rows(self, state: Marks) -> list[list[str]]:
        board = self.game.board
        marks = [self.sides[0] * (state[0] >> i & 1) + self.sides[1] * (state[1] >> i & 1) for i in range(board.size)]
        return [marks[i : i + board.columns] for i in range(0, board.size, board.columns)]

    def ringed(self, state: Marks, runs: Sequence[int], letters: Sequence[str]) -> Board:
        columns = self.game.board.columns
        ends = [(divmod(bits(run)[0], columns), divmod(bits(run)[-1], columns)) for run in runs]
        return Board([[BoardCell(mark) for mark in row] for row in self.rows(state)], letters, runs=ends)

    def value_map(self, state: Marks, values: Mapping[str, str], best: list[str]) -> Figure:
        board = self.game.board
        cells = [[BoardCell(mark, "token") if mark else BoardCell() for mark in row] for row in self.rows(state)]
        for cell in bits(board.free(state[0] | state[1])):
            move = self.game.moves[cell]
            row, column = divmod(cell, board.columns)
            cells[row][column] = BoardCell(values[move], "stressed" if move in best else "plain")
        picture = Board(cells, self.game.letters, legend=[(BoardCell(look="stressed"), line("best"))])
        caption = say("Each move's value, written on the square that it marks.")
        return Figure(picture, caption, line("The board with the values that the table lists."))
