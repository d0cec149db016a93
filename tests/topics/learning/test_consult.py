from pathlib import Path

import pytest

from tests.helpers import SPECS, process, spec_text

RAISINS = SPECS / "raisins.yaml"


def test_a_consultation_through_a_pipe():
    done = process("consult", RAISINS, typed="back\n500 px?\n-1\n400\nwhy\nback\n422.279134\n")
    assert (done.returncode, done.stderr) == (0, "")
    for said in ("at least 0, in px", "first question", "out of range", "So far: MajorAxisLength ≤ 422.279133"):
        assert said in done.stdout
    assert done.stdout.endswith("Variety: Besni\nRule 10: If MajorAxisLength > 422.279133, then Variety = Besni.\n")


def test_an_attribute_is_asked_once_however_often_it_is_tested(cli):
    out = cli("consult", RAISINS, typed="400\n1100\n0.69\n61200\n").out
    assert out.count("Extent? ") == 1 and "Rule 3" in out


@pytest.mark.parametrize("typed", ["", "400\nquit\n"])
def test_it_ends_cleanly(typed, cli):
    status, out, _ = cli("consult", RAISINS, typed=typed)
    assert status == 0 and "No class was reached" in out


def test_a_table_is_consulted_through_the_tree_that_it_learns(cli):
    out = cli("consult", SPECS / "seedlings.yaml", typed="NO\n4.5°C\n").out
    assert "Height" not in out and out.endswith("Rule 2: If Hardened = no and Night > 4, then Outcome = thrived.\n")


def test_a_table_with_no_target_cannot_be_consulted(cli):
    table = {"kind": "data", "columns": ["x"], "rows": [[1]]}
    Path("x.yaml").write_text(spec_text(table, {"ask": "k_means", "centres": [0]}))
    status, _, error = cli("consult", "x.yaml")
    assert status == 2 and "'target'" in error


@pytest.mark.parametrize(("own", "verdict"), [({}, "a"), ({"depth": 2}, "b")])
def test_it_uses_the_tree_of_the_question_unless_the_problem_says_otherwise(own, verdict, cli):
    rows = [[0, 0, "a"], [0, 1, "b"], [1, 0, "b"], [1, 1, "a"]]
    table = {"kind": "data", "columns": ["x", "y", "C"], "target": "C", "rows": rows}
    Path("x.yaml").write_text(spec_text(table | own, {"ask": "learn_tree", "depth": 1}))
    out = cli("consult", "x.yaml", typed="0\n1\n").out
    assert f"C: {verdict}\n" in out and f"at most {own.get('depth', 1)} test" in out


def test_it_names_no_class_that_depends_on_how_a_threshold_was_rounded(cli):
    export = "|--- x <= 0.01\n|   |--- class: a\n|--- x >  0.01\n|   |--- class: b\n"
    Path("x.yaml").write_text(spec_text({"kind": "decision_tree", "target": "C", "sklearn": export}, {"ask": "rules"}))
    out = cli("consult", "x.yaml", typed="0.012\n").out
    assert "0.01 is rounded" in out and "No class was reached" in out


@pytest.mark.parametrize(("meant", "status"), [([], 2), (["Name"], 0)])
def test_a_tree_that_rests_on_an_id_is_not_consulted_unless_that_is_meant(meant, status, cli):
    table = {"kind": "data", "columns": ["Name", "C"], "target": "C", "rows": list(zip("pqrs", "aabb", strict=True))}
    Path("x.yaml").write_text(spec_text(table, {"ask": "rules"}, meant=meant))
    assert cli("consult", "x.yaml", typed="p\n")[0] == status
