"""Questions about a whole state space: how large it is, and whether a heuristic holds up all over it."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heappop, heappush

from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.topics.search.algorithms.search import SearchProblem, State


def layers(problem: SearchProblem, budget: Budget, past_goals: bool = True) -> Iterator[list[State]]:
    """The reachable states, by the fewest moves that reach them."""
    seen, layer = {problem.start}, [problem.start]
    while layer:
        yield layer
        found: list[State] = []
        for state in layer:
            before = len(found)
            for _, child, _ in problem.successors(state) if past_goals or not problem.is_goal(state) else ():
                if child not in seen:
                    seen.add(child)
                    found.append(child)
            budget.spend(len(found) - before)
        layer = found


@dataclass
class Audit:
    states: list[State]
    """In breadth-first order."""
    h: list[Number]
    cost: dict[int, Number]
    """The cheapest known way to a goal, by index: the true cost, if the audit is complete."""
    moves: int
    inconsistent: list[tuple[int, int, Number]]
    """From, to, and the move's cost."""
    complete: bool

    def overestimates(self) -> list[int]:
        return [i for i in sorted(self.cost) if self.h[i] > self.cost[i]]


def audit(problem: SearchProblem, budget: Budget) -> Audit:
    """Tests h on as many states as the budget allows. A counter-example holds even if that is not all of them."""
    result = Audit([problem.start], [problem.h(problem.start)], {}, 0, [], complete=True)
    states, h = result.states, result.h
    index = {problem.start: 0}
    into: list[list[tuple[int, Number]]] = [[]]
    try:
        for i, state in enumerate(states):
            known, moves = len(states), result.moves
            for _, child, cost in problem.successors(state):
                j = index.setdefault(child, len(states))
                if j == len(states):
                    states.append(child)
                    h.append(problem.h(child))
                    into.append([])
                into[j].append((i, cost))
                result.moves += 1
                if h[i] > cost + h[j]:
                    result.inconsistent.append((i, j, cost))
            budget.spend(max(len(states) - known, (result.moves - moves) // 3))
    except OutOfWork:
        result.complete = False
    heap: list[tuple[Number, int]] = [(0, i) for i, state in enumerate(states) if problem.is_goal(state)]
    while heap:
        rest, j = heappop(heap)
        if j not in result.cost:
            result.cost[j] = rest
            for i, cost in into[j]:
                if i not in result.cost:
                    heappush(heap, (rest + cost, i))
    return result
