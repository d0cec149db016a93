"""Cheapest paths, against networkx and against Python written by hand."""

from functools import partial

import runner
from benchmarks import peers, work
from benchmarks.work import alone, compared, in_turns, timed
from runner.basics.budget import Budget
from runner.topics.search.algorithms.duplicates import GraphSearch
from runner.topics.search.algorithms.frontiers import Queue
from runner.topics.search.algorithms.search import Strategy, search
from runner.topics.search.algorithms.traces import Trace
from tests.helpers import answer, spec_text


def cost(problem):
    return answer(problem, "best_path")["cost"]


def expansions(problem):
    budget = Budget()
    trace = Trace(30, budget)
    search(problem, Strategy(Queue, GraphSearch), trace, budget)
    return trace.expansions


def measure(folder):
    mazes = [work.board(200, 200, 0.25, seed=seed) for seed in range(5)]
    times = in_turns(
        lambda: [cost({"kind": "grid", "map": maze}) for maze in mazes], lambda: [*map(peers.networkx_maze, mazes)], 5
    )
    compared("Five 200×200 mazes, against networkx", *times)
    for name, rules, by_hand in (("Water jugs", work.JUGS, work.Jugs()), ("Hanoi", work.HANOI, work.Hanoi())):
        sides = runner.loads(spec_text(rules, {"ask": "count"})).problem, by_hand
        runs = [partial(expansions, side) for side in sides]
        compared(f"{name} from rules, against a Python class", *in_turns(*runs, 7))
    colours = {"r": {"cost": 5, "need": 1}, "g": {"cost": 3, "need": 1}}
    for what, size, pellets, keys in (
        ("20×7, eat all 13 pellets", (7, 20), "o" * 13, {"o": {}}),
        ("20×20, 90 pellets, one of each colour", (20, 20), "rgg" * 30, colours),
    ):
        boards = [{"kind": "grid", "map": work.board(*size, 0.2, pellets, seed), "pellets": keys} for seed in range(10)]
        alone(f"{what}: slowest of ten", max(timed(partial(cost, board))[0] for board in boards))
    tiles = {"kind": "sliding", "start": [[8, 6, 7], [2, 5, 4], [3, 0, 1]], "goal": [[1, 2, 3], [4, 5, 6], [7, 8, 0]]}
    alone("The 31-move 8-puzzle", timed(lambda: cost(tiles), 3)[0])
