"""The folder that is written to, and which of the files in it may be replaced.

Where specs lie, so do the teacher's own files, such as an `exam.tex` beside `exam.yaml`. There the SHA-256 of each
file that workings writes is kept in a hidden folder beside it, and only a file that still has that digest is replaced.
"""

import hashlib
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from runner.reading.errors import Faults, Place
from runner.services import finding
from runner.services.writing import write_all

_RECORDS = ".workings"


class OutputFolder:
    """Writes into `path`, but never over one of the inputs or a file of the user's own."""

    def __init__(self, path: Path, specs: Iterable[Path], other_inputs: Iterable[Path] = ()) -> None:
        self.path = path
        real = {Path(os.path.realpath(spec)) for spec in specs}
        self._inputs = {*map(str, real), *map(os.path.realpath, other_inputs)}
        self._holds_input = any(spec.is_relative_to(os.path.realpath(path)) for spec in real)

    def write(self, outputs: Mapping[Path, bytes | Path]) -> None:
        """Raises `SpecError`, and writes nothing, if that would lose an input or a file of the user's."""
        folders = {folder for folder in {target.parent for target in outputs} if self._is_among_specs(folder)}
        digests = {target: _digest(content) for target, content in outputs.items() if target.parent in folders}
        with Faults() as faults:
            for target in outputs:
                if os.path.realpath(target) in self._inputs:
                    faults.add(Place(str(target)), "this input would be overwritten; choose another folder with -o")
                elif target in digests and _is_users(target, digests[target]):
                    faults.add(*_refusal(target))
        write_all({**outputs, **{_record(target): digest for target, digest in digests.items()}})

    def check(self, *targets: Path) -> None:
        """Raises the error that writing these later would, before any work is done."""
        with Faults() as faults:
            for target in filter(self._must_keep, targets):
                faults.add(*_refusal(target))

    def remove(self, stale: Path) -> None:
        """Deletes a file of an earlier build, unless the user has changed it."""
        if not self._must_keep(stale):
            stale.unlink()
            _record(stale).unlink(missing_ok=True)

    def _must_keep(self, target: Path) -> bool:
        return self._is_among_specs(target.parent) and _is_users(target)

    def _is_among_specs(self, folder: Path) -> bool:
        on_the_way = (each for each in (folder, *folder.parents) if each.is_relative_to(self.path))
        return self._holds_input or any(map(_holds_spec, on_the_way))


def _holds_spec(folder: Path) -> bool:
    with suppress(OSError):
        return any(name.lower().endswith(finding.SPEC_ENDINGS) and name[0] != "." for name in os.listdir(folder))
    return False


def _is_users(target: Path, new_digest: bytes = b"") -> bool:
    """A file that already has its new content loses nothing by being replaced."""
    if not target.is_file():
        return target.is_symlink()
    record = _record(target)
    return _digest(target) not in (new_digest, record.is_file() and record.read_bytes())


def _refusal(target: Path) -> tuple[Place, str]:
    why = "this file has changed since workings wrote it" if _record(target).exists() else "workings did not write this"
    return Place(str(target)), f"{why}, so it is not replaced; move or delete it, or choose another folder with -o"


def _record(target: Path) -> Path:
    return target.parent / _RECORDS / f"{target.name}.sha256"


def _digest(content: bytes | Path) -> bytes:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest().encode()
    with content.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()
