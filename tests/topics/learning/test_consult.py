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
