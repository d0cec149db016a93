"""Drawn values, between the form that formulas use and the YAML that they are written into."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from runner.basics.numbers import Approximate, Number, significant
from runner.exercise.numerals import rounded
from runner.reading.errors import Place
from runner.reading.nodes import Items, Node, Pairs, Scalar
from runner.reading.numbers import number_or_word

DECIMAL_POINT = re.compile(r"(?<!\.)\.\d")
_CONSTANTS = {"true": True, "false": False, "null": None}
_MOST_PLACES = 30
_DIGITS_IN_PROSE = 4


class FilledScalar(Scalar):
    """A scalar with its holes filled. An error in it points into the scalar that was typed."""

    __slots__ = ("shifts", "typed")
    typed: Scalar
    shifts: Sequence[tuple[int, int]]
    """Offsets in this, each with the offset in `typed` that it stands for."""

    def inside(self, offset: int) -> Place:
        here, there = self.shifts[bisect_right(self.shifts, offset, key=lambda shift: shift[0]) - 1]
        return self.typed.inside(there if self.typed.startswith("<<", there) else there + offset - here)


def filled(typed: Scalar, pieces: Sequence[tuple[int, str]]) -> FilledScalar:
    """From pieces of text, each with the offset in `typed` that it comes from."""
    scalar = FilledScalar("".join(text for _, text in pieces))
    scalar.origin = typed.origin
    scalar.mark = typed.mark
    scalar.style = typed.style
    scalar.rows = typed.rows
    scalar.typed = typed
    shifts = []
    length = 0
    for offset, text in pieces:
        shifts.append((length, offset))
        length += len(text)
    scalar.shifts = shifts
    return scalar


def items_at(place: Node, nodes: Iterable[Node]) -> Items:
    items = Items(nodes)
    items.origin = place.origin
    items.mark = place.mark
    return items


def moved(node: Node, placeholder: Scalar) -> Node:
    """A copy that stands where the hole does, so that an error about it points there."""
    if isinstance(node, Items):
        return items_at(placeholder, (moved(item, placeholder) for item in node))
    if isinstance(node, Pairs):
        pairs = node.like({_moved_scalar(key, placeholder): moved(value, placeholder) for key, value in node.items()})
        pairs.mark = placeholder.mark
        return pairs
    return _moved_scalar(node, placeholder)


def _moved_scalar(scalar: Scalar, placeholder: Scalar) -> Scalar:
    copy = filled(placeholder, [(0, str(scalar))])
    copy.style = scalar.style
    return copy


def value_of(node: Node) -> Any:
    if not isinstance(node, Scalar):
        return tuple(map(value_of, node.values() if isinstance(node, Pairs) else node))
    if node in _CONSTANTS:
        return _CONSTANTS[node]
    with suppress(ValueError):
        return number_or_word(node)
    return str(node)


def node_of(value: Any, placeholder: Scalar, decimal: bool, rough: bool = False) -> Node:
    """With `decimal`, a number is written as one wherever that is exact. With `rough`, it may be rounded."""
    if isinstance(value, tuple):
        return items_at(placeholder, (node_of(item, placeholder, decimal, rough) for item in value))
    if value is None or isinstance(value, bool):
        text = "null" if value is None else str(value).lower()
    else:
        text = _written(value, decimal, rough) if isinstance(value, int | Fraction) else str(value)
    scalar = filled(placeholder, [(0, text)])
    scalar.style = ""
    return scalar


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
