"""How one blank follows from others: the Bellman equations, over a student's own entries."""

from runner.exercise.follow_through import Operand, Path, Rule, best, entry, first_best, largest, live, pick, summed
from runner.topics.mdp.algorithms.process import Linear, Process, Values

_MOST_ACTIONS = 30
"""The rule for an improvement grows with their square."""


def _linear_rule(linear: Linear, values: Path) -> Rule:
    return summed([linear.constant, *(weight * entry(*values, state) for state, weight in linear.weights.items())])


def q_value(process: Process, state: str, action: str, values: Path) -> Rule | None:
    return live(_linear_rule(process.linear(state, action), values))


def backup(process: Process, state: str, last: Path | Values, this: Path, in_place: bool) -> Rule | None:
    """A value of `this` round, from the `last` round or the starting values."""

    def value(to: str) -> Operand:
        if in_place and process.order[to] < process.order[state]:
            return entry(*this, to)
        return entry(*last, to) if isinstance(last, tuple) else last[to]

    sums = [process.linear(state, action) for action in process.states[state]]
    terms = [summed([constant, *(weight * value(to) for to, weight in weights.items())]) for constant, weights in sums]
    return live(largest(*terms))


def _value_of_choice(process: Process, state: str, choice: str, values: Path) -> Operand | None:
    """The state's value if it always made this choice, from the other states' values. None if it is unbounded."""
    linear = process.linear(state, choice)
    if linear.weights.get(state) == 1:
        return None if linear.constant else 0
    return _linear_rule(linear.solved_for(state), values)


def fixed_point(process: Process, state: str, values: Path) -> Rule | None:
    """The Bellman equation, solved for the state's own value."""
    options = [_value_of_choice(process, state, action, values) for action in process.states[state]]
    return live(largest(*(option for option in options if option is not None)))


def chosen_value(process: Process, state: str, policy: Path, values: Path) -> Rule:
    """The state's value under the student's own policy."""
    options = {action: _value_of_choice(process, state, action, values) for action in process.states[state]}
    return pick(entry(*policy, state), {action: option for action, option in options.items() if option is not None})


def _scores(process: Process, state: str, values: Path) -> dict[str, Rule]:
    return {action: _linear_rule(process.linear(state, action), values) for action in process.states[state]}


def best_by_values(process: Process, state: str, values: Path) -> Rule | None:
    return live(best(_scores(process, state, values)))


def best_by_q(process: Process, state: str) -> Rule:
    return best({action: entry("q", state, action) for action in process.states[state]})


def improvement(process: Process, state: str, policy: Path, values: Path, given: str | None) -> Rule | None:
    """The improved action. A tie keeps the previous action: the one `given`, or else the student's own."""
    if len(process.states[state]) > _MOST_ACTIONS:
        return None
    scores = _scores(process, state, values)

    def keeping(action: str) -> Rule:
        return first_best({action: scores[action]} | scores if action in scores else scores)

    return keeping(given) if given else pick(entry(*policy, state), {action: keeping(action) for action in scores})
