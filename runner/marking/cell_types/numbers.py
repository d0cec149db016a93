import re
from collections.abc import Iterator
from math import inf
from typing import Any

from renderers.document import Text
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, say
from runner.marking import number_spellings
from runner.marking.cell_types._base import BaseType
from runner.marking.cell_types.number import infinity_hint, written_number
from runner.marking.entries import Entry, shown
from runner.marking.names import split, unwrapped
from runner.marking.numbers import EnteredNumber, Precision, entered, is_right

_COMMAS = re.compile(r" *[,;] *")
_SEMICOLONS_OR_SPACES = re.compile(r" *; *|,? +")


class NumbersType(BaseType):
    """A short row of numbers, such as a point or a range, right only as a whole. "None" in it is a missing bound."""

    size = "medium"
    is_numeric = True
    quiz_width = 30

    def written(self, right: Any, numerals: Numerals) -> Text:
        return joined(written_number(each, numerals) for each in right)

    def read(self, entry: Entry) -> Any:
        texts = map(shown, entry.items or _numbers_in(entry.text))
        return [EnteredNumber(inf, False) if text.lower() in entry.nothing else entered(text) for text in texts]

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        bounds = [inf if each is None else each for each in right]
        return len(value) == len(bounds) and all(map(is_right, value, bounds, [precision] * len(bounds)))

    def as_operand(self, value: Any) -> Any:
        return [each.value for each in value]

    def quiz_spellings(self, right: Any, precision: Precision) -> Iterator[str]:
        for row in number_spellings.row_spellings(right, precision.digits):
            yield from (", ".join(row), ",".join(row), " ".join(row), f"({', '.join(row)})")

    def quiz_hints(self, precision: Precision) -> list[Text]:
        how = "Put commas between several numbers, and round all but whole ones to {digits} significant digits."
        return [say(how, digits=precision.digits), infinity_hint(), *super().quiz_hints(precision)]


def _numbers_in(text: str) -> list[str]:
    """Commas separate the numbers, except in `1,5; 2,5` or `1,5 2,5`, where they are decimal commas."""
    text = unwrapped(text, "([{")
    decimal_commas = re.search(r"\d,\d", text) and re.search(r";|\d,? +[-−\d]", text)
    separator = _COMMAS if "," in text and not decimal_commas else _SEMICOLONS_OR_SPACES
    return [text[start:end] for start, end in split(text, separator)]
