"""How one blank follows from others: the Bellman equations, over a student's own entries."""

from collections.abc import Callable, Iterable

from runner.exercise.follow_through import (
    Operand,
    Path,
    Rule,
    entry,
    first_best,
    largest,
    live,
    multiplied,
    pick,
    summed,
)
from runner.topics.mdp.algorithms.process import Process, Values

_MOST_ACTIONS = 30
"""The rule for an improvement grows with their square."""


def _lookahead(process: Process, state: str, choice: str, value: Callable[[str], Operand | None]) -> Rule:
    """Σ p·(r + γ·V(s′)), with the problem's own numbers. A state is left out if it is terminal or has no `value`."""
    terms: list[Operand] = []
    for to, p, reward in process.outcomes(state, choice):
        ahead = value(to) if to is not None and process.states[to] and process.discount else None
        gains: list[Operand] = [reward] if reward else []
        if ahead is not None:
            gains.append(ahead if process.discount == 1 else multiplied(process.discount, ahead))
        if gains:
            gain = summed(gains) if gains[1:] else gains[0]
            terms.append(gain if p == 1 else multiplied(p, gain))
    return summed(terms)


def q_value(process: Process, state: str, action: str, values: Path) -> Rule:
    return _lookahead(process, state, action, lambda to: entry(*values, to))


def q_values(process: Process, state: str, values: Path) -> dict[str, Rule]:
    return {action: q_value(process, state, action, values) for action in process.states[state]}


def backup(
    process: Process, state: str, last: Path | Values, this: Path, in_place: bool, actions: Iterable[str] = ()
) -> Rule | None:
    """A value of `this` round, from the `last` round or the starting values. With one of `actions`, its Q-value."""

    def value(to: str) -> Operand:
        if in_place and process.order[to] < process.order[state]:
            return entry(*this, to)
        return entry(*last, to) if isinstance(last, tuple) else last[to]

    return live(largest(*(_lookahead(process, state, action, value) for action in actions or process.states[state])))


def _value_of_choice(process: Process, state: str, choice: str, values: Path) -> Operand | None:
    """The state's value if it always made this choice, from the other states' values. None if it is unbounded."""
    linear = process.linear(state, choice)
    if linear.weights.get(state) == 1:
        return None if linear.constant else 0
    others = _lookahead(process, state, choice, lambda to: None if to == state else entry(*values, to))
    if state not in linear.weights:
        return others
    stays = [p for to, p, _ in process.outcomes(state, choice) if to == state]
    return others / (1 - multiplied(process.discount, summed(stays)))


def fixed_point(process: Process, state: str, values: Path) -> Rule | None:
    """The Bellman equation, solved for the state's own value."""
    options = [_value_of_choice(process, state, action, values) for action in process.states[state]]
    return live(largest(*(option for option in options if option is not None)))


def chosen_value(process: Process, state: str, policy: Path, values: Path) -> Rule:
    """The state's value under the student's own policy."""
    options = {action: _value_of_choice(process, state, action, values) for action in process.states[state]}
    return pick(entry(*policy, state), {action: option for action, option in options.items() if option is not None})


def improvement(process: Process, state: str, policy: Path, values: Path, given: str | None) -> Rule | None:
    """The improved action. A tie keeps the previous action: the one `given`, or else the student's own."""
    if len(process.states[state]) > _MOST_ACTIONS:
        return None
    scores = q_values(process, state, values)

    def keeping(action: str) -> Rule:
        return first_best({action: scores[action]} | scores if action in scores else scores)

    return keeping(given) if given else pick(entry(*policy, state), {action: keeping(action) for action in scores})
