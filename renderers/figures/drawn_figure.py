"""A drawn figure, and its legend."""

from collections.abc import Sequence

from renderers.figures.canvas import Drawing, beside, rows, stack, text
from renderers.frozen import frozen


@frozen
class DrawnFigure:
    """A figure, in one or more sheets that each fit a page."""

    sheets: list[Drawing]
    split: bool = False
    """Whether a tree was cut into numbered parts."""
    tiles: Sequence[Drawing] = ()
    """The same figure in small pieces, if it has any, for a screen to wrap at its own width."""


def with_legend(drawing: Drawing, keys: Sequence[tuple[Drawing, str]]) -> Drawing:
    """The drawing over a legend, which shows each sample beside its meaning."""
    entries = [beside([sample, text(meaning)], 5, middle=True) for sample, meaning in keys]
    legend = rows(entries, max(drawing.width, 460), gap=14, middle=True)
    return stack([drawing, stack(legend, 4)], 12) if keys else drawing
