"""Blocks in towers on a table, at one moment or several."""

from collections.abc import Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class Scene:
    towers: Sequence[Sequence[str]]
    """The blocks' names, each tower from its foot."""
    held: str = ""
    """The block in the hand."""
    label: Sequence[str] = ()
    """Lines of text under the table."""
    unplaced: Sequence[str] = ()
    """The feet of those towers that may stand on anything, as a goal leaves them."""


@frozen
class Towers(Picture):
    figure_module = "towers"

    scenes: Sequence[Scene]
