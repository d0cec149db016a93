"""The ways to type a problem, and the mistakes."""

import pytest

from tests.helpers import answer, prose, refusal, spec_text, warnings_of

MACHINE = "{kind: mdp, discount: 0.5, states: {a: {x: [[a, 1, 1]], y: [[end, 1]]}, end: {}}}"
POND = '{kind: gridworld, discount: 0.5, map: ". . 1\\n. # -1"}'
TRIP = "{kind: episodes, discount: 1, episodes: [[[A, go, B, 1], [B, go, C, 2]]]}"
BEST = "{ask: best_policy}"
DIRECT = "{ask: learn, algorithm: direct}"


@pytest.mark.filterwarnings("ignore:.*YAML splits")
@pytest.mark.parametrize(
    ("problem", "question", "at", "cause"),
    [
        (MACHINE.replace("[a, 1, 1]", "[a, 0.9, 1]"), BEST, "[[a, 0.9", "add up to 0.9"),
        (MACHINE.replace("[a, 1, 1]", "[a, 5, 1]"), BEST, "5, 1]", "not a probability"),
        (MACHINE.replace("[end, 1]", "[ende, 1]"), BEST, "ende", "did you mean 'end'"),
        (MACHINE.replace("[[end, 1]]", "[end, 1]"), BEST, "[end, 1]", "own brackets"),
        (MACHINE.replace("[a, 1, 1]", "[a, 0,5, 1]"), BEST, "[a, 0,5", "points in decimals"),
        (MACHINE.replace("0.5", "1.5"), BEST, "1.5", "from 0 to 1"),
        ("{kind: mdp, discount: 1, states: {a: {}}}", BEST, "{a: {}}", "no state has an action"),
        (MACHINE.replace("0.5", "1"), BEST, "best_policy", "'a' at its best is unbounded"),
        (MACHINE, "{ask: policy_evaluation, policy: {a: z}}", "z}", "no action 'z'"),
        (MACHINE, "{ask: policy_evaluation, policy: {a: x, end: y}}", "y}}", "terminal"),
        (MACHINE, "{ask: policy_evaluation, policy: {}}", "{}}", "no action for a"),
        (MACHINE, "{ask: policy_evaluation, policy: x, initial: 1}", "initial", "add 'iterations'"),
        (MACHINE, "{ask: value_iteration, iterations: 1, initial: {end: 3}}", "3}", "always worth 0"),
        (MACHINE, DIRECT, "learn", "learn"),
        (POND.replace(". # -1", ". -1"), BEST, ". -1", "row 2 has 2 cells"),
        (POND.replace(". . 1", "..1"), BEST, "..1", "spaces between"),
        (POND.replace(". . 1", "S S 1"), BEST, "S 1", "second start"),
        (POND, "{ask: policy_evaluation, policy: {(1,1): N}}", "(1,1)", "in quotes"),
        (POND, '{ask: policy_evaluation, policy: {"(2,2)": N}}', '"(2,2)"', "a wall"),
        (POND, '{ask: policy_evaluation, policy: "E E"}', '"E E"', "the map has 6"),
        (POND, '{ask: policy_evaluation, policy: "E Q . N # ."}', "Q", "(1,2) has no action 'Q'"),
        (POND.replace("0.5", "1, living_reward: -1"), "{ask: policy_iteration, policy: N}", "N}", "first policy"),
        (TRIP.replace("[B, go", "[D, go"), DIRECT, "D, go", "ends in 'B'"),
        (TRIP.replace(", 2]", "]"), DIRECT, "[B, go, C]", "a step is"),
        (TRIP.replace("1,", "1, actions: [stop],", 1), DIRECT, "go, B", "does not give 'A' the action 'go'"),
        (TRIP, "{ask: learn, algorithm: td}", "td", "needs a learning rate"),
        (TRIP, "{ask: learn, algorithm: model, rate: 1}", "rate", "not for model"),
        (TRIP, "{ask: learn, algorithm: td, rate: 1, initial: {Z: 1}}", "Z", "no episode has"),
    ],
)
def test_a_mistake_is_named_where_it_stands(problem, question, at, cause):
    text = f"title: T\nproblem: {problem}\nquestions:\n  a: {question}\n"
    place, message = refusal(text).faults[0]
    assert text.split("\n")[place.line - 1][place.column - 1 :].startswith(at)
    assert cause in message


@pytest.mark.parametrize("typed", ["\n    . . 1\n    . . .", " . # 1"])
def test_a_map_that_yaml_would_change_is_refused(typed):
    text = f"title: T\nproblem:\n  kind: gridworld\n  discount: 1\n  map:{typed}\nquestions: {{a: {BEST}}}"
    assert "map: |" in str(refusal(text))


def test_a_policy_means_the_same_however_it_is_typed():
    world = {"kind": "gridworld", "map": ". . 8\n. # -1", "discount": 0.5}
    for policy in ({"(1,1)": "E", "(1, 2)": "right", "2,1": "n", "(1,3)": "exit"}, "→ → .\n↑ # .", "E E +8\nN # -1\n"):
        values = answer(world, "policy_evaluation", policy=policy)["values"]
        assert values == {"(1,1)": 2, "(1,2)": 4, "(1,3)": 8, "(2,1)": 1, "(2,3)": -1}


def test_cells_are_in_reading_order_under_either_naming_and_an_entered_exit_is_terminal():
    world = {"kind": "gridworld", "map": ". 8\n. #", "discount": 0.5, "living_reward": -1, "coordinates": "xy"}
    found = answer(world | {"exits": "entry"}, "best_policy")
    assert list(found["values"].items()) == [("(1,2)", 8), ("(2,2)", 0), ("(1,1)", 3)]
    assert list(found["q"]) == list(found["policy"]) == ["(1,2)", "(1,1)"]


def test_rounded_probabilities_are_divided_by_their_sum_and_the_document_says_so():
    states = {"a": {"x": [["end", "0.333", 3], ["end", "0.333", 6], ["end", "0.333", 9]]}, "end": {}}
    problem = {"kind": "mdp", "discount": 1, "states": states}
    assert answer(problem, "best_policy")["values"]["a"] == 6
    assert "divided" in prose(problem, "best_policy")


def test_a_name_that_may_be_misspelt_is_warned_of():
    problem = {"kind": "episodes", "discount": 1, "episodes": [[["home", "go", "park", 1]]]}
    listed = problem | {"actions": {"home": ["go"], "parc": ["go"]}}
    (warning,) = warnings_of(spec_text(listed, {"ask": "learn", "algorithm": "q_learning", "rate": 1}))
    assert "'park'" in warning
