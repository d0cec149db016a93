"""The distribution that a transition leaves as it is."""

from collections.abc import Sequence

from runner.basics.budget import Budget
from runner.basics.linear import solve
from runner.basics.numbers import Number, bits


def stationary(transition: Sequence[Sequence[Number]], budget: Budget) -> list[Number] | None:
    """What flows into each state equals what is there, and the whole is 1. None if that has several solutions."""
    states = range(len(transition))
    balance: list[tuple[dict[int, Number], Number]] = [
        ({left: transition[left][state] - (left == state) for left in states}, 0) for state in states
    ]
    whole: dict[int, Number] = dict.fromkeys(states, 1)
    solution = solve([*balance, (whole, 1)], budget)
    return None if solution is None else [solution[state] for state in states]


def closed_classes(transition: Sequence[Sequence[Number]]) -> list[list[int]]:
    """The smallest sets of states that the chain never leaves. Each has a stationary distribution of its own."""
    states = range(len(transition))
    reach = [sum(1 << to for to in states if transition[state][to] or to == state) for state in states]
    for via in states:
        reach = [mask | reach[via] if mask >> via & 1 else mask for mask in reach]
    return [bits(mask) for mask in dict.fromkeys(reach) if all(reach[state] == mask for state in bits(mask))]
