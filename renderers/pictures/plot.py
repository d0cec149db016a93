"""Points and lines against two axes."""

from collections.abc import Sequence
from typing import Literal

from renderers.frozen import frozen
from renderers.pictures import Picture

Point = tuple[float, float]


@frozen
class Axis:
    title: str
    covers: Sequence[float] = ()
    """Further values that the axis must reach, such as 0 and 1, or those of the other frames of a run."""
    whole: bool = False
    """Whether only whole numbers get a tick."""


@frozen
class Series:
    """Points or a line that share a look and an entry in the legend."""

    points: Sequence[Point]
    name: str = ""
    """What the legend calls it. Without a name it is not listed."""
    look: int | None = 0
    """Each number has its own mark, dashes and colour. None is a plain grey dot."""
    shape: Literal["points", "line", "marked line", "large points"] = "points"
    labels: Sequence[str] = ()
    """Text beside each point, where there is room."""


@frozen
class Boundary:
    """The straight line on which `constant + x_weight · x + y_weight · y` is 0."""

    constant: float
    x_weight: float
    y_weight: float
    name: str = ""
    dashed: bool = False
    shaded: str = ""
    """If given, the side on which the sum is positive is shaded, and the legend calls it this."""


@frozen
class Links:
    """Thin lines between pairs of points, behind the marks."""

    pairs: Sequence[tuple[Point, Point]]
    name: str = ""
    arrows: bool = False
    strong: bool = False
    """Whether they are drawn as boundaries are."""


@frozen
class Rings:
    """A ring around each of some points, to single them out."""

    points: Sequence[Point]
    name: str = ""


@frozen
class Region:
    """Boxes of one grid, shaded as one area with a line around it."""

    boxes: Sequence[tuple[tuple[float, float], tuple[float, float]]]
    """Each is its range across and its range up. A range may be infinite."""
    name: str = ""


@frozen
class Plot(Picture):
    figure_module = "plot"

    x: Axis
    y: Axis
    series: Sequence[Series]
    boundaries: Sequence[Boundary] = ()
    links: Sequence[Links] = ()
    rings: Sequence[Rings] = ()
    regions: Sequence[Region] = ()
    to_scale: bool = False
    """Whether a unit is as long on both axes, so that distances look true. A very flat plot is stretched even so."""
    size: Point = (300, 190)
    """The room inside the axes, in points."""
