"""A neural network: its wiring with the numbers of its passes, or its layers alone."""

from collections.abc import Sequence

from renderers.frozen import frozen
from renderers.pictures import Picture


@frozen
class Note:
    """A worked-out number, such as `z = 2`."""

    text: str
    backward: bool = False
    """Whether the backward pass found it."""
    step: int = 0
    """The step from which it is shown. Its room is kept before that, so that nothing moves."""


@frozen
class Neuron:
    name: str
    activation: str = ""
    bias: str = ""
    notes: Sequence[Note] = ()


@frozen
class Connection:
    tail: str
    head: str
    weight: str
    notes: Sequence[Note] = ()


@frozen
class Wiring(Picture):
    figure_module = "network"

    columns: Sequence[Sequence[Neuron]]
    """The first has the inputs. Each link leads to a later column."""
    links: Sequence[Connection]
    legend: Sequence[tuple[Note, str]] = ()
    step: int | None = None
    """The step to show, with what it finds stressed. None shows all the notes."""


@frozen
class Layers(Picture):
    figure_module = "layers"

    sizes: Sequence[int]
