"""Long searches. Once a trace holds all that it will show, only the outcome matters, so the round is run again bare.

`untraced_search` takes the same nodes in the same order as `search`. It is that loop, its frontiers and its policies
for duplicates written out in one piece, because most of a long search's time would go into the calls between them.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from math import inf
from typing import Any

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.search.algorithms.duplicates import GraphSearch, PathChecking, Reopening, TreeSearch
from runner.topics.search.algorithms.frontiers import PriorityQueue, Queue, Stack, ThriftyStack, Tie, ranked
from runner.topics.search.algorithms.nodes import Node, SearchProblem, State, as_node, expand
from runner.topics.search.algorithms.search import Strategy, search
from runner.topics.search.algorithms.traces import Trace, TraceIsFull

_COVERED = {
    Queue: (TreeSearch, GraphSearch),
    Stack: (TreeSearch, GraphSearch, PathChecking),
    ThriftyStack: (TreeSearch, GraphSearch, PathChecking, Reopening),
    PriorityQueue: (TreeSearch, GraphSearch, Reopening),
}
"""Any other pairing stays with `search` to its end."""
_PAID_IN = 500

Entry = list[Any]
"""A node: its bar, depth, g, state, action and parent. A later node of its state is kept only if g is under the bar."""
_SHUT = -1
"""The bar of a node that is closed or replaced."""


def traced_then_untraced(
    problem: SearchProblem, strategy: Strategy, trace: Trace, budget: Budget, bound: Number | None = None
) -> Node | None:
    """Gives what `search` gives."""
    trace.stops_when_full = strategy.duplicates in _COVERED.get(type(strategy.frontier()), ())
    spent = budget.spent
    try:
        return search(problem, strategy, trace, budget, bound)
    except TraceIsFull:
        budget.spent = spent
    return as_node(untraced_search(problem, strategy, trace, budget), problem.h)


def untraced_search(problem: SearchProblem, strategy: Strategy, trace: Trace, budget: Budget) -> Entry | None:
    """Runs the trace's last round from its start, which is no goal, and corrects the trace's counts."""
    frontier = strategy.frontier()
    ties = frontier.ties
    on_heap = type(frontier) is PriorityQueue
    on_stack = isinstance(frontier, Stack)
    newest_wins = type(frontier) is Stack
    merges = issubclass(strategy.duplicates, GraphSearch)
    replaces = merges and (on_heap or on_stack)
    closes = strategy.duplicates is GraphSearch
    checks_path = strategy.duplicates is PathChecking
    tests_children = strategy.tests_children
    by_g = strategy.key in ("g", "f")
    by_h = strategy.key in ("h", "f")
    successors = _in_order(problem, ties) if ties and not on_heap else problem.successors
    is_goal = problem.is_goal
    h = problem.h
    this_round = trace.rounds[-1]
    bound = this_round.bound
    deepest = None if by_h else bound

    root: Entry = [0 if replaces else _SHUT, 0, 0, problem.start, "", None]
    known: dict[State, Entry] = {problem.start: root} if merges else {}
    """The latest node of each state or, when paths are checked, the nodes of the path."""
    waiting: Any = [0] if on_heap else deque([root])
    """The nodes on OPEN or, for a heap, their ranks. Many nodes share a rank, so the heap stays small."""
    by_rank: dict[Any, list[Any]] = {0: [1, root]}
    """The nodes of each rank in order of arrival, after the index of the next to be taken."""
    family: list[Entry] = []
    put = family.append if on_stack else waiting.append
    goal = None
    taken = arrivals = unpaid = 0
    while waiting and not goal:
        if on_heap:
            equals = by_rank[waiting[0]]
            node = equals[equals[0]]
            equals[0] += 1
            if equals[0] == len(equals):
                del by_rank[heappop(waiting)]
        else:
            node = waiting.pop() if on_stack else waiting.popleft()
        bar, depth, g, state, _, _ = node
        if replaces:
            if bar == _SHUT:
                continue
            if closes:
                node[0] = _SHUT
        elif checks_path:
            while len(known) > depth:
                known.popitem()
            known[state] = node
        taken += 1
        if not tests_children and is_goal(state):
            goal = node
            break
        if depth == deepest and this_round.least_cut is not None:
            continue  # its children would be cut off, like others before them
        depth += 1
        before = arrivals
        dropped = 0
        for action, child, cost in successors(state):
            cost += g
            if (rival := known.get(child)) and (not replaces or rival[0] <= cost):
                dropped += 1
                continue
            if bound is not None and (reach := cost + h(child) if by_h else depth) > bound:
                this_round.cut(reach)
                dropped += 1
                continue
            entry = [(inf if newest_wins else cost) if replaces else _SHUT, depth, cost, child, action, node]
            if tests_children and is_goal(child):
                goal = entry
                break
            if merges:
                known[child] = entry
                if rival:
                    rival[0] = _SHUT
            arrivals += 1
            if not on_heap:
                put(entry)
                continue
            rank: Any = (cost + h(child) if by_g else h(child)) if by_h else cost
            if ties:
                tied = Node(child, None, action, cost, h(child))
                rank = rank, *[tie(tied, arrivals) for tie in ties]
            if rank in by_rank:
                by_rank[rank].append(entry)
            else:
                by_rank[rank] = [1, entry]
                heappush(waiting, rank)
        while family:
            waiting.append(family.pop())
        if not goal and (unpaid := unpaid + arrivals - before + dropped // 10) > _PAID_IN:
            budget.spend(unpaid)
            unpaid = 0
    budget.spend(unpaid)
    trace.expansions = this_round.taken_before + taken
    return goal


def _in_order(problem: SearchProblem, ties: Sequence[Tie]) -> Callable[[State], Iterable[tuple[str, State, Number]]]:
    return lambda state: [(node.action, node.state, node.g) for node in ranked(expand(problem, Node(state)), ties)]
