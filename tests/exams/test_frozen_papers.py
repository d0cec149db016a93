"""A paper in the record marks, prints and gives feedback as its spec does."""

import random

import pytest

import runner
from runner.documents.composing import question_sheet
from runner.documents.feedback import feedback
from runner.exams.freezing import freeze
from runner.exams.papers import PLACE, StoredPaper
from runner.marking.marker import MarkedResponse, Marker
from runner.marking.responses import Response
from runner.reading.errors import gathered_warnings
from tests.helpers import SPECS, each_example
from tests.marking.students import Student


@pytest.mark.slow
@each_example
def test_a_frozen_paper_is_as_good_as_its_spec(example):
    with gathered_warnings():
        spec = runner.load(example, variant="B")
        marker = Marker(spec)
        frozen = freeze(spec, SPECS, marker=marker)
    paper = StoredPaper(frozen.scheme)
    stored = paper.for_feedback(frozen.source, frozen.working, SPECS)
    assert question_sheet(stored) == question_sheet(spec)

    for label, scheme in marker.schemes.items():
        assert (paper.schemes[label].rules, paper.schemes[label].asked_before) == (scheme.rules, scheme.asked_before)

    chance = random.Random(example.name)
    students = (Student(scheme, chance, slips=0.25, noise=0.05) for scheme in marker.schemes.values())
    response = Response("ada", "", {k: v for each in students for k, v in each.response().items()}, PLACE)
    direct = marker.mark(response)
    from_record = MarkedResponse(response, paper.mark(paper.marker.entries(response)))
    assert from_record.as_json() == direct.as_json()
    assert feedback(stored, from_record) == feedback(spec, direct)
