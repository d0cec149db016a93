"""Matching the id of a student, or the name of a variant, as people type it and spreadsheets save it."""

import re
from collections.abc import Iterable

from runner.basics.grouping import grouped
from runner.reading.likeness import loosely


def loose_id(text: str) -> str:
    """An id without its letter case, its spaces and the zeros before it: `007`, `7` and `7.0` all give `7`."""
    return re.sub(r"\A0+(?=.)", "", re.sub(r"\A(\d+)\.0+\Z", r"\1", loosely(text)))


class Ids:
    """Known ids. A loose spelling counts only where it fits just one: `7` is `007`, unless `07` is known too."""

    def __init__(self, known: Iterable[str]) -> None:
        self._alike = grouped((loose_id(each), each) for each in dict.fromkeys(known))

    def fitting(self, text: str) -> list[str]:
        """The known ids that the text may stand for: itself, or those in another letter case, or with other zeros."""
        alike = self._alike.get(loose_id(text), [])
        return [text] if text in alike else [each for each in alike if loosely(each) == loosely(text)] or alike

    def meant(self, text: str) -> str | None:
        """None if no id fits, or several do."""
        fitting = self.fitting(text)
        return fitting[0] if len(fitting) == 1 else None


def with_name(student: str, name: str) -> str:
    """`Ada Lovelace (s1001)`, or the id alone if there is no name."""
    return f"{name} ({student})" if name and name != student else student
