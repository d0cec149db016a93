"""CSV files as people save them."""

import pytest

from runner import SpecError
from runner.reading.tables import read_table

CLEAN = "id,name,score\n1,Ada Byron,1.5\n2,Grace,20\n3,Édith,0.25\n"
CELLS = [["1", "Ada Byron", "1.5"], ["2", "Grace", "20"], ["3", "Édith", "0.25"]]


def sheet_of(folder, content, *wanted, **options):
    path = folder / "sheet.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, wanted, **options)


@pytest.mark.parametrize("wanted", [(), ("name",), ("score", "id")])
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace("id,name,score", " ID , Name,score "),
        "".join(f"x,{line},,\n" for line in CLEAN.splitlines()),
        CLEAN.replace("\n", "\n\n,,\n"),
        f"Marks, autumn\n\n{CLEAN}",
        f'The "best marks,,\n,,\n{CLEAN}',
        CLEAN.replace("Ada Byron", ' "Ada Byron" ').rstrip(),
    ],
)
def test_every_way_of_saving_gives_the_same_cells(content, wanted, tmp_path):
    sheet = sheet_of(tmp_path, content, *wanted)
    columns = [sheet.column(name) for name in ("id", "name", "score")]
    assert [[sheet.with_point(row, column) for column in columns] for row in sheet.rows()] == CELLS
    assert sheet.column("absent") is None


def test_a_form_s_answers_may_hold_line_breaks_and_commas(tmp_path):
    sheet = sheet_of(tmp_path, 'student,"Why,\nand how?"\ns1,"first, this;\nthen, ""that"""\ns2\n', "student")
    assert sheet.header.cells == ["student", "Why,\nand how?"]
    assert list(sheet.rows()) == [(3, ["s1", 'first, this;\nthen, "that"']), (5, ["s2", ""])]


def test_a_row_that_is_too_wide_can_be_skipped(tmp_path):
    skipped = []
    rows = list(sheet_of(tmp_path, CLEAN.replace("1.5", "1,5"), "id").rows(skipped.append))
    assert [row.line for row in rows] == [3, 4] and [error.faults[0][0].line for error in skipped] == [2]


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (CLEAN.replace("1.5", "1,5"), 2, "decimal comma"),
        (CLEAN.replace("Grace", '"Grace'), 3, "not closed"),
        (CLEAN.replace("Ada", '"Ada').replace("Édith", '"Édith"'), 2, "not closed"),
        (CLEAN.replace("score", "scores"), 1, "is 'scores' meant"),
        (CLEAN.replace("name", "score"), 1, "twice"),
        (CLEAN.replace("20", '"2,000"'), 3, "decimals or thousands"),
        (CLEAN.replace("20", '"2,5"'), 3, "another decimal mark than row 2"),
        (CLEAN.encode("cp1252"), 4, "UTF-8"),
        (CLEAN.encode("utf-16"), 1, "UTF-8"),
        ("", 1, "no column called 'score'"),
    ],
)
def test_a_fault_is_named_with_its_line(content, line, cause, tmp_path):
    with pytest.raises(SpecError, match=rf"sheet.csv:{line}:\d+: .*{cause}"):
        sheet = sheet_of(tmp_path, content, "score")
        [sheet.with_point(row, sheet.column("score")) for row in sheet.rows()]


def test_a_file_that_is_too_large_or_missing_is_refused(tmp_path):
    with pytest.raises(SpecError, match="limit of 1 MB"):
        sheet_of(tmp_path, CLEAN * 20_000, most_bytes=1_000_000)
    with pytest.raises(SpecError, match="cannot read"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("header", ["", "\n", "ID,Name,score\n"])
def test_a_file_needs_no_header_if_its_columns_are_named(header, delimiter, tmp_path):
    content = (header + CLEAN.partition("\n")[2]).replace(",", delimiter)
    sheet = sheet_of(tmp_path, content, names=["id", "name", "score"])
    assert [row.cells for row in sheet.rows()] == CELLS
    assert next(sheet.rows()).line == 1 + header.count("\n") and sheet.column("score") == 2


@pytest.mark.parametrize("names", ["ab", "abcd"])
def test_the_names_must_be_as_many_as_the_columns(names, tmp_path):
    with pytest.raises(SpecError, match=f"sheet.csv:1:1: {len(names)} columns are named, but row 1 has 3"):
        sheet_of(tmp_path, "1,2,3\n4,5,6\n", names=list(names))
