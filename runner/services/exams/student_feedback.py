"""Each student's feedback, made from the record: from their frozen paper, and the log as it stood at their mark.

Feedback is most of the work of a release. So each problem's is kept, and is marked and written again only when an entry
of the log has concerned that problem. A scanned script's PDF is not kept, since the record has its pages already.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from renderers.document import Block, Paragraph, Quote, Strong
from renderers.document.phrases import using_phrases
from renderers.render_context import RenderContext
from renderers.writers import html
from renderers.writers.html.body import ContentsEntry
from runner.basics.grouping import grouped
from runner.documents import feedback
from runner.documents.class_results import Mistake, QuestionResult, StudentResult, Unread, question_results
from runner.documents.statement import Statement
from runner.exams.amendments import Amendments
from runner.exams.encoding import decode, encode
from runner.exams.papers import StoredPaper, filled_spec
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind, Examinee, ScriptRow, in_force, last_concerning, latest_by_subject
from runner.exams.scripts import MarkedScript
from runner.exercise.numerals import points
from runner.exercise.prose import bullets, para, say
from runner.marking.ids import with_name
from runner.reading.errors import printable
from runner.services.exams.drawing import all_of
from runner.services.exams.marked_pages import marked_pages
from runner.services.exams.scanned_pages import extra_sheets
from runner.services.exams.spec_files import unpacked
from runner.services.exams.status import ExamStatus, status_of
from runner.services.reporting import Reporter
from runner.spec.model import Spec

_BATCH_SIZE = 25


class Recipient(NamedTuple):
    student: Examinee
    script: ScriptRow


class MadeFeedback(NamedTuple):
    result: StudentResult
    """For the report. It has no address yet."""
    files: Mapping[str, bytes]
    """All that the student gets, by the files' endings. The report links to the first."""
    to_keep: Mapping[tuple[int, int], bytes]


class _OfProblem(NamedTuple):
    """All that one problem adds to a student's page and to the report."""

    written: html.WrittenBlocks
    lines: list[feedback.SummaryLine]
    results: dict[str, QuestionResult]


_CLASSES = (_OfProblem, html.WrittenBlocks, ContentsEntry, feedback.SummaryLine, QuestionResult, Mistake, Unread)


def recipients(status: ExamStatus) -> list[Recipient]:
    return [
        Recipient(each.student, each.script)
        for each in status.students
        if each.script and each.final_points is not None
    ]


def prepare_feedback(record: ExamRecord, since: int, reporter: Reporter) -> None:
    """Makes and keeps that of the typed scripts which are complete, and have changed after the log's entry `since`."""
    with record.database.transaction(write=False):
        changed = [each for each in recipients(status_of(record)) if each.script.stamp > since]
        typed, amendments = [each for each in changed if not record.pages(each.script.copy)], record.amendments()
    for _ in all_feedback(record, typed, amendments, reporter):
        pass


def all_feedback(
    record: ExamRecord, wanted: Sequence[Recipient], amendments: Amendments, reporter: Reporter
) -> Iterator[MadeFeedback]:
    """In no order. `amendments` are those that were in force when the recipients' marks were read."""
    by_variant = grouped((recipient.script.variant, recipient) for recipient in wanted)
    batches = [own[i : i + _BATCH_SIZE] for own in by_variant.values() for i in range(0, len(own), _BATCH_SIZE)]
    with unpacked(record, amendments.edition) as spec:
        job = partial(_for_batch, folder=record.folder, amendments=amendments, root=spec.root)
        for batch, made in all_of(job, batches, reporter):
            for (_, script), each in zip(batch, made, strict=True):
                record.marks.keep_feedback(script.copy, each.to_keep)
                yield each


def _for_batch(
    batch: list[Recipient], reporter: Reporter, folder: Path, amendments: Amendments, root: Path
) -> list[MadeFeedback]:
    with ExamRecord(folder) as record:
        maker = _FeedbackMaker(record, batch[0].script.variant, amendments, root)
        return [maker.for_student(*recipient) for recipient in batch]


class _FeedbackMaker:
    """For students who share a paper. `root` is where the spec's files are unpacked."""

    def __init__(self, record: ExamRecord, variant: str, amendments: Amendments, root: Path) -> None:
        self._record, self._amendments, self._root = record, amendments, root
        self._frozen = record.frozen_paper(variant, amendments.edition)
        self._spec = filled_spec(self._frozen.source, root, variant or None, problems=())
        self._for_everybody = record.for_everybody()
        self._papers: dict[tuple[int, ...], tuple[StoredPaper, Spec]] = {}

    def for_student(self, student: Examinee, row: ScriptRow) -> MadeFeedback:
        record, whose = self._record, with_name(student.id, student.name)
        log = record.entries("copy = ? AND id <= ?", row.copy, row.stamp)
        for_everybody = (entry for entry in self._for_everybody if entry.id <= row.stamp)
        stamps = last_concerning([*log, *for_everybody], len(self._spec.sections))
        kept = record.marks.feedback(row.copy)
        stale = [number for number, stamp in stamps.items() if (number, stamp) not in kept]
        is_scanned = bool(latest_by_subject(in_force(log), EntryKind.PAGE) or extra_sheets(record, row.copy))
        made, pdf = {}, {}
        if stale or is_scanned:
            needed = tuple(stamps if is_scanned else stale)
            paper, spec = self._paper(needed)
            script = MarkedScript(record.copy(row.copy), paper, log, self._amendments, needed)
            with using_phrases(spec.phrases()):
                said = {label: remarks(script, label) for label in script.marks}
                made = {(number, stamps[number]): _of_problem(spec, number, script, said) for number in stale}
                pdf = {"pdf": marked_pages(record, spec, script, whose, said)} if is_scanned else {}
        problems: list[_OfProblem] = [made.get(key) or decode(kept[key], also=_CLASSES) for key in stamps.items()]
        top = feedback.summary(self._spec, whose, [line for each in problems for line in each.lines])
        with using_phrases(self._spec.phrases()):
            page = html.write(top, RenderContext(), [each.written for each in problems])
        results = {label: result for each in problems for label, result in each.results.items()}
        return MadeFeedback(
            StudentResult(student.id, student.name, self._spec.variant, "", results),
            {"html": page} | pdf,
            {key: encode(each, also=_CLASSES) for key, each in made.items()},
        )

    def _paper(self, problems: tuple[int, ...]) -> tuple[StoredPaper, Spec]:
        if problems not in self._papers:
            frozen, amendments = self._frozen, self._amendments
            paper = StoredPaper(frozen.scheme, amendments.accepted_for(frozen.variant))
            spec = paper.for_feedback(frozen.source, frozen.working, self._root, amendments.dropped, problems)
            self._papers[problems] = paper, spec
        return self._papers[problems]


def _of_problem(spec: Spec, number: int, script: MarkedScript, said: Mapping[str, list[Block]]) -> _OfProblem:
    section = spec.sections[number - 1]
    questions = {part.label: script.questions[part.label] for part in section.parts}
    with using_phrases(spec.phrases(section)):
        blocks = feedback.of_problem(Statement(section, number if spec.numbered else None), questions, said)
    results = {
        label: each._replace(mistake=each.mistake and each.mistake._replace(value=_as_text(each.mistake.value)))
        for label, each in question_results(spec, section, questions).items()
        if questions[label].amended != "dropped"
    }
    written = html.written(blocks, spec.language, f"problem-{number}")
    return _OfProblem(written, feedback.summary_lines(spec, questions), results)


def _as_text(value: object) -> str:
    """A mistake's value may be of any type. The report asks only whether two are equal, so its text does as well."""
    return str([*map(_as_text, value)]) if isinstance(value, tuple) else str(value)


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
