"""Learning from recorded episodes."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number, simplest


class Transition(NamedTuple):
    state: str
    action: str
    to: str
    reward: Number


Episode = Sequence[Transition]


class Visit(NamedTuple):
    step: Transition
    later: Number
    """The return from the next step of the episode on."""
    total: Number
    """The return from this step on."""
    counted: bool


class Update(NamedTuple):
    """new = (1 − α)·old + α·sample, where sample = r + γ·max(ahead)."""

    step: Transition
    old: Number
    ahead: list[Number]
    """The next state's value, or the Q-value of each of its actions."""
    sample: Number
    new: Number


def returns(episode: Episode, discount: Number, first_only: bool, budget: Budget) -> list[Visit]:
    totals: list[Number] = [0]
    for step in reversed(episode):
        totals.append(simplest(step.reward + discount * totals[-1]))
        budget.spend(_cost(totals[-1]))
    totals.reverse()
    first = {step.state: i for i, step in reversed(list(enumerate(episode)))}
    return [
        Visit(step, totals[i + 1], totals[i], first[step.state] == i or not first_only)
        for i, step in enumerate(episode)
    ]


def returns_by_state(visits: Sequence[Sequence[Visit]]) -> dict[str, list[Number]]:
    seen = defaultdict(list)
    for episode in visits:
        for visit in episode:
            if visit.counted:
                seen[visit.step.state].append(visit.total)
    return dict(seen)


def mean(samples: Sequence[Number]) -> Number:
    return simplest(Fraction(sum(samples), len(samples)))


def tally(episodes: Sequence[Episode], budget: Budget) -> dict[tuple[str, str], dict[str, list[Number]]]:
    """For each state and action, and each next state, the rewards that were seen."""
    seen: dict[tuple[str, str], dict[str, list[Number]]] = {}
    for episode in episodes:
        budget.spend(len(episode))
        for state, action, to, reward in episode:
            seen.setdefault((state, action), {}).setdefault(to, []).append(reward)
    return seen


def temporal_difference(
    steps: Sequence[Transition], discount: Number, rate: Number, initial: Mapping[str, Number], budget: Budget
) -> list[Update]:
    values = dict(initial)
    trace = []
    for step in steps:
        trace.append(update(step, values[step.state], [values[step.to]], discount, rate))
        values[step.state] = trace[-1].new
        budget.spend(2 * _cost(trace[-1].new))
    return trace


def q_learning(
    steps: Sequence[Transition], discount: Number, rate: Number, actions: Mapping[str, Sequence[str]], budget: Budget
) -> list[Update]:
    q: dict[tuple[str, str], Number] = {}
    trace = []
    for step in steps:
        ahead = [q.get((step.to, action), 0) for action in actions[step.to]]
        trace.append(update(step, q.get((step.state, step.action), 0), ahead, discount, rate))
        q[step.state, step.action] = trace[-1].new
        budget.spend((2 + len(ahead) // 4) * _cost(trace[-1].new))
    return trace


def update(step: Transition, old: Number, ahead: list[Number], discount: Number, rate: Number) -> Update:
    sample = simplest(step.reward + discount * max(ahead, default=0))
    return Update(step, old, ahead, sample, simplest((1 - rate) * old + rate * sample))


def _cost(value: Number) -> int:
    bits = value.denominator.bit_length()
    return 3 + bits // 256 + (bits // 1024) ** 2
