"""One node of a tree or a graph."""

import textwrap
from collections.abc import Iterable
from dataclasses import replace
from html import escape

from renderers.figures import boards
from renderers.figures import canvas as c
from renderers.figures.canvas import Drawing
from renderers.pictures import TreeNode

_LINE_LENGTH, _MOST_LINES = 30, 6
_BLANKS = {"max": (52, 42, 32), "min": (52, 42, 11), "chance": (42, 36, 18), "terminal": (36, 30, 15)}
"""A blank symbol's width and height, and the height of its entry."""


def wrapped(lines: Iterable[str], colour: str, length: int = _LINE_LENGTH, bold: bool = False) -> list[Drawing]:
    pieces = [
        piece
        for line in lines
        for piece in (
            [line] if len(line) <= length else textwrap.wrap(line, length, max_lines=_MOST_LINES, placeholder=" …")
        )
    ]
    return [c.text(piece, colour, bold) for piece in pieces]


def draw(node: TreeNode) -> Drawing:
    ink = c.MUTED if node.faded else c.INK
    state = [boards.small(node.picture)] if node.picture else []
    if state and node.faded:
        state = [replace(state[0], body=f'<g opacity="0.45">{state[0].body}</g>')]
    words = [c.stack(wrapped(node.lines, ink))] if node.lines else []
    if node.symbol not in _BLANKS:
        return _box(node, c.stack([*state, *words, *([_slot(node)] if node.blank else [])], 2))
    return c.stack([_blank_symbol(node) if node.blank else _symbol(node), *state, *words], 3)


def sample(node: TreeNode) -> Drawing:
    """A node as a legend shows it."""
    if node.symbol in ("box", "goal"):
        box = _box(node, Drawing(12, 6, ""))
        return Drawing(box.width + 6, box.height, box.at(6, 0)) if node.badge else box
    return Drawing(16, 14, _outline(node, 16, 14))


def _paint(node: TreeNode) -> str:
    if node.faded:
        return c.paint(c.SHADE, c.RULE, dashed=node.dashed)
    return c.paint(c.TINT, c.ACCENT, 2, node.dashed) if node.stressed else c.paint(c.PAPER, c.INK, dashed=node.dashed)


def _box(node: TreeNode, content: Drawing) -> Drawing:
    pad = 7.5 if node.symbol == "goal" else 5
    clear = 2 if node.badge and content.body else 0
    width, height = max(content.width + 2 * pad, 26 if content.body else 0), content.height + 2 * pad - 3 + clear
    body = f'<rect class="shape" width="{width:.1f}" height="{height:.1f}" rx="5" {_paint(node)}/>'
    if node.symbol == "goal":
        ring = c.paint("none", c.ACCENT if node.stressed else c.INK)
        body += f'<rect x="3" y="3" width="{width - 6:.1f}" height="{height - 6:.1f}" rx="3" {ring}/>'
    body += content.at((width - content.width) / 2, pad - 1.5 + clear)
    if node.badge:
        span = max(13, c.text_width(node.badge) + 7)
        body += f'<rect x="-6" y="-7.5" width="{span:.1f}" height="13" rx="6.5" fill="{c.INK}"/>'
        body += c.label(span / 2 - 6, -1, node.badge, c.PAPER, bold=True)
    return Drawing(width, height, body)


def _symbol(node: TreeNode) -> Drawing:
    span = c.text_width(node.value) * 1.07
    width, height, middle = {
        "max": (max(29, span * 1.6 + 7), 27, 19.5),
        "min": (max(29, span * 1.6 + 7), 27, 7.5),
        "chance": (max(25, span + 9), 25, 12.5),
    }.get(node.symbol, (max(21, span + 7), 21, 10.5))
    value = c.label(width / 2, middle, node.value, c.MUTED if node.faded else c.INK, bold=not node.faded)
    return Drawing(width, height, _outline(node, width, height) + value)


def _blank_symbol(node: TreeNode) -> Drawing:
    width, height, middle = _BLANKS[node.symbol]
    shape = _outline(node, width, height).replace(" class=", f' data-blank="{escape(node.blank)}" class=', 1)
    return Drawing(width, height, shape + c.written(width / 2, middle, node.value, room=32))


def _slot(node: TreeNode) -> Drawing:
    """A blank inside a box."""
    shape = f'<rect data-blank="{escape(node.blank)}" width="58" height="26" {c.paint(c.PAPER, c.MUTED)}/>'
    return Drawing(58, 28, shape + c.written(29, 13, node.value, room=54))


def _outline(node: TreeNode, width: float, height: float) -> str:
    if node.symbol == "chance":
        shape = f'ellipse cx="{width / 2:.1f}" cy="{height / 2:.1f}" rx="{width / 2:.1f}" ry="{height / 2:.1f}"'
    else:
        corners: list[c.Point] = [(0, 0), (width, 0), (width, height), (0, height)]
        if node.symbol != "terminal":
            corners = [(width / 2, 0), *corners[2:]] if node.symbol == "max" else [*corners[:2], (width / 2, height)]
        shape = f'polygon points="{c.coordinates(corners)}" stroke-linejoin="round"'
    return f'<{shape} class="shape" {_paint(node)}/>'
