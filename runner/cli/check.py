"""`workings check`"""

import os
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from runner.cli import UsageError, files
from runner.cli.batch import complain, each, say, solved
from runner.course import comparing, stored
from runner.course.expecting import contradictions
from runner.course.loading import Spec
from runner.course.solution import Solution, record
from runner.exercise.prose import counted
from runner.reading.errors import Place, SpecError


@dataclass
class Verdict:
    failures: list[tuple[Place, str]] = field(default_factory=list)
    """Each with the place to annotate."""
    notes: list[str] = field(default_factory=list)


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a spec, or a folder of them")
    parser.add_argument(
        "--accept", action="store_true", help="store the answers in STEM.solution.json beside each spec"
    )


def main(options: Namespace) -> int:
    specs = [found.path for found in files.find_specs(options.paths)]
    orphans = _orphans(options.paths)
    if not specs and not orphans:
        raise UsageError(f"no *.yaml or *.yml file in {', '.join(map(str, options.paths))}")
    status = failed = 0
    for _, outcome in each(partial(_check, accept=options.accept, checked=frozenset(specs)), specs):
        if isinstance(outcome, SpecError):
            complain(outcome)
            _annotate(outcome.faults)
            status = max(status, outcome.status)
            failed += 1
        else:
            status = max(status, _report(outcome))
            failed += bool(outcome.failures)
    for path in orphans:
        message = f"{path}: its spec is gone; delete this file, or rename it to match the spec"
        status = max(status, _report(Verdict([(Place(str(path)), message)])))
    strays = f", {counted(len(orphans), 'solution')} without a spec" if orphans else ""
    failures = f", {failed} failed" if failed else ""
    say(f"{counted(len(specs), 'spec')} checked: {len(specs) - failed} passed{failures}{strays}")
    return status


def _check(path: Path, accept: bool, checked: frozenset[Path]) -> Verdict:
    spec, solution = solved(path)
    target = files.solution_path(path)
    for rival in _rivals(path):
        message = f"this spec and {rival.name} would share {target.name}; rename one"
        if accept or rival in checked:
            raise SpecError(Place(str(path)), message)
        complain(f"{Place(str(path))}: warning: {message}")
    verdict = Verdict(_against_expect(path, spec, solution))
    accepting = f"workings check --accept {files.as_argument(path)}"
    changes = _against_stored(path, spec, solution, accept) if target.exists() else None
    if accept and verdict.failures:
        verdict.notes.append(
            f"{path}: not accepted, as an answer contradicts its 'expect'; mend the spec or the 'expect'"
        )
    elif accept:
        content = stored.dump(solution.title, solution.answers, record(solution).grounds)
        without_grounds = stored.dump(solution.title, solution.answers)
        if not target.is_file() or target.read_bytes() not in (content, without_grounds):
            files.write_all({target: content})
            verdict.notes += [*(text for _, text in changes or ()), f"wrote {target}"]
    elif changes:
        verdict.failures += changes
        verdict.notes.append(f"{path}: if the new answers are right, run: {accepting}")
    elif changes is None and not any(part.question.expect for part in spec.parts):
        message = f"{path}: nothing to check against; read the answers, then run: {accepting}"
        verdict.failures.append((Place(str(path)), message))
    return verdict


def _rivals(spec: Path) -> list[Path]:
    """The other specs in its folder that differ from it only in their ending."""
    namesakes = (path for path in sorted(spec.parent.iterdir()) if path.stem == spec.stem)
    return [path for path in namesakes if path.suffix.lower() in files.SPEC_ENDINGS and not path.samefile(spec)]


def _against_expect(path: Path, spec: Spec, solution: Solution) -> list[tuple[Place, str]]:
    return [
        (place, f"{path}, question {label}: {message} (line {place.line})")
        for label, place, message in contradictions(spec, solution)
    ]


def _against_stored(path: Path, spec: Spec, solution: Solution, accept: bool) -> list[tuple[Place, str]]:
    try:
        old = stored.read(files.solution_path(path))
    except SpecError as error:
        if accept and not isinstance(error, stored.NewerFormat):
            return []  # accepting is how a damaged file is mended
        raise
    places = {part.label: part.place for part in spec.parts}
    return [
        (places.get(label, spec.keys.key_place("questions")), f"{path}, question {label}: {change}")
        for label, change in comparing.changes(old, record(solution))
    ]


def _orphans(paths: list[Path]) -> list[Path]:
    folders = [path for path in paths if path.is_dir()]
    owned = {files.solution_path(spec) for folder in folders for spec in files.below(folder, files.SPEC_ENDINGS)}
    return sorted({path for folder in folders for path in files.below(folder, (files.SOLUTION_ENDING,))} - owned)


def _report(verdict: Verdict) -> int:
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
        say(f"::error file={file},line={place.line},col={place.column}::{_encoded(chr(10).join(texts))}")


def _encoded(text: str, also: str = "") -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{also}" else c for c in text)
