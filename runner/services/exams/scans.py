"""Taking scans and photos into the record. Workers read the pages, and each is logged as it comes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from runner.exams.log_writer import LogWriter, writing
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind
from runner.exercise.prose import counted
from runner.reading.errors import Place, SpecError
from runner.scanning.boxes import Box
from runner.scanning.marks import PageCode
from runner.scanning.readings import Reading
from runner.services.exams.incoming import IncomingFile
from runner.services.exams.matching import ClassList
from runner.services.exams.scanned_pages import add_page
from runner.services.exams.typed_responses import hold_file
from runner.services.reporting import Reporter
from runner.services.workers import each

if TYPE_CHECKING:
    from runner.scanning.pages import IssuedPages, ScannedPage

ENDINGS = (".pdf", ".jpg", ".jpeg", ".png", ".tif", ".tiff")
_EXTRA = ("cv2", "numpy", "onnxruntime", "PIL", "pypdfium2", "rapidocr", "zxingcpp")


def need_extra(file: str | Path) -> None:
    if not all(map(find_spec, _EXTRA)):
        raise SpecError(
            Place(str(file), line=0), "scans need the extra 'scan': in workings' folder, run: pip install '.[scan]'"
        )


def collect_scans(
    record: ExamRecord, files: Sequence[IncomingFile], students: ClassList, who: str, reporter: Reporter
) -> None:
    """The files are kept already, and new to the record. Each ends with `add_file`, once all its pages are logged."""
    need_extra(files[0].name)
    import runner.scanning.pages  # noqa: F401 (once, and not in each worker)
    from runner.scanning.files import ScanError, count_pages

    last_logged = _last_logged(record)
    jobs: list[tuple[IncomingFile, int, bool]] = []
    for file in files:
        try:
            count, fault = count_pages(file.path), ""
        except ScanError as error:
            count, fault = 0, str(error)
        numbers = range(last_logged.get(_source(file), 0) + 1, count + 1)
        jobs += [(file, number, number == count) for number in numbers]
        if not numbers:
            with writing(record, who) as log:
                if not count and not record.has(EntryKind.FILE, file.key):
                    hold_file(log, file, fault or "It has no pages.", _uploaders(file, students))
                _finish(log, file)
    outcomes: Counter[str] = Counter()
    reporter.status("reading the pages")
    for (file, number, is_last), page in each(partial(_read, record.folder), jobs, reporter):
        if isinstance(page, SpecError):
            raise page
        with writing(record, who) as log:
            outcomes[_add(log, file, number, page, _uploaders(file, students))] += 1
            if is_last:
                _finish(log, file)
    if jobs:
        passed = [f"{outcomes[why]:,} {why}" for why in ("empty", "scanned before") if outcomes[why]]
        reporter.say(f"read {counted(len(jobs), 'page')}" + f"; passed over {' and '.join(passed)}" * bool(passed))


def _source(file: IncomingFile) -> str:
    """The digest of its content, so a file that was renamed is known too."""
    return file.key.split()[0]


def _last_logged(record: ExamRecord) -> dict[str, int]:
    """For each source, the page at which an earlier run stopped. A file's pages are logged in order."""
    columns = "json_extract(data, '$.source'), max(json_extract(data, '$.page'))"
    return dict(record.database.run(f"SELECT {columns} FROM log WHERE kind IN ('page', 'held') GROUP BY 1"))


def _uploaders(file: IncomingFile, students: ClassList) -> list[str]:
    return students.uploaders(file.uploader) if file.uploader else []


def _finish(log: LogWriter, file: IncomingFile) -> None:
    if not log.record.has(EntryKind.FILE, file.key):
        log.add_file(file.key, file.name, file.kept)


def _read(folder: Path, job: tuple[IncomingFile, int, bool], reporter: Reporter) -> "ScannedPage":
    from runner.scanning.pages import read_page

    file, number, _ = job
    return read_page(file.path, number, partial(_issued, folder))


def _issued(folder: Path, code: PageCode) -> "IssuedPages | None":
    from runner.scanning.pages import IssuedPages

    with ExamRecord(folder) as record:
        if not _is_issued(record, code):
            return None
        return IssuedPages(record.sheet(code.copy)[0], [*map(Box.from_json, record.copy(code.copy).boxes)])


def _is_issued(record: ExamRecord, code: PageCode) -> bool:
    pages = record.database.one("SELECT pages FROM copies WHERE number = ?", code.copy)
    return code.exam == record.setting("code") and 1 <= code.page <= (pages or 0)


def _add(log: LogWriter, file: IncomingFile, number: int, page: "ScannedPage", uploaders: list[str]) -> str:
    """Returns what became of the page."""
    if not page.code and not page.held:
        return "empty"
    record = log.record
    data: dict[str, Any] = {"source": _source(file), "kept": file.kept}
    if file.uploader:  # so that their feedback can go back the same way
        data |= {"uploader": file.uploader._asdict(), "attachment": file.uploader.attachment}
    why, owner = page.held, None
    if (code := page.code) and _is_issued(record, code):
        script = record.marks.script(code.copy)
        owner = script.student if script else None
        data["code"] = [code.copy, code.page]
    if code and not why:
        readings = [reading.as_json() for reading in page.readings]
        earlier = record.pages(code.copy).get(code.page)
        if earlier and _is_same(record, earlier.data, page):
            return "scanned before"
        data |= {"readings": readings, "ink": log.keep_image(page.ink), "written": page.is_written}
        if uploaders and owner and owner not in uploaders:
            why = f"It was handed in by {' or '.join(uploaders)}, but is page {code.page} of {owner}'s copy."
        elif earlier:
            first = f"page {earlier.data['page']} of {earlier.data['file']}"
            why = f"It is page {code.page} of {owner or f'copy {code.copy}'}, and differs from {first}."
        else:
            add_page(log, code.copy, code.page, file.name, number, page.image, data)
            return "taken"
    same = "kind = 'held' AND json_extract(data, '$.source') = ? AND json_extract(data, '$.page') = ?"
    if not record.entries(same, data["source"], number):  # another command may have held it meanwhile
        students = [*dict.fromkeys(filter(None, [owner, *uploaders]))]
        log.hold(file.name, why, number, page.image or None, students=students, **data)
    return "held"


def _is_same(record: ExamRecord, earlier: Mapping[str, Any], page: "ScannedPage") -> bool:
    from runner.scanning.pages import same_writing

    ink = record.image(earlier.get("ink", ""))
    if ink is None or not same_writing(ink, page.ink):
        return False
    pairs = zip(map(Reading.from_json, earlier["readings"]), page.readings, strict=True)
    return not any(one.contradicts(other) for one, other in pairs)
