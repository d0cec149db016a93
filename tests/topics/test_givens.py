"""A sheet can be answered from itself: whatever the statement and prompts say, a value that changes an answer changes
the sheet. Each value of each example and twin is changed in turn, and so is each option that was left at its default.
"""

import copy
import re
from fractions import Fraction
from typing import get_args

import pytest

import runner
from runner import topics
from runner.documents import composing
from runner.exercise.question import Question
from runner.reading.fields import annotations_of
from runner.reading.model import Flag, OneOf
from runner.reading.nodes import Pairs, is_null
from runner.reading.parsing import parse
from tests.helpers import SPECS, TWINS, examples_of, spec_text

MOST_UNDER_A_KEY = 4
NODES = 3000
OWN_ANSWERS = ("sentence", "also")
"""Keys in which the teacher answers the prompt."""
EXAMPLES = {f"{name}-{path.stem}": path for name in topics.NAMES for path in examples_of(name)}


def as_data(node):
    if isinstance(node, list):
        return [as_data(item) for item in node]
    if isinstance(node, Pairs):
        return {str(key): as_data(value) for key, value in node.items()}
    return None if is_null(node) else str(node)


def places(value, path):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from places(inner, (*path, key))
    elif value is not None:
        yield path, value


def replacements(value, neighbours):
    """Another number, a neighbour's value, or the text with its last number raised."""
    if re.fullmatch(r"-?\d+([./]\d+)?", value):
        yield from (str(Fraction(value) + 1), str(Fraction(value) / 2))
    elif re.search(r"\d", value):
        yield re.sub(r"\d+(?=\D*$)", lambda number: str(int(number[0]) + 1), value)
    yield from [other for other in neighbours if other != value][:1]


def options_of(field):
    marks = annotations_of(field)
    if any(mark is flag for mark in marks for flag in get_args(Flag)[1:]):
        return ["true", "false"]
    return [word for mark in marks if isinstance(mark, OneOf) for word in mark.words]


def changes(data, part):
    """Pairs of a path into `[problem, question]` and a new value for it."""
    for side, model in enumerate([part.kind, part.question]):
        for name, field in type(model).model_fields.items():
            key = field.alias or name
            if (name in Question.model_fields and key != "with") or key in OWN_ANSWERS:
                continue
            if options := options_of(field):
                yield from (((side, key), option) for option in options)
            elif key in data[side]:
                found = list(places(data[side][key], (side, key)))
                for path, value in found[:: max(1, len(found) // MOST_UNDER_A_KEY)][:MOST_UNDER_A_KEY]:
                    yield from ((path, new) for new in replacements(value, [other for _, other in found]))
            elif field.default is None or isinstance(field.default, int | Fraction):
                yield from (((side, key), new) for new in ("2", "1/2"))


def loaded(problem, question):
    question = {key: value for key, value in question.items() if key != "expect"} | {"prompt": "Answer."}
    return runner.loads(spec_text(problem, question, statement="A story.", limits={"nodes": NODES}), SPECS)


def unseen_changes(problem, question):
    """The changes that give another answer from the same sheet."""
    try:
        spec = loaded(problem, question)
        answer = runner.solve(spec).answers
    except runner.LimitError:
        return
    sheet = composing.question_sheet(spec).blocks
    for path, new in changes([problem, question], spec.parts[0]):
        holder = data = copy.deepcopy([problem, question])
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = new
        try:
            changed = loaded(*data)
            if composing.question_sheet(changed).blocks == sheet and runner.solve(changed).answers != answer:
                yield f"{question['ask']}: {'.'.join(map(str, path[1:]))} = {new}"
        except runner.SpecError:
            continue


pytestmark = pytest.mark.filterwarnings("ignore::runner.reading.errors.SpecWarning")


@pytest.mark.slow
@pytest.mark.parametrize("twin", TWINS)
def test_a_twin_prints_all_that_its_answer_rests_on(twin):
    question, problem, _ = TWINS[twin]
    data = as_data(parse(spec_text(problem, question), "spec", SPECS))
    assert list(unseen_changes(data["problem"], data["questions"]["a"])) == []


@pytest.mark.slow
@pytest.mark.parametrize("example", [name for name in EXAMPLES if not name.endswith("-variants")])
def test_an_example_prints_all_that_its_answers_rest_on(example):
    data = as_data(parse(EXAMPLES[example].read_text(encoding="utf-8"), "spec", SPECS))
    asked = {each["ask"]: each for each in data["questions"].values() if each["ask"] not in ("written", "choice")}
    assert [change for question in asked.values() for change in unseen_changes(data["problem"], question)] == []
