"""An entry: what a student put in one cell, before it is read as a value."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from renderers.document.phrases import words
from runner.marking.names import Names
from runner.marking.text import INVISIBLE

Typed = str | list["Typed"] | dict[str, "Typed"] | None
"""What a student gave. A blank is empty text, and None is an explicit null."""


class Entry(NamedTuple):
    """What a cell's type is given to read."""

    text: str
    """Normalised, and without its closing punctuation."""
    items: list[Typed]
    """Empty unless the entry came as a list, as ticks do."""
    names: Names
    nothing: Collection[str]
    """The ways to write "none", in lower case."""
    rights: Sequence[Any]
    """The cell's right values, which settle what could be read in two ways."""
    as_typed: str
    """For a type with a notation of its own, in which `N!`, `2ⁿ` and `<->` must stay as they are."""


def shown(typed: Typed) -> str:
    """An entry as one text."""
    if isinstance(typed, list):
        return ", ".join(f"[{shown(item)}]" if isinstance(item, list) else shown(item) for item in typed) or "[]"
    if isinstance(typed, dict):
        return ", ".join(f"{key}: {shown(value)}" for key, value in typed.items())
    return words("none") if typed is None else typed.strip().strip(INVISIBLE + " ")
