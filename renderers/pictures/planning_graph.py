"""One step of a planning graph: a column of literals, the actions that they allow, and the literals after those."""

from collections.abc import Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class GraphAction:
    name: str
    """Empty for a persistence action."""
    needs: Sequence[int]
    """Rows of the column before."""
    effects: Sequence[int]
    """Rows of the column after."""


@frozen
class GraphLevel(Picture):
    figure_module = "planning_graph"

    headings: tuple[str, str, str]
    before: Sequence[str]
    actions: Sequence[GraphAction]
    after: Sequence[str]
    mutexes: Sequence[Sequence[tuple[int, int]]]
    """For each of the three columns, the pairs of rows that exclude each other."""
    goals: Sequence[str] = ()
    """The literals to stress."""
