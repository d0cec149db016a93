"""A number line that is divided into ranges."""

from collections.abc import Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class Segment:
    """One range of a number line."""

    low: str
    high: str
    holds_low: bool
    holds_high: bool
    lines: Sequence[str]
    """What stands over it."""


@frozen
class NumberLine(Picture):
    """Each segment starts where the one before it ends. One whose ends are the same is a point."""

    figure_module = "number_line"

    segments: Sequence[Segment]
