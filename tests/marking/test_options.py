"""`options: N` and `penalty`."""

import json
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest

import runner
from renderers.document import plain
from runner.marking.marker import Marker
from runner.marking.verdicts import mark
from runner.spec.fingerprint import changed_questions, fingerprint
from runner.spec.plain_yaml import spec_text as as_yaml
from tests.exams.sitting import ROSTER, rows, write
from tests.helpers import EXAMPLES, SPECS, documents, refusal, spec_text, warnings_of
from tests.marking.guessers import asking_for, choices, single_blanks, success

ROADS = {
    "kind": "graph",
    "edges": [["S", "A", 2], ["S", "G", 19], ["A", "B", 5], ["B", "G", 4], ["A", "G", 12]],
    "start": "S",
    "goal": "G",
}
COST = {"ask": "search", "algorithm": "ucs", "marks": {"cost": 1}, "options": 4, "points": 3}
ONE = {"ask": "choice", "prompt": "Which?", "options": ["x", "y", "z"], "correct": "B", "points": 2}
SEVERAL = ONE | {"correct": ["A", "B"]}
SLOW_TO_SOLVE = ("bridge", "eight-puzzle", "five-queens", "four-in-a-row", "tic-tac-toe")
QUICK_FIRE = SPECS / "quick-fire.yaml"


def choice_of(problem, question, variant="1", **keys):
    return runner.loads(spec_text(problem, question, **keys), variant=variant).parts[0].choice


def mistakes_by_value(problem, question):
    drawn = (choice_of(problem, question | {"options": 8, "options_seed": seed}) for seed in range(3))
    return {option.value: option.mistake for choice in drawn for option in choice.options.values()}


@pytest.mark.slow
def test_a_single_blank_of_any_ask_and_type_has_one_right_option_and_keeps_its_answer():
    seen, refused = set(), set()
    for example in (each for each in EXAMPLES if each.stem not in SLOW_TO_SOLVE):
        spec = runner.load(example)
        for part, cell in single_blanks(spec):
            if (ask := (type(part.question), cell.type)) in seen:
                continue
            seen.add(ask)
            scheme = Marker(asking_for(spec, part, cell.key)).schemes[part.label]
            try:
                (chosen,) = asking_for(spec, part, cell.key, 4).parts
            except runner.SpecError:
                refused.add(scheme.slots[cell.path].key)
                continue
            options = chosen.choice.options
            assert len({plain(each.text) for each in options.values()}) == len(options) >= 2
            assert len(options) == 4 or cell.offered or cell.names or cell.type != "number"
            for letter, option in options.items():
                typed = plain(option.text) if scheme.slots[cell.path].type.is_numeric else option.value
                typed = str(typed) if isinstance(typed, bool) else typed
                verdict = mark(scheme, lambda each, typed=typed, path=cell.path: typed if each.path == path else "")
                assert verdict.is_right == (letter == chosen.choice.right), (example.stem, cell.name, typed)
            assert chosen.choice.answer(scheme.answer).data == scheme.answer.data | {"option": chosen.choice.right}
    assert len(seen) > 50
    assert refused <= {None}


@pytest.mark.slow
def test_no_look_gives_the_answer_away():
    """Of 80 blind guesses, 13% to 38% are right in 99 cases out of 100."""
    examples = (SPECS / f"{topic}-variants.yaml" for topic in ("bayes", "hmm", "networks"))
    questions = [each for example in examples for each in choices(example, range(16))]
    assert len(questions) >= 80
    assert all(0.12 < share < 0.39 for share in success(questions).values()), success(questions)


def test_the_guessers_do_catch_options_that_lie_around_the_answer():
    assert success([(["8", "10", "9", "30"], 2), (["5", "4", "3", "6"], 1)])["middle"] == 0.5


def test_wrong_options_are_what_real_mistakes_give():
    found = mistakes_by_value(ROADS, COST)
    assert found[11] == ""
    assert "breadth-first" in found[19]
    assert "step to G" in found[7]
    net = {"A": {"p": "1/10"}, "B": {"parents": ["A"], "p": {"true": "9/10", "false": "1/5"}}}
    found = mistakes_by_value({"kind": "bayes_net", "variables": net}, {"ask": "probability", "of": "A | B"})
    assert found["1/3"] == ""
    assert "wrong way round" in found["9/10"]


def test_a_slip_is_carried_through_the_rules():
    question = {"ask": "game_tree", "marks": {"value": 1}}
    found = mistakes_by_value({"kind": "tree", "tree": [[30, 120], [20, 70]]}, question)
    assert found[30] == ""
    assert all("slip at" in found[value] for value in (120, 70, 20))
    assert "taken as 120, not 30." in found[120] and "taken as 70, not 20." in found[70]


def test_formulas_as_options_are_four_different_functions():
    question = {"ask": "value", "prompt": "How many?", "symbols": ["M", "N"], "value": "4 * M * N**2", "options": 4}
    for seed in range(3):
        choice = choice_of(None, question | {"options_seed": seed})
        formulas = [text.replace("^", "**") for text in choice.values().values()]
        values = [tuple(eval(text, {"M": m, "N": n}) for m, n in ((3, 5), (7, 2))) for text in formulas]
        assert len(set(values)) == 4
        assert values["ABCD".index(choice.right)] == (300, 112)


def test_an_equally_right_answer_is_no_wrong_option():
    tied = {"kind": "tree", "tree": {"left": [3, 9], "middle": [3, 5], "right": [1, 8]}}
    choice = choice_of(tied, {"ask": "game_tree", "marks": {"move": 1}, "options": 4})
    assert sorted(choice.values().values()) == ["left", "right"]


def test_options_follow_the_variant_alone():
    drawn = [choice_of(ROADS, COST, name, variants={}).values() for name in "ABCDA"]
    assert drawn[0] == drawn[4] == choice_of(ROADS, COST | {"points": 9, "prompt": "Go."}, "A", variants={}).values()
    assert len({str(each) for each in drawn}) == 4
    spec = runner.load(QUICK_FIRE, variant="B")
    assert runner.solve(runner.loads(as_yaml(spec))).answers == runner.solve(spec).answers


def test_other_options_change_the_fingerprint():
    before = fingerprint(runner.loads(spec_text(ROADS, COST, ONE)))
    assert changed_questions(runner.loads(spec_text(ROADS, COST, ONE, penalty=1)), before) == []
    changed = spec_text(ROADS, COST | {"options_seed": "x"}, ONE | {"options": ["y", "x"]})
    assert changed_questions(runner.loads(changed), before) == ["a", "b"]


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        (COST | {"marks": None}, "marks: {cost: 1}"),
        (COST | {"options": 1}, "2"),
        (COST | {"options": None, "penalty": "1/4"}, "for a multiple choice"),
        (COST | {"penalty": 2}, "from 0 to 1"),
        ({"ask": "written", "prompt": "Why?", "answer": "So.", "options": 4}, "not prose"),
    ],
)
def test_bad_keys(question, cause):
    assert cause in str(refusal(spec_text(ROADS, question)))


def test_negative_marks_reach_the_table_the_feedback_and_the_report(cli):
    text = spec_text(ROADS, COST, ONE, SEVERAL, COST | {"options": None}, penalty="1/4")
    choice = runner.loads(text).parts[0].choice
    wrong, mistake = next(iter(choice.mistakes().items()))
    table = f'student,a,b,c,d\nall,{wrong},A,C,5\nshy,,-,,\nsome,{choice.right},"A, B",A,11\n'
    assert cli("mark", write("q.yaml", text), write("class.csv", table), "-o", "out").status == 0
    marks = {row.pop("student"): list(row.values()) for row in rows("out/marks.csv")}
    assert marks == {
        "all": ["-0.75", "-0.5", "-0.5", "0", "-1.75"],
        "shy": ["0"] * 5,
        "some": ["3", "-0.5", "1", "3", "6.5"],
    }
    feedback = next(Path("out").rglob("all.html")).read_text(encoding="utf-8")
    report = Path("out/report.html").read_text(encoding="utf-8")
    assert "−1.75 of 10 points" in feedback
    assert "Partly right" not in feedback
    assert f"<strong>{mistake[:20]}" in feedback
    assert "−18%" in report
    assert mistake[:20] in report


def test_the_sheet_says_what_a_wrong_choice_costs_and_names_no_mistake():
    text = spec_text(ROADS, COST, ONE | {"penalty": 0}, ONE | {"penalty": 1}, penalty="1/4")
    (sheet,) = (each.decode() for name, each in documents(text, "md", questions_only=True).items() if ".md" in name)
    assert sheet.count("A wrong choice costs") == 2
    assert "costs 0.75 points" in sheet
    assert "costs 2 points" in sheet
    assert not any(mistake in sheet for mistake in runner.loads(text).parts[0].choice.mistakes().values())
    assert warnings_of(text) == []


def test_moodle_takes_the_penalty_and_canvas_warns(cli):
    spec = write("q.yaml", spec_text(ROADS, COST, penalty="1/4"))
    assert "negative" not in cli("run", spec, "-f", "moodle", "-o", "out").err
    quiz = next(Path("out").glob("*.xml")).read_text(encoding="utf-8")
    assert quiz.count("%-25%") == 3
    assert "~No answer}" in quiz
    assert "A wrong choice costs 0.75 points" in quiz
    assert "Canvas cannot give negative marks in question a" in cli("run", spec, "-f", "qti", "-o", "out").err


@pytest.mark.slow
def test_an_exam_of_ticks_from_its_boxes_to_its_marks(cli, no_pool):
    spec = write("q.yaml", spec_text(ROADS, COST, ONE, penalty="1/2", variants={}))
    assert cli("issue", spec, "--roster", write("class.csv", ROSTER), "-o", "exam").status == 0
    for copy, is_right in zip(json.loads(Path("exam/boxes.json").read_bytes())["copies"], (True, False), strict=False):
        ticks = [box for box in copy["boxes"] if box["blank"] == "a.option"]
        choice = runner.load(spec, variant=copy["variant"]).parts[0].choice
        assert [(box["option"], box["key"]) for box in ticks] == [(each, each == choice.right) for each in "ABCD"]
        answers = {box["blank"]: box["option"] for box in copy["boxes"] if box["key"] is is_right}
        write(f"in/{copy['student']}.json", json.dumps({"student": copy["student"], "answers": answers}))
    cli("collect", "exam", "in")

    def released():
        assert cli("release", "exam").status == 0
        return [row["total"] for row in rows("exam/release/marks.csv")[:2]]

    assert released() == ["5", "-2.5"]
    feedback = Path("exam/release/feedback/s2.html").read_text(encoding="utf-8")
    assert f"<strong>{choice.mistakes()[answers['a.option']][:20]}" in feedback
    for penalty, status in (("3/4", 2), ("1/5", 0)):
        write(spec, spec_text(ROADS, COST, ONE, penalty=penalty, variants={}))
        assert cli("amend", "exam", "--spec", spec, "--why", "Too harsh").status == status
    assert released() == ["5", "-1"]


def test_numbers_that_rounding_could_confuse_are_not_offered_together():
    for texts, _ in choices(SPECS / "bayes-variants.yaml", range(2)):
        numbers = sorted(map(Fraction, texts))
        assert all(high > low * Fraction(102, 100) for low, high in pairwise(numbers))


def test_none_and_small_counts_are_offered_whether_or_not_they_are_right():
    knowledge = {"kind": "logic", "knowledge": ["A or B", "A -> C", "B -> D"]}
    for seed, query in enumerate(["C", "D", "C or D", "A and D"]):
        question = {"ask": "entails", "query": query, "marks": {"counter_model": 1}, "options": 4, "options_seed": seed}
        assert None in choice_of(knowledge, question).values().values()
    for solutions in range(3):
        problem = {"kind": "csp", "variables": {"A": [1, 2, 3, 4]}, "constraints": [f"A <= {solutions}"]}
        choice = choice_of(problem, {"ask": "count", "options": 4})
        assert choice.values()[choice.right] == solutions
        assert {1, solutions // 2} <= {*choice.values().values()}


def test_no_option_is_impossible():
    net = {"A": {"p": 0}, "B": {"parents": ["A"], "p": {"true": 1, "false": 0}}}
    undefined = mistakes_by_value({"kind": "bayes_net", "variables": net}, {"ask": "probability", "of": "A | B"})
    assert undefined.pop(None) == ""
    assert len(undefined) >= 7 and all(0 <= Fraction(each) <= 1 for each in undefined)
    data = {"kind": "data", "columns": ["x", "y"], "target": "y", "rows": [[1, "a"], [2, "b"], [3, "b"]]}
    assert {*mistakes_by_value(data, {"ask": "learn_tree", "marks": {"correct": 1}})} == {0, 1, 2, 3}


def test_a_huge_number_is_offered_as_a_formula():
    spec = runner.loads(spec_text(None, {"ask": "value", "prompt": "How many?", "value": "9**81", "options": 4}))
    choice = spec.parts[0].choice
    assert len({eval(each.replace("^", "**")) for each in choice.values().values()}) == 4
    assert all(len(plain(each.text)) < 20 for each in choice.options.values())
    assert runner.solve(spec).answers["a"]["value"] == eval(choice.values()[choice.right].replace("^", "**")) == 9**81
