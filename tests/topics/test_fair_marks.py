"""For every ask: honest rounding earns full marks, and one slip is wrong in one place only.

A new ask is covered through its twins. These students go by the rules of the form, except the one who copies from the
twin's solver and the one who misreads a number. tests/marking has more students who know nothing of the rules.
"""

import json
import random
import re
from contextlib import suppress
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter

import pytest

import runner
from runner.basics.numbers import Approximate
from runner.exercise.answer import VOID
from runner.exercise.follow_through import apply
from runner.exercise.form import CellType
from runner.marking.marker import Marker
from runner.marking.verdicts import Verdict, mark
from runner.reading.errors import SpecError, gathered_warnings
from tests.helpers import ROOT, SPECS, TWINS, each_twin, spec_text

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=TWINS)
def schemes(request):
    """The question's scheme on each of its two problems."""
    question, *problems = TWINS[request.param]
    return [Marker(runner.loads(spec_text(problem, question), SPECS)).schemes["a"] for problem in problems]


@pytest.mark.parametrize("name", TWINS)
def test_every_blank_that_a_sheet_prints_earns_marks_by_default(name):
    question, problem, _ = TWINS[name]
    plain = {key: value for key, value in question.items() if key != "marks"}
    (part,) = runner.loads(spec_text(problem, plain), SPECS).parts
    assert {cell.key for cell in part.form.cells()} == set(part.form.marks)


def test_the_manual_says_what_is_carried_for_every_ask():
    table = (ROOT / "docs/marking.md").read_text().split("## What is carried where")[1]
    assert {question["ask"] for question, *_ in TWINS.values() if f"`{question['ask']}`" not in table} == set()


def is_number(value):
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def rounded(value, digits):
    if isinstance(value, list):
        return [rounded(each, digits) for each in value]
    if not is_number(value) or value.denominator == 1 or not digits:
        return value
    return Fraction(Context(digits, ROUND_HALF_UP).divide(value.numerator, value.denominator))


def typed(value, digits=None):
    if isinstance(value, list):
        return [typed(each, digits) for each in value]
    if is_number(value) and not digits and len(str(value)) > 40:
        digits = 12
    if is_number(value) and digits and value.denominator > 1:
        return f"{Context(digits, ROUND_HALF_UP).divide(value.numerator, value.denominator):f}"
    return "" if value is VOID else value if value is None or isinstance(value, str) else str(value).lower()


def marked(scheme, values, digits=None):
    return mark(scheme, lambda cell: "" if cell.type is CellType.TEXT else typed(values.get(cell.path, VOID), digits))


def having(marking, *verdicts):
    return [each.slot.cell.name for each in marking.counted() if each.verdict in verdicts and not each.slot.is_prose]


def rest_on_each_other(scheme):
    sources = {path: [source for rule in rules for source in rule.sources()] for path, rules in scheme.rules.items()}
    try:
        TopologicalSorter(sources).prepare()
    except CycleError:
        return True
    return False


def worked(scheme, kept, slip=None):
    """A student's values, each worked from those before it. `kept` gives the digits that are carried of each.

    The last of a cell's rules that has a value is taken. A system of equations is solved at once.
    """
    values = {path: slot.key for path, slot in scheme.slots.items()} | (slip or {})
    at_once = rest_on_each_other(scheme)

    def at(path):
        return rounded(values[path], kept(path)) if path in values else scheme.key_at(path)

    for path in [] if at_once else scheme.working_order:
        sources = [source for rule in scheme.rules[path] for source in rule.sources() if source in values]
        if path in (slip or {}) or all(at(source) == scheme.slots[source].key for source in sources):
            continue
        if scheme.slots[path].key is not VOID:
            values[path] = VOID if slip else values[path]
            for rule in scheme.rules[path]:
                with suppress(ArithmeticError, TypeError, ValueError):
                    values[path] = scheme.slots[path].type.accepted_from_rule(apply(rule, at))[0]
    return values


@pytest.mark.parametrize("manner", ["as written", "as the calculator has them", "either"])
def test_a_student_who_rounds_gets_full_marks(schemes, manner):
    for scheme in schemes:
        digits = scheme.part.question.digits
        ways = {"as written": [digits], "either": [digits, digits + 1, None]}.get(manner, [None])
        chance = random.Random(manner)
        kept = {path: chance.choice(ways) for path in scheme.slots}
        marking = marked(scheme, worked(scheme, kept.get), digits)
        assert having(marking, Verdict.WRONG, Verdict.FOLLOWS, Verdict.BLANK, Verdict.UNREAD) == []


def slips(slot):
    """Values that a careless student might have in place of the key."""
    key = slot.key
    if isinstance(key, bool):
        return [not key]
    if is_number(key):
        return [key + max(1, abs(key) // 4), key * Fraction(3, 4) or -1]
    if slot.cell.type is CellType.SENTENCE:
        return [f"not ({key})"]
    if slot.cell.type is CellType.NAME:
        return [name for name in slot.cell.names or [None] if not slot.is_right(name)]
    if slot.cell.type is CellType.NUMBERS and key and is_number(key[0]):
        return [[2 * abs(key[0]) + 1, *key[1:]]]
    shorter = [key[1:], key[:-1]] if isinstance(key, list) else []
    return [each or None for each in shorter if not slot.is_right(each or None)]


def test_a_student_who_slips_once_is_wrong_in_one_place(schemes):
    """On one problem the student works exactly, and on the other rounds too."""
    chance = random.Random(1)
    for scheme, rounds in zip(schemes, (False, True), strict=True):
        digits = scheme.part.question.digits if rounds else None
        places = [slot for slot in scheme.marked() if not slot.is_prose and slot.key is not VOID and slips(slot)]
        assert places or all(slot.is_prose or slot.key in (None, VOID, []) for slot in scheme.marked())
        for slot in chance.sample(places, min(4, len(places))):
            slip = {slot.cell.path: chance.choice(slips(slot))}
            marking = marked(scheme, worked(scheme, lambda path, digits=digits: digits, slip), digits)
            assert having(marking, Verdict.WRONG) == [slot.cell.name], slip
            assert marking.first_mistake().slot is slot and marking.points < scheme.part.out_of


def test_what_the_twins_solver_makes_of_other_entries_is_not_wrong(schemes):
    """Where the problems give a cell the same rule, the twin's answer is faultless working from other entries.

    Where it has "none", nothing need follow, since a student could write that everywhere.
    """
    for scheme, twin in (schemes, schemes[::-1]):
        keys = {path: slot.key for path, slot in twin.slots.items()}
        keys |= {path: typed(key, 12) for path, key in keys.items() if isinstance(key, Approximate)}
        cells = marked(scheme, keys).cells
        for path, slot in scheme.slots.items():
            rule = slot.key is not VOID and keys.get(path) is not None and slot.cell.rule
            is_shared = rule and path in twin.slots and rule == twin.slots[path].cell.rule
            if is_shared and all(source in cells and cells[source].value is not None for source in rule.sources()):
                assert cells[path].verdict is not Verdict.WRONG, path


FROM_THE_GIVENS = {
    *[("game_tree", "move"), ("game_tree", "levels"), ("replay", "value"), ("equilibria", "mixed_count")],
    *[("independence", "joint"), ("metrics", "accuracy"), ("count", "biases")],
}
"""Keys that change with earlier ones only because both are worked from the same givens."""


def misread(question, problem):
    """The schemes of some problems that each have one other whole number."""
    text = json.dumps(problem)
    numbers = list(re.finditer(r"(?<![\w.])\d+(?![\w.])", text))
    for i, number in enumerate(random.Random(0).sample(numbers, min(len(numbers), 10))):
        other = json.loads(f"{text[: number.start()]}{abs(int(number[0]) + (5, -3)[i % 2])}{text[number.end() :]}")
        with suppress(SpecError), gathered_warnings():
            yield Marker(runner.loads(spec_text(other, question, limits={"nodes": 5000}), SPECS)).schemes["a"]


@each_twin
def test_no_key_that_only_changes_with_earlier_ones_lacks_a_rule(question, problem, twin):
    """This finds a missing rule, which students who go by the rules cannot."""
    scheme = Marker(runner.loads(spec_text(problem, question), SPECS)).schemes["a"]
    slots = [slot for slot in scheme.marked() if not slot.is_prose]
    carried = {slot.cell.key for slot in slots if scheme.may_follow(slot.cell.path)}
    bare = {slot.cell.key for slot in slots} - carried - {slot.cell.key for slot in slots[:1]}
    first, later = set(), set()
    for other in misread(question, problem) if bare else ():
        changed = [slot.cell.key for slot in slots if slot.key != other.answer.at(slot.cell.path)]
        first.update(changed[:1])
        later.update(changed)
    assert {(question["ask"], key) for key in bare & later - first} <= FROM_THE_GIVENS
