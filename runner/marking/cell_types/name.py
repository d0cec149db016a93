from collections.abc import Iterator
from typing import Any

from renderers.document import Text
from runner.exercise.prose import say
from runner.marking.cell_types._base import BaseType
from runner.marking.entries import Entry
from runner.marking.name_spellings import STYLES
from runner.marking.numbers import Precision


class NameType(BaseType):
    """One name, or one term that has a single spelling."""

    size = "medium"
    quiz_width = 16
    sure_spellings = None

    def read(self, entry: Entry) -> Any:
        """Several ticks where one is asked for are a wrong answer, not an unreadable one."""
        if self.cell.offered and entry.names.meant(entry.text) is None:
            return ", ".join(self._among_options(entry.names.several(entry.text)))
        return entry.names.one(entry.text)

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
