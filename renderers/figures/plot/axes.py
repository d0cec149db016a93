"""An axis of a plot: its range, its ticks at round numbers, and where a value lies along it."""

from collections.abc import Sequence
from decimal import Decimal
from math import ceil, floor, log10

from renderers.frozen import frozen

_TICK_EVERY = 34
"""The least room for a tick, in points."""
_PADDING = 0.07
_LEAST_RANGE = 1e-300
"""The length of a unit would overflow in a narrower range, so its values count as one."""
_SPARE = 10
"""More room for an axis that is shortened, whose padding shrinks with it."""


@frozen
class Scale:
    """Maps the values from `low` to `high` to places along an axis."""

    low: float
    high: float
    length: float
    whole: bool

    @classmethod
    def around(cls, values: Sequence[float], length: float, whole: bool) -> "Scale":
        """A scale that covers the values, with a little room at both ends so that no mark lies on the frame."""
        low = min(values, default=0)
        high = max(values, default=1)
        size = max(abs(low), abs(high))
        room = _PADDING * (high - low) if high - low > max(size * 1e-12, _LEAST_RANGE) else max(size / 10, 1)
        return cls(low - room, high + room, length, whole)

    @property
    def unit(self) -> float:
        """The length of one unit, in points."""
        return self.length / (self.high - self.low)

    def at_unit(self, unit: float, least_length: float) -> "Scale":
        """A scale with the same middle and another unit."""
        length = max((self.high - self.low) * unit + _SPARE, least_length)
        middle = (self.low + self.high) / 2
        return Scale(middle - length / unit / 2, middle + length / unit / 2, length, self.whole)

    def at(self, value: float) -> float:
        return (value - self.low) * self.unit

    def ticks(self, room: float = _TICK_EVERY) -> list[tuple[float, str]]:
        """Each tick's value and text, at 1, 2 or 5 times a power of ten."""
        least = max(min(room, self.length / 4) / self.unit, 1 if self.whole else 0)
        power = Decimal(1).scaleb(floor(log10(least)))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least).normalize()
        values = [step * n for n in range(ceil(self.low / float(step)), floor(self.high / float(step)) + 1)]
        return [(float(value), _written(value, step)) for value in values]


def _written(value: Decimal, step: Decimal) -> str:
    if not value:
        return "0"
    text = f"{value:f}" if -6 < step.adjusted() < 7 else f"{value.normalize():e}".replace("e+", "e")
    return text.replace("-", "−")
