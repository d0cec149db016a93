"""For each ask, two problems of one shape with different answers."""


def graph(costs, heuristic):
    edges = [[*ends, cost] for ends, cost in zip(["SA", "SB", "AB", "AG", "BG"], costs, strict=True)]
    return {
        "kind": "graph",
        "edges": edges,
        "start": "S",
        "goal": "G",
        "heuristic": dict(zip("SAB", heuristic, strict=True)),
    }


def grid(rows):
    return {
        "kind": "grid",
        "map": rows,
        "moves": ["N", "S", "W", "E", "NE"],
        "walls": [[[1, 1], [2, 1]]],
        "pellets": {"r": {"cost": 2, "need": 1}},
        "terrain": {"~": {"cost": 3}},
        "heuristic": "max(euclidean(agent, exit), needed, manhattan(agent, exit) / 2, chebyshev(agent, exit))",
    }


def rooms(rows):
    return {"kind": "grid", "map": rows, "letters": True, "start": "S", "goal": "G"}


def tiles(start):
    return {"kind": "sliding", "start": start, "goal": [[1, 2, 3], [4, 5, 0]], "heuristic": "manhattan"}


def counter(most):
    actions = {"add": {"then": {"x": "x + 1"}}, "double": {"if": "x > 0", "then": {"x": "2 * x", "y": "1"}}}
    rules = {"actions": actions, "allowed": f"x <= {most}", "goal": f"x == {most}", "heuristic": "y"}
    return {"kind": "puzzle", "state": {"x": 0, "y": 0}} | rules


GRAPHS = graph([1, 4, 2, 9, 3], [5, 4, 2]), graph([3, 1, 1, 1, 7], [1, 2, 9])
GRIDS = grid(["Pr~", ".#r", "..E"]), grid(["P.r", "r#~", "..E"])
ROOMS = rooms(["SAB", "C#G"]), rooms(["SAB", "CG#"])
TILES = tiles([[1, 2, 3], [0, 4, 5]]), tiles([[0, 1, 3], [4, 2, 5]])
COUNTERS = counter(4), counter(7)

TWINS = [
    *(({"ask": "search", "algorithm": name}, *GRAPHS) for name in ("ucs", "astar", "idastar", "hill_climbing")),
    ({"ask": "search", "algorithm": "beam", "width": 1, "ties": ["alphabetical", "last"]}, *GRAPHS),
    ({"ask": "search", "algorithm": "dls", "depth": 2}, *ROOMS),
    ({"ask": "search", "algorithm": "ids", "goal_test": "generation"}, *TILES),
    ({"ask": "search", "algorithm": "bfs", "steps": 3}, *COUNTERS),
    ({"ask": "search", "algorithm": "ucs", "on_open": "keep"}, *GRAPHS),
    ({"ask": "best_path"}, *GRIDS),
    ({"ask": "count"}, *COUNTERS),
    ({"ask": "search_tree", "depth": 3}, *ROOMS),
    ({"ask": "heuristic_check"}, *GRAPHS),
    ({"ask": "heuristic_check", "states": 2, "depth": 1}, *COUNTERS),
    ({"ask": "heuristic_range", "state": "A"}, *GRAPHS),
]
