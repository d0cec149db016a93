"""Feedback on a paper script: the student's own pages, with a sign at each blank and the points in the margin."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO

from renderers.document import Block, Image, Judged, Paragraph, Strong, Text, Tone
from runner.exams.record import ExamRecord
from runner.exams.rows import BlankMark, EntryKind, LogEntry, latest_by_subject
from runner.exams.scripts import MarkedScript
from runner.exercise.numerals import points, rounded
from runner.exercise.prose import para, say
from runner.marking.verdicts import Verdict
from runner.reading.errors import printable
from runner.scanning.boxes import Box
from runner.services.exams.scanned_pages import extra_sheets, record_image
from runner.spec.model import Spec

_SIGNS: dict[str, Judged] = {
    Verdict.RIGHT: Judged("✓", "right"),
    Verdict.FOLLOWS: Judged("(✓)", "partly"),
    Verdict.WRONG: Judged("✗", "wrong"),
    Verdict.BLANK: Judged("✗", "wrong"),
}


def marked_pages(
    record: ExamRecord, spec: Spec, script: MarkedScript, whose: str, remarks: Mapping[str, Sequence[Block]]
) -> bytes | None:
    """A PDF, or None if nothing of the script was scanned. `remarks` are what staff said, by the questions' labels."""
    scans = {int(page): entry for page, entry in latest_by_subject(script.entries, EntryKind.PAGE).items()}
    extras = extra_sheets(record, script.copy.number)
    if not scans and not extras:
        return None
    from pypdf import PdfReader

    from renderers.writers.pdf import annotated

    boxes = [*map(Box.from_json, script.copy.boxes)]
    images = [(number, record_image(record, scans[number].data)) for number in sorted(scans)]
    images += [(0, each) for each in extras]
    notes: dict[int, list[tuple[float, list[Block]]]] = defaultdict(list)
    notes[images[0][0]].append((0, _heading(script, whose)))
    for label in script.marks:
        own = [(box.page, box.box[1]) for box in boxes if box.page in scans and f"{box.blank}.".startswith(f"{label}.")]
        page, top = min(own, default=(images[0][0], 0))
        notes[page].append((top - 15, [*_question(script, label), *remarks[label]]))
    sheet = record.sheet(script.copy.number)[0]
    width, height = map(float, PdfReader(BytesIO(sheet)).pages[0].mediabox[2:] if sheet else (595, 842))
    pages = [
        annotated.AnnotatedPage(
            Image(image, "jpg", width, height),
            [*_signs(script, [box for box in boxes if box.page == number])] if _is_straight(scans.get(number)) else [],
            notes.pop(number, []),
        )
        for number, image in images
    ]
    return annotated.write(spec.title, spec.language, pages)


def _is_straight(scan: LogEntry | None) -> bool:
    return scan is not None and "readings" in scan.data


def _heading(script: MarkedScript, whose: str) -> list[Block]:
    earned = sum(mark.points or 0 for mark in script.marks.values())
    out_of = sum(mark.out_of for mark in script.marks.values())
    legend = "{right} is right. {wrong} is wrong or missing. {follows} follows from your own other entries."
    return [
        Paragraph(Strong(say("Feedback for {student}", student=whose))),
        Paragraph(Strong(say("{earned} of {points}", earned=rounded(earned, 2), points=points(out_of)))),
        para(legend, right=_SIGNS[Verdict.RIGHT], wrong=_SIGNS[Verdict.WRONG], follows=_SIGNS[Verdict.FOLLOWS]),
    ]


def _question(script: MarkedScript, label: str) -> Iterator[Block]:
    """Each blank that lost points is given as it was read, so that a student can notice a misreading."""
    mark = script.marks[label]
    earned = mark.points or 0
    tone: Tone = "right" if earned == mark.out_of else "partly" if earned else "wrong"
    score = say("{earned} of {points}", earned=rounded(earned, 2), points=points(mark.out_of))
    yield Paragraph([Strong(f"{label}: "), Judged(score, tone)])
    names = {f"{label}.{each.slot.cell.name}": each.slot.cell.label for each in script.questions[label].cells.values()}
    ticked = {box["blank"] for box in script.copy.boxes if box["kind"] == "tick"}
    for blank in _judged(script):
        if blank.label == label and blank.verdict != Verdict.RIGHT and not blank.is_prose:
            template = "{sign} {blank}: you wrote {text}." if blank.text else "{sign} {blank}: left empty."
            template = "{sign} {blank}." if blank.text and blank.blank in ticked else template
            said = say(template, sign=_SIGNS[blank.verdict], blank=names[blank.blank], text=printable(blank.text))
            yield Paragraph([said, " ", say("The key has {key}.", key=blank.key)] if blank.key else said)


def _judged(script: MarkedScript) -> Iterator[BlankMark]:
    for blank in script.blanks:
        if blank.counts and blank.verdict in _SIGNS and script.marks[blank.label].amended != "dropped":
            yield blank


def _signs(script: MarkedScript, boxes: Sequence[Box]) -> Iterator[tuple[float, float, Text]]:
    """In the top right corner of a blank, where writing is least likely, or before the first box that is ticked."""
    for blank in _judged(script):
        if own := [box for box in boxes if box.blank == blank.blank and box.marked]:
            box = next((box for box in own if box.option in blank.text.split(", ")), own[0])
            left, top, right, _ = box.box
            sign = _SIGNS[blank.verdict]
            inside = right - (21 if blank.verdict == Verdict.FOLLOWS else 12), top + 3
            yield *{"tick": (left - 11, top - 1), "node": (right + 4, top + 6)}.get(box.kind, inside), sign
