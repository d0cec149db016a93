"""A quick guess at the best policy. It only saves exact work: no answer rests on it."""

from math import inf

from runner.basics.budget import Budget
from runner.topics.mdp.algorithms.process import Policy, Process

_MOST_SWEEPS = 300
_SETTLED = 1e-13
_TERMS_PER_NODE = 16

_Sum = tuple[str, float, list[tuple[int, float]]]
"""An action, its expected reward, and the weight of each next state by its index."""


def likely_policy(process: Process, budget: Budget) -> Policy:
    """Value iteration in floats, in place, sweeping forwards and backwards in turn."""
    rows = _in_floats(process)
    cost = 1 + sum(lookahead.terms + 4 for lookahead in process.lookaheads.values()) // _TERMS_PER_NODE
    values = [0.0] * len(process.states)
    chosen = [""] * len(process.states)
    for _ in range(_MOST_SWEEPS):
        budget.spend(cost)
        settled = True
        for index, sums in rows:
            top = -inf
            for action, q, weights in sums:
                for to, weight in weights:
                    q += weight * values[to]
                if q > top:
                    top = q
                    chosen[index] = action
            settled = settled and abs(top - values[index]) <= _SETTLED * abs(top)
            values[index] = top
        if settled:
            break
        rows.reverse()
    return {state: action for state, action in zip(process.states, chosen, strict=True) if process.states[state]}


def _in_floats(process: Process) -> list[tuple[int, list[_Sum]]]:
    """The rewards are scaled to at most 1, so that none is too large for a float."""
    indices = process.order
    lookaheads = process.lookaheads
    sizes = (abs(constant) // each.scale for each in lookaheads.values() for constant, _ in each.sums.values())
    unit = 1 + max(sizes, default=0)
    rows = []
    for state, (scale, _, sums, _) in lookaheads.items():
        in_floats = [
            (action, constant / (scale * unit), [(indices[to], weight / scale) for to, weight in weights])
            for action, (constant, weights) in sums.items()
        ]
        rows.append((indices[state], in_floats))
    return rows
