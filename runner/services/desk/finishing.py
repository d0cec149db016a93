"""Amending and releasing from the desk. What solves or reads a spec runs in a process of its own."""

import secrets
from collections.abc import Callable
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, TypeVar

from runner.exams.log_writer import LogWriter
from runner.exams.record import ExamRecord
from runner.reading.errors import SpecError
from runner.services.exams import amending
from runner.services.exams.gradebooks import Gradebook
from runner.services.exams.releasing import Released, release
from runner.services.exams.spec_files import unpacked
from runner.services.reporting import Noting, Reporter, UsageError
from runner.services.workers import Item, in_own_process

_Done = TypeVar("_Done", amending.Amended, Released)


class AmendRequest(NamedTuple):
    folder: Path
    who: str
    dry_run: bool
    does: str
    """`drop`, `full credit`, `accept`, `regrade`, `spec` or `undo`."""
    why: str = ""
    label: str = ""
    blank: str = ""
    text: str = ""
    variant: str = ""
    student: str = ""
    points: str = ""
    entry: int = 0
    seen: int | None = None
    spec: bytes = b""
    """It takes the place of the exam's own spec, so the files that it names are those in the record."""


class ReleaseRequest(NamedTuple):
    folder: Path
    who: str
    dry_run: bool
    is_partial: bool = False
    system: str = ""
    """`canvas`, `moodle`, or empty."""
    gradebook: bytes = b""
    column: str = ""
    scale: bool = False


def amend(request: AmendRequest) -> amending.Amended:
    if request.does != "undo" and not request.why.strip():
        raise UsageError("give the reason, for the log and the report")
    match request.does:
        case "drop":
            return _amend(request, amending.drop(request.label))
        case "full credit":
            return _amend(request, amending.full_credit(request.label))
        case "accept":
            return _amend(request, amending.accept(request.blank, request.text, request.variant or None))
        case "regrade":
            return _amend(request, amending.regrade(request.label, request.student, request.points, request.seen))
        case "undo":
            return _amend(request, amending.undo(request.entry))
        case "spec" if request.spec:
            return _apart(_with_new_spec, request._replace(folder=request.folder.resolve()))
    raise UsageError("choose the new spec's file" if request.does == "spec" else "choose what to amend")


def _amend(request: AmendRequest, amendment: amending.Amendment) -> amending.Amended:
    def with_receipt(log: LogWriter) -> list[str]:
        log.receipt = f"{secrets.token_hex(6)}:1"  # by which the desk's undo knows it
        return amendment(log)

    return amending.amend(request.folder, with_receipt, request.who, request.why.strip(), request.dry_run)


def _with_new_spec(request: AmendRequest, reporter: Reporter) -> amending.Amended:
    with ExamRecord(request.folder) as record, unpacked(record, record.amendments().edition) as files:
        files.spec.write_bytes(request.spec)
        with chdir(files.root):  # so that the log and the errors name no temporary folder
            return _amend(request, amending.new_key(Path(files.name(files.spec)), reporter))


def release_marks(request: ReleaseRequest) -> Released:
    if bool(request.system) != bool(request.gradebook):
        raise UsageError("a gradebook needs both its system and its file")
    return _apart(_release, request._replace(folder=request.folder.resolve()))


def _release(request: ReleaseRequest, reporter: Reporter) -> Released:
    with TemporaryDirectory(prefix="workings-") as temporary, chdir(temporary):
        (path := Path("gradebook.csv")).write_bytes(request.gradebook)
        gradebook = Gradebook(request.system, path, request.column or None, request.scale) if request.system else None
        return release(
            request.folder,
            request.who,
            reporter,
            is_partial=request.is_partial,
            gradebook=gradebook,
            dry_run=request.dry_run,
        )


def _apart(job: Callable[[Item, Reporter], _Done], request: Item) -> _Done:
    """The job's result, with all that it warned of."""
    problems: list[str | SpecError] = []
    done: _Done = in_own_process(job, request, Noting(Reporter(), problems))
    return done._replace(warnings=[*map(str, problems), *done.warnings])
