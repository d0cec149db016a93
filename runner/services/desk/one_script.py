"""One student's script as a grader sees it: its pages, and every mark with its reason and its history."""

from typing import NamedTuple

from renderers.document.phrases import using_phrases
from runner.basics.numbers import Number
from runner.documents.explanations import hints
from runner.exams.record import ExamRecord
from runner.exams.rows import BlankMark, EntryKind, Examinee, LogEntry, QuestionMark, RubricLine, ScriptRow
from runner.exams.scripts import GRADED
from runner.marking.diagnosis import kind_of_mistake, worth_of_cells
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict
from runner.scanning.boxes import Rectangle
from runner.services.desk.cards import Card, card_of
from runner.services.desk.crops import Crop, ScannedCopy, extra_sheets, union
from runner.services.exams.log_lines import LogLine, described


class ScriptBlank(NamedTuple):
    card: Card
    is_marked: bool
    """False for working that earns nothing itself."""
    starts_from_key: bool
    """Whether it is yet to be typed in from a paper that was not scanned."""
    points: Number | None
    out_of: Number | None
    reason: str


class ScriptQuestion(NamedTuple):
    mark: QuestionMark
    blanks: list[ScriptBlank]
    ticked: list[RubricLine]
    credit: Number | None
    comments: list[LogEntry]
    history: list[LogLine]


class ScriptView(NamedTuple):
    script: ScriptRow
    student: Examinee | None
    questions: list[ScriptQuestion]
    pages: list[tuple[Crop, list[tuple[Rectangle, BlankMark]]]]
    """Each with its blanks that earn marks."""
    history: list[LogLine]
    """What concerns no one question."""


def script_view(record: ExamRecord, copy: int) -> ScriptView:
    paper = record.paper_of(copy)
    script, marked, scanned = record.marks.script(copy), record.marked(copy), ScannedCopy(record, copy)
    assert script is not None
    pages = scanned.pages()
    entries = [*record.history(copy), *record.entries("kind IN ('amendment', 'rubric')")]
    history = [LogLine(entry, "", described(entry)) for entry in sorted(entries)]
    questions = []
    for mark in record.marks.questions(copy):
        label, marking = mark.label, marked.questions[mark.label]
        own = [blank for blank in marked.blanks if blank.label == label]
        with using_phrases(paper.phrases(label)):
            blanks = [
                _blank(card_of(each, paper, scanned), paper.blanks[each.blank][1].path, marking, bool(pages))
                for each in own
            ]
        comments = [entry for entry in marked.comments if entry.subject == label]
        about = [line for line in history if _is_about(line.entry, label)]
        questions.append(
            ScriptQuestion(mark, blanks, marked.ticked.get(label, []), marked.credits.get(label), comments, about)
        )
    rest = [line for line in history if not any(_is_about(line.entry, label) for label in marked.questions)]
    shown = [(page, _signs(page, scanned, marked.blanks)) for page in [*pages, *extra_sheets(record, copy)]]
    return ScriptView(script, record.student(script.student or ""), questions, shown, rest)


def _is_about(entry: LogEntry, label: str) -> bool:
    return entry.kind != EntryKind.PAGE and f"{entry.subject}.".startswith(f"{label}.")


def _signs(page: Crop, scanned: ScannedCopy, blanks: list[BlankMark]) -> list[tuple[Rectangle, BlankMark]]:
    on_page = [box for box in scanned.boxes if box.page == page.page and box.kind != "branch" and page.area]
    boxes = ((blank, [box for box in on_page if box.blank == blank.blank]) for blank in blanks)
    return [(union(own), blank) for blank, own in boxes if own and (blank.counts or blank.verdict == GRADED)]


def _blank(card: Card, path: tuple[str | int, ...], marking: MarkedQuestion, is_scanned: bool) -> ScriptBlank:
    mark, cell = card.mark, marking.cells[path]
    key = cell.slot.cell.key
    is_marked = key in marking.scheme.part.form.marks
    if mark.is_prose:
        points, out_of = marking.given_for.get(key), marking.scheme.worth.get(key)
    else:
        out_of = worth_of_cells(marking).get(path)
        points = None if mark.waiting or out_of is None else cell.credit * out_of
    starts_from_key = bool(mark.waiting) and not mark.by and not is_scanned and not mark.is_prose
    reason = "" if starts_from_key else mark.waiting or _reason(mark, cell, is_marked)
    return ScriptBlank(card, is_marked, starts_from_key, points, out_of, reason)


def _reason(mark: BlankMark, cell: MarkedCell, is_marked: bool) -> str:
    if not is_marked:
        return "It is working, and earns no points itself."
    if mark.verdict == Verdict.FOLLOWS:
        source = f"answer to {cell.carried_from}" if cell.carried_from else "other entries"
        return f"It follows from the student's own {source}."
    if mark.verdict != Verdict.WRONG:
        return "It is empty." if mark.verdict == Verdict.BLANK and mark.counts else ""
    if kind := kind_of_mistake(cell):
        return hints(cell.slot.digits)[kind]
    return f"Item {cell.first_wrong} is the first to differ." if cell.first_wrong else "It is not the key's answer."
