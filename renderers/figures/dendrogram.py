"""A dendrogram: the leaves in a row, in an order in which no lines cross, and a bar for each join."""

from renderers.figures import canvas
from renderers.figures.canvas import ACCENT, INK, MUTED, Drawing
from renderers.figures.drawn_figure import DrawnFigure
from renderers.figures.plot.axes import Scale
from renderers.pictures.dendrogram import Dendrogram

_HEIGHT = 150
_WIDTH = 430
_WIDEST_LEAF = 48
_SMALL = 8.5


def draw(tree: Dendrogram) -> DrawnFigure:
    below = [[leaf] for leaf in range(len(tree.leaves))]
    for join in tree.joins:
        below.append(below[join.left] + below[join.right])
    widest = max(canvas.text_width(leaf, _SMALL) for leaf in tree.leaves)
    pitch = max(min(_WIDEST_LEAF, _WIDTH / len(tree.leaves)), widest)
    width = pitch * len(tree.leaves)
    scale = Scale(0, 1.1 * max(join.height for join in tree.joins) or 1, _HEIGHT, False)
    ticks = scale.ticks(24)
    body = canvas.line(f"M0,0V{_HEIGHT}H{width:.1f}", MUTED)
    for value, text in ticks:
        y = _HEIGHT - scale.at(value)
        body += canvas.line(f"M-3,{y:.1f}H0", MUTED)
        body += canvas.label(-6 - canvas.text_width(text, _SMALL) / 2, y, text, size=_SMALL)
    tops = [(pitch * (below[-1].index(leaf) + 0.5), float(_HEIGHT)) for leaf in range(len(tree.leaves))]
    body += "".join(canvas.label(x, y + 10, leaf, size=_SMALL) for (x, y), leaf in zip(tops, tree.leaves, strict=True))
    for join in tree.joins[: tree.drawn]:
        (left, left_top), (right, right_top) = tops[join.left], tops[join.right]
        middle, y = (left + right) / 2, _HEIGHT - scale.at(join.height)
        body += canvas.line(f"M{left:.1f},{left_top:.1f}V{y:.1f}H{right:.1f}V{right_top:.1f}", INK, 1.4)
        body += canvas.label(middle, y + 7 if y < _HEIGHT - 14 else y - 7, join.label, ACCENT, size=_SMALL)
        tops.append((middle, y))
    margin = max(canvas.text_width(text, _SMALL) for _, text in ticks) + 22
    body += canvas.label(width / 2, _HEIGHT + 25, tree.across)
    body += f'<g transform="translate({6 - margin:.1f} {_HEIGHT / 2}) rotate(-90)">{canvas.label(0, 0, tree.up)}</g>'
    return DrawnFigure([Drawing(margin + width + 6, _HEIGHT + 37, Drawing(width, _HEIGHT, body).at(margin, 5))])
