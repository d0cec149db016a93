"""A trellis: a row for each state and a column for each time, with back pointers."""

from collections.abc import Sequence
from dataclasses import dataclass

from renderers.pictures import Picture


@dataclass(frozen=True)
class Spot:
    text: str = ""
    pointer: int | None = None
    """The row that it points back to, in the column before."""


@dataclass(frozen=True)
class Stage:
    heading: Sequence[str]
    spots: Sequence[Spot]


@dataclass(frozen=True)
class Trellis(Picture):
    drawer = "trellis"

    states: Sequence[str]
    stages: Sequence[Stage]
    path: Sequence[int] = ()
    """The row to stress in each column."""
