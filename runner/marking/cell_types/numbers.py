import re
from collections.abc import Iterator
from math import inf
from typing import Any

from renderers.document import Text
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, say
from runner.marking import number_spellings
from runner.marking.cell_types._base import BaseType
from runner.marking.cell_types.number import infinity_hint, offered_number, written_number
from runner.marking.entries import Entry, Typed, shown
from runner.marking.numbers import EnteredNumber, Precision, is_right
from runner.marking.quantities import quantity
from runner.marking.text import normalised, pieces_of, unwrapped
from runner.reading.likeness import alike

_COMMAS = re.compile(r" ?[,;] ?")
_LABEL = re.compile(r"([^-+0-9=:][^=:]*?) ?[=:]")
_SEMICOLONS_OR_SPACES = re.compile(r" ?; ?|,? ")


class NumbersType(BaseType):
    """A short row of numbers, such as a point or a range, right only as a whole. "None" in it is a missing bound."""

    size = "medium"
    is_numeric = True
    quiz_width = 30

    def written(self, right: Any, numerals: Numerals) -> Text:
        return joined(written_number(each, numerals) for each in right)

    def as_option(self, value: Any, numerals: Numerals) -> Text:
        return joined(offered_number(each, numerals) for each in value)

    def sheet_hint(self) -> Text:
        return say("Put a comma and a space between numbers.")

    def read(self, entry: Entry) -> Any:
        texts = [normalised(shown(item)) for item in entry.items] or _numbers_in(entry.text)
        if not texts:
            raise ValueError(entry.text)
        texts = _in_order(texts, [*self.cell.names]) if self.cell.names else texts
        rows = [right for right in entry.rights if isinstance(right, list)]
        return [
            EnteredNumber(inf, False)
            if text.lower() in entry.nothing
            else quantity(text, [row[i] for row in rows if i < len(row)])
            for i, text in enumerate(texts)
        ]

    def from_mapping(self, typed: dict[str, Typed]) -> Typed:
        """Where the cell names its numbers x and y, `{y: 4, x: 1}` stands for `1, 4`."""
        if not typed or set(typed) != set(self.cell.names):
            raise ValueError(typed)
        return [typed[name] for name in self.cell.names]

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        bounds = [inf if each is None else each for each in right]
        return len(value) == len(bounds) and all(map(is_right, value, bounds, [precision] * len(bounds)))

    def as_operand(self, value: Any) -> Any:
        return [each.value for each in value]

    def check_quiz(self, right: Any) -> None:
        """A quiz can ask for any numbers."""

    def quiz_spellings(self, right: Any, precision: Precision) -> Iterator[str]:
        for row in number_spellings.row_spellings(right, precision.digits):
            yield from (", ".join(row), ",".join(row), " ".join(row), f"({', '.join(row)})")

    def quiz_hints(self, precision: Precision) -> list[Text]:
        how = "Put commas between several numbers, and round all but whole ones to {digits} significant digits."
        return [say(how, digits=precision.digits), infinity_hint(), *super().quiz_hints(precision)]


def _in_order(texts: list[str], names: list[str]) -> list[str]:
    """`y = 4, x = 1` is `1, 4`. Raises ValueError unless there is one number for each name."""
    labels = [alike(found[1], names, str.lower) for text in texts if (found := _LABEL.match(text))]
    if len(texts) != len(names) or (labels and set(labels) != set(names)):
        raise ValueError(texts)
    return [texts[labels.index(name)] for name in names] if labels else texts


def _numbers_in(text: str) -> list[str]:
    """Commas separate the numbers, except in `1,5; 2,5` or `1,5 2,5`, where they are decimal commas."""
    text = re.sub(",? (?:and|to|then) | ?[→\n] ?", ", ", unwrapped(text))
    decimal_commas = re.search("[0-9],[0-9]", text) and re.search(";|[0-9],? [-0-9]", text)
    return pieces_of(text, _COMMAS if "," in text and not decimal_commas else _SEMICOLONS_OR_SPACES)
