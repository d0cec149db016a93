"""Feedback on a paper script: the student's own pages, with a sign at each blank and the points in the margin."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO

from renderers.document import Block, Emphasis, Image, Judged, Paragraph, Strong, Text, Tone
from runner.basics.numbers import Number
from runner.documents.covers import SCORE, penalty_rule
from runner.documents.explanations import as_sentence, right_entry
from runner.documents.marked_form import MarkedFormLayout, as_entered
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind, latest_by_subject
from runner.exams.scripts import GRADED, MarkedScript
from runner.exercise.numerals import points, rounded
from runner.exercise.prose import para, say, sentences, series
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict
from runner.scanning.boxes import Box
from runner.services.exams.scanned_pages import extra_sheets, record_image
from runner.spec.model import Spec

_SIGNS: dict[str, Judged] = {
    Verdict.RIGHT: Judged("✓", "right"),
    Verdict.FOLLOWS: Judged("(✓)", "partly"),
    Verdict.WRONG: Judged("✗", "wrong"),
    Verdict.BLANK: Judged("✗", "wrong"),
}
_Placed = tuple[float, float, Text]


def marked_pages(
    record: ExamRecord, spec: Spec, script: MarkedScript, whose: str, remarks: Mapping[str, Sequence[Block]]
) -> bytes:
    """A PDF of a script that has a scanned page. `remarks` are what staff said, by the questions' labels."""
    from pypdf import PdfReader

    from renderers.writers.pdf import annotated

    scans = {int(page): entry for page, entry in latest_by_subject(script.entries, EntryKind.PAGE).items()}
    boxes = [*map(Box.from_json, script.copy.boxes)]
    images = [(number, record_image(record, scans[number].data)) for number in sorted(scans)]
    images += enumerate(extra_sheets(record, script.copy.number), script.copy.pages + 1)
    first = images[0][0]
    notes: dict[int, list[tuple[float, list[Block]]]] = defaultdict(list)
    notes[first].append((0, [*_heading(script, whose)]))
    for number, _ in images[len(scans) :]:
        notes[number].append((0, [para("This is an extra sheet of yours.")]))
    for label in script.marks:
        own = [(box.page, box.box[1]) for box in boxes if box.page in scans and f"{box.blank}.".startswith(f"{label}.")]
        page, top = min(own, default=(first, 0))
        notes[page].append((top - 15, [_score(script, label), *remarks[label], *_corrections(script, label)]))
    sheet = record.sheet(script.copy.number)[0]
    width, height = map(float, PdfReader(BytesIO(sheet)).pages[0].mediabox[2:] if sheet else (595, 842))
    straight = {number for number, scan in scans.items() if "readings" in scan.data}
    pages = []
    for number, image in images:
        on_page = [box for box in boxes if box.page == number and number in straight]
        signs = [*_score_column(spec, script, on_page), *_signs(script, on_page)]
        pages.append(annotated.AnnotatedPage(Image(image, "jpg", width, height), signs, notes[number]))
    return annotated.write(spec.title, spec.language, pages)


def _sum(script: MarkedScript, labels: Iterable[str]) -> tuple[Number, Number]:
    """The points that these questions earned, and what they are out of."""
    marks = [script.marks[label] for label in labels]
    return sum(mark.points or 0 for mark in marks), sum(mark.out_of for mark in marks)


def _tone(earned: Number, out_of: Number) -> Tone:
    return "neutral" if not out_of else "right" if earned == out_of else "partly" if earned > 0 else "wrong"


def _heading(script: MarkedScript, whose: str) -> Iterator[Block]:
    earned, out_of = _sum(script, script.marks)
    yield Paragraph(Strong(say("Feedback for {student}", student=whose)))
    yield Paragraph(Strong(say("{earned} of {points}", earned=rounded(earned, 2), points=points(out_of))))
    if dropped := [label for label, mark in script.marks.items() if mark.amended == "dropped"]:
        yield para("Dropped, and left out of everybody's total: {labels}.", labels=series(dropped))
    if missing := script.missing_pages:
        yield para("Pages that were not scanned: {pages}.", pages=series(map(str, missing)))
    legend = "{right} is right. {wrong} is wrong or missing. {follows} follows from your own other entries."
    yield para(legend, right=_SIGNS[Verdict.RIGHT], wrong=_SIGNS[Verdict.WRONG], follows=_SIGNS[Verdict.FOLLOWS])
    yield para("The web page that comes with this file has the right working.")


def _score_column(spec: Spec, script: MarkedScript, boxes: Sequence[Box]) -> Iterator[_Placed]:
    """Each says what it is out of, since an amendment may have changed the points that are printed beside it."""
    rows = {f"{SCORE}.{number}": section.parts for number, section in enumerate(spec.sections, 1)}
    rows[f"{SCORE}.total"] = spec.parts
    for box in boxes if spec.is_paper else ():
        if box.blank in rows:
            earned, out_of = _sum(script, (part.label for part in rows[box.blank]))
            left, top, _, bottom = box.box
            score = say("{earned} of {points}", earned=rounded(earned, 2), points=rounded(out_of, 2))
            yield left + 5, (top + bottom) / 2, Judged(score, _tone(earned, out_of))


def _score(script: MarkedScript, label: str) -> Block:
    earned, out_of = _sum(script, [label])
    score = say("{earned} of {points}", earned=rounded(earned, 2), points=points(out_of))
    is_dropped = script.marks[label].amended == "dropped"
    return Paragraph([Strong(f"{label}: "), Judged(say("Dropped") if is_dropped else score, _tone(earned, out_of))])


def _verdicts(script: MarkedScript, label: str) -> Iterator[tuple[MarkedCell, str]]:
    """Each cell that earns marks, with the record's verdict. That is `graded` if nobody had to read the cell."""
    marking = script.questions[label]
    blanks = (blank for blank in script.blanks if blank.label == label)
    return ((cell, blank.verdict) for cell, blank in zip(marking.cells.values(), blanks, strict=True) if blank.counts)


def _corrections(script: MarkedScript, label: str) -> Iterator[Block]:
    """Each blank that is not right is given as it was read, so that a student can notice a misreading."""
    marking = script.questions[label]
    part = marking.scheme.part
    layout = MarkedFormLayout(label, part.numerals, marking=marking)
    for marked, verdict in _verdicts(script, label):
        if verdict == Verdict.RIGHT or (marked.slot.is_prose and verdict == GRADED):
            continue
        cell = marked.slot.cell
        sign, score = _SIGNS.get(verdict, ""), layout.score(cell)
        told = say("It was not marked.") if verdict == GRADED else _as_read(marked, marking)
        yield Paragraph(
            sentences(sign, as_sentence(cell.label), told, _key(marked, marking), score and Emphasis(score))
        )
    if marking.points < 0:
        yield Paragraph(penalty_rule(part))


def _as_read(marked: MarkedCell, marking: MarkedQuestion) -> Text:
    if not marked.text:
        return say("You left it empty.")
    yours = as_entered(marked, marking.scheme.part.numerals)
    return say("You ticked “{yours}”." if marked.slot.type.is_ticked() else "You wrote “{yours}”.", yours=yours)


def _key(marked: MarkedCell, marking: MarkedQuestion) -> Text:
    if marked.slot.is_prose:
        return ""
    if not marked.slot.is_needed:
        return say("In the key, this blank stays empty.")
    return say("The key has “{key}”.", key=right_entry(marked, marking))


def _signs(script: MarkedScript, boxes: Sequence[Box]) -> Iterator[_Placed]:
    """At the right end of a blank, where writing is least likely, or before the first box that is ticked."""
    for blank in script.blanks:
        own = [box for box in boxes if box.blank == blank.blank and box.marked]
        if own and blank.counts and (sign := _SIGNS.get(blank.verdict)):
            box = next((box for box in own if box.option in blank.text.split(", ")), own[0])
            left, top, right, _ = box.box
            inside = right - (23 if blank.verdict == Verdict.FOLLOWS else 12), top + 9
            yield *{"tick": (left - 10, top), "node": (right + 13, top + 9)}.get(box.kind, inside), sign
