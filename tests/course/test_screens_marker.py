"""The practice page's marker and `workings mark`, held to each other on seeded responses."""

import json
import random
from fractions import Fraction

import pytest

import runner
from renderers.document import plain
from renderers.writers import screens
from runner.basics.numbers import significant
from runner.course.forms import options_of, spelled
from runner.course.marking.marker import Marker
from runner.course.marking.mix_ups import MixUps, mix_up
from runner.course.marking.responses import Response
from runner.course.marking.scheme import Scheme
from runner.course.marking.verdicts import mark
from runner.course.practice.schemes import exported
from runner.exercise import carrying
from runner.exercise.answer import VOID, Answer
from runner.exercise.form import Cell, Form, Holds
from runner.reading.errors import Place
from tests.helpers import EXAMPLES, SPECS, TWINS, spec_text

TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in EXAMPLES}
TEXTS |= {name: spec_text(problem, question) for name, (question, problem, _) in TWINS.items()}
RESPONSES = 12

MARK = """text => {
  const [data, responses] = JSON.parse(text);
  const scheme = new Scheme(data);
  return JSON.stringify(responses.map(response => {
    const marking = new Marking(scheme, name => response[name]);
    const cells = marking.cells.map(each => [each.slot.cell.name, each.verdict, `${each.credit}`, each.firstWrong]);
    return { cells, points: `${marking.points}`, first: marking.firstMistake?.slot.cell.name ?? null, asIf: marking.asIf };
  }));
}"""

JUNK = [
    *"none NONE - — ∅ [] {} () n/a □ ? 0 -0 1 1/0 0/0 1e999 1e-999 1e1000 ∞ -inf −∞ +.inf 1,250 0,5 1,5e2 .5 5.".split(),
    *"½ 1½ -⅓ 2×10⁻¹ 3x10^(2) ２ ٣ 1_0 0x10 NaN true T no __proto__ constructor </script> İ ß ΟΣ 😀 a′ ¬ ~~".split(),
    *("", " ", "\xa0", "\ufeff", "\x85", "\x1f", "1 1/2", "-1 1/0", "- 3", "3 %", "≈ 2", "<= 4", "1 / 2", "1/ -2"),
    *("1 2", "1,2", "1,5; 2,5", "(1, none)", "[(", ")]", "{{}}", "{□}", "a, , b", "1\n2", "9" * 201, "x" * 20_001),
]
SEPARATORS = [", ", ",", " ", "-", " - ", " → ", "->", "; ", "\n", "", " and ", ">", " => ", "\t", " ,", "–"]


@pytest.fixture(scope="module")
def in_browser(browser):
    page = browser.new_page()
    page.add_script_tag(content=f'"use strict";\n{screens.code(screens.MARKER)}\nwindow.mark = {MARK}')
    return lambda scheme, responses: json.loads(page.evaluate("mark", json.dumps([exported(scheme), responses])))


def told(marking):
    def name(marked):
        return f"{marking.scheme.part.label}.{marked.slot.cell.name}"

    return {
        "cells": [[name(each), each.verdict, str(each.credit), each.first_wrong] for each in marking.cells.values()],
        "points": str(marking.points),
        "first": (mistake := marking.first_mistake()) and name(mistake),
        "asIf": marking.as_if and mix_up(marking.as_if),
    }


def same(found, marking, response):
    expected = told(marking)
    for one, other in zip(found["cells"], expected["cells"], strict=True):
        assert one == other, response[one[0]]
    assert found == expected, response


class Student:
    """Slips now and then, carries a slip forward, and types in many ways."""

    def __init__(self, scheme, chance, slips, noise):
        self.scheme = scheme
        self.chance = chance
        self.slips = slips
        self.noise = noise
        self.values = {}

    def response(self):
        skips_working = self.chance.random() < 0.25
        marks = self.scheme.part.form.marks
        return {
            f"{self.scheme.part.label}.{slot.cell.name}": ""
            if skips_working and slot.cell.key not in marks
            else self.typed(slot)
            for slot in self.scheme.slots.values()
        }

    def value(self, path):
        if path not in self.values:
            self.values[path] = self.scheme.answer.at(path)
            if (slot := self.scheme.slots.get(path)) and slot.key is not VOID:
                self.values[path] = self.carried(slot)
            if slot and self.chance.random() < self.slips:
                self.values[path] = self.slip(slot, self.values[path])
        return self.values[path]

    def carried(self, slot):
        if not slot.cell.rule:
            return self.chance.choice(slot.right_values)
        try:
            return carrying.apply(slot.cell.rule, self.value)
        except (ArithmeticError, TypeError, ValueError):
            return slot.key

    def slip(self, slot, value):
        choice = self.chance.choice
        names = [*(options_of(slot.cell) or [*slot.reader.spellings.values(), "Nowhere"])]
        match slot.cell.holds:
            case Holds.NUMBER:
                near = value if isinstance(value, int | Fraction) else 1
                return choice([near + 1, -near, near * Fraction(1001, 1000), Fraction(near, 3), 0, float("inf"), None])
            case Holds.NUMBERS:
                return [choice([0, 1, Fraction(-1, 3), None]) for _ in range(choice([1, 2, 2, 3]))]
            case Holds.TRUTH:
                return not value
            case Holds.NAME | Holds.TEXT:
                return choice(names)
        items = list(value) if isinstance(value, list) else []
        at = self.chance.randrange(len(items) + 1)
        new = [choice(names), choice(names)] if slot.cell.holds is Holds.GROUPS else choice(names)
        return choice([items[:at], [*items[:at], new, *items[at:]], [*items[:at], new, *items[at + 1 :]], items[::-1]])

    def typed(self, slot):
        value = self.value(slot.cell.path)
        if self.chance.random() < self.noise / 2:
            return self.chance.choice(JUNK)
        if value is VOID or value != value:
            return ""
        if slot.cell.offered and slot.cell.holds is Holds.SET and value and self.chance.random() < 0.7:
            return value
        text = self.spelling(slot, value)
        return self.damaged(text) if self.chance.random() < self.noise else text

    def spelling(self, slot, value):
        choice = self.chance.choice
        holds = slot.cell.holds
        if value is None or value == []:
            return choice(["none", "None", "-", "∅"])
        if holds is Holds.NUMBER:
            return self.number(value)
        if holds is Holds.NUMBERS:
            return choice(["{}", "({})", "[{}]"]).format(choice([", ", ",", "; ", " "]).join(map(self.number, value)))
        if holds is Holds.TRUTH:
            return choice(["true", "Yes", "T", "1"] if value else ["false", "NO", "f", "0"])
        if holds in (Holds.NAME, Holds.TEXT):
            return self.name(slot, choice(value) if isinstance(value, list) else value)
        if self.chance.random() < 0.3:
            return plain(spelled(slot.cell, value, self.scheme.part.numerals))
        if holds is Holds.GROUPS:
            around, within, between = choice([("{{{}}}", ", ", ", "), ("({})", " ∨ ", " ∧ "), ("{}", " or ", "; ")])
            return between.join(around.format(within.join(self.name(slot, name) for name in each)) for each in value)
        each = choice(["{}", "{}", "{}", "{} (7)", "{}:f=2.5"])
        listed = choice(SEPARATORS).join(each.format(self.name(slot, name)) for name in value)
        return choice(["{}", "{}", "[{}]", "({})", " {{{}}} "]).format(listed)

    def name(self, slot, name):
        called = plain(slot.cell.names.get(name, name))
        loose = [called.lower(), called.upper(), called.replace(" ", ""), called.replace("¬", "~").strip("()")]
        return self.chance.choice([name, called] if self.chance.random() < 0.8 else loose)

    def number(self, value):
        choice = self.chance.choice
        if value is None or isinstance(value, float):
            return "none" if value is None else choice(["∞", "inf"] if value > 0 else ["−∞", "-Infinity"])
        near = significant(value, choice([2, 3, 3, 4, 6, 17]))
        whole, part = divmod(abs(value), 1)
        return choice(
            [
                *[str(value), f"{near:f}"] * 3,
                f"{near:f}".replace(".", ",").replace("-", "−"),
                f"{near * 100:f}%",
                f"≈ {near:E}",
                f"{near:e}".replace("e", " × 10^"),
                f"{'-' * (value < 0)}{whole} {part.numerator}/{part.denominator}",
            ]
        )

    def damaged(self, text):
        at = self.chance.randrange(len(text) + 1)
        put = self.chance.choice([*"()[]{},;.-−/ \n\xa0%e0²😀", "", "", *JUNK[:40]])
        return text[:at] + put + text[at + self.chance.randrange(2) :]


def responses_to(scheme, chance, count):
    manners = [(0, 0), (0.1, 0), (0.4, 0), (1.5 / len(scheme.slots), 0), (0.1, 0.2), (0.2, 0.8)]
    others = [other for _, other in MixUps(scheme.part).schemes()]
    students = [Student(scheme, chance, *manners[i % len(manners)]) for i in range(count)]
    students += [Student(other, chance, 0, 0) for other in chance.sample(others, min(2, len(others)))]
    responses = [student.response() for student in students]
    return [*responses, dict.fromkeys(responses[0], "2"), dict.fromkeys(responses[0], "")]


@pytest.mark.parametrize("name", TEXTS)
def test_both_give_the_same_verdicts_and_points(name, in_browser):
    marker = Marker(runner.loads(TEXTS[name], SPECS))
    chance = random.Random(name)
    for label, scheme in marker.schemes.items():
        responses = responses_to(scheme, chance, RESPONSES)
        for response, found in zip(responses, in_browser(scheme, responses), strict=True):
            same(found, marker.mark(Response("s", "1", response, Place("s"))).questions[label], response)


def scheme_of(cells, data, marks):
    """With a form that no ask has."""
    (part,) = runner.loads("title: T\nquestions: {a: {ask: choice, prompt: P, correct: true}}").parts
    vars(part)["form"] = Form(cells, dict.fromkeys(marks, 1))
    return Scheme(part, Answer(data, list))


def agree_on(scheme, responses, in_browser):
    """The verdicts that came up."""
    verdicts = set()
    for response, found in zip(responses, in_browser(scheme, responses), strict=True):
        same(found, mark(scheme, lambda cell, own=response: own[f"a.{cell.name}"]), response)
        verdicts |= {verdict for _, verdict, _, _ in found["cells"]}
    return verdicts


def test_every_operation_of_a_rule(in_browser):
    x, y, name, truth = map(carrying.entry, ("x", "y", "name", "truth"))
    rules = {
        "sum": x + y * truth - Fraction(1, 3) + carrying.entry("given"),
        "ratio": x / y,
        "most": carrying.largest(x, carrying.smallest(y, 2)),
        "pick": carrying.pick(name, {"x": x, "y": y}) + carrying.pick(truth, {"True": 1, "False": x}),
        "sign": carrying.by_sign(x - y, 1, 2, 3),
        "best": carrying.best({"x": x, "y": y}),
        "first": carrying.first_best({"x": x, "y": y}),
        "again": carrying.entry("pair"),
    }
    data = {"x": 3, "y": Fraction(2, 3), "name": "x", "truth": True, "pair": [1, 2], "given": 5}
    data |= {key: carrying.apply(rule, lambda path: data[path[0]]) for key, rule in rules.items()} | {"best": "x"}
    holds = dict.fromkeys(["name", "best", "first"], Holds.NAME) | dict.fromkeys(["pair", "again"], Holds.NUMBERS)
    holds["truth"] = Holds.TRUTH
    cells = [
        Cell(
            (key,),
            holds.get(key, Holds.NUMBER),
            key,
            {"x": "x", "y": "y"} if holds.get(key) is Holds.NAME else {},
            rule=rules.get(key),
        )
        for key in data
        if key != "given"
    ]
    scheme = scheme_of(cells, data, [*rules, "x"])
    responses = responses_to(scheme, random.Random(1), 600)
    assert len(agree_on(scheme, responses, in_browser)) == 5
    following = {cell[0] for each in in_browser(scheme, responses) for cell in each["cells"] if cell[1] == "follows"}
    assert following == {f"a.{key}" for key in rules}


def test_awkward_names(in_browser):
    names = ["a", "A", "A B", "B", "(1, 2)", "1", "2", "x ≤ 3", "¬P", "none", "__proto__", "St-Malo", "É", "😀", "A′"]
    called = {name: name for name in names}
    data = {"steps": names, "set": names[::2], "name": "none", "groups": [["¬P", "A"], [], ["1"]], "route": names[3:8]}
    scheme = scheme_of([Cell((key,), Holds(key), key, called) for key in data], data, data)
    assert agree_on(scheme, responses_to(scheme, random.Random(2), 600), in_browser) >= {"right", "wrong", "blank"}
