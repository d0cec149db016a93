"""Nash equilibria, exactly, by trying every set of moves that a player might mix.

A game may have infinitely many. They then form ranges, and those found here are the ranges' ends: the extreme
equilibria of Avis, Rosenberg, Savani and von Stengel (2010).
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.linear import solve
from runner.basics.numbers import Number, simplest
from runner.topics.matrix.algorithms.dominance import SIDES, Moves, Payoffs

Mix = tuple[Number, ...]
"""A probability for each of a side's moves."""
_LEAST_NODES_OF_A_SYSTEM = 10


class Equilibrium(NamedTuple):
    row: Mix
    column: Mix

    @property
    def moves_used(self) -> int:
        return len(support(self.row)) + len(support(self.column))


def support(mix: Mix) -> list[int]:
    """The moves that a mix uses."""
    return [move for move, chance in enumerate(mix) if chance]


def expected(payoffs: Sequence[Number], mix: Mix) -> Number:
    return simplest(sum(payoff * chance for payoff, chance in zip(payoffs, mix, strict=True)))


def payoff_in(payoffs: Payoffs, side: int, found: Equilibrium) -> Number:
    return expected(payoffs[side][support(found[side])[0]], found[1 - side])


def best_replies(payoffs: Payoffs, side: int, against: Mix) -> list[int]:
    gets = [expected(own, against) for own in payoffs[side]]
    most = max(gets)
    return [move for move, amount in enumerate(gets) if amount == most]


def pure_replies(payoffs: Payoffs, side: int) -> list[list[int]]:
    """The side's best replies to each of the other's moves."""
    return [[move for move, own in enumerate(gets) if own == max(gets)] for gets in zip(*payoffs[side], strict=True)]


def candidates(payoffs: Payoffs, side: int, among: Moves, budget: Budget) -> Iterator[tuple[Mix, list[int]]]:
    """Each mix of k moves that alone makes k of the other's moves tie for best, with all the best replies to it."""
    theirs = payoffs[1 - side]
    for size in range(1, min(map(len, among)) + 1):
        for used, tied in product(combinations(among[side], size), combinations(among[1 - side], size)):
            gaps = [{move: theirs[reply][move] - theirs[tied[0]][move] for move in used} for reply in tied[1:]]
            whole: dict[int, Number] = dict.fromkeys(used, 1)
            chances = solve([(whole, 1), *((gap, 0) for gap in gaps)], budget)
            if chances and min(chances.values()) > 0:
                mix = tuple(chances.get(move, 0) for move in range(len(payoffs[side])))
                budget.spend(size * len(theirs))
                if tied[0] in (replies := best_replies(payoffs, 1 - side, mix)):
                    yield mix, replies


def equilibria(payoffs: Payoffs, among: Moves, budget: Budget) -> list[Equilibrium]:
    """Those that use more moves come first, and then the higher first probability in which two differ."""
    budget.spend(_LEAST_NODES_OF_A_SYSTEM * comb(len(among[0]) + len(among[1]), len(among[0])))
    rows, columns = (dict(candidates(payoffs, side, among, budget)) for side in SIDES)
    budget.spend(len(rows) * len(columns) // 4)
    found = [
        Equilibrium(row, column)
        for row, column in product(rows, columns)
        if set(support(row)) <= set(columns[column]) and set(support(column)) <= set(rows[row])
    ]
    return sorted(found, key=lambda each: (each.moves_used, each), reverse=True)


def ranges(found: Sequence[Equilibrium], budget: Budget) -> list[tuple[list[Mix], list[Mix]]]:
    """The largest sets of row mixes and column mixes, not both single, of which every pair is an equilibrium.

    Any average of the row mixes with any average of the column mixes is then one too.
    """
    partners: dict[Mix, frozenset[Mix]] = {}
    for row, column in found:
        partners[row] = partners.get(row, frozenset()) | {column}
    shared: dict[frozenset[Mix], None] = {}
    for columns in partners.values():
        budget.spend(1 + len(shared))
        shared |= dict.fromkeys(filter(None, [columns, *(columns & other for other in shared)]))
    sets = [
        ([row for row in partners if columns <= partners[row]], sorted(columns, reverse=True)) for columns in shared
    ]
    return [(rows, columns) for rows, columns in sets if len(rows) + len(columns) > 2]
