"""What a compiled expression calls for Python's operators and built-ins: exact, and bounded in size and work."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from runner.basics.budget import charge_steps
from runner.basics.numbers import Number, simplest
from runner.reading.numbers import MAX_DIGITS

Value = Number | str | tuple["Value", ...]

MAX_ITEMS = 10_000
MAX_STEPS = 1_000_000
STEPS_PER_USE = 2_000
"""An expression has a store of MAX_STEPS steps, which each evaluation tops up by this many. So one evaluation may be
costly, but not each of a million."""

_HUGE = 10**MAX_DIGITS
_LEAST = -_HUGE
_CHARGED_EVERY = 10_000
_FRACTION_EFFORT = 50
"""The effort of arithmetic on a fraction."""


class TooLarge(Exception):
    """An expression passed one of its limits."""


def show(value: Value) -> str:
    """A value as a state's name spells it."""
    if type(value) is int:
        return str(value)
    if isinstance(value, tuple):
        return f"[{','.join(map(show, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def bounded(value: Any) -> Any:
    """The number in its simplest form. Raises an error if it is no number, or is too long."""
    if type(value) is int and _LEAST < value < _HUGE:
        return value
    if not isinstance(value, int | Fraction):
        raise ValueError(f"a number is needed, not {show(value)[:60]}")
    if abs(value.numerator) >= _HUGE or value.denominator >= _HUGE:
        raise TooLarge(f"a number is past the limit of {MAX_DIGITS:,} digits")
    return simplest(value)


def storable(value: Any) -> Any:
    """The value, if a state may hold it. Lists are checked as they are built, so this checks a number's size."""
    kind = type(value)
    return bounded(value) if kind is Fraction or (kind is int and not _LEAST < value < _HUGE) else value


def whole(value: Any) -> int:
    if type(value) is not int and type(value := bounded(value)) is not int:
        raise ValueError(f"a whole number is needed, not {value}")
    return value


def condition(value: Any) -> bool:
    if isinstance(value, str | tuple):
        raise ValueError(f"true or false is needed, not {show(value)[:60]}")
    return bool(value)


def size(value: Value) -> int:
    """How many items a value holds, at all depths."""
    if not isinstance(value, tuple):
        return 0
    return len(value) + (sum(map(size, value)) if tuple in map(type, value) else 0)


def _height(value: Value) -> int:
    if not isinstance(value, tuple):
        return 0
    return 1 + (max(map(_height, value)) if tuple in map(type, value) else 0)


def _check_length(length: int) -> None:
    if length > MAX_ITEMS:
        raise TooLarge(f"a list is past the limit of {MAX_ITEMS:,} items")


class Operations:
    """The operators and functions of one expression, with the count of steps that it has left."""

    def __init__(self) -> None:
        self.steps = MAX_STEPS
        self.uncharged = 0
        """Work that the question's budget has not yet been told of."""

    def begin(self, effort: int) -> None:
        self.steps = MAX_STEPS if self.steps > MAX_STEPS - STEPS_PER_USE else self.steps + STEPS_PER_USE
        self.uncharged += effort
        if self.uncharged > _CHARGED_EVERY:
            self.spend(0)

    def spend(self, steps: int, effort: int = 0) -> None:
        """Takes `steps` from those left. They and the further `effort` also count against the question's budget."""
        self.steps -= steps
        self.uncharged += steps + effort
        if self.steps < 0:
            raise TooLarge("the expression is past its limit of work; simplify its loops and ranges")
        if self.uncharged > _CHARGED_EVERY:
            uncharged = self.uncharged
            self.uncharged = 0
            charge_steps(uncharged)

    def over(self, items: Any, cost: int = 1, effort: int = 0) -> tuple[Any, ...]:
        """Returns a list that is about to be looped over, after spending `cost` steps for each item."""
        if type(items) is not tuple:
            raise ValueError(f"a list is needed, not {show(items)}")
        self.steps -= len(items) * cost
        self.uncharged += len(items) * (cost + effort)
        if self.steps < 0 or self.uncharged > _CHARGED_EVERY:
            self.spend(0)
        return items

    def read(self, value: Any) -> Any:
        """Returns a value that is about to be compared or copied in a loop, after spending steps for its size."""
        if type(value) is tuple:
            self.spend(size(value), 10)
        return value

    def list(self, items: Iterable[Any]) -> tuple[Any, ...]:
        made = []
        length = 0
        for item in items:
            kind = type(item)
            if kind is tuple:
                length += (inner := size(item))
                self.uncharged += 40 + 5 * inner
                if _height(item) >= 20:
                    raise TooLarge("lists are nested past the limit of 20 levels")
            elif kind is Fraction or (kind is int and not _LEAST < item < _HUGE):
                item = bounded(item)
                self.uncharged += _FRACTION_EFFORT
            made.append(item)
            length += 1
            if length > MAX_ITEMS:
                _check_length(length)
        self.spend(length, 2 * length)
        return tuple(made)

    def add(self, a: Any, b: Any) -> Any:
        if type(a) is int is type(b):
            return a + b
        return self.list(a + b) if type(a) is tuple is type(b) else bounded(a) + bounded(b)

    def multiply(self, a: Any, b: Any) -> Any:
        if type(a) is int is type(b) and _LEAST < (product := a * b) < _HUGE:
            return product
        if type(a) is tuple or type(b) is tuple:
            items, times = (a, whole(b)) if type(a) is tuple else (b, whole(a))
            _check_length(max(len(items), 1) * times)
            return self.list(items * max(times, 0))
        return bounded(bounded(a) * bounded(b))

    def divide(self, a: Any, b: Any) -> Any:
        self.spend(5, 2 * _FRACTION_EFFORT)
        a = bounded(a)
        b = bounded(b)
        return bounded(Fraction(a, b) if type(a) is int is type(b) else a / b)

    def remainder(self, a: Any, b: Any) -> Any:
        return bounded(a) % b

    def power(self, base: Any, exponent: Any) -> Any:
        base = Fraction(1) * bounded(base)
        exponent = whole(exponent)
        bits = (max(abs(base.numerator), base.denominator).bit_length() - 1) * abs(exponent)
        if bits > _HUGE.bit_length():
            raise TooLarge(f"a power is past the limit of {MAX_DIGITS:,} digits")
        self.spend(10 + exponent.bit_length(), 2 * _FRACTION_EFFORT + bits // 10)
        return bounded(base**exponent)

    # The rest are the functions that a user may call. For abs, and min and max of several, Python's own will do.

    def len(self, items: Any) -> int:
        return len(self.over(items, 0))

    def min(self, items: Any) -> Any:
        return min(self._not_empty(items))

    def max(self, items: Any) -> Any:
        return max(self._not_empty(items))

    def sum(self, items: Any) -> Any:
        if set(map(type, self.over(items))) <= {int, bool}:
            return bounded(sum(items))
        self.spend(0, len(items) * _FRACTION_EFFORT)
        total = 0
        for item in items:
            total = bounded(total + item)
        return total

    def any(self, items: Any) -> bool:
        return any(self.over(items))

    def all(self, items: Any) -> bool:
        return all(self.over(items))

    def sorted(self, items: Any) -> tuple[Any, ...]:
        return tuple(sorted(self.over(items, 2, 2)))

    def range(self, first: Any, stop: Any = None, step: Any = 1) -> tuple[int, ...]:
        if step == 0:
            raise ValueError("the step of a range cannot be 0")
        numbers = range(whole(first)) if stop is None else range(whole(first), whole(stop), whole(step))
        _check_length(len(numbers[: MAX_ITEMS + 1]))
        return self.over(tuple(numbers))

    def put(self, items: Any, index: Any, value: Any) -> tuple[Any, ...]:
        changed = [*self.over(items)]
        changed[index if type(index) is int else whole(index)] = value
        if (type(value) is int and _LEAST < value < _HUGE) or type(value) in (str, bool):
            return tuple(changed)
        return self.list(changed)

    def _not_empty(self, items: Any) -> tuple[Any, ...]:
        if not self.over(items):
            raise ValueError("min and max need a list that is not empty")
        return items  # type: ignore[no-any-return]
