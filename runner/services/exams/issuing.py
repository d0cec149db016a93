"""Beginning an exam's record, and adding to it the students who are new."""

import os
import secrets
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from runner.exams.database import FILE
from runner.exams.log_writer import LogWriter, writing
from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind, Examinee
from runner.exercise.prose import counted
from runner.marking.ids import Ids
from runner.reading.errors import gathered_warnings, quoted
from runner.reading.rosters import read_roster
from runner.services.exams.drawing import frozen_papers, other_variants
from runner.services.exams.names import ALL_SHEETS, BOXES, SHEETS
from runner.services.exams.printing import PlannedCopy, print_copies, write_sheets
from runner.services.exams.spec_files import SpecFiles, unpacked
from runner.services.loading import load, varies
from runner.services.reporting import Reporter, UsageError
from runner.spec.keys import FIRST_VARIANT

_CODE_LETTERS = "ACDEFHJKLMNPRTUVWXY3479"
"""None can be taken for another when a person reads the code off a page."""


class Issued(NamedTuple):
    """What one run added."""

    students: list[str]
    unnamed: int
    pages: list[int]
    """Those of `sheets.pdf` that are to be printed."""
    is_new: bool


def issue(
    spec: Path,
    folder: Path,
    who: str,
    reporter: Reporter,
    *,
    roster: Path | None = None,
    versions: Sequence[str] = (),
    unnamed: int = 0,
    paper: str | None = None,
) -> Issued:
    """`unnamed` is how many copies without a student the exam is to have in all. All is added, or nothing."""
    with reporter.passing_on_warnings():
        listed = [
            Examinee(each.id, each.name, each.email, each.system_id) for each in (roster and read_roster(roster)) or ()
        ]
    with _opened(folder) as record:
        with record.database.transaction(), ExitStack() as stack:
            if is_new := record.database.is_empty():
                editions = [_begin(record, spec, versions, paper, bool(listed or unnamed))]
            else:
                _check_unchanged(record, spec, versions, paper, reporter)
                editions = [stack.enter_context(unpacked(record, edition)) for edition in record.editions()]
            with writing(record, who) as log:
                planned = _plan(log, _newcomers(record, listed), unnamed)
                if planned:
                    _add(log, planned, editions, reporter)
        with record.database.transaction():  # so that two runs do not write the files at once
            pages = write_sheets(record)
    students = [copy.student.id for copy in planned if copy.student]
    return Issued(
        students, len(planned) - len(students), [page for copy in planned for page in pages[copy.number]], is_new
    )


@contextmanager
def _opened(folder: Path) -> Iterator[ExamRecord]:
    """If a new exam fails, its empty record and folder are removed."""
    path = folder / FILE
    if not path.exists() and (own := [name for name in (ALL_SHEETS, BOXES, SHEETS) if os.path.lexists(folder / name)]):
        raise UsageError(f"{folder / own[0]} would be overwritten; choose another folder with -o")
    was_there = folder.is_dir()
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with ExamRecord(folder, create=True) as record:
            yield record
    except BaseException:
        with suppress(OSError):
            if not was_there and not path.stat().st_size and len(os.listdir(folder)) == 1:
                path.unlink()
                folder.rmdir()
        raise


def _begin(record: ExamRecord, spec: Path, versions: Sequence[str], paper: str | None, has_copies: bool) -> SpecFiles:
    with gathered_warnings():
        title = load(spec, variant=next(iter(versions), FIRST_VARIANT)).title
    if not has_copies:
        raise UsageError("say who sits the exam with --roster, or how many unnamed copies to make with --copies")
    if versions and not varies(spec):
        raise UsageError(f"{spec} has no 'variants', so its versions would all be the same; leave out --versions")
    files = SpecFiles.of(spec, next(iter(versions), FIRST_VARIANT))
    record.database.create_tables()
    record.marks.clear()
    log = LogWriter(record, "", "")
    code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))
    log.add_settings(title=title, code=code, versions=list(versions), paper=paper or "a4", varies=varies(spec))
    log.add_edition(files.name(spec))
    return files


def _check_unchanged(
    record: ExamRecord, spec: Path, versions: Sequence[str], paper: str | None, reporter: Reporter
) -> None:
    other = "for another exam, choose another folder with -o"
    if versions and list(versions) != record.setting("versions"):
        raise record.refusal(f"this exam was issued with other versions, or with none; {other}")
    if paper and paper != record.setting("paper"):
        raise record.refusal(f"this exam was issued on {record.setting('paper')} paper; {other}")
    if not spec.is_file():
        return
    for edition, name in record.editions().items():
        root = Path(os.path.abspath(spec)).parents[: name.count("/") + 1][-1]
        stored = record.spec_files(edition)
        if stored.pop(name) == spec.read_bytes() and SpecFiles(spec, root).are(stored):
            return
    with gathered_warnings():
        title = load(spec).title
    if title != record.setting("title"):
        raise record.refusal(f"this is the exam {quoted(record.setting('title'))}, and not {quoted(title)}; {other}")
    advice = "for new points or right answers, use 'workings amend --spec'"
    reporter.warn(f"warning: {spec} has changed, but the exam keeps the spec that it was issued with; {advice}")


def _newcomers(record: ExamRecord, listed: Sequence[Examinee]) -> list[Examinee]:
    """A student is not new because a spreadsheet has damaged their id, or the roster now has another kind of id."""
    known, now = {each.id: each for each in record.students()}, {each.id for each in listed}
    unlisted = [each for each in known.values() if each.id not in now]
    ids, emails = Ids(each.id for each in unlisted), {each.email.casefold() for each in unlisted if each.email}
    accounts = {(each.system_id, each.name) for each in unlisted if each.system_id}
    new = [each for each in listed if each.id not in known and (each.system_id, each.name) not in accounts]
    return [each for each in new if not (ids.fitting(each.id) or each.email.casefold() in emails)]


def _plan(log: LogWriter, students: Sequence[Examinee], unnamed: int) -> list[PlannedCopy]:
    """Versions are dealt in turn, to the students and again to the spares."""
    record = log.record
    for student in students:
        log.add_student(student)
    earlier = record.database.run("SELECT student IS NULL, variant FROM copies WHERE pages")
    dealt = Counter(map(tuple, earlier))
    versions = record.setting("versions")
    used = {*record.variants(), *(student.id for student in students)}
    free_names = (name for number in count(1) if (name := f"copy-{number}") not in used)
    planned = []
    owners = [*students, *[None] * (unnamed - sum(is_unnamed for is_unnamed, _ in earlier))]
    for number, owner in enumerate(owners, len(record.copy_numbers()) + 1):
        if versions:
            variant = min(versions, key=lambda version: dealt[owner is None, version])
            dealt[owner is None, variant] += 1
        else:
            variant = (owner.id if owner else next(free_names)) if record.setting("varies") else ""
        planned.append(PlannedCopy(number, owner, variant))
    return planned


def _add(log: LogWriter, planned: list[PlannedCopy], editions: Sequence[SpecFiles], reporter: Reporter) -> None:
    record = log.record
    had = set(record.variants())
    read: set[str] = set()
    own = _draw(
        log, [*dict.fromkeys(copy.variant for copy in planned if copy.variant not in had)], editions[0], read, reporter
    )
    planned = [copy._replace(variant=own.get(copy.variant, copy.variant)) for copy in planned]
    if not record.setting("varies") and len(planned) > 1:
        reporter.say("the spec has no 'variants', so every student has the same paper")
    for name, content in editions[0].contents(read).items():
        log.add_spec_file(0, name, content)
    for edition, files in enumerate(editions[1:], 1):
        rubrics = record.paper_in(record.variants()[0], edition).rubrics
        for paper in frozen_papers(files, list(own.values()), set(), Reporter(), rubrics):
            log.add_paper(edition, paper)
    current = record.amendments().edition
    print_copies(log, planned, current, editions[current].root, reporter)
    students = [copy.student.id for copy in planned if copy.student]
    log.add(EntryKind.ISSUE, data={"copies": [copy.number for copy in planned], "students": students})


def _draw(log: LogWriter, names: Sequence[str], files: SpecFiles, read: set[str], reporter: Reporter) -> dict[str, str]:
    """Adds a paper for each name, and returns each one's variant. That is the name, unless it had to draw again."""
    taken = log.record.digests()
    repeated = {}
    for paper in frozen_papers(files, names, read, reporter):
        if paper.digest in taken:
            repeated[paper.variant] = paper
        else:
            taken.add(paper.digest)
            log.add_paper(0, paper)
    versions = log.record.setting("versions")
    others = {} if versions else other_variants(files, list(repeated), taken, reporter)
    same = [paper for name, paper in repeated.items() if name not in others]
    for paper in (*frozen_papers(files, list(others.values()), read, Reporter()), *same):
        log.add_paper(0, paper)
    if same and versions:
        reporter.warn(
            f"warning: the version {quoted(same[0].variant)} is the same paper as another; give it another name"
        )
    elif same:
        allowed, twice = counted(len(taken), "different paper"), counted(len(same), "copy is", "copies are")
        reporter.warn(f"warning: the draws allow only {allowed}, so {twice} the same as another")
    return {name: others.get(name, name) for name in names}
