"""Pictures as SVG. Graphviz places the nodes; they are drawn here, so that a figure is the same on every machine."""

from importlib import import_module

from renderers.figures.drawn_figure import DrawnFigure
from renderers.pictures import Picture


def draw(picture: Picture) -> DrawnFigure:
    drawn: DrawnFigure = import_module(f"{__name__}.{picture.figure_module}").draw(picture)
    return drawn
