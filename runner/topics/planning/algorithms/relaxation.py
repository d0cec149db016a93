"""Heuristics from the relaxed task, in which a literal that has once held holds for good."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

from runner.topics.planning.algorithms.strips import Action, Task, holds

Combine = Callable[[Iterable[int]], int]
"""How the costs of several literals give the cost of them all."""
COMBINERS: dict[str, Combine] = {"h_max": lambda costs: max(costs, default=0), "h_add": sum}


def wanted_literals(task: Task, actions: Sequence[Action]) -> list[str]:
    """Those that the goal or an action needs."""
    return list(dict.fromkeys([*task.goal, *(need for action in actions for need in action.needs)]))


@dataclass(frozen=True)
class Costs:
    of: Mapping[str, int]
    """By literal, the cheapest first. One that cannot be reached is left out."""
    supporters: Mapping[str, Action]
    """For each literal that does not hold at the start, the first action that gives it its cost."""
    goal: int | None


def relaxed_costs(task: Task, actions: Sequence[Action], combine: Combine) -> Costs:
    """A literal costs 0 if it holds at the start, and otherwise 1 more than the needs of its cheapest action."""
    wanted = wanted_literals(task, actions)
    costs = {literal: 0 for literal in wanted if holds(literal, task.state)}
    open_literals = set(wanted) - set(costs)
    supporters = {}
    missing = [sum(need not in costs for need in action.needs) for action in actions]
    users = defaultdict(list)
    for i, action in enumerate(actions):
        for need in action.needs:
            users[need].append(i)
    ready = [(1, i) for i, count in enumerate(missing) if not count]
    while ready:
        cost, i = heappop(ready)
        for effect in actions[i].effects:
            if effect in open_literals:
                open_literals.remove(effect)
                costs[effect] = cost
                supporters[effect] = actions[i]
                for user in users[effect]:
                    missing[user] -= 1
                    if not missing[user]:
                        heappush(ready, (1 + combine(costs[need] for need in actions[user].needs), user))
    reached = all(literal in costs for literal in task.goal)
    return Costs(costs, supporters, combine(costs[literal] for literal in task.goal) if reached else None)


def supported(goal: Sequence[str], costs: Costs) -> list[str]:
    """Backwards from the goal: its literals that need an action, then those that their supporters need, and so on."""
    literals = [literal for literal in goal if costs.of[literal]]
    seen = set(literals)
    for literal in literals:
        new = [need for need in costs.supporters[literal].needs if costs.of[need] and need not in seen]
        seen.update(new)
        literals += new
    return literals


def relaxed_plan(goal: Sequence[str], costs: Costs) -> list[Action]:
    """The supporters of the goal and of their own needs, each once, in an order in which they can be taken."""
    used = {costs.supporters[literal] for literal in supported(goal, costs)}
    return [action for action in dict.fromkeys(costs.supporters.values()) if action in used]
