"""Sliding tiles, such as the 8-puzzle."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Code, Figure, Text
from renderers.maths import Math, maths
from renderers.pictures import Board, Cell, Gallery
from runner.basics.budget import Budget
from runner.exercise.kind import Kind
from runner.exercise.prose import counted, para, say, series, total
from runner.reading.errors import SpecError
from runner.reading.model import Count, OneOf, Several, refuse_repeats
from runner.topics.search.algorithms.cheapest import Guide
from runner.topics.search.problem import Searchable

MAX_TILES, MOST_PICTURES = 10_000, 48

State = tuple[int, ...]
"""The tiles in reading order; 0 is the blank."""

_MOVES = {"U": (-1, 0, "up"), "D": (1, 0, "down"), "L": (0, -1, "left"), "R": (0, 1, "right")}
_HEURISTICS = {
    "manhattan": "the sum, over the tiles, of the rows and columns between a tile and its place in the goal",
    "misplaced": "the number of tiles that are not in their place in the goal",
}


class SlidingKeys(Kind):
    """Numbered tiles and one blank, 0. A state is named like `7 2 4|5 0 6|8 3 1`."""

    start: list[list[Count]] = Field(min_length=1, description="The rows of tiles at the start.")
    goal: list[list[Count]] = Field(min_length=1, description="The rows of tiles to reach.")
    heuristic: Annotated[str, OneOf(*_HEURISTICS)] | None = Field(
        None, description="Neither counts the blank. Without one, h is 0."
    )
    moves: Several[Annotated[str, OneOf(*_MOVES)]] = Field(
        list(_MOVES), min_length=1, description="The moves of the blank, in the order of successors."
    )

    def build(self) -> "Sliding":
        refuse_repeats(self, "moves", self.moves)
        width = len(self.start[0])
        for key, rows in (("start", self.start), ("goal", self.goal)):
            for i, row in enumerate(rows):
                if len(row) != width:
                    raise SpecError(
                        self.place(key, i),
                        f"this row has {counted(len(row), 'tile')}, but the start's first row has {width}",
                    )
        start, goal = (tuple(tile for row in rows for tile in row) for rows in (self.start, self.goal))
        if len(start) > MAX_TILES:
            raise SpecError(self.place("start"), f"the board is past the limit of {MAX_TILES:,} tiles")
        if 0 not in start or len(set(start)) < len(start):
            raise SpecError(self.place("start"), "the start needs one blank, 0, and no tile twice")
        if sorted(start) != sorted(goal):
            raise SpecError(self.place("goal"), "the goal must have the same tiles as the start, each once")
        return Sliding(start, goal, width, self.heuristic, self.moves)


class Sliding(Searchable):
    def __init__(self, start: State, goal: State, width: int, heuristic: str | None, moves: list[str]) -> None:
        self.start, self.goal, self.width, self.heuristic, self.moves = start, goal, width, heuristic, moves
        self.squares = [divmod(i, width) for i in range(len(start))]
        self.home = dict(zip(goal, self.squares, strict=True))
        index = {square: i for i, square in enumerate(self.squares)}
        self.slides = [
            [(move, index[to]) for move in moves if (to := (row + _MOVES[move][0], column + _MOVES[move][1])) in index]
            for row, column in self.squares
        ]
        self.bulk = 1 + len(start) // 16

    def successors(self, state: State) -> list[tuple[str, State, int]]:
        blank, found = state.index(0), []
        for move, to in self.slides[blank]:
            tiles = list(state)
            tiles[blank], tiles[to] = tiles[to], 0
            found.append((move, tuple(tiles), 1))
        return found

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    def _distances(self, state: State) -> list[int]:
        home = self.home
        return [
            abs(row - home[tile][0]) + abs(column - home[tile][1])
            for tile, (row, column) in zip(state, self.squares, strict=True)
            if tile
        ]

    def _terms(self, state: State) -> list[int]:
        distances = self._distances(state) if self.heuristic else []
        return distances if self.heuristic == "manhattan" else [min(distance, 1) for distance in distances]

    def h(self, state: State) -> int:
        return sum(self._terms(state))

    def h_working(self, state: State) -> list[Math]:
        return [total(self._terms(state))] if self.heuristic else []

    def guide(self, budget: Budget) -> Guide:
        """No move changes the parity, so the start's is that of every state that can be reached."""
        if sum(self._parity()) % 2:
            return Guide(lambda state: None)
        return Guide(lambda state: sum(self._distances(state)))

    def _parity(self) -> tuple[int, int]:
        """The fewest swaps of any two squares that turn the start into the goal, and the blank's distance from home."""
        wanted, tiles, swaps = {tile: i for i, tile in enumerate(self.goal)}, list(self.start), 0
        for i in range(len(tiles)):
            while (j := wanted[tiles[i]]) != i:
                tiles[i], tiles[j], swaps = tiles[j], tiles[i], swaps + 1
        (row, column), (home_row, home_column) = self.squares[self.start.index(0)], self.home[0]
        return swaps, abs(row - home_row) + abs(column - home_column)

    def impossibility(self) -> list[Block]:
        swaps, distance = self._parity()
        if (swaps + distance) % 2 == 0:
            return []
        first, second = (("even", "odd")[n % 2] for n in (swaps, distance))
        argument = (
            "Parity shows that there is no solution. Count the blank as a tile: "
            "every move swaps two tiles. The start "
            "can be turned into the goal by {} of any two tiles, "
            "and every other way to do it has the same parity, so a "
            "solution would need an {} number of moves. "
            "But every move also takes the blank one square nearer to its "
            "place in the goal, or one further, and it starts {} away; "
            "so a solution would need an {} number of moves."
        )
        return [para(argument, counted(swaps, "swap"), first, counted(distance, "square"), second)]

    def _rows(self, state: State) -> list[State]:
        return [state[i : i + self.width] for i in range(0, len(state), self.width)]

    def name(self, state: State) -> str:
        return "|".join(" ".join(map(str, row)) for row in self._rows(state))

    def picture(self, state: State) -> Board | None:
        if len(state) > 144:
            return None
        return Board([[Cell(str(tile)) if tile else Cell(look="wall") for tile in row] for row in self._rows(state)])

    def _gallery(self, states: Sequence[State], labels: Sequence[str], caption: str) -> Figure | None:
        items = [
            (picture, [label]) for state, label in zip(states, labels, strict=True) if (picture := self.picture(state))
        ]
        return (
            Figure(Gallery(items), caption, "; ".join(map(self.name, states)))
            if 0 < len(items) <= MOST_PICTURES
            else None
        )

    def route(self, path: Sequence[State]) -> Figure | None:
        moves = [next(move for move, to, _ in self.successors(a) if to == b) for a, b in pairwise(path)]
        return self._gallery(
            path, ["start", *(f"{n}. {move}" for n, move in enumerate(moves, 1))], "The board after each move."
        )

    def facts(self) -> list[Text]:
        ways = series([f"{_MOVES[move][2]} ({move})" for move in self.moves], "or")
        return [
            say(
                "Slide the tiles of a {} × {} board from the start to the goal.",
                len(self.start) // self.width,
                self.width,
            ),
            say("A move takes the blank one square {}, and costs 1.", ways),
        ]

    def exhibits(self) -> list[Block]:
        figure = self._gallery([self.start, self.goal], ["start", "goal"], "The puzzle. The dark square is the blank.")
        notation = (
            "A state is written row by row, with 0 for the blank: the start is {}. Moves are tried in the order {}."
        )
        blocks: list[Block] = [figure or para("The goal is {}.", Code(self.name(self.goal)))]
        blocks.append(para(notation, Code(self.name(self.start)), ", ".join(self.moves)))
        if self.heuristic:
            blocks.append(
                para("The heuristic {} is {}. The blank is not counted.", maths("h"), _HEURISTICS[self.heuristic])
            )
        return blocks
