"""A grid world's map, and its pictures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from renderers.frozen import frozen
from renderers.pictures.worlds import Panel, WorldCell, Worlds

MOVES = {"N": (-1, 0), "S": (1, 0), "W": (0, -1), "E": (0, 1)}
EXIT = "exit"
MOST_SIDE_DRAWN = 40


@frozen
class World:
    cells: Sequence[Sequence[str | None]]
    """Each cell's name, from the top left. A wall has none."""
    exits: Mapping[str, str]
    """What each exit pays, as it is printed."""
    start: str | None
    xy: bool

    @property
    def rows(self) -> list[str]:
        numbers = [str(i + 1) for i in range(len(self.cells))]
        return numbers[::-1] if self.xy else numbers

    @property
    def columns(self) -> list[str]:
        return [str(j + 1) for j in range(len(self.cells[0]))]

    def fits(self, columns: int, rows: int) -> bool:
        return len(self.cells[0]) <= columns and len(self.cells) <= rows

    def panel(self, fill: Callable[[str], WorldCell], title: str = "") -> Panel:
        def patch(name: str | None) -> WorldCell:
            if name is None:
                return WorldCell("wall")
            return replace(fill(name), look="exit") if name in self.exits else fill(name)

        return Panel([[patch(name) for name in row] for row in self.cells], title)

    def arrows(self, actions: Callable[[str], Iterable[str]], title: str = "") -> Panel:
        """The exits with what they pay, and arrows in the other cells."""
        return self.panel(
            lambda name: (
                WorldCell(text=self.exits[name]) if name in self.exits else WorldCell(arrows=list(actions(name)))
            ),
            title,
        )

    def picture(
        self, panels: Sequence[Panel], legend: Sequence[tuple[WorldCell, str]] = (), longest: str = ""
    ) -> Worlds:
        return Worlds(panels, self.rows, self.columns, self.xy, legend, longest)
