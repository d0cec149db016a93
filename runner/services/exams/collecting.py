"""Taking all that was handed in for an exam into its record, in any order and as often as needed."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from runner.exams.log_writer import LogWriter, writing
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind
from runner.marking.responses import ENDINGS
from runner.reading.errors import SpecError
from runner.services.exams import scans
from runner.services.exams.incoming import IncomingFile, incoming
from runner.services.exams.matching import ClassList
from runner.services.exams.staff_tables import add_table
from runner.services.exams.status import ExamStatus, status_of
from runner.services.exams.student_feedback import prepare_feedback
from runner.services.exams.typed_responses import add_responses, hold_file, match_latecomers
from runner.services.reporting import Reporter


class Collected(NamedTuple):
    new: int
    repeated: int
    """The files that the record had already."""
    errors: list[SpecError]
    """For each file that was not taken. They have been reported."""
    status: ExamStatus


def collect(folder: Path, given: Sequence[Path], who: str, reporter: Reporter, typed: Sequence[Path] = ()) -> Collected:
    """`typed` are staff's own tables. Each file is logged whole or not at all, so a run that was stopped can go on."""
    errors: list[SpecError] = []

    def report(error: SpecError) -> None:
        errors.append(error)
        reporter.warn(error)

    with ExamRecord(folder, one_pass=True) as record:
        students, before = ClassList(record.students()), record.last_entry()
        reporter.status("copying the files")
        files = list(incoming(given, folder, report))
        with writing(record, who) as log:
            match_latecomers(log, students, reporter)
        fresh = list({file.key: file for file in files if not record.has(EntryKind.FILE, file.key)}.values())
        pictures = {file.key: file for file in fresh if file.ending in scans.ENDINGS and not file.fault}
        others = [file for file in fresh if file.key not in pictures]
        for done, file in enumerate(others):
            reporter.progress(done, len(others))
            with writing(record, who) as log:
                if not record.has(EntryKind.FILE, file.key):  # another command may have taken it meanwhile
                    _add(log, file, students, reporter)
        reporter.progress(len(others), len(others))
        if pictures:
            try:
                scans.collect_scans(record, list(pictures.values()), students, who, reporter)
            except SpecError as error:
                report(error)
                files, fresh = ([file for file in each if file.key not in pictures] for each in (files, fresh))
        tables = []
        for path in typed:
            try:
                tables.append(add_table(record, path, who, reporter))
            except SpecError as error:
                report(error)
        new = len(fresh) + sum(tables)
        if new:
            prepare_feedback(record, before, reporter)
        return Collected(new, len(files) + len(tables) - new, errors, status_of(record))


def _add(log: LogWriter, file: IncomingFile, students: ClassList, reporter: Reporter) -> None:
    if file.ending in ENDINGS and not file.fault:
        add_responses(log, file, students, reporter)
    else:
        is_zip = file.ending == ".zip"
        why = "It is a damaged zip, or a student's own." if is_zip else "It is neither a saved response nor a scan."
        hold_file(log, file, file.fault or why, students.uploaders(file.uploader) if file.uploader else [])
    log.add_file(file.key, file.name, file.kept)
