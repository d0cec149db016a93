"""Which name a text stands for."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache

from runner.marking.text import CLOSING_PUNCTUATION, OPENING, normalised
from runner.reading.likeness import tightened

_NEGATION = re.compile(r"[¬~!]|\A-(?=[a-z])")
_NUMERAL = re.compile(r"-?[0-9][0-9.]*")


@lru_cache(maxsize=1024)
def tight(text: str) -> str:
    """Normalised, and without the spaces that stand beside punctuation."""
    return tightened(normalised(text))


def _words(text: str) -> str:
    """Without brackets, commas and the like, so that `a: 1` is `a = 1`, and `1,2` is `(1, 2)`."""
    return " ".join(re.sub(r"""[()\[\]{},:=_"'→←]""", " ", _NEGATION.sub(" not ", text)).split())


_LEVELS: tuple[Callable[[str], str], ...] = (tight, str.lower, _words)
"""Each makes looser what the one before it gave."""


class Names:
    """The names that a cell may hold. A looser spelling counts only where it fits just one."""

    def __init__(self, spellings: Mapping[str, str], levels: int = len(_LEVELS)) -> None:
        """`spellings` gives the name for each way in which it is written."""
        self.exact = spellings
        self._levels = _LEVELS[:levels]

    def meant(self, text: str) -> str | None:
        if text in self.exact:
            return self.exact[text]
        for level, table in zip(self._levels, self._tables, strict=True):
            if (text := level(text)) and text in table:
                return table[text]
        return None

    @cached_property
    def _tables(self) -> list[dict[str, str | None]]:
        tables: list[dict[str, str | None]] = [{} for _ in self._levels]
        for key, name in self.exact.items():
            for level, table in zip(self._levels, tables, strict=True):
                key = level(key)
                table[key] = name if table.get(key, name) == name else None
        return tables

    @cached_property
    def end_in_punctuation(self) -> bool:
        """Whether a full stop or the like at the end of an entry may belong to a name, as in the board `XO.`."""
        return any(name.endswith(tuple(CLOSING_PUNCTUATION)) for name in self.exact.values())

    def resembles(self, text: str) -> bool:
        """Whether an unknown name is written like the known ones: `(2, 0)` is like `(4, 3)`, but `via` is not."""
        letters, signs = _letters_and_signs(text)
        if not self.exact:
            return " " not in signs
        return letters <= self._makeup[0] and signs in self._makeup[1]

    @cached_property
    def _makeup(self) -> tuple[set[str], set[str]]:
        each = [*map(_letters_and_signs, self.exact)]
        return {letter for letters, _ in each for letter in letters}, {signs for _, signs in each}


def _letters_and_signs(text: str) -> tuple[set[str], str]:
    """The signs end with the count of brackets, which tells one name from two in a row."""
    characters = set(_NUMERAL.sub("", tight(text).lower()))
    letters = set(filter(str.isalpha, characters))
    return letters, "".join(sorted(characters - letters)) + str(sum(map(tight(text).count, OPENING)))
