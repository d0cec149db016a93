"""The loop for long searches, against the one that makes the traces."""

import random
from itertools import product

import pytest

import runner
from runner.basics.budget import Budget, OutOfWork
from runner.topics.search.algorithms import traces, untraced_search
from runner.topics.search.algorithms.search import search
from runner.topics.search.working import methods
from tests.helpers import answer, answers, refusal, spec_text
from tests.topics.search.graphs import random_graph

TIES = [["first"], ["last"], ["low_h", "first"], ["alphabetical", "last"], ["action", "first"]]
ALGORITHMS = ["bfs", "dfs", "ucs", "greedy", "astar", "dls", "ids", "idastar"]
LATTICE = {
    "kind": "puzzle",
    "state": {"x": 0, "y": 0},
    "actions": {"right": {"if": "x < 59", "then": {"x": "x + 1"}}, "up": {"if": "y < 59", "then": {"y": "y + 1"}}},
    "goal": "x + y == 118",
}


def random_puzzle(seed):
    """Siblings often share a state, some moves are free, and there are enough of them to be charged for."""
    dice = random.Random(seed)
    size = dice.randint(5, 30)
    jump = {
        "for": {"i": f"range({dice.choice([2, 3, 14])})"},
        "then": {"n": f"(n * {dice.randint(1, 4)} + i % 5 + 1) % {size}"},
        "cost": f"(n + i * {dice.randint(1, 5)}) % 4",
    }
    goal = f"n == {dice.randint(1, size + 3)}"
    return {"kind": "puzzle", "state": {"n": 0}, "actions": {"{i}": jump}, "goal": goal, "heuristic": "n * 7 % 5"}


def outcome(problem, rules):
    budget = Budget(600)
    trace = traces.Trace(0, budget)
    try:
        goal = rules.run(problem, trace, budget)
    except OutOfWork:
        return None
    path = goal and [(node.state, node.action, node.g, node.h, node.depth) for node in goal.path()]
    return path, trace.expansions, trace.rounds, trace.expanded, budget.spent


def random_problem(seed):
    if not seed:  # its priorities are sums of square roots, and many are equal
        return {"kind": "grid", "map": ["P...", "....", "..#.", "...E"], "heuristic": "euclidean(agent, exit)"}
    return random_puzzle(seed) if seed % 3 else random_graph(seed, admissible=False)[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
def test_it_ends_as_the_traced_search_does(seed, monkeypatch):
    problem = runner.loads(spec_text(random_problem(seed), {"ask": "count"})).problem
    monkeypatch.setattr(traces, "MOST_LISTED", 1)
    untraced = []
    monkeypatch.setattr(
        untraced_search,
        "untraced_search",
        lambda *given, run=untraced_search.untraced_search: untraced.append(1) or run(*given),
    )
    dice = random.Random(seed)
    for algorithm, duplicates, early in product(ALGORITHMS, methods.DUPLICATES, [False, True]):
        depth = dice.randint(1, 4) if algorithm == "dls" else None
        rules = methods.Conventions(methods.METHODS[algorithm], duplicates, dice.choice(TIES), early, depth)
        with monkeypatch.context() as patch:
            patch.setattr(methods, "traced_then_untraced", search)
            expected = outcome(problem, rules)
        found = outcome(problem, rules)
        if expected:
            assert found[:-1] == expected[:-1] and found[-1] <= expected[-1], rules
        if not rules.method.bounded and duplicates != "path":  # there it is spared some work, and pays for none of that
            assert found == expected, rules
    assert untraced


@pytest.mark.parametrize("algorithm", ["bfs", "ucs", "astar"])
def test_a_long_search_keeps_its_first_steps_and_its_count(algorithm):
    found = answer(LATTICE, "search", algorithm=algorithm, steps=3)
    assert (found["expansions"], found["cost"], len(found["path"])) == (60 * 60, 118, 119)
    assert (len(found["expanded"]), len(found["trace"])) == (1000, 3)


def test_the_steps_that_are_run_again_are_paid_for_once():
    question = {"ask": "search", "algorithm": "bfs"}
    assert answers(LATTICE, question, limits={"nodes": 60 * 60 - 1})[0]["found"]
    assert refusal(spec_text(LATTICE, question, limits={"nodes": 60 * 60 - 2})).status == 3
