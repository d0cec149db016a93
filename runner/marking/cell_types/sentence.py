from typing import Any

from renderers.document import Text
from runner.basics.budget import OutOfWork
from runner.exercise.numerals import Numerals
from runner.logic import notation
from runner.logic.equivalence import separation
from runner.logic.readings import readings_of
from runner.logic.sentences import as_text
from runner.logic.syntax import from_text
from runner.marking.cell_types._base import BaseType
from runner.marking.entries import Entry
from runner.marking.numbers import Precision
from runner.reading.errors import SpecError


class SentenceType(BaseType):
    """A sentence of logic in the cell's `vocabulary`, kept as an answer spells it. Any equivalent one is right."""

    is_checked_in_practice = False
    unmarkable_as = "a sentence of logic"

    def written(self, right: Any, numerals: Numerals) -> Text:
        return notation.sentence(from_text(right))

    def read(self, entry: Entry) -> Any:
        """Only a sentence that can be judged is read: its likely readings are all right, or no reading is."""
        likely, others = ([*map(as_text, each)] for each in readings_of(entry.as_typed, self.cell.vocabulary))

        def is_right(text: str) -> bool:
            return any(_is_equivalent(text, right) for right in entry.rights)

        if not all(map(is_right, likely)) and any(map(is_right, [*likely, *others])):
            raise ValueError(entry.text)
        return likely[0]

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return _is_equivalent(value, right)


def _is_equivalent(given: str, right: str) -> bool:
    """Raises ValueError if the prover cannot tell."""
    try:
        return separation(from_text(given), from_text(right)) is None
    except (OutOfWork, SpecError):
        raise ValueError(given) from None
