"""Tables as people type and save them, and the mistakes in them."""

import pytest

import runner
from tests.helpers import answer, refusal, spec_text, warnings_of
from tests.topics.learning.tables import case, table

CSV = "Size,Skin,Fruit\n1.5,red,plum\n10.5,red,apple\n11,dark green,melon\n2,dark green,lime\n"
ROWS = [line.split(",") for line in CSV.splitlines()[1:]]
LEARN = {"ask": "learn_tree"}


def from_file(folder, content, question=LEARN, **keys):
    (folder / "fruit.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return spec_text({"kind": "data", "csv": "fruit.csv", "target": "Fruit"} | keys, question)


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace(",", " \t "),
        f"Harvest of 2024,,\n\n{CSV},,\n".replace("\n", ",\n"),
        CSV.replace("11,", "Size,Skin,Fruit\n11,"),
        CSV.replace("2,dark green", '2.0,"dark\xa0green"'),
    ],
)
def test_a_file_gives_what_the_typed_table_does(content, tmp_path):
    text = from_file(tmp_path, content)
    assert warnings_of(text, tmp_path) == []
    typed = answer(table(ROWS, ["Size", "Skin", "Fruit"]), "learn_tree")
    assert runner.solve(runner.loads(text, tmp_path)).answers["a"] == typed


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (CSV.replace("11,", ","), "csv:4:1: .*column Size: this cell is empty"),
        (CSV.replace(",melon", ""), "csv:4:3: .*column Fruit: this cell is empty"),
        (CSV.replace("11,", '"1,100",'), "csv:4:1: .*thousands"),
        (CSV.replace("Skin", "Size"), "csv:1:2: .*twice"),
        (CSV.replace("Fruit", "Fruits"), "<spec>:1:.*did you mean 'Fruits'"),
        ("Size,Skin,Fruit\n", "csv:1:1: .*no rows"),
        ("", "csv:1:1: .*empty"),
        ("Fruit" + "," * 999 + "\n" + "a\n" * 1001, "limit of 1,000,000 cells"),
        ("Size,Fruit\n" + "".join(f"{n},a\n" for n in range(200_000)), "csv:1:1: .*'Size' alone has 200,000"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_bad_file_is_refused_at_its_cause(content, error, tmp_path):
    with pytest.raises(runner.SpecError, match=error):
        runner.loads(from_file(tmp_path, content), tmp_path)


def test_numbers_can_be_read_as_names_and_an_ignored_column_may_have_gaps():
    found = answer(table([[3, "", "a"], [1, "?", "b"], [3, "", "a"]], categories="x0", ignore="x1"), "learn_tree")
    assert found["tree"] == {"split": "x0", "cases": {"3": "a", "1": "b"}} and list(found["gains"]) == ["x0"]


MIXED = table([[1, "p", "a"], [2, "q", "b"]])
NUMBERS = table([[1, 2, "a"], [2, 1, "b"]])


@pytest.mark.parametrize(
    ("problem", "question", "cause"),
    [
        (MIXED | {"rows": [[1, "p", "a"], [2, "b"]]}, LEARN, "row 2 has 2 values for 3 columns"),
        (MIXED | {"csv": "x.csv"}, LEARN, "give the table once"),
        (MIXED | {"target": None}, LEARN, "add 'target'"),
        (MIXED | {"ignore": ["x0", "x1"]}, LEARN, "no column to learn from"),
        (MIXED | {"ignore": "C"}, LEARN, "is the target"),
        (MIXED | {"attributes": {"x0": {"max": 1}}}, LEARN, "row 2, column x0: 2 is out of range"),
        (MIXED, {"ask": "perceptron", "positive": "a"}, "'x1' has categories"),
        (MIXED, {"ask": "nearest", "values": case(1, "p")}, "hamming"),
        (MIXED, {"ask": "naive_bayes", "values": {"C": "a"}}, "nothing is learned from 'C'"),
        (MIXED, {"ask": "naive_bayes", "values": {"x2": "a"}}, "unknown column 'x2'"),
        (MIXED, {"ask": "classify", "values": {"x1": "p"}}, "needs a value for 'x0'"),
        (NUMBERS, {"ask": "perceptron", "positive": "c"}, "no row has the class 'c'"),
        (NUMBERS, {"ask": "perceptron", "positive": "a", "weights": [0, 0]}, "3 weights, not 2: the bias, x0, x1"),
        (NUMBERS, {"ask": "nearest", "values": case(1)}, "needs a value for 'x1'"),
        (NUMBERS, {"ask": "nearest", "values": case(1, 1), "k": 3}, "only 2 rows"),
        (NUMBERS, {"ask": "k_means", "centres": [1, 2]}, "a centre is a list of 2 numbers"),
        ({"kind": "decision_tree", "target": "C", "tree": "a"}, {"ask": "rules", "depth": 1}, "given, not learned"),
    ],
)
def test_a_mistake_in_the_spec_is_named(problem, question, cause):
    assert cause in str(refusal(spec_text(problem, question)))
