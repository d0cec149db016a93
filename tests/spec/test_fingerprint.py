"""A fingerprint changes with what an answer or a blank rests on, and with nothing else."""

import pytest

import runner
from runner.spec.fingerprint import changed_questions, fingerprint

SPEC = """
title: Rain
notes: For the teacher.
variants: {draw: {p: [0.2]}}
problem:
  kind: bayes_net
  variables:
    R: {p: <<p>>, about: It rains}
questions:
  a: {ask: posterior, of: R, points: 2, prompt: Work it out., note: Easy.}
  b: {ask: choice, prompt: Which?, options: [x, y], correct: A}
  c: {ask: written, prompt: Why?, answer: Because.}
"""


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("Rain", "Snow", ""),
        ("For the teacher.", "Other. # and a comment", ""),
        ("Easy.", "Hard., lines: 9, digits: 2", ""),
        ("It rains", "It pours", ""),
        ("Work it out.", "Find it.", ""),
        ("of: R, points: 2", "points: 3, of: R", ""),
        ("correct: A", "correct: B", ""),
        ("Because.", "So.", ""),
        ("[0.2]", "[0.3]", "abc"),
        ("of: R", "of: R, method: elimination", "a"),
        ("of: R", "of: R, fill_in: false", "a"),
        ("of: R", "of: R, with: {variables: {R: {p: 0.9}}}", "a"),
        ("[x, y]", "[y, x]", "b"),
        ("correct: A", "correct: [A]", "b"),
        ("Why?", "How?", "c"),
        ("notes:", "statement:", "bc"),
    ],
)
def test_an_edit(old, new, changed):
    before, spec = fingerprint(runner.loads(SPEC)), runner.loads(SPEC.replace(old, new))
    assert old in SPEC and changed_questions(spec, before) == list(changed)
    assert (fingerprint(spec) != before) == bool(changed)


def test_a_file_counts_by_its_lines(tmp_path):
    spec = "title: T\nproblem: {kind: data, csv: d.csv, target: c}\nquestions: {a: {ask: learn_tree}}"
    prints = []
    for content in (b"u,c\na,x\nb,y\n", b"u,c\r\na,x\r\nb,y", b"u,c\na,y\nb,x\n"):
        (tmp_path / "d.csv").write_bytes(content)
        prints.append(fingerprint(runner.loads(spec, tmp_path)))
    assert prints[0] == prints[1] != prints[2]


def test_it_stays_the_same_in_every_release():
    """Saved sheets hold it, so another value here would turn them all away."""
    assert fingerprint(runner.loads(SPEC)) == "1e0bd60b-d1063f88-dfa6951a"
