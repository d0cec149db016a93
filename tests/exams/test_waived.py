"""A slip in a question that was dropped or given to all."""

import json
from pathlib import Path

import pytest

from runner.exams.log_writer import writing
from runner.exams.record import ExamRecord
from runner.exams.rows import MACHINE, EntryKind
from tests.exams.sitting import points, write

SPEC = """\
title: A line
problem:
  kind: network
  inputs: {x: 2}
  activation: linear
  units:
    Y: {weights: {x: 3}, bias: 1}
  target: {Y: 1}
questions:
  a: {ask: forward, points: 4}
  b: {ask: backprop, rate: 0.5, marks: {deltas: 1, gradients: 1}, points: 4}
"""


@pytest.mark.parametrize("how", ["--drop", "--full-credit"])
def test_what_follows_from_it_alone_earns_full_points(cli, how):
    cli("issue", write("line.yaml", SPEC), "--roster", write("class.csv", "id\ns1\ns2\ns3\n"), "-o", "exam")
    boxes = json.loads(Path("exam/boxes.json").read_bytes())["copies"][0]["boxes"]
    with_output_9 = {"7": "9", "6": "8", "12": "16"}  # the output, the delta, and the gradient
    slipped = {box["blank"]: with_output_9[box["key"]] for box in boxes if box["key"] in with_output_9}
    twice = {blank: {"8": "5", "16": "10"}.get(text, text) for blank, text in slipped.items()}
    later = {blank: text for blank, text in slipped.items() if blank.startswith("b.")}
    for student, answers in {"s1": slipped, "s2": twice, "s3": later}.items():
        write(f"in/{student}.json", json.dumps({"student": student, "answers": answers}))
    cli("collect", "exam", "in")
    with ExamRecord(Path("exam")) as record, writing(record, MACHINE) as log:
        for blank in slipped.keys() - later.keys():
            doubted = {"entry": "9", "waiting": "The writing is unclear."}
            log.add(EntryKind.READING, copy=record.marks.script_of("s3").copy, subject=blank, data=doubted)
    before = points(cli, "b")
    cli("amend", "exam", "a", how)
    assert before["s1"] < 4 and points(cli, "b") == {"s1": 4, "s2": before["s2"], "s3": None}
    cli("release", "exam", "--partial")
    page = Path("exam/release/feedback/s1.html").read_text(encoding="utf-8")
    assert "9\xa0✗" in page and "You wrote 9." in page
    cli("amend", "exam", "--undo")
    assert points(cli, "b") == before
