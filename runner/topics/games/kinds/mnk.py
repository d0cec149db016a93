"""k in a row on a board of m rows and n columns."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Code, Figure, Text
from renderers.pictures import Board, Cell
from runner.basics.budget import Budget
from runner.basics.numbers import Number, bits, magnitude
from runner.exercise.kind import Kind
from runner.exercise.prose import cost, counted, para, say, series, signed
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.maps import read_map
from runner.reading.model import Amount, Between, Exact, Name, Several, Source
from runner.topics.games.algorithms.in_a_row.engine import PROVABLE_CELLS, Engine
from runner.topics.games.algorithms.in_a_row.geometry import Geometry
from runner.topics.games.algorithms.in_a_row.lookahead import Lookahead
from runner.topics.games.algorithms.in_a_row.proofs import Prover
from runner.topics.games.algorithms.playing import Choice
from runner.topics.games.algorithms.values import Depth, Option, Turn
from runner.topics.games.problem import IllegalMove, Paint, Playable
from runner.topics.games.working import line_scores

MAX_SIDE = 26

State = tuple[int, int, int]
"""MAX's marks and MIN's, as bits; and who has a full run: 1, -1 or 0."""


class MnkKeys(Kind):
    """Players in turn mark a square, and k in a row wins. The move `c2` is column c, row 2 from the top."""

    rows: Annotated[int, Between(1, MAX_SIDE)] = Field(description="The board's height.")
    columns: Annotated[int, Between(1, MAX_SIDE)] = Field(description="The board's width.")
    k: Annotated[int, Between(1, MAX_SIDE)] = Field(description="How many marks in a row, column or diagonal win.")
    marks: list[Name] = Field(["X", "O"], description="The players' marks, one character each, MAX's first.")
    board: Source | None = Field(
        None, description="A position to start from, in rows with `.` for empty. The counts say whose turn it is."
    )
    line_scores: Several[Exact] | None = Field(
        None,
        description=(
            "What a run with 1, 2, ... k − 1 marks of one player alone scores. The default is 1, 10, 100, ..."
        ),
    )
    win_score: Amount | None = Field(
        None,
        description=("What a win is worth. The default is the first power of ten above runs × the largest line score."),
    )

    def build(self) -> "Mnk":
        with Faults() as faults:
            if (
                len(set(self.marks)) != 2
                or len(self.marks) != 2
                or any(len(mark) != 1 or mark == "." for mark in self.marks)
            ):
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
        board = Geometry(self.rows, self.columns, self.k)
        scores = [10**i for i in range(self.k - 1)] if self.line_scores is None else self.line_scores
        reach, ample = len(board.runs) * max(map(magnitude, scores), default=0), 1
        while ample <= reach:
            ample *= 10
        return Mnk(board, (self.marks[0], self.marks[1]), scores, self.win_score or ample, ample, self._start(board))

    def _start(self, board: Geometry) -> State:
        if not self.board:
            return 0, 0, 0
        chart = read_map(self.board, "board")
        if (len(chart.rows), len(chart.rows[0])) != (self.rows, self.columns):
            size = f"{counted(len(chart.rows), 'row')} and {counted(len(chart.rows[0]), 'column')}"
            raise SpecError(
                self.board.place, f"the board has {size}, but 'rows' and 'columns' say {self.rows} and {self.columns}"
            )
        cells, stones = "".join(chart.rows), [0, 0]
        players = {mark.swapcase(): i for i, mark in enumerate(self.marks)} | {
            mark: i for i, mark in enumerate(self.marks)
        }
        for cell, symbol in enumerate(cells):
            if symbol in players:
                stones[players[symbol]] |= 1 << cell
            elif symbol != ".":
                raise SpecError(chart.place(cell), f"unknown mark {quoted(symbol)}; use {', '.join(self.marks)} or '.'")
        (x, o), (first, second) = stones, self.marks
        if (ahead := x.bit_count() - o.bit_count()) not in (0, 1):
            counts = f"{x.bit_count()} {first} and {o.bit_count()} {second}"
            raise SpecError(
                self.board.place, f"this board is impossible: it has {counts}, but {first} starts and they take turns"
            )
        full = [[run for run in board.runs if run & mine == run] for mine in stones]
        if full[ahead] or (
            full[1 - ahead] and not any(all(run >> i & 1 for run in full[1 - ahead]) for i in range(board.size))
        ):
            raise SpecError(self.board.place, "this board is impossible: play would have stopped at an earlier win")
        return x, o, bool(full[0]) - bool(full[1])


class Mnk(Playable):
    def __init__(
        self, board: Geometry, marks: tuple[str, str], scores: Sequence[Number], win: Number, ample: int, start: State
    ) -> None:
        self.board, self.sides, self.scores, self.win, self.ample, self.start = (
            board,
            marks,
            scores,
            win,
            ample,
            start,
        )
        self.letters = [chr(ord("a") + column) for column in range(board.columns)]
        self.names = [f"{letter}{row + 1}" for row in range(board.rows) for letter in self.letters]
        self.bulk = 1 + board.size // 50

    def turn(self, state: State) -> Turn:
        x, o, winner = state
        if winner or x | o == self.board.everything:
            return Turn.OVER
        return Turn.MAX if x.bit_count() == o.bit_count() else Turn.MIN

    def options(self, state: State) -> list[Option]:
        x, o, _ = state
        first, found = x.bit_count() == o.bit_count(), list[Option]()
        for cell, runs in enumerate(self.board.through):
            if not (x | o) >> cell & 1:
                mine, won = (x if first else o) | 1 << cell, 0
                for run in runs:
                    if run & mine == run:
                        won = 1
                found.append((self.names[cell], (mine, o, won) if first else (x, mine, -won), 1))
        return found

    def value(self, state: State) -> Number:
        """A win, a draw, or the scores of MAX's unblocked runs less those of MIN's."""
        x, o, winner = state
        if winner or x | o == self.board.everything:
            return winner * self.win
        total: Number = 0
        for run in self.board.runs:
            if run & x and not run & o:
                total += self.scores[(run & x).bit_count() - 1]
            elif run & o and not run & x:
                total -= self.scores[(run & o).bit_count() - 1]
        return total

    def valuer(self, budget: Budget) -> "FastValuer":
        return FastValuer(self, budget)

    def choose(self, state: State, depth: Depth, budget: Budget) -> Choice:
        mine, theirs, sign = _from_the_mover(state)
        cell, value, looked = Engine(self.board, self.scores, self.win, budget).choose(mine, theirs, depth)
        return Choice(self.names[cell], sign * value, looked)

    def method(self, state: State, depth: Depth, positions: int) -> list[Block]:
        work = f"The proof took {counted(positions, 'position')}." if positions else "Here no move needs a search."
        if depth is not None and depth < self.board.size - (state[0] | state[1]).bit_count():
            how = (
                "Each move is valued by minimax, looking {} ahead and evaluating the positions there. "
                "A win is worth {}."
            )
            return [para(how, counted(depth, "move"), self.win)]
        how = (
            "These values are proved, not estimated. For each move, two searches ask whether {} can force a win and "
            "whether {} can; if neither can, it is a draw. A search stops as soon as the defender is safe. That is so "
            "if each line still open to the attacker has a pair of squares of its own, since the defender can answer "
            "one with the other; or if those lines are too few and too empty, by the Erdős–Selfridge bound. "
            "Symmetric moves are searched once. {}"
        )
        return [para(how, *self.sides, work)]

    def meaning(self, value: Number, depth: Depth) -> str:
        if depth is not None and (abs(value) != self.win or self.win < self.ample):
            return ""
        return f" With best play, {f'{self.sides[value < 0]} wins' if value else 'the game is a draw'}."

    def sources(self) -> list[Any]:
        return [Engine, Lookahead, Prover]

    def cautions(self, depth: Depth) -> list[str]:
        if depth is None or self.win >= self.ample:
            return []
        return [
            f"win_score {self.win} is below {self.ample}, so an evaluation may outrank a win; leave it out, or raise it"
        ]

    def evaluation(self, state: State) -> list[Block]:
        return line_scores.write_up(self, state)

    def scoring(self) -> list[Block]:
        return line_scores.in_brief(self)

    def _marks(self, state: State) -> list[list[str]]:
        marks = [
            self.sides[0] * (state[0] >> i & 1) + self.sides[1] * (state[1] >> i & 1) for i in range(self.board.size)
        ]
        return [marks[i : i + self.board.columns] for i in range(0, self.board.size, self.board.columns)]

    def full_runs(self, state: State) -> list[int]:
        return [run for run in self.board.runs if run & state[0] == run or run & state[1] == run] if state[2] else []

    def run_name(self, run: int) -> str:
        return "–".join(dict.fromkeys([self.names[bits(run)[0]], self.names[bits(run)[-1]]]))

    def label(self, state: State) -> list[str]:
        return [" ".join(mark or "." for mark in row) for row in self._marks(state)]

    def picture(self, state: State) -> Board:
        return self.ringed(state, self.full_runs(state), self.letters)

    def ringed(self, state: State, runs: Sequence[int], letters: Sequence[str]) -> Board:
        ends = [(divmod(bits(run)[0], self.board.columns), divmod(bits(run)[-1], self.board.columns)) for run in runs]
        return Board([[Cell(mark) for mark in row] for row in self._marks(state)], letters, runs=ends)

    def value_map(self, state: State, values: Mapping[str, Number], best: list[str]) -> Figure:
        names = iter(self.names)
        cells = [
            [
                Cell(mark, "token") if mark else Cell(signed(values[name]), "stressed" if name in best else "plain")
                for mark, name in zip(row, names, strict=False)
            ]
            for row in self._marks(state)
        ]
        board = Board(cells, self.letters, legend=[(Cell(look="stressed"), "best")])
        return Figure(
            board, "Each move's value, written on its square.", "The board with the values that the table lists."
        )

    def notation(self) -> str:
        return "the board"

    def ending(self, state: State) -> Text:
        if not state[2]:
            return "The board is full, so the game is a draw."
        return say(
            "{} wins with the line {}.", self.sides[state[2] < 0], series(map(self.run_name, self.full_runs(state)))
        )

    def screen(self, state: State, paint: Paint) -> str:
        shown = {"": ".", self.sides[0]: paint(self.sides[0], Turn.MAX), self.sides[1]: paint(self.sides[1], Turn.MIN)}
        rows = [f"{i:>2}  {'  '.join(shown[mark] for mark in row)}" for i, row in enumerate(self._marks(state), 1)]
        return "\n".join([f"    {'  '.join(self.letters)}", *rows])

    def move_help(self, state: State) -> str:
        return "Type a square as its column and row, such as 'b1', or as row and column numbers, such as '1 2'."

    def spelled(self, state: State, typed: str) -> str:
        if match := re.fullmatch(r"\(?([0-9]{1,3})[,;\s]+([0-9]{1,3})\)?|([0-9])([0-9])", typed):
            row, column = (int(digits) for digits in match.groups() if digits)
        elif match := re.fullmatch(r"([a-z])\s*([0-9]{1,3})", typed.lower()):
            row, column = int(match[2]), ord(match[1]) - ord("a") + 1
        else:
            raise IllegalMove(f"{quoted(typed)} is not a square; name one from a1 to {self.names[-1]}")
        if not (1 <= row <= self.board.rows and 1 <= column <= self.board.columns):
            raise IllegalMove(f"{typed} is off the board, which runs from a1 to {self.names[-1]}")
        name = self.names[(row - 1) * self.board.columns + column - 1]
        if mark := self._marks(state)[row - 1][column - 1]:
            raise IllegalMove(f"{name} is already taken by {mark}; choose an empty square")
        return name

    def facts(self) -> list[Text]:
        return [
            say(
                "{} and {} take turns to mark an empty square of a {} × {} board.",
                *self.sides,
                self.board.rows,
                self.board.columns,
            ),
            say("{} starts.", self.sides[0]) if not self.start[0] else "The game has reached the position shown.",
            say(
                "The first to have {} in a row, column or diagonal wins; a full board without that is a draw.",
                self.board.k,
            ),
        ]

    def exhibits(self) -> list[Block]:
        figure = Figure(
            self.picture(self.start), "The board.", f"The board's rows: {' / '.join(self.label(self.start))}"
        )
        square = para("A square is named by its column and row: {} is the top left.", Code("a1"))
        values = say("{} is MAX and {} is MIN, so a win for {} is worth {}", *self.sides, self.sides[0], cost(self.win))
        return [figure, square, para("{}, a win for {} {}, and a draw 0.", values, self.sides[1], cost(-self.win))]


def _from_the_mover(state: State) -> tuple[int, int, int]:
    """The mover's marks, the other's, and the sign that turns the mover's values into MAX's."""
    x, o, _ = state
    return (x, o, 1) if x.bit_count() == o.bit_count() else (o, x, -1)


class FastValuer:
    """The engine, in terms of the game's states."""

    def __init__(self, game: Mnk, budget: Budget) -> None:
        self.game, self.engine = game, Engine(game.board, game.scores, game.win, budget)
        if game.board.size > PROVABLE_CELLS:  # most proofs are then hopeless, so give up in seconds, not a minute
            self.engine.prover.cost *= 5

    def value(self, state: State, depth: Depth) -> Number:
        if depth == 0 or self.game.turn(state) is Turn.OVER:
            return self.game.value(state)
        mine, theirs, sign = _from_the_mover(state)
        return sign * self.engine.value(mine, theirs, depth)

    def best(self, state: State, depth: Depth) -> str:
        return self.game.names[self.engine.best(*_from_the_mover(state)[:2], depth)]
