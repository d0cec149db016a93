"""Drawing an exam's papers so that no two are the same, as far as the spec's draws allow."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count, cycle, islice
from typing import TypeVar

from runner.exams.freezing import Rubrics, digest_of, freeze
from runner.exams.rows import FrozenPaper
from runner.reading.errors import SpecError, gathered_warnings
from runner.services.exams.spec_files import SpecFiles
from runner.services.loading import load
from runner.services.reporting import Reporter
from runner.services.workers import each
from runner.spec.keys import FIRST_VARIANT

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_TRIES_FOR_EACH_PAPER = 10
"""If k papers are known and one more exists, 10·k draws in a row miss it less than once in 1,000 times."""
_SMALLEST_ROUND = 30


def all_of(
    job: Callable[[Item, Reporter], Outcome], items: Sequence[Item], reporter: Reporter
) -> Iterator[tuple[Item, Outcome]]:
    """Like `each`, but the first error ends the work."""
    for item, outcome in each(job, items, reporter):
        if isinstance(outcome, SpecError):
            raise outcome
        yield item, outcome


def frozen_papers(
    files: SpecFiles, variants: Sequence[str], read: set[str], reporter: Reporter, rubrics: Rubrics | None = None
) -> Iterator[FrozenPaper]:
    """The names of the files that they read are added to `read`. Each different warning is reported once."""
    said: set[str] = set()
    for _, (paper, names, warnings) in all_of(partial(_frozen, files=files, rubrics=rubrics), variants, reporter):
        read |= names
        for warning in (text for text in warnings if text not in said):
            reporter.warn(warning)
        said.update(warnings)
        yield paper


def _frozen(
    variant: str, reporter: Reporter, files: SpecFiles, rubrics: Rubrics | None
) -> tuple[FrozenPaper, set[str], list[str]]:
    with gathered_warnings() as warnings:
        spec = load(files.spec, variant=variant or FIRST_VARIANT)
        paper = freeze(spec, files.root, rubrics)
    return paper, files.names(spec), warnings


def other_variants(files: SpecFiles, names: Sequence[str], taken: set[str], reporter: Reporter) -> dict[str, str]:
    """For each name whose paper was somebody else's, a variant such as `s1001~2` with a paper of its own.

    `taken` has the digests of the papers so far. A name is left out if the draws seem to allow no further paper.
    """
    found: dict[str, str] = {}
    tries = {name: count(2) for name in names}
    in_vain = 0
    while (left := [name for name in names if name not in found]) and in_vain < _TRIES_FOR_EACH_PAPER * len(taken):
        owners = {f"{name}~{next(tries[name])}": name for name in islice(cycle(left), max(len(left), _SMALLEST_ROUND))}
        for variant, digest in all_of(partial(_digest, files=files), list(owners), reporter):
            if digest in taken:
                in_vain += 1
            elif owners[variant] not in found:
                found[owners[variant]] = variant
                taken.add(digest)
                in_vain = 0
    return found


def _digest(variant: str, reporter: Reporter, files: SpecFiles) -> str:
    with gathered_warnings():
        return digest_of(load(files.spec, variant=variant))
