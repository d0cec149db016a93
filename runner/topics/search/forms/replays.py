"""What marking needs to follow a student's own working: a table of the states near the right answer's."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Literal

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.exercise.replays import (
    Estimate,
    EstimatesReplay,
    FrontierReplay,
    KnownState,
    LevelsReplay,
    Move,
    PathReplay,
)
from runner.reading.errors import SpecError
from runner.topics.search.algorithms.frontiers import Beam, CheapestStack, Downhill, PriorityQueue, Queue, Stack
from runner.topics.search.algorithms.nodes import Node, State
from runner.topics.search.algorithms.spaces import Audit
from runner.topics.search.algorithms.traces import Trace
from runner.topics.search.parsing.state_names import other_name
from runner.topics.search.problem import Searchable
from runner.topics.search.working.methods import BACKTRACKING, Conventions

MOST_STATES = 400
_MOST_MOVES = 4000
_MOST_SEEDS = 60
_ORDERS: dict[type, Literal["queue", "stack", "priority", "beam", "downhill"]] = {
    Queue: "queue",
    Stack: "stack",
    CheapestStack: "stack",
    PriorityQueue: "priority",
    Beam: "beam",
    Downhill: "downhill",
}


def of_path(problem: Searchable, goal: Node | None, budget: Budget) -> PathReplay:
    return PathReplay(_states_near(problem, _on_path(goal), budget))


def of_search(
    problem: Searchable, rules: Conventions, trace: Trace, goal: Node | None, budget: Budget
) -> FrontierReplay:
    method = rules.method
    return FrontierReplay(
        _states_near(problem, [*trace.expanded[:_MOST_SEEDS], *_on_path(goal)], budget),
        order=_ORDERS[method.frontier],
        key=method.key,
        ties=["low_h", *rules.ties] if method is BACKTRACKING else rules.ties,
        duplicates=rules.duplicates,
        replaces=rules.replaces,
        tests_children=rules.tests_children,
        width=rules.width or 1,
        bounded=method.bounded,
        bound=trace.rounds[0].bound,
        deepens=method.deepens,
        keeps_both=rules.has_closed and rules.on_open == "keep",
    )


def _on_path(goal: Node | None) -> list[State]:
    return [node.state for node in goal.path()[:_MOST_SEEDS]] if goal else []


def _states_near(problem: Searchable, seeds: Iterable[State], budget: Budget) -> list[KnownState]:
    """The start, these states, and those that the fewest moves lead to from them."""
    h = {state: problem.h(state) for state in [problem.start, *seeds]}
    goals = {state: problem.is_goal(state) for state in h}
    states = list(h)
    out: dict[State, list[tuple[str, State, Number]]] = {}
    count = 0
    with budget.paying_for_rules():
        for state in states:
            try:
                moves = list(problem.successors(state))
                new = {child: (problem.h(child), problem.is_goal(child)) for _, child, _ in moves if child not in h}
            except SpecError:  # a rule may fail in a state that the right search never comes to
                continue
            except OutOfWork:
                break
            if len(states) + len(new) > MOST_STATES or (count := count + len(moves)) > _MOST_MOVES:
                break
            out[state] = moves
            states += new
            for child, facts in new.items():
                h[child], goals[child] = facts
    index = {state: i for i, state in enumerate(states)}
    actions = _places(action for moves in out.values() for action, _, _ in moves)
    names = _places(map(problem.name, states))
    other = other_name(problem)

    def known(state: State) -> KnownState:
        moves = [Move(action, index[child], cost, actions[action]) for action, child, cost in out.get(state, ())]
        name = problem.name(state)
        is_whole = state in out or goals[state]
        return KnownState(name, other(state), h[state], goals[state], names[name], moves if is_whole else None)

    return [*map(known, states)]


def _places(names: Iterable[str]) -> dict[str, int]:
    return {name: i for i, name in enumerate(sorted(set(names)))}


def of_audit(problem: Searchable, found: Audit, called: Mapping[str, int]) -> EstimatesReplay:
    """`called` has the states that are worked out, by the names that the form gives them."""
    space = found.space
    rows = {i: name for name, i in list(called.items())[:_MOST_SEEDS]}
    moves = [(i, j, cost) for j, into in enumerate(space.into) for i, cost in into if i in rows or j in rows]
    moves = list(dict.fromkeys([*moves[:_MOST_MOVES], *found.inconsistent[:MOST_STATES]]))
    kept = dict.fromkeys([*rows, *(end for move in moves for end in move[:2]), *found.overestimates()[:MOST_STATES]])
    index = {i: place for place, i in enumerate(kept)}

    def estimate(i: int) -> Estimate:
        state = space.states[i]
        return Estimate(problem.name(state), rows.get(i), found.h[i], found.cost.get(i), problem.is_goal(state))

    return EstimatesReplay([*map(estimate, kept)], [(index[i], index[j], cost) for i, j, cost in moves])


def of_tree(tree: Sequence[Sequence[Node]]) -> LevelsReplay:
    levels = []
    for above, level in pairwise(tree):
        if len(level) > MOST_STATES:
            break
        places: dict[Node | None, int] = {node: i for i, node in enumerate(above)}
        levels.append([(places[node.parent], node.step_cost) for node in level])
    return LevelsReplay(levels)
