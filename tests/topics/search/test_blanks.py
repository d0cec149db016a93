"""What marking accepts in the search questions' blanks."""

import networkx as nx
import pytest

import runner
from runner.solutions.solution import answers_of
from tests.helpers import spec_text
from tests.topics.search.graphs import random_graph


def solved(problem, **question):
    return answers_of(runner.solve(runner.loads(spec_text(problem, question))))["a"]


def walks(route, at=0):
    longer = [[name, *rest] for name, to in route.steps[at].items() for rest in walks(route, to)]
    return [[], *longer] if at in route.ends else longer


@pytest.mark.parametrize("seed", range(40))
def test_every_cheapest_path_is_right_and_no_other(seed):
    problem, graph, true = random_graph(seed)
    problem["edges"] = [edge[:2] for edge in problem["edges"]] if seed % 4 < 2 else problem["edges"]
    leeway = solved(problem, ask="best_path").leeway()
    cheapest = sorted(nx.all_shortest_paths(graph, "S", "G", None if seed % 4 < 2 else "weight")) if "S" in true else []
    assert (sorted(walks(leeway["path",])) if leeway else []) == cheapest
    assert (sorted(walks(leeway["actions",])) if leeway else []) == [path[1:] for path in cheapest]


def test_across_an_open_board_there_are_6_choose_3_ways():
    leeway = solved({"kind": "grid", "map": ["P...", "....", "....", "...E"]}, ask="best_path").leeway()
    assert len(walks(leeway["actions",])) == 20


def test_a_state_may_be_written_by_its_values():
    problem = {
        "kind": "puzzle",
        "state": {"x": 0, "y": 5},
        "actions": {"up": {"then": {"x": "x + 1"}}},
        "goal": "x > 0",
    }
    found = solved(problem, ask="search", algorithm="bfs")
    assert found.at(("expanded",)) == ["x=0 y=5", "x=1 y=5"]
    assert found.leeway()["expanded",].values == [["(0, 5)", "(1, 5)"]]


def test_the_key_fills_rows_past_the_steps_that_it_stores():
    found = solved({"kind": "grid", "map": "P....E"}, ask="search", algorithm="bfs", steps=1, rows=3)
    assert len(found.data["trace"]) == 1 and found.at(("trace", 3, "taken")) == "(1,3)"


def test_marking_stops_rather_than_refuse_a_cheapest_path():
    board = {"kind": "grid", "map": ["P" + "." * 19, *["." * 20] * 18, "." * 19 + "E"]}

    def leeway(**keys):
        spec = runner.loads(spec_text(board, {"ask": "best_path"} | keys, limits={"nodes": 200}))
        return answers_of(runner.solve(spec))["a"].leeway()

    with pytest.raises(runner.LimitError, match="every cheapest path"):
        leeway()
    assert leeway(marks={"cost": 1}) == {}
