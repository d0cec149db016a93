"""`best_path` trusts each kind's own lower bound. These tests would show one that is ever too high."""

import random
from itertools import permutations

import networkx as nx
import pytest

from tests.helpers import answer, exact

STEPS = {"N": (-1, 0), "S": (1, 0), "W": (0, -1), "E": (0, 1), "NE": (-1, 1), "SW": (1, -1)}


def random_grid(seed):
    dice = random.Random(seed)
    cells = list(("Prrgg~~##" + "E" * (seed % 4 > 0) + "g" * (seed % 2)).ljust(16, "."))
    dice.shuffle(cells)
    return {
        "kind": "grid",
        "map": "\n".join("".join(cells[i : i + 4]) for i in range(0, 16, 4)),
        "step_cost": dice.choice([0, 1, 2, "1/2"]),
        "moves": dice.choice([["N", "S", "W", "E"], list(STEPS), ["S", "E", "NE", "W"]]),
        "pellets": {s: {"cost": dice.choice([0, 0, 3, 7]), "need": dice.choice([0, 1, 2, "all"])} for s in "rg"},
        "terrain": {"~": {"cost": 4}},
    }


def whole_space(problem):
    """Every state in networkx, from the rules as the reference gives them, with an edge from each goal to "done"."""
    board = {(r, c): s for r, row in enumerate(problem["map"].split()) for c, s in enumerate(row) if s != "#"}
    pellets, symbols = problem["pellets"], list(board.values())
    needs = {s: symbols.count(s) if keys["need"] == "all" else keys["need"] for s, keys in pellets.items()}
    start = (next(cell for cell in board if board[cell] == "P"), frozenset())
    graph, states = nx.DiGraph(), [start]
    graph.add_nodes_from([start, "done"])
    for cell, eaten in states:
        fed = all(sum(board[each] == s for each in eaten) >= need for s, need in needs.items())
        if fed and (board[cell] == "E" or "E" not in symbols):
            graph.add_edge((cell, eaten), "done", weight=0)
        for move in problem["moves"]:
            if (to := (cell[0] + STEPS[move][0], cell[1] + STEPS[move][1])) in board:
                eats = board[to] in pellets and to not in eaten
                extra = pellets[board[to]]["cost"] if eats else 4 * (board[to] == "~")
                after = (to, eaten | {to} if eats else eaten)
                states += [after] * (after not in graph)
                graph.add_edge((cell, eaten), after, weight=exact(problem["step_cost"]) + extra)
    return graph, start


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(80))
def test_grids(seed):
    problem = random_grid(seed)
    graph, start = whole_space(problem)
    best = nx.single_source_dijkstra_path_length(graph, start).get("done")
    assert exact(answer(problem, "best_path")["cost"]) == best
    assert exact(answer(problem, "search", algorithm="ucs")["cost"]) == best
    assert answer(problem, "count")["states"] == len(graph) - 1


@pytest.mark.slow
def test_every_position_of_a_small_sliding_puzzle():
    graph = nx.Graph()
    for tiles in permutations(range(6)):
        blank = tiles.index(0)
        for other in nx.grid_2d_graph(2, 3)[divmod(blank, 3)]:
            moved = list(tiles)
            moved[blank], moved[other[0] * 3 + other[1]] = moved[other[0] * 3 + other[1]], 0
            graph.add_edge(tiles, tuple(moved))
    distances = nx.shortest_path_length(graph, (1, 2, 3, 4, 5, 0))
    for tiles in graph:
        problem = {"kind": "sliding", "start": [tiles[:3], tiles[3:]], "goal": [[1, 2, 3], [4, 5, 0]]}
        assert answer(problem, "best_path")["cost"] == distances.get(tiles)


def test_the_hardest_eight_puzzle():
    """One of the two positions that need 31 moves (Reinefeld, 1993)."""
    problem = {"kind": "sliding", "start": [[8, 6, 7], [2, 5, 4], [3, 0, 1]], "goal": [[1, 2, 3], [4, 5, 6], [7, 8, 0]]}
    assert answer(problem, "best_path")["cost"] == 31


def test_parity_settles_a_large_board_with_no_search():
    goal = [[(row * 10 + column + 1) % 100 for column in range(10)] for row in range(10)]
    start = [[2, 1, *goal[0][2:]], *goal[1:]]
    assert answer({"kind": "sliding", "start": start, "goal": goal}, "best_path")["found"] is False
