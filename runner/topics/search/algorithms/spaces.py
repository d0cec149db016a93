"""Questions about a whole state space: how large it is, and whether a heuristic holds up all over it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from runner.basics.breadth_first import BreadthFirst
from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.topics.search.algorithms.nodes import SearchProblem, State


def layers(problem: SearchProblem, budget: Budget, past_goals: bool = True) -> Iterator[list[State]]:
    """The reachable states, by the fewest moves that reach them."""

    def children(state: State) -> list[State]:
        return [child for _, child, _ in problem.successors(state)] if past_goals or not problem.is_goal(state) else []

    return BreadthFirst(problem.start, children, budget).layers()


@dataclass
class Space:
    """The states that were met, in breadth-first order. Elsewhere a state goes by its index in that order."""

    states: list[State]
    into: list[list[tuple[int, Number]]]
    """For each state, where each move into it comes from, and its cost."""
    moves: int = 0
    complete: bool = True


def explore(problem: SearchProblem, budget: Budget, others: Iterable[State] = ()) -> Space:
    """As much as the budget allows of what can be reached from the start, and then from these other states."""
    roots = iter(others)
    states = [problem.start]
    space = Space(states, [[]])
    index = {problem.start: 0}
    try:
        for i, state in enumerate(states):
            known = len(states)
            moves = 0
            for _, child, cost in problem.successors(state):
                if child in index:
                    space.into[index[child]].append((i, cost))
                else:
                    index[child] = len(states)
                    states.append(child)
                    space.into.append([(i, cost)])
                moves += 1
            space.moves += moves
            budget.spend(max(len(states) - known, moves // 3))
            if i == len(states) - 1 and (unmet := list(islice((other for other in roots if other not in index), 1))):
                index[unmet[0]] = len(states)
                states.append(unmet[0])
                space.into.append([])
    except OutOfWork:
        space.complete = False
    return space


def true_costs(space: Space, is_goal: Callable[[State], bool]) -> dict[int, Number]:
    """Dijkstra's method, backwards from the goals. A state with no way to one is left out."""
    costs: dict[int, Number] = {}
    heap: list[tuple[Number, int]] = [(0, i) for i, state in enumerate(space.states) if is_goal(state)]
    while heap:
        rest, j = heappop(heap)
        if j not in costs:
            costs[j] = rest
            for i, cost in space.into[j]:
                if i not in costs:
                    heappush(heap, (rest + cost, i))
    return costs


@dataclass
class Audit:
    """Where a heuristic overestimates or is inconsistent."""

    space: Space
    h: list[Number]
    cost: dict[int, Number]
    """The cheapest known way to a goal: the true cost, if the space is complete."""
    inconsistent: list[tuple[int, int, Number]]
    """From, to, and the move's cost."""

    def overestimates(self) -> list[int]:
        return [i for i in sorted(self.cost) if self.h[i] > self.cost[i]]


def audit(problem: SearchProblem, space: Space) -> Audit:
    """Tests h on every state and move. A counter-example holds even if the space is not complete."""
    h = [problem.h(state) for state in space.states]
    inconsistent = [(i, j, cost) for j, moves in enumerate(space.into) for i, cost in moves if h[i] > cost + h[j]]
    return Audit(space, h, true_costs(space, problem.is_goal), sorted(inconsistent))


class Neighbour(NamedTuple):
    """The other end of a move."""

    state: State
    cost: Number
    h: Number


class Limits(NamedTuple):
    """What limits h in one state, when it is fixed in all the others."""

    true_cost: Number | None
    before: Sequence[Neighbour]
    after: Sequence[Neighbour]

    def least(self) -> Number:
        """A move in needs h(before) ≤ cost + h."""
        return max([0, *(other.h - other.cost for other in self.before)])

    def greatest(self) -> Number | None:
        """A move out needs h ≤ cost + h(after)."""
        return min((other.cost + other.h for other in self.after), default=None)

    def consistent(self) -> list[Number | None] | None:
        greatest = self.greatest()
        return None if greatest is not None and greatest < self.least() else [self.least(), greatest]


def limits_on_h(problem: SearchProblem, space: Space, index: int) -> Limits:
    """A move from the state to itself sets no limit."""
    state = space.states[index]
    moves_in = [(space.states[i], cost) for i, cost in space.into[index]]
    moves_out = [(child, cost) for _, child, cost in problem.successors(state)]
    before, after = (
        [Neighbour(other, cost, problem.h(other)) for other, cost in moves if other != state]
        for moves in (moves_in, moves_out)
    )
    return Limits(true_costs(space, problem.is_goal).get(index), before, after)
