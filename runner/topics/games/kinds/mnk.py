"""k in a row on a board of m rows and n columns."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Code, Figure, Paragraph, Text
from renderers.pictures import Board, BoardCell
from runner.basics.budget import Budget
from runner.basics.numbers import Number, bits
from runner.exercise.answer import Context
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, line, say, series
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Faults, Place, quoted
from runner.reading.model import Amount, Between, Exact, Flag, Name, RawNode, Several
from runner.topics.games.algorithms.in_a_row.common import DepthSearch
from runner.topics.games.algorithms.in_a_row.engine import Engine
from runner.topics.games.algorithms.in_a_row.falling import FallingEngine, FallingSearch
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.in_a_row.lookahead import Lookahead
from runner.topics.games.algorithms.in_a_row.proofs import Prover
from runner.topics.games.algorithms.in_a_row.rules import InARow, Marks
from runner.topics.games.algorithms.playing import Choice
from runner.topics.games.algorithms.values import Depth, Turn, Valuer
from runner.topics.games.parsing.boards import read_position
from runner.topics.games.parsing.moves import IllegalMove
from runner.topics.games.problem import GameProblem, Paint
from runner.topics.games.problem.value_format import ValueFormat
from runner.topics.games.working import line_scores

LONGEST_SIDE = 26


class MnkKeys(Kind):
    """Players in turn mark a square, and k in a row wins. The move `c2` is column c, row 2 from the top."""

    rows: Annotated[int, Between(1, LONGEST_SIDE)] = Field(description="The board's height.")
    columns: Annotated[int, Between(1, LONGEST_SIDE)] = Field(description="The board's width.")
    k: Annotated[int, Between(1, LONGEST_SIDE)] = Field(description="How many marks in a row, column or diagonal win.")
    marks: list[Name] = Field(["X", "O"], description="The players' marks, one character each, MAX's first.")
    board: RawNode | None = Field(
        None,
        description="A position to start from, as a text or a list of rows, with `.` for empty. "
        "The counts say whose turn it is.",
    )
    gravity: Flag = Field(
        False, description="Whether a mark falls to the lowest empty square. A move is then a column's letter."
    )
    symmetry: Flag = Field(
        False,
        description="Whether positions that are the same when the board is turned or mirrored are one. Of the moves "
        "that lead to such positions, a tree then has only the first.",
    )
    line_scores: Several[Exact] | None = Field(
        None,
        description="What a run with 1, 2, ... k − 1 marks of one player alone scores. The default is 1, 10, 100, ...",
    )
    win_score: Amount | None = Field(
        None,
        description="What a win is worth. The default is the first power of ten above runs × the largest line score.",
    )

    def build(self) -> "Mnk":
        with Faults() as faults:
            if len(self.marks) != 2 or len({mark for mark in self.marks if len(mark) == 1} - {"."}) != 2:
                faults.add(self.place("marks"), "'marks' is two different characters other than '.', such as [X, O]")
            if self.k > max(self.rows, self.columns):
                faults.add(self.place("k"), f"{self.k} in a row does not fit on this board; lower 'k'")
            if self.line_scores is not None and len(self.line_scores) != self.k - 1:
                needed = counted(self.k - 1, "number")
                faults.add(
                    self.place("line_scores"),
                    f"'line_scores' needs {needed}, as k is {self.k}; a full run is worth 'win_score'",
                )
            if self.win_score == 0:
                faults.add(self.place("win_score"), "'win_score' must be more than 0, which is a draw")
        return Mnk(self)


class Mnk(InARow, GameProblem):
    def __init__(self, keys: MnkKeys) -> None:
        board = Geometry(keys.rows, keys.columns, keys.k, keys.gravity)
        scores = [10**i for i in range(keys.k - 1)] if keys.line_scores is None else keys.line_scores
        start = read_position(keys.board, board, keys.marks) if keys.board else (0, 0, 0)
        super().__init__(board, scores, keys.win_score, start)
        self.sides = (keys.marks[0], keys.marks[1])
        self.numerals = Numerals.typed_in(keys.node())
        self.symmetry = keys.symmetry
        self.bulk = 1 + (board.size**2 // 40 if keys.symmetry else board.size // 50)

    def valuer(self, budget: Budget) -> Valuer:
        return FallingEngine(self, budget) if self.board.gravity else Engine(self, budget, hasty=True)

    def choose(self, state: Marks, depth: Depth, budget: Budget) -> Choice:
        return (FallingEngine if self.board.gravity else Engine)(self, budget).choose(state, depth)

    def is_beyond_reach(self, state: Marks, depth: Depth) -> bool:
        """Each of these boards has been tried. With a larger k, or a few marks made, some have a short proof."""
        board = self.board
        whole_game = state == (0, 0, 0) and (depth is None or depth >= board.size)
        return whole_game and 4 <= board.k <= min(6, board.rows - 2, board.columns - 2)

    def method(self, state: Marks, depth: Depth, positions: int, context: Context) -> list[Block]:
        return line_scores.method(self, state, depth, positions, context)

    def value_map(self, state: Marks, values: Mapping[str, str], best: list[str]) -> list[Block]:
        every = {same: value for move, value in values.items() for same in self.equivalents(state, move)}
        best = [same for move in best for same in self.equivalents(state, move)]
        cells = [[BoardCell(mark, "token") if mark else BoardCell() for mark in row] for row in self.rows(state)]
        for cell in bits(self.board.free(state[0] | state[1])):
            move = self.moves[cell]
            row, column = divmod(cell, self.board.columns)
            cells[row][column] = BoardCell(every[move], "stressed" if move in best else "plain")
        picture = Board(cells, self.letters, legend=[(BoardCell(look="stressed"), line("best"))])
        caption = say("Each move's value, written on the square that it marks.")
        return [Figure(picture, caption, line("The board with the values that the table lists."))]

    def meaning(self, value: Number, depth: Depth) -> Text:
        if depth is not None and (value not in (self.win, -self.win) or self.win <= self.reach):
            return ""
        if not value:
            return say("With best play, the game is a draw.")
        return say("With best play, {winner} wins.", winner=self.sides[value < 0])

    def sources(self) -> list[Any]:
        return [DepthSearch, *([FallingSearch] if self.board.gravity else [Engine, Lookahead, Prover])]

    def check_evaluation(self, state: Marks, depth: int, place: Place) -> None:
        if self.may_outrank_a_win(state, depth):
            message = f"with win_score {self.win}, an evaluation at this depth may outrank a win"
            ambiguous(place, "win_score", f"{message}; leave 'win_score' out, or raise it above {self.reach}")

    def evaluation(self, state: Marks, context: Context) -> list[Block]:
        return line_scores.write_up(self, state, context)

    def scoring(self) -> list[Text]:
        return line_scores.in_brief(self, ValueFormat(self.numerals))

    def label(self, state: Marks) -> list[str]:
        return [" ".join(mark or "." for mark in row) for row in self.rows(state)]

    def picture(self, state: Marks) -> Board:
        return line_scores.ringed(self, state, [], self.letters)

    def outcome_picture(self, state: Marks) -> Board:
        return line_scores.ringed(self, state, self.full_runs(state), self.letters)

    def move_order(self) -> Text:
        if self.board.gravity:
            return say("A node's children stand in the order of the columns.")
        return say("A node's children stand in the order of the squares, row by row from the top left.")

    def notation(self) -> Text:
        return say("With each node is its board.")

    def winner(self, state: Marks) -> Turn | None:
        return {1: Turn.MAX, -1: Turn.MIN}.get(state[2])

    def ending(self, state: Marks) -> Text:
        if not state[2]:
            return say("The board is full, so the game is a draw.")
        runs = series(map(self.run_name, self.full_runs(state)))
        return say("{winner} wins with the line {line}.", winner=self.sides[state[2] < 0], line=runs)

    def screen(self, state: Marks, paint: Paint) -> str:
        first, second = self.sides
        shown = {"": ".", first: paint(first, Turn.MAX), second: paint(second, Turn.MIN)}
        rows = [f"{i:>2}  {'  '.join(shown[mark] for mark in row)}" for i, row in enumerate(self.rows(state), 1)]
        return "\n".join([f"    {'  '.join(self.letters)}", *rows])

    def move_help(self) -> str:
        if self.board.gravity:
            return "Type a column's letter or number, such as 'a' or '1'."
        return "Type a square as its column and row, such as 'b1', or as row and column numbers, such as '1 2'."

    def spelled(self, state: Marks, typed: str) -> str:
        return self._column(state, typed) if self.board.gravity else self._square(state, typed)

    def _column(self, state: Marks, typed: str) -> str:
        numbers = {str(number): letter for number, letter in enumerate(self.letters, 1)}
        letter = numbers.get(typed, typed.lower())
        if letter not in self.letters:
            raise IllegalMove(f"{quoted(typed)} is not a column; with gravity, name one from a to {self.letters[-1]}")
        if self.rows(state)[0][self.letters.index(letter)]:
            raise IllegalMove(f"column {letter} is full; choose another")
        return letter

    def _square(self, state: Marks, typed: str) -> str:
        if match := re.fullmatch(r"\(?([0-9]{1,3})[,;\s]+([0-9]{1,3})\)?|([0-9])([0-9])", typed):
            row, column = (int(digits) for digits in match.groups() if digits)
        elif match := re.fullmatch(r"([a-z])\s*([0-9]{1,3})", typed.lower()):
            row = int(match[2])
            column = ord(match[1]) - ord("a") + 1
        else:
            raise IllegalMove(f"{quoted(typed)} is not a square; name one from a1 to {self.squares[-1]}")
        if not (1 <= row <= self.board.rows and 1 <= column <= self.board.columns):
            raise IllegalMove(f"{typed} is off the board, which runs from a1 to {self.squares[-1]}")
        name = self.squares[(row - 1) * self.board.columns + column - 1]
        if mark := self.rows(state)[row - 1][column - 1]:
            raise IllegalMove(f"{name} is already taken by {mark}; choose an empty square")
        return name

    def givens(self) -> list[Text]:
        board = self.board
        first, second = self.sides
        playing = "{first} and {second} take turns to mark an empty square of a {rows} × {columns} board."
        if board.gravity:
            playing = (
                "{first} and {second} take turns to drop a mark into a column of a {rows} × {columns} board, "
                "where it falls to the lowest empty square."
            )
        begun = say(
            "The game has reached the position shown, with {player} to move.", player=self.mover(self.turn(self.start))
        )
        if self.turn(self.start) is Turn.OVER:
            begun = say("The game has reached the position shown.")
        return [
            say(playing, first=first, second=second, rows=board.rows, columns=board.columns),
            begun if self.start[0] else say("{first} starts.", first=first),
            say(
                "The first to have {k} in a row, column or diagonal wins; a full board without that is a draw.",
                k=board.k,
            ),
            *self._symmetry_rule(),
        ]

    def _symmetry_rule(self) -> list[Text]:
        if not self.symmetry:
            return []
        if self.board.gravity:
            return [
                say("Positions that are mirror images, left to right, count as one."),
                say("Of moves that lead to such positions, only the leftmost is considered."),
            ]
        return [
            say("Positions that are the same when the board is turned or mirrored count as one."),
            say("Of moves that lead to such positions, only the first is considered, row by row from the top left."),
        ]

    def exhibits(self) -> list[Block]:
        first, second = self.sides
        naming = say("A square is named by its column and row: {corner} is the top left.", corner=Code("a1"))
        if self.board.gravity:
            naming = say("A move is named by its column's letter.")
        values = say(
            "{first} is MAX and {second} is MIN, so a win for {first} is worth {win}, a win for {second} {loss}, "
            "and a draw 0.",
            first=first,
            second=second,
            win=ValueFormat(self.numerals).of(self.win),
            loss=ValueFormat(self.numerals).of(-self.win),
        )
        alt = line("The board's rows: {rows}", rows=" / ".join(self.label(self.start)))
        return [Figure(self.picture(self.start), say("The board."), alt), Paragraph(naming), Paragraph(values)]
