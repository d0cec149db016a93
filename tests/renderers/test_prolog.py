"""The generated Prolog, in real SWI-Prolog."""

import random
import subprocess
from itertools import product

import pytest

from runner.reading.ambiguity import taking_as_meant
from tests.helpers import SPECS, answer, documents, spec_text, tool

CLASSES = ["Besni", "it's", "part-cloudy", "a\\b", "1", "Zürich", "halt", "X :- halt."]
CATEGORIES = ["Sunny", "it's wet", "2"]
THRESHOLDS = ["-1", "0", "0.1", "2.50", "1e2"]
VALUES = ["-2", "-1", "0", "0.05", "0.1", "0.1000001", "2.5", "3", "100", "100.5"]


@pytest.fixture(autouse=True)
def names_are_alike_on_purpose():
    with taking_as_meant(["x", "X", "a b"]):
        yield


def swipl(path, *arguments, typed=""):
    done = subprocess.run(
        [tool("swipl"), *arguments, path], input=typed, capture_output=True, encoding="utf-8", timeout=60
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def program(text, folder):
    (path := folder / "tree.pl").write_bytes(documents(text, "md")["doc_files/doc.pl"])
    return path


def random_tree(dice, depth):
    if not depth or (depth < 3 and dice.random() < 0.3):
        return dice.choice(CLASSES)
    if dice.random() < 0.25:
        return {"split": "the sky", "cases": {case: random_tree(dice, depth - 1) for case in CATEGORIES}}
    test = f"{dice.choice(['x', 'X'])} {dice.choice(['<', '<=', '>', '>='])} {dice.choice(THRESHOLDS)}"
    return {"if": test, "then": random_tree(dice, depth - 1), "else": random_tree(dice, depth - 1)}


def walked(tree, case):
    while not isinstance(tree, str):
        if "split" in tree:
            tree = tree["cases"][case["the sky"]]
        else:
            tree = tree["then" if eval(tree["if"], {name: float(case[name]) for name in "xX"}) else "else"]
    return tree


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_exactly_one_class_for_any_input_and_the_same_as_python(seed, tmp_path):
    problem = {"kind": "decision_tree", "target": "C", "tree": random_tree(dice := random.Random(seed), 4)}
    path, attributes = program(spec_text(problem, {"ask": "rules"}), tmp_path), answer(problem, "rules")["attributes"]
    cases = [dict(zip(["x", "X", "the sky"], each, strict=True)) for each in product(VALUES, VALUES, CATEGORIES)]
    goals = ["set_stream(user_output, encoding(utf8))"]
    for case in cases:
        terms = [f"'{case[a]}'".replace("t's", "t''s") if a == "the sky" else case[a] for a in attributes]
        goals.append(f"forall(classify({', '.join(terms)}, C), (atom(C), write(C))), nl")
    with path.open("a") as file:
        file.writelines(f"trial :- {goal}, fail.\n" for goal in goals)
    assert swipl(path, "-g", "trial; halt").splitlines() == [walked(problem["tree"], case) for case in cases]
    for case in dice.sample(cases, 25):
        values = {name: case[name] for name in attributes}
        assert answer(problem, "classify", values=values)["class"] == walked(problem["tree"], case)


@pytest.fixture
def raisins(tmp_path):
    return program((SPECS / "raisins.yaml").read_text(encoding="utf-8"), tmp_path)


def test_the_dialogue_asks_only_what_the_path_needs_and_asks_again(raisins):
    said = swipl(raisins, "-g", "main", typed="long\n-4\nhalt.\n400\n 1006.375 \n")
    assert said.count("MajorAxisLength? ") == 4 and said.count("Perimeter? ") == 1 and "Extent" not in said
    assert "Perimeter <= 1006.375" in said and "Variety = Kecimen" in said


@pytest.mark.parametrize("typed", ["", "400\n", "quit\n"])
def test_the_dialogue_ends_cleanly(raisins, typed):
    assert "No recommendation" in swipl(raisins, "-g", "main", typed=typed)


def test_categories_and_a_tree_that_is_one_leaf(tmp_path):
    sky = {"split": "Sky", "cases": {"Sunny": "it's fine", "part-cloudy": "Zürich"}}
    for tree, typed, verdict in ((sky, "fog\nPART-cloudy\n", "Zürich"), (sky, "1\n", "it's fine"), ("yes", "", "yes")):
        path = program(spec_text({"kind": "decision_tree", "target": "C", "tree": tree}, {"ask": "rules"}), tmp_path)
        assert f"C = {verdict}" in swipl(path, "-g", "main", typed=typed)


def test_a_category_is_typed_with_its_spaces_or_without_them(tmp_path):
    tree = {"split": "Sky", "cases": {"light  rain": "stay", "a b": "one", "a  b": "two"}}
    path = program(spec_text({"kind": "decision_tree", "target": "C", "tree": tree}, {"ask": "rules"}), tmp_path)
    for typed, verdict in (("light  rain", "stay"), (" Light rain\r", "stay"), ("a b", "one"), ("a  b", "two")):
        assert f"C = {verdict}" in swipl(path, "-g", "main", typed=f"{typed}\n")


def test_an_export_with_a_one_hot_column_and_gaps(tmp_path):
    lines = ["|- red <= 0.50", "| |- class: a", "|- red >  0.50", "| |- x <= 5.00", "| | |- class: b", "| |- x >  5.00"]
    lines += ["| | |- x <= inf", "| | | |- class: c", "| | |- x >  inf", "| | | |- class: d"]
    problem = {"kind": "decision_tree", "target": "C", "sklearn": "\n".join(lines)}
    path = program(spec_text(problem, {"ask": "rules"}), tmp_path)
    for typed, verdict in (("False\n", "a"), ("TRUE\n5\n", "b"), ("1\n6\n", "c"), ("true\nMissing\n", "d")):
        assert f"C = {verdict}" in swipl(path, "-g", "main", typed=typed)
    assert swipl(path, "-g", "forall((member(X, [5, 6, missing]), classify(1, X, C)), write(C)), halt") == "bcd"


@pytest.mark.parametrize("seed", range(4))
def test_a_learned_tree_classifies_every_row_as_its_program_does(seed, tmp_path):
    dice = random.Random(seed)
    rows = [[*dice.choices(VALUES, k=2), dice.choice(CATEGORIES), dice.choice(CLASSES)] for _ in range(60)]
    columns = ["x", "X", "the sky", "C"]
    problem = {"kind": "data", "columns": columns, "rows": rows, "target": "C", "depth": [2, 4, None, None][seed]}
    path, attributes = program(spec_text(problem, {"ask": "rules"}), tmp_path), answer(problem, "rules")["attributes"]
    cases = [dict(zip(columns, row, strict=True)) for row in rows]
    with path.open("a", encoding="utf-8") as file:
        for case in cases:
            terms = [f"'{case[a]}'".replace("t's", "t''s") if a == "the sky" else case[a] for a in attributes]
            file.write(f"trial :- forall(classify({', '.join(terms)}, C), write(C)), nl, fail.\n")
    said = swipl(path, "-g", "set_stream(user_output, encoding(utf8)), trial; halt").splitlines()
    learned = answer(problem, "learn_tree")
    assert said == [walked(learned["tree"], case) for case in cases]
    assert sum(verdict == case["C"] for verdict, case in zip(said, cases, strict=True)) == learned["correct"]
