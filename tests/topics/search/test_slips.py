"""A likely slip stops a search spec, and a sound spec with near names does not."""

import pytest

from tests.helpers import answer, answers, refusal, spec_text, warnings_of

PATH = {"ask": "best_path"}


def graph(edges, **keys):
    """From edges such as `S-A-2, A-G`. The start is the first node, and the goal the last."""
    edges = [edge.split("-") for edge in edges.split(", ")]
    return {"kind": "graph", "edges": edges, "start": edges[0][0], "goal": edges[-1][1]} | keys


@pytest.mark.parametrize(
    ("edges", "typed", "cause"),
    [
        ("S-A-1, A-2, S-G-9", "2", "not as a cost"),
        ("S-A-1, S-B-1, A-2, B-2, S-G-9", "2", "not as a cost"),
        ("S-Arad, Arad-B, Arda-G, B-G", "Arda", "did you mean 'Arad'"),
        ("S-Zerind, Zerind-B, Zerund-G, B-G", "Zerund", "did you mean 'Zerind'"),
        ("S-Zerind, Zerund-G", "Zerund", "did you mean 'Zerind'"),
        ("S-Market, Markett-A, Markett-G, A-G", "Markett", "did you mean 'Market'"),
        ("S-Sibiu, Sibiu-A, A-Sibu, S-G", "Sibu", "did you mean 'Sibiu'"),
        ("0-1, 1-2, 1.0-3, 2-3", "1.0", "did you mean '1'"),
        ("0-1, 1-2, 01-3, 2-3", "01", "did you mean '1'"),
    ],
)
def test_a_doubtful_node_is_refused_unless_it_is_meant(edges, typed, cause):
    assert cause in str(refusal(spec_text(graph(edges), PATH)))
    assert answers(graph(edges), PATH, meant=[typed])


@pytest.mark.parametrize("twin", ["mill", "Mill\u200b", "\u041cill"])
def test_a_node_in_another_case_or_alphabet_is_refused(twin):
    assert "'Mill'" in str(refusal(spec_text(graph(f"S-Mill, Mill-A, {twin}-G, A-G"), PATH)))


def test_a_large_graph_is_checked_too():
    chain = ", ".join(f"n{i}-n{i + 1}" for i in range(400))
    assert "'Market'" in str(refusal(spec_text(graph(f"S-Market, Market-n0, Makret-n9, {chain}"), PATH)))


@pytest.mark.parametrize(
    "edges",
    [
        "S-S1, S-S2, S1-G",
        "S-cat, S-car, cat-G",
        "S-Rain, S-Train, Train-G",
        "S-Gate A, S-Gate B, S-Gate C, Gate A-G",
        "S-Bridge, S-Ridge, Bridge-G",
        "S-North, S-South, North-G",
        "Italy-Austria, Italy-Australia, Austria-Slovenia, Austria-Slovakia, Slovenia-Croatia",
        "stone-store, store-stare, store-shore, store-story, stare-start",
        "cold-cord, cold-bold, cord-card, cord-word, card-ward, ward-warm",
        "S-A, S-B, A-a, B-b, A-G",
        "00-01, 00-10, 01-001, 01-1, 10-11",
        "1-1.1, 1-1.10, 1.1-2",
        "S-1, 1-2, 1-G",
        "S-Tower, S-Lower, S-Left, S-Loft, Tower-G",
    ],
)
def test_a_sound_graph_with_near_names_is_not(edges):
    assert warnings_of(spec_text(graph(edges), PATH)) == []


def test_a_number_of_states_that_is_also_a_node():
    problem = graph("1-2, 2-3, 3-4", heuristic={"1": 3, "2": 2, "3": 1})
    assert "write [2]" in str(refusal(spec_text(problem, {"ask": "heuristic_check", "states": 2})))
    assert list(answer(problem, "heuristic_check", states=[2])["states"]) == ["2"]


@pytest.mark.parametrize("rows", [["P   E"], ["P# ", " #E"], ["P. #", "# .E"], ["P .", "  . E"]])
def test_spaces_that_look_like_cells(rows):
    assert "notation: spaces" in str(refusal(spec_text({"kind": "grid", "map": rows}, PATH)))


@pytest.mark.parametrize("rows", [["P . .", ". #  E"], ["P . .", " . # E"], ["P . .", ".#E"], ["P  .  .", ".  #  E"]])
def test_untidy_spaces_that_do_not(rows):
    assert answer({"kind": "grid", "map": rows}, "best_path")["cost"] == 3


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"map": "S W G", "letters": True, "terrain": {"w": {"cost": 2}}}, "its 'W' is read as a plain cell"),
        ({"map": "S R G", "letters": True, "pellets": {"r": {}}}, "its 'R' is read as a plain cell"),
        ({"map": "S r .", "pellets": {"r": {}}}, "the map has no 'G'"),
    ],
)
def test_a_symbol_that_the_map_lacks(keys, cause):
    assert cause in str(refusal(spec_text({"kind": "grid", "start": "S", "goal": "G"} | keys, PATH)))
