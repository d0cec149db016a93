"""Texts that differ, though they look the same or are meant to be."""

import re
import unicodedata
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from itertools import zip_longest
from typing import TypeVar

N = TypeVar("N", bound=str)
_LOOKALIKES = {
    "ABCEHIJKMOPSTXaceijopsxy": "АВСЕНІЈКМОРЅТХасеіјорѕху",  # Cyrillic
    "ABEHIKMNOPTXYZo": "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖο",  # Greek
    "------''''\"\"": "‐‑‒–—−‘’′ʼ“”",
}
_PLAIN = {ord(odd): usual for usuals, odds in _LOOKALIKES.items() for usual, odd in zip(usuals, odds, strict=True)}
_PLAIN |= {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)}  # full-width forms
_PLAIN |= dict.fromkeys([0xFE0E, 0xFE0F, 0x034F], "")  # variation selectors, and a joiner


def appearance(text: str) -> str:
    """A key that is equal for texts that differ only in invisible characters, spacing or lookalike letters."""
    if not text.isascii():
        visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
        text = unicodedata.normalize("NFD", visible).translate(_PLAIN)
    return " ".join(text.split())


def difference(text: str, twin: str) -> str:
    """A clause for a message, which says how two texts of the same `appearance` differ."""
    pair = next(pair for pair in zip_longest(text, twin, fillvalue="") if pair[0] != pair[1])
    if (odd := max(pair)).isascii():
        return "they differ in their spaces"
    return f"one of them has the character U+{ord(odd):04X}, {unicodedata.name(odd, 'which has no name').lower()}"


def loosely(text: str) -> str:
    """A name in the form for comparing it loosely: `Wet_Grass` and `wet grass` both give `wetgrass`."""
    seen = "".join(c for c in unicodedata.normalize("NFKC", text) if unicodedata.category(c) != "Cf")
    return "".join(seen.casefold().replace("_", " ").split())


def tightened(text: str) -> str:
    """The text with single spaces between words, and none beside punctuation: `A | B` gives `A|B`."""
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(text.split()))


def alike(text: str, names: Collection[str], key: Callable[[str], str] = loosely) -> str | None:
    """The one of `names` that the text stands for: itself, or else the only one that has the same `key`."""
    if text in names:
        return text
    wanted = key(text)
    close = [name for name in names if key(name) == wanted]
    return close[0] if len(close) == 1 else None


def same_by(key: Callable[[N], Hashable], names: Iterable[N]) -> Iterator[tuple[N, N]]:
    """Each name with the first other one that has its key: by `float`, `1`, `2` and `1.0` give (`1.0`, `1`)."""
    first: dict[Hashable, N] = {}
    return ((name, earlier) for name in names if (earlier := first.setdefault(key(name), name)) != name)
