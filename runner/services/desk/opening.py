"""What a server needs to know to serve an exam's desk."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from runner.exams.record import ExamRecord
from runner.services.desk.desk_file import DeskFile
from runner.services.exams.staff import staff_name

LOOPBACK = "127.0.0.1"


class Desk(NamedTuple):
    folder: Path
    title: str
    code: str
    file: DeskFile
    secrets: dict[str, str]
    """Each grader's, by name. No other opens the desk."""


class DeskAddress(NamedTuple):
    listen: str = LOOPBACK
    port: int | None = None
    """None for the one that was used last time or, if that is taken, any."""
    url: str = ""
    """What graders reach the desk at, if that is not where it listens, as behind a proxy."""


Serve = Callable[[Desk, DeskAddress, Callable[[dict[str, str]], None]], None]
"""Serves until it is stopped. Once it listens, it calls the function with each grader's link."""


def open_desk(folder: Path, graders: Sequence[str] = (), new_links: bool = False) -> Desk:
    names = [*map(staff_name, graders)] or [staff_name()]
    with ExamRecord(folder) as record:
        file = DeskFile(folder)
        secrets = {name: file.secret(name, new_links) for name in dict.fromkeys(names)}
        return Desk(folder, record.setting("title"), record.setting("code"), file, secrets)
