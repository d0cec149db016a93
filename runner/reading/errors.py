"""Places in a user's file, and the errors that point at them."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import field
from itertools import islice
from pathlib import Path
from typing import TypeVar

from renderers.frozen import frozen
from runner.reading.likeness import appearance, difference

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_EXCERPT_WIDTH = 100
_MOST_SHOWN = 50

T = TypeVar("T")
R = TypeVar("R")


def printable(text: str) -> str:
    """The text with its control characters written as escapes, so that a terminal does not act on them."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


@frozen
class Place:
    """A line and column in a user's file, counted from 1. The line is 0 in a file with no lines, like a database."""

    file: str
    line: int = 1
    column: int = 1
    text: str = field(default="", compare=False, repr=False)
    """The whole file, where an excerpt can be shown."""
    folder: Path = field(default=Path(), compare=False, repr=False)
    """The folder in which to look for files that this file names."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file

    def excerpt(self) -> str:
        """The line, with a caret under the column."""
        lines = self.text.split("\n", self.line)
        if len(lines) < self.line or not lines[self.line - 1].strip():
            return ""
        start = max(0, self.column - _EXCERPT_WIDTH + 20)
        line = lines[self.line - 1][start : start + _EXCERPT_WIDTH].replace("\t", " ")
        indent = " " * len(printable(line[: self.column - 1 - start]))
        return f"\n  {self.line} | {line}\n  {' ' * len(str(self.line))} | {indent}^"


class SpecError(Exception):
    """One or more mistakes in a spec, or in a file that goes with it."""

    status = 2

    def __init__(self, place: Place, message: str, *more: tuple[Place, str]) -> None:
        super().__init__(place, message, *more)
        self.faults = [(place, message), *more]

    def __str__(self) -> str:
        shown = [f"{place}: {message}{place.excerpt()}" for place, message in self.faults[:_MOST_SHOWN]]
        if len(self.faults) > _MOST_SHOWN:
            shown.append(f"{self.faults[_MOST_SHOWN][0]}: and {len(self.faults) - _MOST_SHOWN} more from here on")
        return printable("\n".join(shown))


class LimitError(SpecError):
    """A question needs more work than it may do. That says nothing about whether it has an answer."""

    status = 3


class SpecWarning(UserWarning):
    """A spec may not mean what it says. Its answer stands."""


def warn(place: Place, message: str) -> None:
    """May be called while loading or solving. The commands print each different warning once."""
    warnings.warn(printable(f"{place}: warning: {message}"), SpecWarning, stacklevel=2)


@contextmanager
def gathered_warnings() -> Iterator[list[str]]:
    """Collects the block's warnings unprinted. The list is filled when the block ends, even by an error."""
    texts: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SpecWarning)
        try:
            yield texts
        finally:
            texts += dict.fromkeys(str(each.message) for each in caught if each.category is SpecWarning)


def warn_again(texts: Iterable[str]) -> None:
    """Issues warnings that `gathered_warnings` held back."""
    for text in texts:
        warnings.warn(text, SpecWarning, stacklevel=2)


class Faults:
    """Gathers mistakes, so that a file's are reported together: `with Faults() as faults: ...`."""

    def __init__(self) -> None:
        self._found: list[tuple[Place, str]] = []
        self._error: type[SpecError] = SpecError

    def __enter__(self) -> "Faults":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, SpecError):
            self._keep(error)
        elif error is not None:
            return
        if self._found:
            files = {file: i for i, file in enumerate(dict.fromkeys(place.file for place, _ in self._found))}
            order = {fault: (files[fault[0].file], fault[0].line, fault[0].column) for fault in self._found}
            first, *rest = sorted(order, key=order.__getitem__)
            raise self._error(*first, *rest) from None

    def add(self, place: Place, message: str) -> None:
        self._found.append((place, message))

    @contextmanager
    def catch(self) -> Iterator[None]:
        try:
            yield
        except SpecError as error:
            self._keep(error)

    def _keep(self, error: SpecError) -> None:
        self._found += error.faults
        if error.status > self._error.status:
            self._error = type(error)


def read_each(items: Iterable[T], read: Callable[[T], R]) -> list[R]:
    """Like `map`, but it goes on after a `SpecError`, and raises one error with the mistakes of all the items."""
    found = []
    with Faults() as faults:
        for item in items:
            with faults.catch():
                found.append(read(item))
    return found


def quoted(text: str) -> str:
    return f"'{text if len(text) <= 60 else text[:57] + '...'}'".replace("\n", "\\n")


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in islice(known, 5000)}
    close = get_close_matches(name.casefold()[:100], folded, 1, likeness)
    return folded[close[0]] if close else None


def suggest(name: str, known: Iterable[str]) -> str:
    """The end of a sentence about an unknown name: the nearest known one, or the choices."""
    known = list(known)
    if twin := next((other for other in known if other != name and appearance(other) == appearance(name)), None):
        return f"did you mean {quoted(twin)}? They only look alike: {difference(name, twin)}"
    if close := nearest(name, known):
        return f"did you mean {quoted(close)}?"
    return choices(known)


def choices(known: list[str]) -> str:
    if not known:
        return "there are none to choose from"
    return "choose from " + ", ".join(known[:25]) + (", ..." if len(known) > 25 else "")


def has_control(text: str) -> bool:
    return _CONTROL.search(text) is not None
