"""Converting drawn values between Python values, which formulas use, and YAML nodes."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import Any

from runner.basics.numbers import Approximate, Number, significant
from runner.exercise.numerals import rounded
from runner.reading.errors import Place
from runner.reading.nodes import Items, Node, Pairs, Scalar, placed
from runner.reading.numbers import number_or_word

DECIMAL_POINT = re.compile(r"(?<!\.)\.\d")
_CONSTANTS = {"true": True, "false": False, "null": None}
_MOST_PLACES = 30
_DIGITS_IN_PROSE = 4


class FilledScalar(Scalar):
    """A scalar with its placeholders filled in. An error in it points into the scalar that was typed."""

    __slots__ = ("shifts", "typed")
    typed: Scalar
    shifts: Sequence[tuple[int, int]]
    """For each piece, its offset in this text and its offset in `typed`."""

    def inside(self, offset: int) -> Place:
        here, there = self.shifts[bisect_right(self.shifts, offset, key=lambda shift: shift[0]) - 1]
        return self.typed.inside(there if self.typed.startswith("<<", there) else there + offset - here)


def filled(typed: Scalar, pieces: Sequence[tuple[int, str]], style: str) -> FilledScalar:
    """Joins pieces of text, each given with the offset in `typed` that it comes from."""
    scalar = FilledScalar.at("".join(text for _, text in pieces), typed.origin, typed.mark, style, typed.rows)
    scalar.typed = typed
    starts = accumulate((len(text) for _, text in pieces), initial=0)
    scalar.shifts = [(start, offset) for start, (offset, _) in zip(starts, pieces, strict=False)]
    return scalar


def moved(node: Node, placeholder: Scalar) -> Node:
    """A copy of the node with the placeholder's place in the file, so that an error about it points there."""
    if isinstance(node, Items):
        return placed(Items(moved(item, placeholder) for item in node), placeholder)
    if isinstance(node, Pairs):
        pairs = ((filled(placeholder, [(0, key)], key.style), moved(value, placeholder)) for key, value in node.items())
        return placed(Pairs(pairs), placeholder)
    return filled(placeholder, [(0, str(node))], node.style)


def value_of(node: Node) -> Any:
    if not isinstance(node, Scalar):
        return tuple(map(value_of, node.values() if isinstance(node, Pairs) else node))
    if node in _CONSTANTS:
        return _CONSTANTS[node]
    with suppress(ValueError):
        return number_or_word(node)
    return str(node)


def node_of(value: Any, placeholder: Scalar, decimal: bool = False, rough: bool = False) -> Node:
    """With `decimal`, a number is written as one wherever that is exact. With `rough`, it may be rounded."""
    if isinstance(value, tuple):
        return placed(Items(node_of(item, placeholder, decimal, rough) for item in value), placeholder)
    if value is None or isinstance(value, bool):
        text = "null" if value is None else str(value).lower()
    else:
        text = _written(value, decimal, rough) if isinstance(value, int | Fraction) else str(value)
    return filled(placeholder, [(0, text)], style="")


def _written(value: Number, decimal: bool, rough: bool) -> str:
    places = 6 if rough else _MOST_PLACES
    if decimal and 10**places % value.denominator == 0:
        return rounded(value, places).replace("−", "-")
    if rough and (decimal or isinstance(value, Approximate) or value.denominator > 10**6):
        return f"{significant(value, max(_DIGITS_IN_PROSE, len(str(int(value))))):f}"
    return str(value)


def text_of(node: Node, bare: bool = False) -> str:
    """A value within a longer text. A `bare` list has no brackets, as in a sentence."""
    if isinstance(node, Pairs):
        return "{" + ", ".join(f"{key}: {text_of(value)}" for key, value in node.items()) + "}"
    if isinstance(node, Items):
        listed = ", ".join(map(text_of, node))
        return listed if bare else f"[{listed}]"
    return str(node)
