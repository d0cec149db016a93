"""Marking a class's responses, and writing their feedback, marks and report."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from renderers.document.phrases import using_phrases
from renderers.render_context import RenderContext
from runner.documents.class_report import StudentResult, marks_csv, report, student_result
from runner.documents.feedback import feedback
from runner.exercise.prose import counted
from runner.marking.marker import MarkedResponse, Marker
from runner.marking.responses import ENDINGS, Response, read_responses, variant_warnings
from runner.reading.errors import Place, SpecError, gathered_warnings, quoted
from runner.services import finding
from runner.services.copies import file_stem
from runner.services.formats import FORMATS
from runner.services.loading import load, named_files
from runner.services.output_folder import OutputFolder
from runner.services.passed_over import is_system_file, warn_of_passed_over
from runner.services.reporting import Reporter, UsageError
from runner.services.workers import each
from runner.spec.keys import FIRST_VARIANT

_BATCH_SIZE = 25


class _Batch(NamedTuple):
    """Responses to one variant, each with the name of its feedback's file."""

    variant: str
    responses: list[tuple[Response, str]]


@dataclass
class ClassMarks:
    """What came of marking some responses. `verdicts` and `lines` are by student."""

    title: str = ""
    verdicts: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, StudentResult] = field(default_factory=dict)
    errors: list[SpecError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, other: "ClassMarks") -> None:
        self.title = self.title or other.title
        self.verdicts |= other.verdicts
        self.lines |= other.lines
        self.errors += other.errors
        self.warnings += other.warnings


def mark_class(
    spec_path: Path, given: Sequence[Path], output: Path, reporter: Reporter, write: bool = True
) -> ClassMarks:
    """Marks the responses in the `given` files and folders. Warnings and errors are both reported and returned.

    With `write`, the files go to `output` and the result has the report's `lines`. Without, it has the `verdicts`.
    """
    folder = OutputFolder(output, [spec_path]) if write else None
    paths = _find(spec_path, given, output, write, reporter)
    if folder:
        folder.check(folder.path / "marks.csv", folder.path / "report.html")
    with gathered_warnings():  # a mistake in the spec is reported here once, not for each student
        spec = load(spec_path)
    has_variants = spec.variant is not None
    result = ClassMarks()
    with gathered_warnings() as result.warnings:
        responses = _read(paths, [part.label for part in spec.parts], result.errors, reporter)
    if not responses and not result.errors:
        raise UsageError(f"no response in {', '.join(map(str, given))}")
    result.warnings += variant_warnings(list(responses.values())) if has_variants else []
    batches = list(_batches(responses, has_variants))
    for batch, outcome in each(partial(_mark, spec=spec_path, folder=folder), batches, reporter):
        result.add(_failed(batch, outcome) if isinstance(outcome, SpecError) else outcome)
    for message in dict.fromkeys([*result.warnings, *map(str, result.errors)]):
        reporter.warn(message)
    result.verdicts = {name: result.verdicts[name] for name in responses if name in result.verdicts}
    result.lines = {name: result.lines[name] for name in responses if name in result.lines}
    if folder and result.lines:
        _write_report(result.title, list(result.lines.values()), folder, reporter)
    return result


def _find(spec_path: Path, paths: Sequence[Path], output: Path, write: bool, reporter: Reporter) -> list[Path]:
    """The response files. Any other file in a folder gets a warning, unless it is the spec's, or marking wrote it."""
    marks = output / "marks.csv"
    written = [marks, output / "report.html", *(output / "feedback").glob("*.html")]
    inputs = [spec_path, finding.solution_path(spec_path), *named_files(spec_path)]
    own = {os.path.realpath(path) for path in (*inputs, *written)}
    found: dict[str, Path] = {}
    for given in paths:
        if not given.is_dir() and os.path.realpath(given) == os.path.realpath(marks) and write:
            raise UsageError(f"{given} would be overwritten; choose another folder with -o")
        below = (path for path in finding.below(given, ENDINGS) if not path.name.endswith(finding.SOLUTION_ENDING))
        others = (path for path in below if os.path.realpath(path) not in own and not is_system_file(path))
        for path in others if given.is_dir() else [given]:
            found.setdefault(os.path.realpath(path), path)
    known = own | found.keys()
    for folder in filter(Path.is_dir, paths):
        warn_of_passed_over(folder, lambda path: os.path.realpath(path) not in known, ENDINGS, reporter)
    return list(found.values())


def _read(paths: list[Path], labels: list[str], errors: list[SpecError], reporter: Reporter) -> dict[str, Response]:
    responses: dict[str, Response] = {}
    for path in paths:
        before = len(responses), len(errors)
        for response in read_responses(path, errors.append, labels):
            if (first := responses.setdefault(response.student, response)) is not response:
                again = f"the student {quoted(response.student)} is given twice"
                errors.append(SpecError(response.place, f"{again}; only the response at {first.place} is marked"))
        if before == (len(responses), len(errors)):
            reporter.warn(f"{Place(str(path))}: warning: passed over: there is no row below its header")
    return responses


def _batches(responses: dict[str, Response], has_variants: bool) -> Iterator[_Batch]:
    """Groups responses by variant. Ids that would share a feedback file, as Ada and ada do, each get a suffix."""
    namesakes = Counter(file_stem(student).casefold() for student in responses)
    by_variant: dict[str, list[tuple[Response, str]]] = {}
    for student, response in responses.items():
        stem = file_stem(student)
        if namesakes[stem.casefold()] > 1:
            stem += f"~{hashlib.sha256(student.encode()).hexdigest()[:8]}"
        by_variant.setdefault(response.variant if has_variants else FIRST_VARIANT, []).append((response, stem))
    for variant, own in by_variant.items():
        yield from (_Batch(variant, own[i : i + _BATCH_SIZE]) for i in range(0, len(own), _BATCH_SIZE))


def _mark(batch: _Batch, reporter: Reporter, spec: Path, folder: OutputFolder | None) -> ClassMarks:
    with gathered_warnings():
        marker = Marker(load(spec, variant=batch.variant))
    result = ClassMarks(marker.spec.title)
    with gathered_warnings() as result.warnings:
        for response, stem in batch.responses:
            try:
                marked = marker.mark(response)
                if folder is None:
                    result.verdicts[response.student] = marked.as_json()
                else:
                    _write_feedback(marker, marked, folder, stem)
                    address = quote(f"feedback/{stem}.html")
                    result.lines[response.student] = student_result(marked, marker.spec.variant, address)
            except SpecError as error:
                result.errors.append(error)
    return result


def _failed(batch: _Batch, error: SpecError) -> ClassMarks:
    unmarked = [
        type(error)(response.place, f"{quoted(response.student)} is not marked, as the spec fails for that variant")
        for response, _ in batch.responses
    ]
    return ClassMarks(errors=[error, *unmarked])


def _write_feedback(marker: Marker, marked: MarkedResponse, folder: OutputFolder, stem: str) -> None:
    document = feedback(marker.spec, marked)
    with using_phrases(marker.spec.phrases()):
        folder.write({folder.path / "feedback" / f"{stem}.html": FORMATS["html"].write(document, RenderContext())})


def _write_report(title: str, lines: list[StudentResult], output: OutputFolder, reporter: Reporter) -> None:
    folder = output.path
    labels = list(dict.fromkeys(label for line in lines for label in line.questions))
    page = FORMATS["html"].write(report(title, labels, lines), RenderContext())
    output.write({folder / "marks.csv": marks_csv(labels, lines), folder / "report.html": page})
    waiting = sum(bool(outcome.unread) for line in lines for outcome in line.questions.values())
    left = f"; {counted(waiting, 'answer is', 'answers are')} left for a grader" if waiting else ""
    reporter.say(f"marked {counted(len(lines), 'response')}{left}")
    reporter.say(f"wrote {folder / 'marks.csv'}, {folder / 'report.html'}, {folder / 'feedback'}")
