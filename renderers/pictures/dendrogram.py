"""A tree of merges, each at a height."""

from collections.abc import Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class Join:
    """Two nodes, by number. The leaves count from 0, and each join is the next node after them."""

    left: int
    right: int
    height: float
    label: str


@frozen
class Dendrogram(Picture):
    figure_module = "dendrogram"

    leaves: Sequence[str]
    joins: Sequence[Join]
    """The last one holds all the leaves."""
    drawn: int
    """How many of the joins are drawn. The others still decide the layout, so that it stays the same step by step."""
    across: str
    up: str
    """The axes' titles."""
