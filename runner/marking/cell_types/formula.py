import re
from collections.abc import Sequence
from typing import Any

from renderers.document import Text
from runner.algebra.comparing import disagreement
from runner.algebra.notation import printed
from runner.algebra.reading import Algebraic, read_formula
from runner.algebra.tokens import NoFormula
from runner.algebra.values import value_at
from runner.basics.numbers import Approximate
from runner.exercise.numerals import Numerals
from runner.marking.cell_types._base import BaseType
from runner.marking.entries import Entry
from runner.marking.numbers import EnteredNumber, Precision

_MOST_SIDES = 5
_POWER_OF_E = re.compile(r"(?<![A-Za-z])e(?=\^)")


class FormulaType(BaseType):
    """A formula in the cell's names, kept as its text. It is right if it equals the key at the cell's `points`."""

    unmarkable_as = "a formula"

    def written(self, right: Any, numerals: Numerals) -> Text:
        return printed(self._formula(right))

    def read(self, entry: Entry) -> Any:
        """Only a formula that can be judged is read. So is `2MN + 2MN = 4MN`, as its last side, if its sides agree."""
        *steps, last = sides_of(entry.as_typed, [*self.cell.names])
        if not all(self._is_same(step, last) for step in steps):
            raise ValueError(entry.text)
        if not any(self._is_same(last, right) for right in entry.rights) and may_have_a_dot(self._formula(last)):
            raise ValueError(entry.text)
        return last

    def equals(self, value: Any, right: Any, precision: Precision) -> bool:
        return self._is_same(value, right)

    def _is_same(self, given: str, right: str) -> bool:
        return not disagreement(self._formula(given), self._formula(right), self.cell.points)

    def _formula(self, text: str) -> Algebraic:
        return read_formula(text, [*self.cell.names])


def sides_of(text: str, symbols: Sequence[str]) -> list[str]:
    """What stands between equals signs, less a name for the answer at the start, as in `states = 4MN`."""
    sides = [side.strip(" ") for side in text.split("=")]
    if len(sides) > _MOST_SIDES:
        raise ValueError(text)
    try:
        read_formula(sides[0], symbols)
    except NoFormula:
        if sides[1:] and not re.search("[0-9<>!+*/^]", sides[0]):
            return sides[1:]
    return sides


def may_have_a_dot(formula: Algebraic) -> bool:
    """Whether a decimal point may be a sign for times, as some write 4 · 2^N: `4.2^N`."""
    bases = (part.parts[0] for part in formula.walk() if part.operation in ("^", "factorial"))
    return any(re.match(r"[1-9][0-9]*\.", base.text) for base in bases)


def worked_out(entry: Entry) -> EnteredNumber:
    """The value of a formula that has no symbols. Raises ValueError."""
    formulas = [read_formula(side, []) for side in sides_of(_POWER_OF_E.sub("exp(1)", entry.as_typed), [])]
    try:
        value, *others = (value_at(formula, {}) for formula in reversed(formulas))
    except OverflowError:
        raise ValueError(entry.text) from None
    if any(other != value for other in others) or (may_have_a_dot(formulas[-1]) and value not in entry.rights):
        raise ValueError(entry.text)
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", formulas[-1].text) and value * 1000 in entry.rights:
        raise ValueError(entry.text)  # the point may mark thousands
    is_decimal = any("." in part.text for part in formulas[-1].walk())
    return EnteredNumber(value, is_decimal or isinstance(value, Approximate))
