"""A tree that fits the page: upright if it can be, else laid out more narrowly, else cut into numbered parts."""

from dataclasses import replace
from itertools import count

from renderers.document.phrases import phrase, words
from renderers.figures import canvas, nodes
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.figures.trees.branches import Branch, branches, shown_with
from renderers.figures.trees.layouts import Hanging, Tight, Turned, Upright
from renderers.pictures import Tree

_COMFORTABLE_WIDTH = 590
"""Up to this, upright is best, as its text is still 8 pt on a page."""


def draw(tree: Tree) -> DrawnFigure:
    parts = draw_parts(tree)
    first, *rest = canvas.rows(parts, canvas.MAX_WIDTH, gap=24)
    keys = [(nodes.sample(node), meaning) for node, meaning in tree.legend]
    handwritten = any(node.blank for node in tree.root.walk())
    sheets = [replace(sheet, may_shrink=not handwritten) for sheet in (with_legend(first, keys), *rest)]
    return DrawnFigure(sheets, split=len(parts) > 1)


def draw_parts(tree: Tree) -> list[Drawing]:
    numbers = map(str, count(2))
    tops = [branches(tree.root)]
    parts = []
    for top in tops:
        for group in _groups(top, tree.may_turn):
            cut = _grow(top, group, tree.may_turn)
            for branch in cut:
                branch.part = next(numbers)
            tops += cut
            layout = _lowest(top) if tree.low else _best(top, tree.may_turn)
            drawing = layout.draw()
            if isinstance(layout, Hanging):
                hint = canvas.text(words("In a column, the children run from the top down."), canvas.MUTED)
                drawing = canvas.stack([drawing, hint], 6)
            title = _title(top, continued=group[:1] != top.below[:1])
            if title:
                drawing = shown_with(group, canvas.stack([canvas.text(title, canvas.ACCENT, bold=True), drawing], 9))
            parts.append(drawing)
    return parts


def _title(top: Branch, continued: bool) -> str:
    if not top.part:
        return words("The same root, with more of its children") if continued else ""
    return phrase("Part {number}, continued" if continued else "Part {number}", number=top.part)


def _unfold(top: Branch) -> None:
    """Shows all that is below it."""
    queue = [top]
    for branch in queue:
        branch.shown = branch.below
        queue += branch.below


def _groups(top: Branch, may_turn: bool) -> list[list[Branch]]:
    """The children of a part's top node, in as few equal groups as fit."""
    for child in top.below:
        child.shown = []
    for pieces in range(1, len(top.below) + 1):
        size = -(-len(top.below) // pieces)
        groups = [top.below[i : i + size] for i in range(0, len(top.below), size)]
        for top.shown in groups:
            if not _fits(top, may_turn):
                break
        else:
            return groups
    return [[child] for child in top.below] or [[]]


def _grow(top: Branch, group: list[Branch], may_turn: bool) -> list[Branch]:
    """Shows as much below the group as fits: all, or whole levels and then whole subtrees. Returns what is cut."""
    top.shown = group
    for child in group:
        _unfold(child)
    if _fits(top, may_turn):
        return []
    fringe = [branch for branch in group if branch.below]
    while True:
        for branch in fringe:
            branch.shown = branch.below
        deeper = [child for branch in fringe for child in branch.below if child.below]
        for child in deeper:
            child.shown = []
        if not fringe or not _fits(top, may_turn):
            break
        fringe = deeper
    for branch in fringe:
        branch.shown = []
    for branch in fringe:
        _unfold(branch)
        if not _fits(top, may_turn):
            branch.shown = []
    return [branch for branch in fringe if not branch.shown]


def _fits(top: Branch, may_turn: bool) -> bool:
    return _best(top, may_turn).overflow() <= 1


def _lowest(top: Branch) -> Upright:
    best = _best(top, may_turn=True)
    turned = Turned(top)
    saves_room = best.size()[1] > canvas.PAGE_HEIGHT / 3 and turned.size()[1] < 0.7 * best.size()[1]
    return turned if saves_room and turned.overflow() <= 1 else best


def _best(top: Branch, may_turn: bool) -> Upright:
    upright = Upright(top)
    if upright.overflow() <= 1 and upright.size()[0] <= _COMFORTABLE_WIDTH:
        return upright
    if may_turn:
        return min(upright, Turned(top), key=Upright.overflow)
    if Tight.suits(top) and (rows := [way for way in (upright, Tight(top)) if way.overflow() <= 1]):
        return rows[0]
    return min(upright, Hanging(top), key=Upright.overflow) if Hanging.suits(top) else upright
