"""What the worked answers and the sheets state. Each expected number was worked out from the problem."""

import re

import pytest
import yaml

from renderers.document import Figure, Result, Span, Steps, Table, plain
from tests.helpers import SPECS, answer, documents, everything_in, examples_of, facts, spec_text, states, write_up

TRAP = {
    "kind": "graph",
    "edges": [["S", "A", 1], ["S", "B", 2], ["A", "C", 1], ["B", "C", 1], ["C", "G", 3]],
    "directed": True,
    "start": "S",
    "goal": "G",
    "heuristic": {"S": 0, "A": 4, "B": 1, "C": 0},
}


def example(name):
    return yaml.safe_load((SPECS / f"{name}.yaml").read_bytes())["problem"]


def all_of(kind, blocks):
    return [part for part in everything_in(blocks) if isinstance(part, kind)]


def cells(blocks):
    entries = [entry for table in all_of(Table, blocks) for row in [table.head, *table.rows] for entry in row]
    return {plain(entry.text if isinstance(entry, Span) else entry).replace("\xa0", " ") for entry in entries}


def stated(blocks, name):
    return [each[name].replace("\xa0", " ") for each in facts(blocks) if name in each]


def on_screen(blocks):
    return [step.blocks for steps in all_of(Steps, blocks) for step in steps.steps]


def sheet(problem, **question):
    return documents(spec_text(problem, question), "md", questions_only=True)


def test_every_step_has_its_arithmetic():
    pacman = example("pacman")
    assert {"2 + 5 = 7", "7 + 10 = 17"} <= cells(write_up(pacman, "search", algorithm="astar", steps=4))
    assert "12 ≤ 5 + 10 = 15" in cells(write_up(pacman, "heuristic_check", states=3))
    assert states(write_up(TRAP, "best_path"), sum="1 + 1 + 3 = 5")


def test_a_claim_is_made_only_when_it_holds():
    reopening, closed = (write_up(TRAP, "search", algorithm="astar", duplicates=d) for d in ("reopen", "closed"))
    assert states(reopening, cost=5) and states(reopening, least=5) and not stated(reopening, "cheaper")
    assert states(closed, cost=6) and states(closed, cheaper="S → A → C → G", least=5)
    assert states(closed, tail="A", head="C", test="4 > 1 + 0 = 1")
    assert states(write_up(TRAP, "heuristic_check"), admissible="admissible", consistent="not consistent")


def test_a_reopened_state_leaves_closed():
    steps = on_screen(write_up(TRAP, "search", algorithm="astar"))
    assert stated(steps, "closed") == ["S", "S, B", "S, B, C", "S, B, A", "S, B, A, C", "S, B, A, C, G"]
    assert states(steps[3], closed_with="g = 3")
    assert states(steps[4], replaced="g = 6")


@pytest.mark.parametrize("keys", [{"algorithm": "ids"}, {"algorithm": "ucs", "duplicates": "keep"}])
def test_a_tree_search_has_no_closed(keys):
    blocks = write_up(TRAP, "search", **keys)
    assert stated(blocks, "open") and not stated(blocks, "closed")
    assert not re.search(r"\|.*CLOSED", sheet(TRAP, ask="search", **keys)["doc.md"].decode())


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ({"algorithm": "dfs"}, False),
        ({"algorithm": "dfs", "ties": "low_h"}, True),
        ({"algorithm": "ucs", "ties": "low_h"}, True),
        ({"algorithm": "hill_climbing", "backtrack": True}, True),
    ],
)
def test_h_is_shown_wherever_it_decides_the_order(keys, shown):
    assert ("h" in cells(write_up(TRAP, "search", **keys))) == shown


def test_the_result_has_the_order_of_expansion_and_says_whether_the_goal_is_counted():
    late, early = (
        all_of(Result, write_up(TRAP, "search", algorithm="bfs", goal_test=t)) for t in ("expansion", "generation")
    )
    assert states(late, order="S, A, B, C, G") and states(late, taken="5 nodes") and states(late, without_goal=4)
    assert states(early, order="S, A, B, C") and states(early, taken="4 nodes") and states(early, without_goal=4)


def test_deepening_shows_its_rounds_and_has_rows_for_them():
    blocks = write_up(TRAP, "search", algorithm="idastar")
    assert stated(blocks, "bound") == ["0", "3", "5"]
    assert stated(blocks, "cut") == ["f = 3", "f = 5"]
    page = sheet(TRAP, ask="search", algorithm="ids")["doc.md"].decode()
    assert "Depth limit" in page and re.search(
        rf"\| *{answer(TRAP, 'search', algorithm='ids')['expansions']} *\|", page
    )


def test_a_search_that_gives_up_does_not_claim_that_there_is_no_path():
    foothills = example("foothills")
    assert states(write_up(foothills, "search", algorithm="hill_climbing"), stuck="A", lower="h < 4")
    assert stated(write_up(foothills, "search", algorithm="beam", width=2), "discarded")[0] == "C (h = 6)"


def test_the_nodes_that_are_left_unjudged_are_named():
    spur = TRAP | {"edges": [*TRAP["edges"], ["X", "G", 1]], "heuristic": TRAP["heuristic"] | {"X": 9}}
    assert states(all_of(Result, write_up(spur, "heuristic_check", scope="reachable")), unjudged="X")
    assert states(write_up(spur, "heuristic_check", scope="all"), state="X", h="h = 9", true_cost=1)


def test_a_range_is_worked_out_move_by_move():
    blocks = write_up(TRAP, "heuristic_range", state="C")
    assert {"h(C) ≥ 4 − 1 = 3", "h(C) ≥ 1 − 1 = 0", "h(C) ≤ 3 + 0 = 3"} <= cells(blocks)
    assert states(blocks, admissible="0 ≤ h(C) ≤ 3") and states(blocks, consistent="h(C) = 3")


def test_parity_is_argued():
    tiles = {"kind": "sliding", "start": [[2, 1], [3, 0]], "goal": [[1, 2], [3, 0]]}
    assert states(write_up(tiles, "best_path"), swaps="1 swap", by_swaps="odd", by_distance="even")


@pytest.mark.parametrize(
    ("changes", "ask", "keys", "wanted"),
    [
        ({"start": "G"}, "search", {"algorithm": "bfs"}, {"cost": 0}),
        ({"start": "G"}, "search_tree", {"depth": 2}, {"nodes": "1 node"}),
        ({"start": "B", "goal": "A", "heuristic": None}, "search", {"algorithm": "ucs"}, {"nothing": "no path"}),
    ],
)
def test_edge_cases(changes, ask, keys, wanted):
    assert states(write_up(TRAP | changes, ask, **keys), **wanted)


def test_stepping_shows_only_what_has_happened():
    (steps,) = all_of(Steps, write_up(TRAP, "search", algorithm="astar"))
    nodes = list(steps.figure.picture.root.walk())

    def seen_at(moment):
        looks = [[look for start, look in node.stages if start <= moment] for node in nodes]
        return [each[-1] for each in looks if each]

    for moment in range(6):
        assert sorted(look.badge for look in seen_at(moment) if look.badge) == list("123456"[: moment + 1])
        assert any(look.stressed for look in seen_at(moment)) == (moment == 5)
        assert any(look.faded for look in seen_at(moment)) == (moment >= 4)
    assert [len(seen_at(moment)) for moment in range(6)] == [3, 4, 5, 6, 7, 7]
    assert [len(step.reveals) for step in steps.steps] == [2, 1, 1, 1, 1, 0]


def test_a_tree_of_states_from_rules_has_short_labels():
    (figure,) = all_of(Figure, write_up(example("river-crossing"), "search_tree", depth=2))
    assert " ".join(figure.picture.root.lines) == "(west, west, west, west) g=0"


def test_a_sheet_leaves_the_tree_to_the_student():
    assert len([name for name in sheet(TRAP, ask="search_tree", depth=2) if name.endswith(".svg")]) == 1  # the graph


def test_a_sheet_names_the_states_that_the_key_works_out():
    line = {"kind": "graph", "edges": [["S", "B"], ["B", "G"], ["S", "A"]], "start": "S", "goal": "G"}
    assert "`B` and `A`" in sheet(line, ask="heuristic_check", states=2)["doc.md"].decode()
    assert list(answer(line, "heuristic_check", states=2)["states"]) == ["B", "A"]


@pytest.mark.parametrize("path", examples_of("search"), ids=lambda path: path.stem)
def test_no_sentence_shows_the_program(path):
    text = re.sub(r"!\[.*?\]|\$.*?\$", "X", documents(path.read_text(encoding="utf-8"), "md")["doc.md"].decode())
    assert not re.findall(r"None\b(?! of)|Fraction|\{\w*_\w*\}|\b1 (?:nodes|moves|steps|states)\b| \.|\.\.| ,", text)
