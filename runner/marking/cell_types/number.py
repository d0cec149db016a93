import re
from collections.abc import Iterator
from fractions import Fraction
from math import inf
from typing import Any, Literal

from renderers.document import Code, Text
from renderers.document.phrases import words
from runner.exercise.numerals import Numerals
from runner.exercise.prose import say
from runner.marking import number_spellings
from runner.marking.cell_types._base import BaseType
from runner.marking.entries import Entry
from runner.marking.numbers import Precision, is_right
from runner.marking.quantities import quantity

_OUT_OF = re.compile(r"([0-9]+) ?(?:/|of|out of) ?([0-9]+)")
_ROOT_OR_LOGARITHM = re.compile(r"√|sqrt|ln|log|exp|e\^")


class NumberType(BaseType):
    """One number, exact or rounded. It is read as an `EnteredNumber`."""

    size: Literal["short", "medium", "long"] = "short"
    is_numeric = True
    quiz_width = number_spellings.WIDTH
    sure_spellings = None

    def written(self, right: Any, numerals: Numerals) -> Text:
        return written_number(right, numerals)

    def as_option(self, value: Any, numerals: Numerals) -> Text:
        return offered_number(value, numerals)

    def read(self, entry: Entry) -> Any:
        """A sum must be worked out, but `√2` or `ln 2` is the only way to give such a number exactly.

        A count of at most 5 may be written `4/5` or `4 out of 5`.
        """
        count = _OUT_OF.fullmatch(entry.text)
        try:
            return quantity(count[1] if count and count[2] == str(self.cell.most) else entry.text, entry.rights)
        except ValueError:
            if not _ROOT_OR_LOGARITHM.search(entry.as_typed):
                raise
        from runner.marking.cell_types.formula import worked_out

        return worked_out(entry)

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return is_right(value, right, precision)

    def is_finite_number(self, right: Any) -> bool:
        return isinstance(right, int | Fraction)

    def as_operand(self, value: Any) -> Any:
        return value.value

    def quiz_spellings(self, right: Any, precision: Precision) -> Iterator[str]:
        yield from number_spellings.spellings(right, precision.digits)
        yield from number_spellings.near_ones(right, precision)

    def quiz_starts(self, right: Any, precision: Precision) -> list[str]:
        return number_spellings.starts(right, precision.digits) if self.is_finite_number(right) else []

    def quiz_hints(self, precision: Precision) -> list[Text]:
        how = "Type each number as a decimal, exact or rounded to {digits} to {most} significant digits."
        most = precision.digits + number_spellings.SPARE_DIGITS
        return [say(how, digits=precision.digits, most=most), infinity_hint(), *super().quiz_hints(precision)]


def written_number(value: Any, numerals: Numerals) -> Text:
    if value is None or isinstance(value, float):
        return {None: words("none"), inf: "∞", -inf: "−∞"}[value]
    return numerals.marked(value)


def offered_number(value: Any, numerals: Numerals) -> Text:
    return numerals.of(value) if isinstance(value, int | Fraction) else written_number(value, numerals)


def infinity_hint() -> Text:
    return say("Infinity is {word}.", word=Code("inf"))
