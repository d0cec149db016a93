"""Rules, classification and CSV files."""

import pytest

import runner
from tests.helpers import answer, spec_text

TREE = {
    "if": "Size <= 10.50",
    "then": {"if": "Size > 2", "then": "mid", "else": "small"},
    "else": {"split": "Skin", "cases": {"red": "apple", "dark green": "melon"}},
}
PROBLEM = {"kind": "decision_tree", "target": "Fruit", "tree": TREE}


def test_bounds_are_merged_and_numbers_kept_as_typed():
    found = answer(PROBLEM, "rules")
    assert found["attributes"] == ["Size", "Skin"]
    assert [(rule["if"], rule["then"]) for rule in found["rules"]] == [
        (["2 < Size <= 10.50"], "mid"),
        (["Size <= 2"], "small"),
        (["Size > 10.50", "Skin = red"], "apple"),
        (["Size > 10.50", "Skin = dark green"], "melon"),
    ]


@pytest.mark.parametrize("weights", ["", "weights: [3.00, 1.00] "])
def test_an_export_from_scikit_learn(weights):
    export = f"|--- leaf size <= 0.80\n|   |--- {weights}class: 0\n|--- leaf size >  0.80\n|   |--- {weights}class: 1\n"
    rules = answer({"kind": "decision_tree", "target": "C", "sklearn": export}, "rules")["rules"]
    assert rules == [{"if": ["leaf size <= 0.80"], "then": "0"}, {"if": ["leaf size > 0.80"], "then": "1"}]


def test_a_case_needs_only_the_values_on_its_path():
    assert answer(PROBLEM, "classify", values={"Size": "10.5"}) == {"ask": "classify", "class": "mid", "rule": 1}


CSV = "Size,Skin,Fruit\n1.5,red,small\n10.5,red,mid\n11,red,melon\n30,dark green,melon\n"


def scores(folder, content):
    (folder / "fruit.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    spec = runner.loads(spec_text(PROBLEM, {"ask": "classify", "csv": "fruit.csv"}), folder)
    return runner.solve(spec).answers["a"]


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace(",", ";").replace(".", ","),
        CSV.replace(",", "\t"),
        CSV.replace("Size,Skin,Fruit", " SIZE , skin,fruit "),
        "".join(f"id,{line},\n" for line in CSV.splitlines()),
        CSV.replace("\n", "\n\n,,\n"),
        f"Harvest of 2024\n\n{CSV}",
        CSV.replace("dark green", '"dark green"').rstrip(),
    ],
)
def test_a_csv_as_a_spreadsheet_saves_it(content, tmp_path):
    found = scores(tmp_path, content)
    assert (found["rows"], found["correct"]) == (4, 3)
    assert found["predicted"] == {"mid": 1, "small": 1, "apple": 1, "melon": 1}
    assert found["confusion"]["melon"] == {"mid": 0, "small": 0, "apple": 1, "melon": 1}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CSV.replace("11,", "big,"), "row 4, column Size"),
        (CSV.replace("11,red", "11,"), "row 4, column Skin"),
        (CSV.replace("1.5", "1,5"), "decimal comma"),
        (CSV.replace("Skin", "Skim"), "no column called 'Skin'"),
        (CSV.replace("30", '"1,300"'), "thousands"),
        (CSV.encode("utf-16"), "UTF-8"),
        ("", "no column"),
    ],
)
def test_a_bad_csv_is_within_row_and_cause(content, message, tmp_path):
    with pytest.raises(runner.SpecError, match=rf"fruit.csv:\d+:\d+: .*{message}"):
        scores(tmp_path, content)


def test_a_csv_outside_the_folder_is_not_read(tmp_path):
    (tmp_path / "secret.csv").write_text(CSV)
    (folder := tmp_path / "specs").mkdir()
    (folder / "link.csv").symlink_to(tmp_path / "secret.csv")
    for name in ("../secret.csv", str(tmp_path / "secret.csv"), "link.csv"):
        with pytest.raises(runner.SpecError, match="in or below"):
            runner.solve(runner.loads(spec_text(PROBLEM, {"ask": "classify", "csv": name}), folder))
