"""Fully connected layers. A large one is shown by a few of its units, with dots for the rest."""

from itertools import pairwise, product

from renderers.figures import canvas
from renderers.figures.canvas import Drawing, Point
from renderers.figures.drawn_figure import DrawnFigure
from renderers.pictures.network import Layers

_ROWS = 6
_ROW = 22
_COLUMN = 76
_RADIUS = 7
_TOP = 20


def draw(layers: Layers) -> DrawnFigure:
    height = _ROW * min(max(layers.sizes), _ROWS)
    columns: list[list[Point]] = []
    marks = ""
    for i, size in enumerate(layers.sizes):
        x, rows = (i + 0.5) * _COLUMN, min(size, _ROWS)
        places = [(x, _TOP + height / 2 + (row - (rows - 1) / 2) * _ROW) for row in range(rows)]
        if size > _ROWS:
            _, y = places.pop(-2)
            marks += "".join(canvas.circle(x, y + offset, 1.2, canvas.INK) for offset in (-5, 0, 5))
        marks += canvas.label(x, canvas.LINE / 2, str(size), bold=True)
        marks += "".join(canvas.circle(*at, _RADIUS, canvas.PAPER if i else canvas.SHADE, canvas.INK) for at in places)
        columns.append(places)
    links = " ".join(f"M{canvas.coordinates(ends)}" for pair in pairwise(columns) for ends in product(*pair))
    return DrawnFigure([Drawing(_COLUMN * len(columns), _TOP + height, canvas.line(links, canvas.MUTED, 0.6) + marks)])
