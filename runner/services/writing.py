"""Writing files so that none is ever left half written."""

import os
import shutil
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from runner.reading.errors import Place, SpecError
from runner.services.signals import uninterrupted


def write_all(files: Mapping[Path, bytes | Path]) -> None:
    """Writes each file, or copies it from a path. If one cannot be written, all stay as they were."""
    files = {target: content for target, content in files.items() if not _already_has(target, content)}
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


def _already_has(target: Path, content: bytes | Path) -> bool:
    """After an edit, most figures are as they were."""
    with suppress(OSError):
        return isinstance(content, bytes) and target.lstat().st_size == len(content) and target.read_bytes() == content
    return False


def _beside(target: Path, mark: str) -> Path:
    return target.parent / f".workings-{os.getpid()}-{threading.get_native_id()}-{mark}.tmp"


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
