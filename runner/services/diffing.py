"""Finding which answers differ between two specs, solutions or folders."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from runner.basics.grouping import grouped
from runner.reading.errors import SpecError
from runner.services import finding
from runner.services.copies import Copy
from runner.services.loading import varies
from runner.services.reporting import Reporter, UsageError
from runner.services.solving import solved
from runner.services.workers import each
from runner.solutions import comparing, stored
from runner.solutions.solution import record
from runner.spec.keys import FIRST_VARIANT

Differences = dict[str, list[tuple[str, str]]]
"""For each spec that differs, its changes by question; a change to the whole spec has no label."""


class _FilePair(NamedTuple):
    """Two files to compare. One is missing where a spec was added or removed."""

    name: str
    old: Path | None
    new: Path | None
    variant: str = FIRST_VARIANT


def diff(
    before: Path, after: Path, one: str | None, copies: Sequence[Copy], reporter: Reporter
) -> tuple[Differences, list[SpecError]]:
    """Compares the variant `one` or each of the `copies`. The errors, one for a file, have been reported too."""
    several = [copy.variant for copy in copies]
    pairs = [each for pair in _pairs(before, after) for each in _variants(pair, one, several)]
    sources = dict.fromkeys((path, pair.variant) for pair in pairs for path in (pair.old, pair.new) if path)
    answers = {}
    errors: dict[Path, SpecError] = {}
    for source, outcome in each(_answers, list(sources), reporter):
        if not isinstance(outcome, SpecError):
            answers[source] = outcome
        elif errors.setdefault(source[0], outcome) is outcome:
            reporter.warn(outcome)
    report: Differences = {}
    for name, old, new, variant in pairs:
        if not old or not new:
            report[name] = [("", "new spec" if new else "spec removed")]
        elif (old, variant) not in answers or (new, variant) not in answers:
            report[name] = [("", "could not be compared")]
        elif changes := comparing.changes(answers[old, variant], answers[new, variant]):
            report[name] = changes
    return report, list(errors.values())


def _variants(pair: _FilePair, one: str | None, several: list[str]) -> list[_FilePair]:
    """The pair in each variant to compare. Where none is asked for, that is the one that a solution file holds."""
    if not pair.old or not pair.new:
        return [pair]
    sides = [pair.old, pair.new]

    def in_variant(variant: str, name: str) -> _FilePair:
        return _FilePair(name, _file_for(sides[0], variant), _file_for(sides[1], variant), variant)

    stored_variants = [variant for path in sides if _is_solution(path) and (variant := _variant_in(path))]
    if several and (stored_variants or any(varies(path) for path in sides if not _is_solution(path))):
        return [in_variant(variant, f"{pair.name}, variant {variant}") for variant in several]
    if one:
        return [in_variant(one, pair.name)]
    return [pair._replace(variant=stored_variants[0])] if stored_variants else [pair]


def _is_solution(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _variant_in(solution: Path) -> str | None:
    with suppress(SpecError):
        return stored.read(solution).variant
    return None


def _file_for(path: Path, variant: str) -> Path:
    """The file to read for a variant: for B, `a.solution.json` gives `a.variants/B.solution.json`."""
    if not _is_solution(path) or _variant_in(path) in (None, variant):
        return path
    first = finding.first_solution(path)
    return finding.solution_path(first.with_name(f"{_stem(first)}.yaml"), variant)


def _stem(path: Path) -> str:
    return path.name.removesuffix(
        finding.SOLUTION_ENDING if path.name.endswith(finding.SOLUTION_ENDING) else path.suffix
    )


def _contents(folder: Path) -> dict[str, list[Path]]:
    """A folder's files by name, without the ending. A solution file counts only where it has no spec."""

    def by_name(files: Iterable[Path]) -> dict[str, list[Path]]:
        return grouped((file.relative_to(folder).with_name(_stem(file)).as_posix(), file) for file in files)

    solutions = finding.below(folder, (finding.SOLUTION_ENDING,))
    firsts = (file for file in solutions if finding.first_solution(file) == file)
    found = by_name(firsts) | by_name(finding.below(folder, finding.SPEC_ENDINGS))
    return found or by_name(finding.below(folder, (".json",)))  # from `run -f json`


def _pairs(old: Path, new: Path) -> list[_FilePair]:
    for path in (old, new):
        if not path.exists():
            raise UsageError(f"there is no file or folder {path}")
    if not old.is_dir() and not new.is_dir():
        return [_FilePair(new.name, old, new)]
    if not old.is_dir():
        return _matched(_stem(old), [old], _namesakes(old, new))
    if not new.is_dir():
        return _matched(_stem(new), _namesakes(new, old), [new])
    before, after = _contents(old), _contents(new)
    if not before and not after:
        raise UsageError(f"no spec or *{finding.SOLUTION_ENDING} file in {old} or {new}")
    return [pair for key in sorted(before | after) for pair in _matched(key, before.get(key, []), after.get(key, []))]


def _namesakes(file: Path, folder: Path) -> list[Path]:
    found = _contents(folder).get(_stem(file), [])
    return [other for other in found if other.name == file.name] or found


def _matched(key: str, before: list[Path], after: list[Path]) -> list[_FilePair]:
    """The ending may change, unless it is all that tells two specs apart, as with `x.yaml` beside `x.yml`."""
    if len(before) == len(after) == 1:
        return [_FilePair(Path(key).with_name(after[0].name).as_posix(), before[0], after[0])]
    old = {path.name: path for path in before}
    new = {path.name: path for path in after}
    solution = next((path for path in before if _is_solution(path)), None)
    if solution and after:
        old = dict.fromkeys(new, solution)
    return [_FilePair(Path(key).with_name(name).as_posix(), old.get(name), new.get(name)) for name in sorted(old | new)]


def _answers(source: tuple[Path, str], reporter: Reporter) -> stored.StoredSolution:
    path, variant = source
    return stored.read(path) if _is_solution(path) else record(solved(path, variant, reporter)[1])
