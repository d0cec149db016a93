"""For every ask: the key earns full marks, a blank earns none, and a planted slip is found where it was planted."""

import json
import random
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter

import pytest

import runner
from renderers.document import plain
from renderers.render_context import RenderContext
from runner.documents.feedback import feedback
from runner.documents.forms import spelled
from runner.exercise.answer import VOID
from runner.exercise.follow_through import apply
from runner.exercise.form import CellType
from runner.marking.marker import Marker
from runner.marking.responses import Response, read_responses
from runner.marking.verdicts import Verdict
from runner.reading.errors import Place
from runner.services.formats import FORMATS
from tests.helpers import EXAMPLES, SPECS, TWINS, spec_text

TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in EXAMPLES}
TEXTS |= {name: spec_text(problem, question) for name, (question, problem, _) in TWINS.items()}


@pytest.fixture(scope="module", params=TEXTS)
def marker(request):
    return Marker(runner.loads(TEXTS[request.param], SPECS))


def slots(scheme):
    return [slot for slot in scheme.marked() if slot.key is not VOID and slot.cell.type is not CellType.TEXT]


def as_printed(marker):
    """What the brief key writes in each blank."""
    return {
        f"{label}.{slot.cell.name}": plain(spelled(slot.cell, slot.key, scheme.part.numerals))
        if not slot.type.options()
        else typed(slot.key)
        for label, scheme in marker.schemes.items()
        for slot in slots(scheme)
    }


def typed(value):
    if isinstance(value, list):
        return [typed(item) for item in value]
    if isinstance(value, Fraction) and len(str(value)) > 200:  # more than a blank takes
        return f"{float(value):.12g}"
    return value if value is None or isinstance(value, str) else str(value).lower()


def marked(marker, answers):
    return marker.mark(Response("s", "1", answers, Place("s")))


def not_right(script):
    return [
        (label, each.slot.cell.name, each.text, each.verdict)
        for label, marking in script.questions.items()
        for each in marking.counted()
        if each.verdict is not Verdict.RIGHT and each.slot.cell.type is not CellType.TEXT
    ]


@pytest.mark.slow
def test_the_solution_file_earns_full_marks(marker, tmp_path):
    (path := tmp_path / "key.json").write_text(json.dumps({"answers": runner.solve(marker.spec).answers}))
    (response,) = read_responses(path, pytest.fail)
    script = marker.mark(response)
    assert not_right(script) == []
    for marking in script.questions.values():
        if not any(marked.awaits_a_grader for marked in marking.counted()):
            assert marking.points == marking.scheme.part.out_of
        else:
            assert marking.scheme.part.question.ask in ("written", "replay")


def test_so_does_what_the_key_prints(marker):
    assert not_right(marked(marker, as_printed(marker))) == []


def test_a_blank_earns_nothing(marker):
    script = marked(marker, {})
    assert script.points == 0
    for marking in script.questions.values():
        is_written = marking.scheme.part.question.ask == "written"
        assert {each.verdict for each in marking.counted()} == {Verdict.UNREAD if is_written else Verdict.BLANK}


def slip(slot):
    """A value that differs from the key, and for steps the position at which it first does."""
    key = slot.key
    names = [] if slot.cell.type in (CellType.NUMBER, CellType.NUMBERS) else slot.type.options() or ["Nowhere"]
    others = [name for name in names if not slot.is_right(name)]
    match slot.cell.type:
        case CellType.NUMBER:
            return (3 * abs(key) + 1 if isinstance(key, int | Fraction) else 1), None
        case CellType.NUMBERS:
            return [*(key or []), 1], None
        case CellType.TRUTH:
            return not key, None
        case CellType.NAME:
            others = [name for name in slot.cell.names if not slot.is_right(name)] or others
            return (others[0] if others else None), None
        case CellType.GROUPS:
            return [*(key or []), ["Nowhere"]], None
        case CellType.SET if slot.type.options():
            unticked = [name for name in others if name not in (key or [])]
            return ([*(key or []), unticked[0]] if unticked else None), None
    middle = len(key or []) // 2
    return [*(key or [])[:middle], "Nowhere"], middle + 1 if slot.cell.type is CellType.STEPS else None


def is_circular(scheme):
    """Whether some cells rest on each other, as the unknowns of a system do."""
    sources = {path: [*slot.cell.rule.sources()] for path, slot in scheme.slots.items() if slot.cell.rule}
    try:
        TopologicalSorter(sources).prepare()
    except CycleError:
        return True
    return False


def carried(scheme, planted, value):
    """The entries of a student who makes one slip, and goes on from it without another."""
    values = {planted.cell.path: value}
    carries = isinstance(value, int | Fraction) and not is_circular(scheme)

    def at(path):
        if path not in values:
            slot = scheme.slots.get(path)
            values[path] = scheme.answer.at(path)
            if slot and slot.cell.rule and slot.key is not VOID and carries:
                try:
                    if any(at(source) != scheme.answer.at(source) for source in slot.cell.rule.sources()):
                        values[path] = apply(slot.cell.rule, at)
                except (ArithmeticError, TypeError, ValueError):
                    values[path] = ""
        return values[path]

    return {f"{scheme.part.label}.{slot.cell.name}": typed(at(slot.cell.path)) for slot in slots(scheme)}


@pytest.mark.slow
def test_a_planted_slip_is_found_where_it_was_planted(marker):
    chance = random.Random(marker.spec.title)
    whole = {}
    for label, scheme in marker.schemes.items():
        for planted in chance.sample(slots(scheme), min(4, len(slots(scheme)))):
            value, step = slip(planted)
            answers = carried(scheme, planted, value)
            marking = marked(marker, answers).questions[label]
            wrong = [each.slot.cell.name for each in marking.counted() if each.verdict is Verdict.WRONG]
            assert wrong == [planted.cell.name], label
            assert marking.first_mistake().first_wrong == step and marking.points < scheme.part.out_of
            whole |= answers
    page = FORMATS["html"].write(feedback(marker.spec, marked(marker, whole)), RenderContext()).decode()
    traced = [scheme for scheme in marker.schemes.values() if slots(scheme) and scheme.part.question.ask != "choice"]
    assert page.count("First mistake") == 2 * len(traced)
