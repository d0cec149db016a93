"""Dealing, clashes, repeats and undo, on the demonstration exam. Copies 1 to 7 and 13 are scanned; 9 and 10 typed."""

import io
import random
import re
import threading
from pathlib import Path

import pytest

from runner.services.desk import cards, demo, desk_file

pytestmark = pytest.mark.slow


def dealt(response):
    return {(int(copy), blank) for copy, blank in re.findall(r'data-copy="(\d+)" data-blank="(.*?)"', response.text)}


def graded_together(response):
    return [*map(int, re.search(r'data-copies="(.*?)"', response.text)[1].split())]


def points(record, copy, label):
    return next(each.points for each in record.marks.questions(copy) if each.label == label)


def test_graders_who_ask_at_once_are_dealt_different_answers(clients, monkeypatch):
    monkeypatch.setattr(cards, "WALL_SIZE", 4)
    walls = []
    threads = [
        threading.Thread(target=lambda c=each: walls.append(dealt(c.get("readings?blank=a.cost")))) for each in clients
    ]
    for step in (threading.Thread.start, threading.Thread.join):
        [*map(step, threads)]
    assert sorted(map(len, walls)) == [3, 4] and not walls[0] & walls[1]
    for address, shown in (
        ("written?blank=d.text", graded_together),
        ("held", lambda page: re.findall(r'name="number" value="(.*?)"', page.text)),
    ):
        assert not set(shown(clients[0].get(address))) & set(shown(clients[1].get(address)))


def test_a_deal_ends_when_its_grader_leaves_or_falls_silent(kim, lee, monkeypatch):
    wall = dealt(kim.get("readings?blank=a.cost"))
    assert not wall & dealt(lee.get("readings?blank=a.cost"))
    kim.get("")
    monkeypatch.setattr(desk_file, "SECONDS_DEALT", -1)
    assert dealt(lee.get("readings?blank=a.cost")) == wall == dealt(kim.get("readings?blank=a.cost"))


def test_a_clash_is_shown_and_the_rest_of_the_group_is_saved(kim, lee, record):
    lee.read(2, "a.cost", "17")
    reply = kim.decide("read", cards=[{"copy": copy, "blank": "a.cost", "entry": "12"} for copy in (2, 4)]).json
    assert [card["verdict"] for card in reply["cards"]] == ["clash", "wrong"]
    assert "Lee read a.cost as '17'" in reply["cards"][0]["said"] and record.marks.blank(2, "a.cost").text == "17"
    assert kim.read(2, "a.cost", "12", seen=reply["seen"])["verdict"] == "wrong"
    assert kim.read(2, "a.cost", "13")["verdict"] == "wrong", "changing one's own mind is no clash"
    for does, keys in [
        ("grade", {"copies": [1], "blank": "d.text", "points": "1"}),
        ("regrade", {"copy": 3, "label": "b", "points": "1", "why": "Asked"}),
        ("rubric", {"label": "d", "line": record.rubric("d", "s1")[0].id, "points": "1", "text": "Deep"}),
        ("place", {"number": -13, "student": "s8"}),
        ("place", {"number": record.held()[0].id, "aside": True}),
    ]:
        assert [each.decide(does, **keys).status_code for each in (lee, kim)] == [200, 409], does


def test_a_request_that_is_sent_again_counts_once(kim, record):
    for does, keys in [
        ("read", {"cards": [{"copy": 2, "blank": "a.cost", "entry": "12"}]}),
        ("comment", {"copy": 2, "label": "d", "text": "Good"}),
        ("undo", {}),
    ]:
        first, before = kim.decide(does, **keys), record.last_entry()
        again = kim.post("decide", json=kim.last)
        assert (again.status_code, again.json["cards"], record.last_entry()) == (200, first.json["cards"], before)


def test_undo_and_redo_are_a_stack_of_ones_own_decisions(kim, lee, record):
    dice, done, undone = random.Random(1), ["12"], []
    for step in range(40):
        match dice.choice(["read", "undo", "undo", "redo", "redo"]):
            case "read":
                kim.read(2, "a.cost", f"{100 + step}")
                done, undone = [*done, f"{100 + step}"], []
            case "undo":
                kim.decide("undo")
                undone += [done.pop()] if done[1:] else []
            case "redo":
                kim.decide("redo")
                done += [undone.pop()] if undone else []
        lee.read(4, "a.cost", f"{step}")
        assert [record.marks.blank(copy, "a.cost").text for copy in (2, 4)] == [done[-1], f"{step}"]


def test_the_grader_judges_only_what_the_marker_cannot(kim, record):
    assert kim.read(2, "a.cost", "12", verdict="right")["verdict"] == "wrong"
    assert kim.read(2, "a.cost", "about nine?")["verdict"] == "unread"
    assert "data-unread" in kim.get("readings?blank=a.cost").text
    assert kim.read(2, "a.cost", "about nine?", verdict="right")["verdict"] == "right"
    assert points(record, 2, "a") == 4


def test_the_same_typed_answer_is_graded_once_if_the_model_answer_is_the_same(kim, exam, record, cli):
    assert graded_together(kim.get("written?blank=d.text&copy=9")) == [9, 10]
    assert graded_together(kim.get("written?blank=d.text&copy=2")) == [2], "handwriting is never taken as the same"
    Path("new.yaml").write_text(re.sub(r"(?s)    answer: \|.*?    rubric", "    rubric", demo.SPEC.read_text()))
    assert cli("amend", exam, "--spec", "new.yaml").status == 0
    assert graded_together(kim.get("written?blank=d.text&copy=9")) == [9], "their graphs differ"


def test_a_written_answer_names_nobody(kim, record):
    page = kim.get("written?blank=d.text&copy=3").text.replace(kim.start, "")
    assert "deepest level" in page and not re.search(r"Hopper|\bs3\b", page)


def test_a_page_that_is_placed_by_hand_waits_to_be_read_and_undo_holds_it_again(kim, record):
    loose = record.held()[0].id
    kim.decide("place", number=loose, student="S11", page=1)
    assert (11, "a.cost") in dealt(kim.get("readings?blank=a.cost"))
    assert (11, "c.correct") not in dealt(kim.get("readings?blank=c.correct")), "its page is missing"
    assert "page 2 is missing" in kim.get("").text
    kim.decide("undo")
    assert record.held()[0].id == loose and record.marks.script(11).state == "absent"


def test_a_new_spec_is_previewed_as_the_command_does_and_can_be_undone(kim, record, cli, exam):
    spec = demo.SPEC.read_text().replace("correct: true", "correct: false")
    Path("new.yaml").write_text(spec)
    said = cli("amend", exam, "--spec", "new.yaml", "--dry-run").out

    def send(**more):
        return kim.post(
            "amend", data={"does": "spec", "why": "Wrong key", "spec": (io.BytesIO(spec.encode()), "x")} | more
        )

    rows = re.findall(r"<tr><td>(.*?)<.*?<td>(.*?)</td></tr>", send().json["html"], re.DOTALL)
    assert rows == re.findall(r"  (.*?): .*\((.*)\)", said) and len(rows) > 5 and points(record, 1, "c") == 1
    assert send(confirmed="true").json["said"] == "You took the points and the key of demo.yaml."
    assert points(record, 1, "c") == 0
    kim.decide("undo")
    assert points(record, 1, "c") == 1
