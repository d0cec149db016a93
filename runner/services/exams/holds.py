"""A person's word on what was held: whose it is, or that it is to be set aside."""

from pathlib import Path

from runner.exams.log_writer import LogWriter, writing
from runner.exams.record import ExamRecord
from runner.exams.rows import Examinee, HeldItem, IssuedCopy, ScriptRow
from runner.marking.ids import Ids
from runner.marking.responses import Response
from runner.reading.errors import Place, quoted, suggest
from runner.reading.rosters import fault_in_id
from runner.services.exams.matching import ClassList, InDoubt
from runner.services.exams.scanned_pages import place_held
from runner.services.exams.staff_tables import add_row
from runner.services.exams.typed_responses import add_response
from runner.services.reporting import Reporter


def known_student(record: ExamRecord, text: str) -> str:
    """The id as the roster spells it."""
    students = record.students()
    fitting = ClassList(students).with_id(text)
    if len(fitting) != 1:
        advice = suggest(text, fitting or [student.id for student in students])
        raise record.refusal(f"this exam has no student {quoted(text)}; {advice}")
    return fitting[0]


def set_aside(folder: Path, held: int, who: str, why: str = "") -> None:
    """The file stays in `collected/`, and counts for nobody."""
    with ExamRecord(folder) as record, writing(record, who, why) as log:
        log.resolve(held, "set aside")


def assign(
    folder: Path,
    held: int,
    student: str,
    who: str,
    reporter: Reporter,
    why: str = "",
    variant: str | None = None,
    page: int | None = None,
) -> str:
    """Gives a held response or row to a student, and returns their id. It is marked against their own paper.

    With `variant`, it is marked against that one, for a student who sat a spare or was handed the wrong sheet.
    A scanned page becomes that `page` of their copy, as `place_held` says.
    """
    with ExamRecord(folder) as record, reporter.passing_on_warnings(), writing(record, who, why) as log:
        return assign_in(log, held, student, reporter, variant, page)


def assign_in(
    log: LogWriter, held: int, student: str, reporter: Reporter, variant: str | None = None, page: int | None = None
) -> str:
    """As `assign`, within an action that has begun."""
    record = log.record
    item = next((item for item in record.held() if item.id == held), None)
    student = listed(log, student)
    if item and item.data.get("image"):
        own = record.marks.script_of(student)
        place_held(log, item, own.copy if own else None, page)
        return student
    log.resolve(held, "assigned", student=student)
    assert item is not None
    data = item.data.get("response") or item.data.get("row")
    if data is None:
        advice = "enter its answers with --typed, and set it aside"
        raise record.refusal(f"{item.file} has no answers that can be read; {advice}")
    script = _script_for(log, student, item, data["variant"], variant)
    response = Response(student, "", data["answers"], Place(item.file), is_row=data.get("is_row", True))
    try:
        if "row" in item.data:
            add_row(log, script, response, data["begun"])
        else:
            add_response(log, script, response, data, reporter)
    except InDoubt as doubt:
        raise record.refusal(f"{item.file} is not given to {student}. {doubt.why}") from None
    return student


def name_copy(folder: Path, copy: int, student: str | None, who: str, why: str = "") -> None:
    """Says who sat a copy, or with None, that it counts for nobody."""
    with ExamRecord(folder) as record, writing(record, who, why) as log:
        log.name_copy(copy, student and listed(log, student))


def has_roster(record: ExamRecord) -> bool:
    return bool(record.database.one("SELECT 1 FROM copies WHERE student NOT NULL"))


def listed(log: LogWriter, text: str) -> str:
    """An exam that was issued without a roster gains its students as they are named."""
    record = log.record
    if not has_roster(record) and not fault_in_id(text) and not ClassList(record.students()).with_id(text):
        log.add_student(Examinee(text))
    return known_student(record, text)


def _script_for(log: LogWriter, student: str, item: HeldItem, claimed: str, chosen: str | None) -> ScriptRow:
    record = log.record
    variants = record.variants()
    own = record.marks.script_of(student)
    named = Ids(variants).meant(claimed)
    if chosen is None and own and named not in (None, own.variant):
        both = f"{item.file} answers the variant {quoted(claimed)}, but {student} was given {quoted(own.variant)}"
        raise record.refusal(f"{both}; say which to mark it against, with --variant")
    unsaid = own.variant if own else variants[0] if len(variants) == 1 else named
    variant = unsaid if chosen is None else Ids(variants).meant(chosen)
    if variant is None:
        raise record.refusal(f"say which paper {student} sat, with --variant; {suggest(chosen or claimed, variants)}")
    if own and own.variant == variant:
        return own
    copies = [script for script in record.marks.scripts() if script.variant == variant]
    if len(copies) == 1 and copies[0].student is None and record.copy(copies[0].copy).student is None:
        number = copies[0].copy
    else:
        number = len(record.copy_numbers()) + 1
        log.add_copy(IssuedCopy(number, None, variant, 0, []))
    log.name_copy(number, student)
    return ScriptRow(number, student, variant, "absent", None, 0, [], [], 0)
