"""The optimal values, exactly: floats guess a policy, and exact policy iteration proves it or mends it."""

from collections import deque
from collections.abc import Collection
from typing import NoReturn

from runner.basics.budget import Budget
from runner.topics.mdp.algorithms.evaluation import NoValue, evaluate, policy_iteration
from runner.topics.mdp.algorithms.guess import likely_policy
from runner.topics.mdp.algorithms.loops import Allowed, leaving, staying, unpaid_loops
from runner.topics.mdp.algorithms.process import Policy, Process, Transition, Values

_STOP = ""
"""An added action, which ends the episode with no reward. No action of a spec has this name."""


def optimal_values(process: Process, budget: Budget) -> Values:
    """With discount 1, this raises `NoValue` if the best that a state can get is unbounded or undefined.

    Looping for ever with no rewards is then as good as stopping, so a state that can do that may stop. From a policy
    that ends, an improvement leads to another that ends, or else to a loop that gains without bound.
    """
    if process.discount < 1:
        return _improve_fully(process, likely_policy(process, budget), budget)
    stoppable = _may_stop(process, unpaid_loops(process, _every_action(process), budget))
    start = leaving(stoppable, _every_action(stoppable), likely_policy(stoppable, budget), budget)
    if trapped := {state: process.states[state] for state in process.active if state not in start}:
        _explain_trap(Process(trapped, 1), budget)
    values = _improve_fully(stoppable, {state: start[state] for state in process.active}, budget)
    if state := better_never_to_end(process, values, budget):
        raise NoValue(state, "swings")
    return values


def better_never_to_end(process: Process, values: Values, budget: Budget) -> str | None:
    """With discount 1, a state whose value no single action improves, though going on for ever would.

    After n best actions from s the rewards come to V(s) − V(sₙ), so that is a loop on which V averages less than 0.
    """
    if all(value >= 0 for value in values.values()):
        return None
    best = {state: process.best_actions(state, values, budget) for state in process.active}
    loops = {
        state: {
            action: [Transition(to, p, -values[state]) for to, p, _ in process.states[state][action]]
            for action in actions
        }
        for state, actions in staying(process, best, budget).items()
    }
    try:
        _values_if_free_to_stop(Process(loops, 1), budget)
    except NoValue as gaining:
        return gaining.state
    return None


def attaining(process: Process, best: Allowed, values: Values, budget: Budget) -> Policy:
    """A policy of best actions that gets the optimal values. With discount 1, not every such policy does."""
    first = {state: actions[0] for state, actions in best.items()}
    if process.discount < 1:
        return first
    idle = unpaid_loops(process, {state: actions for state, actions in best.items() if values[state] == 0}, budget)
    ending = leaving(process, {state: actions for state, actions in best.items() if state not in idle}, first, budget)
    return {state: idle[state][0] if state in idle else ending[state] for state in best}


def _improve_fully(process: Process, policy: Policy, budget: Budget) -> Values:
    (stable,) = deque(policy_iteration(process, policy, budget), maxlen=1)
    return stable.values


def _every_action(process: Process) -> Allowed:
    return {state: list(process.states[state]) for state in process.active}


def _may_stop(process: Process, states: Collection[str]) -> Process:
    stoppable = {state: {**process.states[state], _STOP: [Transition(None, 1, 0)]} for state in states}
    return Process({**process.states, **stoppable}, process.discount)


def _values_if_free_to_stop(process: Process, budget: Budget) -> Values:
    """Raises `NoValue` just if some loop gains."""
    return _improve_fully(_may_stop(process, process.active), dict.fromkeys(process.active, _STOP), budget)


def _explain_trap(trap: Process, budget: Budget) -> NoReturn:
    """Nothing here ends, or loops with no rewards. The best loop tells whether the total rises, swings or falls."""
    values = _values_if_free_to_stop(trap, budget)
    stoppable = _may_stop(trap, trap.active)
    best = {state: stoppable.best_actions(state, values, budget) for state in trap.active}
    loops = staying(stoppable, best, budget) or _every_action(trap)
    evaluate(trap, {state: actions[0] for state, actions in loops.items()}, budget)
    raise AssertionError("a policy that never ends or idles has no values")
