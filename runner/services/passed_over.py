"""Naming what the search of a folder passes over, so that no response or spec is missed in silence."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from runner.reading.errors import Place
from runner.reading.other_formats import START_BYTES, other_format
from runner.services.finding import SPEC_ENDINGS
from runner.services.reporting import Reporter

_SYSTEM_FILES = ("._", "~$", ".~lock.", ".ds_store", ".git", "thumbs.db", "desktop.ini")
"""The starts of the names of files that systems and editors leave behind."""


def is_system_file(path: Path) -> bool:
    return path.name.lower().startswith(_SYSTEM_FILES)


def warn_of_missed_specs(paths: Sequence[Path], reporter: Reporter) -> None:
    """Data and images lie among specs, so only a name such as Notepad's `exam.yaml.txt` gets a warning."""
    endings = tuple(f"{ending}.txt" for ending in SPEC_ENDINGS)
    for folder in filter(Path.is_dir, paths):
        warn_of_passed_over(folder, lambda path: path.name.lower().endswith(endings), SPEC_ENDINGS, reporter)


def warn_of_passed_over(
    folder: Path, is_missed: Callable[[Path], bool], endings: tuple[str, ...], reporter: Reporter
) -> None:
    """`endings` are those of the files that the search takes. Hidden folders are not looked into."""

    def warn(path: Path, why: str) -> None:
        reporter.warn(f"{Place(str(path))}: warning: passed over: {why}")

    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for path in (Path(parent, name) for name in sorted(names)):
            if is_missed(path) and not is_system_file(path):
                warn(path, _why(path, endings))
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            warn(link, "this is a link to a folder; give it by name to have it searched")
    for error in errors:
        warn(Path(error.filename), f"cannot read this folder: {error.strerror}")


def _why(path: Path, endings: tuple[str, ...]) -> str:
    if path.name.lower().endswith(endings):
        return "this is hidden, or a stored solution; give it by name to have it read"
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                if message := other_format(file.read(START_BYTES)):
                    return message
    return f"its name ends in none of {', '.join(endings)}"
