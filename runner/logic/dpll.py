"""The DPLL search for a model of clauses without variables."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.logic.sentences import Clause, Literal
from runner.logic.terms import CompoundTerm


class Remainder(NamedTuple):
    """What is left of a clause that is not yet true: its unassigned symbols, as bit masks."""

    number: int
    positive: int
    negative: int


@dataclass(eq=False)
class Call:
    """One call of DPLL, which begins by making one more literal true."""

    literal: Literal | None = None
    reason: str = "start"
    """`unit`, `pure`, or `split`."""
    unit: int | None = None
    """The index of the clause that forced the literal."""
    parent: "Call | None" = field(default=None, repr=False)
    children: list["Call"] = field(default_factory=list, repr=False)
    left: int = 0
    """How many clauses are not yet true."""
    conflict: int | None = None
    """The index of the first clause that is false."""

    def assignment(self) -> dict[CompoundTerm, bool]:
        literals = []
        call = self
        while call.literal and call.parent:
            literals.append(call.literal)
            call = call.parent
        return {atom: positive for positive, atom in reversed(literals)}


@dataclass(frozen=True)
class Search:
    calls: list[Call]
    """In the order made."""
    model: dict[CompoundTerm, bool] | None
    """A symbol that needed no value is false."""


def dpll(
    clauses: Sequence[Clause],
    symbols: Sequence[CompoundTerm],
    budget: Budget,
    shortcuts: Sequence[str] = ("pure", "unit"),
    first_value: bool = True,
) -> Search:
    """Tries the shortcuts in their order, and splits where none applies. Each takes the first symbol that it can."""
    calls = []
    waiting = [(Call(), _masks(clauses, symbols, budget), 0)]
    while waiting:
        call, remaining, bit = waiting.pop()
        budget.spend(4 + len(remaining) * (4 + len(symbols) // 200) // 10)
        calls.append(call)
        if call.parent and call.literal:
            call.parent.children.append(call)
            remaining = _simplified(remaining, bit, call.literal.positive)
        call.left = len(remaining)
        call.conflict = next((number for number, positive, negative in remaining if not positive | negative), None)
        if not remaining:
            return Search(calls, dict.fromkeys(symbols, False) | call.assignment())
        if call.conflict is None:
            reason, bit, values, unit = _next_choice(remaining, shortcuts, first_value)
            symbol = symbols[bit.bit_length() - 1]
            waiting += [(Call(Literal(value, symbol), reason, unit, call), remaining, bit) for value in values[::-1]]
    return Search(calls, None)


def _masks(clauses: Sequence[Clause], symbols: Sequence[CompoundTerm], budget: Budget) -> list[Remainder]:
    budget.spend((len(clauses) + len(symbols)) * (2 + len(symbols) // 500))
    bits = {symbol: 1 << i for i, symbol in enumerate(symbols)}
    return [
        Remainder(i, *(sum({bits[atom] for sign, atom in clause if sign == wanted}) for wanted in (True, False)))
        for i, clause in enumerate(clauses)
    ]


def _simplified(remaining: list[Remainder], bit: int, value: bool) -> list[Remainder]:
    return [
        Remainder(each.number, each.positive & ~bit, each.negative & ~bit)
        if (each.negative if value else each.positive) & bit
        else each
        for each in remaining
        if not (each.positive if value else each.negative) & bit
    ]


def _next_choice(
    remaining: list[Remainder], shortcuts: Sequence[str], first_value: bool
) -> tuple[str, int, list[bool], int | None]:
    """The reason, the symbol's bit, the values to try, and the unit clause if that is the reason."""
    plain = 0
    denied = 0
    units = []
    for number, positive, negative in remaining:
        plain |= positive
        denied |= negative
        if positive.bit_count() + negative.bit_count() == 1:
            units.append((positive | negative, not positive, number))
    for shortcut in shortcuts:
        if shortcut == "pure" and (pure := plain ^ denied):
            return shortcut, pure & -pure, [bool(pure & -pure & plain)], None
        if shortcut == "unit" and units:
            bit, is_denied, number = min(units)
            return shortcut, bit, [not is_denied], number
    present = plain | denied
    return "split", present & -present, [first_value, not first_value], None
