"""Keeping the points that staff gave in step with an amended key."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.exams.log_writer import LogWriter
from runner.exams.record import ExamRecord


class _Overruled(NamedTuple):
    """A question, or one of its answer keys, for which staff gave points."""

    given: Number
    earned: Number
    """What the marker would give."""
    credit: Number
    """The sum of its blanks' credits, which does not depend on what they are worth."""
    is_regrade: bool


@contextmanager
def raising_given_points(log: LogWriter) -> Iterator[None]:
    """The block amends the key. Nobody then has less for having been graded by hand.

    A student who was given 1 of 3 for an answer that is now right gets 3, as do all who gave that answer.
    Points that staff set below the marker's were lowered on purpose, and stay.
    """
    copies = _graded_by_hand(log.record)
    before = {copy: _overruled(log.record, copy) for copy in copies}
    yield
    for copy in copies:
        for (label, key), now in _overruled(log.record, copy).items():
            was = before[copy].get((label, key))
            if was and was.given >= was.earned and now.credit > was.credit and now.earned > now.given:
                if now.is_regrade:
                    log.regrade(copy, label, now.earned)
                else:
                    log.give_points(copy, label, now.earned, key)


def _graded_by_hand(record: ExamRecord) -> list[int]:
    """The copies on which staff gave points for a question that is not all prose."""
    tables = "cached_questions AS question JOIN cached_blanks USING (copy, label)"
    where = "question.by != '' AND counts AND NOT is_prose"
    return [copy for (copy,) in record.database.run(f"SELECT DISTINCT copy FROM {tables} WHERE {where}")]


def _overruled(record: ExamRecord, copy: int) -> dict[tuple[str, str | None], _Overruled]:
    script = record.marked(copy)
    found = {}
    for (label, key), given in script.given.items():
        marking = script.questions[label]
        earned = marking.earned if key is None else marking.earned_by_key().get(key, 0)
        credit = sum(cell.credit for cell in marking.counted() if key in (None, cell.slot.cell.key))
        found[label, key] = _Overruled(given, earned, credit, marking.amended == "regraded")
    return found
