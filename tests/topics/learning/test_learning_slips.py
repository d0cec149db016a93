"""Likely slips in a table, a tree or a case: each is read as meant or refused, and sound specs are not."""

import random
import re

import pytest

import runner
from tests.helpers import answer, answers, refusal, spec_text, warnings_of
from tests.topics.learning.tables import case, random_rows, table

LEARN = {"ask": "learn_tree"}
MEANS = {"ask": "k_means", "centres": [[0, 0], [10, 10]]}
CSV = "Size,Skin,Fruit\n1.5,red,plum\n10.5,red,apple\n11,dark green,melon\n2,dark green,lime\n"


@pytest.fixture
def solved(tmp_path):
    def solve(content, question=LEARN, meant=(), **keys):
        (tmp_path / "t.csv").write_text(content, encoding="utf-8")
        problem = {"kind": "data", "csv": "t.csv", "target": "Fruit"} | keys
        return runner.solve(runner.loads(spec_text(problem, question, meant=list(meant)), tmp_path)).answers["a"]

    return solve


def column(*values, delimiter=","):
    return "".join(
        f"{value}{delimiter}{name}\n" for value, name in zip(["x", *values], ["Fruit", *"ab" * 9], strict=False)
    )


@pytest.mark.parametrize(
    ("content", "error"),
    [
        (CSV.replace("11,", "1l,"), "4:1: .*column Size: '1l' is not a plain number"),
        (CSV.replace("11,", "NA,"), "4:1: .*'NA' is not a plain number.*skip_incomplete.*categories"),
        (column(1, "NA", "NA", "-", 2), "3:1: .*'NA' is not a plain number"),
        (column("1 kg", "2 kg", "10 kg"), "2:1: .*'1 kg' is not a plain number"),
        (column(1.5, 2.5, ">9"), "4:1: .*'>9' is not a plain number"),
        (CSV.replace("1.5,red", "1.5,?"), r"2:2: .*'\?' may be a missing value"),
        (CSV.replace("lime", "n/a"), "5:3: .*'n/a' may be a missing value"),
        (CSV + "3,red,meoln\n", "6:3: .*'meoln' and 'melon'"),
        (CSV + "3,Red,plum\n", "6:2: .*'Red' and 'red'"),
        (CSV + "3,“red”,plum\n", "6:2: .*'“red”' and 'red'"),
        (CSV + "3,r\u0435d,plum\n", "6:2: .*and 'red'"),
        (CSV + "3,red,plum.\n", "6:3: .*'plum.' and 'plum'"),
        (CSV + "3,red,0.5\n4,red,.50\n", "7:3: .*'.50' and '0.5'"),
        (CSV + "3,red,1\n4,red,01\n", "7:3: .*'01' and '1'"),
        (column("Iris-setosa", "Iris-setosa", "Iris-setsoa"), "4:1: .*'Iris-setsoa' and 'Iris-setosa'"),
        (column(*["Weak"] * 4, "Wesk"), "6:1: .*'Wesk' and 'Weak'"),
        (column(950, "1.234"), "3:1: .*write 1234 or 1.2340"),
        (column("1.200", "12.500"), "2:1: .*write 1200 or 1.2"),
        (column("1.234", "2.345", delimiter=";"), "2:1: .*thousands or decimals"),
        (column(950, "1,200", delimiter=";"), "3:1: .*the comma in '1,200'"),
        (CSV.replace("Skin", ""), "1:2: column 2 has no name"),
        (column("ann", "bob", "cy", "di"), "1:1: 'x' differs in every row"),
        ("Day,x,Fruit\n1,0,a\n2,1,a\n3,0,b\n4,1,b\n", "1:1: 'Day' differs in every row"),
        ("x,Fruit\n" + "".join(f"{n % 2},{n}.5\n" for n in range(12)), "1:2: each of the 12 values of 'Fruit'"),
        (CSV + "Total,25,all\n", "6:1: .*'Total' may sum up"),
    ],
    ids=lambda value: ascii(value[-22:]),
)
def test_a_likely_slip_in_a_file_is_refused_at_its_cell_unless_it_is_meant(content, error, solved):
    with pytest.raises(runner.SpecError, match=f"t.csv:{error}") as caught:
        solved(content)
    meant = re.findall(r'meant: \["(.*)"\]', str(caught.value))
    assert solved(content, meant=[*meant, "x", "Size"])["leaves"] >= 1


SOUND = [
    ["S1", "S2", "S1", "S2", "S3", "S1", "S1"],
    ["cat", "cat", "cat", "cat", "car", "cab"],
    ["Rain", "Rain", "Rain", "Rain", "Train"],
    ["cool", "cool", "cool", "cool", "cold", "mild", "wild"],
    ["male", "male", "male", "male", "female"],
    ["active", "active", "active", "active", "inactive"],
    ["high", "high", "high", "high", "vhigh", "low"],
    ["acc", "acc", "unacc", "good", "good", "good", "good", "vgood"],
    ["A+", "A", "A-", "A", "B+", "AB"],
    ["TypeA", "TypeA", "TypeA", "TypeA", "TypeB"],
    ["None", "Some", "Full", "Some"],
    ["+", "-", "+", "-"],
    ["<=30", "31...40", ">40", "<=30"],
    ["0-10", "10-30", "30-60", ">60", "0-10"],
    ["$", "$$", "$$$", "$"],
    ["1st", "2nd", "3rd", "4th", "5th", "6th", "1st"],
    [2, 3, 4, "5more", 2],
    [0, 1, 2, "3+", 1],
    ["2D", "3D", "2D"],
    [1.125, 2.375, 3, 4.625],
    ["0.125", "1.250", 300],
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
]


@pytest.mark.parametrize("values", SOUND, ids=lambda values: str(values[-2:]))
def test_a_sound_column_with_near_names_is_not_refused(values, solved):
    rows = [[value, i % 3, "ab"[i > 1]] for i, value in enumerate(values)]
    assert warnings_of(spec_text(table(rows), LEARN)) == []
    in_file = solved("x0,x1,Fruit\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))
    assert in_file == answer(table(rows), "learn_tree")


def test_a_whole_number_is_one_class_however_it_is_spelled():
    spelled = table([[1, "1"], [2, "1.0"], [3, "+1"], [4, "-1"], [5, "-1.00"]])
    assert answer(spelled, "learn_tree")["tree"] == {"if": "x0 <= 3.5", "then": "1", "else": "-1"}
    assert answer(spelled | {"categories": "C"}, "learn_tree", measure="gini")["leaves"] > 2


def test_an_id_is_refused_only_where_it_counts():
    rows = [[100 + 7 * i, i % 2, "aabbb"[i]] for i in range(5)]
    named = table(rows, ["PatientId", "x", "C"])
    for question in (LEARN, {"ask": "rules"}, {"ask": "perceptron", "positive": "a"}):
        assert "'PatientId' differs in every row" in str(refusal(spec_text(named, question)))
        assert warnings_of(spec_text(named | {"ignore": "patientid"}, question)) == []
    assert warnings_of(spec_text(table(rows, ["Fluid", "x", "C"]), LEARN)) == []


def test_the_index_that_pandas_writes_is_left_out(solved):
    with pytest.warns(UserWarning, match="only labels the rows"):
        indexed = solved("".join(f"{i - 1 if i else ''},{line}\n" for i, line in enumerate(CSV.splitlines())))
    assert indexed == solved(CSV)


BARE = "0,3\n2,0\n4,3\n10,10\n12,10\n"


@pytest.mark.parametrize(
    ("content", "target"),
    [(BARE, None), ("0,0\n" + BARE, None), (BARE, "Fruit"), (BARE, "3"), ("sun,out\nfog,out\nsun,in\n", "Fruit")],
)
def test_a_file_with_no_header_is_refused(content, target, solved):
    with pytest.raises(runner.SpecError, match=r"t.csv:1:1: row 1 looks like data.*'columns: "):
        solved(content, MEANS, target=target)


def test_columns_name_those_of_a_bare_file(solved):
    for content in (BARE, f"x,y\n{BARE}"):
        assert solved(content, MEANS, target=None, columns=["x", "y"])["centres"] == [[2, 2], [11, 10]]
    with pytest.raises(runner.SpecError, match="row 1 looks like a header"):
        solved("a,b\nsun,out\nfog,in\nsun,out\n", columns=["Sky", "Fruit"])


def test_a_header_may_have_numbers(solved):
    assert solved("Town,2019,2020\nAsh,0,1\nElm,9,9\n", MEANS, target=None, ignore="Town")["clusters"] == [[1], [2]]
    assert solved("0,1,2\n5,5,1\n7,5,0\n", target="2")["root"] == "0"


@pytest.mark.parametrize("seed", range(10))
def test_skipping_incomplete_rows_is_deleting_them(seed, solved):
    dice = random.Random(seed)
    rows = [[*row, dice.choice(["NA", "EU"]), ""] for row in random_rows(dice, 8, 2, [0, 1, 2.5], "+-")]
    holed = list(rows)
    for at, gap in [(0, "NA"), (1, "-"), (0, ""), (2, "?"), (3, "")]:
        row = [7, 7, "+", "EU", ""]
        row[at] = gap
        holed.insert(dice.randrange(len(holed)), row)
    keys = {"categories": "Region", "ignore": "Note"}
    question = {"ask": "nearest", "values": {"x": 0, "y": 1, "Region": "NA"}, "distance": "hamming", "k": 3}
    names = ["x", "y", "Fruit", "Region", "Note"]
    (whole,) = answers(table(rows, names, target="Fruit", **keys), question)
    assert answers(table(holed, names, target="Fruit", skip_incomplete=True, **keys), question) == [whole]
    content = "".join(",".join(map(str, row)) + "\n" for row in [names, *holed])
    assert solved(content, question, skip_incomplete=True, **keys) == whole


def test_a_message_names_the_row_as_it_was_typed_after_some_are_skipped(solved):
    with pytest.raises(runner.SpecError, match=r"t.csv:5:1: .*'2x'"):
        solved(column(1, "NA", 3, "2x"), skip_incomplete=True)
    with pytest.raises(runner.SpecError, match="every row has a missing value"):
        solved(column("NA", "?"), skip_incomplete=True)


INCOME = {"kind": "decision_tree", "target": "Loan", "tree": {"if": "Income <= 1075", "then": "no", "else": "yes"}}


def classified(folder, content, **keys):
    (folder / "t.csv").write_text(content)
    return runner.solve(runner.loads(spec_text(INCOME, {"ask": "classify", "csv": "t.csv"} | keys), folder)).answers[
        "a"
    ]


def test_a_file_of_cases_may_be_bare_and_incomplete(tmp_path):
    found = classified(tmp_path, "900,no\nNA,no\n2000,no\n5,?\n", columns=["Income", "Loan"], skip_incomplete=True)
    assert (found["rows"], found["correct"]) == (2, 1)
    assert classified(tmp_path, "Income\n1.200\n0.5\n")["predicted"] == {"no": 2, "yes": 0}


@pytest.mark.parametrize(
    ("content", "keys", "error"),
    [
        ("Income\n950\n1.200\n", {}, "3:1: .*write 1200 or 1.2"),
        ("Who,Income\nAnn,5\nTotal,5\n", {}, "3:1: .*may sum up"),
        ("Income\nNA\n", {}, "2:1: .*skip_incomplete"),
        ("Income,Laon\n5,no\n", {}, "1:2: .*call it 'Loan'"),
        ("5,no\n", {"columns": ["Pay", "Loan"]}, "1:1: the tree tests 'Income'"),
    ],
)
def test_a_likely_slip_in_a_file_of_cases_is_refused(content, keys, error, tmp_path):
    with pytest.raises(runner.SpecError, match=f"t.csv:{error}"):
        classified(tmp_path, content, **keys)


def tree(root):
    return {"kind": "decision_tree", "target": "C", "tree": root}


def threshold(test, then, otherwise):
    return {"if": test, "then": then, "else": otherwise}


SKIES = table([["Sunny", 1, "a"], ["Rain", 2, "b"]])
SKY = {"split": "Sky", "cases": {"sunny": "a", "rain": "b"}}


@pytest.mark.parametrize(
    ("problem", "question", "cause"),
    [
        (SKIES, {"ask": "naive_bayes", "values": case("Suny")}, "if 'Sunny' is meant"),
        (SKIES, {"ask": "naive_bayes", "values": case("?")}, "leave x0 out"),
        (SKIES, {"ask": "naive_bayes", "values": case("Rain"), "smooth_prior": True}, "add 'smoothing: 1'"),
        (SKIES, {"ask": "nearest", "values": case("Rian", 1), "distance": "hamming"}, "if 'Rain' is meant"),
        (table([[n / 2, "ab"[n % 2]] for n in range(12)]), {"ask": "naive_bayes", "values": case(1)}, "12 numbers"),
        (INCOME, {"ask": "classify", "values": {"Income": "1.234"}}, "write 1234"),
        (INCOME, {"ask": "classify", "values": {"Income": 5, "income": 5000}}, "given twice"),
        (tree(threshold("x < 1", "apple", threshold("x < 2", "pear", "aplpe"))), {"ask": "rules"}, "different classes"),
        (tree(threshold("x < 1", "1", "1.0")), {"ask": "rules"}, "different classes"),
        (tree(threshold("Width < 1", "a", threshold("Widht < 2", "a", "b"))), {"ask": "rules"}, "different attributes"),
        (tree(threshold("x < 1", SKY, SKY | {"cases": {"suny": "b", "rain": "a"}})), {"ask": "rules"}, "values of Sky"),
    ],
)
def test_a_likely_slip_in_a_case_or_a_typed_tree_is_refused(problem, question, cause):
    assert cause in str(refusal(spec_text(problem, question)))


XOR = table([[0, 0, "a"], [0, 1, "b"], [1, 0, "b"], [1, 1, "a"]])


@pytest.mark.parametrize("question", [{"ask": "rules"}, {"ask": "classify", "values": case(0, 1)}])
def test_a_question_does_not_fall_back_on_another_tree_than_the_one_just_learned(question):
    stump = LEARN | {"depth": 1}
    assert re.search("write 'depth: 1' here .* write 'depth: null'", str(refusal(spec_text(XOR, stump, question))))
    whole, cut = (answers(XOR | keys, question)[0] for keys in ({}, {"depth": 1}))
    assert whole != cut
    assert answers(XOR, stump, question | {"depth": 1}, question | {"depth": None})[1:] == [cut, whole]
    assert answers(XOR, LEARN | {"measure": "gini"}, question)[1] == answers(XOR, question, stump)[0] == whole
