"""Exact numbers, from the text that a user typed."""

import re
from fractions import Fraction

from runner.basics.numbers import Number, simplest
from runner.reading.errors import quoted

MAX_DIGITS = 1000

NUMBER = r"[-+−]?(?:[0-9]+ */ *[0-9]+|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE](?P<exponent>[-+]?[0-9]+))?)"
_NUMBER = re.compile(NUMBER)


def number(text: str) -> Number:
    """The value of `2`, `0.1`, `1/3` or `1e3`. Raises ValueError, with a message for the user."""
    text = text.strip()
    if len(text) > MAX_DIGITS:
        raise ValueError(f"this is longer than a number's limit of {MAX_DIGITS:,} digits")
    if text.isascii() and text.isdigit():
        return int(text)
    match = _NUMBER.fullmatch(text)
    if not match:
        if re.fullmatch(r"[-+−]?[0-9.]*[0-9][, \xa0\u202f'][0-9][0-9,. ]*", text):
            raise ValueError(f"write {quoted(text)} with a decimal point, and with no thousands separator")
        raise ValueError(f"{quoted(text)} is not a number; write one such as 2, 0.5 or 1/3")
    if match["exponent"] and abs(int(match["exponent"])) >= MAX_DIGITS:
        raise ValueError(f"{quoted(text)} is past a number's limit of {MAX_DIGITS:,} digits")
    try:
        return simplest(Fraction(text.replace("−", "-").replace(" ", "")))
    except ZeroDivisionError:
        raise ValueError(f"{quoted(text)} divides by zero") from None


def number_or_word(text: str) -> Number | str:
    """A value in a list that may hold either. With a leading zero, as in `010`, it is a word."""
    return number(text) if _NUMBER.fullmatch(text) and not re.match("0[0-9]", text) else str(text)


def truth(text: str) -> bool:
    word = text.strip().lower()
    if word not in ("true", "yes", "on", "false", "no", "off"):
        raise ValueError(f"{quoted(text)} must be true or false")
    return word in ("true", "yes", "on")
