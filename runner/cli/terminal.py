"""Printing what the services report."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

from runner.reading.errors import SpecError, printable
from runner.services.reporting import Reporter

_BAR_WIDTH = 20


class Terminal(Reporter):
    """Results go to standard output, and problems to standard error. So does the status, as one line, at a terminal."""

    _shows_status = False

    def say(self, text: str) -> None:
        self.status("")
        print(printable(text), flush=True)

    def warn(self, problem: str | SpecError) -> None:
        self.status("")
        print(printable(str(problem)), file=sys.stderr, flush=True)

    def status(self, text: str) -> None:
        if (text or self._shows_status) and sys.stderr.isatty() and os.environ.get("TERM") != "dumb":
            line = printable(text)[: shutil.get_terminal_size().columns - 1]
            print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)
            self._shows_status = bool(text)

    def progress(self, done: int, total: int) -> None:
        bar = "#" * (_BAR_WIDTH * done // max(total, 1))
        self.status(f"[{bar:.<{_BAR_WIDTH}}] {done} of {total} done" if done < total and total > 1 else "")


terminal = Terminal()


def as_argument(path: Path | str) -> str:
    """A path as it must be typed at this platform's prompt."""
    text = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    if sys.platform == "win32":  # double quotes suit both cmd and PowerShell, and no file's name holds one
        return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'
    return shlex.quote(text)
