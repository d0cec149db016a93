"""Value iteration, and what is read off a table of values."""

from itertools import pairwise

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.mdp.algorithms.process import Process, Values

QValues = dict[str, dict[str, Number]]


def value_iteration(process: Process, initial: Values, rounds: int, in_place: bool, budget: Budget) -> list[Values]:
    """V₀, V₁ and so on. On a process that follows a policy, this is iterative policy evaluation."""
    trace = [initial]
    for _ in range(rounds):
        budget.spend(1 + len(initial) // 4)
        old = trace[-1]
        new = dict(old)
        for state in process.active:
            new[state] = process.backup(state, new if in_place else old, budget)
        trace.append(new)
    return trace


def seen_from(process: Process, state: str, old: Values, new: Values, in_place: bool) -> Values:
    """The values that a state's backup read, in the round that led from `old` to `new`."""
    ahead = process.lookaheads[state].successors
    return {to: (new if in_place and process.order[to] < process.order[state] else old)[to] for to in ahead}


def q_rounds(process: Process, trace: list[Values], in_place: bool, budget: Budget) -> list[QValues]:
    """For each round, the Q-values of which its values are the largest."""
    return [
        {
            state: process.q_values(state, seen_from(process, state, old, new, in_place), budget)
            for state in process.active
        }
        for old, new in pairwise(trace)
    ]


def q_values(process: Process, values: Values, budget: Budget) -> QValues:
    return {state: process.q_values(state, values, budget) for state in process.active}


def greedy(q: QValues) -> dict[str, list[str]]:
    """For each state, all the actions with the largest Q-value."""
    tops = {state: max(scores.values()) for state, scores in q.items()}
    return {state: [action for action, score in q[state].items() if score == top] for state, top in tops.items()}
