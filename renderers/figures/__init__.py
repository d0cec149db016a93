"""Pictures as SVG. Graphviz places the nodes; they are drawn here, so that a figure is the same on every machine."""

from importlib import import_module

from renderers.figures.plates import Plate
from renderers.pictures import Picture


def draw(picture: Picture) -> Plate:
    plate: Plate = import_module(f"{__name__}.{picture.drawer}").plate(picture)
    return plate
