"""`workings diff`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from renderers import document as d
from renderers.press import Press
from renderers.writers.markdown import MarkdownWriter
from runner.cli import UsageError, files
from runner.cli.batch import complain, each, say, solved
from runner.course import comparing, stored
from runner.course.solution import record
from runner.exercise.prose import counted
from runner.reading.errors import SpecError

Report = dict[str, list[tuple[str, str]]]
"""For each spec that differs, its changes by question; a change to the whole spec has no label."""


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="a spec, a solution file or a folder")
    parser.add_argument("new", type=Path, metavar="NEW", help="likewise")
    parser.add_argument("--markdown", action="store_true", help="write for a pull request comment or a job summary")


def main(options: Namespace) -> int:
    old, new = _sides(options.old, options.new)
    answers, status = {}, 0
    for path, outcome in each(_answers, list(dict.fromkeys([*old.values(), *new.values()]))):
        if isinstance(outcome, SpecError):
            complain(outcome)
            status = max(status, outcome.status)
        else:
            answers[path] = outcome
    report: Report = {}
    for key in sorted(old | new):
        name = Path(key).with_name((old | new)[key].name).as_posix()
        if key not in old or key not in new:
            report[name] = [("", "new spec" if key in new else "spec removed")]
        elif old[key] not in answers or new[key] not in answers:
            report[name] = [("", "could not be compared")]
        elif changes := comparing.changes(answers[old[key]], answers[new[key]]):
            report[name] = changes
    say(_markdown(report) if options.markdown else _lines(report))
    return max(status, int(bool(report)))


def _stem(path: Path) -> str:
    return path.name.removesuffix(files.SOLUTION_ENDING if path.name.endswith(files.SOLUTION_ENDING) else path.suffix)


def _contents(path: Path) -> dict[str, Path]:
    """By name. In a folder, a solution file counts only where there is no spec to solve."""
    if not path.is_dir():
        return {_stem(path): path}
    found = [*files.below(path, (files.SOLUTION_ENDING,)), *files.below(path, files.SPEC_ENDINGS)]
    found = found or list(files.below(path, (".json",)))  # the output of `run -f json`
    return {file.relative_to(path).with_name(_stem(file)).as_posix(): file for file in found}


def _sides(old: Path, new: Path) -> tuple[dict[str, Path], dict[str, Path]]:
    for path in (old, new):
        if not path.exists():
            raise UsageError(f"there is no file or folder {path}")
    if not old.is_dir() and not new.is_dir():
        return {_stem(new): old}, {_stem(new): new}
    before, after = _contents(old), _contents(new)
    if not before and not after:
        raise UsageError(f"no spec or *{files.SOLUTION_ENDING} file in {old} or {new}")
    if old.is_dir() != new.is_dir():  # a file is compared with its namesake in the folder
        key = _stem(new if old.is_dir() else old)
        return {k: v for k, v in before.items() if k == key}, {k: v for k, v in after.items() if k == key}
    return before, after


def _answers(path: Path) -> stored.Record:
    return stored.read(path) if path.suffix.lower() == ".json" else record(solved(path)[1])


def _lines(report: Report) -> str:
    lines = [f"{name}{label and f', question {label}'}: {text}" for name in report for label, text in report[name]]
    return "\n".join(lines) or "No answer differs."


def _markdown(report: Report) -> str:
    """Users' text goes in code spans, where GitHub finds no mention, link or issue number."""
    blocks: list[d.Block] = [
        d.Heading(f"Answers differ in {counted(len(report), 'spec')}" if report else "No answer differs", 2)
    ]
    for name, changes in report.items():
        rows = [[d.Code(label) if label else "all", d.Code(text)] for label, text in changes]
        blocks += [d.Heading(d.Code(name), 3), d.Table(["Question", "Change"], rows)]
    return "\n\n".join(MarkdownWriter(Press()).blocks(blocks))
