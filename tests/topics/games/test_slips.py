"""A likely slip stops a game's spec, and a sheet has all that its answers rest on."""

import pytest

from tests.helpers import answer, answers, documents, refusal, spec_text, warnings_of

TREE = {"ask": "game_tree"}


def tree(root, **keys):
    return {"kind": "tree", "tree": root} | keys


@pytest.mark.parametrize(
    ("root", "typed", "cause"),
    [
        ({"childs": [2, 3], "other": 1}, "childs", "write 'children'"),
        ([{"Children": [2, 3]}, 1], "Children", "write 'children'"),
        ([{"value": 3}, 5], "value", "{name: D, value: 3}"),
        ({"value": 3, "left": 1, "right": 2}, "value", "children: [5, 2]"),
        ([{"p": ["1/4", "3/4"], "outcomes": [8, 0]}, 1], "p", "a chance node is written"),
        ([{"prob": 0.25, "pays": 8}, 1], "prob", "a chance node is written"),
        ({"left": {"chance": [8, 0]}, "right": 1}, "chance", "{type: chance"),
        ({"A": {"B": [3, 5], "C": [2, 9]}}, "A", "{name: A, children"),
        ([{"B": [3, 5]}, 2], "B", "{name: B, children"),
        ([[{"D": 3}, 5], 2], "D", "{name: D, value"),
        ([{"0.3": 5, "0.7": 2}, 1], "0.3", "not as a probability"),
        ([{"30%": 5, "70%": 2}, 1], "30%", "not as a probability"),
        ([{"type": "chance", "children": [[0.3, 5], [0.7, 2]]}, 1], "0.3", "not as a probability"),
    ],
)
def test_a_key_that_may_not_be_a_move_is_refused_unless_it_is_meant(root, typed, cause):
    assert cause in str(refusal(spec_text(tree(root), TREE)))
    assert answers(tree(root), TREE, meant=[typed])


@pytest.mark.parametrize(
    "root",
    [
        {"p": [1, 2], "q": [3, 4]},
        {"min": [1, 2], "max": [3, 4]},
        {"value": [1, 2], "premium": [3, 4]},
        {"chicken": [1, 2], "dare": [3, 4]},
        {"left": {"forced": [1, 2]}, "right": 3},
        {"0.5": 1, "1": 2, "1.5": 3},
        {"a1": {"b1": 1, "b2": 2}, "a2": {"B1": 3, "c2": 4}},
        [[[0.5, 1], [0.5, 2]], 3],
        {"name": "A", "children": {"only": [1, 2]}},
    ],
)
def test_a_sound_tree_is_not(root):
    assert warnings_of(spec_text(tree(root), TREE)) == []


COUNTERS = {
    "kind": "game",
    "state": {"left": 3},
    "moves": {"take {n}": {"for": {"n": [1, 2]}, "if": "n <= left", "then": {"left": "left - n"}}},
    "over": "left == 0",
    "value": "1 if turn == MIN else -1",
}


@pytest.mark.parametrize("question", [TREE | {"depth": 2}, {"ask": "evaluate"}])
def test_who_has_won_is_not_taken_for_an_evaluation(question):
    assert "add an 'evaluation'" in str(refusal(spec_text(COUNTERS, question)))
    assert answers(COUNTERS | {"evaluation": 0}, question)


def test_a_depth_that_reaches_every_ending_needs_no_evaluation():
    assert answer(COUNTERS, "game_tree", depth=3)["value"] == -1


def sheet(problem, *questions):
    text = spec_text(problem, *questions, statement="A story.")
    return documents(text, "html", questions_only=True)["doc.html"].decode()


def test_a_tree_with_blanks_does_not_take_the_place_of_the_evaluations():
    problem = tree([{"value": 71, "children": [1, 2]}, {"value": 72, "children": [3, 4]}])
    assert "eval 71" in sheet(problem, TREE, {"ask": "best_move", "depth": 1})


def test_a_replay_that_marks_its_outcome_lists_its_moves():
    replay = {"ask": "replay", "moves": ["p1-3"], "prompt": "Who wins?"}
    assert "p1-3" in sheet({"kind": "nim", "piles": [3]}, replay | {"marks": {"value": 1}})
    assert "p1-3" not in sheet({"kind": "nim", "piles": [3]}, replay)


def test_a_move_that_takes_no_stone_is_refused():
    error = refusal(spec_text({"kind": "nim", "piles": [3]}, {"ask": "replay", "moves": ["p1-0"]}))
    assert "at least 1 and at most 3" in str(error)
