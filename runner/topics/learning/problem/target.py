"""The column to be predicted. A column of numbers may be classes for one question and a quantity for another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from runner.reading.ambiguity import Ambiguity, report_again
from runner.reading.errors import Place, SpecError
from runner.topics.learning.algorithms.table import Column

MAX_CLASSES = 1000


@dataclass(eq=False)
class TargetUse:
    """Reads the target as the questions ask for it, and remembers how, so that the sheet describes it that way."""

    column: Column
    place: Place
    class_slips: Sequence[Ambiguity]
    """Such as `0.5` beside `.50`, which is no slip in a quantity."""
    read_numbers: Callable[[], Column]
    has_classes: bool = False
    quantity: Column | None = None

    def as_classes(self) -> Column:
        if len(self.column.values) > MAX_CLASSES:
            raise SpecError(self.place, f"the target is past the limit of {MAX_CLASSES:,} classes")
        report_again(self.class_slips)
        self.has_classes = True
        return self.column

    def as_quantity(self) -> Column:
        self.quantity = self.quantity or self.read_numbers()
        return self.quantity
