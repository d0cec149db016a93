"""Which variants a command is to make, and what their files are called."""

import re
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from renderers.frozen import frozen
from runner.cli import UsageError
from runner.cli.batch import telling_warnings
from runner.reading.errors import Faults, has_control, quoted
from runner.services.loading import varies
from runner.spec.keys import FIRST_VARIANT

MOST_VARIANTS = 10_000
_LONGEST_NAME = 100
"""In bytes, which leaves room for the endings."""
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@frozen
class Copy:
    variant: str = FIRST_VARIANT
    student: str = ""
    """The name to print on the sheet."""
    left_out: frozenset[str] = frozenset()
    """The labels of the questions that a practice page must not hold."""

    @property
    def stem(self) -> str:
        return file_stem(self.variant)


def file_stem(name: str) -> str:
    """A name for a file that stays in its folder, is not hidden, and is allowed on Windows."""
    stem = re.sub(r"[^\w @+,.=()'-]|^[. -]|[. ]$", "_", unicodedata.normalize("NFC", name))
    stem = stem.encode()[:_LONGEST_NAME].decode(errors="ignore")
    return f"_{stem}" if _DEVICES.fullmatch(stem) or not stem else stem


def _name(text: str) -> str:
    name = unicodedata.normalize("NFC", text.strip())
    if not name or has_control(name) or "\n" in name:
        raise ArgumentTypeError("a variant's name is some text on one line")
    return name


class Numbered(list[str]):
    """The names 1 to N, where only N was given."""


def _names(text: str) -> list[str]:
    if not re.fullmatch(r"\s*[-+]?[0-9]+\s*", text):
        return [_name(name) for name in text.strip().removesuffix(",").split(",")]
    if len(text) > 20 or not 1 <= int(text) <= MOST_VARIANTS:
        raise ArgumentTypeError(f"give a number from 1 to {MOST_VARIANTS:,}, or names with commas, such as {text},")
    return Numbered(str(number) for number in range(1, int(text) + 1))


def arguments(parser: ArgumentParser, several: bool = False) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--variant", type=_name, metavar="NAME", help=f"which variant, if the spec has them (default: {FIRST_VARIANT})")
    if several:
        add("--variants", type=_names, metavar="N", help="the variants 1 to N, or those named, such as A,B,C")
        add("--roster", type=Path, metavar="FILE", help="a variant for each student in a class list")


def one(options: Namespace) -> str:
    return str(options.variant or FIRST_VARIANT)


def several(options: Namespace) -> list[Copy]:
    """Empty unless `--variants` or `--roster` is given."""
    if options.roster:
        with telling_warnings():
            return _roster(options.roster)
    owners = _Owners()
    for name in options.variants or ():
        if clash := owners.clash(name):
            raise UsageError(f"--variants: {clash}")
    return [Copy(name) for name in options.variants or ()]


def for_spec(path: Path, options: Namespace, chosen: list[Copy]) -> list[str]:
    """The variants to make of one spec, where `chosen` is what `several` gave."""
    return [copy.variant for copy in chosen] if chosen and varies(path) else [one(options)]


def _roster(path: Path) -> list[Copy]:
    from runner.reading.rosters import read_roster

    students = read_roster(path)
    owners = _Owners()
    with Faults() as faults:
        for student in students:
            if clash := owners.clash(student.id):
                faults.add(student.place, clash)
    return [Copy(student.id, student.name) for student in students]


class _Owners:
    """Names that differ only in letter case share a file on Windows and macOS."""

    def __init__(self) -> None:
        self._by_stem: dict[str, str] = {}

    def clash(self, name: str) -> str | None:
        stem = file_stem(name).casefold()
        if stem == "index" or stem.endswith(".questions"):
            return f"{quoted(name)} would take the file of the index or of a sheet; choose another"
        if stem not in self._by_stem:
            self._by_stem[stem] = name
            return None
        other = self._by_stem[stem]
        if other == name:
            return f"{quoted(name)} is given twice; remove one"
        return f"{quoted(name)} and {quoted(other)} would share a file; change one"
