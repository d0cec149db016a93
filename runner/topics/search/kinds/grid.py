"""The keys of an agent on a map with walls, terrain, pellets and an exit."""

import re
import unicodedata
from typing import Annotated, Any

from pydantic import Field, WithJsonSchema

from renderers.pictures import Square
from runner.exercise.kind import Kind
from runner.reading.ambiguity import MOST_REPORTED, ambiguous
from runner.reading.errors import Faults, Place, SpecError, quoted, read_each
from runner.reading.likeness import appearance, loosely
from runner.reading.model import (
    ANY_SCALAR,
    Amount,
    Between,
    Flag,
    Line,
    Model,
    Name,
    OneOf,
    RawNode,
    Several,
    Source,
    refuse_repeats,
    scalar,
)
from runner.reading.nodes import Items, Node, is_null, scalars
from runner.topics.search.kinds.grids.layout import MOVES, Layout, Pellets, Terrain
from runner.topics.search.kinds.grids.world import Grid
from runner.topics.search.parsing.mazes import FOOD, NOTATIONS, SCENERY, Maze, read_maze
from runner.topics.search.problem import as_typed

MAX_PELLETS = 10_000


def _need(text: str) -> int | None:
    try:
        return None if text.lower() == "all" else Between(0)(text)
    except ValueError:
        raise ValueError(f"this must be a whole number or 'all', not {quoted(text)}") from None


class TerrainKeys(Model):
    """What a symbol of the map stands for."""

    name: Line | None = Field(None, description="What the document calls it.")
    cost: Amount = Field(0, description="Added to every step onto it.")

    @classmethod
    def expand(cls, node: Any) -> Any:
        return {} if is_null(node) else node


class PelletKeys(TerrainKeys):
    """What a symbol of the map stands for."""

    cost: Amount = Field(0, description="Added to the step that eats one.")
    need: Annotated[
        int | None, scalar(_need, "a number"), WithJsonSchema({"anyOf": [{"type": "integer"}, {"const": "all"}]})
    ] = Field(None, description="How many must be eaten: a number, or `all` (the default).")


class GridKeys(Kind):
    """An agent on a map. A state is its cell and the pellets eaten, named like `(1,4) {g1,r1}`."""

    map: Annotated[RawNode, WithJsonSchema({"anyOf": [ANY_SCALAR, {"type": "array"}]})] = Field(
        description="Rows of cells, as a text or a list: `P` start, `E` exit, `#` wall, `.` empty, and your symbols."
    )
    notation: Annotated[str, OneOf(*NOTATIONS)] | None = Field(
        None,
        description="How the map is written. `symbols` (the default) ignores spaces; with `spaces` they are floor; "
        "`pacman` has `%` for wall and `.` for food; `boxes` draws walls between cells with `+--+` and `|`.",
    )
    letters: Flag = Field(
        False,
        description="Whether a letter or digit on the map is a cell of that name. "
        "One under `terrain` or `pellets` is too, unless it stands more than once.",
    )
    start: Name = Field("P", description="The symbol of the start.")
    goal: Name = Field("E", description="The symbol of the exit.")
    walls: list[RawNode] = Field(
        [],
        description="Thin walls, each between two cells: `[A, B]` by letter, or `[[1, 2], [1, 3]]` by row and column.",
    )
    step_cost: Amount = Field(1, description="The cost of one move.")
    moves: Several[Annotated[str, OneOf(*MOVES)]] = Field(
        ["N", "S", "W", "E"],
        min_length=1,
        description="The moves, in the order of successors. A diagonal is one step, and may pass the corner of a wall.",
    )
    pellets: dict[Name, PelletKeys] = Field(
        {}, description="For each symbol, pellets that are eaten, once, when stepped on."
    )
    terrain: dict[Name, TerrainKeys] = Field({}, description="For each symbol, ground that costs more to step onto.")
    heuristic: Source | None = Field(
        None,
        description="An expression for h, with `agent`, `exit`, `manhattan(a, b)`, `chebyshev(a, b)`, "
        "`euclidean(a, b)` and `needed` (pellets still to eat). Without it, h is 0.",
    )

    def build(self) -> Grid:
        with Faults() as faults:
            with faults.catch():
                refuse_repeats(self, "moves", self.moves)
            declared = self._declared(faults)
            maze = read_maze(self.map, self.notation, declared)
            cells = "".join(maze.rows)
            pellets = self._pellets(cells, faults)
            others = set(cells) - declared - set(pellets)
            scenery = others & set(SCENERY) if self.notation == "pacman" else set()
            letters = {symbol for symbol in others - scenery if symbol.isalnum()} if self.letters else set()
            self._check_cells(maze, cells, others - scenery - letters, letters, faults)
            if self._symbol(self.goal) not in cells and not pellets and others <= scenery | letters:
                faults.add(self.map.place, f"the map has no goal; put an exit {self.goal} or pellets on it")
        self._report_absent_symbols(cells, letters)
        letters |= {symbol for symbol in declared if self.letters and symbol.isalnum() and cells.count(symbol) == 1}
        terrain = {self._symbol(typed): Terrain(keys.name, keys.cost) for typed, keys in self.terrain.items()}
        ends = self._symbol(self.start), self._symbol(self.goal)
        layout = Layout(
            [row.translate(dict.fromkeys(map(ord, scenery), ".")) for row in maze.rows],
            *ends,
            self.moves,
            self.step_cost,
            {symbol: ground for symbol, ground in terrain.items() if symbol in cells},
            pellets,
            letters | set(ends) if self.letters else set(),
            [*maze.walls, *self._walls(maze, cells)],
            bool(scenery),
        )
        return Grid(layout, self.heuristic, as_typed(self))

    def _symbol(self, typed: str) -> str:
        return FOOD if typed == "." and self.notation == "pacman" else unicodedata.normalize("NFC", typed)

    def _own_symbols(self) -> list[tuple[str, Place]]:
        return [(typed, self.key_place(key, typed)) for key in ("pellets", "terrain") for typed in getattr(self, key)]

    def _declared(self, faults: Faults) -> set[str]:
        declared = set("#.")
        for typed, place in [(self.start, self.place("start")), (self.goal, self.place("goal")), *self._own_symbols()]:
            if len(symbol := self._symbol(typed)) != 1 or symbol in declared:
                taken = f"not {self.start}, {self.goal}, # or . and not twice"
                faults.add(place, f"{quoted(typed)} cannot be a symbol; use one character, {taken}")
            declared.add(symbol)
        return declared

    def _report_absent_symbols(self, cells: str, letters: set[str]) -> None:
        """An exit that is named but not drawn, and a symbol that the map has only in another case or alphabet."""
        by_look = {loosely(appearance(letter)): letter for letter in sorted(letters)}
        for typed, place in self._own_symbols():
            if self._symbol(typed) not in cells and (twin := by_look.get(loosely(appearance(typed)))):
                message = f"the map has no {quoted(typed)}, and its {quoted(twin)} is read as a plain cell"
                ambiguous(place, typed, f"{message}; spell them the same, or remove this")
        if "goal" in self.model_fields_set and self._symbol(self.goal) not in cells:
            message = f"the map has no {quoted(self.goal)}, so the goal is only to eat the pellets"
            ambiguous(self.place("goal"), self.goal, f"{message}; put the exit on the map, or remove 'goal'")

    def _pellets(self, cells: str, faults: Faults) -> dict[str, Pellets]:
        food = self.notation == "pacman"
        found = {FOOD: Pellets("food", 0, cells.count(FOOD))} if food else {}
        for typed, keys in self.pellets.items():
            count = cells.count(symbol := self._symbol(typed))
            if (keys.need or 0) > count:
                message = f"{keys.need} of {quoted(typed)} are needed, but the map has {count}; lower 'need'"
                faults.add(keys.place("need"), message)
            name = keys.name or ("food" if food and symbol == FOOD else None)
            found[symbol] = Pellets(name, keys.cost, count if keys.need is None else keys.need)
        if sum(map(cells.count, found)) > MAX_PELLETS:
            raise SpecError(self.map.place, f"the map is past the limit of {MAX_PELLETS:,} pellets")
        return {symbol: pellets for symbol, pellets in found.items() if symbol in cells}

    def _check_cells(self, maze: Maze, cells: str, unknown: set[str], letters: set[str], faults: Faults) -> None:
        for symbol in sorted(unknown)[:MOST_REPORTED]:
            advice = f"list it under 'pellets' or 'terrain', or use {self.start}, {self.goal}, # or ."
            advice += "; if it names its cell, add 'letters: true'" * symbol.isalnum()
            faults.add(maze.place(cells.index(symbol)), f"unknown symbol {quoted(symbol)} in the map; {advice}")
        single = dict.fromkeys(sorted(letters), "cell of that name")
        single |= {self._symbol(self.start): "start", self._symbol(self.goal): "exit"}
        for symbol in [symbol for symbol in single if cells.count(symbol) > 1][:MOST_REPORTED]:
            second = cells.index(symbol, cells.index(symbol) + 1)
            faults.add(maze.place(second), f"a second {single[symbol]}; keep one {symbol}")
        if self._symbol(self.start) not in cells:
            faults.add(self.map.place, f"the map has no start; put a {self.start} on it, or name its symbol in 'start'")
        if self.letters and "goal" not in self.model_fields_set and "start" in self.model_fields_set:
            faults.add(self.key_place("start"), "on a map with letters, name the goal too, as in 'goal: G'")

    def _walls(self, maze: Maze, cells: str) -> list[tuple[Square, Square]]:
        def read(wall: Node) -> tuple[Square, Square]:
            if not isinstance(wall, Items) or len(wall) != 2:
                raise SpecError(wall.place, "a wall is two cells, such as [A, B] or [[1, 2], [1, 3]]")
            first, second = (_square(end, cells, len(maze.rows[0])) for end in wall)
            if abs(first[0] - second[0]) + abs(first[1] - second[1]) != 1:
                raise SpecError(wall.place, "a wall stands between two cells that share a side; these do not")
            return first, second

        return read_each(self.walls, read)


def _square(node: Node, cells: str, width: int) -> Square:
    typed = unicodedata.normalize("NFC", ",".join(scalars(node)))
    if len(typed) == 1 and cells.count(typed) == 1:
        return divmod(cells.index(typed), width)
    height = len(cells) // width
    match = re.fullmatch(r"\(? *([0-9]{1,7}) *, *([0-9]{1,7}) *\)?", typed)
    if not match or not (1 <= int(match[1]) <= height and 1 <= int(match[2]) <= width):
        advice = f"give its letter, or [row, column] from [1, 1] to [{height}, {width}]"
        raise SpecError(node.place, f"{quoted(typed)} is not a cell of the map; {advice}")
    return int(match[1]) - 1, int(match[2]) - 1
