"""A spec as people save and type it."""

import unicodedata

import pytest

import runner
from tests.helpers import answer, refusal

SPEC = """\
title: Café
problem:
  kind: graph
  edges:
    - [Zürich, NO, 0.1]
    - [NO, 010, 0.2]
    - [010, 1.10, 1/3]
  start: Zürich
  goal: 1.10
questions:
  on: {ask: best_path}
"""
ANSWER = {"found": True, "cost": "19/30", "path": ["Zürich", "NO", "010", "1.10"], "actions": ["NO", "010", "1.10"]}

SAVED = {
    "plain": SPEC.encode(),
    "windows": SPEC.replace("\n", "\r\n").encode(),
    "byte order mark": SPEC.encode("utf-8-sig"),
    "utf-16": SPEC.encode("utf-16"),
    "stray spaces": SPEC.replace("\n", "  \n").encode(),
    "no last line end": SPEC.rstrip().encode(),
    "document markers": f"---\n{SPEC}...\n".encode(),
    "capitals": SPEC.replace("graph", "Graph").replace("best_path", "BEST_PATH").encode(),
    "empty values": f"{SPEC}statement:\nassumptions:\n".encode(),
    "merge key": SPEC.replace("  kind: graph", "  <<: {kind: graph}").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_names_stay_as_typed_and_numbers_exact(way, tmp_path):
    (path := tmp_path / "spec.yaml").write_bytes(SAVED[way])
    assert runner.solve(runner.load(path)).answers == {"on": {"ask": "best_path"} | ANSWER}


def test_a_legacy_encoding_is_named(tmp_path):
    (path := tmp_path / "spec.yaml").write_bytes(SPEC.encode("cp1252"))
    with pytest.raises(runner.SpecError, match=r"spec.yaml:1:\d+: .*UTF-8"):
        runner.load(path)


@pytest.mark.filterwarnings("ignore:.*looks like")
def test_an_accent_that_is_stored_in_two_ways_is_the_same_or_is_named():
    mixed = SPEC.replace("start: Zürich", unicodedata.normalize("NFD", "start: Zürich"))
    try:
        assert runner.solve(runner.loads(mixed)).answers["on"]["cost"] == "19/30"
    except runner.SpecError as error:
        assert "did you mean 'Zürich'" in str(error)


def test_a_key_escapes_the_slash_and_the_tilde():
    problem = {"kind": "graph", "edges": [["S", "a/b~c"]], "start": "S", "goal": "a/b~c"}
    assert list(answer(problem, "search_tree", depth=1)["nodes"]) == ["/", "/a~1b~0c"]


def test_with_changes_one_question_only():
    text = f"{SPEC}  near: {{ask: best_path, with: {{goal: NO}}}}\n  again: {{ask: best_path}}\n"
    costs = [each["cost"] for each in runner.solve(runner.loads(text)).answers.values()]
    assert costs == ["19/30", "1/10", "19/30"]


def test_a_newer_format_is_refused_before_its_keys():
    (fault,) = refusal(f"format: 2\ncolour: red\n{SPEC}").faults
    assert "upgrade" in fault[1]


def test_a_non_breaking_space_after_a_key_is_named():
    assert "1:7: this is a non-breaking" in str(refusal("title:\xa0T\n\n# a comment\nproblem: {kind: nim}\n"))


def test_a_board_of_only_spaces_is_refused():
    text = "title: T\nproblem: {kind: mnk, rows: 3, columns: 3, k: 3, board: ' '}\nquestions: {a: {ask: best_move}}"
    assert "the board needs rows" in str(refusal(text))
