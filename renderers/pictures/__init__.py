"""What a figure shows, with no word on how it is laid out. Further pictures have a module each in this package."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from renderers.frozen import frozen

Square = tuple[int, int]
"""Row and column, from 0."""

Tone = Literal["right", "partly", "wrong", "neutral", "unused"]
"""The colour of a marked entry. `neutral` has no verdict yet, and `unused` is an option that was not ticked."""
Symbol = Literal["box", "goal", "max", "min", "chance", "terminal", "dot", "diamond"]
"""A `dot` is for graphs: a small point with its lines beside it, such as an action."""


class Picture:
    """The content of a figure, as data."""

    figure_module: ClassVar[str]
    """The module in `renderers.figures` whose `draw(picture)` draws it."""


@frozen
class BoardCell:
    text: str = ""
    look: Literal["plain", "wall", "shaded", "token", "stressed"] = "plain"
    colour: str = ""
    """A token takes this colour if it is a common colour's name."""


@frozen
class Board(Picture):
    figure_module = "boards"

    cells: Sequence[Sequence[BoardCell]]
    columns: Sequence[str] = ()
    """Column headings. With them, the rows are numbered too."""
    route: Sequence[Square] = ()
    runs: Sequence[tuple[Square, Square]] = ()
    """Straight lines to ring, each from one square to another."""
    legend: Sequence[tuple[BoardCell, str]] = ()
    walls: Sequence[tuple[Square, Square]] = ()
    """Thin walls, each between two neighbouring squares."""
    rows: Sequence[str] = ()
    """Row headings, in place of the numbers."""


@frozen
class Piles(Picture):
    """Piles of stones, as in Nim."""

    figure_module = "boards"

    sizes: Sequence[int]


StatePicture = Board | Piles


@dataclass
class TreeNode:
    """A node of a tree or a graph, with the edge that leads to it."""

    lines: Sequence[str]
    """Text in a box, or under a symbol."""
    symbol: Symbol = "box"
    value: str = ""
    """Text inside a symbol, or in bold at the foot of a box."""
    edge: str = ""
    """The label of the edge that leads here."""
    picture: StatePicture | None = None
    badge: str = ""
    stressed: bool = False
    faded: bool = False
    dashed: bool = False
    key: str = ""
    """What a step calls this node."""
    blank: str = ""
    """The name of the blank that the node holds, on a form. Its `value` is then what is written in."""
    room_for: str = ""
    """A value that the symbol has room for, so that its size does not depend on a shorter one."""
    crossed: bool = False
    """Whether the edge that leads here is struck through."""
    stages: Sequence[tuple[int, "TreeNode"]] = ()
    """How it and its edge look while stepping, from each of these steps on, counted from 0.

    It is hidden before the first. The node itself is how it looks on paper, and when all the steps are shown.
    """
    children: list["TreeNode"] = field(default_factory=list)
    name: str = ""
    """A short name, which stands at its left."""
    blank_scale: float = 1
    """How much larger than usual a symbol that holds a blank is drawn."""
    tone: Tone | None = None
    """How what is written in its blank was marked, if it was."""

    def walk(self) -> Iterator["TreeNode"]:
        """This node and those below it, level by level."""
        queue = [self]
        for node in queue:
            yield node
            queue += node.children


@frozen
class Tree(Picture):
    figure_module = "trees"

    root: TreeNode
    legend: Sequence[tuple[TreeNode, str]] = ()
    may_turn: bool = True
    """Whether a wide tree may run from left to right. If not, its last level may hang in columns."""
    low: bool = False
    """Whether a tall, thin tree runs from left to right too, to save room on the page."""


@frozen
class Edge:
    """An edge of a graph. It may be a loop, and two nodes may have several edges between them."""

    tail: int
    head: int
    label: str = ""
    """It may have several lines."""
    stressed: bool = False
    dashed: bool = False
    faded: bool = False


@frozen
class Graph(Picture):
    figure_module = "graphs"

    nodes: Sequence[TreeNode]
    """The first is where the layout starts."""
    edges: Sequence[Edge]
    directed: bool
    legend: Sequence[tuple[TreeNode, str]] = ()
    layout: Literal["clearest", "down", "across", "spring"] = "clearest"
    """In ranks from the top or from the left, or spread out like a map."""
    round: bool = False
    """Whether nodes are circles and ellipses, and not boxes."""


@frozen
class Gallery(Picture):
    """Small pictures in rows, each over its own lines of text."""

    figure_module = "boards"

    items: Sequence[tuple[StatePicture, Sequence[str]]]
