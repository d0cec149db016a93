from collections.abc import Iterator
from typing import Any

from renderers.document import Text
from renderers.document.phrases import words
from runner.exercise.numerals import Numerals
from runner.marking.cell_types._base import BaseType
from runner.marking.entries import Entry
from runner.marking.numbers import Precision


class TruthType(BaseType):
    """Yes or no. It is ticked, unless the cell has a `size`."""

    quiz_width = 5

    def written(self, right: Any, numerals: Numerals) -> Text:
        return self.options()[str(right).lower()]

    def options(self) -> dict[str, Text]:
        return dict(self.cell.names) or {"true": words("yes"), "false": words("no")}

    def is_ticked(self) -> bool:
        return not self.cell.size

    def read(self, entry: Entry) -> Any:
        return self._among_options([entry.names.meant(entry.text) or entry.text]) == ["true"]

    def check_quiz(self, right: Any) -> None:
        """A quiz can ask for either truth."""

    def quiz_spellings(self, right: Any, precision: Precision) -> Iterator[str]:
        yield self.typed_names()[str(right).lower()]
        yield from ("yes", "true", "y", "t") if right else ("no", "false", "n", "f")

    def quiz_hints(self, precision: Precision) -> list[Text]:
        return []
