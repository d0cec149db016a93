"""Reading what a student put in one cell."""

import re
from collections.abc import Iterable, Iterator
from math import inf
from typing import Any

from renderers.document import plain
from renderers.document.phrases import words
from runner.documents.forms import options_of
from runner.exercise.form import Cell, CellType
from runner.marking.names import Names, split, unwrapped
from runner.marking.numbers import EnteredNumber, entered
from runner.marking.responses import Typed

LONGEST_ENTRY = 20_000
_NOTHING = ("none", "null", "nothing", "empty", "undefined", "n/a", "-", "–", "—", "∅", "[]", "{}")
_TRUTHS = {"true": "true", "yes": "true", "t": "true", "y": "true", "1": "true"}
_TRUTHS |= {"false": "false", "no": "false", "f": "false", "n": "false", "0": "false"}
_COMMAS = re.compile(r" *[,;] *")
_SEMICOLONS_OR_SPACES = re.compile(r" *; *|,? +")
_BETWEEN_GROUPS = re.compile(r" *[,;\n∧^&] *| +and +")
_WITHIN_A_GROUP = re.compile(r" *[,∨|] *| +(?:or|v) +")


def shown(typed: Typed) -> str:
    """An entry as one text."""
    if isinstance(typed, list):
        return ", ".join(f"[{shown(item)}]" if isinstance(item, list) else shown(item) for item in typed) or "[]"
    if isinstance(typed, dict):
        return ", ".join(f"{key}: {shown(value)}" for key, value in typed.items())
    return words("none") if typed is None else typed.strip()


def _those_true(truths: dict[str, Typed]) -> Typed:
    """A set may be given as a truth for each name, as a model is."""
    said = {name: _TRUTHS.get(shown(truth).lower()) for name, truth in truths.items()}
    return truths if None in said.values() else [name for name, truth in said.items() if truth == "true"]


class Reader:
    """Gives a number as `EnteredNumber`, a name as the key spells it, and None for "none"."""

    def __init__(self, cell: Cell, right_values: Iterable[Any]) -> None:
        self.cell = cell
        self.nothing = {*_NOTHING, words("none").lower()}
        called = options_of(cell) or cell.names
        spellings = {plain(text): name for name, text in called.items()} | {name: name for name in called}
        if cell.type is CellType.TRUTH or set(called) == {"true", "false"}:
            spellings = _TRUTHS | spellings
        self.spellings = spellings | {name: name for value in right_values for name in _names_in(value)}
        self.names = Names(self.spellings)

    def read(self, typed: Typed) -> Any:
        """Raises ValueError if it is not the kind of value that the cell holds."""
        typed = self._within(typed)
        if self.cell.type is CellType.SET and isinstance(typed, dict):
            typed = _those_true(typed)
        text = shown(typed)
        if len(text) > LONGEST_ENTRY or isinstance(typed, dict):
            raise ValueError(text)
        if typed is None or typed == [] or (text.lower() in self.nothing and self.names.meant(text) is None):
            return None
        match self.cell.type:
            case CellType.NUMBER:
                return entered(text)
            case CellType.NUMBERS:
                return [self._bound(item) for item in (typed if isinstance(typed, list) else _numbers_in(text))]
            case CellType.TRUTH:
                return self._offered([self.names.one(text)])[0] == "true"
            case CellType.NAME:
                return self._name(text)
            case CellType.GROUPS:
                return [self._group(item) for item in (typed if isinstance(typed, list) else _groups_in(text))]
        listed = [self.names.one(shown(self._within(item))) for item in typed] if isinstance(typed, list) else None
        return self._offered(listed or self.names.several(text))

    def _within(self, typed: Typed) -> Typed:
        return typed.get(self.cell.within, typed) if isinstance(typed, dict) else typed

    def _name(self, text: str) -> str:
        """Several ticks where one is asked for are a wrong answer, not an unreadable one."""
        if self.cell.offered and self.names.meant(text) is None:
            return ", ".join(self._offered(self.names.several(text)))
        return self.names.one(text)

    def _offered(self, names: list[str]) -> list[str]:
        options = options_of(self.cell)
        if not names or (options and not set(names) <= set(options)):
            raise ValueError(names)
        return names

    def _bound(self, typed: Typed) -> EnteredNumber:
        """In a range, "none" says that there is no bound."""
        text = shown(typed)
        return EnteredNumber(inf, False) if text.lower() in self.nothing else entered(text)

    def _group(self, typed: Typed) -> list[str]:
        if isinstance(typed, list):
            return [self.names.one(shown(item)) for item in typed]
        text = unwrapped(shown(typed), "([{")
        return [self.names.one(text[start:end]) for start, end in split(text, _WITHIN_A_GROUP) if text != "□"]


def _names_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _names_in(item)


def _numbers_in(text: str) -> list[str]:
    """Commas part them, unless something else does and the commas stand between digits."""
    text = unwrapped(text, "([{")
    decimal_commas = re.search(r"\d,\d", text) and re.search(r";|\d,? +[-−\d]", text)
    separator = _COMMAS if "," in text and not decimal_commas else _SEMICOLONS_OR_SPACES
    return [text[start:end] for start, end in split(text, separator)]


def _groups_in(text: str) -> list[str]:
    inner = unwrapped(text, "[{")
    text = inner if inner[:1] in tuple("([{") else text
    return [text[start:end] for start, end in split(text, _BETWEEN_GROUPS)]
