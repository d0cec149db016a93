"""The ways to type a number. Each list starts with the way that the question asks for."""

from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import islice, product

from runner.basics.numbers import Approximate, Number, magnitude, significant
from runner.course.marking.numbers import Entered, is_right

SPARE_DIGITS = 3
"""A student is told to give at most so many more digits than `digits`."""
WIDTH = 13
_MOST_DIGITS = 10
_LONGEST_EXACT = 60
_FLOAT_DIGITS = 13
"""Moodle tells numbers apart only so far."""
_MOST_MIXTURES = 32


def spellings(value: Number | float, digits: int) -> Iterator[str]:
    if isinstance(value, float):
        yield from ("inf", "infinity", "∞", "+inf", "+∞") if value > 0 else ("-inf", "-infinity", "-∞", "−∞")
        return
    usual = significant(value, digits)
    yield from map(_plain, _decimals(value, digits))
    for precision in range(digits, digits + SPARE_DIGITS + 1):
        yield from (_padded(each, precision) for each in [*_roundings(value, precision), usual])
    if len(str(value)) <= WIDTH:
        yield str(value)
    for text in map(_plain, filter(None, [_exact(value), usual, significant(value, digits + 1)])):
        yield from (text.replace(".", ","), text.replace("-", "−"))
        yield text.replace("0.", ".", 1) if magnitude(value) < 1 else text
    if value.denominator == 1:
        yield f"{value}.0"
    if value and not -4 < usual.adjusted() < 6:
        yield f"{usual:e}".replace("+", "")


def row_spellings(values: Sequence[Number | float | None], digits: int) -> Iterator[list[str]]:
    """In a row, None is a bound that is not there."""
    each = [_in_a_row(float("inf") if value is None else value, digits) for value in values]
    yield from ([ways[min(style, len(ways) - 1)] for ways in each] for style in range(4))
    yield from map(list, islice(product(*map(dict.fromkeys, each)), _MOST_MIXTURES))


def with_tolerances(value: Number, digits: int) -> list[tuple[str, str]]:
    """Each rounding is a value of its own: one tolerance for them all would let wrong digits pass.

    Empty if floating point cannot tell the value from its neighbours.
    """
    if digits > _MOST_DIGITS or (value and not -_FLOAT_DIGITS < significant(value, 1).adjusted() < _FLOAT_DIGITS):
        return []
    listed = [(_plain(each), "0") for each in _decimals(value, digits) if is_right(_entered(each), value, digits)]
    finest = significant(value, _MOST_DIGITS)
    if Fraction(finest) == value or value.denominator == 1:
        return listed
    return [*listed, (_plain(significant(value, 15)), f"5e{finest.adjusted() - _MOST_DIGITS}")]


def _entered(value: Decimal) -> Entered:
    return Entered(Fraction(value), decimal=True)


def _in_a_row(value: Number | float, digits: int) -> list[str]:
    if isinstance(value, float):
        return list(islice(spellings(value, digits), 1))
    if value.denominator == 1:
        return [str(value)]
    usual = significant(value, digits)
    fraction = [str(value)] * (len(str(value)) <= WIDTH)
    return [_plain(usual), _padded(usual, digits), _plain(_exact(value) or usual), *fraction]


def _decimals(value: Number, digits: int) -> list[Decimal]:
    """The exact one first, if there is one."""
    exact = _exact(value)
    most = max(_MOST_DIGITS, digits + SPARE_DIGITS)
    rounded = [each for precision in range(digits, most + 1) for each in _roundings(value, precision)]
    return list(dict.fromkeys(rounded if exact is None else [exact, *rounded]))


def _exact(value: Number) -> Decimal | None:
    whole = significant(value, _LONGEST_EXACT)
    return whole if Fraction(whole) == value and not isinstance(value, Approximate) else None


def _roundings(value: Number, precision: int) -> list[Decimal]:
    """A half may go either way."""
    down = Context(prec=precision, rounding="ROUND_HALF_DOWN").divide(value.numerator, value.denominator)
    return [significant(value, precision), down]


def _plain(value: Decimal) -> str:
    text = f"{value:f}"
    return text.rstrip("0").removesuffix(".") if "." in text else text


def _padded(value: Decimal, precision: int) -> str:
    return f"{value:.{max(precision - 1 - value.adjusted(), 0)}f}"
