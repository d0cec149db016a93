"""How a service tells its caller what is happening, since it never prints."""

from collections.abc import Iterator
from contextlib import contextmanager

from runner.reading.errors import SpecError, gathered_warnings


class UsageError(Exception):
    """A request cannot be carried out as it was made, and no place in a file is to blame."""


class Reporter:
    """The base class shows nothing. A front end overrides the methods, and escapes the text, which may be a user's."""

    def say(self, text: str) -> None:
        """Something was done, as in "wrote out/exam.pdf"."""

    def warn(self, problem: str | SpecError) -> None:
        """A warning, or an error that does not stop the rest of the work."""

    def status(self, text: str) -> None:
        """What is being worked on. Each text replaces the last, and an empty one clears it."""

    def progress(self, done: int, total: int) -> None:
        """How many items of a batch are finished, from 0 up to `total`."""

    @contextmanager
    def passing_on_warnings(self) -> Iterator[None]:
        """When the block ends, reports each different warning about a spec that arose in it."""
        warnings: list[str] = []
        try:
            with gathered_warnings() as warnings:
                yield
        finally:
            self.status("")
            for warning in warnings:
                self.warn(warning)


class Noting(Reporter):
    """Passes everything on to another reporter, and adds each warning and error to a list."""

    def __init__(self, reporter: Reporter, problems: list[str | SpecError]) -> None:
        self._reporter = reporter
        self._problems = problems

    def say(self, text: str) -> None:
        self._reporter.say(text)

    def warn(self, problem: str | SpecError) -> None:
        self._problems.append(problem)
        self._reporter.warn(problem)

    def status(self, text: str) -> None:
        self._reporter.status(text)

    def progress(self, done: int, total: int) -> None:
        self._reporter.progress(done, total)
