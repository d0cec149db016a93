"""Beam search, hill climbing and the range of h, against their definitions written out plainly."""

from fractions import Fraction

import networkx as nx
import pytest

from tests.helpers import answer, exact, refusal, spec_text, warnings_of
from tests.topics.search.graphs import random_graph

each_seed = pytest.mark.parametrize("seed", range(40))
TIES = {
    "first": lambda paths: paths,
    "last": lambda paths: paths[::-1],
    "alphabetical": lambda paths: sorted(paths, key=lambda path: path[-1]),
}


def longer(graph, path):
    return [[*path, node] for node in graph[path[-1]] if node not in path]


def beam(graph, h, width, ties):
    level = [["S"]]
    expanded = []
    while level:
        for path in level:
            expanded.append(path[-1])
            if path[-1] == "G":
                return path, expanded
        children = TIES[ties]([child for path in level for child in longer(graph, path)])
        level = sorted(children, key=lambda path: h[path[-1]])[:width]
    return None, expanded


@each_seed
def test_beam_search(seed):
    problem, graph, _ = random_graph(seed, admissible=False)
    for width in (1, 2, 3):
        for ties in TIES:
            found = answer(problem, "search", algorithm="beam", width=width, ties=ties)
            assert (found["path"], found["expanded"]) == beam(graph, problem["heuristic"], width, ties)


@each_seed
@pytest.mark.parametrize("duplicates", ["closed", "reopen"])
def test_a_beam_that_discards_nothing_finds_a_path_if_there_is_one(seed, duplicates):
    problem, graph, true = random_graph(seed, admissible=False)
    wide, narrow = (answer(problem, "search", algorithm="beam", width=w, duplicates=duplicates) for w in (8, 2))
    assert wide["found"] == ("S" in true)
    assert not narrow["found"] or nx.is_path(graph, narrow["path"])
    for step in wide["trace"] + narrow["trace"]:
        assert len({node["state"] for node in step["open"]}) == len(step["open"])


@each_seed
def test_hill_climbing(seed):
    problem, graph, _ = random_graph(seed, admissible=False)
    h = problem["heuristic"]
    walk = ["S"]
    while walk[-1] != "G" and (lower := [node for node in graph[walk[-1]] if h[node] < h[walk[-1]]]):
        walk.append(min(lower, key=h.get))
    found = answer(problem, "search", algorithm="hill_climbing")
    assert (found["expanded"], found["path"]) == (walk, walk if walk[-1] == "G" else None)


@each_seed
def test_hill_climbing_with_backtracking(seed):
    problem, graph, _ = random_graph(seed, admissible=False)
    expanded = []

    def descend(path):
        expanded.append(path[-1])
        children = sorted(longer(graph, path), key=lambda child: problem["heuristic"][child[-1]])
        return path if path[-1] == "G" else next(filter(None, map(descend, children)), None)

    found = answer(problem, "search", algorithm="hill_climbing", backtrack=True)
    assert (found["path"], found["expanded"]) == (descend(["S"]), expanded)


def within(value, ends):
    return ends is not None and exact(ends[0]) <= value and (ends[1] is None or value <= exact(ends[1]))


@pytest.mark.slow
@each_seed
def test_a_range_holds_just_the_values_that_pass_the_tests(seed):
    problem, graph, true = random_graph(seed, admissible=False)
    for state in graph:
        found = answer(problem, "heuristic_range", state=state)
        moves = [move for move in graph.to_directed().edges(data="weight") if state in move[:2]]
        for value in (Fraction(eighths, 8) for eighths in range(200)):
            h = problem["heuristic"] | {state: value}
            assert within(value, found["admissible"]) == (state not in true or value <= true[state])
            assert within(value, found["consistent"]) == all(h[a] <= cost + h[b] for a, b, cost in moves)


@each_seed
def test_every_node_can_be_judged(seed):
    problem, graph, true = random_graph(seed * 2 + 1, admissible=False)
    h = problem["heuristic"]
    found = answer(problem, "heuristic_check", scope="all")
    assert found["overestimates"] == sorted(node for node in true if h[node] > true[node])
    assert found["inconsistent"] == sorted([a, b] for a, b, cost in graph.edges(data="weight") if h[a] > cost + h[b])
    assert set(found["states"]) == set(graph)


SPUR = {
    "kind": "graph",
    "directed": True,
    "edges": [["S", "A", 2], ["A", "G", 3], ["X", "A", 1]],
    "start": "S",
    "goal": "G",
}


def test_the_node_in_question_needs_no_h():
    problem = SPUR | {"heuristic": {"S": 3, "A": "?", "X": 9}}
    assert answer(problem, "heuristic_range", state="A")["consistent"] is None
    assert answer(problem, "heuristic_range", state="A", scope="reachable")["consistent"] == [1, 3]
    assert "h of 'A' is needed" in str(refusal(spec_text(problem, {"ask": "search", "algorithm": "astar"})))


def test_a_range_in_a_grid():
    corridor = {"kind": "grid", "map": "P..E", "heuristic": "manhattan(agent, exit)"}
    found = answer(corridor, "heuristic_range", state="(1,2)")
    assert (found["admissible"], found["consistent"]) == ([0, 2], [2, 2])


def test_a_node_is_left_unjudged_only_if_that_is_asked_for():
    problem = SPUR | {"heuristic": {"S": 3, "A": 3, "X": 9}}
    assert "cannot reach 'X'" in str(refusal(spec_text(problem, {"ask": "heuristic_check"})))
    assert warnings_of(spec_text(problem, {"ask": "heuristic_check", "scope": "reachable"})) == []
    assert warnings_of(spec_text(problem, {"ask": "heuristic_check"}, {"ask": "heuristic_check", "scope": "all"})) == []


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"ask": "search", "algorithm": "beam"}, "add 'width'"),
        ({"ask": "search", "algorithm": "bfs", "width": 2}, "only beam"),
        ({"ask": "search", "algorithm": "bfs", "depth": 0}, "only dls"),
        ({"ask": "search", "algorithm": "dfs", "backtrack": True}, "only hill_climbing"),
        ({"ask": "heuristic_range", "state": "a"}, "did you mean 'A'"),
        ({"ask": "heuristic_check", "scope": "all", "states": ["Q"]}, "called 'Q'"),
    ],
)
def test_keys_that_do_not_fit(question, cause):
    assert cause in str(refusal(spec_text(SPUR, question)))


@pytest.mark.parametrize(
    "keys", [{"algorithm": "hill_climbing"}, {"algorithm": "greedy"}, {"algorithm": "beam", "width": 1}]
)
def test_a_search_that_goes_by_h_alone_needs_a_heuristic(keys):
    assert "add a 'heuristic'" in str(refusal(spec_text(SPUR, {"ask": "search"} | keys)))
