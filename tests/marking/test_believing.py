"""Whom `workings mark` believes: about points, variants, ids, and which response counts."""

import csv
import json
from fractions import Fraction
from pathlib import Path

import pytest

import runner
from runner.marking.grades import Grade, Grades
from runner.marking.ids import Ids
from runner.reading.errors import Place, SpecError
from runner.spec.fingerprint import fingerprint

PLAIN = """
title: Quiz
problem: {kind: tree, tree: [7, 0]}
questions:
  a: {ask: game_tree, marks: {value: 1}, points: 3}
  b: {ask: written, prompt: Why?, points: 5}
"""
VARIED = PLAIN.replace("[7, 0]", "[<<n>>, 0]").split("  b:")[0] + "variants: {draw: {n: 100..999}}\n"


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(content if isinstance(content, str) else json.dumps(content))


def value(variant):
    return runner.solve(runner.loads(VARIED, variant=variant)).answers["a"]["value"]


def marks():
    return [",".join(row) for row in csv.reader(Path("out/marks.csv").read_text().splitlines())]


@pytest.fixture
def mark(cli):
    write("plain.yaml", PLAIN)
    write("varied.yaml", VARIED)
    return lambda spec, *rest: cli("mark", f"{spec}.yaml", *rest)


@pytest.mark.parametrize(
    ("known", "typed", "meant"),
    [
        ("007 008", "7", "007"),
        ("7", "007", "7"),
        ("1001", "1001.0", "1001"),
        ("A B", "b", "B"),
        ("007 07", "7", None),
        ("007 07", "07", "07"),
        ("ab AB", "Ab", None),
        ("0a a", "A", "a"),
        ("70", "7", None),
        ("000", "0", "000"),
    ],
)
def test_an_id_is_matched_only_where_one_fits(known, typed, meant):
    assert Ids(known.split()).meant(typed) == meant


@pytest.mark.parametrize(
    ("typed", "most", "points"),
    [
        *[(typed, 5, 3) for typed in ("3", "3/5", "3 / 5", "3 of 5", "3 out of 5", "3 pts", "3,0", "3E+00", "３．０")],
        *[(typed, 5, Fraction(5, 2)) for typed in ("2.5", "2,5", "2½", "2 1/2", "5/2", "2.5/5")],
        *[(typed, 5, None) for typed in ("3/4", "3/10", "6/5", "60%", "-1", "6", "1/0", "good")],
        ("1/2", 2, None),
        ("2/2", 2, 2),
        ("1/2", 1, Fraction(1, 2)),
        ("0.67", Fraction(2, 3), Fraction(2, 3)),
    ],
)
def test_points_as_graders_write_them(typed, most, points):
    grades = Grades({"b": Grade(typed, Place("g.csv"))})
    if points is None:
        with pytest.raises(SpecError, match="must be a number"):
            grades.points_for("b", most)
    else:
        assert grades.points_for("b", most) == points


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.json", {"answers": {"a": {"value": 1, "points": 3}, "b.points": 5}}),
        ("s.json", {"answers": {"a.value": 1}, "points": 8, "b.points": 5}),
        ("s.yaml", "answers: {A.Points: 3, a: {value: {points: 3}}, b: {points: 5}}"),
        ("s.csv", "student,a.value,a.points,b.points\ns,1,3,5"),
    ],
)
def test_a_students_own_points_are_ignored_and_reported(mark, name, content):
    write(f"in/{name}", content)
    status, _, err = mark("plain", "in" if name == "s.csv" else f"in/{name}")
    assert status == 0 and "points in this file are ignored" in err and marks()[1] == "s,0,,"


def test_grades_are_merged_blank_by_blank(mark):
    for student, typed in (("s1", "7"), ("s2", "sevn"), ("s3", "7")):
        write(f"in/{student}.json", {"details": {"Name": student.upper()}, "answers": {"a.value": typed, "b": "So."}})
    write("in/one.csv", "student,b.points,a.value\nS1,3/5,\ns2,,7\n")
    write("two.csv", "student,B points\ns2,0\n")
    expected = ["student,name,a,b,total", "s1,S1,3,3,6", "s2,S2,3,0,3", "s3,S3,3,,"]
    assert mark("plain", "in", "--grades", "in/one.csv", "--grades", "two.csv")[::2] == (0, "") and marks() == expected
    assert mark("plain", "two.csv", "in", "--grades", "in/one.csv")[::2] == (0, "") and set(marks()) == set(expected)


@pytest.mark.parametrize(
    ("table", "word"),
    [
        ("student,b.points\ns,1\ns,2", "remove one"),
        ("student,b\ns,1", "'b.points'"),
        ("student,a.valeu\ns,1", "'a.value'"),
        ("student,b.points\nt,1", "no response"),
    ],
)
def test_no_grade_is_dropped_in_silence(mark, table, word):
    write("s.yaml", "answers: {}")
    write("g.csv", table)
    status, _, err = mark("plain", "s.yaml", "--grades", "g.csv")
    assert status == 2 and err.startswith("g.csv:") and word in err


@pytest.mark.parametrize("column", ["b points", "B_Points", "b (points)", "Points for b", "Question b points"])
def test_a_plain_near_miss_is_read(mark, column):
    write("c.csv", f"student,Total score,a.value,{column}\ns,0,7,4")
    assert mark("plain", "c.csv")[::2] == (0, "") and marks()[1] == "s,3,4,7"


@pytest.mark.parametrize("column", ["b pts", "b.ponits", "b.point", "b mark", "z.points", "points"])
def test_any_other_near_miss_is_an_error(mark, column):
    write("c.csv", f"student,a.value,{column}\ns,7,4")
    status, _, err = mark("plain", "c.csv")
    assert status == 2 and err.startswith("c.csv:1:3: ") and not Path("out").exists()


def test_only_a_variant_that_was_set_is_marked(mark, cli):
    write("c.csv", f"student,variant,a.value\np,b,{value('B')}\nq,E,{value('E')}\nr,,{value('r')}")
    assert mark("varied", "c.csv").status == 2 and not Path("out").exists()
    expected = ["student,variant,a,total", "p,B,3,3"]
    status, _, err = mark("varied", "c.csv", "--variants", "A,B")
    assert status == 2 and "c.csv:3:1" in err and "c.csv:4:1" in err and marks() == expected
    cli("check", "varied.yaml", "--accept", "--variants", "1,B")
    assert mark("varied", "c.csv").err.count("is not marked") == 2 and marks() == expected
    write("varied.yaml", VARIED.replace("100..999", "1000..9999"))
    assert "'p' is not marked: the spec draws another value for n" in mark("varied", "c.csv").err


def test_a_roster_gives_ids_names_and_absentees(mark):
    write("roster.csv", "id,name\n007,Ada\nAB1,Bo\n009,Cy\n010,Di")
    rows = [f"7,,{value('007')}", f"ab1,ab1,{value('AB1')}", f"10,7,{value('007')}", "11,,1"]
    write("c.csv", "\n".join(["student,variant,a.value", *rows]))
    status, out, err = mark("varied", "c.csv", "--roster", "roster.csv")
    assert status == 2 and "not theirs" in err and "not on the roster" in err and "1 student: 009\n" in out
    assert marks() == ["student,name,variant,a,total", "007,Ada,007,3,3", "AB1,Bo,AB1,3,3", "009,Cy,,,", "010,Di,,,"]


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_of_two_saved_sheets_counts(mark, order):
    write("early.json", {"student": "s", "saved": "2025-03-01T11:00:00+02:00", "answers": {"a.value": 1}})
    write("late.json", {"student": "S", "saved": "2025-03-01T10:00:00.000Z", "answers": {"a.value": 7}})
    status, _, err = mark("plain", *["early.json", "late.json"][::order])
    assert status == 0 and err.startswith("early.json:1:1: warning") and [row[1:] for row in marks()[1:]] == [",3,,"]


def test_a_spec_that_was_edited_since_is_caught(mark):
    write("s.json", {"fingerprint": fingerprint(runner.loads(PLAIN)), "answers": {"a.value": 7}})
    assert mark("plain", "s.json")[::2] == (0, "")
    write("plain.yaml", PLAIN.replace("Why?", "Why so?"))
    status, _, err = mark("plain", "s.json")
    assert status == 2 and "in question b;" in err
    assert mark("plain", "s.json", "--despite-edits")[::2] == (0, "")


def test_old_feedback_goes_and_the_teachers_own_page_stays(mark):
    write("c.csv", "student,a.value\np,7\nq,7")
    mark("plain", "c.csv")
    write("out/feedback/mine.html", "<p>Mine</p>")
    write("c.csv", "student,a.value\np,7")
    mark("plain", "c.csv")
    assert sorted(page.name for page in Path("out/feedback").iterdir()) == ["mine.html", "p.html"]


@pytest.mark.parametrize(("size", "limit"), [(4_000_000, "1 MB"), (300_000, "200,000 characters")])
def test_a_huge_response_is_refused(mark, size, limit):
    write("s.json", {"answers": {"a.value": "1 " * (size // 2)}})
    status, _, err = mark("plain", "s.json")
    assert status == 2 and limit in err
