"""Papers, written and choice questions, and what their sheets and keys print."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest
import yaml
from pypdf import PdfReader

import runner
from tests.helpers import SPECS, covering_examples, documents, refusal, warnings_of

ROADS = """title: Roads
notes: The figure is from last year.
problem: {kind: graph, edges: [[S, A, 1], [A, G, 2], [S, G, 9]], start: S, goal: G}
questions:
  a: {ask: search, algorithm: ucs, points: 3}
  b: {ask: search, algorithm: bfs, points: 2, note: Most get this.}
  c: {ask: best_path, points: 1}
"""
PAPER = """title: Quiz
course: AI 101
date: 1.10
problems:
  - ../bank/roads.yaml
  - {file: ../bank/roads.yaml, questions: [c, a]}
  - title: Short
    questions:
      a: {ask: choice, prompt: Pick., options: [one, two, three], correct: [c, A], points: 2}
      b: {ask: choice, prompt: True?, correct: no}
      c: {ask: written, prompt: Why?, answer: Just because., rubric: [{points: 2, for: Says so}], points: 2}
"""


@pytest.fixture
def paper(cli):
    for name, text in {"bank/roads.yaml": ROADS, "exam/quiz.yaml": PAPER}.items():
        Path(name).parent.mkdir()
        Path(name).write_text(text)
    return Path("exam/quiz.yaml")


def pages(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(pdf)).pages]


def markdown(text, **options):
    return documents(text, "md", **options)["doc.md"].decode().replace("\xa0", " ")


def test_a_papers_answers_are_those_of_its_problems(cli, paper):
    alone = json.loads(cli("solve", "bank/roads.yaml", "--json").out)["answers"]
    stored = json.loads(cli("solve", paper, "--json").out)
    assert "variant" not in stored
    assert stored["answers"] == {
        **{f"1.{label}": answer for label, answer in alone.items()},
        "2.c": alone["c"],
        "2.a": alone["a"],
        "3.a": {"ask": "choice", "correct": ["A", "C"]},
        "3.b": {"ask": "choice", "correct": ["false"]},
        "3.c": {"ask": "written"},
    }


def test_check_and_diff_see_a_change_in_a_papers_problem(cli, paper):
    assert cli("check", paper, "--accept").status == 0
    Path("bank/roads.yaml").write_text(ROADS.replace("A, G, 2", "A, G, 3"))
    for command in (["check", paper], ["diff", "exam/quiz.solution.json", paper]):
        status, out, _ = cli(*command)
        assert status == 1 and re.search(r"question 2\.a: .*3 → 4", out)


def test_the_sheet_has_a_cover_and_a_page_for_each_problem(cli, paper):
    assert cli("run", paper, "--questions-only", "-f", "pdf").status == 0
    sheet = pages(Path("out/quiz.questions.pdf").read_bytes())
    assert all(word in sheet[0] for word in ("AI 101", "1.10", "Name", "Student ID", "Total 15"))
    assert all("Quiz" in page and f"{i} of {len(sheet)}" in page for i, page in enumerate(sheet, 1))
    starts = [i for number in "123" for i, page in enumerate(sheet) if f"Problem {number}:" in page[:60]]
    assert len(set(starts)) == 3 and starts[0] == 1


def test_what_is_for_the_teacher_is_only_in_the_key(cli, paper):
    for flags in (["--questions-only"], ["--detail", "brief", "-o", "brief"], []):
        assert cli("run", paper, "-f", "md", *flags).status == 0
    sheet, brief, full = (Path(name).read_text() for name in ("out/quiz.questions.md", "brief/quiz.md", "out/quiz.md"))
    for secret in ("last year", "Most get this", "Just because", "Says so"):
        assert secret not in sheet and secret in full
    assert "Just because" in brief and "Says so" in brief


@pytest.mark.slow
@pytest.mark.parametrize("example", covering_examples(), ids=lambda path: path.stem)
def test_the_brief_key_takes_no_more_pages_than_the_sheet(example):
    text = example.read_text(encoding="utf-8")
    sheet = documents(text, "pdf", questions_only=True)["doc.pdf"]
    brief = documents(text, "pdf", detail="brief")["doc.pdf"]
    assert len(PdfReader(BytesIO(brief)).pages) <= len(PdfReader(BytesIO(sheet)).pages)


@pytest.mark.parametrize(
    ("question", "flag", "spec", "whole", "wins"),
    [
        (None, None, None, None, "full"),
        (None, None, None, "result", "result"),
        (None, None, "brief", "result", "brief"),
        (None, "full", "brief", "result", "full"),
        ("result", "full", "brief", "brief", "result"),
    ],
)
def test_which_detail_wins(question, flag, spec, whole, wins):
    def key(question=None, flag=None, spec=None, whole=None):
        problem = yaml.safe_load(ROADS) | {"detail": spec, "questions": {"a": {"ask": "best_path", "detail": question}}}
        return markdown(json.dumps({"title": "T", "detail": whole, "problems": [problem]}), detail=flag)

    keys = {detail: key(flag=detail) for detail in ("full", "brief", "result")}
    assert len(set(keys.values())) == 3
    assert key(question, flag, spec, whole) == keys[wins]


def test_a_paper_sets_the_digits_for_questions_that_have_none():
    problem = yaml.safe_load(ROADS)
    problem["questions"]["b"]["digits"] = 5
    paper = {"title": "T", "digits": 2, "problems": [problem, problem | {"digits": 4}]}
    assert [part.question.digits for part in runner.loads(json.dumps(paper)).parts] == [2, 5, 2, 4, 5, 4]


def test_a_convention_that_questions_share_is_printed_once():
    spec = runner.loads(ROADS)
    first, second = ({str(text) for text in part.question.conventions(part.problem)} for part in spec.parts[:2])
    assert first & second
    told = re.findall(r"[^.*]{25,}\.", " ".join(re.findall(r"(?m)^\*\*(?:Conventions|In q).*", markdown(ROADS))))
    assert told and len(told) == len({sentence.strip() for sentence in told})


def test_with_its_phrases_replaced_a_paper_has_no_english_left(cli, paper):
    phrases = yaml.safe_load(cli("phrases", paper).out)["phrases"]
    assert "points" in phrases
    foreign = {english: " ".join(["ж", *re.findall(r"\{\w+\}", english)]) for english in phrases}
    paper.write_text(f"{PAPER}language: ru\nphrases: {json.dumps(foreign)}\n")
    assert yaml.safe_load(cli("phrases", paper, "--missing").out) == {"phrases": {}}
    assert cli("run", paper, "--questions-only", "-f", "pdf,html").status == 0
    printed = " ".join(pages(Path("out/quiz.questions.pdf").read_bytes()))
    assert set(re.findall(r"[A-Za-z]{3,}", printed)) <= set(re.findall(r"[A-Za-z]{3,}", PAPER + ROADS))
    assert 'lang="ru"' in Path("out/quiz.questions.html").read_text()


def test_one_phrase_serves_with_a_capital_too():
    sheet = markdown(
        "title: T\nphrases: {points: Punkte}\nproblems:\n- " + json.dumps(yaml.safe_load(ROADS)), questions_only=True
    )
    assert "3 Punkte" in sheet and "points" not in sheet.lower()


@pytest.mark.parametrize(
    ("old", "new", "file", "line", "word"),
    [
        ("  - ../bank/roads.yaml", "  - ../bank/road.yaml", "quiz", 5, "did you mean 'roads.yaml'"),
        ("  - ../bank/roads.yaml", "  - quiz.yaml", "quiz", 5, "cannot include a paper"),
        ("  - ../bank/roads.yaml", "  - {title: T, problems: [x.yaml]}", "quiz", 5, "cannot include a paper"),
        ("  - ../bank/roads.yaml", "  - [a]", "quiz", 5, "a file's name"),
        ("[c, a]", "[c, d]", "quiz", 6, "no question 'd'"),
        ("[c, a]", "[c, c]", "quiz", 6, "twice"),
        ("[c, A]", "[A, D]", "quiz", 9, "choose from A, B, C"),
        ("[c, A]", "A C", "quiz", 9, "as a list"),
        ("correct: no", "correct: A", "quiz", 10, "true or false"),
        ("ask: written", "ask: writen", "quiz", 11, "'written'"),
        ("ask: written, prompt: Why?", "ask: search", "quiz", 7, "'problem' is missing"),
        ("date: 1.10", "language: German words", "quiz", 3, "tag"),
        ("date: 1.10", "phrases: {points: '{n} Punkte'}", "quiz", 3, "{n}"),
        ("goal: G", "goal: Q", "roads", 3, "'Q'"),
    ],
)
def test_a_mistake_is_found_in_its_own_file(cli, paper, old, new, file, line, word):
    paper.write_text(PAPER.replace(old, new, 1))
    Path("bank/roads.yaml").write_text(ROADS.replace(old, new, 1))
    status, _, err = cli("solve", paper)
    assert status == 2 and f"{file}.yaml:{line}:" in err and word in err


def test_maths_that_cannot_be_read_is_found_within_its_text():
    text = "title: T\nmaths: true\nquestions:\n  a:\n    ask: written\n"
    text += "    prompt: |\n      Fine $x$.\n\n      Not $x + \\nosuch$.\n"
    place, _ = refusal(text).faults[0]
    assert place.line == 9 and 11 <= place.column <= 16
    assert "nosuch" in markdown(text.replace("maths: true", "maths: false"))


def test_a_rubric_that_does_not_add_up_warns():
    text = "title: T\nquestions:\n  a: {ask: written, prompt: Why?, points: %d, rubric: [{points: 2, for: It}]}"
    assert not warnings_of(text % 2) and "adds up to 2" in warnings_of(text % 3)[0]


def test_a_papers_game_can_be_played(cli):
    nim = yaml.safe_load((SPECS / "take-away.yaml").read_text())
    Path("p.yaml").write_text(json.dumps({"title": "P", "problems": [yaml.safe_load(ROADS), nim]}))
    assert cli("play", "p.yaml", "--players", "computer,computer", "--save", "game.yaml").status == 0
    assert cli("solve", "game.yaml").status == 0
    assert "this paper has none" in cli("consult", "p.yaml").err


def test_a_problem_keeps_its_own_language(cli):
    problem = "{title: T, language: %s, questions: {a: {ask: written, prompt: %s}}}"
    problems = [problem % each for each in [("null", "Warum"), ("fr", "Pourquoi"), ("de", "Wieso")]]
    Path("p.yaml").write_text(f"title: P\nlanguage: de\nproblems: [{', '.join(problems)}]")
    for flags in ([], ["--questions-only"]):
        assert cli("run", "p.yaml", "-f", "html,md,pdf,docx,tex", *flags).status == 0
    for page in ("out/p.html", "out/p.questions.html"):
        before, after = Path(page).read_text(encoding="utf-8").split('<div lang="fr"')
        assert '<html lang="de"' in before and "Warum" in before and "Pourquoi" in after and "<div lang" not in after
    assert "Pourquoi" in Path("out/p.md").read_text(encoding="utf-8")


def test_the_words_of_a_phrase_can_be_replaced_without_its_fields():
    phrases = "phrases: {points: Punkte, question: Aufgabe, in total: insgesamt}\n"
    sheet = documents(ROADS + phrases, "md", questions_only=True)["doc.md"].decode()
    assert "Aufgabe a (3 Punkte)" in sheet and "6 Punkte insgesamt" in sheet


def test_the_phrases_of_a_quiz_are_listed_on_request(cli, paper):
    sheet, everything = (yaml.safe_load(cli("phrases", paper, *flags).out)["phrases"] for flags in ([], ["--quiz"]))
    assert any(phrase.startswith("Type a list") for phrase in everything.keys() - sheet.keys())


def test_a_drawn_paper_can_be_saved_anywhere(cli, paper):
    Path("drawn.yaml").write_text(cli("draw", paper).out, encoding="utf-8")
    assert cli("solve", "drawn.yaml", "--json") == cli("solve", paper, "--json")


def test_a_drawn_paper_keeps_the_name_of_a_problem_that_has_a_picture(cli, paper):
    Path("bank/map.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')
    Path("bank/roads.yaml").write_text(ROADS + "statement: '![A map](map.svg)'\n")
    assert yaml.safe_load(cli("draw", paper).out)["problems"][0] == "../bank/roads.yaml"


def test_an_image_that_is_not_there_stops_no_format(cli):
    Path("r.yaml").write_text(ROADS + "statement: See ![the map](gone.png).")
    status, _, err = cli("run", "r.yaml", "-f", "all,tex")
    assert status == 0 and "'gone.png' stays a link" in err


def test_a_sheet_counts_every_question_that_the_marks_count():
    def paper(*points):
        questions = [{"ask": "written", "prompt": "Why?"} | ({"points": each} if each else {}) for each in points]
        problems = [{"title": "P", "questions": {"a": question}} for question in questions]
        return json.dumps({"title": "T", "problems": problems})

    sheet = documents(paper(3, None), "md", questions_only=True)["doc.md"].decode().replace("\xa0", " ")
    assert "4 points in total" in sheet and "Question 2.a (1 point)" in sheet and "Problem 2: P (1 point)" in sheet
    assert b"point" not in documents(paper(None, None), "md", questions_only=True)["doc.md"]
