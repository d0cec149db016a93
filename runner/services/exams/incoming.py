"""The files that are handed in: found in folders and zips, kept in `collected/`, and named as an LMS names them."""

import hashlib
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from runner.exams.database import FILE
from runner.reading.errors import Place, SpecError, printable
from runner.services.copies import file_stem
from runner.services.exams.names import COLLECTED
from runner.services.passed_over import is_system_file

MOST_MEMBERS = 50_000
MOST_UNPACKED = 200_000_000
MOST_GROWTH = 20
"""A zip may unpack to `MOST_UNPACKED` bytes, or to so many times its own size if that is more, as for scans."""

_MOODLE = re.compile(r"(?:\A|/)([^/]*?)_(\d+)_assignsubmission_[a-z]+[_/]")
_CANVAS = re.compile(r"(?:\A|/)([^\W\d_][^/_]*)_(LATE_|late_)?(?!20\d\d_\d\d?_)(\d+)_(\d+)_[^/]+\Z")
"""A name with a date, such as `quiz_2030_10_21.json`, is not Canvas's."""


class Uploader(NamedTuple):
    """Whom an LMS says that a file is from."""

    system: str
    """`canvas` or `moodle`."""
    name: str
    number: str
    """Canvas's id of the user, or Moodle's of the assignment's participant."""
    attachment: int | None = None
    late: bool = False


class IncomingFile(NamedTuple):
    name: str
    """What messages call it: its path as it was given, and then its path within a zip."""
    key: str
    """Equal for a file that is collected again."""
    path: Path
    """Of the copy that the exam keeps."""
    kept: str
    """That path, from the exam's folder."""
    modified: str
    uploader: Uploader | None
    fault: str = ""
    """Why it could not be unpacked."""

    @property
    def ending(self) -> str:
        return self.path.suffix.lower()


def uploader_of(name: str) -> Uploader | None:
    """From a name such as `Ada Lovelace_1_assignsubmission_file/x.json` or `lovelaceada_LATE_4101_88001_x.json`."""
    if found := _MOODLE.search(name):
        return Uploader("moodle", found[1], found[2])
    if found := _CANVAS.search(name):
        return Uploader("canvas", found[1], found[3], int(found[4]), bool(found[2]))
    return None


def incoming(given: Sequence[Path], exam: Path, report: Callable[[SpecError], None]) -> Iterator[IncomingFile]:
    """Keeps each file in the exam's folder. One that is not there, or a zip past the limits, is reported."""
    for each in given:
        for path in _below(each, report):
            try:
                if path.suffix.lower() == ".zip":
                    yield from _unzipped(path, exam)
                else:
                    yield keep(path, exam)
            except SpecError as error:
                report(error)


def _below(given: Path, report: Callable[[SpecError], None]) -> Iterator[Path]:
    """An exam's own folder holds keys and empty sheets, so none is searched."""
    if not given.is_dir():
        yield given
        return

    def unreadable(error: OSError) -> None:
        report(SpecError(Place(error.filename, line=0), f"cannot read this folder: {error.strerror}"))

    seen = set()
    for parent, folders, names in os.walk(given, onerror=unreadable, followlinks=True):
        is_passed = FILE in names or os.path.realpath(parent) in seen
        seen.add(os.path.realpath(parent))
        folders[:] = [] if is_passed else sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        paths = (Path(parent, name) for name in sorted(names) if not is_passed)
        yield from (path for path in paths if not is_system_file(path))


def keep(path: Path, exam: Path) -> IncomingFile:
    try:
        if path.exists() and not path.is_file():
            raise OSError(0, "it is no ordinary file")
        source, modified = path.open("rb"), datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except OSError as error:
        raise SpecError(Place(str(path), line=0), f"cannot read this file: {error.strerror}") from None
    with source:
        return _kept(source, str(path), Path(os.path.abspath(path)).as_posix(), modified, exam)


def _unzipped(path: Path, exam: Path) -> Iterator[IncomingFile]:
    """A member's name is never a path on the disk, so none can lead out of the folder."""
    if uploader_of(path.as_posix()) or not zipfile.is_zipfile(path):
        yield keep(path, exam)
        return
    try:
        archive = zipfile.ZipFile(path)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        yield keep(path, exam)
        return
    with archive:
        members = [each for each in archive.infolist() if not each.filename.endswith("/")]
        _refuse_if_too_large(path, members)
        whole = keep(path, exam)
        for member in members:
            inner = member.filename.replace("\\", "/")
            if is_system_file(Path(inner)) or "__MACOSX/" in inner:
                continue
            name = f"{path}/{inner}"
            try:
                with archive.open(member) as source:
                    file = _kept(source, name, inner, _time(member), exam)
            except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError):
                fault = "It cannot be unpacked: it is damaged, or has a password."
                file = whole._replace(name=printable(name), key=f"{whole.key} {printable(inner)}", fault=fault)
            yield file._replace(uploader=uploader_of(printable(inner)))


def _refuse_if_too_large(path: Path, members: Sequence[zipfile.ZipInfo]) -> None:
    size = sum(member.file_size for member in members)
    if len(members) > MOST_MEMBERS:
        raise SpecError(
            Place(str(path), line=0), f"this zip is past the limit of {MOST_MEMBERS:,} files, so it is not collected"
        )
    if size > max(MOST_UNPACKED, MOST_GROWTH * path.stat().st_size):
        limit = f"the limit of {MOST_UNPACKED // 10**6} MB, or {MOST_GROWTH} times its own size"
        advice = "take out the file that is so large, and collect the rest"
        raise SpecError(
            Place(str(path), line=0), f"this zip would unpack to {size // 10**6:,} MB, past {limit}; {advice}"
        )


def _time(member: zipfile.ZipInfo) -> datetime:
    try:
        return datetime(*member.date_time).astimezone(UTC)
    except ValueError:
        return datetime(1980, 1, 1, tzinfo=UTC)


def _kept(source: IO[bytes], name: str, inner: str, modified: datetime, exam: Path) -> IncomingFile:
    """The copy is whole and on the disk before it has its name."""
    own = PurePosixPath(printable(inner))
    ending = own.suffix if re.fullmatch(r"\.[A-Za-z0-9]{1,8}", own.suffix) else ""
    folder = exam / COLLECTED
    digest = hashlib.sha256()
    try:
        folder.mkdir(exist_ok=True)
        with TemporaryDirectory(prefix=".workings-", dir=folder) as drafts:
            with (draft := Path(drafts, "draft")).open("wb") as target:
                while chunk := source.read(1 << 20):
                    digest.update(chunk)
                    target.write(chunk)
                path = folder / f"{digest.hexdigest()[:12]}-{file_stem(own.name.removesuffix(ending))}{ending}"
                if is_new := not path.exists():
                    target.flush()
                    os.fsync(target.fileno())
            if is_new:
                draft.replace(path)
    except OSError as error:
        advice = "nothing is lost, so put that right and collect it again"
        raise SpecError(
            Place(name, line=0), f"cannot copy this into {folder}: {error.strerror or error}; {advice}"
        ) from None
    uploader = uploader_of(str(own))
    key = f"{digest.hexdigest()} {f'{uploader.number} {uploader.attachment}' if uploader else own.name}"
    return IncomingFile(printable(name), key, path, f"{COLLECTED}/{path.name}", modified.isoformat(), uploader)
