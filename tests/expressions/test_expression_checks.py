"""An expression that hardly means what it says stops the spec where the doubt is, unless it is listed as meant."""

from fractions import Fraction

import pytest

import runner
from tests.helpers import answer, answers, refusal, spec_text, warnings_of

DRAWS = [
    {"names": ["x", "y"], "from": [1, 2, 3], "replace": True},
    {"names": ["c", "d"], "from": ["low", "mid", "high"], "replace": True},
    {"names": "flag", "from": [0, 1]},
    {"names": "card", "from": [2, 3, "low"]},
    {"names": "month", "from": ["09", 10]},
]
CHANCE = {"ask": "probability", "of": "A"}


def experiment(event):
    return {"kind": "experiment", "draws": DRAWS, "events": {"A": event}}


def checks(text):
    """Each message, with the text from where it points."""
    return [(told, text.split("\n")[place.line - 1][place.column - 1 :]) for place, told in refusal(text).faults]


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
        ("x != y != flag", "x may equal flag", "x !="),
        ("x != y != 1", "x may equal 1", "x !="),
        ("x != y != flag != card != x", "x may equal flag", "x !="),
        ("x > 2 == y > 2", "compares 2 with y", "x >"),
        ("x > 2 == true", "compares 2 with true", "x >"),
        ("x - y", "compare it", "x -"),
        ("abs(x - y)", "compare it", "abs"),
        ("3", "compare it", "3"),
        ("x in [1-3]", "range(1, 4)", "[1-"),
        ("[x, y] in [[1, 2], [2, 1, 3]]", "differ in length", "[2, 1, 3"),
        ("[x, c] in [[1, low], [low, 2]]", "never equal", "low, 2"),
        ("sorted([c, d]) == [mid, high]", "spelling", "[mid"),
        ("sorted([c, d]) == [c, d]", "spelling", "sorted"),
        ("month == 9", "starts with 0", "9"),
        ("count(9) == 1", "starts with 0", "9"),
    ],
)
def test_a_doubtful_event(event, cause, under):
    found = checks(spec_text(experiment(event), {"ask": "probability", "of": "A"}))
    assert any(cause in told and rest.startswith(under) for told, rest in found), found
    assert warnings_of(spec_text(experiment(event), CHANCE, meant=[event])) == []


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
        "x != y != flag != x",
        "1 != x != 3",
        "x == y != flag",
        "x == 1 == y",
        "1 < x <= y < 3",
        "x % 2",
        "x in [3-1]",
        "sorted([c, d]) == [low, mid]",
        "sorted([x, y]) == [x, y]",
        "month == '09' or month == 10",
        "x == 1  # a comment",
    ],
)
def test_a_sound_event(event):
    assert warnings_of(spec_text(experiment(event), {"ask": "probability", "of": "A"})) == []


def test_what_is_meant_is_read_as_python_reads_it():
    (found,) = answers(experiment("x != y != 1"), CHANCE, meant=["x != y != 1"])
    assert Fraction(found["p"]["A"]) == Fraction(sum(x != y != 1 for x in (1, 2, 3) for y in (1, 2, 3)), 9)


def test_a_doubt_that_shows_only_in_the_values_stops_every_solving():
    spec = runner.loads(spec_text(puzzle_keys({"row": ["no"]}, {"row": ["yes"]}, "not row[0]"), {"ask": "best_path"}))
    for _ in range(2):
        with pytest.raises(runner.SpecError, match="every word"):
            runner.solve(spec)


@pytest.mark.parametrize(
    "event", ["c == “low”", "c == ‘low’", "c == „low“", 'c == “low"', "c in [“low”] and d != 'é’'"]
)
def test_curly_quotes_are_read_as_straight_ones(event):
    problem = experiment(event) | {
        "draws": [{"names": "c", "from": ["low", "mid", "é’"]}, {"names": "d", "from": ["x"]}]
    }
    assert answer(problem, "probability", of="A")["p"] == {"A": "1/3"}


@pytest.mark.parametrize("style", "|>")
def test_a_comment_may_not_hide_the_lines_after_it(style):
    text = f"""
        title: T
        problem:
          kind: experiment
          draws: [{{names: x, from: [1, 2, 3]}}]
          events:
            A: {style}
              (x > 1) %s
              and x < 3 # not the greatest
        questions: {{a: {{ask: probability, of: A}}}}
    """
    ((place, told),) = refusal(text % "# not the least").faults
    assert place.line == 7 and "comment" in told
    assert warnings_of(text % "") == []


@pytest.mark.parametrize(
    ("requirement", "cause"),
    [("a != b != c", "a may equal c"), ("a == 1 or 2", "no condition"), ("a or b > 9", "not 0")],
)
def test_a_doubtful_requirement_of_a_variant(requirement, cause):
    variants = {"draw": dict.fromkeys("abc", "2..5"), "require": [requirement]}
    assert cause in str(refusal(spec_text(experiment("x == <<a>>"), CHANCE, variants=variants)))
    assert warnings_of(spec_text(experiment("x == <<a>>"), CHANCE, variants=variants, meant=[requirement])) == []


def test_a_doubtful_move_of_a_game():
    moves = {"take": {"if": "n == 1 or 2", "then": {"n": "n - 1"}}}
    game = {"kind": "game", "state": {"n": 3}, "moves": moves, "over": "n == 0", "value": 1}
    assert "no condition" in str(refusal(spec_text(game, {"ask": "best_move"})))


def puzzle_keys(state, then, goal, **action):
    problem = {"kind": "puzzle", "state": state, "words": ["yes", "no"], "goal": goal}
    return problem | {"actions": {"go": {"then": then} | action}}


def puzzle(state, then, goal, **action):
    return spec_text(puzzle_keys(state, then, goal, **action), {"ask": "best_path"})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (puzzle({"lit": "no"}, {"lit": "yes"}, "lit == yes", **{"if": "not lit"}), "every word"),
        (puzzle({"row": ["no"]}, {"row": ["yes"]}, "not row[0]"), "every word"),
        (puzzle({"lit": "no"}, {"lit": "yes"}, "lit == true"), "never equal"),
        (puzzle({"x": 0}, {"x": "1,5"}, "x == 1.5"), "decimal point"),
        (puzzle({"x": 0}, {"x": "n"}, "x == 2", **{"for": {"n": ["1-4"]}}), "range(1, 5)"),
    ],
)
def test_a_doubtful_rule(text, cause):
    assert cause in str(refusal(text))


@pytest.mark.parametrize(("first", "then"), [(0, "yes"), ("no", 1)])
def test_a_variable_may_hold_numbers_and_words(first, then):
    assert warnings_of(puzzle({"x": first}, {"x": then}, f"x == {then}", **{"if": f"x != {then}"})) == []


@pytest.mark.parametrize(
    ("event", "cause"),
    [("x > 10%", "percentage"), ("x > 1 000", "thousands"), ("x in [1 2]", "comma"), ("x in [1..2]", "range(")],
)
def test_an_expression_that_cannot_be_read_names_the_cause(event, cause):
    assert cause in str(refusal(spec_text(experiment(event), {"ask": "probability", "of": "A"})))


def test_two_variables_that_an_expression_cannot_tell_apart_are_refused():
    assert "already names" in str(refusal(puzzle({"fit": 0, "\ufb01t": 1}, {"fit": 1}, "fit == 1")))
