"""Grid worlds, with values, arrows or Q-values in their cells."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Literal

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class WorldCell:
    """One cell. A direction is N, S, W or E."""

    look: Literal["open", "wall", "exit"] = "open"
    text: str = ""
    rounded: bool = False
    """Whether the text is a rounded number, which puts ≈ in the corner."""
    note: str = ""
    """Small, under the text."""
    shaded: bool = False
    arrows: Sequence[str] = ()
    quarters: Mapping[str, str] = field(default_factory=dict)
    """By direction, the texts of four triangles. The triangles that `arrows` names are shaded."""


@frozen
class Panel:
    """One view of a grid world: its cells, and a title."""

    patches: Sequence[Sequence[WorldCell]]
    title: str = ""


@frozen
class Worlds(Picture):
    """One world, or several views of it side by side."""

    figure_module = "worlds"

    panels: Sequence[Panel]
    rows: Sequence[str]
    columns: Sequence[str]
    columns_below: bool = False
    legend: Sequence[tuple[WorldCell, str]] = ()
    longest: str = ""
    """A text that the cells leave room for, so that the frames of one run are all of one size."""
