"""Taking scans and photos into the record."""

from collections.abc import Sequence

from runner.exams.log_writer import writing
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind
from runner.services.exams.incoming import IncomingFile
from runner.services.exams.matching import ClassList
from runner.services.exams.typed_responses import hold_file
from runner.services.reporting import Reporter

ENDINGS = (".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff")


def collect_scans(
    record: ExamRecord, files: Sequence[IncomingFile], students: ClassList, who: str, reporter: Reporter
) -> None:
    """The files are kept already, and new to the record. Each ends with `add_file`, once all its pages are logged."""
    for file in files:
        with writing(record, who) as log:
            if not record.has(EntryKind.FILE, file.key):
                suspects = students.uploaders(file.uploader) if file.uploader else []
                hold_file(log, file, "It is a scan, which a person must read.", suspects)
                log.add_file(file.key, file.name, file.kept)
