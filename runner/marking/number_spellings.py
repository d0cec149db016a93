"""The ways to type a number. Each list starts with the way that the question asks for."""

import re
from collections.abc import Iterator, Sequence
from decimal import ROUND_DOWN, Context, Decimal
from fractions import Fraction
from itertools import islice, product

from runner.basics.numbers import Approximate, Number, significant
from runner.marking.numbers import EnteredNumber, Precision, has_to_be_rounded, is_right

SPARE_DIGITS = 3
"""A student is told to give at most so many more digits than `digits`."""
WIDTH = 13
_MOST_DIGITS = 10
_LONGEST_EXACT = 60
_MOST_MIXTURES = 32
_MOST_NEAR = 10
"""On each side. That is every decimal of three digits within 1%."""


def spellings(value: Number | float, digits: int) -> Iterator[str]:
    if isinstance(value, float):
        yield from ("inf", "infinity", "∞", "+inf", "+∞") if value > 0 else ("-inf", "-infinity", "-∞", "−∞")
        return
    usual = significant(value, digits)
    asked = _as_asked(value, digits)
    yield from map(_plain, _decimals(value, digits))
    yield from (each for text in asked for each in _notations(text))
    if len(str(value)) <= WIDTH:
        yield from _notations(str(value))
    if value and not -4 < usual.adjusted() < 6:
        yield f"{usual:e}".replace("+", "")


def near_ones(value: Number | float, precision: Precision) -> Iterator[str]:
    """The decimals of just `digits` digits that are within the tolerance: 0.331 to 0.336 for 1/3."""
    if isinstance(value, float) or not has_to_be_rounded(value, precision.digits):
        return
    context = Context(prec=precision.digits)
    for step in (context.next_minus, context.next_plus):
        near = significant(value, precision.digits)
        for _ in range(_MOST_NEAR):
            near = step(near)
            if is_right(EnteredNumber(Fraction(near), True), value, precision):
                yield from (_plain(near), _padded(near, precision.digits))


def starts(value: Number, digits: int) -> list[str]:
    """The first ten digits of a decimal that has more, in each notation: `0.6666666666` for 2/3."""
    most = max(_MOST_DIGITS, digits + SPARE_DIGITS)
    cut = Context(prec=most, rounding=ROUND_DOWN).divide(value.numerator, value.denominator)
    text = f"{cut:f}"
    return _notations(text) if Fraction(cut) != value and "." in text else []


def row_spellings(values: Sequence[Number | float | None], digits: int) -> Iterator[list[str]]:
    """In a row, None is a bound that is not there."""
    each = [_in_a_row(float("inf") if value is None else value, digits) for value in values]
    yield from ([ways[min(style, len(ways) - 1)] for ways in each] for style in range(4))
    yield [ways[0].replace("-", "−") for ways in each]
    yield from map(list, islice(product(*map(dict.fromkeys, each)), _MOST_MIXTURES))


def _as_asked(value: Number, digits: int) -> list[str]:
    """The decimals that a question allows for, with and without zeros at the end: `0.5`, `0.50` and so on."""
    precisions = range(digits, digits + SPARE_DIGITS + 1)
    rounded = [_padded(each, precision) for precision in precisions for each in _roundings(value, precision)]
    exact = _exact(value)
    whole = [] if exact is None else [_plain(exact), *(_padded(exact, each) for each in range(1, precisions.stop))]
    padded = [_padded(significant(value, digits), precision) for precision in precisions]
    texts = [*whole, *rounded, *padded, *[f"{value}.0"] * (value.denominator == 1)]
    return list(dict.fromkeys([*texts, *(_plain(Decimal(text)) for text in texts)]))


def _notations(text: str) -> list[str]:
    """Also with a decimal comma, with no zero before the point, and with a true minus sign."""
    unsigned = [text, text.replace(".", ","), re.sub(r"^(-?)0\.", r"\1.", text)]
    return list(dict.fromkeys(each.replace("-", minus) for minus in "-−" for each in unsigned))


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
