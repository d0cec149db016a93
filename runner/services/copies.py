"""Which variants to make, and what their files are called."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from renderers.frozen import frozen
from runner.reading.errors import Faults, quoted
from runner.services.reporting import Reporter, UsageError
from runner.spec.keys import FIRST_VARIANT

_LONGEST_NAME = 100
"""In bytes, which leaves room for the endings."""
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


@frozen
class Copy:
    """One variant of a document, perhaps for one student."""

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


def file_stems(students: Sequence[str]) -> dict[str, str]:
    """The name of each student's file. Ids that would share a file, as `a/b` and `a:b` do, each get a suffix."""
    stems = {student: file_stem(student) for student in students}
    namesakes = Counter(stem.casefold() for stem in stems.values())
    return {
        student: stem + f"~{hashlib.sha256(student.encode()).hexdigest()[:8]}" * (namesakes[stem.casefold()] > 1)
        for student, stem in stems.items()
    }


def named_copies(names: Sequence[str]) -> list[Copy]:
    """A copy for each variant. Raises `UsageError` if two would share a file."""
    for clash in filter(None, _clashes(names)):
        raise UsageError(f"--variants: {clash}")
    return [Copy(name) for name in names]


def roster_copies(path: Path, reporter: Reporter) -> list[Copy]:
    """A copy for each student in a class list, whose id names the variant."""
    from runner.reading.rosters import read_roster

    with reporter.passing_on_warnings(), Faults() as faults:
        students = read_roster(path)
        for student, clash in zip(students, _clashes([each.id for each in students]), strict=True):
            if clash:
                faults.add(student.place, clash)
    return [Copy(student.id, student.name) for student in students]


def _clashes(names: Sequence[str]) -> Iterator[str]:
    """For each variant, why it cannot have its file, or nothing. Windows and macOS ignore letter case."""
    first_with: dict[str, int] = {}
    for i, name in enumerate(names):
        stem = file_stem(name).casefold()
        first = first_with.setdefault(stem, i)
        if stem == "index" or stem.endswith(".questions"):
            yield f"{quoted(name)} would take the file of the index or of a sheet; choose another"
        elif names[first] != name:
            yield f"{quoted(name)} and {quoted(names[first])} would share a file; change one"
        else:
            yield "" if first == i else f"{quoted(name)} is given twice; remove one"
