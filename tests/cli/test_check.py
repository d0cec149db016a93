"""`check` and `diff`."""

import json
from pathlib import Path

import pytest

from runner.solutions import comparing
from runner.solutions.stored import StoredSolution
from tests.helpers import SPECS, spec_text

SPEC = """\
title: Roads
problem:
  kind: graph
  edges: [[S, A, 1], [A, G, 2], [S, G, 9]]
  start: S
  goal: G
questions:
  c:
    ask: search
    algorithm: ucs
"""
DEARER = SPEC.replace("[A, G, 2]", "[A, G, 5/2]")
ROADS, STORED = Path("roads.yaml"), Path("roads.solution.json")


@pytest.fixture
def accepted(cli):
    ROADS.write_text(SPEC)
    assert cli("check", ".", "--accept").status == 0


@pytest.mark.slow
def test_the_examples_agree_with_their_expect_and_their_solutions(cli):
    assert cli("check", SPECS).status == 0


def test_with_nothing_to_check_against_it_fails_and_writes_nothing(cli):
    ROADS.write_text(SPEC)
    status, out, _ = cli("check", ".")
    assert status == 1 and "--accept" in out and not STORED.exists()


def test_a_change_is_told_by_its_meaning_with_the_headline_first(cli, accepted):
    before = STORED.read_bytes()
    assert cli("check", ".").status == 0
    ROADS.write_text(DEARER)
    status, out, _ = cli("check", ".")
    assert status == 1 and STORED.read_bytes() == before
    assert out.startswith("roads.yaml, question c: cost 3 → 7/2\nroads.yaml, question c: trace: 1 of 3 entries")
    assert cli("check", ".", "--accept").status == cli("check", ".").status == 0


def test_a_solution_has_one_step_to_a_line(accepted):
    steps = [json.loads(line.rstrip(",")) for line in STORED.read_text().splitlines() if '"taken"' in line]
    assert [step["taken"] for step in steps] == ["S", "A", "G"]


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ("{cost: 3.0, found: true}", 0),
        ("{cost: 6/2, trace: [{taken: S}, {}, {open: []}]}", 0),
        ("{cost: 4}", 1),
        ("{cost: null}", 1),
        ("{found: 1}", 1),
        ("{path: [S, A]}", 1),
        ("{price: 3}", 1),
    ],
)
def test_expect_is_held_to_and_never_overruled_by_accepting(expect, status, cli):
    ROADS.write_text(f"{SPEC}    expect: {expect}\n")
    assert cli("check", ROADS).status == cli("check", ROADS, "--accept").status == status
    assert STORED.exists() == (status == 0)


def test_a_solution_whose_spec_is_gone(cli, accepted):
    ROADS.unlink()
    status, out, _ = cli("check", ".")
    assert status == 1 and "its spec is gone" in out


@pytest.mark.parametrize(("content", "words"), [("{", "damaged"), ("[]", "damaged"), ('{"format": 2}', "upgrade")])
def test_a_solution_that_cannot_be_read(content, words, cli, accepted):
    STORED.write_text(content)
    status, _, err = cli("check", ".")
    assert status == 2 and err.startswith("roads.solution.json:1:") and words in err


def test_under_github_actions_a_failure_marks_the_line(cli, accepted, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(Path.cwd()))
    ROADS.write_text(DEARER)
    assert "\n::error file=roads.yaml,line=8,col=3::roads.yaml, question c: cost 3" in cli("check", ".").out


def test_diff_takes_specs_solutions_and_folders(cli, accepted):
    Path("new").mkdir()
    Path("new/roads.yaml").write_text(DEARER)
    assert cli("diff", STORED, ROADS)[:2] == (0, "No answer differs.\n")
    for old, new in ((ROADS, "new/roads.yaml"), (STORED, "new/roads.yaml"), (STORED, "new")):
        status, out, _ = cli("diff", old, new)
        assert status == 1 and "question c: cost 3 → 7/2" in out
    Path("old").mkdir()
    STORED.rename("old/roads.solution.json")
    Path("new/more.yaml").write_text(SPEC)
    table = cli("diff", "old", "new", "--markdown").out
    assert "| `c` | `cost 3 → 7/2` |" in table and "new spec" in table


def test_headlines_of_every_question_come_first_and_renamed_nodes_are_counted_as_such():
    def answers(cost, names):
        return StoredSolution(
            {"a": {"nodes": {name: {"g": 1} for name in names}}, "b": {"ask": "search", "cost": cost}}
        )

    first, second = comparing.changes(answers(15, "/xy"), answers(17, "/uv"))
    assert first == ("b", "cost 15 → 17")
    assert second[1].startswith("nodes: 3 → 3 entries, 2 new, 2 gone;")


@pytest.mark.slow
@pytest.mark.parametrize("changed", ["x.yaml", "x.yml"])
def test_diff_tells_apart_two_specs_that_differ_only_in_their_ending(changed, cli):
    for folder in ("old", "new"):
        Path(folder).mkdir()
        for name in ("x.yaml", "x.yml"):
            Path(folder, name).write_text(DEARER if (folder, name) == ("new", changed) else SPEC)
    for old in ("old", f"old/{changed}"):
        status, out, _ = cli("diff", old, "new")
        assert status == 1 and {line.split(",")[0] for line in out.splitlines()} == {changed}


def test_a_spec_never_takes_over_the_solution_of_its_namesake(cli, accepted):
    before = STORED.read_bytes()
    Path("roads.yml").write_text(DEARER)
    assert cli("check", "roads.yml", "--accept").status == cli("check", ".").status == 2
    status, _, err = cli("check", ROADS)
    assert status == 0 and "roads.yml" in err and STORED.read_bytes() == before


DIE = """\
title: A die
problem: {kind: experiment, draws: [{names: d, from: [1, 2, 3, 4]}], events: {A: d > 1, B: d < 4, big one: d > 2}}
questions: {a: {ask: probability, of: ["%s"]}}
"""


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("A | B", "A|B", 0),
        ("A and not big one", "¬big one, A", 0),
        ("(A or B) | B", "B ∪ A|(B)", 0),
        ("A | B", "B | A", 1),
        ("not A and B", "not (A and B)", 1),
    ],
)
def test_an_event_spelled_another_way_is_no_change(old, new, status, cli):
    Path("die.yaml").write_text(DIE % old, "utf-8")
    cli("check", ".", "--accept")
    Path("die.yaml").write_text(DIE % new, "utf-8")
    assert cli("check", ".").status == status


def test_a_change_is_told_as_the_spec_spells_it(cli):
    Path("old.yaml").write_text(DIE % "B,A")
    Path("new.yaml").write_text((DIE % "B,A").replace("d > 1", "d > 2"))
    assert "(B,A) 1/2 → 1/4" in cli("diff", "old.yaml", "new.yaml").out


@pytest.mark.parametrize(("threshold", "status"), [("1.50", 0), ("15e-1", 0), ("1.51", 1)])
def test_a_threshold_spelled_another_way_is_no_change(threshold, status, cli):
    export = "|--- x <= {0}\n|   |--- class: a\n|--- x >  {0}\n|   |--- class: b\n"
    for name, typed in (("old.yaml", "1.5"), ("new.yaml", threshold)):
        problem = {"kind": "decision_tree", "target": "y", "sklearn": export.format(typed)}
        Path(name).write_text(spec_text(problem, {"ask": "rules"}))
    assert cli("diff", "old.yaml", "new.yaml").status == status


@pytest.mark.parametrize(("spelling", "status"), [("true", 0), ("True", 0), ("TRUE", 0), ("False", 1)])
def test_expect_reads_a_truth_value_in_any_of_its_spellings(spelling, status, cli, tmp_path):
    spec = tmp_path / "coin.yaml"
    expect = f"{{samples: [{{values: {{A: {spelling}}}}}], estimate: {{{spelling}: 1}}}}"
    spec.write_text(
        "title: A coin\nproblem: {kind: bayes_net, variables: {A: {p: 1/2}}}\n"
        f"questions: {{a: {{ask: sample, method: prior, of: A, random: [0.1], expect: {expect}}}}}\n"
    )
    assert cli("check", spec).status == status
