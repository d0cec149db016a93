"""Systems of linear equations, solved exactly. Only the coefficients that are not 0 are kept and worked on."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import TypeVar

from runner.basics.budget import Budget
from runner.basics.numbers import Number, simplest

K = TypeVar("K", bound=Hashable)

_Row = dict[int, int]
"""An equation in whole numbers, by column."""
_RIGHT_SIDE = -1
_BITS_PER_NODE = 256


def solve(equations: Iterable[tuple[Mapping[K, Number], Number]], budget: Budget) -> dict[K, Number] | None:
    """The only solution, or None if there are none or many. `({"x": 2, "y": 1}, 5)` is the equation 2x + y = 5.

    The unknowns are all that the equations name, in order of first mention. There may be more equations than those.
    """
    columns: dict[K, int] = {}
    rows = []
    for coefficients, right_side in equations:
        row = {columns.setdefault(unknown, len(columns)): value for unknown, value in coefficients.items()}
        rows.append(_whole(row | {_RIGHT_SIDE: right_side}))
    pivots = _triangular(rows, len(columns), budget)
    if pivots is None:
        return None
    values: dict[int, Number] = {}
    for column, pivot in reversed(pivots):
        budget.spend(_cost(pivot))
        known = sum(value * values[other] for other, value in pivot.items() if other in values)
        values[column] = simplest(Fraction(pivot.get(_RIGHT_SIDE, 0) - known, pivot[column]))
    return {unknown: values[column] for unknown, column in columns.items()}


def _triangular(rows: list[_Row], width: int, budget: Budget) -> list[tuple[int, _Row]] | None:
    """Gaussian elimination. Taking the rarest unknown and its shortest row each time keeps the rows sparse."""
    holders: dict[int, set[int]] = {column: set() for column in range(width)}
    for index, row in enumerate(rows):
        for column in row.keys() & holders.keys():
            holders[column].add(index)
    pivots = []
    while holders:
        budget.spend(1 + len(holders) // 16)
        column = min(holders, key=lambda column: len(holders[column]))
        holding = sorted(holders.pop(column), key=lambda index: (len(rows[index]), index))
        if not holding:
            return None
        pivot = rows[holding[0]]
        pivots.append((column, pivot))
        touched = [other for other in pivot if other in holders]
        for index in holding:
            rows[index] = _cleared(rows[index], pivot, column)
            budget.spend(_cost(rows[index]))
            for other in touched:
                if other in rows[index]:
                    holders[other].add(index)
                else:
                    holders[other].discard(index)
    return None if any(rows) else pivots


def _whole(row: Mapping[int, Number]) -> _Row:
    denominator = lcm(*(value.denominator for value in row.values()))
    return {column: int(value * denominator) for column, value in row.items() if value}


def _cleared(row: _Row, pivot: _Row, column: int) -> _Row:
    """The row with the column's unknown taken out by a multiple of the pivot, in lowest terms."""
    shared = gcd(row[column], pivot[column])
    row_times = pivot[column] // shared
    pivot_times = row[column] // shared
    combined = {other: value * row_times for other, value in row.items()}
    for other, value in pivot.items():
        combined[other] = combined.get(other, 0) - value * pivot_times
    divisor = gcd(*combined.values())
    return {other: value // divisor for other, value in combined.items() if value}


def _cost(row: _Row) -> int:
    """Multiplying and dividing long numbers takes time that grows with the square of their length."""
    lengths = [value.bit_length() // _BITS_PER_NODE for value in row.values()]
    return 1 + sum(1 + length + length * length // 12 for length in lengths)
