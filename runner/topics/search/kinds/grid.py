"""An agent on a map with walls, terrain, pellets and an exit."""

import ast
import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from renderers.document import Block, Code, Figure, Text
from renderers.maths import Math, maths
from renderers.pictures import Board, Cell
from runner.basics.budget import Budget
from runner.basics.numbers import Number, bits
from runner.exercise.kind import Kind
from runner.exercise.prose import agree, cost, counted, para, say, series
from runner.reading.errors import Faults, SpecError, quoted
from runner.reading.maps import TextMap, read_map
from runner.reading.model import Amount, Between, Line, Model, Name, OneOf, Several, Source, refuse_repeats, scalar
from runner.reading.nodes import is_null
from runner.rules import formulas
from runner.rules.expressions import Expression, Scope
from runner.topics.search.algorithms.cheapest import Guide
from runner.topics.search.algorithms.foraging import Foraging, Group
from runner.topics.search.problem import Searchable

MAX_PELLETS = 10_000
MOST_CELLS_DRAWN = 62_500

MOVES = {
    "N": (-1, 0, "north"),
    "S": (1, 0, "south"),
    "W": (0, -1, "west"),
    "E": (0, 1, "east"),
    "NE": (-1, 1, "north-east"),
    "NW": (-1, -1, "north-west"),
    "SE": (1, 1, "south-east"),
    "SW": (1, -1, "south-west"),
}
State = tuple[int, int]
"""A cell of the map with a wall added all round, counted in reading order; and the eaten pellets, as bits."""


def _need(text: str) -> int | None:
    try:
        return None if text.lower() == "all" else Between(0)(text)
    except ValueError:
        raise ValueError(f"this must be a whole number or 'all', not {quoted(text)}") from None


class Terrain(Model):
    """What a symbol of the map stands for."""

    name: Line | None = Field(None, description="What the document calls it.")
    cost: Amount = Field(0, description="Added to every step onto it.")

    @classmethod
    def expand(cls, node: Any) -> Any:
        return {} if is_null(node) else node


class Pellet(Terrain):
    """What a symbol of the map stands for."""

    cost: Amount = Field(0, description="Added to the step that eats one.")
    need: Annotated[
        int | None, scalar(_need, "a number"), WithJsonSchema({"anyOf": [{"type": "integer"}, {"const": "all"}]})
    ] = Field(None, description="How many must be eaten: a number, or `all` (the default).")


class GridKeys(Kind):
    """An agent on a map. A state is its cell and the pellets eaten, named like `(1,4) {g1,r1}`."""

    map: Source = Field(
        description=(
            "Rows of cells: `P` start, `E` exit, `#` wall, `.` empty, and your own symbols. Spaces are optional."
        )
    )
    step_cost: Amount = Field(1, description="The cost of one move.")
    moves: Several[Annotated[str, OneOf(*MOVES)]] = Field(
        ["N", "S", "W", "E"],
        min_length=1,
        description=(
            "The moves, in the order of successors. A diagonal is one step, and only its landing cell matters."
        ),
    )
    pellets: dict[Name, Pellet] = Field(
        {}, description="For each symbol, pellets that are eaten, once, when stepped on."
    )
    terrain: dict[Name, Terrain] = Field({}, description="For each symbol, ground that costs more to step onto.")
    heuristic: Source | None = Field(
        None,
        description="An expression for h, with `agent`, `exit`, `manhattan(a, b)`, `chebyshev(a, b)` and `needed` "
        "(pellets still to eat). Without it, h is 0.",
    )

    def build(self) -> "Grid":
        with Faults() as faults:
            with faults.catch():
                refuse_repeats(self, "moves", self.moves)
            chart = read_map(self.map, "map")
            self._check_symbols(chart, faults)
        return Grid(self, chart.rows)

    def _check_symbols(self, chart: TextMap, faults: Faults) -> None:
        cells, known = "".join(chart.rows), set("PE#.")
        for key, symbols in (("pellets", self.pellets), ("terrain", self.terrain)):
            for typed in symbols:
                if len(symbol := _symbol(typed)) != 1 or symbol in known:
                    message = f"{quoted(typed)} cannot be a symbol; use one character, not P, E, # or . and not twice"
                    faults.add(self.key_place(key, typed), message)
                known.add(symbol)
        for symbol in sorted(set(cells) - known)[:10]:
            advice = "list it under 'pellets' or 'terrain', or use P, E, # or ."
            faults.add(chart.place(cells.index(symbol)), f"unknown symbol {quoted(symbol)} in the map; {advice}")
        for symbol, what in (("P", "start"), ("E", "exit")):
            if cells.count(symbol) > 1:
                faults.add(
                    chart.place(cells.index(symbol, cells.index(symbol) + 1)), f"a second {what}; keep one {symbol}"
                )
        if "P" not in cells:
            faults.add(self.map.place, "the map has no start; put a P on it")
        counts = {typed: cells.count(_symbol(typed)) for typed in self.pellets}
        if "E" not in cells and not any(counts.values()) and set(cells) <= known:
            faults.add(self.map.place, "the map has no goal; put an exit E or pellets on it")
        if sum(counts.values()) > MAX_PELLETS:
            raise SpecError(self.map.place, f"the map is past the limit of {MAX_PELLETS:,} pellets")
        for typed, pellet in self.pellets.items():
            if (pellet.need or 0) > counts[typed]:
                message = f"{pellet.need} of {quoted(typed)} are needed, but the map has {counts[typed]}; lower 'need'"
                faults.add(pellet.place("need"), message)


def _symbol(typed: str) -> str:
    return unicodedata.normalize("NFC", typed)


def manhattan(a: Any, b: Any) -> Any:
    (row, column), (other_row, other_column) = a, b
    return abs(row - other_row) + abs(column - other_column)


def chebyshev(a: Any, b: Any) -> Any:
    (row, column), (other_row, other_column) = a, b
    return max(abs(row - other_row), abs(column - other_column))


class Grid(Searchable):
    def __init__(self, keys: GridKeys, rows: list[str]) -> None:
        self.keys, self.rows, self.width = keys, rows, len(rows[0]) + 2
        self.cells = "#" * self.width + "".join(f"#{row}#" for row in rows) + "#" * self.width
        self.start, self.exit = (self.cells.index("P"), 0), self.cells.find("E")
        self.steps = [(move, MOVES[move][0] * self.width + MOVES[move][1]) for move in keys.moves]
        self.terrain = {
            _symbol(typed): ground for typed, ground in keys.terrain.items() if _symbol(typed) in self.cells
        }
        self.colours = {
            _symbol(typed): pellet for typed, pellet in keys.pellets.items() if _symbol(typed) in self.cells
        }
        self.entry = dict.fromkeys([*"PE.", *self.colours], keys.step_cost)
        self.entry |= {symbol: keys.step_cost + ground.cost for symbol, ground in self.terrain.items()}

        spots = {symbol: [hit.start() for hit in re.finditer(re.escape(symbol), self.cells)] for symbol in self.colours}
        self.pellets = sorted(cell for cells in spots.values() for cell in cells)
        self.labels = {cell: f"{symbol}{n}" for symbol in spots for n, cell in enumerate(spots[symbol], 1)}
        self.food = {cell: (1 << i, self.colours[self.cells[cell]].cost) for i, cell in enumerate(self.pellets)}
        self.groups = [
            Group(
                sum(self.food[c][0] for c in spots[s]),
                pellet.cost,
                len(spots[s]) if pellet.need is None else pellet.need,
            )
            for s, pellet in self.colours.items()
        ]
        self.bulk = 1 + len(self.pellets) // 2000
        self.heuristic = None
        if keys.heuristic:
            scope = Scope(
                ["agent", "needed", "exit"][: 3 if self.exit >= 0 else 2],
                lambda values: f"the state {self.name(values[-1])}",
                numbers=["needed"],
                functions={"manhattan": manhattan, "chebyshev": chebyshev},
            )
            self.heuristic = Expression(keys.heuristic, scope, "number")
            self.h(self.start)

    def successors(self, state: State) -> list[tuple[str, State, Number]]:
        cell, eaten = state
        cells, entry, food, found = self.cells, self.entry, self.food, []
        for move, step in self.steps:
            if (symbol := cells[to := cell + step]) == "#":
                continue
            if to in food and not eaten & food[to][0]:
                found.append((move, (to, eaten | food[to][0]), entry[symbol] + food[to][1]))
            else:
                found.append((move, (to, eaten), entry[symbol]))
        return found

    def is_goal(self, state: State) -> bool:
        return (state[0] == self.exit or self.exit < 0) and not self._needed(state[1])

    def h(self, state: State) -> Number:
        return self.heuristic.evaluate(self._values(state)) if self.heuristic else 0

    def name(self, state: State) -> str:
        row, column = divmod(state[0], self.width)
        eaten = ",".join(self.labels[self.pellets[i]] for i in bits(state[1]))
        return f"({row},{column}) {{{eaten}}}" if eaten else f"({row},{column})"

    def _needed(self, eaten: int) -> int:
        return sum(max(group.need - (eaten & group.members).bit_count(), 0) for group in self.groups)

    def _values(self, state: State) -> tuple[Any, ...]:
        return divmod(state[0], self.width), self._needed(state[1]), divmod(self.exit, self.width), state

    def guide(self, budget: Budget) -> Guide:
        if not self.pellets:
            return Guide(self._as_the_crow_flies())
        cells, entry = self.cells, self.entry
        return Foraging(
            lambda to: [(to - step, entry[cells[to]]) for _, step in self.steps if cells[to - step] != "#"],
            [self.exit] if self.exit >= 0 else [cell for cell, symbol in enumerate(cells) if symbol != "#"],
            self.pellets,
            self.groups,
            self.keys.step_cost,
            budget,
        ).guide()

    def _as_the_crow_flies(self) -> Callable[[State], Number]:
        width, price, (row, column) = self.width, self.keys.step_cost, divmod(self.exit, self.width)
        if any(len(move) == 2 for move in self.keys.moves):
            return lambda state: price * max(abs(state[0] // width - row), abs(state[0] % width - column))
        return lambda state: price * (abs(state[0] // width - row) + abs(state[0] % width - column))

    def h_working(self, state: State) -> list[Math]:
        if not (heuristic := self.heuristic):
            return []
        values = self._values(state)

        def distance(call: ast.Call) -> formulas.Written | None:
            name = ast.unparse(call.func)
            if name not in ("manhattan", "chebyshev"):
                return None
            (a, b), (c, d) = (heuristic.compile(argument)(values) for argument in call.args)
            if name == "manhattan":
                return maths("‹{} − {}› + ‹{} − {}›", a, c, b, d), formulas.SUM
            return maths("max(‹{} − {}›, ‹{} − {}›)", a, c, b, d), formulas.ATOM

        return [formulas.worked(heuristic, values, distance), formulas.worked(heuristic, values)]

    def facts(self) -> list[Text]:
        ways = series([f"{MOVES[move][2]} ({move})" for move in self.keys.moves], "or")
        barred = "into a wall or off the board" if any("#" in row for row in self.rows) else "off the board"
        facts: list[Text] = [
            say("An agent starts at {} on a {} × {} board.", self.name(self.start), len(self.rows), self.width - 2),
            say("It moves {}, never {}.", ways, barred),
            say("A move costs {}.", cost(self.keys.step_cost)),
        ]
        for symbol, ground in self.terrain.items():
            facts.append(say("A step onto {} costs {} more.", ground.name or Code(symbol), cost(ground.cost)))
        needs = []
        for (symbol, pellet), group in zip(self.colours.items(), self.groups, strict=True):
            count, noun = group.members.bit_count(), f"{pellet.name or symbol} pellet"
            price = f"adds {cost(pellet.cost)} to the cost of that move" if pellet.cost else "costs nothing extra"
            there, one = agree(count, "is", "are"), agree(count, "it", "one")
            facts.append(say("There {} {}; eating {} {}.", there, counted(count, noun), one, price))
            if group.need:
                needs.append(f"at least {counted(group.need, noun)}" if group.need < count else f"every {noun}")
        if self.pellets:
            facts.append("A pellet is eaten, and is gone, as soon as the agent steps on it.")
        aims = [say("eat {}", series(needs))] if needs else []
        aims += [say("reach the exit at {}", self.name((self.exit, 0)))] if self.exit >= 0 else []
        return [*facts, say("The goal is to {}.", series(aims, "and then")) if aims else "Every state is a goal."]

    def exhibits(self) -> list[Block]:
        board = self._board(())
        blocks: list[Block] = [para("The board is too large to draw.")]
        if board:
            rows = " / ".join(" ".join(row) for row in self.rows) if len(self.cells) < 500 else "too many to list"
            blocks = [Figure(board, "The board.", f"The board's rows, from the top: {rows}.")]
        notation = say("A state is written as the agent's (row,column), counted from 1 at the top left")
        if self.pellets:
            example = Code(self.name((self.pellets[0], 1)))
            notation += say(", then the pellets eaten so far, as in {}", example)
        notation += say(". Moves are tried in the order {}.", ", ".join(self.keys.moves))
        blocks.append(para("{}", notation))
        if self.heuristic:
            meanings = {
                "manhattan": "manhattan is the number of rows apart plus the number of columns apart",
                "chebyshev": "chebyshev is the larger of the rows apart and the columns apart",
                "needed": "needed is the number of pellets still to be eaten",
            }
            used = [meaning for name, meaning in meanings.items() if name in self.heuristic.names()]
            where = say(", where {}", series(used)) if used else ""
            blocks.append(para("The heuristic is {}{}.", maths("h = {}", formulas.formula(self.heuristic)), where))
        return blocks

    def route(self, path: Sequence[State]) -> Figure | None:
        board, end = self._board(path), self.name((path[-1][0], 0))
        return Figure(board, "The path found.", f"The board with a line from the start to {end}.") if board else None

    def _board(self, path: Sequence[State]) -> Board | None:
        if len(self.rows) * (self.width - 2) > MOST_CELLS_DRAWN:
            return None
        looks = {"P": (Cell("P", "stressed"), "start"), "E": (Cell("E", "stressed"), "exit")}
        looks["#"] = Cell(look="wall"), "wall"
        for symbol, ground in self.terrain.items():
            looks[symbol] = Cell(symbol, "shaded"), f"{ground.name or 'terrain'} (+{cost(ground.cost)})"
        for symbol, pellet in self.colours.items():
            price = f" (+{cost(pellet.cost)})" if pellet.cost else ""
            looks[symbol] = Cell(symbol, "token", pellet.name or ""), f"{pellet.name or symbol} pellet{price}"
        plain = {symbol: cell for symbol, (cell, _) in looks.items()} | {".": Cell()}
        cells = [[plain[symbol] for symbol in row] for row in self.rows]
        for spot, label in self.labels.items():
            cells[spot // self.width - 1][spot % self.width - 1] = Cell(label, "token", plain[self.cells[spot]].colour)
        return Board(
            cells,
            [str(column) for column in range(1, self.width - 1)],
            route=[(cell // self.width - 1, cell % self.width - 1) for cell, _ in path],
            legend=[entry for symbol, entry in looks.items() if any(symbol in row for row in self.rows)],
        )
