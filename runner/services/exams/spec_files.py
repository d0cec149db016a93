"""A spec and the files that it reads, on their way into an exam's record and out again."""

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from runner.exams.freezing import files_read_by
from runner.exams.record import ExamRecord
from runner.reading.errors import gathered_warnings
from runner.services.loading import load, named_files
from runner.spec.model import Spec


class SpecFiles:
    """A spec's files, by their paths from `root`, the lowest folder that holds them all."""

    def __init__(self, spec: Path, root: Path) -> None:
        self.spec = spec
        self.root = root

    @classmethod
    def of(cls, path: Path, variant: str) -> "SpecFiles":
        with gathered_warnings():
            read = files_read_by(load(path, variant=variant))
        paths = [path, *read, *(each for each in named_files(path) if each.suffix.lower() in (".yaml", ".yml"))]
        folders = [os.path.abspath(each.parent) for each in paths if each.is_file()]
        return cls(path, Path(os.path.commonpath(folders)))

    def name(self, path: Path) -> str:
        return Path(os.path.relpath(path, self.root)).as_posix()

    def names(self, spec: Spec) -> set[str]:
        return set(map(self.name, files_read_by(spec)))

    def contents(self, names: Iterable[str]) -> dict[str, bytes]:
        """Those files, and the others that the spec names, which a later student's variant may draw."""
        named = (self.name(path) for path in named_files(self.spec) if path.is_file())
        inside = (name for name in named if not name.startswith("../"))
        return {name: (self.root / name).read_bytes() for name in sorted({self.name(self.spec), *names, *inside})}

    def are(self, stored: Mapping[str, bytes]) -> bool:
        return all((path := self.root / name).is_file() and path.read_bytes() == stored[name] for name in stored)


@contextmanager
def unpacked(record: ExamRecord, edition: int) -> Iterator[SpecFiles]:
    """An edition's files, in a folder that is removed afterwards."""
    with TemporaryDirectory(prefix="workings-") as temporary:
        root = Path(temporary).resolve()
        for name, content in record.spec_files(edition).items():
            if not (path := (root / name).resolve()).is_relative_to(root):
                raise record.refusal("this record is damaged: a file of its spec lies outside the spec's folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        yield SpecFiles(root / record.editions()[edition], root)
