"""The distances that a grid's heuristic may use."""

from collections.abc import Callable
from typing import Any

from renderers.frozen import frozen
from renderers.maths import maths, root
from runner.basics import surds
from runner.expressions.formulas import ATOM, SUM, Written


def manhattan(a: Any, b: Any) -> Any:
    (row, column) = a
    (other_row, other_column) = b
    return abs(row - other_row) + abs(column - other_column)


def chebyshev(a: Any, b: Any) -> Any:
    (row, column) = a
    (other_row, other_column) = b
    return max(abs(row - other_row), abs(column - other_column))


def euclidean(a: Any, b: Any) -> Any:
    (row, column) = a
    (other_row, other_column) = b
    square = (row - other_row) ** 2 + (column - other_column) ** 2
    if isinstance(square, surds.Surd):
        raise ValueError("euclidean needs two cells, and a cell's row and column cannot be square roots")
    return surds.root(square)


@frozen
class Distance:
    between: Callable[[Any, Any], Any]
    meaning: str
    worked: Callable[..., Written]
    """The arithmetic, from the two rows and then the two columns."""


DISTANCES = {
    "manhattan": Distance(
        manhattan,
        "The distance {name} is the number of rows apart plus the number of columns apart.",
        lambda *numbers: (maths("‹{} − {}› + ‹{} − {}›", *numbers), SUM),
    ),
    "chebyshev": Distance(
        chebyshev,
        "The distance {name} is the larger of the rows apart and the columns apart.",
        lambda *numbers: (maths("max(‹{} − {}›, ‹{} − {}›)", *numbers), ATOM),
    ),
    "euclidean": Distance(
        euclidean,
        "The distance {name} is that in a straight line between the cells' centres, with a cell's side as 1.",
        lambda *numbers: (root(maths("({} − {})^2 + ({} − {})^2", *numbers)), ATOM),
    ),
}
