"""Numbers as students type them, and when a rounded one is right."""

import re
from fractions import Fraction
from math import inf
from typing import NamedTuple

from runner.basics.numbers import Number, first_digit_power, magnitude, significant
from runner.marking.text import normalised
from runner.reading.numbers import number

_LONGEST = 200
_DIGITS_OF_A_FLOAT = 15
_SIGN_BEFORE = re.compile(r"\A[≈~=≤≥] *")
_INFINITY = re.compile(r"([-+]?) *(?:∞|\.?inf|infinity)")
_DECIMAL_COMMA = re.compile(r"[-+]?(?![1-9][0-9]{0,2},[0-9]{3}(?![0-9]))[0-9]*,[0-9]+(e[-+]?[0-9]+)?")
_TIMES_TEN = re.compile(r" *[×x*·] *10(?:\^|\*\*) *\(?([-+]?[0-9]+)\)?\Z")
_MIXED = re.compile(r"(-?)([0-9]+) +([0-9]+/[0-9]+)")


class Precision(NamedTuple):
    """How near to the key a question wants its numbers."""

    digits: int
    tolerance: Number = 0


class EnteredNumber(NamedTuple):
    value: Number | float
    """A float only if it is infinite."""
    decimal: bool
    """Whether it was typed as one, and so may be rounded."""


def entered(text: str) -> EnteredNumber:
    """Raises ValueError, also for `1,250`, which may be a decimal or a whole number."""
    if len(text) > _LONGEST:
        raise ValueError(text)
    text = _SIGN_BEFORE.sub("", normalised(text).lower().replace("- ", "-"))
    if infinite := _INFINITY.fullmatch(text):
        return EnteredNumber(-inf if infinite[1] == "-" else inf, False)
    if mixed := _MIXED.fullmatch(text):
        size = int(mixed[2]) + number(mixed[3])
        return EnteredNumber(-size if mixed[1] else size, False)
    scale = Fraction(1, 100) if text.endswith("%") else 1
    text = _TIMES_TEN.sub(r"e\1", text.removesuffix("%").strip())
    if _DECIMAL_COMMA.fullmatch(text):
        text = text.replace(",", ".")
    return EnteredNumber(number(text) * scale, "/" not in text)


def has_to_be_rounded(exact: object, digits: int) -> bool:
    """Whether it is a number that is not whole and has more than so many digits: 1/3, but not 0.125 or 5478."""
    return isinstance(exact, Fraction) and exact.denominator > 1 and Fraction(significant(exact, digits)) != exact


def is_right(given: EnteredNumber, exact: Number | float, precision: Precision) -> bool:
    """Whether it is the exact number, that number rounded, or a decimal within the tolerance. A fraction must be exact.

    Zeros at the end may be left off, as a spreadsheet does, and a half may be rounded either way.

    A program that writes more digits than a float holds gets the last ones wrong, which is not held against it.
    """
    value = given.value
    if value == exact:
        return True
    if not given.decimal or isinstance(value, float) or isinstance(exact, float) or not value or not exact:
        return False
    digits, tolerance = precision
    if magnitude(value - exact) < tolerance * magnitude(exact) and has_to_be_rounded(exact, digits):
        return True
    typed_digits = len("".join(map(str, significant(value, _LONGEST).as_tuple().digits)).rstrip("0"))
    unit = Fraction(10) ** (first_digit_power(exact) + 1 - min(max(digits, typed_digits), _DIGITS_OF_A_FLOAT))
    is_rounded = typed_digits > _DIGITS_OF_A_FLOAT or (value / unit).denominator == 1
    return is_rounded and 2 * magnitude(value - exact) <= unit
