"""Finding a cell in a response, which may nest its keys, join them with dots, or do some of each."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from runner.exercise.form import Cell, Form
from runner.marking.entries import Typed
from runner.marking.names import Names

_ABSENT: Any = object()


class EntryFinder:
    """Looks up entries by name, as in `a.trace.2.open`, and keeps track of those that no cell asked for."""

    def __init__(self, answers: dict[str, Typed]) -> None:
        self._answers = answers
        self._keys: dict[int, Names] = {}
        self._taken: set[tuple[int, str | int]] = set()
        """The entries that were taken, each as the identity of its mapping or list, and its key there."""

    def find(self, name: str, mappings: bool = True) -> Typed:
        """Empty text if it is not there. Null or an empty list stands for everything below it too."""
        return self._below(self._answers, name, mappings)

    def is_null(self, key: str) -> bool:
        return self._answers.get(key, "") is None

    def _below(self, holder: Any, name: str, mappings: bool) -> Typed:
        for key, rest in self._starts(holder, name):
            value: Typed = holder[key]
            if rest is not None and value == [] and holder is not self._answers:
                value = None
            if rest is not None and value is not None:
                value = self._below(value, rest, mappings)
            elif mappings or not isinstance(value, dict):
                self._taken.add((id(holder), key))
            else:
                continue
            if value != "":
                return value
        return ""

    def _starts(self, holder: Typed, name: str) -> list[tuple[Any, str | None]]:
        """The keys that the name starts with, each with what is left of the name."""
        cuts = [(name, None), *((name[:i], name[i + 1 :]) for i, c in enumerate(name) if c == ".")]
        if isinstance(holder, list):
            numbered = [(int(start) - 1, rest) for start, rest in cuts if start.isascii() and start.isdigit()]
            return [(index, rest) for index, rest in numbered if 0 <= index < len(holder)]
        if not isinstance(holder, dict):
            return []
        if exact := [(start, rest) for start, rest in cuts if start in holder]:
            return exact
        if id(holder) not in self._keys:
            self._keys[id(holder)] = Names({key: key for key in holder}, levels=2)
        keys = self._keys[id(holder)]
        return [(key, rest) for start, rest in cuts if (key := keys.meant(start)) is not None]

    def strays(self, keys: dict[str, Any]) -> Iterator[str]:
        """The names of the entries that were not taken, and that the key does not have either."""
        return self._strays(self._answers, keys, "")

    def _strays(self, value: Any, key: Any, name: str) -> Iterator[str]:
        below: list[tuple[Any, Any, Any]] = []
        """For each entry within the value: its index there, what a name calls it, and its key."""
        if isinstance(value, dict):
            below = [(step, step, key.get(step, _ABSENT) if isinstance(key, dict) else _ABSENT) for step in value]
        elif isinstance(value, list) and isinstance(key, list):
            below = [(i, i + 1, each) for i, each in enumerate(key[: len(value)])]
        elif value and (key is _ABSENT or isinstance(key, dict)):
            yield name.removesuffix(".")
        for step, called, own_key in below:
            if (id(value), step) not in self._taken:
                yield from self._strays(value[step], own_key, f"{name}{called}.")


def other_names(form: Form) -> dict[Cell, list[str]]:
    """What else a response may call each cell: the sheet's name, or `a.1` for `a.1.p` if that is all under `a.1`."""
    cells = list(form.cells())
    sharing = Counter(cell.path[:length] for cell in cells for length in range(2, len(cell.path) + 1))
    names = {}
    for cell in cells:
        paths = [cell.path[:length] for length in range(2, len(cell.path)) if sharing[cell.path[:length]] == 1]
        called = (*cell.path[:-1], cell.called or str(cell.path[-1]).removeprefix("?"))
        paths += [called] if called[-1] != str(cell.path[-1]) and called not in sharing else []
        names[cell] = [".".join(map(str, path)) for path in paths]
    return names
