"""A board's runs and symmetries."""

from functools import cached_property, reduce
from operator import or_

from runner.basics.numbers import bits


class Geometry:
    def __init__(self, rows: int, columns: int, k: int, gravity: bool = False) -> None:
        self.rows = rows
        self.columns = columns
        self.k = k
        self.gravity = gravity
        self.size = rows * columns
        self.floor = (1 << columns) - 1 << self.size - columns
        self.everything = (1 << self.size) - 1
        self.runs = list(
            dict.fromkeys(
                sum(1 << (row + i * down) * columns + column + i * across for i in range(k))
                for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
                for row in range(rows - down * (k - 1))
                for column in range(columns)
                if 0 <= column + across * (k - 1) < columns
            )
        )
        self.through: list[list[int]] = [[] for _ in range(self.size)]
        """For each cell, the runs that hold it."""
        for run in self.runs:
            for cell in bits(run):
                self.through[cell].append(run)
        self.near = [reduce(or_, runs, 0) for runs in self.through]
        """For each cell, the cells that share a run with it. Only stones there bear on what a move does."""

    @cached_property
    def symmetries(self) -> list[list[int]]:
        """Each turn and reflection but the identity, as the cell that each cell goes to. Gravity leaves only one."""
        rows, columns = range(self.rows), range(self.columns)
        if self.gravity:
            return [[r * self.columns + c for r in rows for c in reversed(columns)]]
        flips = [(down, across) for down in (rows, rows[::-1]) for across in (columns, columns[::-1])]
        maps = [[r * self.columns + c for r in down for c in across] for down, across in flips]
        if self.rows == self.columns:
            maps += [[r * self.columns + c for c in across for r in down] for down, across in flips]
        return maps[1:]

    def canonical(self, mine: int, theirs: int) -> tuple[int, int]:
        """The same one of a position's images, whichever of them it is given."""
        return min((mine, theirs), *self._images(mine, theirs))

    def carried(self, cell: int, position: tuple[int, int], image: tuple[int, int]) -> int:
        """Where a cell goes under a symmetry that takes a position to its image."""
        return cell if position == image else self.symmetries[self._images(*position).index(image)][cell]

    def _images(self, mine: int, theirs: int) -> list[tuple[int, int]]:
        a = bits(mine)
        b = bits(theirs)
        return [(sum([1 << to[i] for i in a]), sum([1 << to[i] for i in b])) for to in self.symmetries]

    def distinct(self, mine: int, theirs: int, cells: list[int]) -> list[int]:
        """The cells, less those that a symmetry of the position makes the same move as an earlier one."""
        a = bits(mine)
        b = bits(theirs)
        own = [
            to for to in self.symmetries if all(mine >> to[i] & 1 for i in a) and all(theirs >> to[i] & 1 for i in b)
        ]
        if not own:
            return cells
        kept: dict[int, int] = {}
        for cell in cells:
            kept.setdefault(min(cell, *[to[cell] for to in own]), cell)
        return list(kept.values())

    def free(self, taken: int) -> int:
        """The cells where a mark can go."""
        return (taken >> self.columns | self.floor if self.gravity else self.everything) & ~taken

    def needs(self, mine: int, theirs: int) -> list[int]:
        """For each run that a player can still fill, the cells that it lacks."""
        return [run & ~mine for run in self.runs if not run & theirs]

    def threats(self, mine: int, theirs: int) -> int:
        """The cells that would complete one of a player's runs."""
        return reduce(or_, [need for need in self.needs(mine, theirs) if not need & need - 1], 0)
