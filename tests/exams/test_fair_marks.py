"""Marks and feedback that could go to the wrong student, or differ between two students with one answer."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from runner.services.exams.issuing import issue
from runner.services.reporting import Reporter
from tests.exams.sitting import QUIZ, points, response, right_answers, rows, status, write, zipped
from tests.exams.test_releasing import HEADERS

TICKS = """\
title: Ticks
penalty: 1/2
variants: {}
problem: {kind: tree, tree: [[<<3..9>>, 12, 8], [<<1..6>>, 4, 16], [14, <<2..7>>, 5]]}
questions:
  a: {ask: game_tree, marks: {value: 1}, options: 4, points: 3}
  b: {ask: choice, prompt: Pick., options: [x, y, z], correct: B, points: 1}
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Ticks (501)
    Points Possible,,,,,4.00
"Smith, John",4101,s1,js1,A,
"Smith, John",4102,s2,js2,A,
"Hopper, Grace",4103,,grace,A,EX
"""


@pytest.fixture(scope="module")
def issued_ticks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ticks")
    spec, roster = write(folder / "ticks.yaml", TICKS), write(folder / "canvas.csv", CANVAS)
    issue(spec, folder / "exam", "Kim", Reporter(), roster=roster, versions=["A", "B"])
    return folder


@pytest.fixture
def ticks(cli, issued_ticks, tmp_path):
    shutil.copytree(issued_ticks, tmp_path, dirs_exist_ok=True)


def ticked(student, is_right, said=None):
    """Right in both questions for 4 points, or wrong in both for -2."""
    right = right_answers(student)["a.option"]
    answers = {"a.option": right if is_right else "BA"[right == "B"], "b.correct": "B" if is_right else "C"}
    return json.dumps({"student": student if said is None else said, "answers": answers})


def worksheet(comment=""):
    lines = [f"Participant {i},John Smith,s{i},s{i}@uni.example,Submitted,,4.00,Yes,-,-,{comment}" for i in (1, 2)]
    return write("moodle.csv", "\n".join([HEADERS["en"].replace("Email", "ID number,Email"), *lines]))


def test_a_negative_mark_reaches_canvas_and_is_0_in_moodle(cli, ticks):
    wrong = json.loads(ticked("s1", False))
    wrong["answers"]["b.correct"] = "B"
    cli("collect", "exam", write("s1.json", json.dumps(wrong)), write("s2.json", ticked("s2", True)))
    assert points(cli) == {"s1": -0.5, "s2": 4}
    to_canvas = cli("release", "exam", "--canvas", "canvas.csv")
    assert [(row["a"], row["total"]) for row in rows("exam/release/marks.csv")][:2] == [("-1.5", "-0.5"), ("3", "4")]
    assert [row["Ticks (501)"] for row in rows("exam/release/canvas.csv")] == ["4.00", "-0.5", "4", "EX"]
    assert "has a grade already for grace" in to_canvas.err
    assert "it gets 0 for s1" in cli("release", "exam", "--moodle", worksheet("- Good")).err
    filled = [(row["Grade"], row["Feedback comments"]) for row in rows("exam/release/moodle.csv")]
    assert filled == [("0", "- Good"), ("4", "- Good")]


@pytest.mark.parametrize("name", ["John Smith", "Participant"])
def test_two_uploaders_with_one_id_are_both_held(cli, ticks, name):
    files = {
        f"{name}_2_assignsubmission_file/x.json": ticked("s2", True, said="s1"),
        f"{name}_1_assignsubmission_file/x.json": ticked("s1", False),
        f"{name}_2_assignsubmission_file/y.json": ticked("s2", True, said="S1"),
    }
    assert cli("collect", "exam", zipped("z.zip", files)).out.splitlines()[-1].startswith("0 matched")
    for item, student in zip(status(cli)["held"], ["s2", "s1", "s2"], strict=True):
        cli("collect", "exam", "--held", item["number"], "--student", student)
    assert points(cli) == {"s1": -2, "s2": 4}


def test_a_namesake_on_canvas_neither_gives_nor_gets_a_students_marks(cli, ticks):
    theirs = write("hoppergrace_4999_1_x.json", ticked("grace", True, said=""))
    assert "a namesake of 'hoppergrace', who is not on the roster" in cli("collect", "exam", theirs).out
    cli("collect", "exam", "--held", status(cli)["held"][0]["number"], "--set-aside")
    cli("collect", "exam", write("grace.json", ticked("grace", True)))
    done = cli("release", "exam", "--canvas", write("c.csv", CANVAS.replace("4103,,grace,A,EX", "4999,,gh2,A,")))
    assert "no row for grace" in done.err and rows("exam/release/canvas.csv")[3]["Ticks (501)"] == ""


def test_feedback_does_not_go_to_whoever_uploaded_for_a_friend(cli, ticks):
    files = {"smithjohn_4101_1_x.json": ticked("s1", True), "smithjohn_4101_2_x.json": ticked("s2", False)}
    cli("collect", "exam", zipped("z.zip", files))
    cli("collect", "exam", "--held", status(cli)["held"][0]["number"], "--student", "s2")
    cli("release", "exam", "--canvas", "canvas.csv")
    assert [row["Ticks (501)"] for row in rows("exam/release/canvas.csv")][1:3] == ["4", "-2"]
    assert zipfile.ZipFile("exam/release/feedback.zip").namelist() == ["smithjohn_4101_1_feedback.html"]


def test_there_is_no_zip_if_nobody_handed_in_through_canvas(cli, ticks):
    cli("collect", "exam", write("s1.json", ticked("s1", True)))
    ours, theirs = write("exam/release/feedback.zip", "old"), write("other/feedback.zip", "old")
    done = cli("release", "exam", "--canvas", "canvas.csv")
    assert not Path(ours).exists() and "feedback.zip" not in done.out and str(Path("exam/release/feedback")) in done.err
    cli("release", "exam", "--canvas", "canvas.csv", "-o", "other")
    assert Path(theirs).read_text() == "old" and Path("other/canvas.csv").exists()


def test_a_student_whom_canvas_has_since_given_an_id_is_not_new(cli, ticks):
    roster = write("later.csv", CANVAS.replace("4103,,", "4103,s3,"))
    assert "no student is new" in cli("issue", "ticks.yaml", "--roster", roster, "-o", "exam").out


def test_a_letter_is_accepted_only_where_it_means_one_answer(cli, ticks):
    cli("collect", "exam", *(write(f"{student}.json", ticked(student, False)) for student in ("s1", "s2")))
    letter = status(cli)["students"]["s1"]["questions"]["a"]["cells"]["option"]["text"]
    refused = cli("amend", "exam", "a", "--accept", letter)
    assert refused.status == 2 and "--variant" in refused.err
    cli("amend", "exam", "a", "--accept", letter, "--variant", "A")
    cli("amend", "exam", "b", "--accept", "C")
    assert points(cli) == {"s1": 4, "s2": -0.5}


@pytest.mark.parametrize("how", [("2.a", "--accept", "C"), ("--spec", "new.yaml")])
def test_a_regrade_does_not_keep_a_student_below_an_amended_key(cli, marked, how):
    write("new.yaml", QUIZ.read_text().replace("correct: B", "correct: C"))
    cli("amend", "exam", "2.a", "--student", "s2", "--points", "0.5")
    assert "s2: 9.5 of 10 → 10 of 10" in cli("amend", "exam", *how).out
    cli("amend", "exam", "--undo")
    assert points(cli, "2.a") == {"s1": 1, "s2": 0.5, "s3": 1}


def test_a_graders_points_rise_with_the_key_unless_they_were_a_deduction(cli, exam):
    cli("collect", "exam", *(write(f"{each}.json", response(each, {"1.a.cost": "99"})) for each in ("s1", "s2", "s3")))
    table = write("t.csv", "student,1.a.points,1.a.cost.points\ns1,3,\ns2,,1\ns3,0,\n")
    cli("collect", "exam", "--typed", table, "--as", "Kim")
    cli("amend", "exam", "1.a.cost", "--accept", "99")
    assert points(cli, "1.a") == {"s1": 4, "s2": 4, "s3": 0}
