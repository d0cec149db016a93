"""What holds of every ask's form.

Each topic has `twins.py`, whose `TWINS` lists `(question, problem, twin)`: two problems of one shape, with different
answers. An ask whose answer depends on the question alone lists one problem twice.
"""

import inspect
import re
import sys
from fractions import Fraction

import pytest

import runner
from renderers import document as d
from renderers.document.phrases import using_phrases
from runner import topics
from runner.basics.budget import Budget
from runner.documents import composing
from runner.documents.forms import FormLayout
from runner.exercise.answer import VOID
from runner.exercise.follow_through import apply
from runner.exercise.form import CellType
from runner.solutions.solution import answers_of
from tests.helpers import SPECS, documents, each_example, each_twin, everything_in, spec_text, twins_of


def blanks(problem, question):
    spec = runner.loads(spec_text(problem, question), SPECS)
    (part,) = spec.parts
    form = part.question.form(part.problem)
    parts = list(everything_in(FormLayout("a", part.numerals).blocks(form)))
    inputs = [(each.name, getattr(each, "size", None)) for each in parts if isinstance(each, d.Blank | d.Tick)]
    return inputs, [(cell.name, cell.type) for cell in form.cells()], form.marks, form.lines


@pytest.mark.parametrize("name", topics.NAMES)
def test_every_ask_has_twins(name):
    assert {question["ask"] for question, _, _ in twins_of(name)} == set(topics.topic(name).asks)


@pytest.mark.slow
@each_twin
def test_two_problems_of_one_shape_get_the_same_blanks(question, problem, twin):
    first, second = (runner.solve(runner.loads(spec_text(each, question), SPECS)).answers for each in (problem, twin))
    assert first != second or problem is twin
    assert blanks(problem, question) == blanks(twin, question)


def code_of(algorithm):
    members = vars(algorithm).values() if inspect.isclass(algorithm) else [algorithm]
    return {inspect.unwrap(member).__code__ for member in members if inspect.isfunction(member)}


def sheet_is_made_without_the_algorithms(spec):
    forbidden = code_of(Budget.spend)
    for part in spec.parts:
        own = set().union(*map(code_of, type(part.problem).__mro__))
        listed = set().union(*map(code_of, part.question.algorithms(part.problem)))
        forbidden |= code_of(type(part.question).answer) | (listed - own)
    called = set()
    sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
    try:
        composing.question_sheet(spec)
    finally:
        sys.setprofile(None)
    assert [code.co_qualname for code in called & forbidden] == []


def key_fills_the_form(spec):
    answers = answers_of(runner.solve(spec))
    for part in spec.parts:
        if part.question.ask == "written":
            continue
        answer = answers[part.label]
        form = part.question.form(part.problem)
        names = [cell.name for cell in form.cells()]
        assert len(set(names)) == len(names) and set(form.marks) <= set(form.keys_offered())
        assert any(answer.at(cell.path) is not VOID for cell in form.marked()), part.label
        assert set(part.question.headlines) & set(answer.data), part.label
        for cell in form.cells():
            value = answer.at(cell.path)
            if value is VOID or value is None:
                continue
            assert isinstance(value, TYPES.get(cell.type, list)), cell.name
            if cell.rule and not any(answer.at(path) is VOID for path in cell.rule.sources()):
                follows = apply(cell.rule, answer.at)
                assert follows == value or abs(follows - value) < Fraction(1, 10**20), cell.name


TYPES = {CellType.NUMBER: (int, Fraction, float), CellType.TRUTH: bool, CellType.NAME: str, CellType.TEXT: str}
TYPES |= {CellType.ARITHMETIC: (int, Fraction), CellType.FORMULA: str, CellType.SENTENCE: str}
CHECKS = pytest.mark.parametrize("check", [sheet_is_made_without_the_algorithms, key_fills_the_form])


@pytest.mark.slow
@CHECKS
@each_example
def test_an_example(example, check):
    check(runner.load(example))


@pytest.mark.slow
@CHECKS
@each_twin
def test_a_twin(question, problem, twin, check):
    for each in (problem, twin):
        check(runner.loads(spec_text(each, question), SPECS))


NOTATION = {"max", "min", "mod", "div", "log", "and", "not", "true", "false", "abs", "sum", "len", "range", "sqrt"}
NOTATION |= {"add", "exp"}
"""Words of the formulas and of the specs' own languages."""


@pytest.mark.slow
@each_twin
def test_every_fixed_word_of_a_sheet_can_be_replaced(question, problem, twin):
    text = spec_text(problem, question)
    with using_phrases({}) as used:
        documents(text, "html", questions_only=True)
    with using_phrases({phrase: " ".join(["§", *re.findall(r"\{\w+\}", phrase)]) for phrase in used}):
        page = documents(text, "html", questions_only=True)["doc.html"].decode()
    seen = re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>|&#?\w+;", " ", page)
    own = set(re.findall(r"[a-z]{3,}", text.lower())) | NOTATION
    assert set(re.findall(r"[a-z]{3,}", seen.lower())) - own == set()
