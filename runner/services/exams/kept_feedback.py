"""Feedback is most of the work of a release, so a page is made when its script is marked, and kept until that changes.

A scanned script's feedback holds its pages, which the record has already. It is not kept, but made at each release.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from runner.documents.class_results import Mistake, QuestionResult, StudentResult, Unread
from runner.exams.amendments import Amendments
from runner.exams.encoding import decode, encode
from runner.exams.record import ExamRecord
from runner.services.exams.drawing import all_of
from runner.services.exams.spec_files import unpacked
from runner.services.exams.status import ExamStatus, status_of
from runner.services.exams.student_feedback import MadeFeedback, Recipient, make_feedback
from runner.services.reporting import Reporter

_BATCH_SIZE = 25
_CLASSES = (StudentResult, QuestionResult, Mistake, Unread)


def recipients(status: ExamStatus) -> list[Recipient]:
    return [
        Recipient(each.student, each.script)
        for each in status.students
        if each.script and each.final_points is not None
    ]


def prepare_feedback(record: ExamRecord, reporter: Reporter) -> None:
    """Makes and keeps what a release would lack."""
    with record.database.transaction(write=False):
        kept, amendments = record.marks.feedback_stamps(), record.amendments()
        stale = [each for each in recipients(status_of(record)) if kept.get(each.script.copy) != each.script.stamp]
        typed = [each for each in stale if not record.pages(each.script.copy)]
    for _ in _made(record, typed, amendments, reporter):
        pass


def all_feedback(
    record: ExamRecord, wanted: Sequence[Recipient], amendments: Amendments, reporter: Reporter
) -> Iterator[MadeFeedback]:
    """In no order. `amendments` are those that were in force when the recipients' marks were read."""
    stale = []
    for recipient in wanted:
        if kept := record.marks.feedback(recipient.script.copy, recipient.script.stamp):
            yield MadeFeedback(recipient.script.copy, decode(kept[0], also=_CLASSES), {"html": kept[1]})
        else:
            stale.append(recipient)
    yield from _made(record, stale, amendments, reporter)


def _made(
    record: ExamRecord, wanted: Sequence[Recipient], amendments: Amendments, reporter: Reporter
) -> Iterator[MadeFeedback]:
    if not wanted:
        return
    with unpacked(record, amendments.edition) as spec:
        job = partial(make_feedback, folder=record.folder, amendments=amendments, root=spec.root)
        for batch, made in all_of(job, list(_batches(wanted)), reporter):
            for (_, script), each in zip(batch, made, strict=True):
                result = _as_data(each.result)
                if list(each.files) == ["html"]:
                    stored = encode(result, also=_CLASSES)
                    record.marks.keep_feedback(script.copy, script.stamp, stored, each.files["html"])
                yield each._replace(result=result)


def _batches(wanted: Sequence[Recipient]) -> Iterator[list[Recipient]]:
    by_variant: dict[str, list[Recipient]] = {}
    for recipient in wanted:
        by_variant.setdefault(recipient.script.variant, []).append(recipient)
    for own in by_variant.values():
        yield from (own[i : i + _BATCH_SIZE] for i in range(0, len(own), _BATCH_SIZE))


def _as_data(result: StudentResult) -> StudentResult:
    """A mistake's value may be of any type. The report asks only whether two are equal, so its text does as well."""

    def text(value: object) -> str:
        return str([*map(text, value)]) if isinstance(value, tuple) else str(value)

    questions = {
        label: each._replace(mistake=each.mistake and each.mistake._replace(value=text(each.mistake.value)))
        for label, each in result.questions.items()
    }
    return replace(result, questions=questions)
