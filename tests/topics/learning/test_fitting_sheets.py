"""The sheets and keys of regression, descent, margins, boosting, merging and metrics, as their users meet them."""

import random

import pytest

import runner
from renderers.document import Result
from renderers.pictures.dendrogram import Dendrogram
from renderers.pictures.plot import Plot
from runner.marking.marker import Marker
from runner.marking.responses import Response
from runner.marking.verdicts import Verdict
from runner.reading.errors import Place
from tests.helpers import SPECS, answer, documents, everything_in, prose, refusal, save_workbook, spec_text, write_up
from tests.topics.learning.tables import random_rows, table

LINE = table([[1, 3], [2, 4], [4, 6], [5, 9]])
CLASSES = table([[1, "sun", "a"], [2, "fog", "b"], [4, "sun", "b"]])
POINTS = table([[1, 5, "b"], [1, 1, "a"], [4, 4, "b"], [2, 2, "a"], [5, 1, "b"]])


def mistakes(spec, label, response):
    """The blanks that are not right, by their verdicts."""
    marked = Marker(spec).mark(Response("s", "1", {label: as_typed(response)}, Place("s"))).questions[label]
    found = {}
    for each in marked.counted():
        if each.verdict is not Verdict.RIGHT:
            found.setdefault(str(each.verdict), []).append(each.slot.cell.name)
    return found


def as_typed(value):
    if isinstance(value, dict):
        return {key: as_typed(each) for key, each in value.items()}
    return [*map(as_typed, value)] if isinstance(value, list) else str(value)


def loaded(problem, ask, **keys):
    return runner.loads(spec_text(problem, {"ask": ask} | keys), SPECS)


def rounds(*each):
    return [dict(zip(("errors", "stump", "error", "alpha", "weights"), one, strict=True)) for one in each]


@pytest.mark.parametrize(
    ("example", "label", "response"),
    [
        (
            "kettle",
            "a",
            {
                "equations": [[4, 12, 22], [12, 46, 80]],
                "weights": [1.3, 1.4],
                "outputs": [2.7, 4.1, 6.9, 8.3],
                "error": 1.4,
                "prediction": 5.5,
            },
        ),
        (
            "kettle",
            "c",
            {
                "steps": [
                    {"outputs": [1, 2], "gradient": [-2, -3], "weights": [0.2, 1.3]},
                    {"outputs": [5.4, 6.7], "gradient": [-1.45, -6.95], "weights": [0.345, "2.00"]},
                ]
            },
        ),
        ("moths", "a", {"weights": [-5, 1, 1], "support": "4, 1, 5", "width": 1.41}),
        (
            "moths",
            "b",
            {
                "correct": 5,
                "rounds": rounds(
                    ([0.2, 0.2, 0.4], "spots>3", 0.2, 0.693, [0.5, 0.125, 0.125, 0.125, 0.125]),
                    ([0.5, 0.125, 0.25], "Bands > 3", 0.125, 0.973, [0.286, 0.0714, 0.0714, 0.0714, 0.5]),
                    ([0.286, 0.5, 0.143], "Spots <6", 0.143, 0.895, [0.167, "0.250", 0.0417, "0.250", 0.292]),
                ),
            },
        ),
        (
            "moths",
            "c",
            {
                "steps": [
                    {"outputs": [0.622], "gradient": [-0.378, -0.378, -1.89], "weights": [-1.81, 0.189, 1.45]},
                    {"outputs": [0.457], "gradient": [0.457, 0.457, 0.457], "weights": [-2.04, -0.0395, 1.22]},
                ]
            },
        ),
        (
            "birdsong",
            "a",
            {
                "accuracy": "68%",
                "precision": {"robin": 0.8, "wren": 0.6, "dunnock": 0.6},
                "recall": {"robin": 0.8, "wren": 0.833, "dunnock": 0.25},
                "f1": {"robin": 0.8, "wren": 0.698, "dunnock": 0.353},
            },
        ),
    ],
)
def test_a_student_who_rounds_at_every_step_is_right(example, label, response):
    assert mistakes(runner.load(SPECS / f"{example}.yaml"), label, response) == {}


@pytest.mark.parametrize("method", ["single", "complete", "average"])
@pytest.mark.parametrize("seed", range(2))
def test_merges_follow_from_a_wrong_distance(method, seed):
    """The student's table of distances is that of another table of rows, with ties in it."""
    keys = {"linkage": method, "distance": "manhattan", "clusters": 2}
    own, other = (table(random_rows(random.Random(2 * seed + i), 5, 2, range(4))) for i in range(2))
    found = mistakes(loaded(own, "agglomerate", **keys), "a", answer(other, "agglomerate", **keys))
    assert {name.split(".")[0] for name in found["wrong"]} == {"distances"}
    assert any(name.endswith(".rows") for name in found["follows"])


def test_a_margin_follows_from_a_wrong_weight():
    response = {"weights": [-6.5, 2, 1], "support": [1, 4], "width": 0.894}
    found = mistakes(loaded(POINTS, "margin", positive="b"), "a", response)
    assert found == {"wrong": ["weights.2"], "follows": ["weights.1", "support", "width"]}


def test_a_small_update_must_be_made():
    """The bias goes from 1.2 to 1.208, which is within the usual tolerance."""
    spec = loaded(LINE, "descend", rate=0.02, weights=[1.2, 1.3], marks={"weights": 1})
    assert mistakes(spec, "a", {"weights": [1.21, 1.33]}) == {}
    assert mistakes(spec, "a", {"weights": [1.2, 1.3]}) == {"wrong": ["weights.1", "weights.2"]}


def test_none_is_right_where_there_is_no_answer():
    crossed = loaded(table([[0, "a"], [1, "b"], [2, "a"]]), "margin", positive="b")
    assert mistakes(crossed, "a", {"weights": ["none", "none"], "support": "none", "width": "none"}) == {}
    hopeless = loaded({"kind": "confusion", "counts": {"p": {"q": 2}, "q": {"q": 6}}}, "metrics", positive="p")
    for f1 in (0, "none"):
        assert (
            mistakes(hopeless, "a", {"accuracy": 0.75, "precision": {"p": "none"}, "recall": {"p": 0}, "f1": {"p": f1}})
            == {}
        )
    perfect = loaded(table([[0, "a"], [1, "b"]]), "boost", positive="b", rounds=2)
    assert mistakes(perfect, "a", {"rounds": rounds(([1, 0], "x0>0.5", 0, "∞", [])), "correct": 2}) == {}


def test_a_file_s_metrics_are_those_of_its_confusion_table():
    tree = {
        "kind": "decision_tree",
        "target": "Outcome",
        "tree": {"if": "Night < 4", "then": "failed", "else": "thrived"},
    }

    def classified(**keys):
        return runner.solve(loaded(tree, "classify", csv="seedlings-new.csv", **keys)).answers["a"]

    plain = classified()
    measured = answer({"kind": "confusion", "counts": plain["confusion"]}, "metrics")
    assert "accuracy" not in plain
    counted = {"ask": "classify", "csv": "seedlings-new.csv"}
    spec = runner.loads(spec_text(tree, counted, counted | {"marks": {"recall": 1}}), SPECS)
    slipped = plain["confusion"] | {"failed": {"failed": 1, "thrived": 3}}
    response = as_typed({"a": {"confusion": slipped}, "b": {"recall": {"failed": "1/4"}}})
    marked = Marker(spec).mark(Response("s", "1", response, Place("s")))
    assert marked.questions["b"].cells["recall", "failed"].verdict is Verdict.FOLLOWS
    assert (
        classified(metrics=True)
        == classified(marks={"f1": 1})
        == classified(expect={"accuracy": 1})
        == measured | plain
    )


def test_a_target_of_numbers_is_no_column_of_classes(tmp_path):
    rows = [[i % 7, f"{i}.5"] for i in range(1100)] + [[1, "1.50"]]
    assert answer(table(rows), "regress")["weights"]
    assert "1,000 classes" in str(refusal(spec_text(table(rows), {"ask": "learn_tree"})))
    assert "classes are" not in prose(LINE, "regress") and "classes are" in prose(LINE, "nearest", values={"x0": 1})
    save_workbook(tmp_path / "t.xlsx", data=[["x", "y"], [1, 0.5], [3, 1.5]])
    (tmp_path / "t.tsv").write_text("x\ty\n1\t0.5\n3\t1.5\n")
    (tmp_path / "t.csv").write_text("x;y\n1;0,5\n3;1,5\n")
    for name in ("t.xlsx", "t.tsv", "t.csv"):
        spec = runner.loads(spec_text({"kind": "data", "csv": name, "target": "y"}, {"ask": "regress"}), tmp_path)
        assert runner.solve(spec).answers["a"]["weights"] == [0, "1/2"]


@pytest.mark.parametrize(
    ("problem", "question", "message"),
    [
        (POINTS, {"ask": "regress"}, "row 1, column C: a linear model predicts numbers"),
        (table([[1, 2], [2, "NA"]]), {"ask": "regress"}, "skip_incomplete"),
        (LINE | {"target": None}, {"ask": "regress"}, "a column of numbers to predict"),
        (LINE | {"categories": "C"}, {"ask": "regress"}, "cannot be under 'categories'"),
        (LINE, {"ask": "regress", "values": {}}, "needs a value for 'x0'"),
        (LINE, {"ask": "descend", "rate": 9, "steps": 500}, "at step 49 a weight passes"),
        (LINE, {"ask": "descend", "rate": 0.1, "steps": 10**9}, "make 'steps' or 'batch' smaller"),
        (LINE, {"ask": "descend", "rate": 1, "batch": 5}, "only 4 rows"),
        (LINE, {"ask": "descend", "rate": 1, "batch": "some"}, "'all' or a number of rows"),
        (LINE, {"ask": "descend", "rate": 1, "weights": [1]}, "needs 2 weights"),
        (POINTS, {"ask": "descend", "rate": 1, "model": "logistic"}, "needs 'positive'"),
        (POINTS, {"ask": "descend", "rate": 1, "positive": "b"}, "add 'model: logistic'"),
        (table([[1, "a"], [2, "a"]]), {"ask": "margin", "positive": "a"}, "nothing to tell apart"),
        (CLASSES, {"ask": "margin", "positive": "a"}, "'x1' has categories"),
        *(
            (CLASSES, {"ask": "boost", "positive": "a", "rounds": 1, "stumps": stumps}, message)
            for stumps, message in [
                ("x0", "cannot read the stump"),
                ("C = a", "no column that is learned from"),
                ("x1 < sun", "with = or !="),
                ("x1 = suny", "did you mean 'sun'"),
                ("1 < x0 < 3", "no column"),
                ("x0 < big", "in the stump"),
                (["x0 < 2", "x0<2.0"], "twice"),
            ]
        ),
        (table([[1, "a"], [1, "b"]]), {"ask": "boost", "positive": "a", "rounds": 1}, "no stump divides"),
        (table([[1, "a"]]), {"ask": "agglomerate"}, "nothing to merge"),
        (table([[i % 9, "a"] for i in range(900)]), {"ask": "agglomerate"}, "use fewer rows"),
        (POINTS, {"ask": "agglomerate", "clusters": 6}, "only 5 rows"),
        ({"kind": "confusion", "counts": {"p": {"p": 0}}}, {"ask": "metrics"}, "has no cases"),
        ({"kind": "confusion", "counts": {"spam": {"Spam": 3}}}, {"ask": "metrics"}, "different classes"),
        ({"kind": "confusion", "counts": {"p": {"p": 1}}}, {"ask": "metrics", "positive": "q"}, "no class 'q'"),
        ({"kind": "confusion", "counts": {"p": {"p": 1}}}, {"ask": "rules"}, "metrics"),
        (POINTS, {"ask": "classify", "values": {"x0": 1}, "metrics": True}, "need a 'csv'"),
    ],
)
def test_what_is_refused(problem, question, message):
    assert message in str(refusal(spec_text(problem, question)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "width", "bias"), [(2, 1, True), (5, 1, False), (6, 2, True), (35, 2, False), (4, 14, True)]
)
def test_every_shape_of_table_has_a_key_and_a_sheet(size, width, bias):
    rows = random_rows(random.Random(size), size, width, [-2, -0.5, 0, 1, 3], [0, 1])
    rows[0][0], rows[0][-1], rows[1][0], rows[1][-1] = 0, 0, 1, 1
    questions = [
        {"ask": "regress", "bias": bias},
        {"ask": "descend", "bias": bias, "rate": 0.1, "steps": size, "batch": 2},
        {"ask": "descend", "bias": bias, "rate": 1, "steps": 2, "model": "logistic", "positive": 1},
        {"ask": "margin", "bias": bias, "positive": 1},
        {"ask": "boost", "positive": 1, "rounds": size},
        {"ask": "agglomerate", "linkage": "average", "clusters": 2},
    ]
    text = spec_text(table(rows), *questions)
    assert documents(text, "md")["doc.md"].decode().count("Answer") == len(questions)
    assert documents(text, "md", detail="brief")


def test_the_figures_show_the_answers():
    def last(kind, ask, **keys):
        blocks = write_up(POINTS, ask, **keys)
        assert isinstance(blocks[-1], Result)
        return next(each for each in everything_in(blocks) if isinstance(each, kind))

    lines = last(Plot, "margin", positive="b").boundaries
    assert sorted((each.constant, each.x_weight, each.y_weight) for each in lines) == [
        (-6, 1, 1),
        (-5, 1, 1),
        (-4, 1, 1),
    ]
    (region,) = last(Plot, "boost", positive="b", rounds=3, stumps=["x0 > 3", "x1 > 3", "x0 < 6"]).regions
    for x, y, name in POINTS["rows"]:
        assert any(a < x < b and c < y < d for (a, b), (c, d) in region.boxes) == (name == "b")
    joins = last(Dendrogram, "agglomerate", distance="manhattan", linkage="complete").joins
    assert [(each.left, each.right, each.height) for each in joins] == [(1, 3, 2), (0, 5, 4), (2, 4, 4), (6, 7, 8)]


def test_anything_in_them_can_be_drawn():
    problem = table([["<<x>>", 5, "b"], [1, 1, "a"], [4, 4, "b"], [2, 2, "a"]])
    draws = {"x": "1..5", "rule": ["label", "error"], "link": ["single", "average"], "batch": [1, "all"]}
    questions = [
        {"ask": "perceptron", "positive": "b", "rule": "<<rule>>", "passes": 1},
        {"ask": "boost", "positive": "b", "rounds": 2, "stumps": ["x0 > <<x>>", "x1 < <<x>>"]},
        {"ask": "agglomerate", "linkage": "<<link>>"},
        {"ask": "descend", "model": "logistic", "positive": "b", "rate": "1/<<x>>", "batch": "<<batch>>"},
    ]
    text = spec_text(problem, *questions, variants={"draw": draws})
    rules = set()
    for name in "ABCDEF":
        spec = runner.loads(text, variant=name)
        plain = spec_text(problem, *questions)
        for key, value in spec.drawn.items():
            plain = plain.replace(f"<<{key}>>", str(value))
        assert runner.solve(spec).answers == runner.solve(runner.loads(plain)).answers
        rules.add(spec.drawn["rule"])
    assert rules == {"label", "error"}


def test_after_a_perfect_stump_the_weights_may_be_left_empty_or_copied():
    spec = runner.loads(spec_text(table([[1, "a"], [2, "b"]]), {"ask": "boost", "positive": "a", "rounds": 1}))
    scheme = Marker(spec).schemes["a"]
    key = {slot.cell.name: slot.key for slot in scheme.slots.values() if slot.is_needed} | {"rounds.1.alpha": "inf"}
    for weights in ({}, {"rounds.1.weights.1": "1/2", "rounds.1.weights.2": "0.5"}):
        assert mistakes(spec, "a", key | weights) == {}
