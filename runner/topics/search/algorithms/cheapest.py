"""The cheapest path, by A* on a bound that the kind vouches for. The spec's own heuristic plays no part."""

from collections.abc import Callable, Hashable
from heapq import heappop, heappush
from typing import Any, NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.search.algorithms.nodes import Node, SearchProblem, State, as_node


class Guide(NamedTuple):
    """What a kind of problem knows that speeds up the search for a cheapest path."""

    bound: Callable[[State], Number | None]
    """Never more than the cost to a goal; None where no goal can be reached."""
    key_of: Callable[[State], Hashable] | None = None
    """What matters of a state for the rest of a path. States that agree in it are searched once."""


def cheapest_path(problem: SearchProblem, start: State, guide: Guide, budget: Budget) -> Node | None:
    """The goal node of a cheapest path. Of equal f it takes the node nearest a goal, and then the newest."""
    bound = guide.bound
    key_of = guide.key_of
    if bound(start) is None:
        return None
    best: dict[Hashable, Number] = {key_of(start) if key_of else start: 0}
    ranks: list[tuple[Number, Number]] = [(0, 0)]
    waiting: dict[tuple[Number, Number], list[Any]] = {(0, 0): [(0, start, "", None)]}
    """By f and the bound. Many nodes share those, so the heap of them stays small."""
    while ranks:
        equals = waiting[ranks[0]]
        g, state, _, _ = entry = equals.pop()
        if not equals:
            del waiting[heappop(ranks)]
        if g > best[key_of(state) if key_of else state]:
            continue
        if problem.is_goal(state):
            return as_node(entry)
        added = 0
        for action, child, cost in problem.successors(state):
            cost += g
            key = key_of(child) if key_of else child
            if (least := best.get(key)) is None or cost < least:
                best[key] = cost
                if (rest := bound(child)) is not None:
                    added += 1
                    if (rank := (cost + rest, rest)) not in waiting:
                        waiting[rank] = []
                        heappush(ranks, rank)
                    waiting[rank].append((cost, child, action, entry))
        budget.spend(added)
    return None


def cheapest_moves(
    problem: SearchProblem, least: Number, guide: Guide, budget: Budget
) -> dict[State, list[tuple[str, State]]]:
    """Each state that lies on some cheapest path, the start first, with the moves that keep to one."""
    best: dict[State, Number] = {problem.start: 0}
    into: dict[State, list[tuple[State, str]]] = {problem.start: []}
    heap: list[tuple[Number, int, State]] = [(0, 0, problem.start)]
    goals = []
    serial = 0
    while heap:
        g, _, state = heappop(heap)
        if g > best[state]:
            continue
        if problem.is_goal(state):
            goals.append(state)
            continue
        for action, child, cost in problem.successors(state):
            if child in best and g + cost >= best[child]:
                if g + cost == best[child]:
                    into[child].append((state, action))
            elif (rest := guide.bound(child)) is not None and g + cost + rest <= least:
                best[child] = g + cost
                into[child] = [(state, action)]
                budget.spend()
                serial += 1
                heappush(heap, (g + cost, serial, child))
    moves: dict[State, list[tuple[str, State]]] = {state: [] for state in [problem.start, *goals]}
    reached = list(moves)
    for state in reached:
        for parent, action in into[state]:
            if parent not in moves:
                moves[parent] = []
                reached.append(parent)
            moves[parent].append((action, state))
    return moves
