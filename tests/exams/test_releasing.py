import re
import zipfile
from fractions import Fraction
from pathlib import Path

import pytest

from runner.basics.significance import chance_of_such_means
from runner.documents import item_analysis
from runner.documents.class_results import QuestionResult, StudentResult
from runner.documents.marks_table import MarksRow, marks_csv
from runner.exercise.question import Question
from tests.exams.sitting import NAMES, QUIZ, grade_prose, response, rows, status, write, zipped
from tests.helpers import facts

CANVAS = """\ufeffStudent,ID,SIS User ID,SIS Login ID,Section,Homework (500),Quiz (501),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,9.00,(read only)
"Lovelace, Ada",4101,s1,ada,A,5.00,,100
"Turing, Alan",4102,s2,alan,A,4.00,,80
"de Wit, Zoë",4103,s3,zoe,A,EX,,
"Hopper, Grace",4104,007,grace,A,3.00,,60
"Student, Test",4199,,0123456789abcdef0123456789abcdef01234567,A,,,
"""
PARTICIPANTS = "First name,Last name,ID number,Email address,Groups\n" + "".join(
    f"{name.replace(' ', ',', 1)},{student},{student}@uni.example,\n" for student, name in list(NAMES.items())[:4]
)
HEADERS = {
    "en": "Identifier,Full name,Email address,Status,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments",
    "de": "ID;Vollständiger Name;E-Mail-Adresse;Status;Bewertung;Bestwertung;Bewertung kann geändert werden;"
    "Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung);Feedback als Kommentar",
}


def worksheet(language="en", most="9.00"):
    lines = [
        f"Participant {i},{name},{student}@uni.example,Submitted,,{most},Yes,-,-,"
        for i, (student, name) in enumerate(NAMES.items(), 1)
    ]
    if language == "de":
        lines = [
            line.replace(",", ";").replace(".00", ",00").replace("Participant ", "Teilnehmer/in") for line in lines
        ]
    return write("worksheet.csv", "\n".join([HEADERS[language], *lines, ""]))


def to_the_last_regrade(cli, roster, late, names):
    """007 is absent, s5 joins late, s2 hands in twice, and s3 types s1's id. `names` are the five files'."""
    cli("issue", QUIZ, "--roster", write("roster.csv", roster), "-o", "exam")
    cli("issue", QUIZ, "--roster", write("roster.csv", roster + late), "-o", "exam")
    handed_in = [
        response("s1"),
        response("s2", {"2.b.correct": "false"}, saved="2030-01-01T11:00:00Z"),
        response("s2", {"1.a.cost": "0"}, saved="2030-01-01T10:00:00Z"),
        response("s3", {"1.a.cost": "0"}, student="s1"),
        response("s5", {"2.a.correct": "A"}),
    ]
    collected = cli("collect", "exam", zipped("download.zip", dict(zip(names, handed_in, strict=True))))
    assert collected.out.splitlines()[-1] == "3 matched, 1 absent, 1 held"
    cli("collect", "exam", "--held", status(cli)["held"][0]["number"], "--student", "s3")
    assert "4 scripts wait for a grader" in cli("release", "exam").err
    grade_prose(cli, "s1", "s2", "s3", "s5")
    cli("amend", "exam", "2.a", "--drop", "--why", "Not taught")
    cli("amend", "exam", "1.a", "--student", "s3", "--points", "2.5")


def assert_released():
    marks = {row["student"]: (row["2.a"], row["total"]) for row in rows("exam/release/marks.csv")}
    assert marks == {"s1": ("", "9"), "s2": ("", "7"), "s3": ("", "7.5"), "007": ("", ""), "s5": ("", "9")}
    assert {path.name for path in Path("exam/release/feedback").iterdir()} == {f"s{i}.html" for i in (1, 2, 3, 5)}
    page = Path("exam/release/feedback/s1.html").read_text()
    assert "Does not count" in page and "Not taught" not in page
    assert "Not taught" in Path("exam/release/report.html").read_text()
    with zipfile.ZipFile("exam/release/feedback.zip") as archive:
        return {
            name: re.search(r"Feedback for (.*?) \(.*?· ([\d.]+ of 9)", archive.read(name).decode()).groups()
            for name in archive.namelist()
        }


@pytest.mark.slow
def test_from_canvas_to_canvas(cli):
    late = '"Noether, Emmy",4105,s5,emmy,A,,,\n'
    names = [
        "lovelaceada_4101_81",
        "turingalan_4102_85",
        "turingalan_4102_82",
        "dewitzoë_4103_83",
        "noetheremmy_LATE_4105_89",
    ]
    to_the_last_regrade(cli, CANVAS, late, [f"{name}_quiz.json" for name in names])
    assert cli("release", "exam", "--canvas", "roster.csv").status == 0
    filled, export = rows("exam/release/canvas.csv"), rows(write("plain.csv", CANVAS[1:] + late))
    assert [row.pop("Quiz (501)") for row in filled] == ["Manual Posting", "9.00", "9", "7", "7.5", "", "", "9"]
    assert filled == [{key: cell for key, cell in row.items() if key != "Quiz (501)"} for row in export]
    assert assert_released() == {
        "lovelaceada_4101_81_feedback.html": ("Ada Lovelace", "9 of 9"),
        "turingalan_4102_85_feedback.html": ("Alan Turing", "7 of 9"),
        "dewitzoë_4103_83_feedback.html": ("Zoë de Wit", "7.5 of 9"),
        "noetheremmy_LATE_4105_89_feedback.html": ("Emmy Noether", "9 of 9"),
    }


@pytest.mark.slow
def test_from_moodle_to_moodle(cli):
    folders = {student: f"{name}_{i}_assignsubmission_file" for i, (student, name) in enumerate(NAMES.items(), 1)}
    names = [f"{folders[student]}/{i}.json" for i, student in enumerate(["s1", "s2", "s2", "s3", "s5"])]
    to_the_last_regrade(cli, PARTICIPANTS, "Emmy,Noether,s5,s5@uni.example,\n", names)
    assert cli("release", "exam", "--moodle", worksheet("de")).err == ""
    assert [row["Bewertung"] for row in rows("exam/release/moodle.csv", ";")] == ["9", "7", "7,5", "", "9"]
    cli("release", "exam", "--moodle", worksheet())
    assert [row["Grade"] + row["Last modified (grade)"] for row in rows("exam/release/moodle.csv")] == [
        "9-",
        "7-",
        "7.5-",
        "-",
        "9-",
    ]
    feedback = assert_released()
    assert {name: whose for name, (whose, _) in feedback.items()} == {
        f"{folders[student]}/feedback.html": NAMES[student] for student in NAMES if student != "007"
    }


def test_blind_marking_goes_by_the_participants_number(cli, exam):
    cli("collect", "exam", zipped("z.zip", {"Participant_12_assignsubmission_file_x.json": response("s2")}))
    grade_prose(cli, "s2")
    header = HEADERS["en"].replace("Full name,Email address,", "")
    write("blind.csv", f"{header}\nParticipant 11,None,,10.00,Yes,-,-,\nParticipant 12,Submitted,,10.00,Yes,-,-,\n")
    cli("release", "exam", "--moodle", "blind.csv")
    assert [row["Grade"] for row in rows("exam/release/moodle.csv")] == ["", "10"]
    assert zipfile.ZipFile("exam/release/feedback.zip").namelist() == [
        "Participant_12_assignsubmission_file/feedback.html"
    ]


@pytest.mark.parametrize(
    ("uploads", "why"),
    [
        ([(11, "s1"), (11, "s2"), (11, "s2")], "One person handed in responses with the ids of both s1 and s2."),
        ([(11, "s1"), (12, "s1"), (14, "s1")], "Two different people handed in a response with the id of s1."),
    ],
)
def test_under_blind_marking_an_id_in_dispute_is_held(cli, exam, uploads, why):
    for n, (participant, student) in enumerate([*uploads, (13, "s3"), (13, "s3")]):
        name = f"Participant_{participant}_assignsubmission_file_{n}.json"
        cli("collect", "exam", zipped("z.zip", {name: response(student, {"2.c.text": f"Try {n}"})}))
    now = status(cli)
    assert [each["why"] for each in now["held"]] == [why] * 3
    assert [who for who, each in now["students"].items() if each["questions"]["1.a"]["points"]] == ["s3"]
    cli("collect", "exam", "--held", now["held"][0]["number"], "--student", "s1")
    assert status(cli)["students"]["s1"]["questions"]["1.a"]["points"] == 4


def test_marks_that_moodle_would_skip_are_refused_or_scaled(cli, marked):
    refused = cli("release", "exam", "--moodle", worksheet(most="5.00"))
    assert refused.status == 2 and "--scale" in refused.err and not (marked / "release").exists()
    cli("release", "exam", "--moodle", "worksheet.csv", "--scale")
    assert [row["Grade"] for row in rows("exam/release/moodle.csv")] == ["5", "4.5", "4", "", ""]


def test_another_assignments_column_is_never_filled(cli, marked):
    done = cli("release", "exam", "--canvas", write("c.csv", CANVAS.replace("Quiz (", "Quiz 2 (")))
    assert "the import will make one" in done.err
    assert [(row["Quiz 2 (501)"], row["Quiz"]) for row in rows("exam/release/canvas.csv")[1:3]] == [
        ("9.00", "10"),
        ("", "10"),
    ]
    cli("release", "exam", "--canvas", "c.csv", "--column", "quiz 2")
    assert rows("exam/release/canvas.csv")[3]["Quiz 2 (501)"] == "9"
    assert "would be overwritten" in cli("release", "exam", "--canvas", "exam/release/canvas.csv").err


def test_a_partial_release_leaves_out_whoever_may_yet_change(cli, marked):
    cli("release", "exam")
    assert "Next: nothing" in cli("status", "exam").out
    cli("collect", "exam", write("s5.json", response("s5")), write("turingalan_1_2_again.docx", "?"))
    assert cli("release", "exam", "--partial").status == 0
    marks = rows("exam/release/marks.csv")
    assert [row["total"] for row in marks] == ["10", "", "8", "", ""] and not marks[4]["1.a"]
    assert {path.stem for path in (marked / "release/feedback").iterdir()} == {"s1", "s3"}


def test_status_tells_of_marks_that_changed_since_the_release(cli, marked):
    cli("release", "exam")
    cli("amend", "exam", "2.a", "--full-credit")
    assert "have changed since the release, for s2:" in cli("status", "exam").out


def test_status_and_release_solve_nothing(cli, marked, monkeypatch):
    for ask in {"runner.topics.search.asks.best_path", "runner.spec.general.asks.choice"}:
        for cls in vars(pytest.importorskip(ask)).values():
            if isinstance(cls, type) and issubclass(cls, Question):
                monkeypatch.setattr(cls, "answer", None)
    monkeypatch.setattr("runner.variants.sampling.VariedSpec.draw", None)
    assert cli("status", "exam").status == cli("release", "exam").status == 0


def test_negative_marks_are_numbers_to_a_spreadsheet():
    table = marks_csv(["a", "b"], [MarksRow("s1", "", "", {"a": Fraction(-1, 4), "b": 0})])
    assert table.decode().splitlines()[1] == "s1,-0.25,0,-0.25"


@pytest.mark.parametrize(
    ("groups", "chance"),
    [
        ([[1, 2, 3], [2, 3, 4], [6, 7, 8]], (6 / 48) ** 3),  # for three groups, the share within to the (n - 3)/2
        ([[0, 10] * 50, [0, 10] * 50, [1, 11] * 50], (7500 / (7500 + 200 / 3)) ** 148.5),
        ([[0, 2], [2, 4]], 1 - 2**-0.5),  # t = √2 with two degrees of freedom
        ([[1, 1], [1, 1]], 1),
        ([[1, 1], [2, 2]], 0),
    ],
)
def test_the_analysis_of_variance_against_closed_forms(groups, chance):
    assert chance_of_such_means(groups) == pytest.approx(chance)


def test_discrimination_leaves_the_question_out_of_the_total():
    assert item_analysis.discrimination([0, 1, 2], [5, 5, 5]) == pytest.approx(-1)
    assert item_analysis.discrimination([0, 0, 1, 1], [0, 1, 1, 2]) == pytest.approx(0)
    assert item_analysis.discrimination([1, 1], [3, 5]) is None


@pytest.mark.parametrize(("gap", "harder"), [(0, None), (3, "B")])
def test_the_report_says_whether_a_version_was_harder(gap, harder):
    def student(version, earned):
        return StudentResult("s", "", version, "", {"a": QuestionResult("", "", earned, 10, False, None, [], None)})

    students = [student(version, 5 + i % 4 - gap * (version == "B")) for version in "ABC" for i in range(12)]
    assert facts(item_analysis.versions(students))[0].get("name") == harder
