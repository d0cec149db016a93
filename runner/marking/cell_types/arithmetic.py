from contextlib import suppress
from typing import Any

from runner.algebra.reading import read_formula
from runner.algebra.values import value_at
from runner.basics.numbers import Approximate
from runner.marking.cell_types.formula import may_have_a_dot, sides_of
from runner.marking.cell_types.number import NumberType
from runner.marking.entries import Entry
from runner.marking.numbers import EnteredNumber


class ArithmeticType(NumberType):
    """A number that need not be worked out: `3^9` does as well as 19683."""

    size = "long"

    def read(self, entry: Entry) -> Any:
        with suppress(ValueError):
            return super().read(entry)
        formulas = [read_formula(side, []) for side in sides_of(entry.as_typed, [])]
        try:
            value, *others = (value_at(formula, {}) for formula in reversed(formulas))
        except OverflowError:
            raise ValueError(entry.text) from None
        if any(other != value for other in others) or (may_have_a_dot(formulas[-1]) and value not in entry.rights):
            raise ValueError(entry.text)
        is_decimal = any("." in part.text for part in formulas[-1].walk())
        return EnteredNumber(value, is_decimal or isinstance(value, Approximate))
