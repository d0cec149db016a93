from contextlib import suppress
from typing import Any

from runner.marking.cell_types.formula import worked_out
from runner.marking.cell_types.number import NumberType
from runner.marking.entries import Entry
from runner.marking.quantities import quantity


class ArithmeticType(NumberType):
    """A number that need not be worked out: `3^9` does as well as 19683."""

    size = "long"

    def read(self, entry: Entry) -> Any:
        with suppress(ValueError):
            return quantity(entry.text, entry.rights)
        return worked_out(entry)
