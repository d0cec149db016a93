import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

from runner.exams.record import ExamRecord
from tests.exams.sitting import NAMES, QUIZ, ROSTER, points, response, status, write
from tests.helpers import spec_text

COIN = {"ask": "choice", "prompt": "Is <<n>> odd?", "correct": True}


def drawing(numbers):
    return write(
        "coin.yaml", json.dumps({"title": "T", "variants": {"draw": {"n": numbers}}, "questions": {"a": COIN}})
    )


def copies(exam="exam"):
    return json.loads(Path(exam, "boxes.json").read_bytes())["copies"]


def test_each_student_has_a_named_sheet_and_nothing_else_lies_beside_it(exam):
    assert {path.name for path in (exam / "sheets").iterdir()} == {f"{s}.{e}" for s in NAMES for e in ("pdf", "html")}
    assert [copy["student"] for copy in copies()] == [*NAMES, None]
    pages = PdfReader(exam / "sheets.pdf").pages
    for copy in copies()[:-1]:
        first = copy["pages"][0]
        assert first % 2 == 1
        assert f"{NAMES[copy['student']]} · {copy['student']}" in pages[first - 1].extract_text()


def test_a_sheet_saved_in_a_browser_is_collected(cli, exam, browser):
    cli("issue", drawing("1..9"), "--roster", "class.csv", "--versions", "A,B", "-o", "versions")
    page = browser.new_page()
    page.goto(Path("versions/sheets/s2.html").absolute().as_uri())
    assert [field.input_value() for field in page.get_by_role("textbox").all()[:2]] == ["Alan Turing", "s2"]
    page.get_by_role("radio", name="True").check()
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("Save")).click()
    download.value.save_as("saved.json")
    cli("collect", "versions", "saved.json")
    assert [status(cli, "versions")["students"]["s2"][key] for key in ("variant", "points")] == ["B", 1]


def test_issuing_again_adds_only_who_is_new_from_the_spec_as_issued(cli, exam):
    before = copies()
    cli("collect", "exam", write("early.json", '{"student": "s9", "answers": {"2.a": "B"}}'))
    edited = write("quiz.yaml", QUIZ.read_text().replace("1..9", "100..109"))
    roster = write("class.csv", ROSTER.replace("007", "7").replace("s1,", "S1,") + "s9,Late Comer\n")
    added = cli("issue", edited, "--roster", roster, "--spares", 1, "-o", "exam")
    assert "1 student" in added.out and "has changed" in added.err
    assert copies()[:-1] == before and copies()[-1]["student"] == "s9"
    assert int(next(box["key"] for box in copies()[-1]["boxes"] if box["blank"] == "1.a.cost")) <= 18
    assert "0 held" in cli("collect", "exam", "early.json").out and points(cli, "2.a") == {"s9": 1}
    cli("collect", "exam", write("late.json", response("s9")))
    assert points(cli, "1.a") == {"s9": 4}

    sheets = (exam / "sheets.pdf").read_bytes()
    (exam / "sheets/s1.html").unlink()
    assert "no student is new" in cli("issue", QUIZ, "--roster", roster, "-o", "exam").out
    assert (exam / "sheets.pdf").read_bytes() == sheets and (exam / "sheets/s1.html").exists()
    assert "is the exam 'Quiz'" in cli("issue", drawing("1..2"), "--roster", roster, "-o", "exam").err


@pytest.mark.parametrize(("numbers", "different"), [("1..5", 5), ("1..3", 3)])
def test_papers_differ_as_far_as_the_draws_allow(cli, numbers, different):
    done = cli("issue", drawing(numbers), "--roster", write("class.csv", ROSTER))
    asked = {re.search(r"Is (\d) odd", path.read_text())[1] for path in Path("coin/sheets").glob("*.html")}
    assert len(asked) == different
    assert ("only 3 different papers" in done.err) == (different == 3)


def test_an_unnamed_copy_gets_its_student_later(cli):
    cli("issue", drawing("1..9"), "--copies", 2, "-o", "exam")
    handed_in = {"student": "kim", "variant": copies()[1]["variant"], "answers": {"a": "true"}}
    cli("collect", "exam", write("x.json", json.dumps(handed_in)))
    cli("collect", "exam", "--held", status(cli)["held"][0]["number"], "--student", "kim")
    assert [status(cli)["students"]["kim"][key] for key in ("copy", "points")] == ["2", 1]


def test_a_spec_with_data_files_stands_alone(cli):
    write("course/data/rows.csv", "x,y\na,p\nb,q\n")
    problem = {"kind": "data", "csv": "rows.csv", "target": "y"}
    write("course/data/tree.yaml", spec_text(problem, {"ask": "learn_tree"}))
    paper = write("course/exams/paper.yaml", "title: P\nproblems: [../data/tree.yaml]\n")
    assert cli("issue", paper, "--roster", write("class.csv", "id\ns1\n"), "-o", "exam").status == 0
    Path("course").rename("gone")
    assert cli("issue", paper, "--roster", write("class.csv", "id\ns1\ns2\n"), "-o", "exam").status == 0
    cli("collect", "exam", "--typed", write("t.csv", "student,1.a.points\ns2,0.5\n"))
    assert cli("release", "exam").status == 0
    with ExamRecord(Path("exam")) as record:
        assert set(record.spec_files(0)) == {"data/rows.csv", "data/tree.yaml", "exams/paper.yaml"}


@pytest.mark.slow
def test_an_issue_that_fails_leaves_nothing(cli):
    roster = write("class.csv", ROSTER)
    assert cli("issue", write("bad.yaml", "title: T\nquestions: {a: {ask: nope}}"), "--roster", roster).status == 2
    assert "--roster" in cli("issue", QUIZ).err
    assert not Path("bad").exists() and not Path("quiz").exists()
    write("mine/sheets.pdf", "mine")
    assert "would be overwritten" in cli("issue", QUIZ, "--roster", roster, "-o", "mine").err
