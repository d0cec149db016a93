"""The likeliest sequence of states."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.topics.hmm.algorithms.chains import Chain, Vector


class Column(NamedTuple):
    """One time of the trellis."""

    scores: Vector
    """For each state, the probability of the likeliest path to it, together with the observations so far."""
    pointers: Sequence[Sequence[int]]
    """For each state, the states before it on all such paths."""


def trellis(chain: Chain, observations: Sequence[str], budget: Budget) -> list[Column]:
    """A column for each time, up to the first observation that is impossible."""
    arriving = chain.transition.transposed()
    start = arriving.times(chain.initial, budget) if chain.moves_first else chain.initial
    columns = [Column(start.times(chain.emission[observations[0]]), [[]] * len(arriving.rows))]
    for seen in observations[1:]:
        before = columns[-1].scores
        if not any(before.weights):
            break
        arriving.charge(before, budget)
        ways = [list(map(mul, row, before.weights)) for row in arriving.rows]
        best = Vector([max(way) for way in ways], before.denominator * arriving.denominator)
        columns.append(Column(best.times(chain.emission[seen]), [*map(largest_of, ways)]))
    return columns


def largest_of(weights: Sequence[int]) -> list[int]:
    """The places of the largest weight. There are none if it is 0."""
    top = max(weights)
    return [state for state, weight in enumerate(weights) if weight == top] if top else []


def likeliest_path(columns: Sequence[Column]) -> list[int] | None:
    """Follows the back pointers from the best last state. A tie goes to the first."""
    path = largest_of(columns[-1].scores.weights)[:1]
    if not path:
        return None
    for column in reversed(columns[1:]):
        path.append(column.pointers[path[-1]][0])
    return path[::-1]


def on_likeliest_paths(columns: Sequence[Column]) -> list[list[int]]:
    """For each time, the states that some likeliest path goes through."""
    states = [largest_of(columns[-1].scores.weights)]
    for column in reversed(columns[1:]):
        states.append(sorted({before for state in states[-1] for before in column.pointers[state]}))
    return states[::-1]
