"""Expected utilities, and the value of information."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.bayes.algorithms.factors import (
    Assignment,
    Conditional,
    Distribution,
    Variable,
    assignments,
    normalise,
    size,
)
from runner.topics.bayes.algorithms.inference import marginal


class Utility(NamedTuple):
    decision: Variable
    causes: tuple[Variable, ...]
    """The chance variables that it depends on."""
    payoffs: Mapping[str, Distribution]
    """By action, and then by the causes' values."""


class Choice(NamedTuple):
    given: Assignment
    joint: Distribution
    """P(causes, given)."""
    belief: Distribution
    """P(causes | given)."""
    utilities: dict[str, Number]

    @property
    def value(self) -> Number:
        return max(self.utilities.values())

    @property
    def best(self) -> list[str]:
        value = self.value
        return [action for action, utility in self.utilities.items() if utility == value]


class Observation(NamedTuple):
    """One thing that might be observed."""

    seen: Assignment
    chance: Number
    choice: Choice | None


def choose(tables: Sequence[Conditional], utility: Utility, given: Assignment, budget: Budget) -> Choice | None:
    """The expected utility of each action. None if the evidence is impossible."""
    joint = marginal(tables, utility.causes, given, budget)
    if (belief := normalise(joint)) is None:
        return None
    budget.spend(3 * len(belief) * len(utility.payoffs))
    utilities = {
        action: sum(chance * payoffs[values] for values, chance in belief.items())
        for action, payoffs in utility.payoffs.items()
    }
    return Choice(given, joint, belief, utilities)


def outcomes(
    tables: Sequence[Conditional], utility: Utility, before: Choice, observed: Sequence[Variable], budget: Budget
) -> list[Observation]:
    budget.spend(size(observed) * len(tables))
    chances = normalise(marginal(tables, observed, before.given, budget))
    assert chances is not None
    return [
        Observation(seen, chance, choose(tables, utility, {**before.given, **seen}, budget) if chance else None)
        for seen, chance in zip(assignments(observed), chances.values(), strict=True)
    ]


def value_of_information(before: Choice, after: Sequence[Observation]) -> Number:
    return sum(outcome.chance * outcome.choice.value for outcome in after if outcome.choice) - before.value
