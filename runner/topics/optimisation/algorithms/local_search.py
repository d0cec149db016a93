"""Hill climbing and simulated annealing, which both keep one state and try others."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple, Protocol

from runner.basics.budget import Budget
from runner.basics.numbers import Number, exponential

State = tuple[int, ...]
"""The variables' values, the queens' rows from 1, or the towns' numbers from 0."""


class Objective(Protocol):
    sign: int
    """1 if a larger value is better, and −1 if a smaller one is."""

    def value(self, state: State) -> Number: ...

    def neighbours(self, state: State) -> Iterator[State]:
        """In the order that settles ties."""


class Look(NamedTuple):
    """A state of a climb, with the value of each of its neighbours."""

    state: State
    value: Number
    neighbours: dict[State, Number]
    best: list[State]
    """The neighbours that tie for best, whether or not they are better than the state."""


def climb(problem: Objective, state: State, budget: Budget) -> list[Look]:
    """Moves to the first best neighbour while that is better."""
    path = []
    value = problem.value(state)
    while True:
        neighbours = {}
        for neighbour in problem.neighbours(state):
            budget.spend(len(state))
            neighbours[neighbour] = problem.value(neighbour)
        best_value = (max if problem.sign > 0 else min)(neighbours.values())
        best = [neighbour for neighbour, each in neighbours.items() if each == best_value]
        path.append(Look(state, value, neighbours, best))
        if problem.sign * (best_value - value) <= 0:
            return path
        state, value = best[0], best_value


class Trial(NamedTuple):
    """One proposal of simulated annealing."""

    proposal: State
    value: Number
    change: Number
    temperature: Number
    p: Number
    number: Number | None
    """The random number, if the proposal is worse."""
    accepted: bool


def anneal(
    problem: Objective,
    state: State,
    proposals: Sequence[State],
    temperatures: Sequence[Number],
    numbers: Sequence[Number],
    budget: Budget,
) -> list[Trial]:
    """It stops early, at a worse proposal for which no random number is left."""
    trials: list[Trial] = []
    unused = iter(numbers)
    current = problem.value(state)
    for proposal, temperature in zip(proposals, temperatures, strict=False):
        budget.spend(len(state))
        value = problem.value(proposal)
        gain = problem.sign * (value - current)
        number = None
        if gain < 0 and (number := next(unused, None)) is None:
            break
        p = exponential(Fraction(min(gain, 0), temperature))
        accepted = not number or number < p
        trials.append(Trial(proposal, value, value - current, temperature, p, number, accepted))
        current = value if accepted else current
    return trials
