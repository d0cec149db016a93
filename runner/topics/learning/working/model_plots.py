"""What a model has learned, drawn with the rows: a boundary in the plane, or a curve over a single column."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from renderers.document.phrases import words
from renderers.pictures.plot import Axis, Boundary, Links, Plot, Series
from runner.basics.numbers import Number
from runner.exercise.prose import line
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import MOST_GROUPS, MOST_POINTS, Plane, fits

_SIZE = (240, 150)


def boundary(weights: Sequence[Number], positive: str) -> Boundary:
    """Of two columns' weights, after any bias."""
    constant, across, up = map(float, [0, *weights][-3:])
    return Boundary(constant, across, up, words("boundary"), shaded=line("predicted {positive}", positive=positive))


def fitted_line(data: Data, targets: Column, weights: Sequence[Number]) -> Plot | None:
    """The line of one column's weight, after any bias, with each row's error."""
    plane = Plane.against(data.features, targets)
    if not plane or not fits(weights):
        return None
    constant, slope = map(float, [0, *weights][-2:])
    fitted = [(x, constant + slope * x) for x, _ in plane.points]
    errors = Links(list(zip(plane.points, fitted, strict=True)), words("error"))
    plot = plane.plot([Series([min(fitted), max(fitted)], words("output"), 0, "line")])
    return replace(plot, links=[errors] * plane.is_labelled, size=_SIZE)


def over_one_column(
    data: Data, title: str, heights: Callable[[int], float], curve: Sequence[tuple[Number, Number]], name: str
) -> Plot | None:
    """A curve over the table's only column, and each row by its class, at the height that `heights` gives it."""
    column, classes = data.features[0], data.classes
    if len(data.features) > 1 or data.size > MOST_POINTS or len(classes.values) > MOST_GROUPS:
        return None
    if not column.numbers or not fits([*column.numbers, *(number for point in curve for number in point)]):
        return None
    plane = Plane(column, column, classes, [(float(column.number(row)), heights(row)) for row in range(data.size)])
    drawn = Series([(float(x), float(y)) for x, y in curve], name, 0, "line")
    plot = plane.plot()
    return replace(plot, y=Axis(title, [0]), series=[drawn, *plot.series], to_scale=False, size=_SIZE)
