"""Slips in a graph, and searches that cannot end."""

import pytest

from tests.helpers import answer, refusal, spec_text, warnings_of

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


def test_with_no_heuristic_it_gets_a_warning():
    (warning,) = warnings_of(ROADS.format(forest="Forset", summit="Summit", more=""))
    assert ":10:" in warning and "did you mean 'Forest'" in warning
    assert warnings_of(ROADS.format(forest="Forest", summit="Summit", more="")) == []


def swapped(rows, columns):
    tiles = [*range(1, rows * columns), 0]
    goal = [tiles[i : i + columns] for i in range(0, len(tiles), columns)]
    return {"kind": "sliding", "start": [[2, 1, *goal[0][2:]], *goal[1:]], "goal": goal, "heuristic": "manhattan"}


@pytest.mark.parametrize(("size", "algorithm", "nodes"), [(4, "astar", 10**12), (2, "idastar", 20)])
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
