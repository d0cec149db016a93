"""The steps of reading an entry that are the same for every type of cell."""

from collections.abc import Iterable, Iterator
from typing import Any

from renderers.document.phrases import words
from runner.marking.cell_types import BaseType
from runner.marking.entries import Entry, Typed, shown
from runner.marking.names import Names

LONGEST_ENTRY = 20_000
_NOTHING = ("none", "null", "nothing", "empty", "undefined", "n/a", "-", "–", "—", "∅", "[]", "{}")


class Reader:
    """Reads one cell's entries. It knows the names in the right values, even those that the form does not list."""

    def __init__(self, cell_type: BaseType, right_values: Iterable[Any]) -> None:
        self._type = cell_type
        self.nothing = {*_NOTHING, words("none").lower()}
        self.spellings = cell_type.name_spellings() | {name: name for name in _names_in(list(right_values))}
        self.names = Names(self.spellings)

    def read(self, typed: Typed) -> Any:
        """Gives None for "none". Raises ValueError if the entry is no value of the cell's type."""
        typed = self._within(typed)
        if isinstance(typed, dict):
            typed = self._type.from_mapping(typed)
        text = shown(typed)
        if len(text) > LONGEST_ENTRY:
            raise ValueError(text)
        if typed is None or typed == [] or (text.lower() in self.nothing and self.names.meant(text) is None):
            return None
        items = [*map(self._within, typed)] if isinstance(typed, list) else []
        return self._type.read(Entry(text, items, self.names, self.nothing))

    def _within(self, typed: Typed) -> Typed:
        return typed.get(self._type.cell.within, typed) if isinstance(typed, dict) else typed


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _names_in(item)
