"""A place for each label of a graph, where it touches nothing and can belong to one edge only."""

from cmath import pi, rect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil, hypot
from typing import NamedTuple

from renderers.frozen import frozen

_GAP, _CLEAR, _ROOMY = 1.5, 6.0, 14.0
"""How far a label stands from its own edge; how far it must be from any other; and how far it had better be."""
_TILE = 24


class Size(NamedTuple):
    width: float
    height: float


@frozen
class LabelBox:
    centre: complex
    width: float
    height: float

    def distance(self, point: complex) -> float:
        away = point - self.centre
        return hypot(max(abs(away.real) - self.width / 2, 0), max(abs(away.imag) - self.height / 2, 0))

    def touches(self, other: "LabelBox") -> bool:
        away = other.centre - self.centre
        across = abs(away.real) - (self.width + other.width) / 2
        down = abs(away.imag) - (self.height + other.height) / 2
        return across < 1 and down < 1 and hypot(max(across, 0), max(down, 0)) < 1


def dotted(course: Sequence[complex]) -> list[complex]:
    """Points along a course, about 2.5 pt apart."""
    dots = [course[0]]
    for start, end in pairwise(course):
        count = ceil(abs(end - start) * 2)
        for i in range(1, count + 1):
            point = start + (end - start) * i / count
            if abs(point - dots[-1]) >= 2.5:
                dots.append(point)
    return dots


class Labeller:
    """Places labels one at a time, each in a clear spot as near the middle of its edge as may be."""

    def __init__(self, obstacles: Sequence[LabelBox], courses: Sequence[Sequence[complex]]) -> None:
        self.taken = list(obstacles)
        self.courses = [dotted(course) for course in courses]
        self.unclear = 0
        """How many labels found no clear spot."""
        self._tiles: dict[tuple[int, int], list[tuple[int, complex]]] = defaultdict(list)
        for edge, course in enumerate(self.courses):
            for point in course:
                self._tiles[int(point.real // _TILE), int(point.imag // _TILE)].append((edge, point))

    def by_edge(self, edge: int, label: Size) -> LabelBox:
        return self._take(self._along(edge, label), edge)

    def by_node(self, node: LabelBox, label: Size) -> LabelBox:
        ways = [rect(1, -pi / 2 + turn * pi / 8) for turn in sorted(range(-7, 9), key=abs)]
        rims = [(node.centre + way * (node.width / 2 + gap), way) for gap in (2, 6) for way in ways]
        return self._take(((_beside(point, way, label), False) for point, way in rims), None)

    def _along(self, edge: int, label: Size) -> Iterator[tuple[LabelBox, bool]]:
        """Spots beside the edge, from its middle outwards, and then on it. Each says whether it is on the edge."""
        course = self.courses[edge]
        inner = sorted(range(1, len(course) - 1), key=lambda i: abs(2 * i + 1 - len(course)))
        for i in inner:
            ahead = course[i + 1] - course[i - 1]
            normal = 1j * ahead / (abs(ahead) or 1)
            for way in sorted((normal, -normal), key=lambda way: way.imag - way.real / 2):
                yield _beside(course[i], way, label), False
        for i in inner or [0]:
            yield LabelBox(course[i], label.width + 2, label.height - 2), True

    def _take(self, spots: Iterator[tuple[LabelBox, bool]], edge: int | None) -> LabelBox:
        tried = []
        for rank, (box, on_edge) in enumerate(spots):
            room = self._room(box, edge, on_edge)
            needed = _CLEAR if edge is not None and not on_edge else 2
            crowding = 20 * sum(box.touches(other) for other in self.taken) + max(needed - room, 0)
            tried.append((crowding, on_edge, rank / 3 - room, box))
            if not crowding and room == _ROOMY:
                break
        crowding, _, _, best = min(tried, key=lambda spot: spot[:3])
        self.unclear += crowding > 0
        self.taken.append(best)
        return best

    def _room(self, box: LabelBox, edge: int | None, on_edge: bool) -> float:
        """The distance to the nearest edge that the label does not belong to."""
        room = _ROOMY
        for column in _tiles(box.centre.real, box.width / 2 + _ROOMY):
            for row in _tiles(box.centre.imag, box.height / 2 + _ROOMY):
                for other, point in self._tiles.get((column, row), ()):
                    if other != edge:
                        room = min(room, box.distance(point))
                    elif not on_edge and not box.distance(point):
                        return 0
        return room


def _tiles(middle: float, reach: float) -> range:
    return range(int((middle - reach) // _TILE), int((middle + reach) // _TILE) + 1)


def _beside(point: complex, way: complex, label: Size) -> LabelBox:
    width = label.width + 2
    height = label.height - 2
    reach = (abs(way.real) * width + abs(way.imag) * height) / 2 + _GAP
    return LabelBox(point + way * reach, width, height)
