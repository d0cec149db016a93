"""`workings diff`"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from renderers.document import Block, Code, Heading, Table
from renderers.render_context import RenderContext
from renderers.writers.markdown import MarkdownWriter
from runner.cli import UsageError, copies, files
from runner.cli.batch import complain, each, say, solved
from runner.exercise.prose import counted
from runner.reading.errors import SpecError
from runner.services.loading import varies
from runner.solutions import comparing, stored
from runner.solutions.solution import record
from runner.spec.keys import FIRST_VARIANT

Report = dict[str, list[tuple[str, str]]]
"""For each spec that differs, its changes by question; a change to the whole spec has no label."""


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="a spec, a solution file or a folder")
    parser.add_argument("new", type=Path, metavar="NEW", help="likewise")
    parser.add_argument("--markdown", action="store_true", help="write for a pull request comment or a job summary")
    copies.arguments(parser, several=True)


class Pair(NamedTuple):
    """Two files to compare. One is missing where a spec was added or removed."""

    name: str
    old: Path | None
    new: Path | None
    variant: str = FIRST_VARIANT


def main(options: Namespace) -> int:
    chosen = [copy.variant for copy in copies.several(options)]
    pairs = [each for pair in _pairs(options.old, options.new) for each in _variants(pair, options.variant, chosen)]
    sources = dict.fromkeys((path, pair.variant) for pair in pairs for path in (pair.old, pair.new) if path)
    answers = {}
    errors: dict[Path, SpecError] = {}
    for source, outcome in each(_answers, list(sources)):
        if not isinstance(outcome, SpecError):
            answers[source] = outcome
        elif errors.setdefault(source[0], outcome) is outcome:
            complain(outcome)
    status = max((error.status for error in errors.values()), default=0)
    report: Report = {}
    for name, old, new, variant in pairs:
        if not old or not new:
            report[name] = [("", "new spec" if new else "spec removed")]
        elif (old, variant) not in answers or (new, variant) not in answers:
            report[name] = [("", "could not be compared")]
        elif changes := comparing.changes(answers[old, variant], answers[new, variant]):
            report[name] = changes
    say(_markdown(report) if options.markdown else _lines(report))
    return max(status, int(bool(report)))


def _variants(pair: Pair, one: str | None, several: list[str]) -> list[Pair]:
    """The pair in each variant to compare. Where no flag says, that is the one that a solution file holds."""
    if not pair.old or not pair.new:
        return [pair]
    sides = [pair.old, pair.new]
    filed = [variant for path in sides if _is_solution(path) and (variant := _variant_in(path))]
    if several and (filed or any(varies(path) for path in sides if not _is_solution(path))):
        return [
            Pair(f"{pair.name}, variant {variant}", _filed(pair.old, variant), _filed(pair.new, variant), variant)
            for variant in several
        ]
    if one:
        return [Pair(pair.name, _filed(pair.old, one), _filed(pair.new, one), one)]
    return [pair._replace(variant=filed[0])] if filed else [pair]


def _is_solution(path: Path) -> bool:
    return path.suffix.lower() == ".json"


def _variant_in(solution: Path) -> str | None:
    with suppress(SpecError):
        return stored.read(solution).variant
    return None


def _filed(path: Path, variant: str) -> Path:
    """A solution file of another variant stands for the one that `check` keeps for this."""
    if not _is_solution(path) or _variant_in(path) in (None, variant):
        return path
    first = files.first_solution(path)
    return files.solution_path(first.with_name(f"{_stem(first)}.yaml"), variant)


def _stem(path: Path) -> str:
    return path.name.removesuffix(files.SOLUTION_ENDING if path.name.endswith(files.SOLUTION_ENDING) else path.suffix)


def _contents(folder: Path) -> dict[str, list[Path]]:
    """By name, without the ending. A solution file counts only where there is no spec to solve."""

    def grouped(*endings: str) -> dict[str, list[Path]]:
        groups: dict[str, list[Path]] = {}
        for file in files.below(folder, endings):
            if files.first_solution(file) == file or endings != (files.SOLUTION_ENDING,):
                groups.setdefault(file.relative_to(folder).with_name(_stem(file)).as_posix(), []).append(file)
        return groups

    return grouped(files.SOLUTION_ENDING) | grouped(*files.SPEC_ENDINGS) or grouped(".json")  # from `run -f json`


def _pairs(old: Path, new: Path) -> list[Pair]:
    for path in (old, new):
        if not path.exists():
            raise UsageError(f"there is no file or folder {path}")
    if not old.is_dir() and not new.is_dir():
        return [Pair(new.name, old, new)]
    if not old.is_dir():
        return _matched(_stem(old), [old], _namesakes(old, new))
    if not new.is_dir():
        return _matched(_stem(new), _namesakes(new, old), [new])
    before, after = _contents(old), _contents(new)
    if not before and not after:
        raise UsageError(f"no spec or *{files.SOLUTION_ENDING} file in {old} or {new}")
    return [pair for key in sorted(before | after) for pair in _matched(key, before.get(key, []), after.get(key, []))]


def _namesakes(file: Path, folder: Path) -> list[Path]:
    found = _contents(folder).get(_stem(file), [])
    return [other for other in found if other.name == file.name] or found


def _matched(key: str, before: list[Path], after: list[Path]) -> list[Pair]:
    """The ending may change, unless it is all that tells two specs apart, as with `x.yaml` beside `x.yml`."""
    if len(before) == len(after) == 1:
        return [Pair(Path(key).with_name(after[0].name).as_posix(), before[0], after[0])]
    old = {path.name: path for path in before}
    new = {path.name: path for path in after}
    solution = next((path for path in before if _is_solution(path)), None)
    if solution and after:
        old = dict.fromkeys(new, solution)
    return [Pair(Path(key).with_name(name).as_posix(), old.get(name), new.get(name)) for name in sorted(old | new)]


def _answers(source: tuple[Path, str]) -> stored.StoredSolution:
    path, variant = source
    return stored.read(path) if _is_solution(path) else record(solved(path, variant)[1])


def _lines(report: Report) -> str:
    lines = [f"{name}{label and f', question {label}'}: {text}" for name in report for label, text in report[name]]
    return "\n".join(lines) or "No answer differs."


def _markdown(report: Report) -> str:
    """Users' text goes in code spans, where GitHub finds no mention, link or issue number."""
    blocks: list[Block] = [
        Heading(f"Answers differ in {counted(len(report), 'spec')}" if report else "No answer differs", 2)
    ]
    for name, changes in report.items():
        rows = [[Code(label) if label else "all", Code(text)] for label, text in changes]
        blocks += [Heading(Code(name), 3), Table(["Question", "Change"], rows)]
    return "\n\n".join(MarkdownWriter(RenderContext()).blocks(blocks))
