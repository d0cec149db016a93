"""One node of a tree or a graph."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace
from html import escape

from renderers.figures import boards, canvas
from renderers.figures.canvas import Drawing
from renderers.pictures import TreeNode

_LINE_LENGTH = 30
_MOST_LINES = 6
_BLANKS = {"max": (48, 38, 29), "min": (48, 38, 10), "chance": (40, 34, 17), "terminal": (36, 30, 15)}
"""A blank symbol's width and height, and the height of its entry."""


def wrapped(lines: Iterable[str], colour: str, length: int = _LINE_LENGTH) -> list[Drawing]:
    wrap = textwrap.TextWrapper(length, max_lines=_MOST_LINES, placeholder=" …").wrap
    return [canvas.text(piece, colour) for line in lines for piece in ([line] if len(line) <= length else wrap(line))]


def draw(node: TreeNode, line_length: int = _LINE_LENGTH) -> Drawing:
    shape, details = _parts(node, line_length)
    return canvas.stack([_named(node, shape), *details], 2)


def flat(node: TreeNode) -> Drawing:
    """With its state beside its symbol, and not under it."""
    shape, details = _parts(node)
    return canvas.beside([_named(node, shape), *details], 5, middle=True)


def _named(node: TreeNode, shape: Drawing) -> Drawing:
    """The shape stays in the middle. A triangle has room for the name in its corner."""
    if not node.name:
        return shape
    name = canvas.text(node.name, canvas.MUTED if node.faded else canvas.INK)
    inset = shape.width / 6 if node.symbol in ("max", "min") else 0
    top = {"max": 1, "min": shape.height - canvas.LINE - 1}.get(node.symbol, (shape.height - canvas.LINE) / 2)
    margin = max(name.width + 5 - inset, 0)
    body = name.at(margin + inset - name.width - 2, top) + shape.at(margin, 0)
    return Drawing(shape.width + 2 * margin, shape.height, body)


def _parts(node: TreeNode, line_length: int = _LINE_LENGTH) -> tuple[Drawing, list[Drawing]]:
    """Its shape, and what stands outside that."""
    ink = canvas.MUTED if node.faded else canvas.INK
    state = [boards.small(node.picture)] if node.picture else []
    if state and node.faded:
        state = [replace(state[0], body=f'<g opacity="0.45">{state[0].body}</g>')]
    words = [canvas.stack(wrapped(node.lines, ink, line_length))] if node.lines else []
    if node.symbol not in (*_BLANKS, "diamond"):
        value = [_slot(node)] if node.blank else [canvas.text(node.value, ink, bold=True)] * bool(node.value)
        return _box(node, canvas.stack([*state, *words, *value], 2)), []
    return _blank_symbol(node) if node.blank else _symbol(node), [*state, *words]


def sample(node: TreeNode) -> Drawing:
    """A node as a legend shows it."""
    if node.symbol in ("box", "goal"):
        box = _box(node, Drawing(12, 6, ""))
        return Drawing(box.width + 6, box.height, box.at(6, 0)) if node.badge else box
    return Drawing(16, 14, _outline(node, 16, 14))


def _paint(node: TreeNode) -> str:
    if node.faded:
        return canvas.paint(canvas.SHADE, canvas.RULE, dashed=node.dashed)
    if node.stressed:
        return canvas.paint(canvas.TINT, canvas.ACCENT, 2, node.dashed)
    return canvas.paint(canvas.PAPER, canvas.INK, dashed=node.dashed)


def _box(node: TreeNode, content: Drawing) -> Drawing:
    pad = 7.5 if node.symbol == "goal" else 5
    clear = 2 if node.badge and content.body else 0
    width, height = max(content.width + 2 * pad, 26 if content.body else 0), content.height + 2 * pad - 3 + clear
    body = f'<rect class="shape" width="{width:.1f}" height="{height:.1f}" rx="5" {_paint(node)}/>'
    if node.symbol == "goal":
        ring = canvas.paint("none", canvas.ACCENT if node.stressed else canvas.INK)
        body += f'<rect x="3" y="3" width="{width - 6:.1f}" height="{height - 6:.1f}" rx="3" {ring}/>'
    body += content.at((width - content.width) / 2, pad - 1.5 + clear)
    return Drawing(width, height, body + badge(node).at(*badge_corner(node)) if node.badge else body)


def badge(node: TreeNode) -> Drawing:
    span = max(13, canvas.text_width(node.badge) + 7)
    pill = f'<rect width="{span:.1f}" height="13" rx="6.5" fill="{canvas.INK}"/>'
    return Drawing(span, 13, pill + canvas.label(span / 2, 6.5, node.badge, canvas.PAPER, bold=True))


def badge_corner(node: TreeNode) -> canvas.Point:
    """A number sits on the node's corner. A word would reach over the node's name, so it stands higher."""
    return -6, -7.5 if node.badge.isdigit() else -12


def _symbol(node: TreeNode) -> Drawing:
    span = max(canvas.text_width(node.value), canvas.text_width(node.room_for)) * 1.07
    width, height, middle = {
        "max": (max(29, span * 1.6 + 7), 27, 19.5),
        "min": (max(29, span * 1.6 + 7), 27, 7.5),
        "chance": (max(25, span + 9), 25, 12.5),
        "diamond": (max(38, span * 1.6 + 12), 32, 16),
    }.get(node.symbol, (max(21, span + 7), 21, 10.5))
    value = canvas.label(width / 2, middle, node.value, canvas.MUTED if node.faded else canvas.INK, bold=not node.faded)
    return Drawing(width, height, _outline(node, width, height) + value)


def _blank_symbol(node: TreeNode) -> Drawing:
    width, height, middle = (round(length * node.blank_scale) for length in _BLANKS[node.symbol])
    named = f' data-blank="{escape(node.blank)}" data-middle="{middle}"'
    shape = _outline(node, width, height).replace(" class=", f"{named} class=", 1)
    return Drawing(width, height, shape + canvas.written(width / 2, middle, node.value, room=30, tone=node.tone))


def _slot(node: TreeNode) -> Drawing:
    """A blank inside a box."""
    paint = canvas.paint(canvas.PAPER, canvas.MUTED)
    shape = f'<rect data-blank="{escape(node.blank)}" width="58" height="26" {paint}/>'
    return Drawing(58, 28, shape + canvas.written(29, 13, node.value, room=54, tone=node.tone))


def _outline(node: TreeNode, width: float, height: float) -> str:
    if node.symbol == "chance":
        shape = f'ellipse cx="{width / 2:.1f}" cy="{height / 2:.1f}" rx="{width / 2:.1f}" ry="{height / 2:.1f}"'
    else:
        corners: list[canvas.Point] = [(0, 0), (width, 0), (width, height), (0, height)]
        if node.symbol == "diamond":
            corners = [(width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2)]
        elif node.symbol != "terminal":
            corners = [(width / 2, 0), *corners[2:]] if node.symbol == "max" else [*corners[:2], (width / 2, height)]
        shape = f'polygon points="{canvas.coordinates(corners)}" stroke-linejoin="round"'
    return f'<{shape} class="shape" {_paint(node)}/>'
