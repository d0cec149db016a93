"""With discount 1, actions may tie though some of them only put off the end. A policy that does end is right."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from runner.basics.budget import Budget
from runner.exercise.answer import AnyWayOut
from runner.exercise.follow_through import Path
from runner.topics.mdp.algorithms.loops import staying, unpaid_loops
from runner.topics.mdp.algorithms.process import Process, Values

_MOST_COMBINED = 5


def ways_out(
    process: Process, values: Values, tied: Mapping[str, Sequence[str]], asked: Collection[str], budget: Budget
) -> dict[Path, AnyWayOut]:
    """The leeway of the `asked` states' actions. There is none unless tied actions can miss a value for ever."""
    if process.discount != 1:
        return {}
    at_rest = unpaid_loops(process, {state: tied[state] for state in tied if values[state] == 0}, budget)
    going = {state: actions for state, actions in tied.items() if state not in at_rest}
    if not staying(process, going, budget):
        return {}

    def after(state: str, action: str) -> list[str | None]:
        """None is the end, or a state where never ending is as good."""
        return [to if to in going else None for to, _, _ in process.outcomes(state, action)]

    def blanks_after(state: str, action: str) -> list[Path | None]:
        """A state with no blank is passed through."""
        reached = list(dict.fromkeys(after(state, action)))
        for to in reached:
            if to is not None and to not in asked:
                reached += dict.fromkeys(n for each in tied[to] for n in after(to, each) if n not in reached)
        return [None if to is None else ("policy", to) for to in reached if to is None or to in asked]

    onward = dict(at_rest)
    nearer: set[str | None] = {None}
    while found := {
        state: steps
        for state, actions in going.items()
        if state not in nearer and (steps := [each for each in actions if nearer.intersection(after(state, each))])
    }:
        budget.spend(len(going))
        onward |= found
        nearer |= found.keys()
    return {
        ("policy", state): AnyWayOut(
            _sets_with(onward.get(state, []), tied[state]),
            {action: blanks_after(state, action) for action in tied[state]},
        )
        for state in asked
    }


def _sets_with(wanted: Sequence[str], actions: Sequence[str]) -> list[list[str]]:
    """The sets of some of the actions that have one of those wanted."""
    sizes = range(1, len(actions)) if len(actions) <= _MOST_COMBINED else [1]
    return [list(each) for size in sizes for each in combinations(actions, size) if set(each) & set(wanted)]
