"""What is on a map."""

from collections.abc import Collection, Sequence
from functools import cached_property

from renderers.frozen import frozen
from renderers.pictures import Square
from runner.basics.numbers import Number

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


@frozen
class Terrain:
    name: str | None
    cost: Number


@frozen
class Pellets:
    name: str | None
    cost: Number
    need: int


@frozen
class Layout:
    """A cell is a place in `cells`: the map with a wall added all round, in reading order."""

    rows: list[str]
    start: str
    exit: str
    """The symbols of the start and the exit. The map need not have an exit."""
    moves: Sequence[str]
    step_cost: Number
    terrain: dict[str, Terrain]
    pellets: dict[str, Pellets]
    letters: Collection[str]
    """The symbols that name their cells."""
    walls: Sequence[tuple[Square, Square]]
    scenery: bool
    """Whether ghosts or capsules were left out."""

    @cached_property
    def width(self) -> int:
        return len(self.rows[0]) + 2

    @cached_property
    def cells(self) -> str:
        return "#" * self.width + "".join(f"#{row}#" for row in self.rows) + "#" * self.width

    @cached_property
    def diagonal(self) -> bool:
        return any(len(move) == 2 for move in self.moves)

    @cached_property
    def pellet_labels(self) -> dict[int, str]:
        """By cell, in reading order: `g1`, `r1`, `g2`."""
        counts = dict.fromkeys(self.pellets, 0)
        labels = {}
        for cell, symbol in enumerate(self.cells if self.pellets else ""):
            if symbol in counts:
                counts[symbol] += 1
                labels[cell] = f"{symbol}{counts[symbol]}"
        return labels

    def cell_name(self, cell: int) -> str:
        return self.cells[cell] if self.cells[cell] in self.letters else self.coordinates(cell)

    def coordinates(self, cell: int) -> str:
        row, column = divmod(cell, self.width)
        return f"({row},{column})"

    def square(self, cell: int) -> Square:
        return cell // self.width - 1, cell % self.width - 1

    def barred(self) -> set[tuple[int, int]]:
        """The steps, from cell to cell, that thin walls stop. A diagonal needs one way round its corner to be free."""
        sides = set()
        for wall in self.walls:
            first, second = ((row + 1) * self.width + column + 1 for row, column in wall)
            sides |= {(first, second), (second, first)}
        diagonals = set()
        for near in {cell for cell, _ in sides} if self.diagonal else ():
            for down in (-self.width, self.width):
                for right in (-1, 1):
                    far = near + down + right
                    if all({(near, by), (by, far)} & sides for by in (near + down, near + right)):
                        diagonals |= {(near, far), (far, near)}
        return sides | diagonals
