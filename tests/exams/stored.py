"""What an exam's record stores, as samples for `test_stored.py`.

    uv run python -m tests.exams.stored

makes both again: the names of all that a frozen paper may hold, and a small exam in the current format. Once a format
is released, its exam is never made again, and its names are only added to.
"""

import json
import lzma
import tempfile
from dataclasses import fields
from enum import Enum
from pathlib import Path
from typing import get_args

from runner.exams import database
from runner.exams.encoding import stored_classes, stored_fields
from runner.exams.freezing import ONLY_FOR_DOCUMENTS, SETTINGS
from runner.exams.log_writer import writing
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind
from runner.exercise.answer import Answer
from runner.exercise.follow_through import Operation
from runner.services.exams import amending
from runner.services.exams.collecting import collect
from runner.services.exams.issuing import issue
from runner.services.reporting import Reporter
from tests.exams.sitting import right_answers, write
from tests.helpers import SPECS

NAMES = Path(__file__).with_name("stored_names.txt")
SAMPLE = Path(__file__).with_name(f"format-{database.FORMAT}.sqlite.xz")


def stored_names():
    """As `Cell.path`: each field, each member of an enum, each operation of a rule, and each kind of entry."""
    groups = {
        name: [member.value for member in cls] if issubclass(cls, Enum) else ["", *stored_fields(cls)]
        for name, cls in stored_classes().items()
    }
    groups["Answer"] = [each.name for each in fields(Answer) if each.name not in ONLY_FOR_DOCUMENTS]
    groups |= {"Operation": get_args(Operation), "Question": SETTINGS, "EntryKind": list(EntryKind)}
    return {f"{name}.{member}".removesuffix(".") for name, members in groups.items() for member in members}


def sit(folder):
    """The midterm, out of 45. Ada has all right but 6.b and 6.c, and Alan is absent."""
    exam = folder / "exam"
    roster = write(folder / "class.csv", "id,name\ns1,Ada Lovelace\ns2,Alan Turing\n")
    issue(SPECS / "midterm.yaml", exam, "Kim", Reporter(), roster=roster)
    answers = right_answers("s1", exam) | {"6.a.correct": ["A", "C"], "6.b.correct": "A", "6.c.correct": "true"}
    del answers["2.c.text"]
    write(folder / "in/ada.json", json.dumps({"student": "s1", "answers": answers}))
    write(folder / "in/notes.txt", "?")
    collect(exam, [folder / "in"], "Kim", Reporter())
    with ExamRecord(exam) as record, writing(record, "Lee") as log:
        log.tick(1, "6.d", ["1"])
        log.comment(1, "6.d", "Bound the repeated work.")
    for amendment in (
        amending.drop("6.c"),
        amending.accept("6.b", "A"),
        amending.regrade("1.b", "s1", "2.5"),
        amending.full_credit("6.d"),
        amending.undo(),
    ):
        amending.amend(exam, amendment, "Kim", "A reason")
    return exam


if __name__ == "__main__":
    NAMES.write_text("".join(f"{name}\n" for name in sorted(stored_names())))
    with tempfile.TemporaryDirectory() as temporary:
        SAMPLE.write_bytes(lzma.compress((sit(Path(temporary)) / database.FILE).read_bytes()))
