"""Each student's feedback, made from the record: from their frozen paper, and the log as it stood at one entry."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from renderers.document import Block, Paragraph, Quote, Strong
from renderers.document.phrases import using_phrases
from renderers.render_context import RenderContext
from runner.documents.class_results import StudentResult, student_result
from runner.documents.feedback import feedback
from runner.exams.amendments import Amendments
from runner.exams.papers import PLACE, StoredPaper
from runner.exams.record import ExamRecord
from runner.exams.rows import Examinee
from runner.exams.scripts import MarkedScript
from runner.exercise.numerals import points
from runner.exercise.prose import bullets, para, say
from runner.marking.marker import MarkedResponse
from runner.marking.responses import Response
from runner.reading.errors import printable
from runner.services.formats import FORMATS
from runner.services.output_folder import OutputFolder
from runner.services.reporting import Reporter
from runner.spec.model import Spec

FEEDBACK = "feedback"
_BATCH_SIZE = 25


class Recipient(NamedTuple):
    student: Examinee
    copy: int
    variant: str
    stem: str
    """Of their files."""


class Snapshot(NamedTuple):
    """The record at one moment. Its log only grows, so that moment can be read again while graders go on."""

    folder: Path
    last_entry: int
    amendments: Amendments
    root: Path
    """Where the spec's files are unpacked."""


class Given(NamedTuple):
    result: StudentResult
    files: list[Path]


def batches(recipients: Sequence[Recipient]) -> Iterator[list[Recipient]]:
    """Those of a batch share a paper."""
    by_variant: dict[str, list[Recipient]] = {}
    for recipient in recipients:
        by_variant.setdefault(recipient.variant, []).append(recipient)
    for own in by_variant.values():
        yield from (own[i : i + _BATCH_SIZE] for i in range(0, len(own), _BATCH_SIZE))


def write_feedback(batch: list[Recipient], reporter: Reporter, snapshot: Snapshot, output: OutputFolder) -> list[Given]:
    amendments, variant = snapshot.amendments, batch[0].variant
    given = []
    with ExamRecord(snapshot.folder) as record:
        frozen = record.frozen_paper(variant, amendments.edition)
        paper = StoredPaper(frozen.scheme, amendments.accepted_for(variant))
        spec = paper.for_feedback(frozen.source, frozen.working, snapshot.root, amendments.dropped)
        for student, copy, _, stem in batch:
            log = record.entries("copy = ? AND id <= ?", copy, snapshot.last_entry)
            script = MarkedScript(record.copy(copy), paper, log, amendments)
            marked = MarkedResponse(Response(student.id, variant, {}, PLACE, name=student.name), script.questions)
            made = feedback_files(record, spec, script, marked)
            files = {output.path / FEEDBACK / f"{stem}.{ending}": content for ending, content in made.items()}
            output.write(files)
            result = student_result(spec, marked, quote(f"{FEEDBACK}/{next(iter(files)).name}"))
            counting = {
                label: outcome._replace(overrides=None)
                for label, outcome in result.questions.items()
                if label not in amendments.dropped
            }
            given.append(Given(replace(result, questions=counting), list(files)))
    return given


def feedback_files(record: ExamRecord, spec: Spec, script: MarkedScript, marked: MarkedResponse) -> Mapping[str, bytes]:
    """All that one student gets, by the files' endings. The report links to the first."""
    with using_phrases(spec.phrases()):
        document = feedback(spec, marked, {label: remarks(script, label) for label in script.marks})
        return {"html": FORMATS["html"].write(document, RenderContext())}


def remarks(script: MarkedScript, label: str) -> list[Block]:
    """What staff decided about a question. Their names and their reasons are in the log, and not here."""
    amended = script.marks[label].amended
    if amended == "dropped":
        return [para("This question does not count, for anybody.")]
    blocks: list[Block] = []
    if amended == "full credit":
        blocks.append(para("Everybody who sat the exam has the full points for this question."))
    elif amended == "regraded":
        blocks.append(para("This question was regraded."))
    elif lines := script.ticked.get(label):
        blocks.append(bullets([[Strong(f"{points(line.points)}: "), printable(line.text)] for line in lines]))
    if credit := script.credits.get(label):
        blocks.append(para("Your working outside the blanks earns {points}.", points=points(credit)))
    comments = [printable(entry.data["text"]) for entry in script.comments if entry.subject == label]
    return blocks + [Quote([Paragraph([Strong(say("Comment:")), " ", text])]) for text in comments]
