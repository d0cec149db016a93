"""The fixed words of a document, which a spec may replace. Each is looked up by its English, at the time of writing."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_WORDS_AMONG_FIELDS = re.compile(r"((?:\{\w+\} )?)([A-Za-z][A-Za-z ]*?)((?::? \{\w+\})*\.?)")
_in_force: ContextVar[tuple[Mapping[str, str], dict[str, None]] | None] = ContextVar("phrases", default=None)


def words(english: str) -> str:
    """A fixed word or a whole template, in the document's language. It is never given a user's own text.

    A replacement for `points` serves for `Points` too, and one for `Question` serves in `Question {label}`.
    """
    if (book := _in_force.get()) is None:
        return english
    replacements, used = book
    used[english] = None
    if english not in replacements and replacements and (parts := _WORDS_AMONG_FIELDS.fullmatch(english)):
        return parts[1] + _replaced(parts[2], replacements) + parts[3]
    return _replaced(english, replacements)


def phrase(template: str, **fields: object) -> str:
    """A template in the document's language, with its fields filled in: `phrase("part {number}", number=2)`."""
    return re.sub(r"\{(\w+)\}", lambda found: str(fields.get(found[1], found[0])), words(template))


def _replaced(english: str, replacements: Mapping[str, str]) -> str:
    if english not in replacements and (lower := replacements.get(english.lower())):
        return lower[0].upper() + lower[1:]
    return replacements.get(english, english)


@contextmanager
def using_phrases(replacements: Mapping[str, str]) -> Iterator[dict[str, None]]:
    """Puts replacements in force, over any that already are. Yields the phrases looked up so far, in order."""
    outer, used = _in_force.get() or ({}, {})
    token = _in_force.set(({**outer, **replacements}, used))
    try:
        yield used
    finally:
        _in_force.reset(token)
