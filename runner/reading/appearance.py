"""Texts that differ, though they look the same."""

import unicodedata
from itertools import zip_longest

_TWINS = {
    "ABCEHIJKMOPSTXaceijopsxy": "АВСЕНІЈКМОРЅТХасеіјорѕху",  # Cyrillic
    "ABEHIKMNOPTXYZo": "ΑΒΕΗΙΚΜΝΟΡΤΧΥΖο",  # Greek
    "------''''\"\"": "‐‑‒–—−‘’′ʼ“”",
}
_PLAIN = {ord(odd): usual for usuals, odds in _TWINS.items() for usual, odd in zip(usuals, odds, strict=True)}
_PLAIN |= {0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)}  # full-width forms
_PLAIN |= dict.fromkeys([0xFE0E, 0xFE0F, 0x034F], "")  # variation selectors, and a joiner


def appearance(text: str) -> str:
    """The same for texts that differ only in invisible characters, spacing, or letters borrowed from another script."""
    if not text.isascii():
        visible = "".join(character for character in text if unicodedata.category(character) != "Cf")
        text = unicodedata.normalize("NFD", visible).translate(_PLAIN)
    return " ".join(text.split())


def difference(text: str, twin: str) -> str:
    """What tells apart two texts of one appearance, as a clause."""
    pair = next(pair for pair in zip_longest(text, twin, fillvalue="") if pair[0] != pair[1])
    if (odd := max(pair)).isascii():
        return "they differ in their spaces"
    return f"one of them has the character U+{ord(odd):04X}, {unicodedata.name(odd, 'which has no name').lower()}"
