from fractions import Fraction
from typing import Any

from renderers.document import Text
from runner.basics.numbers import Number
from runner.exercise.form import ValuedNames
from runner.exercise.prose import say
from runner.marking.cell_types._lists import NameList
from runner.marking.entries import Entry, Typed, shown
from runner.marking.name_lists import names_in
from runner.marking.numbers import Precision, is_right


class StepsType(NameList):
    """Names in order, with credit for a right start. With a `measure`, each may have a number, which is marked too."""

    has_part_credit = True

    def sheet_hint(self) -> Text:
        if not self.cell.measure:
            return super().sheet_hint()
        how = "Write a list as {first}, {second}, or with each {measure}, as {first} (4), {second} (7)."
        return say(how, measure=self.cell.measure, **self._example_names())

    def read(self, entry: Entry) -> Any:
        """Whole paths on OPEN, as in `S-A (1), S-B (4)`, are left to a grader."""
        chains = self._chains(entry)
        names = self._among_options(names_in(chains))
        numbers = [item.number for chain in chains for item in chain]
        if self.cell.within and len(names) > len(chains) and (len(chains) > 1 or (numbers[-1] and not numbers[0])):
            raise ValueError(entry.text)
        return ValuedNames(names, numbers) if self.cell.measure else names

    def from_mapping(self, typed: dict[str, Typed]) -> Typed:
        """`{A: 1, B: 4}` stands for `A (1), B (4)`."""
        return shown(typed) if self.cell.measure else super().from_mapping(typed)

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return len(value) == len(right) == _common_start(value, right, precision)

    def credit(self, value: Any, right: Any, precision: Precision) -> Number:
        return Fraction(_common_start(value, right, precision), max(len(value), len(right)))

    def first_wrong(self, value: Any, rights: list[Any], precision: Precision) -> int | None:
        return 1 + max((_common_start(value or [], right or [], precision) for right in rights), default=0)

    def as_operand(self, value: Any) -> Any:
        if not isinstance(value, ValuedNames):
            return value
        return ValuedNames(value, [number and number.value for number in value.numbers])


def _common_start(given: list[str], right: list[str], precision: Precision) -> int:
    shorter = min(len(given), len(right))
    return next((i for i in range(shorter) if not _is_same_step(given, right, i, precision)), shorter)


def _is_same_step(given: list[str], right: list[str], i: int, precision: Precision) -> bool:
    """A number counts only where both lists have one."""
    typed, exact = (each.numbers[i] if isinstance(each, ValuedNames) else None for each in (given, right))
    return given[i] == right[i] and (typed is None or exact is None or is_right(typed, exact, precision))
