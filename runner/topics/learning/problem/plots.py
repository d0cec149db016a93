"""A table with two numeric columns, as points in the plane."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from renderers.document import Text
from renderers.frozen import frozen
from renderers.pictures.plot import Axis, Plot, Point, Series
from runner.basics.numbers import Number, magnitude
from runner.exercise.prose import say
from runner.topics.learning.algorithms.table import Column

MOST_POINTS = 2000
MOST_LABELLED = 30
MOST_GROUPS = 10
_SIZE = (190, 150)
_LARGE = (320, 210)
_LARGEST = 10**100


def fits(numbers: Iterable[Number]) -> bool:
    """Whether floats can hold them, and their products."""
    return all(not number or (magnitude(number) < _LARGEST and magnitude(number) * _LARGEST > 1) for number in numbers)


def located(numbers: Sequence[Number]) -> Point:
    return float(numbers[0]), float(numbers[1])


@frozen
class Plane:
    across: Column
    up: Column
    target: Column | None
    points: Sequence[Point]
    to_scale: bool = True

    @classmethod
    def of(cls, features: Sequence[Column], target: Column | None) -> "Plane | None":
        if len(features) != 2 or not all(column.numbers for column in features):
            return None
        across, up = features
        rows = range(len(across.codes))
        if len(rows) > MOST_POINTS or not fits([*across.numbers, *up.numbers]):
            return None
        classes = target if target and len(target.values) <= MOST_GROUPS else None
        return cls(across, up, classes, [located([across.number(row), up.number(row)]) for row in rows])

    @classmethod
    def against(cls, features: Sequence[Column], quantity: Column) -> "Plane | None":
        """A number to be predicted, against the one column that it is predicted from."""
        plane = cls.of([*features, quantity], None)
        return plane and replace(plane, to_scale=False)

    def caption(self) -> Text:
        return say("The rows as points, each with its number." if self.is_labelled else "The rows as points.")

    @property
    def is_labelled(self) -> bool:
        return len(self.points) <= MOST_LABELLED

    @property
    def spare_look(self) -> int:
        """A style of mark that no class's points have."""
        return len(self.target.values) if self.target else 0

    def series(self, rows: Sequence[int], name: str, look: int | None) -> Series:
        labels = [str(row + 1) for row in rows] if self.is_labelled else []
        return Series([self.points[row] for row in rows], name, look, labels=labels)

    def plot(self, series: Sequence[Series] = (), by_class: bool = True, covers: Sequence[Point] = ()) -> Plot:
        """The rows by their classes, and more `series`. The axes also take in `covers`."""
        rows = range(len(self.points))
        own = [self.series(rows, "", None)] if by_class else []
        if by_class and (target := self.target):
            members = [[row for row in rows if target.codes[row] == code] for code in range(len(target.values))]
            own = [self.series(members[code], name, code) for code, name in enumerate(target.values)]
        x = Axis(self.across.name, [x for x, _ in covers], _is_whole(self.across))
        y = Axis(self.up.name, [y for _, y in covers], _is_whole(self.up))
        return Plot(x, y, [*own, *series], to_scale=self.to_scale, size=_SIZE if self.is_labelled else _LARGE)


def _is_whole(column: Column) -> bool:
    return all(number.denominator == 1 for number in column.numbers)
