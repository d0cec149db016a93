"""Where a process can go on for ever. With discount 1, that decides whether a state has a value at all."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence

from runner.basics.budget import Budget
from runner.topics.mdp.algorithms.process import Policy, Process

Allowed = Mapping[str, Sequence[str]]
"""Some states, each with the actions that it may take."""


def _arrivals(process: Process, allowed: Allowed, budget: Budget) -> dict[str | None, list[tuple[str, str]]]:
    """For each next state, the states and actions that may lead to it."""
    arrivals = defaultdict(list)
    for state, actions in allowed.items():
        for action in actions:
            outcomes = process.outcomes(state, action)
            budget.spend(1 + len(outcomes) // 4)
            for outcome in outcomes:
                arrivals[outcome.to].append((state, action))
    return arrivals


def staying(process: Process, allowed: Allowed, budget: Budget) -> dict[str, list[str]]:
    """The states that can keep to the allowed actions for ever, each with the actions that do so."""
    arrivals = _arrivals(process, allowed, budget)
    kept = {state: dict.fromkeys(actions) for state, actions in allowed.items() if actions}
    lost = [state for state in arrivals if state not in kept]
    for gone in lost:
        for state, action in arrivals[gone]:
            if action in kept.get(state, ()):
                del kept[state][action]
                if not kept[state]:
                    del kept[state]
                    lost.append(state)
    return {state: list(actions) for state, actions in kept.items()}


def unpaid_loops(process: Process, allowed: Allowed, budget: Budget) -> dict[str, list[str]]:
    """Like `staying`, by those of the allowed actions whose expected reward is 0."""

    def unpaid(state: str, action: str) -> bool:
        return sum(p * reward for _, p, reward in process.outcomes(state, action) if reward) == 0

    free = {state: [action for action in actions if unpaid(state, action)] for state, actions in allowed.items()}
    return staying(process, free, budget)


def leaving(process: Process, allowed: Allowed, preferred: Policy, budget: Budget) -> dict[str, str]:
    """For each of these states that has a way out of them, an action that starts on one: the preferred, if it can.

    If every state gets an action, then taking those actions leads out with probability 1.
    """
    arrivals = _arrivals(process, allowed, budget)
    offers: deque[tuple[str, str]] = deque()

    def offer_ways_to(target: str | None) -> None:
        for state, action in arrivals[target]:
            if preferred.get(state) == action:
                offers.appendleft((state, action))
            else:
                offers.append((state, action))

    for outside in [state for state in arrivals if state not in allowed]:
        offer_ways_to(outside)
    chosen: dict[str, str] = {}
    while offers:
        state, action = offers.popleft()
        if state not in chosen:
            chosen[state] = action
            offer_ways_to(state)
    return chosen


def closed_loop(process: Process, policy: Policy, budget: Budget) -> list[str]:
    """States that all lead to each other and nowhere else, under a policy that never leaves its own states."""
    start = next(iter(policy))
    while True:
        reached = [start]
        others: dict[str, list[str]] = {}
        for state in reached:
            for to, _, _ in process.outcomes(state, policy[state]):
                if to is not None and to != start and to not in others:
                    others[to] = [policy[to]]
                    reached.append(to)
        returning = leaving(process, others, {}, budget)
        never_returning = [state for state in others if state not in returning]
        if not never_returning:
            return [state for state in policy if state == start or state in others]
        start = never_returning[-1]
