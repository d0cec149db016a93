"""The steps of reading an entry that are the same for every type of cell."""

from collections.abc import Iterator, Sequence
from typing import Any

from renderers.document.phrases import words
from runner.marking.cell_types import BaseType
from runner.marking.entries import Entry, Typed, shown
from runner.marking.names import Names
from runner.marking.text import normalised, unwrapped, without_closing

LONGEST_ENTRY = 20_000
_NOTHING = (
    *("none", "null", "nil", "nothing", "empty", "undefined", "n/a", "-", "--", "---", "∅", "ø", "[]", "{}", "()"),
    *("[ ]", "{ }", "( )", "empty set", "empty list", "no path", "no solution", "no unifier", "no cuts", "failure"),
)


class Reader:
    """Reads one cell's entries. It knows the names in the right values, even those that the form does not list."""

    def __init__(self, cell_type: BaseType, right_values: Sequence[Any]) -> None:
        self._type = cell_type
        self._rights = right_values
        self.nothing = {*_NOTHING, normalised(words("none")).lower()}
        self.spellings = cell_type.name_spellings() | {name: name for name in _names_in(list(right_values))}
        self.names = Names(self.spellings)

    def read(self, typed: Typed) -> Any:
        """Gives None for "none". Raises ValueError if the entry is no value of the cell's type."""
        typed = self._within(typed)
        if isinstance(typed, dict):
            typed = self._type.from_mapping(typed)
        if typed is None or typed == []:
            return None
        if len(shown(typed)) > LONGEST_ENTRY:
            raise ValueError(typed)
        items = [*map(self._within, typed)] if isinstance(typed, list) else []
        text = self._cleaned(shown(items or typed))
        if {text.lower(), unwrapped(text).lower()} & self.nothing and self.names.meant(text) is None:
            return None
        return self._type.read(Entry(text, items, self.names, self.nothing, self._rights, shown(typed)))

    def _cleaned(self, text: str) -> str:
        """A name that is typed just as it is spelled stays as it is."""
        if text in self.spellings:
            return text
        text = normalised(text)
        return text if self.names.end_in_punctuation or self.names.meant(text) is not None else without_closing(text)

    def _within(self, typed: Typed) -> Typed:
        """`{state: A, f: 7}` stands for `A (7)`."""
        cell = self._type.cell
        if not isinstance(typed, dict) or cell.within not in typed:
            return typed
        number = typed.get(cell.measure) if cell.measure else None
        return f"{shown(typed[cell.within])} ({shown(number)})" if number else typed[cell.within]


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _names_in(item)
