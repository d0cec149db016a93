"""Learning from recorded episodes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, zip_longest
from typing import Literal, NamedTuple

from runner.basics.budget import Budget
from runner.basics.grouping import grouped
from runner.basics.numbers import Number, simplest


class Transition(NamedTuple):
    state: str
    action: str
    to: str
    reward: Number


Episode = Sequence[Transition]
Rate = Number | Literal["1/n"]
Key = tuple[str, ...]
"""An entry of the table that is learned: a state, or a state and an action."""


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
    key: Key
    old: Number
    ahead: list[Number]
    """The next state's value, the Q-value of each of its actions, or that of the action taken there."""
    rate: Number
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
    return grouped((visit.step.state, visit.total) for visit in chain(*visits) if visit.counted)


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


class Target(NamedTuple):
    """What a step changes, and what it looks ahead to."""

    step: Transition
    key: Key
    ahead: list[Key]


def temporal_difference(episodes: Sequence[Episode]) -> Iterator[Target]:
    for step in chain(*episodes):
        yield Target(step, (step.state,), [(step.to,)])


def q_learning(episodes: Sequence[Episode], actions: Mapping[str, Sequence[str]]) -> Iterator[Target]:
    for step in chain(*episodes):
        yield Target(step, (step.state, step.action), [(step.to, action) for action in actions[step.to]])


def sarsa(episodes: Sequence[Episode]) -> Iterator[Target]:
    """The last step of an episode has no next action, and so looks ahead to nothing."""
    for episode in episodes:
        for step, following in zip_longest(episode, episode[1:]):
            yield Target(step, (step.state, step.action), [(step.to, following.action)] if following else [])


def with_rates(targets: Iterable[Target], rate: Rate) -> Iterator[tuple[Target, Number]]:
    """With `1/n`, n counts the updates of that entry so far, this one too."""
    visits: Counter[Key] = Counter()
    for target in targets:
        visits[target.key] += 1
        yield target, simplest(Fraction(1, visits[target.key])) if isinstance(rate, str) else rate


def learn(
    targets: Iterable[Target], initial: Mapping[Key, Number], discount: Number, rate: Rate, budget: Budget
) -> list[Update]:
    table = dict(initial)
    trace = []
    for (step, key, later), alpha in with_rates(targets, rate):
        old = table.get(key, 0)
        ahead = [table.get(each, 0) for each in later]
        sample = simplest(step.reward + discount * max(ahead, default=0))
        table[key] = simplest((1 - alpha) * old + alpha * sample)
        trace.append(Update(step, key, old, ahead, alpha, sample, table[key]))
        budget.spend((2 + len(ahead) // 4) * _cost(table[key]))
    return trace


def _cost(value: Number) -> int:
    bits = value.denominator.bit_length()
    return 3 + bits // 256 + (bits // 1024) ** 2
