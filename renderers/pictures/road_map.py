"""A few towns in a ring, with a straight road between any two."""

from collections.abc import Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class MapRoad:
    start: int
    end: int
    label: str
    width: float = 0
    """From 0, the thinnest, to 1."""


@frozen
class RoadMap(Picture):
    figure_module = "road_map"

    towns: Sequence[str]
    roads: Sequence[MapRoad]
    route: Sequence[int] = ()
    """Towns to join with arrows, along their roads."""
    width_means: str = ""
    """What the legend says of a wide road."""
