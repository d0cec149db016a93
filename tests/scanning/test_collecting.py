"""An exam that is printed, filled in, scanned and collected."""

import json
import shutil
import zipfile
from contextlib import closing
from io import BytesIO

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfReader

from runner.exams.log_writer import writing
from runner.exams.record import ExamRecord
from runner.scanning import demo_ink, pages
from runner.services.desk.crops import ScannedCopy
from runner.services.exams import scans
from runner.services.exams.demo_scans import write_scan
from runner.services.exams.issuing import issue
from runner.services.exams.scanned_pages import extra_sheets, record_image
from runner.services.reporting import Reporter
from tests.scanning.quiz import QUIZ

pytestmark = pytest.mark.slow
NO_PROSE = {"c.text": ""}


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    folder = tmp_path_factory.mktemp("issued")
    (folder / "quiz.yaml").write_text(QUIZ)
    (folder / "class.csv").write_text("id,name\nada,Ada Lovelace\nbob,Bob Kahn\ncy,Cy Young\n")
    issue(folder / "quiz.yaml", folder / "exam", "Kim", Reporter(), roster=folder / "class.csv", unnamed=1)
    return folder / "exam"


@pytest.fixture
def exam(issued, tmp_path):
    return shutil.copytree(issued, tmp_path / "exam")


def scan(exam, name, answers, **options):
    """`answers` has, for each copy that is scanned, what differs from the key."""
    write_scan(exam, exam.parent / name, copies=[*answers], slips=0, answers=answers, **options)
    return name


def status(cli):
    return json.loads(cli("status", "exam", "--json").out)


def cell(cli, student, label, name):
    found = status(cli)["students"][student]["questions"][label]["cells"][name]
    return found["verdict"], found["text"]


def test_a_class_is_collected_on_all_cores(cli, exam):
    answers = {2: {"a.cost": "38"}, 1: NO_PROSE, 3: {}}
    collected = cli("collect", "exam", scan(exam, "scan.pdf", answers, lost=[(3, 2)]))
    assert "2 matched, 0 absent, 1 missing page 2, 0 held" in collected.out + collected.err
    ada, bob, cy = status(cli)["students"].values()
    assert (ada["state"], ada["points"]) == ("marked", ada["out_of"] - ada["questions"]["c"]["out_of"])
    assert ada["questions"]["a"]["cells"]["cost"] == {"verdict": "right", "text": "37", "by": "machine"}
    assert (bob["state"], bob["points"], cy["missing_pages"]) == ("waiting", None, [2])
    assert cell(cli, "bob", "a", "cost") == ("unread", "38")
    assert cell(cli, "bob", "c", "text") == cell(cli, "cy", "c", "text") == ("unread", "")

    before = status(cli)
    shutil.copy("scan.pdf", "renamed.pdf")
    cli("collect", "exam", "scan.pdf", "renamed.pdf")
    assert status(cli) == before


def test_a_second_scan_is_passed_over_unless_it_differs(cli, exam):
    def first_page(name, answers, seed=1):
        return cli("collect", "exam", scan(exam, name, {1: answers}, lost=[(1, 2)], seed=seed))

    first_page("first.pdf", {})
    with ExamRecord(exam) as record:
        Image.open(BytesIO(record_image(record, record.pages(1)[1].data))).rotate(180).save("again.png")
    cli("collect", "exam", "again.png")
    assert status(cli)["held"] == []
    with ExamRecord(exam) as record, writing(record, "Kim") as log:
        log.read(1, "a.path", "S, A, G")
    first_page("changed.pdf", {"a.cost": "38"})
    (held,) = status(cli)["held"]
    assert (held["students"], "differs from page 1 of first.pdf" in held["why"]) == (["ada"], True)
    assert cell(cli, "ada", "a", "cost") == ("right", "37")

    assert cli("collect", "exam", "--held", held["number"], "--student", "ada").status == 0
    assert status(cli)["held"] == []
    assert cell(cli, "ada", "a", "cost") == ("unread", "38")
    assert cell(cli, "ada", "a", "path")[0] == "unread"


def test_pages_with_no_code_are_held_and_can_be_placed(cli, exam):
    empty = np.full((2339, 1654), 255, np.uint8)
    written = empty.copy()
    demo_ink.Pen(1).write(written, "See the back", (100, 100, 400, 130))
    (exam.parent / "loose.pdf").write_bytes(demo_ink.as_scan([written, empty, written]))
    (exam.parent / "broken.pdf").write_bytes(b"%PDF-1.4")
    cli("collect", "exam", "loose.pdf", "broken.pdf")
    broken, first, third = status(cli)["held"]
    assert [(each["page"], each["why"]) for each in (broken, first, third)] == [
        (None, "It is a damaged PDF."),
        (1, "It has no code."),
        (3, "It has no code."),
    ]
    cli("collect", "exam", "--held", first["number"], "--student", "bob", "--page", 1)
    cli("collect", "exam", "--held", third["number"], "--student", "bob")
    assert cell(cli, "bob", "a", "cost") == ("unread", "")
    assert status(cli)["students"]["bob"]["missing_pages"] == [2]
    with ExamRecord(exam) as record:
        assert (len(extra_sheets(record, 2)), extra_sheets(record, 1)) == (1, [])
        assert [crop.area for crop in ScannedCopy(record, 2).of_blank("a.cost")] == [None]


def test_a_run_that_was_stopped_goes_on_where_it_was(cli, exam, monkeypatch):
    read, read_page = [], pages.read_page

    def stopping_once(path, number, issued):
        read.append(number)
        if read == [1, 2]:
            raise KeyboardInterrupt
        return read_page(path, number, issued)

    monkeypatch.setattr(pages, "read_page", stopping_once)
    assert cli("collect", "exam", scan(exam, "scan.pdf", {1: NO_PROSE})).status != 0
    assert cli("collect", "exam", "scan.pdf").status == 0
    assert read == [1, 2, 2]
    assert status(cli)["students"]["ada"]["state"] == "marked"


def test_a_copy_that_is_scanned_unused_earns_no_zero(cli, exam):
    cli("collect", "exam", "exam/sheets/ada.pdf")
    ada = status(cli)["students"]["ada"]
    assert (ada["state"], ada["points"]) == ("absent", None)
    assert "nothing is written" in ada["notes"][0]


def test_a_spare_is_held_and_shows_its_handwritten_name(cli, exam):
    cli("collect", "exam", scan(exam, "scan.pdf", {4: {"student.1": "Cy Young"}}, lost=[(4, 2)]))
    assert [each["file"] for each in status(cli)["held"]] == ["copy 4"]
    with ExamRecord(exam) as record:
        scanned = ScannedCopy(record, 4)
        (name,) = scanned.of_name()
        assert scanned.of_prose("c.text", "c") == []
        page = Image.open(BytesIO(record.image(name.image)))
    line = page.crop([edge * page.width / name.paper_width for edge in scanned.boxes[0].box + np.array([0, 0, 0, -3])])
    assert scanned.boxes[0].blank == "student.1" and (np.array(line) < 128).sum() > 200


def test_a_page_that_another_student_uploaded_is_held(cli, exam):
    with zipfile.ZipFile("moodle.zip", "w") as archive:
        archive.write(scan(exam, "scan.pdf", {1: {}}, lost=[(1, 2)]), "Bob Kahn_2_assignsubmission_file/scan.pdf")
    cli("collect", "exam", "moodle.zip")
    assert [each["students"] for each in status(cli)["held"]] == [["ada", "bob"]]


def test_a_scan_that_came_through_canvas_goes_back_that_way(cli, exam):
    with zipfile.ZipFile("canvas.zip", "w") as archive:
        archive.write(scan(exam, "scan.pdf", {1: NO_PROSE}), "lovelaceada_4101_88001_scan.pdf")
    cli("collect", "exam", "canvas.zip")
    (exam.parent / "c.csv").write_text(
        'Student,ID,SIS User ID,Section\nPoints Possible,,,\n"Lovelace, Ada",4101,ada,A\n'
    )
    assert cli("release", "exam", "--canvas", "c.csv").status == 0
    assert "lovelaceada_4101_88001_feedback.pdf" in zipfile.ZipFile(exam / "release/feedback.zip").namelist()


def test_handwriting_that_only_the_machine_read_is_never_marked_wrong(cli, exam):
    with ExamRecord(exam) as record, writing(record, "Kim") as log:
        log.read(1, "a.path", "S, A, G")
        log.read(1, "a.cost", "38", by_machine=True, handwritten=True)
    assert cell(cli, "ada", "a", "cost") == ("unread", "38")


def test_feedback_is_the_students_own_pages_with_marks_and_comments(cli, exam):
    cli("collect", "exam", scan(exam, "scan.pdf", {1: {"a.cost": "38"}}))
    with ExamRecord(exam) as record, writing(record, "Kim") as log:
        log.read(1, "a.cost", "38")
        log.give_points(1, "c", 1)
        log.comment(1, "c", 'Say #why, in "$words$".')
        log.comment(1, "c", "This goes on. " * 300 + "It ends here.")
        scanned = [record_image(record, entry.data) for entry in record.pages(1).values()]
    assert cli("release", "exam").status == 0
    first, second, *further = PdfReader(exam / "release/feedback/ada.pdf").pages
    for page, image in zip((first, second), scanned, strict=True):
        assert np.array_equal(page.images[0].image, Image.open(BytesIO(image)))
    said = [" ".join(page.extract_text().split()) for page in (first, second)]
    assert "Cost. You wrote “38”. The key has “37”. 0 of 0.5" in said[0]
    assert (said[0].count("✓"), said[0].count("✗")) == (2 + 2, 2 + 1)  # with the legend's
    assert 'Say #why, in "$words$".' in said[1]
    assert "It ends here." in " ".join(further[-1].extract_text().split())
    assert "Kim" not in "".join(said)


PAPER = """
title: Test
problems:
  - title: Route
    problem: {kind: graph, edges: [[S, A, 14], [A, G, 23]], start: S, goal: G}
    questions:
      a: {ask: best_path, marks: {path: 1, cost: 1}, lines: 0, points: 4}
      b: {ask: choice, prompt: Which is prime?, options: [Four, Five], correct: B, points: 3}
  - {title: Claim, questions: {a: {ask: choice, prompt: Is it?, correct: true, points: 2}}}
"""


def test_a_returned_paper_has_its_scores_and_says_what_was_dropped_or_not_scanned(cli, tmp_path):
    (tmp_path / "paper.yaml").write_text(PAPER)
    (tmp_path / "class.csv").write_text("id\nada\n")
    cli("issue", "paper.yaml", "--roster", "class.csv", "-o", "exam")
    exam = tmp_path / "exam"
    cli("collect", "exam", scan(exam, "scan.pdf", {1: {"1.a.cost": "38", "1.b.correct": "A"}}, lost=[(1, 3)]))
    with ExamRecord(exam) as record, writing(record, "Kim") as log:
        log.read(1, "2.a.correct", "true")
        cells = {box["blank"]: box["box"] for box in record.copy(1).boxes}
    assert cli("amend", "exam", "1.a", "--drop").status == cli("release", "exam").status == 0
    cover, route = PdfReader(exam / "release/feedback/ada.pdf").pages
    with closing(pypdfium2.PdfDocument(exam / "release/feedback/ada.pdf")) as document:
        text, height = document[0].get_textpage(), document[0].get_height()
        column = [cells[f"score.{row}"] for row in (1, 2, "total")]
        scores = [text.get_text_bounded(x, height - below, end, height - y) for x, y, end, below in column]
    assert scores == ["0 of 3", "2 of 2", "2 of 5"]
    said = [" ".join(page.extract_text().split()) for page in (cover, route)]
    assert "total: 1.a." in said[0] and "not scanned: 3." in said[0] and "2.a: 2 of 2 points" in said[0]
    assert "1.a: Dropped" in said[1] and "Cost. It was not marked. The key has “37”." in said[1]
    assert "You ticked “A" in said[1] and (said[1].count("✓"), said[1].count("✗")) == (1, 2)


def test_without_the_extra_one_line_says_how_to_get_it(cli, exam, monkeypatch):
    (exam.parent / "bob.json").write_text('{"student": "bob", "answers": {"a.cost": "37"}}')
    with monkeypatch.context() as without:
        without.setattr(scans, "find_spec", lambda name: None)
        refused = cli("collect", "exam", "exam/sheets/ada.pdf", "bob.json")
    assert refused.status == 2
    (said,) = [line for line in refused.err.splitlines() if "'.[scan]'" in line]
    assert said.startswith("exam/sheets/ada.pdf: scans need")
    assert cell(cli, "bob", "a", "cost") == ("right", "37")
    with ExamRecord(exam) as record:
        assert [entry.data["file"] for entry in record.log() if entry.kind == "file"] == ["bob.json"]
