"""Things in a spec that may not mean what they say, such as `suny` beside `sunny`.

Each stops loading or solving with an error, unless the spec lists it under `meant`. They are collected rather than
raised at once, so that one in a draw that is thrown away anyway does not change which variant is drawn.
"""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from runner.reading.errors import Faults, Place, SpecError

Ambiguity = tuple[Place, str]
MOST_REPORTED = 20
"""How many ambiguities one check reports before it stops looking."""

_FOUND: ContextVar[dict[Ambiguity, None] | None] = ContextVar("ambiguities", default=None)
_MEANT: ContextVar[frozenset[str]] = ContextVar("meant", default=frozenset())


def ambiguous(place: Place, typed: str, message: str, *, redraw: bool = False) -> None:
    """Reports that `typed` may be a slip. `message` names the cause, and shows how to write each possible meaning.

    Call it while loading or solving. With `redraw` the error is raised at once, so a variant is drawn again.
    """
    typed = _spaced(typed)
    if typed in _MEANT.get():
        return
    message += f". If it is meant as it stands, add this to the spec: meant: [{json.dumps(typed, ensure_ascii=False)}]"
    if redraw:
        raise SpecError(place, message)
    report_again([(place, message)])


def report_again(ambiguities: Iterable[Ambiguity]) -> None:
    """Reports ambiguities that `collected_ambiguities` held back."""
    if (found := _FOUND.get()) is not None:
        found.update(dict.fromkeys(ambiguities))


@contextmanager
def collected_ambiguities() -> Iterator[Collection[Ambiguity]]:
    """Collects the ambiguities that are reported in the block, each once, in place of passing them on."""
    found: dict[Ambiguity, None] = {}
    token = _FOUND.set(found)
    try:
        yield found
    finally:
        _FOUND.reset(token)


@contextmanager
def refusing_ambiguities() -> Iterator[None]:
    """Ends the block with one `SpecError` for the ambiguities reported in it and for any error that it raised."""
    with Faults() as faults, collected_ambiguities() as found:
        with faults.catch():
            yield
        for place, message in found:
            faults.add(place, message)


@contextmanager
def taking_as_meant(texts: Iterable[str]) -> Iterator[None]:
    """In the block these texts are not reported, nor are those that an outer block takes as meant."""
    token = _MEANT.set(_MEANT.get() | set(map(_spaced, texts)))
    try:
        yield
    finally:
        _MEANT.reset(token)


def _spaced(text: str) -> str:
    return " ".join(text.split())
