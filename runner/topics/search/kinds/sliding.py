"""Sliding tiles, such as the 8-puzzle."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from math import factorial
from operator import getitem
from typing import Annotated

from pydantic import Field

from renderers.document import Block, Code, Figure, Text
from renderers.document.phrases import words
from renderers.maths import Math, maths
from renderers.pictures import Board, BoardCell, Gallery
from runner.basics.budget import Budget
from runner.exercise.kind import Kind
from runner.exercise.prose import counted, joined, para, say, series
from runner.exercise.shortening import total
from runner.reading.errors import SpecError
from runner.reading.model import Count, OneOf, Several, refuse_repeats
from runner.topics.search.algorithms.cheapest import Guide
from runner.topics.search.problem import Searchable

MAX_TILES = 10_000
MOST_TILES_DRAWN = 144
MOST_PICTURES = 48

State = tuple[int, ...]
"""The tiles in reading order; 0 is the blank."""

_MOVES = {"U": (-1, 0, "up"), "D": (1, 0, "down"), "L": (0, -1, "left"), "R": (0, 1, "right")}
_HEURISTICS = {
    "manhattan": "The heuristic {h} is the sum, over the tiles, of the rows and columns between a tile and its place "
    "in the goal. The blank is not counted.",
    "misplaced": "The heuristic {h} is the number of tiles that are not in their place in the goal. "
    "The blank is not counted.",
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


class _Table(dict[int, int]):
    """What each tile counts for on one square, worked out when it is first seen there."""

    def __init__(self, count: Callable[[int], int]) -> None:
        self.count = count

    def __missing__(self, tile: int) -> int:
        return self.setdefault(tile, self.count(tile))


class Sliding(Searchable):
    def __init__(self, start: State, goal: State, width: int, heuristic: str | None, moves: list[str]) -> None:
        self.start = start
        self.goal = goal
        self.width = width
        self.heuristic = heuristic
        self.informed = heuristic is not None
        self.moves = moves
        self.bulk = 1 + len(start) // 16
        self.squares = range(len(start))
        self.home = {tile: square for square, tile in enumerate(goal)}
        self.slides = [self._slides_from(square) for square in self.squares]
        self._distances = [_Table(partial(self._distance, square)) for square in self.squares]
        self._terms = self._distances
        if heuristic == "misplaced":
            self._terms = [_Table(partial(self._is_misplaced, square)) for square in self.squares]

    def _slides_from(self, square: int) -> list[tuple[str, int]]:
        row, column = divmod(square, self.width)
        ends = [(move, row + _MOVES[move][0], column + _MOVES[move][1]) for move in self.moves]
        height = len(self.start) // self.width
        return [(move, r * self.width + c) for move, r, c in ends if 0 <= r < height and 0 <= c < self.width]

    def _apart(self, square: int, other: int) -> int:
        return abs(square // self.width - other // self.width) + abs(square % self.width - other % self.width)

    def _distance(self, square: int, tile: int) -> int:
        return self._apart(square, self.home[tile]) if tile else 0

    def _is_misplaced(self, square: int, tile: int) -> int:
        return min(self._distance(square, tile), 1)

    def successors(self, state: State) -> list[tuple[str, State, int]]:
        blank = state.index(0)
        found = []
        for move, to in self.slides[blank]:
            tiles = list(state)
            tiles[blank] = tiles[to]
            tiles[to] = 0
            found.append((move, tuple(tiles), 1))
        return found

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    def h(self, state: State) -> int:
        return sum(map(getitem, self._terms, state)) if self.heuristic else 0

    def h_working(self, state: State) -> list[Math]:
        terms = [self._terms[square][tile] for square, tile in enumerate(state) if tile]
        return [total(terms)] if self.heuristic else []

    def known_actions(self) -> list[str]:
        return self.moves

    def guide(self, budget: Budget) -> Guide:
        """No move changes the parity, so the start's is that of every state that can be reached."""
        if self.why_unsolvable():
            return Guide(lambda state: None)
        return Guide(lambda state: sum(map(getitem, self._distances, state)))

    def _swaps(self) -> int:
        """The fewest swaps of any two squares that turn the start into the goal."""
        tiles = list(self.start)
        swaps = 0
        for square in self.squares:
            while (home := self.home[tiles[square]]) != square:
                tiles[square], tiles[home] = tiles[home], tiles[square]
                swaps += 1
        return swaps

    def _blank_distance(self) -> int:
        return self._apart(self.start.index(0), self.home[0])

    def why_unsolvable(self) -> tuple[str, int] | None:
        """With all four moves and room to turn, half of all arrangements can be reached."""
        if (self._swaps() + self._blank_distance()) % 2 == 0:
            return None
        roomy = len(self.moves) == len(_MOVES) and 1 < self.width < len(self.start)
        return "parity", factorial(min(len(self.start), 100)) // 2 if roomy else 1

    def impossibility(self) -> list[Block]:
        if not self.why_unsolvable():
            return []
        swaps = self._swaps()
        distance = self._blank_distance()
        parities = words("even"), words("odd")
        return [
            para(
                "Parity shows that there is no solution. Count the blank as a tile: every move swaps two tiles. The "
                "start can be turned into the goal by {swaps} of any two tiles, and every other way to do it has the "
                "same parity, so a solution would need an {by_swaps} number of moves. But every move also takes the "
                "blank one square nearer to its place in the goal, or one further, and it starts {distance} away; so "
                "a solution would need an {by_distance} number of moves.",
                swaps=counted(swaps, "swap"),
                by_swaps=parities[swaps % 2],
                distance=counted(distance, "square"),
                by_distance=parities[distance % 2],
            )
        ]

    def _rows(self, state: State) -> list[State]:
        return [state[i : i + self.width] for i in range(0, len(state), self.width)]

    def name(self, state: State) -> str:
        return "|".join(" ".join(map(str, row)) for row in self._rows(state))

    def short_name(self, state: State) -> str:
        """Tiles of one digit need no spaces between them."""
        return self.name(state).replace(" ", "") if max(state) < 10 else self.name(state)

    def picture(self, state: State) -> Board | None:
        if len(state) > MOST_TILES_DRAWN:
            return None
        return Board(
            [[BoardCell(str(tile)) if tile else BoardCell(look="wall") for tile in row] for row in self._rows(state)]
        )

    def _gallery(self, states: Sequence[State], labels: Sequence[str], caption: Text) -> Figure | None:
        if len(states) > MOST_PICTURES:
            return None
        items = [
            (board, [label]) for state, label in zip(states, labels, strict=True) if (board := self.picture(state))
        ]
        return Figure(Gallery(items), caption, "; ".join(map(self.name, states))) if items else None

    def route(self, path: Sequence[State]) -> Figure | None:
        moves = [next(move for move, to, _ in self.successors(a) if to == b) for a, b in pairwise(path)]
        labels = [words("start"), *(f"{number}. {move}" for number, move in enumerate(moves, 1))]
        return self._gallery(path, labels, say("The board after each move."))

    def story(self) -> list[Text]:
        template = "Slide the tiles of a {rows} × {columns} board from the start to the goal."
        return [say(template, rows=len(self.start) // self.width, columns=self.width)]

    def givens(self) -> list[Text]:
        ways = series([f"{words(_MOVES[move][2])} ({move})" for move in self.moves], "or")
        return [say("A move takes the blank one square {ways}, and costs 1.", ways=ways)]

    def exhibits(self) -> list[Block]:
        caption = say("The puzzle. The square with no number is the blank.")
        figure = self._gallery([self.start, self.goal], [words("start"), words("goal")], caption)
        notation = para(
            "A state is written row by row, with 0 for the blank: the start is {start}. "
            "Moves are tried in the order {moves}.",
            start=Code(self.short_name(self.start)),
            moves=joined(self.moves),
        )
        blocks = [figure or para("The goal is {goal}.", goal=Code(self.name(self.goal))), notation]
        return [*blocks, para(_HEURISTICS[self.heuristic], h=maths("h"))] if self.heuristic else [*blocks]
