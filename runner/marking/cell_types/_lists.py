from collections.abc import Iterator
from typing import Any

from renderers.document import Text
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined, say
from runner.marking.cell_types._base import BaseType, Unmarkable
from runner.marking.entries import Entry, shown
from runner.marking.name_lists import Chains, names_in
from runner.marking.name_spellings import STYLES, on_a_keyboard
from runner.marking.numbers import Precision
from runner.marking.text import normalised


class NameList(BaseType):
    """What the types that are a list of names have in common."""

    separator = ", "
    other_separators: tuple[str, ...] = (" ", "")
    """Those that a quiz takes beside commas."""

    def written(self, right: Any, numerals: Numerals) -> Text:
        return joined([self.cell.names.get(str(name), str(name)) for name in right], self.separator)

    def sheet_hint(self) -> Text:
        return say("Write a list as {first}, {second}, {third}.", **self._example_names())

    def read(self, entry: Entry) -> Any:
        return self._among_options(names_in(self._chains(entry)))

    def _chains(self, entry: Entry) -> Chains:
        lists = self._lists(entry)
        texts = [normalised(shown([item])) for item in entry.items] or [entry.text]
        return [chain for text in texts for chain in lists.chains(text)]

    def check_quiz(self, right: Any) -> None:
        if not self.unmarkable_as and not self._has_known_order():
            raise Unmarkable("a list that can be spelled in many ways")
        super().check_quiz(right)

    def quiz_spellings(self, right: Any, precision: Precision) -> Iterator[str]:
        orders = self._orders(right)
        texts = (between.join(map(style, order)) for order in orders for style in STYLES for between in (", ", ","))
        yield from dict.fromkeys(texts)
        yield from (between.join(map(on_a_keyboard, orders[0])) for between in self.other_separators)

    def quiz_hints(self, precision: Precision) -> list[Text]:
        how = say("Type a list or a path in order, with commas between its names and nothing else.")
        return [how, *super().quiz_hints(precision)]

    def _has_known_order(self) -> bool:
        """Whether a student can tell which names to type, and in which order."""
        return bool(self.cell.names)

    def _orders(self, right: Any) -> list[list[str]]:
        """The list as the sheet spells its names, and as the answer does."""
        called = self.typed_names()
        return [[called.get(str(name), str(name)) for name in right], [*map(str, right)]]
