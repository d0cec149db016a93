"""A sheet and its feedback say which blanks earn nothing."""

from pathlib import Path

import pytest

from tests.exams.sitting import write
from tests.exams.test_waived import SPEC

ROUTE = """\
title: A route
problem: {kind: graph, edges: [[S, A, 1], [A, G, 2]], start: S, goal: G}
questions:
  a: {ask: search, algorithm: ucs, marks: {path: 1}}
"""


def feedback_and_sheet(cli, spec):
    cli("issue", write("spec.yaml", spec), "--roster", write("class.csv", "id\ns1\n"), "-o", "exam")
    cli("collect", "exam", write("s1.json", '{"student": "s1", "answers": {"a": null}}'))
    cli("release", "exam")
    return [Path(f"exam/{folder}/s1.html").read_text(encoding="utf-8") for folder in ("release/feedback", "sheets")]


def test_a_column_is_named_once_and_not_shown_as_left_empty(cli):
    feedback, sheet = feedback_and_sheet(cli, SPEC)
    assert sheet.count("No points for “New value”.") == 1 and feedback.count("not marked") == 2


@pytest.mark.parametrize(("marks", "times"), [("{path: 1}", 1), ("{path: 1, trace: 1}", 0)])
def test_a_table_says_so_only_if_it_earns_nothing(cli, marks, times):
    _, sheet = feedback_and_sheet(cli, ROUTE.replace("{path: 1}", marks))
    assert sheet.count("no points") == times
