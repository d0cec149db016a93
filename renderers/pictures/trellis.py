"""A trellis: a row for each state and a column for each time, with back pointers."""

from collections.abc import Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class TrellisNode:
    text: str = ""
    pointer: int | None = None
    """The row that it points back to, in the column before."""


@frozen
class Stage:
    """One column of a trellis."""

    heading: Sequence[str]
    nodes: Sequence[TrellisNode]


@frozen
class Trellis(Picture):
    figure_module = "trellis"

    states: Sequence[str]
    stages: Sequence[Stage]
    path: Sequence[int] = ()
    """The row to stress in each column."""
