"""`workings check`"""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from runner.cli import UsageError, copies, files
from runner.cli.batch import complain, each, say, solved
from runner.cli.passed_over import tell_of_missed_specs
from runner.exercise.prose import counted
from runner.reading.errors import Place, SpecError
from runner.solutions import comparing, stored
from runner.solutions.expecting import contradictions
from runner.solutions.solution import SolvedSpec, record
from runner.spec.model import Spec


class Case(NamedTuple):
    path: Path
    variant: str


@dataclass
class CheckResult:
    failures: list[tuple[Place, str]] = field(default_factory=list)
    """Each with the place to annotate."""
    notes: list[str] = field(default_factory=list)


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a spec, or a folder of them")
    parser.add_argument(
        "--accept", action="store_true", help="store the answers in STEM.solution.json beside each spec"
    )
    copies.arguments(parser, several=True)


def main(options: Namespace) -> int:
    tell_of_missed_specs(options.paths)
    specs = [found.path for found in files.find_specs(options.paths)]
    orphans = _orphans(options.paths)
    if not specs and not orphans:
        raise UsageError(f"no *.yaml or *.yml file in {', '.join(map(str, options.paths))}")
    chosen = copies.several(options)
    cases = [Case(path, variant) for path in specs for variant in copies.for_spec(path, options, chosen)]
    check = partial(_check, accept=options.accept, checked=frozenset(specs), flags=_flags(options))
    status = 0
    failing: set[Path] = set()
    broken: set[Path] = set()
    for case, outcome in each(check, cases):
        if not isinstance(outcome, SpecError):
            status = max(status, _report(outcome))
            failing |= {case.path} if outcome.failures else set()
        elif case.path not in broken:
            complain(outcome)
            _annotate(outcome.faults)
            status = max(status, outcome.status)
            broken.add(case.path)
    failed = len(failing | broken)
    for path in orphans:
        message = f"{path}: its spec is gone; delete this file, or rename it to match the spec"
        status = max(status, _report(CheckResult([(Place(str(path)), message)])))
    strays = f", {counted(len(orphans), 'solution')} without a spec" if orphans else ""
    failures = f", {failed} failed" if failed else ""
    variants = f" in {counted(len(chosen), 'variant')}" if chosen else ""
    say(f"{counted(len(specs), 'spec')} checked{variants}: {len(specs) - failed} passed{failures}{strays}")
    return status


def _flags(options: Namespace) -> str:
    """Those that chose the variants, to repeat in a command that is printed."""
    if options.roster:
        return f" --roster {files.as_argument(options.roster)}"
    if names := options.variants:
        if names == [str(number) for number in range(1, len(names) + 1)]:
            return f" --variants {len(names)}"
        listed = ",".join(names) if len(names) > 1 else f"{names[0]},"  # without a comma, a number is a count
        return f" --variants {files.as_argument(listed)}"
    return f" --variant {files.as_argument(options.variant)}" if options.variant else ""


def _check(case: Case, accept: bool, checked: frozenset[Path], flags: str) -> CheckResult:
    path = case.path
    spec, solution = solved(path, case.variant)
    target = files.solution_path(path, spec.variant)
    for rival in _rivals(path):
        message = f"this spec and {rival.name} would share {target.name}; rename one"
        if accept or rival in checked:
            raise SpecError(Place(str(path)), message)
        complain(f"{Place(str(path))}: warning: {message}")
    name = str(path) if spec.variant is None else f"{path}, variant {spec.variant}"
    verdict = CheckResult(_against_expect(name, spec, solution))
    accepting = f"workings check --accept {files.as_argument(path)}{flags}"
    changes = _against_stored(name, target, spec, solution, accept) if target.exists() else None
    if accept and verdict.failures:
        verdict.notes.append(
            f"{name}: not accepted, as an answer contradicts its 'expect'; mend the spec or the 'expect'"
        )
    elif accept:
        content = stored.dump(spec.title, record(solution), whole=True)
        if not target.is_file() or target.read_bytes() not in (content, stored.dump(spec.title, record(solution))):
            files.write_all({target: content})
            verdict.notes += [*(text for _, text in changes or ()), f"wrote {target}"]
    elif changes:
        verdict.failures += changes
        verdict.notes.append(f"{name}: if the new answers are right, run: {accepting}")
    elif changes is None and not any(part.question.expect for part in spec.parts):
        message = f"{name}: nothing to check against; read the answers, then run: {accepting}"
        verdict.failures.append((Place(str(path)), message))
    return verdict


def _rivals(spec: Path) -> list[Path]:
    """The other specs in its folder that differ from it only in their ending."""
    namesakes = (path for path in sorted(spec.parent.iterdir()) if path.stem == spec.stem)
    return [path for path in namesakes if path.suffix.lower() in files.SPEC_ENDINGS and not path.samefile(spec)]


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


def _orphans(paths: list[Path]) -> list[Path]:
    folders = [path for path in paths if path.is_dir()]
    owned = {files.solution_path(spec) for folder in folders for spec in files.below(folder, files.SPEC_ENDINGS)}
    solutions = {path for folder in folders for path in files.below(folder, (files.SOLUTION_ENDING,))}
    return sorted(path for path in solutions if not owned & {path, files.first_solution(path)})


def _report(verdict: CheckResult) -> int:
    for text in [*(text for _, text in verdict.failures), *verdict.notes]:
        say(text)
    _annotate(verdict.failures)
    return int(bool(verdict.failures))


def _annotate(failures: list[tuple[Place, str]]) -> None:
    """Under GitHub Actions, marks each place in the pull request. GitHub shows few marks, so a place gets one."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    grouped: dict[Place, list[str]] = {}
    for place, text in failures:
        grouped.setdefault(place, []).append(text)
    for place, texts in grouped.items():
        path = Path(place.file).absolute()
        root = Path(os.environ.get("GITHUB_WORKSPACE", ".")).absolute()
        file = _encoded((path.relative_to(root) if path.is_relative_to(root) else path).as_posix(), ":,")
        message = _encoded("\n".join(texts))
        say(f"::error file={file},line={place.line},col={place.column}::{message}")


def _encoded(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in text)
