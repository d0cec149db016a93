"""Long searches. Once a trace holds all that it will show, only the outcome matters, so the round is run again.

`untraced_search` takes the same nodes in the same order as `search`. It is faster because a node is a plain list, OPEN
is a generator, and no function of its own is called for each child.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import Any

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.topics.search.algorithms.duplicates import GraphSearch, PathChecking, Reopening, TreeSearch
from runner.topics.search.algorithms.frontiers import CheapestStack, PriorityQueue, Queue, Stack, Tie, ranked
from runner.topics.search.algorithms.nodes import Node, SearchProblem, State, as_node, expand
from runner.topics.search.algorithms.search import Strategy, search
from runner.topics.search.algorithms.traces import Round, Trace, TraceIsFull

_COVERED = {
    Queue: (TreeSearch, GraphSearch),
    Stack: (TreeSearch, GraphSearch, PathChecking),
    CheapestStack: (TreeSearch, GraphSearch, PathChecking, Reopening),
    PriorityQueue: (TreeSearch, GraphSearch, Reopening),
}
"""Any other pairing stays with `search` to its end."""
_CHARGED_EVERY = 500
"""Work is charged to the budget in batches of about so many nodes."""

Entry = list[Any]
"""A node as `[to_beat, depth, g, state, action, parent]`. A later node of its state is kept only if `g < to_beat`."""
_UNBEATABLE = -1
"""The `to_beat` of a node that is closed or replaced."""


def traced_then_untraced(
    problem: SearchProblem, strategy: Strategy, trace: Trace, budget: Budget, bound: Number | None = None
) -> Node | None:
    """The goal that `search` finds. The search is traced until the trace is full, and then run again untraced."""
    trace.stops_when_full = strategy.duplicates in _COVERED.get(type(strategy.frontier()), ())
    spent = budget.spent
    try:
        return search(problem, strategy, trace, budget, bound)
    except TraceIsFull:
        budget.spent = spent
    return as_node(untraced_search(problem, strategy, trace, budget), problem.h)


def untraced_search(problem: SearchProblem, strategy: Strategy, trace: Trace, budget: Budget) -> Entry | None:
    """Runs the trace's last round from its start, which is no goal, and corrects the trace's counts."""
    this_round = trace.rounds[-1]
    root: Entry = [0, 0, 0, problem.start, "", None]
    new = [root]
    known = {problem.start: root} if issubclass(strategy.duplicates, GraphSearch) else {}
    add_children = _expander(problem, strategy, this_round, known, new)
    is_goal = problem.is_goal
    tests_children = strategy.tests_children
    deepest = None if strategy.key in ("h", "f") else this_round.bound
    goal = None
    taken = unpaid = 0
    for node in _taken(problem, strategy, known, new):
        taken += 1
        if not tests_children and is_goal(node[3]):
            goal = node
            break
        if node[1] == deepest and this_round.least_cut is not None:
            continue  # its children would be cut off, like others before them
        if (work := add_children(node)) is None:
            goal = new[-1]
            break
        if (unpaid := unpaid + work) > _CHARGED_EVERY:
            budget.spend(unpaid)
            unpaid = 0
    budget.spend(unpaid)
    trace.expansions = this_round.taken_before + taken
    return goal


def _expander(
    problem: SearchProblem, strategy: Strategy, this_round: Round, known: dict[State, Entry], new: list[Entry]
) -> Callable[[Entry], int | None]:
    """A function that puts a node's children in `new`. It returns the work done, or None if it stopped at a goal.

    `known` holds the latest node of each state or, when paths are checked, the nodes of the path.
    """
    frontier = strategy.frontier()
    in_order = frontier.ties and type(frontier) is not PriorityQueue
    successors = _in_order(problem, frontier.ties) if in_order else problem.successors
    merges = issubclass(strategy.duplicates, GraphSearch)
    replaces = _replaces(strategy)
    newest_wins = type(frontier) is Stack
    is_goal = problem.is_goal if strategy.tests_children else None
    h = problem.h if strategy.key in ("h", "f") else None
    bound = this_round.bound

    def add_children(node: Entry) -> int | None:
        _, depth, g, state, _, _ = node
        depth += 1
        dropped = 0
        for action, child, cost in successors(state):
            cost += g
            if (rival := known.get(child)) and (not replaces or rival[0] <= cost):
                dropped += 1
            elif bound is not None and (reach := cost + h(child) if h else depth) > bound:
                this_round.cut(reach)
                dropped += 1
            else:
                new.append(entry := [inf if newest_wins else cost, depth, cost, child, action, node])
                if is_goal and is_goal(child):
                    return None
                if merges:
                    known[child] = entry
                    if rival:
                        rival[0] = _UNBEATABLE
        return len(new) + dropped // 10

    return add_children


def _replaces(strategy: Strategy) -> bool:
    """Whether a child can take the place of a node on OPEN."""
    return issubclass(strategy.duplicates, GraphSearch) and type(strategy.frontier()) is not Queue


def _taken(problem: SearchProblem, strategy: Strategy, known: dict[State, Entry], new: list[Entry]) -> Iterator[Entry]:
    """The nodes in the order in which they leave OPEN. Before each, all that is in `new` moves to OPEN."""
    frontier = strategy.frontier()
    if type(frontier) is PriorityQueue:
        nodes = _by_priority(new, strategy.key, problem.h, frontier.ties)
    else:
        nodes = _newest_first(new) if isinstance(frontier, Stack) else _oldest_first(new)
    if _replaces(strategy):
        return _unreplaced(nodes, closes=strategy.duplicates is GraphSearch)
    return _with_path(nodes, known) if strategy.duplicates is PathChecking else nodes


def _oldest_first(new: list[Entry]) -> Iterator[Entry]:
    waiting: deque[Entry] = deque()
    while new or waiting:
        waiting += new
        new.clear()
        yield waiting.popleft()


def _newest_first(new: list[Entry]) -> Iterator[Entry]:
    waiting: list[Entry] = []
    while new or waiting:
        while new:
            waiting.append(new.pop())
        yield waiting.pop()


def _by_priority(new: list[Entry], key: str, h: Callable[[State], Number], ties: Sequence[Tie]) -> Iterator[Entry]:
    """Many nodes share a rank, so the heap holds only ranks and stays small."""
    ranks: list[Any] = []
    by_rank: dict[Any, list[Any]] = {}  # the index of the next to be taken, and then the nodes in order of arrival
    by_g, by_h = key in ("g", "f"), key in ("h", "f")
    arrivals = 0
    while new or ranks:
        for entry in new:
            rank = (entry[2] + h(entry[3]) if by_g else h(entry[3])) if by_h else entry[2]
            if ties:
                arrivals += 1
                tied = Node(entry[3], None, entry[4], entry[2], h(entry[3]))
                rank = rank, *[tie(tied, arrivals) for tie in ties]
            if equals := by_rank.get(rank):
                equals.append(entry)
            else:
                by_rank[rank] = [1, entry]
                heappush(ranks, rank)
        new.clear()
        equals = by_rank[ranks[0]]
        equals[0] = (index := equals[0]) + 1
        if index + 1 == len(equals):
            del by_rank[heappop(ranks)]
        yield equals[index]


def _unreplaced(nodes: Iterator[Entry], closes: bool) -> Iterator[Entry]:
    for node in nodes:
        if node[0] != _UNBEATABLE:
            if closes:
                node[0] = _UNBEATABLE
            yield node


def _with_path(nodes: Iterator[Entry], path: dict[State, Entry]) -> Iterator[Entry]:
    """Keeps `path` at the nodes from the root to the one that is taken."""
    for node in nodes:
        while len(path) > node[1]:
            path.popitem()
        path[node[3]] = node
        yield node


def _in_order(problem: SearchProblem, ties: Sequence[Tie]) -> Callable[[State], Iterable[tuple[str, State, Number]]]:
    return lambda state: [(node.action, node.state, node.g) for node in ranked(expand(problem, Node(state)), ties)]
