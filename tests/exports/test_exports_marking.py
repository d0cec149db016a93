"""For every example and twin, Moodle and Canvas agree with `workings mark` on what is right."""

import random
import re
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from typing import NamedTuple

import pytest

import runner
from renderers.document import plain
from renderers.render_context import RenderContext
from runner.exercise.answer import VOID, AnyRoute
from runner.exercise.form import CellType, Diagram, cells_of
from runner.exports import canvas, moodle
from runner.exports.problems import variant_part
from runner.marking.cell_types import type_of
from runner.marking.scheme import Scheme
from runner.marking.verdicts import Verdict, mark
from runner.reading.errors import gathered_warnings
from runner.solutions.solution import answers_of
from tests.exports import systems
from tests.helpers import EXAMPLES, SPECS, TWINS, spec_text

pytestmark = pytest.mark.slow

# The twins come first: pytest groups tests by a parameter's position, and one test takes only the twins.
TEXTS = {name: spec_text(problem, question) for name, (question, problem, _) in TWINS.items()}
TEXTS |= {path.stem: path.read_text(encoding="utf-8") for path in EXAMPLES}
SYSTEMS = {"Moodle": (moodle.bundle, systems.moodle), "Canvas": (canvas.bundle, systems.canvas)}


class Taken(NamedTuple):
    """An imported quiz, with the scheme and slot behind each box."""

    system: str
    spec: object
    items: list
    slots: dict
    said: str


def in_reading_order(form):
    for piece in form.pieces:
        if isinstance(piece, Diagram):
            yield from (piece.blanks[node.key] for node in piece.tree.root.walk() if node.key in piece.blanks)
        else:
            yield from cells_of(piece)


def taken(text):
    spec = runner.loads(text, SPECS)
    with gathered_warnings(), pytest.MonkeyPatch.context() as patch:
        patch.setattr("renderers.lms.markup.QuizWriter.figure", lambda *_: "")  # drawing takes most of the time
        solution = runner.solve(spec)
        variant = variant_part(spec, solution, RenderContext())
    schemes = [Scheme(part, answers_of(solution)[part.label]) for part in spec.parts]
    for system, (bundle, read) in SYSTEMS.items():
        with gathered_warnings() as warnings:
            items = read(bundle([variant], RenderContext()))
        by_hand = re.findall(r"question (.+): \w+ cannot mark '(.+?)'", "\n".join(warnings))
        boxes = [box for item in items for box in item.boxes]
        slots = []
        for scheme in schemes:
            form = scheme.part.form
            cells = [
                cell for cell in in_reading_order(form) if cell.key in form.marks and cell.type is not CellType.TEXT
            ]
            if system == "Canvas":
                keys = list(dict.fromkeys(cell.key for cell in form.marked()))
                cells = sorted((cell for cell in form.marked() if cell in cells), key=lambda cell: keys.index(cell.key))
            slots += [(scheme, scheme.slots[c.path]) for c in cells if (scheme.part.label, c.key) not in by_hand]
        pairs = paired(items, slots) if system == "Canvas" else by_id(boxes, slots)
        yield Taken(system, spec, items, pairs, "\n".join(warnings))


def by_id(boxes, slots):
    return dict(zip(map(id, boxes), slots, strict=True))


def paired(items, slots):
    """Canvas has the answer keys item by item, and within an item the cells in the form's order."""
    pairs = {}
    for item in items:
        own, slots = slots[: len(item.boxes)], slots[len(item.boxes) :]
        pairs |= by_id(item.boxes, sorted(own, key=lambda pair: list(pair[0].slots).index(pair[1].cell.path)))
    assert slots == []
    return pairs


@pytest.fixture(scope="module", params=TEXTS)
def source(request):
    """Its scope keeps the tests of one example or twin together, so that one worker makes its quizzes, once."""
    return request.param


@pytest.fixture(scope="module")
def quizzes(source):
    return list(taken(TEXTS[source]))


def number(value, digits):
    if value is None or isinstance(value, float):
        return "-inf" if value == -float("inf") else "inf"
    return f"{Context(digits, ROUND_HALF_UP).divide(value.numerator, value.denominator):f}"


def name(cell, value):
    shown = plain((type_of(cell).options() or cell.names).get(value, value))
    return value if shown.startswith(f"{value}.\xa0") else " ".join(shown.split())


def typed(slot, value, extra_digits=0):
    """As the question's hints say."""
    cell = slot.cell
    if value is VOID or value is None or value == []:
        return "-"
    match cell.type:
        case CellType.NUMBER | CellType.ARITHMETIC:
            return number(value, slot.digits + extra_digits)
        case CellType.NUMBERS:
            return ", ".join(str(each) if isinstance(each, int) else number(each, slot.digits) for each in value)
        case CellType.TRUTH:
            return name(cell, str(value).lower())
        case CellType.NAME:
            return name(cell, str(value))
    names = [name(cell, str(each)) for each in value]
    if cell.type is CellType.SET:
        names.sort(key=lambda text: re.sub(r"\d+(\.\d+)?", lambda run: f"\0{float(run[0]):030.10f}", text.lower()))
    return ", ".join(names)


def entry(box, slot, value, extra_digits=0):
    if not box.options:
        return typed(slot, value, extra_digits)
    if value is VOID or value is None or value == []:
        return [len(box.options) - 1]
    chosen = value if isinstance(value, list) else [str(value).lower() if isinstance(value, bool) else value]
    return [list(slot.type.options()).index(each) for each in chosen]


def is_right(scheme, slot, text):
    """By `workings mark`, which takes a dash in a blank that is not needed for no entry."""
    marked = mark(OneSlot(scheme, slot), lambda cell: text).cells[slot.cell.path]
    return marked.verdict is (Verdict.BLANK if slot.key is VOID else Verdict.RIGHT)


class OneSlot(Scheme):
    def __init__(self, scheme, slot):
        self.part = scheme.part
        self.answer = scheme.answer
        self.slots = {slot.cell.path: slot}
        self.asked_before, self._earlier = {}, ()
        self.rules = {slot.cell.path: []}
        self._replay = scheme._replay  # costly, and the same for every slot


def each_box(quizzes):
    for quiz in quizzes:
        for item in quiz.items:
            yield from ((quiz.system, box, *quiz.slots[id(box)]) for box in item.boxes)


def test_the_key_earns_full_marks_and_a_blank_none(quizzes):
    for quiz in quizzes:
        earned = 0
        for item in quiz.items:
            slots = [quiz.slots[id(box)][1] for box in item.boxes]
            entries = [entry(box, slot, slot.key) for box, slot in zip(item.boxes, slots, strict=True)]
            earned += item.mark(entries) if entries else item.points
            assert not entries or item.mark([""] * len(entries)) == 0
        assert earned == pytest.approx(sum(part.out_of for part in quiz.spec.parts), abs=1e-5)


def test_each_blank_weighs_what_it_does_in_marking(quizzes):
    for quiz in quizzes:
        for item in quiz.items:
            pairs = [quiz.slots[id(box)] for box in item.boxes]
            if not pairs or any(slot.key is VOID for slot in pairs[0][0].marked()):
                continue
            part = pairs[0][0].part
            shares = part.form.shares()
            whole = sum(box.weight for box in item.boxes)
            for box, (_, slot) in zip(item.boxes, pairs, strict=True):
                assert item.points * box.weight / whole == pytest.approx(shares[slot.cell] * part.out_of, abs=0.01)


def some_walk(routes, chance):
    node, names = 0, []
    while node not in routes.ends:
        step = chance.choice(list(routes.steps[node]))
        node, names = routes.steps[node][step], [*names, step]
    return names


def tries(slot, chance):
    """Right values, and values that are near them or are left out."""
    key = slot.key
    cell = slot.cell
    names = list(type_of(cell).options() or cell.names) or ["Nowhere"]
    yield from slot.right_values
    if isinstance(slot.leeway, AnyRoute) and key:
        yield from (some_walk(slot.leeway, chance) for _ in range(5))
    if cell.type in (CellType.NUMBER, CellType.ARITHMETIC):
        near = key if isinstance(key, int | Fraction) else 1
        yield from (near + 1, -near, near * Fraction(1003, 1000), near * 10, 0, None, float("inf"))
    elif cell.type is CellType.NUMBERS:
        yield from ([*key, 1], key[::-1], key[1:]) if isinstance(key, list) else [[1, 2]]
    elif cell.type is CellType.TRUTH:
        yield from (True, False)
    elif cell.type is CellType.NAME:
        yield from chance.sample(names, min(3, len(names)))
    else:
        key = key if isinstance(key, list) else []
        yield from (key[1:], key[::-1], list(dict.fromkeys([*key, chance.choice(names)])), [])


def test_an_entry_is_right_there_just_if_it_is_right_here(quizzes):
    chance = random.Random(19)
    for system, box, scheme, slot in each_box(quizzes):
        for value in tries(slot, chance):
            extra = chance.randrange(4) if value == slot.key else 0  # a quiz lists no longer ones near the key
            text = typed(slot, value, extra)
            there = box.mark(entry(box, slot, value, extra)) == 1
            assert there == is_right(scheme, slot, text), (system, scheme.part.label, slot.cell.name, text)


def test_every_text_that_is_listed_as_right_is_right(quizzes):
    for system, box, scheme, slot in each_box(quizzes):
        if box.kind.startswith(("SHORT", "canvas")):
            texts = [text.replace("\\*", "*") for text, share in box.answers if share]
            if slot.cell.type in (CellType.NUMBER, CellType.ARITHMETIC):
                texts = [text for text in texts if not text.endswith("*")]
            assert all(is_right(scheme, slot, text) for text in texts[::3]), (system, slot.cell.name)


def test_a_number_is_right_in_any_notation_and_in_moodle_with_all_a_calculators_digits(quizzes):
    for system, box, scheme, slot in each_box(quizzes):
        if slot.cell.type in (CellType.NUMBER, CellType.ARITHMETIC) and isinstance(slot.key, int | Fraction):
            text = number(slot.key, slot.digits)
            texts = [text.replace(".", ","), text.replace("-", "−"), f"{text}/7", f"{text},5"]
            for text in [*texts, *[number(slot.key, 14)] * (system == "Moodle")]:
                if text != "0/7":
                    assert box.mark(text) == is_right(scheme, slot, text), (system, slot.cell.name, text)


def test_a_right_answer_may_leave_its_spare_blanks_empty(quizzes):
    for quiz in quizzes:
        for item in quiz.items:
            pairs = [(box, quiz.slots[id(box)][1]) for box in item.boxes]
            entries = ["" if slot.key is VOID else entry(box, slot, slot.key) for box, slot in pairs]
            if any(entries):
                assert item.mark(entries) == item.points, (quiz.system, item.name)


def test_nothing_is_asked_that_only_paper_allows(quizzes):
    for quiz in quizzes:
        for item in quiz.items:
            assert not re.search(r"leave [^.<]* (blank|empty)|stay empty|cross out", item.text), item.name


def shape(quiz):
    return [(item.kind, [(len(box.options), box.kind == "several") for box in item.boxes]) for item in quiz.items]


@pytest.mark.parametrize("source", TWINS, indirect=True)
def test_two_problems_of_one_shape_look_the_same(source, quizzes):
    question, _, twin = TWINS[source]
    for one, other in zip(quizzes, taken(spec_text(twin, question)), strict=True):
        assert shape(one) == shape(other) or "names that the question does not list" in one.said + other.said
