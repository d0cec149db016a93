"""What scikit-learn really exports, held to what its own model predicts."""

import random
from math import nan

import pytest
from sklearn.tree import DecisionTreeClassifier, export_text

import runner
from runner.solutions.solution import record
from tests.helpers import answer, refusal, spec_text, warnings_of


def fitted(points, labels, **options):
    model = DecisionTreeClassifier(random_state=0).fit(points, labels)
    names = [f"x{i}" for i in range(len(points[0]))]
    export = export_text(model, feature_names=names, max_depth=100, **options)
    return model, {"kind": "decision_tree", "target": "C", "sklearn": export}


def classified(folder, problem, points, labels, **keys):
    """The answer and each row's class. The cells are as Python prints them."""
    head = [*(f"x{i}" for i in range(len(points[0]))), "C"]
    lines = [head, *([*point, label] for point, label in zip(points, labels, strict=True))]
    (folder / "cases.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in lines))
    solution = runner.solve(runner.loads(spec_text(problem, {"ask": "classify", "csv": "cases.csv"}, **keys), folder))
    return solution.answers["a"], list(record(solution).grounds["a"]["predictions"].values())


@pytest.mark.parametrize("seed", range(20))
def test_every_row_gets_the_model_s_class_or_a_rough_export_is_refused(seed, tmp_path):
    dice = random.Random(seed)
    places = dice.choice([0, 1, 3])
    points = [[round(dice.uniform(-1, 1), places), dice.random() < 0.5, dice.randrange(50)] for _ in range(60)]
    labels = [dice.choice("abc") for _ in points]
    decimals = dice.choice([2, 8])
    model, problem = fitted(points, labels, decimals=decimals, show_weights=seed % 2 == 0, spacing=seed % 4 + 1)
    try:
        assert classified(tmp_path, problem, points, labels)[1] == list(model.predict(points))
    except runner.SpecError as error:
        assert decimals == 2 and all("decimals=8" in message for _, message in error.faults)


def test_a_value_within_a_threshold_s_rounding_is_refused_at_that_line(tmp_path):
    points, labels = [[0.012], [0.013], [0.014], [0.015]], list("aabb")
    _, rough = fitted(points, labels)
    with pytest.raises(runner.SpecError, match=r"0.012, in row 2 of cases.csv"):
        classified(tmp_path, rough, points, labels)
    assert classified(tmp_path, rough, points, labels, meant=["0.01"])[0]["correct"] == 2
    assert classified(tmp_path, fitted(points, labels, decimals=8)[1], points, labels)[0]["correct"] == 4
    text = "title: T\nquestions: {a: {ask: classify, values: {x0: %s}}}\nproblem:\n  kind: decision_tree\n  target: C\n"
    text += "  sklearn: |\n" + "".join(f"    {line}\n" for line in rough["sklearn"].splitlines())
    assert str(refusal(text % 0.012)).startswith("<spec>:7:16:") and not warnings_of(text % 0.02)


def test_rounding_that_cannot_change_a_row_s_class_is_no_doubt(tmp_path):
    export = "|--- x0 <= 0.01\n|   |--- class: a\n|--- x0 >  0.01\n|   |--- class: a\n"
    assert classified(tmp_path, {"kind": "decision_tree", "target": "C", "sklearn": export}, [[0.012]], "a")[1] == ["a"]


def test_a_value_on_a_threshold_that_is_printed_in_full(tmp_path):
    model, problem = fitted([[4], [6]], list("ab"), decimals=8)
    assert classified(tmp_path, problem, [[5]], "a")[1] == list(model.predict([[5]]))


def test_thresholds_that_rounding_has_made_alike_are_refused():
    _, problem = fitted([[0.011], [0.012], [0.013]], list("aba"))
    assert "rounding has made two alike" in str(refusal(spec_text(problem, {"ask": "rules"})))


@pytest.mark.parametrize(
    ("trained", "saved"),
    [
        ((0.0, 1.0), (0, 1)),
        ((0, 1), (0.0, 1.0)),
        ((False, True), (0, 1)),
        ((0, 1), ("FALSE", "TRUE")),
        (("<=5", ">5"),) * 2,
        (("<=5", ">5"), ("<=5.", ">5.")),
    ],
)
def test_a_class_is_known_however_it_is_spelled(trained, saved, tmp_path):
    assert classified(tmp_path, fitted([[1], [2]], trained)[1], [[1], [2]], saved)[0]["correct"] == 2


@pytest.mark.parametrize(
    ("saved", "cause"),
    [("Smal", "if 'Small' is meant"), ("S", "no row has the tree's class 'Small'"), ("NA", "skip_incomplete")],
)
def test_a_true_class_that_may_stand_for_one_of_the_tree_s_is_refused(saved, cause, tmp_path):
    problem = fitted([[1], [2]], ["Small", "Large"])[1]
    with pytest.raises(runner.SpecError, match=f"cases.csv:2:2: .*{cause}"):
        classified(tmp_path, problem, [[1], [2]], [saved, "Large"])
    assert classified(tmp_path, problem, [[1], [2]], [saved, "Large"], meant=[saved])[0]["correct"] == 1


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
