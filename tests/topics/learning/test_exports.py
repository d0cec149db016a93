"""What scikit-learn really exports, held to what its own model predicts."""

import random
from math import nan

import pytest
from sklearn.tree import DecisionTreeClassifier, export_text

import runner
from runner.course.solution import record
from runner.reading.errors import gathered_warnings
from tests.helpers import answer, spec_text, warnings_of


def fitted(points, labels, **options):
    model = DecisionTreeClassifier(random_state=0).fit(points, labels)
    names = [f"x{i}" for i in range(len(points[0]))]
    export = export_text(model, feature_names=names, max_depth=100, **options)
    return model, {"kind": "decision_tree", "target": "C", "sklearn": export}


def classified(folder, problem, points, labels):
    """The answer, each row's class, and the warnings. The cells are as Python prints them."""
    head = [*(f"x{i}" for i in range(len(points[0]))), "C"]
    lines = [head, *([*point, label] for point, label in zip(points, labels, strict=True))]
    (folder / "cases.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    with gathered_warnings() as warnings:
        solution = runner.solve(runner.loads(spec_text(problem, {"ask": "classify", "csv": "cases.csv"}), folder))
    return solution.answers["a"], list(record(solution).grounds["a"]["predictions"].values()), warnings


@pytest.mark.parametrize("seed", range(20))
def test_every_row_gets_the_model_s_class_or_there_is_a_warning(seed, tmp_path):
    dice = random.Random(seed)
    places = dice.choice([0, 1, 3])
    points = [[round(dice.uniform(-1, 1), places), dice.random() < 0.5, dice.randrange(50)] for _ in range(60)]
    labels = [dice.choice("abc") for _ in points]
    decimals = dice.choice([2, 8])
    model, problem = fitted(points, labels, decimals=decimals, show_weights=seed % 2 == 0, spacing=seed % 4 + 1)
    _, classes, warnings = classified(tmp_path, problem, points, labels)
    assert all("decimals=8" in warning for warning in warnings)
    assert classes == list(model.predict(points)) or (warnings and decimals == 2)


def test_a_rounded_threshold_is_warned_of_at_its_line(tmp_path):
    points, labels = [[0.012], [0.013], [0.014], [0.015]], list("aabb")
    _, rough = fitted(points, labels)
    found, _, (warning,) = classified(tmp_path, rough, points, labels)
    assert found["correct"] == 2 and "0.012, in row 2 of cases.csv" in warning
    text = "title: T\nquestions: {a: {ask: classify, values: {x0: %s}}}\nproblem:\n  kind: decision_tree\n  target: C\n"
    text += "  sklearn: |\n" + "".join(f"    {line}\n" for line in rough["sklearn"].splitlines())
    assert [warning[:12] for warning in warnings_of(text % 0.012)] == ["<spec>:7:16:"] and not warnings_of(text % 0.02)
    found, _, warnings = classified(tmp_path, fitted(points, labels, decimals=8)[1], points, labels)
    assert (found["correct"], warnings) == (4, [])


def test_thresholds_that_rounding_has_made_alike_are_warned_of():
    _, problem = fitted([[0.011], [0.012], [0.013]], list("aba"))
    assert ["rounding has made two alike" in each for each in warnings_of(spec_text(problem, {"ask": "rules"}))] == [
        True
    ]


@pytest.mark.parametrize(
    ("trained", "saved"),
    [
        ((0.0, 1.0), (0, 1)),
        ((0, 1), (0.0, 1.0)),
        ((False, True), (0, 1)),
        ((0, 1), ("FALSE", "TRUE")),
        (("<=5", ">5"),) * 2,
    ],
)
def test_a_class_is_known_however_its_number_is_spelled(trained, saved, tmp_path):
    found, _, warnings = classified(tmp_path, fitted([[1], [2]], trained)[1], [[1], [2]], saved)
    assert (found["correct"], warnings) == (2, [])


@pytest.mark.parametrize(
    ("saved", "cause"),
    [(["Small.", "Large"], "is 'Small' meant"), (["S", "Large"], "no row has the tree's class 'Small'")],
)
def test_a_true_class_that_the_tree_lacks_is_warned_of(saved, cause, tmp_path):
    found, _, (warning,) = classified(tmp_path, fitted([[1], [2]], ["Small", "Large"])[1], [[1], [2]], saved)
    assert found["correct"] == 1 and "cases.csv:2:2" in warning and cause in warning


def test_a_tree_that_was_fitted_with_gaps(tmp_path):
    points, labels = [[1], [2], [nan], [nan], [8], [9]], list("aabbcc")
    _, problem = fitted(points, labels)
    assert "<= inf" in problem["sklearn"]
    assert [rule["if"] for rule in answer(problem, "rules")["rules"]] == [
        ["x0 <= 5.00"],
        ["x0 > 5.00"],
        ["x0 is missing"],
    ]
    for gap in (nan, "", "NA"):
        assert classified(tmp_path, problem, [[1], [gap], [9]], "abc")[1] == list("abc")


def test_a_gap_is_refused_where_the_export_does_not_tell_its_way(tmp_path):
    tests = [
        "|--- x1 <= 5.00",
        "|   |--- x0 <= inf",
        "|   |   |--- class: a",
        "|   |--- x0 >  inf",
        "|   |   |--- class: b",
    ]
    tests += [
        "|--- x1 >  5.00",
        "|   |--- x0 <= 2.50",
        "|   |   |--- class: a",
        "|   |--- x0 >  2.50",
        "|   |   |--- class: c",
    ]
    problem = {"kind": "decision_tree", "target": "C", "sklearn": "\n".join(tests)}
    with pytest.raises(runner.SpecError, match=r"cases.csv:3:1: .*which way a missing x0 goes"):
        classified(tmp_path, problem, [[nan, 1], [nan, 9]], "bc")
