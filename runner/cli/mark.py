"""`workings mark`"""

import hashlib
import json
import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from renderers.document.phrases import speaking
from renderers.render_context import RenderContext
from runner.cli import UsageError, files
from runner.cli.batch import complain, each, say
from runner.cli.copies import file_stem
from runner.cli.output import OutputFolder
from runner.cli.passed_over import is_litter, tell_of_passed_over
from runner.documents.class_report import StudentResult, line_of, marks_csv, report
from runner.documents.feedback import feedback
from runner.exercise.prose import counted
from runner.marking.marker import MarkedResponse, Marker
from runner.marking.responses import ENDINGS, Response, doubtful_variants, read_responses
from runner.reading.errors import Place, SpecError, gathered_warnings, quoted
from runner.services.loading import load, named_files
from runner.spec.keys import FIRST_VARIANT

_IN_A_BATCH = 25


def arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("spec", type=Path, metavar="SPEC")
    add("responses", nargs="+", type=Path, metavar="RESPONSES", help="YAML, JSON or tables, or folders of them")
    add("-o", "--output", type=Path, default=Path("out"), metavar="DIR", help="where to write (default: out)")
    add("--json", action="store_true", help="print every verdict as JSON, and write nothing")


class Batch(NamedTuple):
    """Responses to one variant, each with the name of its feedback's file."""

    variant: str
    responses: list[tuple[Response, str]]


@dataclass
class Done:
    title: str = ""
    verdicts: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, StudentResult] = field(default_factory=dict)
    errors: list[SpecError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, other: "Done") -> None:
        self.title = self.title or other.title
        self.verdicts |= other.verdicts
        self.lines |= other.lines
        self.errors += other.errors
        self.warnings += other.warnings


def main(options: Namespace) -> int:
    folder = None if options.json else OutputFolder(options.output, [options.spec])
    paths = _find(options)
    if folder:
        folder.check(folder.path / "marks.csv", folder.path / "report.html")
    with gathered_warnings():  # a mistake in the spec is told here once, not for each student
        spec = load(options.spec)
    has_variants = spec.variant is not None
    done = Done()
    with gathered_warnings() as done.warnings:
        responses = _read(paths, [part.label for part in spec.parts], done.errors)
    if not responses and not done.errors:
        raise UsageError(f"no response in {', '.join(map(str, options.responses))}")
    done.warnings += doubtful_variants(list(responses.values())) if has_variants else []
    batches = list(_batches(responses, has_variants))
    for batch, outcome in each(partial(_mark, spec=options.spec, folder=folder), batches):
        done.add(_failed(batch, outcome) if isinstance(outcome, SpecError) else outcome)
    for message in dict.fromkeys([*done.warnings, *map(str, done.errors)]):
        complain(message)
    if folder is None:
        students = {name: done.verdicts[name] for name in responses if name in done.verdicts}
        say(json.dumps({"students": students}, indent=2, ensure_ascii=False))
    elif done.lines:
        _write_report(done.title, [done.lines[name] for name in responses if name in done.lines], folder)
    return max((error.status for error in done.errors), default=0)


def _find(options: Namespace) -> list[Path]:
    """A folder's search names each file that it passes over, but for the spec, its files, and what marking writes."""
    marks = options.output / "marks.csv"
    written = [marks, options.output / "report.html", *(options.output / "feedback").glob("*.html")]
    inputs = [options.spec, files.solution_path(options.spec), *named_files(options.spec)]
    own = {os.path.realpath(path) for path in (*inputs, *written)}
    found: dict[str, Path] = {}
    for given in options.responses:
        if not given.is_dir() and os.path.realpath(given) == os.path.realpath(marks) and not options.json:
            raise UsageError(f"{given} would be overwritten; choose another folder with -o")
        below = (path for path in files.below(given, ENDINGS) if not path.name.endswith(files.SOLUTION_ENDING))
        others = (path for path in below if os.path.realpath(path) not in own and not is_litter(path))
        for path in others if given.is_dir() else [given]:
            found.setdefault(os.path.realpath(path), path)
    known = own | found.keys()
    for folder in filter(Path.is_dir, options.responses):
        tell_of_passed_over(folder, lambda path: os.path.realpath(path) not in known, ENDINGS)
    return list(found.values())


def _read(paths: list[Path], labels: list[str], errors: list[SpecError]) -> dict[str, Response]:
    responses: dict[str, Response] = {}
    for path in paths:
        before = len(responses), len(errors)
        for response in read_responses(path, errors.append, labels):
            if (first := responses.setdefault(response.student, response)) is not response:
                again = f"the student {quoted(response.student)} is given twice"
                errors.append(SpecError(response.place, f"{again}; only the response at {first.place} is marked"))
        if before == (len(responses), len(errors)):
            complain(f"{Place(str(path))}: warning: passed over: there is no row below its header")
    return responses


def _batches(responses: dict[str, Response], has_variants: bool) -> Iterator[Batch]:
    """Students whose names would share a file get different ones, whatever the order of the responses."""
    namesakes = Counter(file_stem(student).casefold() for student in responses)
    by_variant: dict[str, list[tuple[Response, str]]] = {}
    for student, response in responses.items():
        stem = file_stem(student)
        if namesakes[stem.casefold()] > 1:
            stem += f"~{hashlib.sha256(student.encode()).hexdigest()[:8]}"
        by_variant.setdefault(response.variant if has_variants else FIRST_VARIANT, []).append((response, stem))
    for variant, own in by_variant.items():
        yield from (Batch(variant, own[i : i + _IN_A_BATCH]) for i in range(0, len(own), _IN_A_BATCH))


def _mark(batch: Batch, spec: Path, folder: OutputFolder | None) -> Done:
    with gathered_warnings():
        marker = Marker(load(spec, variant=batch.variant))
    done = Done(marker.spec.title)
    with gathered_warnings() as done.warnings:
        for response, stem in batch.responses:
            try:
                script = marker.mark(response)
                if folder is None:
                    done.verdicts[response.student] = script.as_json()
                else:
                    _write_feedback(marker, script, folder, stem)
                    done.lines[response.student] = line_of(script, marker.spec.variant, quote(f"feedback/{stem}.html"))
            except SpecError as error:
                done.errors.append(error)
    return done


def _failed(batch: Batch, error: SpecError) -> Done:
    unmarked = [
        type(error)(response.place, f"{quoted(response.student)} is not marked, as the spec fails for that variant")
        for response, _ in batch.responses
    ]
    return Done(errors=[error, *unmarked])


def _write_feedback(marker: Marker, script: MarkedResponse, folder: OutputFolder, stem: str) -> None:
    document = feedback(marker.spec, script)
    with speaking(marker.spec.phrases()):
        folder.write({folder.path / "feedback" / f"{stem}.html": RenderContext().write(document, "html")})


def _write_report(title: str, lines: list[StudentResult], output: OutputFolder) -> None:
    folder = output.path
    labels = list(dict.fromkeys(label for line in lines for label in line.questions))
    page = RenderContext().write(report(title, labels, lines), "html")
    output.write({folder / "marks.csv": marks_csv(labels, lines), folder / "report.html": page})
    waiting = sum(bool(outcome.unread) for line in lines for outcome in line.questions.values())
    left = f"; {counted(waiting, 'answer is', 'answers are')} left for a grader" if waiting else ""
    say(f"marked {counted(len(lines), 'response')}{left}")
    say(f"wrote {folder / 'marks.csv'}, {folder / 'report.html'}, {folder / 'feedback'}")
