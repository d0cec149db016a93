"""Small pictures in rows."""

from renderers.figures import boards
from renderers.figures.canvas import PAGE_WIDTH, rows, stack, text
from renderers.figures.drawn_figure import DrawnFigure
from renderers.pictures import Gallery


def draw(gallery: Gallery) -> DrawnFigure:
    items = [stack([boards.medium(item), *map(text, lines)], 3) for item, lines in gallery.items]
    return DrawnFigure(rows(items, PAGE_WIDTH, gap=16), tiles=items)
