"""Formulas, sentences and models, from an issued exam to its feedback, and on the practice page."""

import json
import re
from pathlib import Path

import pytest

from tests.exams.sitting import status, write

SPEC = """
title: Own answers
problem: {kind: logic, knowledge: [P or Q], vocabulary: {P: it pours, Q: it is quiet, Owl(x): x is an owl}}
questions:
  a: {ask: value, prompt: How many?, symbols: [M, N], value: 4 * M * N * 2**(M * N)}
  b: {ask: value, prompt: How many?, value: 3**9}
  c: {ask: translate, prompt: There is no owl., sentence: not exists x. Owl(x)}
  d: {ask: satisfy, marks: {model: 1}}
"""
BLANKS = ["a.value", "b.value", "c.sentence", "d.model"]
ENTRIES = {
    "s1": ["MN·2^(MN+2)", "27³", "∀x ¬Owl(x)", "¬P, Q"],
    "s2": ["MN·2^(MN)", "9^3", "¬∀x Owl(x)", "P = F, Q = F"],
    "s3": ["4MN·2^MN", "9^9^9^9", "¬Owl(x)", "P or Q"],
}

pytestmark = pytest.mark.slow


def test_an_issued_exam_marks_them_without_its_spec(cli):
    roster = write("class.csv", "id\n" + "\n".join(ENTRIES))
    assert cli("issue", write("own.yaml", SPEC), "--roster", roster, "-o", "exam").status == 0
    Path("own.yaml").unlink()
    boxes = json.loads(Path("exam/boxes.json").read_bytes())["copies"][0]["boxes"]
    assert {box["blank"] for box in boxes if box["box"][2] - box["box"][0] > 300} == set(BLANKS)  # room for a hand
    for student, entries in ENTRIES.items():
        write(f"in/{student}.json", json.dumps({"answers": dict(zip(BLANKS, entries, strict=True))}))
    cli("collect", "exam", "in")
    assert [(each["points"], each["state"]) for each in status(cli)["students"].values()] == [
        (4, "marked"),
        (0, "marked"),
        (None, "waiting"),
    ]
    assert cli("release", "exam", "--partial").status == 0
    page = re.sub("<[^>]*>", "", Path("exam/release/feedback/s2.html").read_text(encoding="utf-8"))
    point, yours, right = re.search(r"For (M=\d+,N=\d+), yours gives (\d+), but the right one (\d+)", page).groups()
    squares = eval(point.replace("M=", "").replace(",N=", "*"))
    assert (int(yours), int(right)) == (squares * 2**squares, 4 * squares * 2**squares)
    assert "is an owl. There yours is true, but the words are false." in page and "That makes S1 false." in page

    assert cli("amend", "exam", "c.sentence", "--accept", "∃x ¬Owl(x)", "--why", "It can be read so").status == 0
    assert status(cli)["students"]["s2"]["points"] == 1


def test_the_practice_page_judges_all_but_a_sentence_and_shows_that(cli, browser):
    assert cli("run", write("own.yaml", SPEC), "--practice").status == 0
    page = browser.new_page()
    page.goto(next(Path("out").glob("*.html")).resolve().as_uri())
    for entries, verdict in zip(ENTRIES.values(), ("right", "wrong", "unread"), strict=True):
        for blank, entry in zip(BLANKS, entries, strict=True):
            (field := page.locator(f'[data-name="{blank}"] .entry')).fill(entry)
            field.blur()
            assert field.get_attribute("data-verdict") == ("unread" if blank == "c.sentence" else verdict)
    assert re.search(r"One right answer is ¬∃x\sOwl\(x\)", page.inner_text("body"))
