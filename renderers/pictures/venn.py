"""Two or three overlapping sets."""

from collections.abc import Mapping, Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class Venn(Picture):
    figure_module = "venn"

    names: Sequence[str]
    regions: Mapping[tuple[bool, ...], str]
    """The text in each region, by whether it lies in each set."""
