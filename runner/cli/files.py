"""Finding specs, and writing files so that none is ever left half written."""

import os
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from runner.reading.errors import Place, SpecError

SPEC_ENDINGS = (".yaml", ".yml")
SOLUTION_ENDING = ".solution.json"


@dataclass(frozen=True)
class Found:
    path: Path
    name: str
    """Its path below the folder that was searched, without the ending. It names the outputs."""


def below(folder: Path, endings: tuple[str, ...]) -> Iterator[Path]:
    """Files by name, each folder's own first. Hidden files and folders are skipped."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        yield from (Path(parent, name) for name in sorted(files) if name.lower().endswith(endings) and name[0] != ".")


def find_specs(paths: Sequence[Path]) -> list[Found]:
    """A path that is not a folder is taken to be a spec; if it is missing, loading it will say so."""
    found: dict[str, Found] = {}
    for path in paths:
        for spec in below(path, SPEC_ENDINGS) if path.is_dir() else [path]:
            name = spec.relative_to(path).with_suffix("").as_posix() if spec != path else spec.stem
            found.setdefault(os.path.abspath(spec), Found(spec, name))
    return list(found.values())


def solution_path(spec: Path) -> Path:
    return spec.with_name(spec.stem + SOLUTION_ENDING)


def write_all(files: Mapping[Path, bytes | Path]) -> None:
    """Writes each file, or copies it from a path. None takes its place until all are safely on disk."""
    drafts: dict[Path, Path] = {}
    target = Path()
    try:
        for target, content in files.items():
            if target.is_dir():
                raise IsADirectoryError(0, "a folder has that name")
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = draft = target.with_name(f".workings-{os.getpid()}-{len(drafts)}.tmp")
            if isinstance(content, Path):
                shutil.copyfile(content, draft)
            else:
                draft.write_bytes(content)
        for target, draft in drafts.items():
            draft.replace(target)
    except OSError as error:
        raise SpecError(Place(str(target)), f"cannot write this file: {error.strerror}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
