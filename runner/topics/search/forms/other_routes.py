"""The answers of students who find another route, or add up the wrong things along the right one."""

from collections import deque
from itertools import pairwise
from typing import Any

from runner.basics.budget import Budget
from runner.exercise.prose import say
from runner.exercise.question import Mistakes
from runner.topics.search.algorithms.nodes import expand, root_of
from runner.topics.search.problem import Searchable
from runner.topics.search.working.paths import path_data

_MOST_ROUTES = 8


def mistaken_routes(problem: Searchable, right: dict[str, Any], budget: Budget) -> Mistakes:
    """Routes with no state twice, the fewest steps first. `right` is the answer."""
    waiting = deque([root_of(problem)])
    found = 0
    while waiting and found < _MOST_ROUTES:
        node = waiting.popleft()
        states = [each.state for each in node.path()]
        if not problem.is_goal(node.state):
            children = [child for child in expand(problem, node) if child.state not in states]
            budget.spend(len(children))
            waiting += children
        elif (data := path_data(problem, node))["path"] != right["path"]:
            found += 1
            route = " → ".join(map(problem.short_name, states) if problem.named else data["actions"])
            yield data, say("It comes from a wrong route, {route}.", route=route)
        elif node.parent:
            for before, after in pairwise(node.path()):
                told = say("It leaves out the cost of the step to {state}.", state=problem.short_name(after.state))
                yield {"cost": node.g - after.g + before.g}, told
            yield {"cost": node.depth}, say("It counts the steps, not their costs.")
            yield {"cost": node.g + node.parent.h}, say("It adds an estimate h to the cost.")
