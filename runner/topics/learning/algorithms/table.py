"""A table's columns, as the learning algorithms see them. Rows count from 0 here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from runner.basics.numbers import Number

Counts = tuple[int, ...]
"""How many rows have each class, in the order of the classes."""


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Sequence[str]
    """Its different values as typed: categories in order of first appearance, and numbers in rising order."""
    codes: Sequence[int]
    """For each row, the index of its value."""
    numbers: Sequence[Number] = ()
    """The values as numbers, if the column is numeric."""

    @property
    def has_decimals(self) -> bool:
        return bool(self.numbers) and any("." in value for value in self.values)

    def text(self, row: int) -> str:
        return self.values[self.codes[row]]

    def number(self, row: int) -> Number:
        return self.numbers[self.codes[row]]

    def value(self, row: int) -> Number | str:
        return self.number(row) if self.numbers else self.text(row)

    def counts(self, rows: Iterable[int]) -> Counts:
        """How many of these rows have each value."""
        found = [0] * len(self.values)
        for row in rows:
            found[self.codes[row]] += 1
        return tuple(found)


def exactly(value: Number) -> str:
    """As a decimal if one is exact, and otherwise as a fraction."""
    places = value.denominator.bit_length()
    if value.denominator == 1 or 10**places % value.denominator:
        return str(value)
    whole, part = divmod(abs(value.numerator) * 10**places // value.denominator, 10**places)
    return f"{'-' * (value < 0)}{whole}.{part:0{places}}".rstrip("0")
