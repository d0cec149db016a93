"""Excel workbooks, written by openpyxl, and files that are refused by name."""

import csv
import datetime
import gzip
import random
import zipfile
from pathlib import Path

import pytest

from runner import SpecError
from runner.reading import workbooks
from runner.reading.errors import gathered_warnings
from runner.reading.tables import read_table
from tests.helpers import SPECS, save_workbook

TABLE = [["id", "name"], [1, "Ada"], [2, "Zoë"]]
CELLS = [["1", "Ada"], ["2", "Zoë"]]


def cells(path, *wanted, **options):
    return [row.cells for row in read_table(path, wanted, **options).rows()]


def test_a_workbook_gives_what_the_same_table_gives_as_text(tmp_path):
    draw = random.Random(1)
    makers = [
        lambda: draw.randint(-(10**14), 10**14),
        lambda: draw.randint(0, 10**6) * 10 / 1024 + 0.5**11,
        lambda: draw.choice([" Zoë ", "007", "a,b", None]),
    ]
    for _ in range(10):
        rows = [["Marks"], [], ["a", "b", "c"], *([i, *(draw.choice(makers)() for _ in "bc")] for i in range(20))]
        with (tmp_path / "t.tsv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="\t").writerows(rows)
        book = save_workbook(tmp_path / "t.xlsx", only=rows)
        for wanted in ([], ["b"]):
            assert list(read_table(book, wanted).rows()) == list(read_table(tmp_path / "t.tsv", wanted).rows())


def test_each_type_of_cell(tmp_path):
    expected = [
        (20231234.0, "20231234"),
        ((42, "00000"), "00042"),
        ((0.256, "0%"), "0.256"),
        (0.1 + 0.2, "0.3"),
        (1e-7, "0.0000001"),
        (12345678901234567, "1.23456789012346E+16"),
        (True, "TRUE"),
        ("#DIV/0!", "#DIV/0!"),
        (datetime.date(2025, 1, 2), "2025-01-02"),
        (datetime.datetime(2025, 1, 2, 3, 4), "2025-01-02 03:04:00"),
    ]
    rows = [[], [None, "x"], *([None, value] for value, _ in expected)]
    assert cells(save_workbook(tmp_path / "t.xlsx", only=rows), "x") == [["", text] for _, text in expected]


def test_columns_can_be_named_and_one_column_needs_no_name(tmp_path):
    assert cells(save_workbook(tmp_path / "t.xlsx", only=TABLE[1:]), names=["id", "name"]) == CELLS
    assert cells(save_workbook(tmp_path / "t.xlsx", only=[[], ["id"], [1], [2]])) == [["1"], ["2"]]


def test_the_sheet_with_the_columns_is_read_and_the_others_are_named(tmp_path):
    path = save_workbook(tmp_path / "t.xlsx", Notes=[["Read me"]], Empty=[], Class=TABLE, hidden=TABLE[:2])
    with gathered_warnings() as warnings:
        assert cells(path, "id") == CELLS
    assert len(warnings) == 1 and warnings[0].endswith("only the sheet 'Class' is read, and not 'Notes'")


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"A": TABLE, "B": TABLE}, "1:1: the sheets 'A', 'B' could each be"),
        ({"A": [*TABLE, [3, "=B2"]]}, "4:2: this formula .* has no value"),
        ({"A": [["ids"]], "B": [["x"]]}, "1:1: .* is 'ids' meant"),
        ({"A": []}, "1:1: there is no column called 'id'"),
    ],
)
def test_what_is_in_doubt_is_refused(sheets, message, tmp_path):
    with pytest.raises(SpecError, match=f"t.xlsx:{message}"):
        cells(save_workbook(tmp_path / "t.xlsx", **sheets), "id")


def test_a_stray_cell_or_a_large_workbook_is_refused_before_it_is_read(tmp_path, monkeypatch):
    import openpyxl

    path = save_workbook(tmp_path / "t.xlsx", only=TABLE)
    book = openpyxl.load_workbook(path)
    book.active["ZZ5000"].number_format = "0.00"
    book.save(path)
    assert cells(path, "id") == CELLS
    book.active["ZZ5000"] = "x"
    book.save(path)
    with pytest.raises(SpecError, match=r"t.xlsx:5000:702: .*limit of 2,000,000 cells"):
        cells(path, "id")
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", path.stat().st_size)
    with pytest.raises(SpecError, match="unpacked, the workbook is past the limit"):
        cells(path, "id")


def test_a_damaged_workbook_gives_its_table_or_an_error(tmp_path):
    path = save_workbook(tmp_path / "t.xlsx", only=TABLE)
    whole = path.read_bytes()
    draw = random.Random(1)
    refused = 0
    for i in range(200):
        at = draw.randrange(len(whole))
        path.write_bytes(whole[:at] + (bytes([draw.randrange(256)]) + whole[at + 1 :] if i % 10 else b""))
        try:
            assert cells(path, "id") == CELLS
        except SpecError:
            refused += 1
    assert refused > 20


def save_other_format(name, path):
    if name == "zip archive":
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("a.csv", "id\n1\n")
        return
    contents = {
        "ARFF": b"% Weather\r\n%\r\n\r\n@RELATION weather\r\n@ATTRIBUTE id {a,b}\r\n@DATA\r\na\r\n",
        "XMLBIF": b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- A net -->\n<BIF VERSION="0.3"><NETWORK/></BIF>',
        "gunzip": gzip.compress(b"network x {}"),
        ".xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100),
    }
    Path(path).write_bytes(contents[name])


@pytest.mark.parametrize("name", ["ARFF", "XMLBIF", "zip archive", "gunzip", ".xls"])
def test_another_format_is_named_wherever_it_is_given(name, cli):
    for path in ("given", "given.csv", "given.json"):
        save_other_format(name, path)
    spec = "title: T\nproblem: {kind: %s: given%s}\nquestions: {a: {ask: %s}}"
    Path("data.yaml").write_text(spec % ("data, csv", ", target: id", "learn_tree"))
    Path("net.yaml").write_text(spec % ("bayes_net, file", "", "posterior, of: A"))
    dice = SPECS / "dice.yaml"
    commands = [["solve", each] for each in ("given", "data.yaml", "net.yaml")]
    commands += [["mark", dice, each] for each in ("given", "given.csv", "given.json")]
    for command in [*commands, ["run", dice, "--roster", "given"], ["diff", "given.json", dice]]:
        status, _, err = cli(*command)
        assert status == 2 and err.startswith("given") and name in err, command
