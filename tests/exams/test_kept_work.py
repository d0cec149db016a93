"""Only the problems that an entry concerns are marked and written again, and that gives what starting afresh gives."""

import re
import shutil
from pathlib import Path

import pytest

from runner.exams.log_writer import writing
from runner.exams.record import ExamRecord
from runner.services.exams import student_feedback
from tests.exams.sitting import QUIZ, response, status, write


def decided(decide):
    def step(cli):
        with ExamRecord(Path("exam")) as record, writing(record, "Lee") as log:
            decide(log)

    return step


def amended(*words):
    return lambda cli: cli("amend", "exam", *words)


def new_spec(old, new):
    return lambda cli: cli("amend", "exam", "--spec", write("new.yaml", QUIZ.read_text().replace(old, new)))


def handed_in_again(cli):
    cli("collect", "exam", write("again.json", response("s3", {"2.b.correct": "false"}, saved="2099-01-01T00:00:00Z")))


STEPS = [
    (amended("2.a", "--drop"), [2, 2, 2]),
    (amended("1.a.cost", "--accept", "99"), [1, 1, 1]),
    (amended("--undo"), [1, 1, 1]),
    (decided(lambda log: log.read(1, "1.a.cost", "98")), [1]),
    (decided(lambda log: log.tick(2, "2.c", ["1"])), [2]),
    (decided(lambda log: log.change_rubric("2.c", "1", 1, "Names it")), [2]),
    (decided(lambda log: log.comment(3, "2.c", "Good")), [2]),
    (new_spec("points: 4", "points: 8"), [1, 1, 1, 2]),  # s1 is marked for the first time since the rubric changed
    (new_spec("title: Quiz", "title: Quiz\nphrases: {Right: Correct}"), [1, 1, 1, 2, 2, 2]),
    (handed_in_again, [1, 2]),
]


def released(cli, exam):
    assert cli("release", exam, "-o", f"{exam}-out").status == 0
    return status(cli, exam), {path.name: path.read_bytes() for path in Path(f"{exam}-out").rglob("*.*")}


@pytest.mark.slow
def test_each_change_makes_only_its_own_problems_again(cli, marked, monkeypatch):
    made, of_problem = [], student_feedback._of_problem
    monkeypatch.setattr(student_feedback, "_of_problem", lambda *given: made.append(given[1]) or of_problem(*given))
    for number, (step, problems) in enumerate(STEPS):
        made.clear()
        step(cli)
        kept = released(cli, "exam")
        assert sorted(made) == problems, number
        with ExamRecord(shutil.copytree(marked, Path(f"afresh-{number}"))) as record:
            record.rebuild()
        assert kept == released(cli, f"afresh-{number}"), number
    page = kept[1]["s1.html"].decode()
    anchors = re.findall(r'<h\d id="(.*?)"', page)
    assert len(set(anchors)) == 2 + 4


def test_feedback_names_no_file_that_the_student_does_not_get(cli):
    problem = "{kind: data, columns: [wind, go], target: go, rows: [[low, sail], [high, stay]]}"
    spec = write("t.yaml", f"title: T\nproblem: {problem}\nquestions: {{a: {{ask: rules}}}}")
    write("class.csv", "id\ns1\n")
    answers = write("s1.json", '{"student": "s1", "answers": {"a.rules.1.then": "stay"}}')
    cli("issue", spec, "--roster", "class.csv", "-o", "exam")
    cli("collect", "exam", answers)
    cli("release", "exam")
    cli("mark", spec, answers, "-o", "marked")
    for folder in ("exam/release", "marked"):
        page = Path(folder, "feedback/s1.html").read_text()
        assert "<pre" in page and not re.search(r"\.pl\b|swipl", page)
