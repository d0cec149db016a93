"""Quizzes for Moodle and Canvas, as the command writes them."""

import html
import json
import re
from fractions import Fraction
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

import pytest

import runner
from tests.exports import systems
from tests.helpers import SPECS, process, spec_text

HOSTILE = r"<b>&amp; ]]> {1:SA:=x} {#1} [gap1] \(x\) $$y$$ @@PLUGINFILE@@ h(n) :-) a~b#c}*"
VARIED = """
title: Trips/Tours
variants: {draw: {far: 1..3, end: [G, X]}}
problem: {kind: graph, start: S, goal: G, directed: true, edges: [[S, A, <<far>>], [A, <<end>>, 1], [G, X, 1]]}
questions:
  a: {ask: best_path, marks: {cost: 1}, points: 2}
  b: {ask: written, prompt: Why does S to A cost <<far>>?, answer: Because., points: 3}
  c: {ask: choice, prompt: Is it far?, correct: true, points: 2}
"""


@pytest.fixture
def export(cli):
    def run(text, *options):
        Path("quiz.yaml").write_text(text, encoding="utf-8")
        outcome = cli("run", "quiz.yaml", "-f", "moodle,qti", *options)
        assert outcome.status == 0, outcome.err
        moodle = systems.moodle(Path("out/quiz.moodle.xml").read_bytes())
        return moodle, systems.canvas(Path("out/quiz.qti.zip").read_bytes()), outcome.err

    return run


def graph(*edges, **keys):
    return {"kind": "graph", "start": edges[0][0], "goal": edges[-1][1], "directed": True, "edges": edges} | keys


def boxes(items):
    return [box for item in items for box in item.boxes]


def seen(text):
    return html.unescape(re.sub("<[^>]*>", "", text))


def test_they_are_made_only_on_request_and_never_as_a_sheet(cli):
    Path("quiz.yaml").write_text(json.dumps({"title": "T", "questions": {"a": {"ask": "written", "prompt": "Why?"}}}))
    assert cli("run", "quiz.yaml", "-f", "all").status == 0
    assert not [path for path in Path("out").iterdir() if path.suffix in (".xml", ".zip")]
    refused = cli("run", "quiz.yaml", "-f", "qti", "--questions-only")
    assert refused.status == 2 and "holds the answers" in refused.err


@pytest.mark.slow
def test_a_paper_has_a_pool_for_each_problem_that_varies_and_the_same_bytes_each_time(tmp_path):
    made = []
    for folder in (tmp_path / "one", tmp_path / "two"):
        assert process("run", SPECS / "midterm.yaml", "-f", "moodle,qti", "--variants", 2, "-o", folder).returncode == 0
        made.append({path.name: path.read_bytes() for path in folder.iterdir()})
    assert made[0] == made[1] and set(made[0]) == {"midterm.moodle.xml", "midterm.qti.zip"}
    for items in (systems.moodle(made[0]["midterm.moodle.xml"]), systems.canvas(made[0]["midterm.qti.zip"])):
        pools = {item.group: item.points for item in items if "variant" in item.name}
        fixed = [item for item in items if "variant" not in item.name]
        assert len(pools) > 1 and not {item.group for item in fixed} & set(pools)
        assert sum(pools.values()) + sum(item.points for item in fixed) == runner.load(SPECS / "midterm.yaml").points
        assert any("<img" in item.text for item in items) and any("<img" in item.feedback for item in items)


@pytest.mark.slow
def test_a_variant_holds_all_its_questions_and_one_essay_box_serves_them_all(export):
    moodle, canvas, said = export(VARIED, "--variants", 12)
    assert {item.group for item in moodle} == {"Variants [set the mark to 4]", ""}
    assert re.fullmatch(r"Trips/Tours \(\w{6}\)", moodle[0].export)
    assert "maximum mark to 4 points for the random question that draws questions a, b, c" in said
    for *variants, box in (moodle, canvas):
        assert (box.kind, box.points, box.drawn) == ("essay", 3, False) and "cost" not in box.text
        assert 2 < len(variants) <= 6, "variants that are the same are listed once"
        assert all(item.points == 4 and "Why does" in item.text and "Because." in item.feedback for item in variants)
        assert not any("Because." in item.text for item in variants)
        assert {item.boxes[0].mark("-") for item in variants} == {0, 1}
        assert len({tuple(box.kind for box in item.boxes) for item in variants}) == 1
    assert len({max(len(text) for text, _ in item.boxes[0].answers) for item in moodle[:-1]}) == 1


@pytest.mark.parametrize(
    ("cost", "digits", "right", "wrong"),
    [
        ("1/3", 3, ["0.333", "0.334", "0.3333", "0.333333", "0.3333333333"], ["0.32", "0.338", "0.34", "0"]),
        ("1/3", 2, ["0.33"], ["0.3", "0.34"]),
        ("1/16", 2, ["0.062", "0.063", "0.0625"], ["0.06", "0.0626"]),
        ("1/2", 3, ["0.5", "0,5", ".5", "0.50", "0,500", "1/2"], ["1", "5", "0.51", "0.5/7"]),
        (6, 3, ["6", "6.0", "6,0", "6.00"], ["6/7", "6,5", "6x", "−6", "60"]),
        (12345, 3, ["12345", "12300"], ["12346", "12000"]),
        ("1/3000000", 3, ["0.000000333", "3.33e-7"], ["0", "0.0000003"]),
        (10**17 + 1, 15, [str(10**17 + 1)], [str(10**17 + 2)]),
    ],
)
def test_rounding_follows_digits(export, cost, digits, right, wrong):
    question = {"ask": "best_path", "marks": {"cost": 1}, "digits": digits}
    moodle, canvas, _ = export(spec_text(graph(["S", "G", cost]), question, statement="Go.", describe=False))
    for (box,) in (boxes(moodle), boxes(canvas)):
        assert [text for text in right + wrong if box.mark(text)] == right


def test_users_text_stays_text(export):
    odd = "=a&#b#c}*\\"
    typed = "".join(
        f"\\{character}" if not character.isalnum() and character != " " else character for character in HOSTILE
    )
    choice = {"ask": "choice", "prompt": f"{typed}\n\n```\n{HOSTILE}\n```", "options": [typed, "No"], "correct": "A"}
    problem = graph(["S", odd, 1], [odd, "G&", 1])
    moodle, canvas, _ = export(spec_text(problem, {"ask": "best_path"}, choice, title=HOSTILE, assumptions=[HOSTILE]))
    for items in (moodle, canvas):
        path, _, options = boxes(items)
        assert path.mark(f"S, {odd}, G&") == 1 and path.mark("S, =a&#b#c}anything\\, G&") == 0
        assert seen(options.options[0]).endswith(HOSTILE) and [options.mark([0]), options.mark([1])] == [1, 0]
        assert seen(items[-1].text).count(HOSTILE) >= 2
        for text in [*(item.text + item.feedback for item in items), *options.options]:
            assert not re.search(r"<b>|\{1:|\{#|\\\(x|\$\$|@@PLUGINFILE@@ |h\(n\) :|:-\)", text)


def test_names_that_differ_in_case_are_marked_in_moodle_and_left_to_the_grader_in_canvas(export):
    problem = graph(["S", "A", 5], ["S", "a", 1], ["a", "G", 1])
    moodle, canvas, said = export(spec_text(problem, {"ask": "best_path"}, meant=["A", "a"]))
    assert [boxes(moodle)[0].mark(path) for path in ("S, a, G", "S, A, G")] == [1, 0]
    assert canvas[-1].kind == "essay" and sum(item.points for item in canvas) == pytest.approx(1)
    assert "Canvas cannot mark 'path'" in said and "Moodle cannot" not in said


@pytest.mark.parametrize("forks", [3, 8])
def test_every_cheapest_path_is_right_unless_they_are_too_many_to_list(export, forks):
    edges = [
        [*pair, 1] for i in range(forks) for s in "LR" for pair in ([f"N{i}", f"{s}{i}"], [f"{s}{i}", f"N{i + 1}"])
    ]
    question = {"ask": "best_path", "marks": {"path": 1}}
    *quizzes, said = export(spec_text(graph(*edges), question, statement="Go.", describe=False))
    assert ("more than 100 right answers" in said) == (forks == 8)
    for items in quizzes:
        marks = [box.mark("N0, R0, N1, L1, N2, R2, N3") for box in boxes(items)]
        assert (marks, items[-1].kind == "essay") == (([], True) if forks == 8 else ([1], False))


def test_rows_past_the_end_of_a_trace_are_there_and_earn_nothing_in_moodle(export):
    question = {"ask": "search", "algorithm": "ucs", "marks": {"trace": 1}, "rows": 6, "points": 4}
    (item,), canvas, said = export(spec_text(graph(["S", "A", 1], ["A", "G", 1]), question))
    assert len(item.boxes) == len(boxes(canvas)) == 12
    assert [box.mark("-") for box in item.boxes[6:]] == [1] * 6 and not any(box.weight for box in item.boxes[6:])
    assert "a blank that is not needed earns" in said


@pytest.mark.parametrize(("points", "total", "warns"), [(4, 4, False), (3, 300, True), (0, 2, True)])
def test_weights_are_whole_and_add_up(export, points, total, warns):
    question = {"ask": "best_path", "marks": {"path": 3, "cost": 1}, "points": points}
    (item,), _, said = export(spec_text(graph(["S", "G", 1]), question))
    assert sum(box.weight for box in item.boxes) == total and ("maximum mark" in said) == warns
    assert item.mark(["S, G", "7"]) == Fraction(3, 4) * points


@pytest.mark.parametrize("correct", [["A", "B"], []])
def test_ticks_earn_hits_less_false_marks_and_nothing_right_has_its_own_option(export, correct):
    question = {"ask": "choice", "prompt": "Which?", "options": ["x", "y", "z"], "correct": correct}
    *quizzes, _ = export(json.dumps({"title": "T", "questions": {"a": question}}))
    for (box,) in map(boxes, quizzes):
        marks = [box.mark(ticks) for ticks in ([0, 1], [0], [0, 2], [3], [])]
        assert marks == ([1, Fraction(1, 2), 0, 0, 0] if correct else [0, 0, 0, 1, 0])


def test_the_blanks_of_a_tree_stand_beside_the_labels_of_its_nodes(export):
    question = {"ask": "game_tree", "algorithm": "minimax", "marks": {"nodes": 1}}
    (item,), _, _ = export(spec_text({"kind": "tree", "tree": [[4, 7], [8, 3]]}, question))
    labels = re.findall(r"<strong>([^<]*)</strong></td><td>▭", item.text)
    assert dict(zip(labels, (box.answers[0][0] for box in item.boxes), strict=True)) == {"A": "4", "B": "4", "C": "3"}


def test_a_negative_number_may_have_a_true_minus_sign(export):
    question = {"ask": "game_tree", "algorithm": "minimax", "marks": {"value": 1}}
    *quizzes, _ = export(spec_text({"kind": "tree", "tree": [[-2.5, 7], [-8, 3]]}, question))
    for (box,) in map(boxes, quizzes):
        assert [box.mark(text) for text in ("-2.5", "−2.5", "−2,5", "−5/2", "2.5", "-2")] == [1, 1, 1, 1, 0, 0]


def test_a_tilde_is_shown_in_an_option_and_left_to_moodles_grader_in_a_typed_name(export):
    choice = {"ask": "choice", "prompt": "Which?", "options": ["a~b", "c&"], "correct": "A"}
    moodle, canvas, said = export(spec_text(graph(["S", "a~b", 1], ["a~b", "G", 1]), {"ask": "best_path"}, choice))
    assert [seen(text)[-3:].strip() for text in boxes(moodle)[-1].options] == ["a~b", "c&"]
    assert "Moodle cannot mark 'path'" in said and "essay" in [item.kind for item in moodle]
    assert boxes(canvas)[0].mark("S, a~b, G") == 1


@pytest.mark.parametrize("options", [(), ("--variants", 3)])
def test_a_teachers_notes_are_nowhere_in_the_files(export, options):
    text = VARIED.replace("points:", "note: Secret, points:") + "notes: [Secret]\n"
    moodle, _, _ = export(text, *options)
    assert any("Because." in item.feedback for item in moodle)
    assert b"Secret" not in Path("out/quiz.moodle.xml").read_bytes() + ZipFile("out/quiz.qti.zip").read("quiz.xml")


def test_a_corrected_quiz_lands_apart_from_the_old_one(export):
    texts = (VARIED, VARIED + "# A comment\n", VARIED.replace("correct: true", "correct: false"))
    first, same, corrected = ([items[0].export for items in export(text, "--variants", 2)[:2]] for text in texts)
    assert first == same and not set(first) & set(corrected)


def test_feedback_that_canvas_would_not_keep_gives_way_to_the_results(export):
    chain = graph(*([f"N{i}", f"N{i + 1}", 7] for i in range(25)))
    question = {"ask": "search", "algorithm": "ucs", "steps": 26, "marks": {"cost": 1}, "fill_in": False}
    moodle, canvas, said = export(spec_text(chain, question, statement="Go.", describe=False))
    assert len(moodle[-1].feedback) > 5_120 and "5,120 characters of feedback" in said
    assert "175" in canvas[-1].feedback and "too long" in canvas[-1].feedback


def test_a_table_that_is_asked_for_but_not_marked_is_there_to_copy(export):
    question = {"ask": "search", "algorithm": "ucs", "rows": 3, "marks": {"cost": 1}}
    *quizzes, _ = export(spec_text(graph(["S", "A", 1], ["A", "G", 1]), question))
    for *_, item in quizzes:
        assert "Show OPEN and CLOSED" in item.text and "on paper" in item.text and len(item.boxes) == 1
        assert re.search("earns no marks.*<th[^>]*>OPEN", item.text)


@pytest.mark.parametrize(
    "phrases", [{}, {"The domains at the end. If one is emptied, leave this table blank.": "Leer!"}]
)
def test_a_table_that_stays_empty_on_paper_asks_for_dashes(export, phrases):
    problem = {"kind": "csp", "variables": ["A", "B"], "domain": [1], "constraints": ["A != B"]}
    question = {"ask": "propagate", "marks": {"domains": 2, "consistent": 3}, "points": 5}
    _, canvas, _ = export(spec_text(problem, question, phrases=phrases))
    (table,) = (item for item in canvas if len(item.boxes) == 2)
    assert "put a dash in every blank of this table" in table.text and table.mark(["-", "-"]) == 2


def test_a_row_of_short_lists_fits_a_screen(export):
    moodle, _, _ = export((SPECS / "csp-variants.yaml").read_text(encoding="utf-8"))
    for item in moodle:
        waiting = iter(item.boxes)
        for row in re.split("</tr>|</p>", item.text):
            assert sum(box.size for box in islice(waiting, row.count("▭")) if not box.options) <= 60


@pytest.mark.parametrize("options", [(), ("--variants", 2)])
def test_the_givens_come_with_every_question_whatever_the_statement_says(export, options):
    text = """
title: T
statement: A robot rests.
variants: {draw: {pay: 1..9}}
problem: {kind: mdp, discount: 0.35, states: {up: {rest: [[up, 1, <<pay>>]]}}}
questions:
  a: {ask: value_iteration, iterations: 2, with: {discount: 0.65}}
  b: {ask: value_iteration, iterations: 3, with: {discount: 0.65}}
"""
    moodle, canvas, _ = export(text, *options)
    assert all("0.35" in item.text and "0.65" in item.text for item in moodle)
    assert all("0.35" in item.text for item in (canvas if options else canvas[:1]))


def test_a_text_that_canvas_would_drop_is_a_located_error(cli):
    Path("quiz.yaml").write_text(f"title: T\nquestions:\n  a: {{ask: written, prompt: {'word ' * 4000}}}\n")
    outcome = cli("run", "quiz.yaml", "-f", "qti")
    assert outcome.status == 2 and "quiz.yaml:3:3" in outcome.err and "too long for Canvas" in outcome.err


def test_a_picture_in_an_option_is_shown_in_the_question_and_maths_is_tex(export):
    Path("dot.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle r="4"/></svg>')
    question = {"ask": "choice", "prompt": "Is $x < 1/2$?", "options": ["![{1:SA:=a}](dot.svg)", "No"], "correct": "A"}
    *quizzes, _ = export(json.dumps({"title": "T", "maths": True, "questions": {"a": question}}))
    for (item,) in quizzes:
        assert item.text.count("<img") == 1 and r"\(x &lt; 1" in item.text
        assert [item.mark([[0]]), item.mark([[1]])] == [1, 0]
