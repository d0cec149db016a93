"""Writing an exam's marks, its report, each student's feedback, and an LMS's gradebook. Nothing is drawn or solved."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from renderers.render_context import RenderContext
from runner.documents import item_analysis
from runner.documents.class_report import report
from runner.documents.class_results import StudentResult
from runner.documents.marks_table import MarksRow, marks_csv
from runner.exams.amendments import Amendments
from runner.exams.log_writer import writing
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind
from runner.exercise.prose import counted
from runner.marking.ids import with_name
from runner.services.copies import file_stems
from runner.services.exams.gradebooks import ARCHIVE, FilledGradebook, Gradebook, feedback_zip, fill
from runner.services.exams.log_lines import described
from runner.services.exams.names import COLLECTED, RELEASE, SHEETS
from runner.services.exams.status import ExamStatus, StudentStatus, status_of
from runner.services.exams.student_feedback import all_feedback, recipients
from runner.services.formats import FORMATS
from runner.services.output_folder import OutputFolder
from runner.services.reporting import Reporter, UsageError

FEEDBACK = "feedback"
_BYTES_AT_ONCE = 10_000_000
_FOR_AN_LMS = ("canvas.csv", "moodle.csv", ARCHIVE)


class Released(NamedTuple):
    marked: list[str]
    left_empty: list[str]
    """The students who wait, or may have something that is held."""
    absent: list[str]
    files: list[Path]
    """What was written, with the feedback as its folder."""
    warnings: list[str]


class _Given(NamedTuple):
    result: StudentResult
    files: list[Path]


def obstacles(status: ExamStatus) -> list[str]:
    """Why only a partial release can be made, as in `["2 scripts wait for a grader", "1 hand-in is held"]`."""
    waiting = sum(each.has_work and each.state == "waiting" for each in status.students)
    reasons = [f"{counted(waiting, 'script waits', 'scripts wait')} for a grader"] * bool(waiting)
    return reasons + [f"{counted(len(status.held), 'hand-in is', 'hand-ins are')} held"] * bool(status.held)


def release(
    folder: Path,
    who: str,
    reporter: Reporter,
    *,
    output: Path | None = None,
    is_partial: bool = False,
    gradebook: Gradebook | None = None,
    dry_run: bool = False,
) -> Released:
    """Raises `SpecError`, and writes nothing, if there are `obstacles` or the gradebook cannot be filled in."""
    output = output or folder / RELEASE
    if any(
        Path(os.path.realpath(output)).is_relative_to(os.path.realpath(folder / each)) for each in (SHEETS, COLLECTED)
    ):
        raise UsageError(f"{output} holds the students' own files; choose another folder with -o")
    target = OutputFolder(output, [], [gradebook.path] if gradebook else [])
    with ExamRecord(folder) as record:
        with record.database.transaction(write=False), reporter.passing_on_warnings():
            status = status_of(record)
            if (reasons := obstacles(status)) and not is_partial:
                advice = "'workings status' says what to do, and --partial releases the others' marks"
                raise record.refusal(f"nothing is released, as {' and '.join(reasons)}; {advice}")
            last_entry, amendments = record.last_entry(), record.amendments()
            table = marks_csv(record.labels(), [_row(record, each) for each in status.students], amendments.dropped)
            filled = fill(gradebook, record, status, output / FEEDBACK) if gradebook else None
            decisions = _decisions(record)
            was_released = _is_released_to(record, output)
        names = ["marks.csv", "report.html", *([filled.name] if filled else [])]
        names += [ARCHIVE] if filled and filled.in_zip else []
        if gradebook and os.path.realpath(gradebook.path) in (os.path.realpath(output / name) for name in names):
            raise UsageError(f"{gradebook.path} would be overwritten; move it, or choose another folder with -o")
        target.check(*(output / name for name in names))
        points = {each.student.id: each.final_points for each in status.students if each.final_points is not None}
        left = [each.student.id for each in status.students if each.state != "absent" and each.final_points is None]
        stale = [name for name in _FOR_AN_LMS if name not in names and (output / name).exists()]
        outdated = [ARCHIVE] if filled and was_released and ARCHIVE in stale else []
        stale = [name for name in stale if name not in outdated]
        warnings = [f"{output / name} is from an earlier release, and may have older marks" for name in stale]
        files = [*(output / name for name in names), *[output / FEEDBACK] * bool(points)]
        released = Released(
            list(points), left, status.ids("absent"), files, [*(filled.warnings if filled else ()), *warnings]
        )
        if not dry_run:
            given = _give_feedback(record, status, amendments, target, reporter)
            page = _report(status, [each.result for each in given.values()], decisions)
            _write(target, {"marks.csv": table, "report.html": page}, filled, given)
            for name in outdated:
                target.remove(output / name)
            with writing(record, who) as log:
                said = {student: str(each) for student, each in points.items()}
                log.add(EntryKind.RELEASE, data={"folder": str(output), "points": said, "as_of": last_entry})
    return released


def _is_released_to(record: ExamRecord, output: Path) -> bool:
    """Whether an earlier release wrote to this folder. In any other, a feedback.zip is somebody else's."""
    folders = [record.folder / RELEASE, *(each.data["folder"] for each in record.standing(EntryKind.RELEASE))]
    return os.path.realpath(output) in map(os.path.realpath, folders)


def _row(record: ExamRecord, status: StudentStatus) -> MarksRow:
    script = status.script
    marks = record.marks.questions(script.copy) if script and status.final_points is not None else ()
    points = {mark.label: mark.points or 0 for mark in marks}
    return MarksRow(status.student.id, status.student.name, script.variant if script else "", points)


def _decisions(record: ExamRecord) -> list[list[str]]:
    """Each amendment and regrade that stands: what it did, for whom, who made it, and why."""
    rows = []
    for entry in record.standing(EntryKind.AMENDMENT, EntryKind.REGRADE):
        script = None if entry.copy is None else record.marks.script(entry.copy)
        rows.append([described(entry), (script.student or "") if script else "everybody", entry.who, entry.why])
    return rows


def _give_feedback(
    record: ExamRecord, status: ExamStatus, amendments: Amendments, target: OutputFolder, reporter: Reporter
) -> dict[str, _Given]:
    """In the roster's order. What an earlier release wrote for a student, and this one does not, is removed."""
    stems = file_stems([each.student.id for each in status.students])
    folder, wanted = target.path / FEEDBACK, recipients(status)
    given = {}
    unwritten: dict[Path, bytes] = {}
    for result, made, _ in all_feedback(record, wanted, amendments, reporter):
        files = {folder / f"{stems[result.student]}.{ending}": content for ending, content in made.items()}
        address = quote(f"{FEEDBACK}/{next(iter(files)).name}")
        given[result.student] = _Given(replace(result, address=address), list(files))
        unwritten |= files
        if sum(map(len, unwritten.values())) > _BYTES_AT_ONCE:
            target.write(unwritten)
            unwritten = {}
    target.write(unwritten)
    current = {path for each in given.values() for path in each.files}
    for old in (folder / f"{stem}.{ending}" for stem in stems.values() for ending in ("html", "pdf")):
        if old not in current and old.is_file():
            target.remove(old)
    return {each.student.id: given[each.student.id] for each in wanted}


def _report(status: ExamStatus, results: Sequence[StudentResult], decisions: Sequence[Sequence[str]]) -> bytes:
    unmarked = {
        with_name(each.student.id, each.student.name): "Absent" if each.state == "absent" else "Not yet marked"
        for each in status.students
        if each.final_points is None
    }
    analysis = [
        *item_analysis.questions(results),
        *item_analysis.versions(results),
        *item_analysis.amendments(decisions),
    ]
    return FORMATS["html"].write(report(status.title, results, unmarked, analysis), RenderContext())


def _write(
    target: OutputFolder, files: Mapping[str, bytes], filled: FilledGradebook | None, given: Mapping[str, _Given]
) -> None:
    outputs: dict[Path, bytes | Path] = {target.path / name: content for name, content in files.items()}
    if filled:
        outputs[target.path / filled.name] = filled.content
    if not (filled and filled.in_zip):
        target.write(outputs)
        return
    with feedback_zip(filled, {student: each.files for student, each in given.items()}) as archive:
        target.write(outputs | {target.path / ARCHIVE: archive})
