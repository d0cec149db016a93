"""`marks.csv`: each student's points by question."""

import csv
import io
import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.exercise.numerals import rounded


class MarksRow(NamedTuple):
    student: str
    name: str
    variant: str
    points: Mapping[str, Number]
    """By label. A question that waits for a grader is not here, and a student who was not marked has none."""


def marks_csv(labels: Sequence[str], rows: Sequence[MarksRow], dropped: Collection[str] = ()) -> bytes:
    """What is not graded is empty, and so is its total. Names and variants have a column if there are any.

    A question that is `dropped` keeps its column, empty.
    """
    about = ["student", *(column for column in ("name", "variant") if any(getattr(row, column) for row in rows))]
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow([*about, *map(no_formula, labels), "total"])
    for row in rows:
        marks = [
            plain_number(row.points[label]) if label in row.points and label not in dropped else "" for label in labels
        ]
        total = plain_number(sum(row.points.values())) if all(label in row.points for label in labels) else ""
        writer.writerow([*(no_formula(getattr(row, column)) for column in about), *marks, total])
    return text.getvalue().encode()


def plain_number(points: Number, places: int = 4) -> str:
    """With the minus sign that a spreadsheet reads."""
    return rounded(points, places).replace("−", "-")


def no_formula(text: str) -> str:
    """A spreadsheet takes what follows an apostrophe as text. Some split a line at a semicolon or a tab."""
    return re.sub(r"(\A|[;\t])(?=\s*[=+\-@＝＋－＠])", r"\1'", text)
