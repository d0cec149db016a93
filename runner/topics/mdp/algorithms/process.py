"""A Markov decision process, and the one-step lookahead that every planning algorithm is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number, simplest

UNIFORM = "uniform"
"""In a policy: each of the state's actions with the same probability."""


class Mixed(str):
    """In a policy: actions with probabilities. As a text it reads like `E 7/10, N 3/10`."""

    shares: Mapping[str, Number]

    def __new__(cls, shares: Mapping[str, Number]) -> "Mixed":
        mixed = super().__new__(cls, ", ".join(f"{action} {share}" for action, share in shares.items()))
        mixed.shares = shares
        return mixed


Values = Mapping[str, Number]
Policy = Mapping[str, str]
"""For each state that is not terminal, an action, `UNIFORM` or `Mixed`."""


class Transition(NamedTuple):
    to: str | None
    """None if the episode ends with no next state, as it does after an exit."""
    p: Number
    reward: Number


Actions = Mapping[str, Sequence[Transition]]


class Linear(NamedTuple):
    """A constant plus a multiple of each of some states' values."""

    constant: Number
    weights: dict[str, Number]

    def at(self, values: Values) -> Number:
        return simplest(self.constant + sum(weight * values[state] for state, weight in self.weights.items()))

    def solved_for(self, state: str) -> "Linear":
        """From `V(state) = self`, the same with V(state) on the left alone. Its weight must not be 1."""
        rest = 1 - self.weights.get(state, 0)
        weights = {other: simplest(Fraction(weight, rest)) for other, weight in self.weights.items() if other != state}
        return Linear(simplest(Fraction(self.constant, rest)), weights)


class _Lookahead(NamedTuple):
    """A state's Q-values in whole numbers, all `scale` times too large. Fractions would cost a gcd for each term."""

    scale: int
    successors: list[str]
    sums: dict[str, tuple[int, list[tuple[str, int]]]]
    terms: int


@dataclass(frozen=True)
class Process:
    states: Mapping[str, Actions]
    """A terminal state has no actions. No outcome has probability 0."""
    discount: Number

    @cached_property
    def active(self) -> list[str]:
        """The states that are not terminal."""
        return [state for state, actions in self.states.items() if actions]

    @cached_property
    def order(self) -> dict[str, int]:
        return {state: index for index, state in enumerate(self.states)}

    def outcomes(self, state: str, choice: str) -> Sequence[Transition]:
        actions = self.states[state]
        if choice in actions:
            return actions[choice]
        shares = choice.shares if isinstance(choice, Mixed) else dict.fromkeys(actions, Fraction(1, len(actions)))
        mixed: dict[tuple[str | None, Number], Number] = {}
        for action, share in shares.items():
            for to, p, reward in actions[action]:
                mixed[to, reward] = mixed.get((to, reward), 0) + share * p
        return [Transition(to, p, reward) for (to, reward), p in mixed.items()]

    def following(self, policy: Policy) -> "Process":
        """The process that is left when the policy makes every choice."""
        chosen = {state: {choice: self.outcomes(state, choice)} for state, choice in policy.items()}
        return Process({state: chosen.get(state, {}) for state in self.states}, self.discount)

    def linear(self, state: str, choice: str) -> Linear:
        """Q(state, choice) = Σ p·(r + γ·V(s′)), multiplied out. Terminal states are worth 0, and so drop out."""
        outcomes = self.outcomes(state, choice)
        weights: dict[str, Number] = {}
        for to, p, _ in outcomes:
            if to is not None and self.states[to] and self.discount:
                weights[to] = weights.get(to, 0) + self.discount * p
        return Linear(simplest(sum(p * reward for _, p, reward in outcomes)), weights)

    def q_values(self, state: str, values: Values, budget: Budget) -> dict[str, Number]:
        numerators, denominator = self._scores(state, values, budget)
        return {action: _reduced(numerator, denominator, budget) for action, numerator in numerators.items()}

    def backup(self, state: str, values: Values, budget: Budget) -> Number:
        """The largest of the state's Q-values."""
        numerators, denominator = self._scores(state, values, budget)
        return _reduced(max(numerators.values()), denominator, budget)

    def best_actions(self, state: str, values: Values, budget: Budget) -> list[str]:
        """All the actions with the largest Q-value, in order."""
        numerators, _ = self._scores(state, values, budget)
        top = max(numerators.values())
        return [action for action, numerator in numerators.items() if numerator == top]

    def _scores(self, state: str, values: Values, budget: Budget) -> tuple[dict[str, int], int]:
        """The Q-values' numerators, over one denominator."""
        scale, successors, sums, terms = self.lookaheads[state]
        common = lcm(*[values[to].denominator for to in successors])
        budget.spend(3 + terms * (2048 + common.bit_length()) // 4096)
        whole = {to: values[to].numerator * (common // values[to].denominator) for to in successors}
        numerators = {}
        for action, (constant, weights) in sums.items():
            numerator = constant * common
            for to, weight in weights:
                numerator += weight * whole[to]
            numerators[action] = numerator
        return numerators, scale * common

    @cached_property
    def lookaheads(self) -> dict[str, _Lookahead]:
        return {state: self._lookahead(self.states[state]) for state in self.active}

    def _lookahead(self, actions: Actions) -> _Lookahead:
        every = [outcome for outcomes in actions.values() for outcome in outcomes]
        p_scale = lcm(*{outcome.p.denominator for outcome in every})
        reward_scale = lcm(self.discount.denominator, *{outcome.reward.denominator for outcome in every})
        discount = _times(self.discount, reward_scale)
        sums = {}
        for action, outcomes in actions.items():
            constant = sum(_times(p, p_scale) * _times(reward, reward_scale) for _, p, reward in outcomes)
            sums[action] = constant, [(to, _times(p, p_scale) * discount) for to, p, _ in outcomes if to is not None]
        successors = list(dict.fromkeys(to for to, _, _ in every if to is not None))
        return _Lookahead(p_scale * reward_scale, successors, sums, len(every))


def _times(value: Number, multiple: int) -> int:
    """The product with a multiple of the value's denominator."""
    return value.numerator * (multiple // value.denominator)


def _reduced(numerator: int, denominator: int, budget: Budget) -> Number:
    bits = max(numerator.bit_length(), denominator.bit_length())
    budget.spend(bits // 256 + (bits // 1024) ** 2)
    return simplest(Fraction(numerator, denominator))
