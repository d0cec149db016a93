"""Names, and lists of names, as students type them."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping

from runner.reading.likeness import tightened

_NEGATION = re.compile(r"[¬~!] *")
_ANNOTATED = re.compile(r"(.*?[\w)\]'′])(?: *[(\[:=] *| +)(?:[a-z] *= *)?([-−]?[0-9][0-9./]*)[)\]]?")
_STRONG = re.compile(r" *(?:[,;\n→⟶⇒]|-{1,9}>|=>|>(?!=)| and ) *")
_ARROWS = re.compile(r" *(?:[;\n→⟶⇒]|-{1,9}>|=>) *")
_SPACES = re.compile(r",?\s+")
_WEAK = re.compile(r" +[-–—] +|(?<=\S)[-–—]|\s+")
_OPENING = "([{"
_CLOSING = ")]}"
_MOST_WORDS = 12
_LONGEST_BY_HAND = 2000
"""In a longer list, each piece is a name by itself. Trying its neighbours with each would take seconds."""


def _tight(text: str) -> str:
    """Without the spaces that stand beside punctuation, and with one spelling for ≤ and for ≥."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    text = re.sub(r"<=(?!>)|=<", "≤", text).replace(">=", "≥")
    return tightened(text)


def _folded(text: str) -> str:
    return _tight(text).lower()


def _words(text: str) -> str:
    """Without brackets, commas and the like, so that `A: 1` is `A = 1`, and `1,2` is `(1, 2)`."""
    return " ".join(re.sub(r"""[()\[\]{},:=_"']|->|→""", " ", _NEGATION.sub(" not ", _folded(text))).split())


_LEVELS: tuple[Callable[[str], str], ...] = (_tight, _folded, _words)


class Names:
    """The names that a cell may hold. A looser spelling counts only where it fits just one."""

    def __init__(self, spellings: Mapping[str, str], levels: int = len(_LEVELS)) -> None:
        """`spellings` gives the name for each way in which it is written."""
        self._exact = spellings
        self._levels = _LEVELS[:levels]
        self._tables: list[dict[str, str | None]] = []
        self._has_spaces = any(re.search(r"\w \w", spelling) for spelling in spellings)
        self._meant: dict[str, str | None] = {}

    def meant(self, text: str) -> str | None:
        if text in self._exact:
            return self._exact[text]
        if text not in self._meant:
            self._meant[text] = self._loosely(text)
        return self._meant[text]

    def _loosely(self, text: str) -> str | None:
        self._tables = self._tables or [self._table(level) for level in self._levels]
        for level, table in zip(self._levels, self._tables, strict=True):
            if (key := level(text)) and key in table:
                return table[key]
        return None

    def _table(self, level: Callable[[str], str]) -> dict[str, str | None]:
        table: dict[str, str | None] = {}
        for spelling, name in self._exact.items():
            key = level(spelling)
            table[key] = name if table.get(key, name) == name else None
        return table

    def one(self, text: str) -> str:
        """An unknown name stays as it was typed."""
        meant = self.meant(text)
        return _tight(text) if meant is None else meant

    def several(self, text: str) -> list[str]:
        if (whole := self.meant(text)) is not None and not self._starts_a_list(text):
            return [whole]
        inner = unwrapped(text, "([{").replace(")(", ") (")
        for separator in (_ARROWS, _SPACES):
            found = [self.meant(inner[start:end]) for start, end in split(inner, separator)]
            if len(found) > 1 and None not in found and not (separator is _SPACES and self._has_spaces):
                return [name for name in found if name is not None]
        pieces = split(inner, _STRONG)
        most = _MOST_WORDS if len(text) <= _LONGEST_BY_HAND else 1
        names: list[str] = []
        for run in self._runs(inner, pieces, most):
            names += self._in_piece(run, len(pieces) == 1, most)
        return names

    def _starts_a_list(self, text: str) -> bool:
        """`A, B` is two names if A is one, even where `A B` is a name too."""
        pieces = split(text, _STRONG)
        return len(pieces) > 1 and text not in self._exact and self.meant(text[slice(*pieces[0])]) is not None

    def _runs(self, text: str, spans: list[tuple[int, int]], most: int) -> Iterator[str]:
        """The pieces, with up to `most` neighbours taken together where that makes a name."""
        first = 0
        while first < len(spans):
            ends = range(min(len(spans), first + most) - 1, first, -1)
            runs = ((last, text[spans[first][0] : spans[last][1]]) for last in ends)
            known = (last for last, run in runs if self._item(run) is not None and not self._starts_a_list(run))
            last = next(known, first)
            yield text[spans[first][0] : spans[last][1]]
            first = last + 1

    def _in_piece(self, piece: str, alone: bool, most: int) -> list[str]:
        if (name := self._item(piece)) is not None:
            return [name]
        runs = list(self._runs(piece, split(piece, _WEAK), most))
        found = [self._item(run) for run in runs]
        if len(runs) == 1 and alone and None not in (letters := [self.meant(letter) for letter in piece]):
            return [letter for letter in letters if letter is not None]
        if not alone and None in found:
            return [_tight(piece)]
        return [_tight(run) if name is None else name for run, name in zip(runs, found, strict=True)]

    def _item(self, text: str) -> str | None:
        """An item of a list may carry a number, as in `A (7)`."""
        if (name := self.meant(text)) is not None:
            return name
        annotated = _ANNOTATED.fullmatch(text) if len(text) < 200 else None
        return self.meant(annotated[1]) if annotated and self.meant(annotated[2]) is None else None


def split(text: str, separator: re.Pattern[str]) -> list[tuple[int, int]]:
    """Where the pieces lie between those separators that stand outside brackets. Empty pieces are left out."""
    spans = []
    start = depth = position = 0
    while position < len(text):
        amid_spaces = position > start and text[position - 1 : position + 1] == "  "  # where it failed just now
        if depth == 0 and not amid_spaces and (found := separator.match(text, position)):
            spans.append((start, position))
            start = position = found.end()
            continue
        depth = max(0, depth + (text[position] in _OPENING) - (text[position] in _CLOSING))
        position += 1
    return [(start, end) for start, end in [*spans, (start, len(text))] if text[start:end].strip()]


def unwrapped(text: str, brackets: str) -> str:
    """Without one pair of brackets around the whole."""
    if len(text) < 2 or text[0] not in brackets or text[-1] not in _CLOSING:
        return text
    depth = 0
    for character in text[:-1]:
        depth += (character in _OPENING) - (character in _CLOSING)
        if depth == 0:
            return text
    return text[1:-1].strip()
