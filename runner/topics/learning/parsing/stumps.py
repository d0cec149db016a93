"""The stumps that boosting chooses from: those that a question lists, or all that the table allows."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.likeness import alike
from runner.reading.nodes import Scalar
from runner.reading.numbers import number
from runner.topics.learning.algorithms.boosting import Stump
from runner.topics.learning.algorithms.table import Column, exactly

_SIGN = re.compile(r"<=|>=|!=|==|[<>≤≥≠=]")
_USUAL_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!=", "==": "="}


def every_stump(columns: Sequence[Column]) -> Iterator[Stump]:
    """Column by column: < and then > at each midpoint, rising, or = and then != for each category."""
    for column in columns:
        for code, (low, high) in enumerate(pairwise(column.numbers), 1):
            middle = Fraction(low + high, 2)
            yield Stump(column, "<", middle, typed := exactly(middle), range(code))
            yield Stump(column, ">", middle, typed, range(code, len(column.values)))
        if not column.numbers and len(column.values) > 1:
            for code, name in enumerate(column.values):
                for sign in ("=", "!=")[: len(column.values) - 1]:  # of two categories, != repeats the other's =
                    yield Stump(column, sign, name, name, range(code, code + 1))


def read_stump(text: Scalar, columns: Sequence[Column]) -> Stump:
    by_name = {column.name: column for column in columns}
    splits = [(text[: sign.start()].strip(), sign[0], text[sign.end() :].strip()) for sign in _SIGN.finditer(text)]
    if not splits or not (splits[0][0] and splits[0][2]):
        raise SpecError(text.place, f"cannot read the stump {quoted(text)}; write it like 'x < 6' or 'Sky = sun'")
    left, sign, typed = next((split for split in splits if alike(split[0], by_name)), splits[0])
    if (name := alike(left, by_name)) is None:
        raise SpecError(text.place, f"{quoted(left)} is no column that is learned from; {suggest(left, by_name)}")
    column = by_name[name]
    sign = _USUAL_SIGNS.get(sign, sign)
    if not column.numbers:
        if sign not in ("=", "!="):
            raise SpecError(text.place, f"{quoted(name)} has categories, so a stump tests it with = or !=")
        if (category := alike(typed, column.values)) is None:
            raise SpecError(text.place, f"{quoted(typed)} is not a value of {name}; {suggest(typed, column.values)}")
        code = column.values.index(category)
        return Stump(column, sign, category, category, range(code, code + 1))
    value = text.read(lambda _: number(typed), f"in the stump {quoted(text)}: ")
    below, up_to, count = bisect_left(column.numbers, value), bisect_right(column.numbers, value), len(column.numbers)
    codes = {"<": range(below), "<=": range(up_to), ">": range(up_to, count), ">=": range(below, count)}
    return Stump(column, sign, value, exactly(value), codes.get(sign, range(below, up_to)))
