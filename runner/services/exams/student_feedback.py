"""Each student's feedback, made from the record: from their frozen paper, and the log as it stood at their mark."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from renderers.document import Block, Paragraph, Quote, Strong
from renderers.document.phrases import using_phrases
from renderers.render_context import RenderContext
from runner.documents.class_results import StudentResult, student_result
from runner.documents.feedback import feedback
from runner.exams.amendments import Amendments
from runner.exams.papers import PLACE, StoredPaper
from runner.exams.record import ExamRecord
from runner.exams.rows import Examinee, ScriptRow
from runner.exams.scripts import MarkedScript
from runner.exercise.numerals import points
from runner.exercise.prose import bullets, para, say
from runner.marking.ids import with_name
from runner.marking.marker import MarkedResponse
from runner.marking.responses import Response
from runner.reading.errors import printable
from runner.services.exams.marked_pages import marked_pages
from runner.services.formats import FORMATS
from runner.services.reporting import Reporter
from runner.spec.model import Spec


class Recipient(NamedTuple):
    student: Examinee
    script: ScriptRow


class MadeFeedback(NamedTuple):
    copy: int
    result: StudentResult
    """For the report. It has no address yet."""
    files: Mapping[str, bytes]


def make_feedback(
    batch: list[Recipient], reporter: Reporter, folder: Path, amendments: Amendments, root: Path
) -> list[MadeFeedback]:
    """For students who share a paper. `root` is where the spec's files are unpacked."""
    variant = batch[0].script.variant
    made = []
    with ExamRecord(folder) as record:
        frozen = record.frozen_paper(variant, amendments.edition)
        paper = StoredPaper(frozen.scheme, amendments.accepted_for(variant))
        spec = paper.for_feedback(frozen.source, frozen.working, root, amendments.dropped)
        for student, row in batch:
            log = record.entries("copy = ? AND id <= ?", row.copy, row.stamp)
            script = MarkedScript(record.copy(row.copy), paper, log, amendments)
            marked = MarkedResponse(Response(student.id, variant, {}, PLACE, name=student.name), script.questions)
            result = student_result(spec, marked, "")
            counting = {label: each for label, each in result.questions.items() if label not in amendments.dropped}
            files = feedback_files(record, spec, script, marked)
            made.append(MadeFeedback(row.copy, replace(result, questions=counting), files))
    return made


def feedback_files(record: ExamRecord, spec: Spec, script: MarkedScript, marked: MarkedResponse) -> Mapping[str, bytes]:
    """All that one student gets, by the files' endings. The report links to the first."""
    with using_phrases(spec.phrases()):
        said = {label: remarks(script, label) for label in script.marks}
        page = FORMATS["html"].write(feedback(spec, marked, said), RenderContext())
        pdf = marked_pages(record, spec, script, with_name(marked.response.student, marked.response.name), said)
        return {"html": page} | ({"pdf": pdf} if pdf else {})


def remarks(script: MarkedScript, label: str) -> list[Block]:
    """What staff decided about a question. Their names and their reasons are in the log, and not here."""
    amended = script.marks[label].amended
    if amended == "dropped":
        return [para("This question was dropped. It does not count, for anybody.")]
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
