"""A derivation as a ladder: its main line runs down the left, and what each step draws on joins it from the right."""

from dataclasses import dataclass
from html import escape
from itertools import accumulate

from renderers.figures import canvas, nodes
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.pictures import TreeNode
from renderers.pictures.derivation import Derivation

_COLUMN_GAP = 22
_ROW_GAP = 20
_LARGE_ENOUGH = 0.85
"""Lines are wrapped more tightly only if the figure would shrink to less than this."""
_LINE_LENGTHS = (60, 44, 32, 22)


@dataclass
class _Placed:
    node: TreeNode
    column: int
    row: int
    """Counted upwards from the conclusion."""
    above: list["_Placed"]


def draw(derivation: Derivation) -> DrawnFigure:
    placed: list[_Placed] = []
    _place(derivation.conclusion, 0, 0, placed)
    drawings = [_draw(placed, length) for length in _LINE_LENGTHS]
    largest = max(drawings, key=lambda drawing: min(drawing.on_page[0] / drawing.size[0], _LARGE_ENOUGH))
    return DrawnFigure([with_legend(largest, [(nodes.sample(node), meaning) for node, meaning in derivation.legend])])


def _place(node: TreeNode, column: int, row: int, placed: list[_Placed]) -> int:
    """Adds the node and all that it follows from, and returns the highest row that they take."""
    placed.append(own := _Placed(node, column, row, []))
    top = row
    for offset, child in reversed(list(enumerate(node.children))):
        index = len(placed)
        start = max(top, row + 1) if child.children else row + 1
        top = max(top, _place(child, column + offset, start, placed))
        own.above.insert(0, placed[index])
    return top


def _draw(placed: list[_Placed], length: int) -> Drawing:
    boxes = {id(each): nodes.draw(each.node, length) for each in placed}
    labels = {id(each): canvas.stack(nodes.wrapped([each.node.edge], canvas.MUTED, length)) for each in placed}
    columns = range(1 + max(each.column for each in placed))
    rows = range(max(each.row for each in placed), -1, -1)
    widths = [
        max(max(boxes[id(each)].width, 2 * labels[id(each)].width + 12) for each in placed if each.column == column)
        for column in columns
    ]
    lefts = list(accumulate((width + _COLUMN_GAP for width in widths), initial=0.0))
    tops: dict[int, float] = {}
    y = 8.0
    for row in rows:
        level = [each for each in placed if each.row == row]
        y += max(_ROW_GAP, *(labels[id(each)].height + 13 for each in level)) if tops else 0
        tops[row] = y
        y += max(boxes[id(each)].height for each in level)

    def middle(each: _Placed) -> float:
        return lefts[each.column] + widths[each.column] / 2

    body = ""
    for each in placed:
        box = boxes[id(each)]
        label = labels[id(each)]
        x = middle(each)
        top = tops[each.row]
        drawn = label.at(x - label.width - 5, top - label.height - 9)
        for parent in each.above:
            start = (middle(parent), tops[parent.row] + boxes[id(parent)].height)
            drawn += canvas.polyline([start, (x, top)], canvas.MUTED)
        body += f'<g data-node="{escape(each.node.key)}">{drawn}{box.at(x - box.width / 2, top)}</g>'
    return Drawing(lefts[-1] - _COLUMN_GAP, y, body)
