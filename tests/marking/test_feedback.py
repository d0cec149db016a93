"""Feedback and the class report say what is so, in the sheet's own words."""

import json
import random
import re
from fractions import Fraction
from html import unescape
from pathlib import Path

import pytest

import runner
from runner.marking.diagnosis import first_loss, ungraded, worth_of_cells
from runner.marking.marker import Marker
from runner.marking.responses import Response
from runner.reading.errors import Place
from tests.helpers import SPECS, spec_text
from tests.marking.students import Student
from tests.marking.test_marking import ASTAR, ROADS, TREE, WRITTEN

THIRD = {"kind": "tree", "tree": ["1/3", 0]}
VALUE = {"ask": "game_tree", "marks": {"value": 1}}


def text_of(html):
    return " ".join(unescape(re.sub(r"<(style|script).*?</\1>|<[^>]*>", "", html, flags=re.S)).split())


def rows_of(path):
    rows = Path(path).read_text(encoding="utf-8").split("<tr")
    return [[text_of(cell) for cell in re.findall(r"<t[dh](?: [^>]*)?>(.*?)</t[dh]>", row)] for row in rows]


@pytest.fixture
def told(cli):
    def run(problem, *questions, **answers):
        Path("q.yaml").write_text(spec_text(problem, *questions))
        Path("s.json").write_text(json.dumps({"answers": answers}))
        assert cli("mark", "q.yaml", "s.json")[::2] == (0, "")
        return text_of(Path("out/feedback/s.html").read_text(encoding="utf-8"))

    return run


@pytest.mark.parametrize(
    ("problem", "given", "hint"),
    [
        (THIRD, "0.3", "rounded too far: give 3 significant digits"),
        (THIRD, "-1/3", "The sign is wrong"),
        (THIRD, "33.3", "a percentage needs its % sign"),
        (TREE, "4%", "right without the % sign"),
    ],
)
def test_the_kind_of_mistake_is_named(told, problem, given, hint):
    assert hint in told(problem, VALUE, a={"value": given})
    assert hint not in told(problem, VALUE, a={"value": "0.7"})


def test_a_tick_is_quoted_by_its_label(told):
    page = told(TREE, {"ask": "game_tree", "marks": {"move": 1}}, a={"move": "2"})
    assert "You ticked C. The right answer is B." in page


def test_a_slip_that_cost_nothing_is_not_the_first_mistake(told):
    answer = {"trace": [{"open": "B, A, G"}], "expanded": "S A B G", "cost": 7}
    page = told(ROADS, ASTAR, a=answer)
    assert "First mistake" not in page and "No points lost" in page and "costs nothing" in page
    assert "First mistake that cost points: Cost." in told(ROADS, ASTAR, a=answer | {"cost": 70})


def test_another_setting_is_told_in_the_words_of_the_sheet(told):
    page = told(ROADS, ASTAR, a={"expanded": "S B G", "cost": 9})
    assert "would be right if the question said: “Use greedy" in page and "algorithm:" not in page
    assert "You have B where A comes next" in page


def test_arithmetic_has_the_numbers_of_the_problem(told):
    states = {"up": {"run": [["up", 0.6, 6], ["down", 0.4, 6]]}, "down": {"rest": [["up", 1, 1]]}}
    process = {"kind": "mdp", "discount": 0.5, "states": states}
    page = told(process, {"ask": "value_iteration", "iterations": 2}, a={"rounds.2.up": "9"})
    assert "worked out as 0.6·(6+0.5·6)+0.4·(6+0.5·1)=8." in page
    page = told(process, {"ask": "best_policy"}, a={"values.up": "9"})
    assert "0.6·6+0.4·(6+0.5·" in page and "1−0.5·0.6" in page


def test_a_value_on_open_is_corrected(told):
    page = told(ROADS, ASTAR | {"marks": {"trace": 1}}, a={"trace.1.open": "A(7), B(99)"})
    assert "First mistake: OPEN after step 1. You wrote A(7), B(99). The right answer is A (7), B (8)." in page


def test_what_follows_in_a_trace_is_traced_to_its_slip(told):
    rows = [("S", "B"), ("B", "G"), ("G", "none")]
    trace = [{"taken": taken, "open": entries} for taken, entries in rows]
    page = told(ROADS, ASTAR, a={"trace": trace, "expanded": "S B G", "cost": 9})
    assert "You wrote S B G. That follows from your own other entries." in page
    assert "Your slip is at: OPEN after step 1. You wrote B." in page


def test_the_first_mistake_of_a_trace_in_two_columns_is_the_earliest(told):
    chain = {"kind": "csp", "variables": {name: [1, 2, 3] for name in "ABC"}, "constraints": ["A < B", "B < C"]}
    rows = [("A, B", "3"), ("B, A", "1, 2"), ("B, C", "3"), ("C, B", "1, 2"), ("A, B", "1")]
    revisions = [{"arc": arc, "removed": removed} for arc, removed in rows]
    page = told(chain, {"ask": "propagate", "marks": {"revisions": 1}}, a={"revisions": revisions})
    assert re.search(r"First mistake: [^.]* 2\. You wrote 1, 2\. The right answer is 1\.", page)


def test_what_waits_is_not_zero(told, cli):
    page = told(ROADS, ASTAR, WRITTEN, a={"expanded": "S A B G", "cost": "a lot"}, b="Because.")
    assert "4 of 10 points so far" in page and "First mistake" not in page
    assert ["a", "4 + ?", "6", "Waiting for a grader"] in rows_of("out/feedback/s.html")
    student = json.loads(cli("mark", "q.yaml", "s.json", "--json")[1])["students"]["s"]
    points = [(each["points"], each["waiting"]) for each in (student, *student["questions"].values())]
    assert points == [(4, True), (4, True), (0, True)]


@pytest.mark.slow
def test_the_points_of_the_blanks_add_up_and_a_named_mistake_cost_some():
    marker, chance = Marker(runner.load(SPECS / "midterm.yaml")), random.Random(1)
    losses = 0
    for _ in range(30):
        answers = {}
        for scheme in marker.schemes.values():
            answers |= Student(scheme, chance, 0.1, 0.05).response()
        for marking in marker.mark(Response("s", "1", answers, Place("s"))).questions.values():
            worth = worth_of_cells(marking)
            assert sum(worth.values()) == marking.scheme.part.out_of
            assert sum(each.credit * worth[each.slot.cell.path] for each in ungraded(marking)) == marking.points
            if loss := first_loss(marking):
                losses += 1
                assert worth[loss.slot.cell.path] * (1 - Fraction(loss.credit)) > 0
    assert losses > 30


def test_the_report(cli):
    Path("q.yaml").write_text(spec_text(ROADS, ASTAR, WRITTEN))
    rows = ["s1,S A B G,7,4", "s2,S A B G,10,", "s3,S A B G,10.0,1", "s4,,a lot,0", "s5,,,0"]
    Path("class.csv").write_text("\n".join(["student,a.expanded,a.cost,b.points", *rows]))
    Path("roster.csv").write_text("id,name\ns1,Ada\ns2,Bo\ns3,Cy\ns4,Di\ns5,Ed\ns6,Flo\n")
    assert cli("mark", "q.yaml", "class.csv", "--roster", "roster.csv")[::2] == (0, "")
    report = rows_of("out/report.html")
    for row in (
        ["b Why?"],
        ["", "6", "4 of 5", "3.5 (58%)", "2.18", "4", "0 to 6", "1 (25%)", "1 (20%)"],  # of 6, 4, 4, 0: √4.75
        ["", "4", "4 of 5", "1.25 (31%)", "1.64", "0.5", "0 to 4", "1 (25%)", "0"],
        ["Total", "10", "3 of 5", "5 (50%)", "4.08", "5", "0 to 10", "1 (33%)", ""],
        ["2 (40%)", "Cost", "10", "7", "", "Bo (s2) and Cy (s3)"],
        ["Di (s4)", "a: Cost", "a lot", "a.cost"],
        ["Bo (s2)", "4 + ?", "", "4", "?"],
        ["Ed (s5)", "0", "0%", "0", "0"],
        ["Flo (s6)", "No response"],
    ):
        assert row in report
    columns = [row[-1] for row in report if row[:1] in (["Di (s4)"], ["Bo (s2)"]) and len(row) == 4]
    Path("grades.csv").write_text(f"student,{','.join(columns)}\ns4,7,\ns2,,3\n")
    assert cli("mark", "q.yaml", "class.csv", "--grades", "grades.csv")[::2] == (0, "")
    assert "Nothing is left" in Path("out/report.html").read_text(encoding="utf-8")


def test_rough_work_is_shown_with_no_cross(told):
    unify = {"ask": "unify", "terms": ["P(?x, ?x)", "P(Ann, Bo)"]}
    page = told({"kind": "logic"}, unify, a={"unifier": {"x": "ann"}, "unifiable": "no"})
    assert "ann" in page and "✗" not in page.partition("ann")[2]


def test_a_value_question_names_the_kind_of_mistake_too(told):
    assert "rounded too far" in told(TREE, {"ask": "value", "prompt": "How likely?", "value": "2/7"}, a="0.29")
