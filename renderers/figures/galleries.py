"""Small pictures in rows."""

from renderers.figures import boards
from renderers.figures.canvas import PAGE_WIDTH, rows, stack, text
from renderers.figures.plates import Plate
from renderers.pictures import Gallery


def plate(gallery: Gallery) -> Plate:
    items = [stack([boards.medium(item), *map(text, lines)], 3) for item, lines in gallery.items]
    return Plate(rows(items, PAGE_WIDTH, gap=16), tiles=items)
