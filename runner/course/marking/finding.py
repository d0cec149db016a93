"""Finding a cell in a response, which may nest its keys, join them with dots, or do some of each."""

from runner.course.marking.names import Names
from runner.course.marking.responses import Typed


class Finder:
    def __init__(self, answers: dict[str, Typed]) -> None:
        self._answers = answers
        self._keys: dict[int, Names] = {}
        self.used: set[str] = set()
        """The keys of the top level that led to something."""

    def find(self, name: str) -> Typed:
        """Empty text if it is not there. Null stands for everything below it too."""
        for key, rest in self._starts(self._answers, name):
            self.used.add(key)
            if (found := self._below(self._answers[key], rest)) != "":
                return found
        return ""

    def _below(self, value: Typed, name: str | None) -> Typed:
        if name is None or value is None:
            return value
        if isinstance(value, list):
            position, dot, rest = name.partition(".")
            fits = position.isascii() and position.isdigit() and 1 <= int(position) <= len(value)
            return self._below(value[int(position) - 1], rest if dot else None) if fits else ""
        for key, more in self._starts(value, name) if isinstance(value, dict) else ():
            assert isinstance(value, dict)
            if (found := self._below(value[key], more)) != "":
                return found
        return ""

    def _starts(self, mapping: dict[str, Typed], name: str) -> list[tuple[str, str | None]]:
        """The keys that the name starts with, each with what is left of the name."""
        cuts = [(name, None), *((name[:i], name[i + 1 :]) for i, c in enumerate(name) if c == ".")]
        if exact := [(start, rest) for start, rest in cuts if start in mapping]:
            return exact
        if id(mapping) not in self._keys:
            self._keys[id(mapping)] = Names({key: key for key in mapping}, levels=2)
        keys = self._keys[id(mapping)]
        return [(key, rest) for start, rest in cuts if (key := keys.meant(start)) is not None]
