"""How a form shares out a question's points."""

from fractions import Fraction

import pytest

import runner
from runner.exercise.form import Cell, CellType, Form
from tests.helpers import spec_text


@pytest.mark.parametrize(
    ("weights", "points", "worth"),
    [
        ([3, 1, 1], 5, "3 1 1"),
        ([3, 1, 1], 7, "5 1 1"),
        ([1, 1, 1], 10, "4 3 3"),
        ([1, 3], 3, "1/2 5/2"),
        ([1, 1, 1], 1, "1/2 1/4 1/4"),
        ([9, 1], 1, "9/10 1/10"),
    ],
)
def test_round_points(weights, points, worth):
    marks = dict(zip("xyz", weights, strict=False))
    form = Form([Cell((key,), CellType.NUMBER, key) for key in marks], marks).in_round_points(points)
    assert [share * points for share in form.shares().values()] == [*map(Fraction, worth.split())]


def test_a_teachers_own_weights_are_not_rounded():
    question = {"ask": "best_path", "points": 1, "marks": {"actions": 2, "cost": 1}}
    (part,) = runner.loads(spec_text({"kind": "grid", "map": "P E"}, question)).parts
    assert [*part.form.shares().values()] == [Fraction(2, 3), Fraction(1, 3)]
