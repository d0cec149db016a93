"""Checking specs' answers against their `expect` and their stored solutions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from runner.reading.errors import Place, SpecError
from runner.services import finding
from runner.services.copies import Copy
from runner.services.loading import varies
from runner.services.reporting import Reporter
from runner.services.solving import solved
from runner.services.workers import each
from runner.services.writing import write_all
from runner.solutions import comparing, stored
from runner.solutions.expecting import contradictions
from runner.solutions.solution import SolvedSpec, record
from runner.spec.model import Spec


class _Case(NamedTuple):
    path: Path
    variant: str
    how_to_accept: str


@dataclass
class CheckResult:
    """What was found in one variant of one spec."""

    path: Path
    failures: list[tuple[Place, str]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: SpecError | None = None
    """Why it could not be checked at all."""


def check(
    specs: Sequence[Path],
    variant: str,
    copies: Sequence[Copy],
    accept: bool,
    how_to_accept: Callable[[Path], str],
    reporter: Reporter,
) -> Iterator[CheckResult]:
    """Checks the `copies` of each spec that has variants, or else its one `variant`. A broken spec is named once.

    `accept` stores the answers. `how_to_accept` gives the command that does so for a spec, to be quoted in advice.
    """
    cases = [
        _Case(path, name, how_to_accept(path))
        for path in specs
        for name in ([copy.variant for copy in copies] if copies and varies(path) else [variant])
    ]
    broken: set[Path] = set()
    for case, outcome in each(partial(_check, accept=accept, checked=frozenset(specs)), cases, reporter):
        if not isinstance(outcome, SpecError):
            yield outcome
        elif case.path not in broken:
            broken.add(case.path)
            yield CheckResult(case.path, error=outcome)


def _check(case: _Case, reporter: Reporter, accept: bool, checked: frozenset[Path]) -> CheckResult:
    path = case.path
    spec, solution = solved(path, case.variant, reporter)
    target = finding.solution_path(path, spec.variant)
    for other in _namesakes(path):
        message = f"this spec and {other.name} would share {target.name}; rename one"
        if accept or other in checked:
            raise SpecError(Place(str(path)), message)
        reporter.warn(f"{Place(str(path))}: warning: {message}")
    name = str(path) if spec.variant is None else f"{path}, variant {spec.variant}"
    result = CheckResult(path, _against_expect(name, spec, solution))
    changes = _against_stored(name, target, spec, solution, accept) if target.exists() else None
    if accept and result.failures:
        result.notes.append(
            f"{name}: not accepted, as an answer contradicts its 'expect'; mend the spec or the 'expect'"
        )
    elif accept:
        content = stored.dump(spec.title, record(solution), whole=True)
        if not target.is_file() or target.read_bytes() not in (content, stored.dump(spec.title, record(solution))):
            write_all({target: content})
            result.notes += [*(text for _, text in changes or ()), f"wrote {target}"]
    elif changes:
        result.failures += changes
        result.notes.append(f"{name}: if the new answers are right, run: {case.how_to_accept}")
    elif changes is None and not any(part.question.expect for part in spec.parts):
        message = f"{name}: nothing to check against; read the answers, then run: {case.how_to_accept}"
        result.failures.append((Place(str(path)), message))
    return result


def _namesakes(spec: Path) -> list[Path]:
    """The other specs in its folder that differ from it only in their ending."""
    alike = (path for path in sorted(spec.parent.iterdir()) if path.stem == spec.stem)
    return [path for path in alike if path.suffix.lower() in finding.SPEC_ENDINGS and not path.samefile(spec)]


def _against_expect(name: str, spec: Spec, solution: SolvedSpec) -> list[tuple[Place, str]]:
    return [
        (place, f"{name}, question {label}: {message} (line {place.line})")
        for label, place, message in contradictions(spec, solution)
    ]


def _against_stored(name: str, target: Path, spec: Spec, solution: SolvedSpec, accept: bool) -> list[tuple[Place, str]]:
    try:
        old = stored.read(target)
    except SpecError as error:
        if accept and not isinstance(error, stored.NewerFormat):
            return []  # accepting is how a damaged file is mended
        raise
    places = {part.label: part.place for part in spec.parts}
    whole = spec.keys.key_place("problems" if spec.is_paper else "questions")
    return [
        (places.get(label, whole), f"{name}{label and f', question {label}'}: {change}")
        for label, change in comparing.changes(old, record(solution))
    ]


def orphans(paths: Sequence[Path]) -> list[CheckResult]:
    """A failure for each stored solution in these folders whose spec is gone."""
    folders = [path for path in paths if path.is_dir()]
    owned = {finding.solution_path(spec) for folder in folders for spec in finding.below(folder, finding.SPEC_ENDINGS)}
    solutions = {path for folder in folders for path in finding.below(folder, (finding.SOLUTION_ENDING,))}
    gone = sorted(path for path in solutions if not owned & {path, finding.first_solution(path)})
    message = "its spec is gone; delete this file, or rename it to match the spec"
    return [CheckResult(path, [(Place(str(path)), f"{path}: {message}")]) for path in gone]
