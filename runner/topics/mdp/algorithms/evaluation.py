"""The exact values of a policy, from its system of linear equations, and policy iteration."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from runner.basics.budget import Budget
from runner.basics.linear import solve
from runner.basics.numbers import Number
from runner.topics.mdp.algorithms.loops import closed_loop, leaving, unpaid_loops
from runner.topics.mdp.algorithms.process import Linear, Policy, Process, Values


class NoValue(Exception):
    """With discount 1, the rewards from this state never come to a total."""

    def __init__(self, state: str, total: Literal["rises", "falls", "swings"]) -> None:
        super().__init__(state, total)
        self.state = state
        self.total = total


@dataclass(frozen=True)
class Evaluation:
    policy: Policy
    values: Values
    equations: Mapping[str, Linear]
    """What each state's value equals. Terminal and idle states have none."""
    idle: list[str]
    """With discount 1, the states from which the policy goes on for ever with no rewards. They are worth 0."""


def evaluate(process: Process, policy: Policy, budget: Budget) -> Evaluation:
    idle = _idle_states(process, policy, budget) if process.discount == 1 else []
    resting = set(idle)
    equations = {}
    for state, choice in policy.items():
        if state not in resting:
            budget.spend(5 * len(process.outcomes(state, choice)))
            constant, weights = process.linear(state, choice)
            equations[state] = Linear(constant, {to: weight for to, weight in weights.items() if to not in resting})
    solution = solve(((_left_side(state, right), right.constant) for state, right in equations.items()), budget)
    assert solution is not None
    return Evaluation(policy, {state: solution.get(state, 0) for state in process.states}, equations, idle)


def improved(process: Process, policy: Policy, values: Values, budget: Budget) -> Policy:
    """Each state keeps its action while that ties for best, and otherwise takes the first best one."""
    best = {state: process.best_actions(state, values, budget) for state in policy}
    return {state: action if action in best[state] else best[state][0] for state, action in policy.items()}


def policy_iteration(process: Process, policy: Policy, budget: Budget) -> Iterator[Evaluation]:
    """Each policy with its exact values, from the given one to the stable one."""
    while True:
        evaluation = evaluate(process, policy, budget)
        yield evaluation
        policy = improved(process, policy, evaluation.values, budget)
        if policy == evaluation.policy:
            return


def _left_side(state: str, right: Linear) -> dict[str, Number]:
    """The coefficients of `V(state) = right`, once every unknown is on the left."""
    moved = {to: -weight for to, weight in right.weights.items() if to != state}
    return {state: 1 - right.weights.get(state, 0)} | moved


def _idle_states(process: Process, policy: Policy, budget: Budget) -> list[str]:
    """Raises `NoValue` unless every other state is sure to reach one of these, or the end."""
    idle = unpaid_loops(process, {state: [choice] for state, choice in policy.items()}, budget)
    others = {state: [choice] for state, choice in policy.items() if state not in idle}
    ending = leaving(process, others, {}, budget)
    if trapped := {state: policy[state] for state in others if state not in ending}:
        loop = closed_loop(process, trapped, budget)
        gain = _gain({state: process.linear(state, policy[state]) for state in loop}, budget)
        raise NoValue(loop[0], "rises" if gain > 0 else "falls" if gain < 0 else "swings")
    return list(idle)


def _gain(loop: Mapping[str, Linear], budget: Budget) -> Number:
    """The reward per step in the long run: the g in g + h(s) = r(s) + Σ p·h(s′), with h = 0 in one state."""
    equations: list[tuple[Mapping[str | None, Number], Number]] = [({next(iter(loop)): 1}, 0)]
    for state, right in loop.items():
        equations.append((dict([(None, 1), *_left_side(state, right).items()]), right.constant))
    solution = solve(equations, budget)
    assert solution is not None
    return solution[None]


def substitution(equations: Mapping[str, Linear]) -> dict[str, tuple[Linear, Linear]]:
    """A small system as it is solved by hand, in the order worked. Going backwards then gives each value.

    For each state: its equation with the earlier ones put in, and that solved for the state's own value.
    """
    steps: dict[str, tuple[Linear, Linear]] = {}
    left = dict(equations)
    while left:
        state = min(left, key=lambda state: len(left[state].weights.keys() - {state}))
        equation = left.pop(state)
        steps[state] = equation, equation.solved_for(state)
        left = {other: _put_in(right, state, steps[state][1]) for other, right in left.items()}
    return steps


def _put_in(right: Linear, state: str, value: Linear) -> Linear:
    weights = dict(right.weights)
    times = weights.pop(state, 0)
    for to, weight in value.weights.items() if times else ():
        weights[to] = weights.get(to, 0) + times * weight
    return Linear(right.constant + times * value.constant, weights)
