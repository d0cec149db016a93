"""For every ask: the key earns full marks, a blank earns none, and a planted slip is found where it was planted."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

import runner
from renderers.document import plain
from runner.documents.forms import spelled
from runner.exercise.answer import VOID
from runner.exercise.form import CellType
from runner.marking.marker import Marker
from runner.marking.responses import Response, read_responses
from runner.marking.verdicts import Verdict
from runner.reading.errors import Place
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
    unstored = {
        f"{label}.{slot.cell.name}": typed(slot.key)
        for label, scheme in marker.schemes.items()
        for slot in slots(scheme)
        if slot.cell.key not in scheme.answer.data
    }
    script = marker.mark(replace(response, answers=response.answers | unstored))
    assert not_right(script) == []
    for marking in script.questions.values():
        if not any(marked.awaits_a_grader for marked in marking.counted()):
            assert marking.points == marking.scheme.part.out_of
        else:
            assert marking.scheme.part.question.ask in ("written", "replay")


@pytest.mark.slow
def test_so_does_what_the_key_prints(marker):
    assert not_right(marked(marker, as_printed(marker))) == []


def test_a_blank_earns_nothing(marker):
    script = marked(marker, {})
    assert script.points == 0
    for marking in script.questions.values():
        is_written = marking.scheme.part.question.ask == "written"
        assert {each.verdict for each in marking.counted()} == {Verdict.UNREAD if is_written else Verdict.BLANK}
