import re
from collections.abc import Iterator
from typing import Any

from renderers.document import Text
from runner.exercise.prose import say
from runner.marking.cell_types._base import BaseType
from runner.marking.entries import Entry
from runner.marking.name_lists import names_in
from runner.marking.name_spellings import STYLES
from runner.marking.names import tight
from runner.marking.numbers import Precision

_TERM = re.compile(r"[\w(),]+")
_DIGITS = re.compile("[0-9]{2,}")
_DIGITS_IN_GROUPS = re.compile("[0-9][-0-9 |,]*")
"""A name such as a chromosome may be written `101 01`."""


class NameType(BaseType):
    """One name, or one term that has a single spelling."""

    size = "medium"
    quiz_width = 16
    sure_spellings = None

    def read(self, entry: Entry) -> Any:
        """Several ticks where one is asked for are a wrong answer, not an unreadable one."""
        if (name := entry.names.meant(entry.text)) is not None:
            return name
        lists = self._lists(entry)
        if self.cell.offered:
            return ", ".join(self._among_options(names_in(lists.chains(entry.text))))
        if self.cell.within:
            return lists.one(entry.text).name
        if not self.cell.names and any(_DIGITS.fullmatch(str(right)) for right in entry.rights[:1]):
            if not _DIGITS_IN_GROUPS.fullmatch(entry.text):
                raise ValueError(entry.text)
            return re.sub("[^0-9]", "", entry.text)
        if not self.cell.names and (entry.names.resembles(entry.text) or _TERM.fullmatch(tight(entry.text))):
            return tight(entry.text)
        raise ValueError(entry.text)

    def accepted_from_rule(self, result: Any) -> list[Any]:
        """A rule gives a list where several names tie."""
        return result if isinstance(result, list) else [result]

    def quiz_spellings(self, right: Any, precision: Precision) -> Iterator[str]:
        names = (self.typed_names().get(str(right), str(right)), str(right))
        return (style(name) for name in names for style in STYLES)

    def quiz_hints(self, precision: Precision) -> list[Text]:
        how = [] if self.cell.names else [say("Type each name or term in the question's own notation.")]
        return [*how, *super().quiz_hints(precision)]

    def offers_none(self) -> bool:
        return bool(self.cell.rule) or super().offers_none()
