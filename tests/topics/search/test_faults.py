"""Slips in a graph, and searches that cannot end."""

import pytest

import runner
from runner.solutions.solution import answers_of
from tests.helpers import answer, documents, prose, refusal, spec_text, warnings_of

ROADS = """
title: T
problem:
  kind: graph
  start: Harbour
  goal: Summit
  edges:
    - [Harbour, Forest, 4]
    - [Harbour, Market, 2]
    - [Market, Forest, 1]
    - [{forest}, {summit}, 4]
  {more}
questions: {{a: {{ask: best_path}}}}
"""
HEURISTIC = "heuristic: {Harbour: 1, Forest: 1, Market: 1}"


@pytest.mark.parametrize(("forest", "summit", "meant"), [("Forset", "Summit", "Forest"), ("Forest", "Sumit", "Summit")])
def test_a_mistyped_node_is_reported_in_its_edge(forest, summit, meant):
    ((place, message),) = refusal(ROADS.format(forest=forest, summit=summit, more=HEURISTIC)).faults
    assert place.line == 10 and f"did you mean '{meant}'" in message


def test_a_mistyped_node_in_the_heuristic_is_reported_there():
    more = HEURISTIC.replace("Forest", "Forset")
    ((place, message),) = refusal(ROADS.format(forest="Forest", summit="Summit", more=more)).faults
    assert place.line == 11 and "did you mean 'Forest'" in message


def test_with_no_heuristic_it_is_refused_too():
    ((place, message),) = refusal(ROADS.format(forest="Forset", summit="Summit", more="")).faults
    assert place.line == 10 and "did you mean 'Forest'" in message
    assert warnings_of(ROADS.format(forest="Forest", summit="Summit", more="")) == []


def swapped(rows, columns):
    tiles = [*range(1, rows * columns), 0]
    goal = [tiles[i : i + columns] for i in range(0, len(tiles), columns)]
    return {"kind": "sliding", "start": [[2, 1, *goal[0][2:]], *goal[1:]], "goal": goal, "heuristic": "manhattan"}


@pytest.mark.parametrize(("size", "algorithm", "nodes"), [(4, "astar", 10**12), (2, "idastar", 20), (3, "ids", 10**12)])
def test_a_search_that_parity_dooms_says_so(size, algorithm, nodes):
    error = refusal(spec_text(swapped(size, size), {"ask": "search", "algorithm": algorithm}, limits={"nodes": nodes}))
    assert error.status == 3 and "parity" in str(error)


def test_a_doomed_search_that_can_end_still_does():
    assert answer(swapped(2, 3), "search", algorithm="astar")["expansions"] == 720 // 2
    assert answer(swapped(4, 4), "search", algorithm="dls", depth=2)["cutoff"]


def test_a_trace_too_long_to_list_is_refused():
    actions = {"add {n}": {"for": {"n": "range(10)"}, "then": {"x": "10 * x + n"}}}
    problem = {"kind": "puzzle", "state": {"x": 1}, "actions": actions, "goal": "x == 200"}
    question = {"ask": "search", "algorithm": "bfs", "steps": 100}
    error = refusal(spec_text(problem, question, limits={"nodes": 5000}))
    assert error.status == 3 and "lower 'steps'" in str(error)


def test_a_higher_limit_lets_the_long_trace_through():
    actions = {"add {n}": {"for": {"n": "range(10)"}, "then": {"x": "10 * x + n"}}}
    problem = {"kind": "puzzle", "state": {"x": 1}, "actions": actions, "goal": "x == 199"}
    text = spec_text(problem, {"ask": "search", "algorithm": "bfs", "steps": 100}, limits={"nodes": 100_000})
    assert len(runner.solve(runner.loads(text)).answers["a"]["trace"][-1]["open"]) == 1 + 9 * 100


def test_a_state_may_be_named_as_the_page_names_it():
    tiles = {"kind": "sliding", "start": [[0, 1], [3, 2]], "goal": [[1, 2], [3, 0]], "heuristic": "manhattan"}
    assert answer(tiles, "heuristic_range", state="10|32")["admissible"] == [0, 1]
    assert answer({"kind": "grid", "map": "P . . E"}, "heuristic_range", state="(1, 2)")["admissible"] == [0, 2]
    assert answer(tiles, "heuristic_check", states=["01|32"])["states"] == {"0 1|3 2": {"h": 2, "true_cost": 2}}
    solution = runner.solve(runner.loads(spec_text(tiles, {"ask": "heuristic_check", "states": ["01|32"]})))
    assert answers_of(solution)["a"].at(("states", "01|32", "true_cost")) == 2


def test_a_question_asks_for_no_path_that_its_form_has_no_blank_for():
    def sheet(**keys):
        text = spec_text({"kind": "grid", "map": "P . E"}, {"ask": "search", "algorithm": "bfs"} | keys)
        return documents(text, "md", questions_only=True)["doc.md"].decode()

    assert "give the path" in sheet() and "give the path" not in sheet(marks={"expanded": 1})


def test_the_order_of_expansion_shows_where_each_round_ends():
    line = {"kind": "graph", "edges": [["S", "A"], ["A", "G"]], "start": "S", "goal": "G"}
    assert "S; S, A; S, A, G" in prose(line, "search", algorithm="ids")
