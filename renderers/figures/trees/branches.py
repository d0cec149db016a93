"""The nodes of a tree, each drawn and measured in all the looks that it takes while stepping."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from itertools import pairwise

from renderers.figures import canvas, nodes
from renderers.figures.canvas import Drawing
from renderers.frozen import frozen
from renderers.pictures import TreeNode

_EDGE_LINE_LENGTH = 16


@frozen
class NodeAtStep:
    """A node as it looks during some of the steps."""

    node: TreeNode
    when: str = ""
    """The attributes that say at which steps it is shown."""

    @cached_property
    def shape(self) -> Drawing:
        return nodes.draw(self.node)

    @cached_property
    def flat(self) -> Drawing:
        return nodes.flat(self.node)

    @cached_property
    def edge(self) -> Drawing:
        node = self.node
        colour = canvas.ACCENT if node.stressed else canvas.MUTED if node.faded else canvas.INK
        label = canvas.stack(nodes.wrapped(node.edge.split("\n"), colour, _EDGE_LINE_LENGTH) if node.edge else [])
        if node.badge and label.width > self.shape.width - 18:  # lifts the label clear of the badge
            return replace(label, height=label.height + 6)
        return label

    def stroke(self, path: str, cross_at: canvas.Point) -> str:
        """The edge that leads here."""
        if self.node.stressed:
            drawn = canvas.line(path, canvas.ACCENT, 2.4)
        else:
            drawn = canvas.line(path, canvas.RULE if self.node.faded else canvas.MUTED, dashed=self.node.faded)
        if self.node.crossed:
            x, y = cross_at
            drawn += canvas.line(f"M{x - 4:.1f},{y - 4:.1f}l8,8m0,-8l-8,8", canvas.WRITTEN, 2)
        return drawn


@dataclass(eq=False)
class Branch:
    """A node with its children, drawn and measured."""

    node: TreeNode
    below: list["Branch"]
    shown: list["Branch"] = field(default_factory=list)
    """The children that are in the part being drawn."""
    part: str = ""
    """The number of the part that goes on from here."""

    @cached_property
    def looks(self) -> list[NodeAtStep]:
        node = self.node
        if not node.stages:
            return [NodeAtStep(node)]
        looks = [
            NodeAtStep(stage, f' data-from="{start}" data-until="{end}" display="none"')
            for (start, stage), (end, _) in pairwise(node.stages)
            if start < end
        ]
        start, last = node.stages[-1]
        if replace(last, key="", stages=(), children=[]) == replace(node, key="", stages=(), children=[]):
            return [*looks, NodeAtStep(node, f' data-from="{start}"')]
        return [*looks, NodeAtStep(last, f' data-from="{start}" display="none"'), NodeAtStep(node, ' data-until="0"')]

    @cached_property
    def shape(self) -> Drawing:
        return room_for(look.shape for look in self.looks)

    @cached_property
    def edge(self) -> Drawing:
        return room_for(look.edge for look in self.looks)

    def drawn(self, draw: Callable[[NodeAtStep], str]) -> str:
        body = "".join(f"<g{look.when}>{draw(look)}</g>" if look.when else draw(look) for look in self.looks)
        return f'<g data-node="{escape(self.node.key)}">{body}</g>' if self.node.key else body


def shown_with(branches: Iterable[Branch], drawing: Drawing) -> Drawing:
    """A drawing that, while stepping, is hidden until one of these nodes appears."""
    keys = [branch.node.key for branch in branches]
    if not keys or not all(keys):
        return drawing
    return replace(drawing, body=f'<g data-with="{escape(json.dumps(keys))}">{drawing.body}</g>')


def room_for(drawings: Iterable[Drawing]) -> Drawing:
    """An empty drawing that could hold any one of them."""
    widths, heights = zip(*((each.width, each.height) for each in drawings), strict=True)
    return Drawing(max(widths), max(heights), "")


def branches(root: TreeNode) -> Branch:
    made: dict[int, Branch] = {}
    for node in reversed(list(root.walk())):
        made[id(node)] = Branch(node, [made[id(child)] for child in node.children])
    return made[id(root)]


def levels(top: Branch) -> list[list[Branch]]:
    """What is shown, level by level."""
    found = [[top]]
    while following := [child for branch in found[-1] for child in branch.shown]:
        found.append(following)
    return found
