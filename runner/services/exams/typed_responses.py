"""Taking a file of students' saved responses into the record, or holding what is in doubt."""

from contextlib import suppress
from pathlib import PurePosixPath
from typing import Any

from runner.exams.log_writer import LogWriter
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind, HeldItem, ScriptRow
from runner.marking.responses import Response, read_responses
from runner.reading.errors import Place, SpecError, gathered_warnings, quoted
from runner.services.exams.incoming import IncomingFile, Uploader
from runner.services.exams.matching import ClassList, InDoubt, own_script
from runner.services.reporting import Reporter

_ONE_ID = "Two different people handed in a response with the id of"
_TWO_IDS = "One person handed in responses with the ids of both"


def hold_file(log: LogWriter, file: IncomingFile, why: str, students: list[str], **more: Any) -> None:
    uploader = file.uploader and file.uploader._asdict()
    log.hold(file.name, why, students=students, kept=file.kept, uploader=uploader, **more)


def add_responses(log: LogWriter, file: IncomingFile, students: ClassList, reporter: Reporter) -> None:
    errors: list[SpecError] = []
    with gathered_warnings() as warnings:
        responses = list(read_responses(file.path, errors.append, log.record.labels()))
    for warning in warnings:
        reporter.warn(warning.replace(str(file.path), file.name))
    suspects = students.uploaders(file.uploader) if file.uploader else students.with_id(_stem(file))
    for error in errors:
        place, message = error.faults[0]
        hold_file(log, file, f"It cannot be read: line {place.line}: {message}.", suspects)
    if not responses and not errors:
        hold_file(log, file, "It has no row below its header.", suspects)
    for response in responses:
        claimed = response.student
        if not response.is_row and claimed == file.path.stem:  # it names no student, so the file's name stands in
            claimed = "" if file.uploader else _stem(file)
        data = _as_logged(file, response)
        try:
            student = students.owner(claimed, file.uploader)
            if claimed and not students.with_id(claimed):
                data["notes"].append(f"The response has the id {quoted(claimed)}, which is nobody's.")
            script = own_script(log.record, student, response)
            _hold_if_disputed(log, script, file.uploader, students)
            add_response(log, script, response, data, reporter)
        except InDoubt as doubt:
            why = f"Row {response.place.line}: {doubt.why}" if response.is_row else doubt.why
            hold_file(log, file, why, doubt.students, response=data | {"student": claimed})


def _hold_if_disputed(log: LogWriter, script: ScriptRow, uploader: Uploader | None, students: ClassList) -> None:
    """Raises `InDoubt` if two users of the LMS gave one id, or one user gave two, and holds the other response too.

    Under blind marking, or between namesakes, only the typed id says whose a response is, and either may be wrong.
    """
    record, student = log.record, script.student or ""
    if not uploader or students.uploaders(uploader) == [student]:
        return
    suspects = [student, *students.uploaders(uploader)]
    disputes = []
    by_uploader = record.entries("kind = 'response' AND json_extract(data, '$.uploader.number') = ?", uploader.number)
    for copy in dict.fromkeys([script.copy, *(entry.copy or 0 for entry in by_uploader)]):
        owner = (own.student if (own := record.marks.script(copy)) else None) or ""
        for rival in record.standing_on(copy, EntryKind.RESPONSE):
            if why := _dispute(student, uploader, owner, rival.data):
                disputes.append(why)
                if not record.entries("kind = ? AND action = ?", EntryKind.RESOLVED, rival.action):  # given by staff
                    log.add(EntryKind.RESPONSE, copy, why=why, undoes=rival.id)
                    known = {key: rival.data[key] for key in ("kept", "uploader")}
                    in_doubt, response = [*dict.fromkeys([owner, *suspects])], rival.data | {"student": owner}
                    log.hold(rival.data["file"], why, students=in_doubt, response=response, **known)
    for item in filter(_is_disputed, record.held()):
        disputes += filter(None, [_dispute(student, uploader, item.data["students"][0], item.data)])
    if disputes:
        raise InDoubt(disputes[0], dict.fromkeys(suspects))


def _dispute(student: str, uploader: Uploader, other_student: str, other: dict[str, Any]) -> str:
    """Why two responses cannot both be what they say, if they cannot."""
    if not other.get("uploader") or other["uploader"]["system"] != uploader.system:
        return ""
    if other["uploader"]["number"] != uploader.number:
        return f"{_ONE_ID} {student}." * (other_student == student)
    return f"{_TWO_IDS} {' and '.join(sorted([student, other_student]))}." * (other_student != student)


def _is_disputed(item: HeldItem) -> bool:
    return _ONE_ID in item.why or _TWO_IDS in item.why


def match_latecomers(log: LogWriter, students: ClassList, reporter: Reporter) -> None:
    """Takes each held response that is no longer in doubt, since its student has been issued a paper meanwhile."""
    record = log.record
    last_issue = record.standing(EntryKind.ISSUE)[-1].id
    for item in record.held():
        if item.id and item.id < last_issue and not _is_disputed(item) and (data := item.data.get("response")):
            known = {key: data[key] for key in ("is_row", "fingerprint")}
            response = Response(data["student"], data["variant"], data["answers"], Place(item.file), **known)
            with suppress(InDoubt):
                uploader = data["uploader"] and Uploader(**data["uploader"])
                student = students.owner(response.student, uploader)
                script = own_script(record, student, response)
                _hold_if_disputed(log, script, uploader, students)
                add_response(log, script, response, data, reporter)
                log.resolve(item.id, "assigned", student=student)


def _stem(file: IncomingFile) -> str:
    return PurePosixPath(file.name.replace("\\", "/")).stem


def _as_logged(file: IncomingFile, response: Response) -> dict[str, Any]:
    uploader = file.uploader
    return {
        "file": file.name,
        "kept": file.kept,
        "answers": response.answers,
        "variant": response.variant,
        "fingerprint": response.fingerprint,
        "is_row": response.is_row,
        "saved": response.saved and response.saved.isoformat(),
        "modified": file.modified,
        "uploader": uploader and uploader._asdict(),
        "attachment": uploader and uploader.attachment,
        "late": bool(uploader and uploader.late),
        "notes": [],
    }


def add_response(
    log: LogWriter, script: ScriptRow, response: Response, data: dict[str, Any], reporter: Reporter
) -> None:
    """Raises `InDoubt` if it has answers, and none of them is for a blank of this exam."""
    marker = log.record.paper(script.variant).marker
    points, strays = marker.unmarked(response)
    if (strays or (response.is_row and any(response.answers.values()))) and not marker.entries(response):
        advice = " If it is a table of staff's own, set it aside and give it to --typed." * bool(
            points and response.is_row
        )
        raise InDoubt(f"None of its answers is for a blank of this exam.{advice}", [script.student or ""])
    notes = [f"The points that it gives ({', '.join(points)}) are ignored; staff give theirs to --typed."] * bool(
        points
    )
    notes += [f"Its entry {quoted(name)} fits no blank, so it is not marked." for name in strays]
    notes += data["notes"]
    if not _is_repeated(log.record, script.copy, data):
        log.add(EntryKind.RESPONSE, script.copy, data=data | {"notes": notes})
        for note in notes:
            reporter.warn(f"{data['file']}: warning: {script.student}: {note}")


def _is_repeated(record: ExamRecord, copy: int, data: dict[str, Any]) -> bool:
    """Whether it is a response that the record has already, under another name or in a table that has grown."""
    earlier = (entry.data for entry in record.standing_on(copy, EntryKind.RESPONSE))
    return any(all(each[key] == data[key] for key in ("answers", "saved", "uploader")) for each in earlier)
