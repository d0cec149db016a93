"""The practice page's marker and `workings mark`, held to each other on seeded responses."""

import json
import os
import random
from fractions import Fraction

import pytest

import runner
from renderers.writers.html import screens
from runner.documents.practice.schemes import exported
from runner.exercise import follow_through
from runner.exercise.answer import Answer
from runner.exercise.form import Cell, CellType, Form
from runner.marking.diagnosis import first_loss, kind_of_mistake
from runner.marking.marker import Marker
from runner.marking.mix_ups import MixUps, in_words
from runner.marking.scheme import Scheme
from runner.marking.verdicts import mark
from tests.helpers import EXAMPLES, SPECS, TWINS, spec_text
from tests.marking import test_single_slips as single
from tests.marking.students import Student

TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in EXAMPLES}
TEXTS |= {name: spec_text(problem, question) for name, (question, problem, _) in TWINS.items()}
RESPONSES = int(os.environ.get("RESPONSES", 6))

MARK = """text => {
  const [data, responses] = JSON.parse(text);
  const scheme = new Scheme(data);
  return JSON.stringify(responses.map(response => {
    const marking = new Marking(scheme, name => response[name]);
    const cells = marking.cells.map(each => [each.slot.cell.name, each.verdict, `${each.credit}`, each.firstWrong]);
    const first = marking.firstMistake?.slot.cell.name ?? null;
    const loss = firstLoss(marking)?.slot.cell.name ?? null;
    const kinds = marking.cells.map(each => kindOfMistake(each, response[each.slot.cell.name]));
    return { cells, loss, kinds, points: `${marking.points}`, first, asIf: marking.asIf };
  }));
}"""


def told(scheme, mix_ups, response):
    def name(cell):
        return f"{scheme.part.label}.{cell.name}"

    def entry(cell):
        return response[name(cell)]

    marking = mark(scheme, entry)
    cells = marking.cells.values()
    return {
        "cells": [[name(each.slot.cell), each.verdict, str(each.credit), each.first_wrong] for each in cells],
        "points": str(marking.points),
        "first": (mistake := marking.first_mistake()) and name(mistake.slot.cell),
        "loss": (loss := first_loss(marking)) and name(loss.slot.cell),
        "kinds": [*map(kind_of_mistake, cells)],
        "asIf": (setting := mix_ups.as_if(marking, entry)) and in_words(scheme.part, setting),
    }


def responses_to(scheme, mix_ups, chance, count):
    manners = [(0, 0), (0.1, 0), (0.4, 0), (1.5 / len(scheme.slots), 0), (0.1, 0.2), (0.2, 0.8)]
    others = [other for _, other in mix_ups.schemes()]
    students = [Student(scheme, chance, *manners[i % len(manners)]) for i in range(count)]
    students += [Student(other, chance, 0, 0) for other in chance.sample(others, min(2, len(others)))]
    responses = [student.response() for student in students]
    return [*responses, dict.fromkeys(responses[0], "2"), dict.fromkeys(responses[0], "")]


@pytest.fixture(scope="module")
def agreed(browser):
    """Marks responses in both ways, and gives the verdicts that came up, each with its cell."""
    page = browser.new_page()
    page.add_script_tag(content=f'"use strict";\n{screens.code(screens.MARKER)}\nwindow.mark = {MARK}')

    def compare(scheme, seed, count, responses=None):
        mix_ups = MixUps(scheme.part)
        responses = responses or responses_to(scheme, mix_ups, random.Random(seed), count)
        in_browser = json.loads(page.evaluate("mark", json.dumps([exported(scheme, mix_ups), responses])))
        for response, found in zip(responses, in_browser, strict=True):
            expected = told(scheme, mix_ups, response)
            for one, other in zip(found["cells"], expected["cells"], strict=True):
                assert one == other, response[one[0]]
            assert found == expected, response
        return {(verdict, name) for found in in_browser for name, verdict, _, _ in found["cells"]}

    return compare


@pytest.mark.slow
@pytest.mark.parametrize("name", TEXTS)
def test_both_give_the_same_verdicts_and_points(name, agreed):
    for label, scheme in Marker(runner.loads(TEXTS[name], SPECS)).schemes.items():
        if scheme.part.question.ask == "translate":  # the page has no prover, and shows the answer
            continue
        verdicts = {verdict for verdict, _ in agreed(scheme, name + label, RESPONSES)}
        assert len(verdicts) > 1 or scheme.part.question.ask == "written"


@pytest.mark.slow
def test_both_carry_a_single_slip_alike(agreed):
    cases = [(example, label, slip | carried) for example, label, slip, carried in single.SLIPS.values()]
    cases += [(example, label, {name: typed}) for example, label, name, typed, _ in single.EXACT]
    cases += [("rehearsals", "b", single.DEAD_END), ("hedgehog", "a", {"factors.1": "0.300"})]
    for example, label, answers in cases:
        scheme = single.scheme_for(example, label)
        assert agreed(
            scheme, 0, 0, [{f"{label}.{name}": each for name, each in single.response(scheme, answers).items()}]
        )


def scheme_of(cells, data, marks):
    """With a form that no ask has."""
    (part,) = runner.loads("title: T\nquestions: {a: {ask: choice, prompt: P, correct: true}}").parts
    vars(part)["form"] = Form(cells, dict.fromkeys(marks, 1))
    return Scheme(part, Answer(data, list))


def test_every_operation_of_a_rule(agreed):
    x, y, name, truth = map(follow_through.entry, ("x", "y", "name", "truth"))
    rules = {
        "sum": x + y * truth - Fraction(1, 3) + follow_through.entry("given"),
        "ratio": x / y,
        "most": follow_through.largest(x, follow_through.smallest(y, 2)),
        "pick": follow_through.pick(name, {"x": x, "y": y}) + follow_through.pick(truth, {"True": 1, "False": x}),
        "sign": follow_through.by_sign(x - y, 1, 2, 3),
        "best": follow_through.best({"x": x, "y": y}),
        "first": follow_through.first_best({"x": x, "y": y}),
        "powers": abs(y - x) ** 2 + 2**y,
        "roots": follow_through.sqrt(x) * follow_through.exp(-y) + follow_through.log(x),
        "again": follow_through.entry("pair"),
    }
    data = {"x": 3, "y": Fraction(2, 3), "name": "x", "truth": True, "pair": [1, 2], "given": 5}
    data |= {key: follow_through.apply(rule, lambda path: data[path[0]]) for key, rule in rules.items()} | {"best": "x"}
    holds = dict.fromkeys(["name", "best", "first"], CellType.NAME) | dict.fromkeys(["pair", "again"], CellType.NUMBERS)
    holds["truth"] = CellType.TRUTH
    cells = [
        Cell(
            (key,),
            holds.get(key, CellType.NUMBER),
            key,
            {"x": "x", "y": "y"} if holds.get(key) is CellType.NAME else {},
            rule=rules.get(key),
        )
        for key in data
        if key != "given"
    ]
    scheme = scheme_of(cells, data, [*rules, "x"])
    following = {name for verdict, name in agreed(scheme, 1, 600) if verdict == "follows"}
    assert following == {f"a.{key}" for key in rules}


@pytest.mark.slow
def test_awkward_names(agreed):
    names = ["a", "A", "A B", "B", "(1, 2)", "1", "2", "x ≤ 3", "¬P", "none", "__proto__", "St-Malo", "É", "😀", "A′"]
    called = {name: name for name in names}
    data = {"steps": names, "set": names[::2], "name": "none", "groups": [["¬P", "A"], [], ["1"]], "route": names[3:8]}
    scheme = scheme_of([Cell((key,), CellType(key), key, called) for key in data], data, data)
    assert agreed(scheme, 2, 300) >= {(verdict, f"a.{key}") for key in data for verdict in ("right", "wrong")}


def test_an_updated_number_has_a_tolerance_of_its_own(agreed):
    cell = Cell(("weight",), CellType.NUMBER, "weight", updates=2)
    scheme = scheme_of([cell], {"weight": 2 + Fraction(1, 81)}, ["weight"])
    assert agreed(scheme, 3, 200) >= {("right", "a.weight"), ("wrong", "a.weight")}
