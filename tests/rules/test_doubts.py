"""An expression that hardly means what it says keeps its answer, and gets a warning where the doubt is."""

import pytest

from tests.helpers import answer, refusal, spec_text, warnings_of

DRAWS = [
    {"names": ["x", "y"], "from": [1, 2, 3], "replace": True},
    {"names": ["c", "d"], "from": ["low", "mid", "high"], "replace": True},
    {"names": "flag", "from": [0, 1]},
    {"names": "card", "from": [2, 3, "low"]},
]


def experiment(event):
    return {"kind": "experiment", "draws": DRAWS, "events": {"A": event}}


def doubts(text):
    """Each warning, with the text from where it points."""
    places = [(warning, *map(int, warning.split(":")[1:3])) for warning in warnings_of(text)]
    return [(warning, text.split("\n")[line - 1][column - 1 :]) for warning, line, column in places]


@pytest.mark.parametrize(
    ("event", "cause", "under"),
    [
        ("x == 1 or 2", "no condition", "2"),
        ("x == 1 or -2 or 3", "no condition", "-2"),
        ("x != 1 and 2", "no condition", "2"),
        ("x == (1 or 2)", "no condition", "1"),
        ("any(n == 1 or 2 for n in [x, y])", "no condition", "2"),
        ("x or y == 3", "not 0", "x"),
        ("(x or y) == 3", "one of its parts", "x or"),
        ("x != 1 or x != 2", "neither", "x != 1"),
        ("not c", "every word counts as true", "c"),
        ("c and x > 1", "every word counts as true", "c"),
        ("not card", "every word counts as true", "card"),
        ("(1 if c else 0) == 1", "every word counts as true", "c"),
        ("all([c, d])", "every word counts as true", "[c"),
        ("any(w for w in [c, d])", "every word counts as true", "w for"),
        ("c >= mid", "spelling", "c >="),
        ("c < d", "spelling", "c <"),
        ("max(c, d) == high", "spelling", "max"),
        ("all(w > low for w in [c, d])", "spelling", "w >"),
        ("sorted([c, d])[0] == low", "spelling", "sorted"),
        ("count(x > 1) == 2", "one value", "x >"),
        ("c == 1", "never equal", "1"),
        ("c == true", "never equal", "true"),
        ("x in [1, low]", "never equal", "low"),
        ("x == [1, 2]", "write 'in'", "[1"),
        ("c in (low)", "letters", "low"),
        ("x in [1,000, 2]", "thousands", "[1"),
    ],
)
def test_a_doubtful_event(event, cause, under):
    found = doubts(spec_text(experiment(event), {"ask": "probability", "of": "A"}))
    assert any(cause in warning and rest.startswith(under) for warning, rest in found), found


@pytest.mark.parametrize(
    "event",
    [
        "x == 1 or x == 2",
        "flag and x > 1",
        "not flag",
        "x != 1 or y != 2",
        "(x > 1 or y > 1) == (flag == 1)",
        "(flag or 5) + x == 6",
        "card == 2 or card == low",
        "sorted([c, d]) == sorted([low, mid])",
        "(x, y) in [(1,2), (2,1)]",
        "max(x,2) < y",
        "x in [1,2,3]",
    ],
)
def test_a_sound_event(event):
    assert warnings_of(spec_text(experiment(event), {"ask": "probability", "of": "A"})) == []


@pytest.mark.filterwarnings("ignore")
def test_the_answer_stands():
    assert answer(experiment("x == 1 or 2"), "probability", of="A")["p"] == {"A": 1}


def puzzle(state, then, goal, **action):
    problem = {"kind": "puzzle", "state": state, "words": ["yes", "no"], "goal": goal}
    return spec_text(problem | {"actions": {"go": {"then": then} | action}}, {"ask": "best_path"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (puzzle({"lit": "no"}, {"lit": "yes"}, "lit == yes", **{"if": "not lit"}), "every word"),
        (puzzle({"row": ["no"]}, {"row": ["yes"]}, "not row[0]"), "every word"),
        (puzzle({"lit": "no"}, {"lit": "yes"}, "lit == true"), "never equal"),
        (puzzle({"x": 0}, {"x": "1,5"}, "x == 1.5"), "decimal point"),
    ],
)
def test_a_doubtful_rule(text, cause):
    assert cause in "".join(warnings_of(text))


@pytest.mark.parametrize(("first", "then"), [(0, "yes"), ("no", 1)])
def test_a_variable_may_hold_numbers_and_words(first, then):
    assert warnings_of(puzzle({"x": first}, {"x": then}, f"x == {then}", **{"if": f"x != {then}"})) == []


@pytest.mark.parametrize(
    ("event", "cause"), [("x > 10%", "percentage"), ("x > 1 000", "thousands"), ("x in [1 2]", "comma")]
)
def test_an_expression_that_cannot_be_read_names_the_cause(event, cause):
    assert cause in str(refusal(spec_text(experiment(event), {"ask": "probability", "of": "A"})))


def test_two_variables_that_an_expression_cannot_tell_apart_are_refused():
    assert "already names" in str(refusal(puzzle({"fit": 0, "\ufb01t": 1}, {"fit": 1}, "fit == 1")))
