"""Telling a slip of the fingers from a name of its own."""

from collections.abc import Sequence

from runner.reading.errors import nearest
from runner.reading.likeness import loosely


def misspelling_of(name: str, known: Sequence[str]) -> str | None:
    """The known name that this word was probably meant to be. Names that differ only at the end are a series."""
    if not name.isalpha() or len(name) < 3:
        return None
    others = [other for other in known if other[:-1] != name[:-1] and loosely(other) != loosely(name)]
    swaps = {name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(min(len(name), 100) - 1)}
    swapped = next((other for other in others if other in swaps), None)
    return swapped or (nearest(name, others, likeness=0.8) if len(name) > 3 else None)
