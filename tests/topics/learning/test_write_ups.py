"""The facts that the working states, the forms' rules, and what `diff` sees."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest

import runner
from renderers import document as d
from runner.exercise.answer import VOID
from runner.exercise.follow_through import apply
from runner.solutions.solution import answers_of, write_ups
from tests.helpers import SPECS, documents, everything_in, spec_text, states, write_up
from tests.topics.learning.tables import case, random_rows, table

POINTS = table([[1, 1, "a"], [3, 2, "b"], [2, 4, "b"], [2, 3, "a"]])


def cells(blocks):
    return [
        d.plain(cell)
        for part in everything_in(blocks)
        if isinstance(part, d.Table)
        for row in part.rows
        for cell in row
    ]


def test_a_tree_s_working_has_each_gain_and_says_why_each_leaf_is_one():
    rows = [["p", "u", "a"], ["p", "v", "b"], ["p", "v", "a"], ["p", "v", "b"], ["q", "u", "c"], ["q", "w", "c"]]
    blocks = write_up(table(rows), "learn_tree", measure="gini")
    assert "(4/6)·0.5 + (2/6)·0 ≈ 0.3333" in cells(blocks) and "0.6667 − 0.3333 ≈ 0.3333" in cells(blocks)
    assert states(blocks, branch="x1\xa0=\xa0v", verdict="b")
    assert states(blocks, branch="x1\xa0=\xa0w", verdict="a")
    assert states(blocks, leaves="4 leaves", correct=5, rows="6 rows")


def test_ties_are_told_of_only_where_there_are_some():
    assert states(write_up(table([[0, 0, "a"], [1, 1, "b"]]), "learn_tree"), tied="x0 and x1", chosen="x0")
    assert states(write_up(POINTS, "nearest", values=case(2, 2)), taken=2, passed=4)
    assert not states(write_up(POINTS, "nearest", values=case(2, 2), k=2), taken=4)
    assert states(write_up(POINTS, "k_means", centres=[[1, 1], [3, 5]]), tied=4)
    assert states(write_up(POINTS, "naive_bayes", values=case(2)), tied="a and b", verdict="a")


def test_each_step_has_its_arithmetic():
    steps = cells(write_up(POINTS, "perceptron", positive="b", passes=1))
    assert "(−1)·1 + (−1)·3 + (−1)·2 = −6" in steps and "w + (1, 3, 2) = (0, 2, 1)" in steps
    assert "|2 − 0| + |4 − 1| = 5" in cells(write_up(POINTS, "nearest", values=case(0, 1), distance="manhattan"))
    smoothed = cells(write_up(POINTS, "naive_bayes", values=case(9), smoothing=1))
    assert "(0+1)/(2+1·4)=1/6" in [cell.replace(" ", "") for cell in smoothed]


def test_a_learned_tree_is_drawn_once():
    asked = [{"ask": "learn_tree"}, {"ask": "rules"}, {"ask": "rules", "depth": 0}]
    blocks = write_ups(runner.solve(runner.loads(spec_text(POINTS, *asked))))
    assert states(blocks["b"], question="a") and not states(blocks["c"], question="a")
    assert [any(isinstance(block, d.Figure) for block in blocks[label]) for label in "bc"] == [False, True]


def test_a_branch_that_nothing_reaches_is_pointed_out():
    tree = {"if": "x < 1", "then": {"if": "x >= 1", "then": "never", "else": "low"}, "else": "high"}
    blocks = write_up({"kind": "decision_tree", "target": "C", "tree": tree}, "rules")
    assert [states(blocks, unreachable=rule) for rule in (1, 2, 3)] == [True, False, False]


def test_a_note_for_the_teacher_is_in_the_key_alone():
    text = (SPECS / "raisins.yaml").read_text(encoding="utf-8")
    pages = [documents(text, "md", questions_only=sheet)["doc.md"] for sheet in (False, True)]
    assert [b"figure was lost" in page for page in pages] == [True, False]


def random_questions(dice, width, size):
    point = [dice.randint(0, 3) for _ in range(width)]
    return [
        {"ask": "learn_tree", "measure": dice.choice(["entropy", "gini"]), "depth": dice.choice([0, 2, 9])},
        {"ask": "naive_bayes", "values": case(*point), "smoothing": dice.choice([0, 0.5])},
        {
            "ask": "nearest",
            "values": case(*point),
            "k": dice.randint(1, size),
            "distance": dice.choice(["euclidean", "hamming"]),
        },
        {
            "ask": "perceptron",
            "positive": "a",
            "passes": dice.choice([1, 9]),
            "zero": dice.choice(["mistake", "negative"]),
        },
        {"ask": "k_means", "centres": [point, [0] * width, [9] * width], "iterations": dice.choice([2, None])},
        {"ask": "rules", "measure": "entropy", "depth": None},
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "width"), [(1, 1), (2, 2), (6, 2), (9, 1), (14, 3), (8, 7), (60, 2), (35, 18)])
def test_any_table_is_written_up_and_its_rules_give_the_key_s_values(size, width):
    for seed in range(3):
        dice = random.Random(seed)
        rows = random_rows(dice, size, width, [0, 1, 2, -1.5], "abcdefgh"[: 2 + 3 * seed])
        rows[0][-1] = "a"
        text = spec_text(table(rows), *random_questions(dice, width, size))
        assert documents(text, "md")["doc.md"].count(b"\n") < 1500
        spec = runner.loads(text)
        for part, key in zip(spec.parts, answers_of(runner.solve(spec)).values(), strict=True):
            for cell in part.question.form(part.problem).cells():
                value = key.at(cell.path)
                if cell.rule and value not in (VOID, None) and VOID not in map(key.at, cell.rule.sources()):
                    follows = apply(cell.rule, key.at)
                    assert follows == value or abs(follows - value) < Fraction(1, 10**20), (part.label, cell.name)


@pytest.mark.parametrize(
    ("question", "slip", "path", "follows"),
    [
        ({"ask": "learn_tree", "measure": "gini"}, {("impurity",): 1}, ("gains", "x0"), Fraction(2, 3)),
        ({"ask": "naive_bayes", "values": case(2)}, {("priors", "a"): 1}, ("scores", "a"), Fraction(1, 2)),
        ({"ask": "nearest", "values": case(2, 2)}, {("distances", 1): 0}, ("class",), "a"),
        ({"ask": "perceptron", "positive": "b"}, {("steps", 2, "activation"): 5}, ("steps", 2, "weights", 2), -1),
        (
            {"ask": "k_means", "centres": [[1, 1], [3, 4]]},
            {("iterations", 1, "nearest", 2): "1"},
            ("iterations", 1, "centres", 1, 1),
            2,
        ),
    ],
)
def test_a_slip_is_carried_forward(question, slip, path, follows):
    spec = runner.loads(spec_text(POINTS, question))
    key = answers_of(runner.solve(spec))["a"]
    (cell,) = (cell for cell in spec.parts[0].form.cells() if cell.path == path)
    assert apply(cell.rule, lambda at: slip.get(at, key.at(at))) == follows != key.at(path)


@pytest.mark.parametrize("padding", [0, 2500])
def test_predictions_that_flip_and_keep_the_total_are_a_change(padding, cli):
    Path("x.csv").write_text("x,y\n0,1\n1,0\n" + "0,0\n" * padding)
    for name in "xy":
        tree = {"kind": "decision_tree", "target": "C", "tree": {"if": f"{name} < 1", "then": "low", "else": "high"}}
        Path(f"{name}.yaml").write_text(spec_text(tree, {"ask": "classify", "csv": "x.csv"}))
    assert cli("solve", "x.yaml", "--json").out == cli("solve", "y.yaml", "--json").out
    status, out, _ = cli("diff", "x.yaml", "y.yaml")
    assert status == 1 and ("some rows" if padding else "row 1 is classified as high, not low") in out
    assert cli("check", "--accept", "x.yaml").status == cli("check", "x.yaml").status == 0
    Path("x.yaml").write_text(Path("y.yaml").read_text())
    assert cli("check", "x.yaml").status == 1


def test_a_threshold_that_is_only_spelled_differently_is_no_change(cli):
    for name, low, high in (("a", "1.5", "20"), ("b", "1.50", "2e1"), ("c", "1.51", "20")):
        tree = {"if": f"x > {low}", "then": {"if": f"x <= {high}", "then": "p", "else": "q"}, "else": "r"}
        Path(f"{name}.yaml").write_text(
            spec_text({"kind": "decision_tree", "target": "C", "tree": tree}, {"ask": "rules"})
        )
    assert [cli("diff", "a.yaml", other).status for other in ("b.yaml", "c.yaml")] == [0, 1]


def test_a_new_example_brings_its_files(cli):
    assert cli("new", "seedlings").status == 0 and "52 of 60 rows" in cli("solve", "seedlings.yaml").out
    Path("seedlings.csv").write_text("mine")
    assert cli("new", "seedlings", "other").status == 2 and Path("seedlings.csv").read_text() == "mine"


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("Hardened = no, Night <= 4", "right"),
        ("night≤4 and hardened=no", "right"),
        ("Hardened = yes, Night <= 4", "wrong"),
        ("Hardened = no, Night < 4.5", "unread"),  # another threshold may part the rows alike, so a grader decides
    ],
)
def test_a_rule_is_marked_as_students_type_it(typed, verdict, cli):
    Path("s.json").write_text(json.dumps({"answers": {"c": {"rules": [{"if": typed}]}}}))
    marked = json.loads(cli("mark", SPECS / "seedlings.yaml", "s.json", "--json").out)
    assert marked["students"]["s"]["questions"]["c"]["cells"]["rules.1.if"]["verdict"] == verdict
