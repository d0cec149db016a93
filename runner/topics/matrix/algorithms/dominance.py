"""A game in normal form, and the striking out of dominated moves.

A `side` is 0 for the player who chooses a row, and 1 for the one who chooses a column. Moves are numbered from 0.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number

SIDES = (0, 1)
Payoffs = Sequence[Sequence[Sequence[Number]]]
"""`payoffs[side][own][other]` is what a side gets for its move `own` against the move `other`."""
Moves = Sequence[Sequence[int]]
"""Some of each side's moves."""


class Removal(NamedTuple):
    side: int
    move: int
    by: int
    """The first move that dominates it."""
    among: Moves
    """The moves that were still there."""


def dominated(payoffs: Payoffs, among: Moves, weakly: bool) -> Iterator[Removal]:
    """The dominated rows in order, and then the columns."""
    for side in SIDES:
        for move in among[side]:
            for rival in among[side]:
                gains = [payoffs[side][rival][other] - payoffs[side][move][other] for other in among[1 - side]]
                if min(gains) > 0 or (weakly and min(gains) == 0 < max(gains)):
                    yield Removal(side, move, rival, among)


def strike_out(payoffs: Payoffs, budget: Budget, weakly: bool = False) -> tuple[list[Removal], Moves]:
    """Removes the first dominated move until there is none. Returns the removals, and the moves left."""
    left = [[*range(len(own))] for own in payoffs]
    removals = []
    while removal := next(dominated(payoffs, left, weakly), None):
        budget.spend(len(left[0]) * len(left[1]))
        removals.append(removal)
        left = [[move for move in left[side] if (side, move) != (removal.side, removal.move)] for side in SIDES]
    return removals, left
