"""What students' entries earn."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import runner
from renderers.document import Blank, Room, Tick
from runner.documents import composing
from tests.helpers import everything_in, spec_text
from tests.topics.logic.oracles import logic


@pytest.fixture
def marked(cli):
    def run(problem, question, entries):
        Path("q.yaml").write_text(spec_text(problem, question), encoding="utf-8")
        Path("s.json").write_text(json.dumps({"answers": {"a": entries}}))
        status, out, _ = cli("mark", "q.yaml", "s.json", "--json")
        assert status == 0
        found = json.loads(out)["students"]["s"]["questions"]["a"]
        return Fraction(found["points"]), {name: cell["verdict"] for name, cell in found["cells"].items()}

    return run


def test_a_slip_in_one_column_is_carried_into_the_next(marked):
    entries = {"table": [["F", "T"]] * 3 + [["T", "F"]], "models": 3, "satisfiable": "yes", "valid": "no"}
    _, right = marked(logic(), {"ask": "truth_table", "of": "not (P and Q)"}, entries)
    assert set(right.values()) == {"right"}
    entries = {"table": [["T", "F"], ["F", "T"], ["F", "F"], ["T", "F"]], "models": 1, "satisfiable": "y", "valid": "n"}
    _, verdicts = marked(logic(), {"ask": "truth_table", "of": "not (P and Q)"}, entries)
    assert {name: verdict for name, verdict in verdicts.items() if verdict != "right"} == {
        "table.1.1": "wrong",
        "table.1.2": "follows",
        "table.3.2": "wrong",
        "models": "follows",
    }


@pytest.mark.parametrize(
    ("typed", "points"),
    [("(Q ∨ ¬P) ∧ (P ∨ ¬Q)", 1), ("{~Q, P}, {not P, Q}", 1), ("(not P or Q)", Fraction(1, 2)), ("(P or Q)", 0)],
)
def test_clauses_in_any_order_and_notation(marked, typed, points):
    assert marked(logic("P <-> Q"), {"ask": "cnf"}, {"clauses": typed})[0] == points


@pytest.mark.parametrize(("true", "verdict"), [("Q", "right"), ("R, Q", "right"), ("P", "wrong"), ("none", "wrong")])
def test_any_counter_model_is_right(marked, true, verdict):
    question = {"ask": "entails", "query": "P", "marks": {"counter_model": 1}}
    assert marked(logic("P or Q or R"), question, {"counter_model": true})[1] == {"counter_model": verdict}


def test_a_unifier_may_be_written_as_the_sheet_prints_it(marked):
    question = {"ask": "unify", "terms": ["P(?x, ?z)", "P(f(?y), A)"]}
    assert marked(logic(), question, {"unifiable": "yes", "unifier": {"?x": "f(y)", "?z": "A"}})[0] == 1


def test_rounds_and_answers(marked):
    problem = logic("Road(?x, ?y) -> Near(?x, ?y) and Near(?y, ?x)", "Road(A, B)")
    entries = {"rounds": ["Near(B,A), Near(A,B)", "none"], "answers": "(B, A), (A, B)"}
    assert marked(problem, {"ask": "chain", "query": "Near(?x, ?y)"}, entries)[0] == 1


@pytest.mark.parametrize("typed", ["A, B", "{w/B}, {w/A}", "w = A, w = B", "w/A, w/B", [{"?w": "B"}, {"?w": "A"}]])
def test_ways_to_write_answers(marked, typed):
    question = {"ask": "chain", "query": "P(?w)", "marks": {"answers": 1}}
    assert marked(logic("P(A)", "P(B)", "Q(C)"), question, {"answers": typed})[0] == 1


def test_the_blanks_of_a_unifier_do_not_show_whether_there_is_one():
    specs = [spec_text(logic(), {"ask": "unify", "terms": ["P(?x, A)", right]}) for right in ("P(B, ?y)", "P(?y, B)")]
    first, second = ([cell.name for cell in runner.loads(text).parts[0].form.cells()] for text in specs)
    assert first == second and "unifier.?y" in first


def on_the_sheet(question, kind):
    sheet = composing.question_sheet(runner.loads(spec_text(logic("P <-> Q or R"), question)))
    return [part for part in everything_in(sheet.blocks) if isinstance(part, kind)]


def test_a_truth_table_is_written_in_and_its_verdicts_are_ticked():
    assert sum(blank.name.startswith("a.table.") for blank in on_the_sheet({"ask": "truth_table"}, Blank)) == 8 * 2
    assert {tick.name for tick in on_the_sheet({"ask": "truth_table"}, Tick)} == {"a.satisfiable", "a.valid"}


def test_clauses_get_several_lines():
    assert [room.lines > 1 for room in on_the_sheet({"ask": "cnf"}, Room) if room.name == "a.clauses"] == [True]
