"""The eight searches, against networkx and against a plain transcription of the textbook's lists."""

from itertools import pairwise, product

import networkx as nx
import pytest

from tests.helpers import answer, answers, exact, prose, refusal, spec_text, warnings_of
from tests.topics.search.graphs import random_graph

SEEDS = range(40)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_algorithm_finds_a_real_path_and_the_optimal_ones_the_best(seed):
    problem, graph, true = random_graph(seed)
    for algorithm in ("bfs", "dfs", "ucs", "greedy", "astar", "dls", "ids", "idastar"):
        found = answer(problem, "search", algorithm=algorithm, **({"depth": 8} if algorithm == "dls" else {}))
        assert found["found"] == ("S" in true)
        if found["found"]:
            assert (found["path"][0], found["path"][-1]) == ("S", "G")
            assert exact(found["cost"]) == sum(graph[a][b]["weight"] for a, b in pairwise(found["path"]))
            if algorithm in ("ucs", "astar", "idastar"):
                assert exact(found["cost"]) == true["S"]
            if algorithm in ("bfs", "ids"):
                assert len(found["actions"]) == nx.shortest_path_length(graph, "S", "G")
    assert exact(answer(problem, "best_path")["cost"]) == true.get("S")
    assert answer(problem, "count")["states"] == 1 + len(nx.descendants(graph, "S"))


def by_the_book(graph, h, algorithm, duplicates, ties, on_open="replace"):
    """OPEN as a list of (path, g, serial number), sorted again before each step. Yields the state taken, and OPEN."""
    waiting, closed, serial = [(["S"], 0, 0)], {}, 0
    rank = {"ucs": lambda s, g: g, "greedy": lambda s, g: h[s], "astar": lambda s, g: g + h[s]}.get(algorithm)
    tie = {"first": lambda s, n: n, "last": lambda s, n: -n, "alphabetical": lambda s, n: s, "low_h": lambda s, n: h[s]}
    while waiting:
        path, g, _ = waiting.pop(0)
        if on_open == "keep" and path[-1] in closed and (duplicates == "closed" or g >= closed[path[-1]]):
            continue
        closed[here := path[-1]], children = g, []
        for there in [] if here == "G" else graph[here]:
            cost, serial = g + graph[here][there]["weight"], serial + 1
            if duplicates == "path" and there in path:
                continue
            if duplicates != "path":
                if there in closed and (duplicates == "closed" or cost >= closed[there]):
                    continue
                for rival in [entry for entry in waiting if entry[0][-1] == there and on_open == "replace"]:
                    if algorithm == "dfs" or (algorithm != "bfs" and cost < rival[1]):
                        waiting.remove(rival)
                if on_open != "keep" and any(entry[0][-1] == there for entry in waiting):
                    continue
            children.append(([*path, there], cost, serial))
        children.sort(key=lambda e: (tie[ties](e[0][-1], e[2]), e[2]))
        waiting = children + waiting if algorithm == "dfs" else waiting + children
        if rank:
            waiting.sort(key=lambda e: (rank(e[0][-1], e[1]), tie[ties](e[0][-1], e[2]), e[2]))
        yield here, [(entry[0][-1], entry[1]) for entry in waiting]
        if here == "G":
            return


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_open_after_each_step_is_that_of_the_textbook(seed):
    problem, graph, _ = random_graph(seed, admissible=False)
    conventions = product(
        ["bfs", "dfs", "ucs", "greedy", "astar"],
        ["closed", "reopen", "path"],
        ["first", "last", "alphabetical", "low_h"],
    )
    for algorithm, duplicates, ties in conventions:
        found = answer(problem, "search", algorithm=algorithm, duplicates=duplicates, ties=ties, steps=1000)
        trace = [(s["taken"], [(e["state"], exact(e["g"])) for e in s["open"]]) for s in found["trace"]]
        assert trace == list(by_the_book(graph, problem["heuristic"], algorithm, duplicates, ties))
        assert found["expanded"] == [taken for taken, _ in trace]


@pytest.mark.parametrize("seed", range(10))
def test_both_entries_stay_or_the_first_path_wins(seed):
    problem, graph, true = random_graph(seed)
    ties = ["first", "last", "alphabetical"][seed % 3]
    for on_open in ("keep", "drop"):
        settings = list(product(["bfs", "dfs", "ucs", "greedy", "astar"], ["closed", "reopen"]))
        asked = {"ask": "search", "ties": ties, "on_open": on_open, "steps": 100}
        every = answers(problem, *(asked | {"algorithm": one, "duplicates": other} for one, other in settings))
        for setting, found in zip(settings, every, strict=True):
            trace = [(s["taken"], [(e["state"], exact(e["g"])) for e in s["open"]]) for s in found["trace"]]
            assert trace == list(by_the_book(graph, problem["heuristic"], *setting, ties, on_open))
            if on_open == "keep" and setting in (("ucs", "closed"), ("astar", "reopen")):
                assert exact(found["cost"]) == true.get("S")


DETOUR = {
    "kind": "graph",
    "edges": [["S", "A", 1], ["S", "B", 4], ["A", "B", 1], ["B", "G", 5]],
    "start": "S",
    "goal": "G",
}


def test_the_key_tells_what_on_open_does():
    assert "Then passed over:** B (g = 4)" in prose(DETOUR, "search", algorithm="ucs", on_open="keep")
    assert "a dearer one was already on OPEN" in prose(DETOUR, "search", algorithm="ucs", on_open="drop")


def test_on_open_where_it_cannot_apply():
    asked = {"ask": "search", "on_open": "keep"}
    assert "no CLOSED" in str(warnings_of(spec_text(DETOUR, asked | {"algorithm": "ids"}))[0])
    assert "too few places" in str(refusal(spec_text(DETOUR, asked | {"algorithm": "beam", "width": 2})))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_verdict_on_a_heuristic_is_that_of_its_definition(seed):
    problem, graph, true = random_graph(seed, admissible=seed % 3 == 0)
    h, reached = problem["heuristic"], {"S"} | nx.descendants(graph, "S")
    over = sorted(n for n in reached if n in true and h[n] > true[n])
    steep = sorted([a, b] for a in reached for b in graph[a] if h[a] > graph[a][b]["weight"] + h[b])
    found = answer(problem, "heuristic_check", scope="reachable")
    assert (found["overestimates"], found["inconsistent"]) == (over, steep)
    assert (found["admissible"], found["consistent"]) == (not over, not steep)
    assert {n: exact(row["true_cost"]) for n, row in found["states"].items()} == {n: true.get(n) for n in reached}


@pytest.mark.parametrize("seed", range(10))
def test_a_search_tree_has_one_node_for_each_walk(seed):
    problem, graph, _ = random_graph(seed)
    walks = [["S"]]
    for walk in walks:
        walks += [[*walk, n] for n in graph[walk[-1]] if walk[-1] != "G" and len(walk) <= 3]
    for duplicates, kept in (("keep", walks), ("path", [walk for walk in walks if len(set(walk)) == len(walk)])):
        nodes = answer(problem, "search_tree", depth=3, duplicates=duplicates)["nodes"]
        costs = {"/" + "/".join(walk[1:]): nx.path_weight(graph, walk, "weight") for walk in kept}
        assert {key: exact(node["g"]) for key, node in nodes.items()} == costs


LINE = {"kind": "graph", "edges": [["S", "A", 2], ["A", "B", 3], ["B", "G", 4]], "start": "S", "goal": "G"}


def test_bounds_and_cutoffs():
    assert answer(LINE, "search", algorithm="ids")["bounds"] == [0, 1, 2, 3]
    assert answer(LINE, "search", algorithm="idastar")["bounds"] == [0, 2, 5, 9]
    short = answer(LINE, "search", algorithm="dls", depth=2)
    assert (short["found"], short["cutoff"], short["expanded"], short["cost"]) == (False, True, ["S", "A", "B"], None)


def test_a_goal_that_is_tested_on_generation_is_never_taken():
    assert answer(LINE, "search", algorithm="bfs", goal_test="generation")["expanded"] == ["S", "A", "B"]


@pytest.mark.slow
def test_a_path_of_100_000_steps():
    corridor = {"kind": "grid", "map": "P" + "." * 99_999 + "E"}
    found = answers(corridor, {"ask": "search", "algorithm": "dfs"}, {"ask": "best_path"})
    assert [each["cost"] for each in found] == [100_000, 100_000]
