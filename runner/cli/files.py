"""Finding specs, and writing files so that none is ever left half written."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from renderers.frozen import frozen
from runner.cli.copies import file_stem
from runner.cli.signals import uninterrupted
from runner.reading.errors import Place, SpecError
from runner.spec.keys import FIRST_VARIANT

SPEC_ENDINGS = (".yaml", ".yml")
SOLUTION_ENDING = ".solution.json"
VARIANTS_ENDING = ".variants"


@frozen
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


def solution_path(spec: Path, variant: str | None = None) -> Path:
    """The first variant's solution lies beside the spec, and the others' in a folder there."""
    if variant in (None, FIRST_VARIANT):
        return spec.with_name(spec.stem + SOLUTION_ENDING)
    return spec.with_name(spec.stem + VARIANTS_ENDING) / (file_stem(str(variant)) + SOLUTION_ENDING)


def first_solution(solution: Path) -> Path:
    """For the solution of any variant, where that of the first lies."""
    folder = solution.parent
    return folder.with_name(folder.stem + SOLUTION_ENDING) if folder.suffix == VARIANTS_ENDING else solution


def as_argument(path: Path | str) -> str:
    """A path as it must be typed at this platform's prompt."""
    text = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    if sys.platform == "win32":  # double quotes suit both cmd and PowerShell, and no file's name holds one
        return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'
    return shlex.quote(text)


def write_all(files: Mapping[Path, bytes | Path]) -> None:
    """Writes each file, or copies it from a path. If one cannot be written, all stay as they were."""
    drafts = {target: _beside(target, f"new-{i}") for i, target in enumerate(files)}
    backups = {target: _beside(target, f"old-{i}") for i, target in enumerate(files) if os.path.lexists(target)}
    replaced = []
    with uninterrupted():
        try:
            for target, content in files.items():
                _draft(target, drafts[target], content)
            for target, backup in backups.items():
                shutil.copy2(target, backup, follow_symlinks=False)
            for target, draft in drafts.items():
                draft.replace(target)
                replaced.append(target)
        except OSError as error:
            _undo(replaced, backups)
            advice = "; if another program has it open, close it there" * isinstance(error, PermissionError)
            raise SpecError(Place(str(target)), f"cannot write this file: {error.strerror or error}{advice}") from None
        finally:
            for leftover in (*drafts.values(), *backups.values()):
                with suppress(OSError):
                    leftover.unlink()


def _beside(target: Path, mark: str) -> Path:
    return target.parent / f".workings-{os.getpid()}-{mark}.tmp"


def _draft(target: Path, draft: Path, content: bytes | Path) -> None:
    if target.is_dir():
        raise IsADirectoryError(0, "a folder has that name")
    target.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, Path):
        shutil.copyfile(content, draft)
    else:
        draft.write_bytes(content)


def _undo(replaced: list[Path], backups: dict[Path, Path]) -> None:
    for target in replaced:
        with suppress(OSError):
            if target in backups:
                backups[target].replace(target)
            else:
                target.unlink()
