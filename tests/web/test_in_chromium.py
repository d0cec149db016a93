"""The demonstration exam, graded by keyboard alone."""

import csv
import json
import re
from contextlib import ExitStack
from fractions import Fraction
from pathlib import Path

import pytest

from runner.exams.log_writer import writing
from runner.exams.rows import MACHINE, EntryKind
from runner.scanning.readings import Doubt
from runner.services.desk.demo import ON_PAPER, SPEC
from tests.web.serving import Grader, Server

pytestmark = pytest.mark.slow
WITHOUT_THE_EXTRA = "sys.modules.update(dict.fromkeys(['cv2', 'numpy', 'PIL', 'pypdfium2', 'onnxruntime']))"


@pytest.fixture
def server(exam):
    with Server(exam, "Kim", "Lee", before=WITHOUT_THE_EXTRA) as running:
        yield running


@pytest.fixture
def sit_down(browser, server):
    """Opens a grader's page. It is closed before the server is, or it would call on it for the rest of the tests."""
    with ExitStack() as pages:

        def opened(name, **look):
            grader = Grader(browser, server.links[name], **look)
            pages.callback(grader.page.context.close)
            return grader

        yield opened


def on_paper(copy, blank):
    return ON_PAPER[copy][blank]


def places(grader):
    return {(card["copy"], card["blank"]) for card in grader.cards()}


def test_two_graders_take_a_scanned_exam_to_its_release_through_a_kill(sit_down, server, exam, record, cli):
    kim = sit_down("Kim")
    lee = sit_down("Lee", color_scheme="dark", viewport={"width": 820, "height": 1180})
    for grader in (kim, lee):
        grader.press("Enter")
    assert "copy 13" in kim.text("h1") and "loose sheet" in lee.text("h1")
    for grader, name in ((kim, "dijk"), (lee, "noether")):
        grader.type(name)
        grader.press("Enter")
    kim.press("g")
    lee.press("g")
    assert places(kim) and places(lee) and not places(kim) & places(lee)
    assert [card["text"] for card in lee.cards(".together")] == ["12"] * 3
    kim.read(on_paper)
    lee.press("Enter")
    assert lee.text(".wall").count("wrong") + lee.text(".wall").count("follows") == 3

    server.kill()
    lee.press("Enter", wait=False)
    lee.page.wait_for_selector("#gone:has-text('1 decision is kept')")
    assert record.marks.blank(6, "a.cost").waiting and record.marks.blank(2, "a.cost").by == "Lee"
    links = server.links
    lee.page.goto("about:blank")
    kim.press("Enter", wait=False)
    kim.page.wait_for_selector("#gone:has-text('The server is gone')")
    assert server.start().links == links
    kim.wait()
    lee.page.goto(f"{links['Lee']}readings?blank=a.cost")
    lee.wait()
    assert record.marks.blank(6, "a.cost").by == "Lee" and kim.page.is_hidden("#gone")
    lee.read(on_paper)

    given = {1: "f", 2: "1", 3: "0", 4: "1", 5: "0", 7: "2", 9: "1", 10: "1", 13: "1"}
    while busy := [grader for grader in (kim, lee) if grader.screen == "written"]:
        for grader in busy:
            grader.press(given[int(grader.page.get_attribute("#grade", "data-copies").split()[0])], "Enter")
    kim.press("r", "Enter")
    assert "would be written" in kim.text(".preview") and not (exam / "release").exists()
    kim.press("Enter")
    assert sum(int(count or 0) for count in kim.page.locator(".histogram b").all_inner_texts()) == 10

    with (exam / "release/marks.csv").open(encoding="utf-8-sig") as file:
        marks = {row["student"]: row for row in csv.DictReader(file)}
    assert {student: row["d"] for student, row in marks.items()} == dict(
        zip((f"s{n}" for n in range(1, 13)), [*"3202001222", "", ""], strict=True)
    )
    graders = {entry.who for entry in record.entries("kind = 'points'")}
    assert graders == {"Kim", "Lee"} and len(record.entries("kind = 'reading' AND who != 'machine'")) == 11
    for copy in (2, 3, 4, 5, 6, 7):  # what `mark` makes of the same answers, typed
        keys = {box["blank"]: box.get("option", box["key"]) for box in record.copy(copy).boxes if box["key"]}
        response = {"student": f"s{copy}", "variant": record.copy(copy).variant, "answers": keys | ON_PAPER[copy]}
        Path(f"s{copy}.json").write_text(json.dumps(response))
    variants = ",".join(record.variants())
    typed = json.loads(cli("mark", SPEC, *Path().glob("s*.json"), "--variants", variants, "--json").out)["students"]
    assert len(typed) == 6
    for student, each in typed.items():
        assert [float(marks[student][label]) for label in "abc"] == [
            float(Fraction(each["questions"][label]["points"])) for label in "abc"
        ]


def test_every_screen_by_keyboard(sit_down, record):
    """One test, since a server and a browser take seconds to start."""
    kim = sit_down("Kim")
    for part in (correcting_a_wall, overturning_the_machine, grading_prose, typing_a_script_in, amending):
        kim.press("Escape")
        part(kim, record)


def points(record, copy, label):
    return next(each.points for each in record.marks.questions(copy) if each.label == label)


def go(grader, address):
    grader.page.goto(re.sub(r"[^/]*$", address, grader.page.url))
    grader.wait()


def test_a_crossing_out_needs_its_own_enter(sit_down, record):
    with writing(record, MACHINE) as log:
        for copy, doubt in {2: Doubt.UNCLEAR, 3: Doubt.CROSSED_OUT}.items():
            log.add(EntryKind.READING, copy=copy, subject="a.cost", data={"entry": "111", "waiting": doubt})
    kim = sit_down("Kim")
    go(kim, "readings?blank=a.cost")
    kim.page.click("[data-copy='2'] .entry")
    kim.press("Enter", "Shift+Enter")
    assert not record.marks.blank(2, "a.cost").waiting and record.marks.blank(3, "a.cost").waiting
    kim.page.click("[data-copy='3'] .entry")
    kim.press("Enter")
    assert record.marks.blank(3, "a.cost").by == "Kim"


def correcting_a_wall(kim, record):
    go(kim, "readings?blank=a.cost")
    kim.press("Space")
    assert kim.page.is_visible("#page .outline")
    kim.press("Space", "=")
    assert record.marks.blank(2, "a.cost").verdict == "right" and "✓ right" in kim.text(".card")
    kim.press("Control+z")
    assert record.marks.blank(2, "a.cost").waiting and places(kim) == {("2", "a.cost")}
    with writing(record, "Lee") as log:
        log.read(2, "a.cost", "17")
    kim.press("7", "Control+z", "F2")
    kim.type(".5")
    kim.press("Enter")
    assert "Lee read a.cost as '17'" in kim.text(".note") and record.marks.blank(2, "a.cost").text == "17"
    kim.press("Shift+Enter")
    assert record.marks.blank(2, "a.cost").text == "17"
    kim.press("Enter")
    assert record.marks.blank(2, "a.cost").text == "12.5"

    kim.page.set_viewport_size({"width": 420, "height": 560})
    go(kim, "readings?blank=a.cost")
    kim.press("Shift+Enter")
    assert 0 < len(kim.cards("[data-state=open]")) < 6, "only what was in view is accepted"
    kim.page.set_viewport_size({"width": 1366, "height": 768})


def overturning_the_machine(kim, record):
    go(kim, "readings?blank=c.correct&by=machine")
    before = record.last_entry()
    kim.press("f", "ArrowRight")
    assert points(record, 1, "c") == 0 and record.marks.blank(1, "c.correct").by == "Kim"
    kim.press("Shift+Enter")
    assert record.last_entry() == before + 1 and kim.screen == "home"


def grading_prose(kim, record):
    go(kim, "written?blank=d.text")
    kim.press("Enter")
    assert "Tick a line first" in kim.text(".fault") and points(record, 1, "d") is None
    kim.press("1", "c")
    kim.type("Bound <it>, 1 by 1.")
    kim.page.reload()
    kim.wait()
    kim.press("Enter", "1", "2", "Shift+Digit1", "Enter")
    assert [points(record, copy, "d") for copy in (1, 2)] == [2, 3]
    assert [entry.data["text"] for entry in record.marked(2).comments] == ["Bound <it>, 1 by 1."]
    kim.press("e", "Enter")
    kim.type("0,5")
    kim.press("Enter")
    assert [points(record, copy, "d") for copy in (1, 2)] == [0.5, 1.5]
    kim.press("p")
    kim.type("2.5")
    kim.press("Enter")
    assert points(record, 3, "d") == 2.5


def typing_a_script_in(kim, record):
    kim.press("s")
    kim.type("godel")
    kim.press("Enter", "Enter", "9", "9", "Enter", "Shift+Enter", "2", "Enter", "3", "Enter")
    assert [each.points for each in record.marks.questions(11)] == [2, 2, 0, 3]
    kim.page.wait_for_selector("h1:has-text('7 of 10')")
    for key, label, given in (("Alt+w", "a", "1"), ("Alt+r", "c", "1")):
        kim.page.focus(f"[data-label={label}] .entry")
        kim.press(key, given, "Tab")
        kim.type("Shown in the margin")
        kim.press("Enter")
    kim.press("Alt+l")
    assert "9 of 10" in kim.text("h1") and "Kim regraded c to 1: Shown in the margin" in kim.text("details[open]")


def amending(kim, record):
    kim.press("a", "ArrowRight", "Tab", "c", "Tab")
    kim.type("Not taught")
    kim.press("Enter")
    assert "c: 0 → 1" in kim.text(".preview") and points(record, 1, "c") == 0
    kim.press("Enter")
    assert points(record, 1, "c") == 1 and "Not taught" in kim.text("table")
    kim.press("Control+z")
    assert points(record, 1, "c") == 0
