from fractions import Fraction

import pytest

from runner.exams.log_writer import Clash, writing
from runner.exams.record import ExamRecord
from tests.exams.sitting import QUIZ, ROSTER, grade_prose, points, response, status, write

BEFORE = {"s1": 10, "s2": 9, "s3": 8}


def edited(*changes):
    text = QUIZ.read_text()
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return write("new.yaml", text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "after"),
    [
        (["2.a", "--drop"], [9, 9, 7]),
        (["2", "--drop"], [4, 4, 2]),
        (["1.a", "--full-credit"], [10, 9, 10]),
        (["2.a", "--accept", "c"], [10, 10, 8]),
        (["1.a.cost", "--accept", "99.0"], [10, 9, 10]),
        (["1.a.cost", "--accept", "99", "--variant", "s1"], [10, 9, 8]),
        (["1.a", "--student", "S3", "--points", "3"], [10, 9, 9]),
    ],
)
def test_an_amendment_is_tried_made_and_undone(cli, marked, arguments, after):
    after = dict(zip(BEFORE, after, strict=True))
    log = cli("status", "exam", "--log").out
    tried = cli("amend", "exam", *arguments, "--dry-run").out
    assert cli("status", "exam", "--log").out == log and points(cli) == BEFORE
    made = cli("amend", "exam", *arguments, "--why", "A misprint", "--as", "Lee").out
    assert points(cli) == after and status(cli)["students"]["s5"]["points"] is None
    assert tried.replace("dry run: ", "").splitlines()[:-1] == made.splitlines()[:-1]
    assert all(
        (f"  {student}:" in made) == (after[student] != BEFORE[student] or "--drop" in arguments) for student in after
    )
    assert all(word in cli("status", "exam", "--log").out.splitlines()[-1] for word in ("Lee", "A misprint"))
    cli("amend", "exam", "--undo")
    assert points(cli) == BEFORE
    assert "no amendment to undo" in cli("amend", "exam", "--undo").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["2.z", "--drop"], "no question '2.z'"),
        (["1.a", "--accept", "5"], "several blanks"),
        (["1.a.cots", "--accept", "5"], "did you mean '1.a.cost'"),
        (["1.a", "--student", "s1", "--points", "5"], "from 0 to 4"),
        (["1.a", "--student", "s5", "--points", "1"], "nothing to regrade"),
        (["1.a", "--student", "s6", "--points", "1"], "no student 's6'"),
        (["1.a", "--points", "1"], "needs both"),
        (["--undo", "1"], "cannot be undone"),
    ],
)
def test_a_refused_amendment_changes_nothing(cli, marked, arguments, message):
    done = cli("amend", "exam", *arguments)
    assert done.status == 2 and message in done.err and points(cli) == BEFORE


def test_a_new_key_reaches_everyone_and_graders_points_keep_their_share(cli, marked):
    spec = edited(
        ("correct: B", "correct: C"),
        ("points: 4", "points: 8"),
        ("points: 3", "points: 6"),
        ("points: 2, for", "points: 5, for"),
    )
    assert cli("amend", "exam", "--spec", spec).status == 0
    assert points(cli) == {"s1": 16, "s2": 17, "s3": 12}
    cli("issue", spec, "--roster", write("class.csv", ROSTER + "s9,Late Comer\n"), "-o", "exam")
    cli("collect", "exam", write("late.json", response("s9", {"2.a.correct": "B"})))
    grade_prose(cli, "s9", given=6)
    assert points(cli)["s9"] == 16
    cli("amend", "exam", "--undo")
    assert points(cli) == BEFORE | {"s9": 10}


@pytest.mark.parametrize(
    "change", [("spring", "autumn"), ("30..39", "40..49"), ("Greedy", "Best-first"), ("correct: B", "correct: [A, B]")]
)
def test_a_spec_that_would_change_a_sheet_is_refused(cli, marked, change):
    done = cli("amend", "exam", "--spec", edited(change, ("points: 4", "points: 8")))
    assert done.status == 2 and "would change" in done.err and points(cli) == BEFORE


def test_ticks_follow_the_rubric_as_it_changes(cli, marked):
    with ExamRecord(marked) as record:
        with writing(record, "Kim") as log:
            log.tick(1, "2.c", ["1"])
            log.tick(2, "2.c", ["1", "2"])
            log.comment(1, "2.c", "Say <why>.")
            log.credit(3, "1.a", Fraction(1, 2))
        assert points(cli) == {"s1": 9, "s2": 9, "s3": 8.5}
        with writing(record, "Lee") as log:
            log.change_rubric("2.c", "1", 1, "Names admissibility")
        assert points(cli, "2.c") == {"s1": 1, "s2": 2, "s3": 3}
        assert record.comments("2.c") == ["Say <why>."]
    cli("amend", "exam", "--spec", edited(("points: 2, for: Names", "points: 1.5, for: Mentions")))
    assert points(cli, "2.c") == {"s1": 1.5, "s2": 2.5, "s3": 3}
    cli("release", "exam")
    page = (marked / "release/feedback/s1.html").read_text()
    assert "Say &lt;why&gt;." in page and "Kim" not in page


def test_a_decision_on_what_has_changed_meanwhile_is_a_clash(cli, marked):
    with ExamRecord(marked) as record:
        seen = next(each.entry for each in record.marks.blanks(1) if each.blank == "1.a.cost")
        with writing(record, "Kim") as log:
            log.read(1, "1.a.cost", "0", based_on=seen)
        with pytest.raises(Clash) as clash, writing(record, "Lee") as log:
            log.read(1, "1.a.cost", "1", based_on=seen)
        assert clash.value.other.who == "Kim"
    assert status(cli)["students"]["s1"]["questions"]["1.a"]["cells"]["cost"]["text"] == "0"
