"""The text of an entry: one spelling for what can be typed in many ways, and its pieces outside brackets."""

import re
import unicodedata
from functools import lru_cache

INVISIBLE = "\xad\u034f\u061c\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2061\u2062\u2063\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"  # noqa: E501
OPENING = "([{"
CLOSING = ")]}"
CLOSING_PUNCTUATION = ".,;:?"

_BEFORE_WIDTH = [(f"[{INVISIBLE}]", ""), ("[¼-¾⅐-⅞]", r" \g<0>"), ("[⁻⁰¹²³⁴-⁹]+", r"^\g<0>")]
"""NFKC would turn `1½` into `11/2`, and `10²` into `102`."""
_AFTER_WIDTH = [
    (r"[^\S\n]+", " "),
    (r" ?\n[ \n]*", "\n"),
    ("[‐-―−]", "-"),
    ("<=(?!>)|=<|⩽", "≤"),
    (">=|⩾", "≥"),
    ("[-=]{1,9}>|[⟶⇒⟹➔➜➝➞➡⇨↦⭢]", "→"),
    ("[⟨〈《«‹【]", "("),
    ("[⟩〉》»›】]", ")"),
    ("[、،]", ","),
    ("。", "."),
    ("[‘’′]", "'"),
    ("[“”„]", '"'),
    ("[⁄∕÷]", "/"),
]


@lru_cache(maxsize=1024)  # each cell asks again about the same few names
def normalised(text: str) -> str:
    """The text with one kind of space, dash, arrow and quote, and nothing wide or invisible: `Ａ —> B` is `A → B`."""
    if text.isascii() and text.isalnum():
        return text
    return _replaced(unicodedata.normalize("NFKC", _replaced(text, _BEFORE_WIDTH)), _AFTER_WIDTH).strip()


def _replaced(text: str, replacements: list[tuple[str, str]]) -> str:
    for pattern, replacement in replacements:
        text = re.sub(pattern, replacement, text)
    return text


def without_closing(text: str) -> str:
    """A whole entry without the punctuation after it and the quotes around it. The `!` of `9!` stays."""
    text = re.sub(r"(?<=[a-zA-Z])!+\Z", "", text.rstrip(CLOSING_PUNCTUATION + " \n"))
    quoted = re.fullmatch(r""""([^"]*)"|'([^']*)'|<([^<>]*)>|`([^`]*)`|\$([^$]*)\$""", text)
    return text[1:-1].strip() if quoted else text


def split(text: str, separator: re.Pattern[str]) -> list[tuple[int, int]]:
    """Where the pieces lie between those separators that stand outside brackets. Empty pieces are left out."""
    spans = []
    start = depth = position = 0
    while position < len(text):
        if depth == 0 and (found := separator.match(text, position)):
            spans.append((start, position))
            start = position = found.end()
            continue
        depth = max(0, depth + (text[position] in OPENING) - (text[position] in CLOSING))
        position += 1
    return [(start, end) for start, end in [*spans, (start, len(text))] if text[start:end].strip()]


def pieces_of(text: str, separator: re.Pattern[str]) -> list[str]:
    return [text[start:end].strip() for start, end in split(text, separator)]


def unwrapped(text: str, brackets: str = OPENING) -> str:
    """Without one pair of brackets around the whole."""
    if len(text) < 2 or text[0] not in brackets or text[-1] not in CLOSING:
        return text
    depth = 0
    for character in text[:-1]:
        depth += (character in OPENING) - (character in CLOSING)
        if depth == 0:
            return text
    return text[1:-1].strip()
