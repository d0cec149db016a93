"""Marking a class's responses, and writing their feedback, marks and report."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from renderers.document.phrases import using_phrases
from renderers.render_context import RenderContext
from runner.basics.grouping import grouped
from runner.documents.class_report import report
from runner.documents.class_results import StudentResult, student_result
from runner.documents.feedback import feedback
from runner.documents.marks_table import MarksRow, marks_csv
from runner.exercise.prose import counted
from runner.marking.ids import with_name
from runner.marking.marker import MarkedResponse, Marker
from runner.marking.responses import Response
from runner.marking.sitting import Sitting
from runner.reading.errors import SpecError, gathered_warnings, quoted
from runner.services import finding
from runner.services.class_responses import ClassResponses, Submission, find_responses
from runner.services.copies import file_stems, roster_copies
from runner.services.formats import FORMATS
from runner.services.loading import load, named_files
from runner.services.output_folder import OutputFolder
from runner.services.reporting import Reporter, UsageError
from runner.services.workers import each
from runner.solutions import stored
from runner.spec.fingerprint import changed_questions
from runner.spec.keys import FIRST_VARIANT
from runner.spec.model import Spec

_BATCH_SIZE = 25
_OWN_PAGE = b'<body class="workings">'


class _Batch(NamedTuple):
    """Responses to one variant, each with the name of its feedback's file."""

    variant: str
    submissions: list[tuple[Submission, str]]


@dataclass
class ClassMarks:
    """What came of marking some responses. `verdicts` and `lines` are by student."""

    title: str = ""
    verdicts: dict[str, Any] = field(default_factory=dict)
    lines: dict[str, StudentResult] = field(default_factory=dict)
    absentees: list[str] = field(default_factory=list)
    errors: list[SpecError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add(self, other: "ClassMarks") -> None:
        self.title = self.title or other.title
        self.verdicts |= other.verdicts
        self.lines |= other.lines
        self.errors += other.errors
        self.warnings += other.warnings


def mark_class(
    spec_path: Path,
    given: Sequence[Path],
    output: Path,
    reporter: Reporter,
    write: bool = True,
    *,
    variants: Sequence[str] = (),
    roster: Path | None = None,
    grades: Sequence[Path] = (),
    despite_edits: bool = False,
) -> ClassMarks:
    """Marks the responses in the `given` files and folders. Warnings and errors are both reported and returned.

    With neither `variants` nor `roster`, the variants that were set are those whose solutions are stored.
    With `write`, the files go to `output` and the result has the report's `lines`. Without, it has the `verdicts`.
    """
    tables = [*grades, *([roster] if roster else [])]
    folder = OutputFolder(output, [spec_path]) if write else None
    if folder:
        for path in (*given, *tables):
            if os.path.realpath(path) == os.path.realpath(output / "marks.csv"):
                raise UsageError(f"{path} would be overwritten; choose another folder with -o")
    paths = find_responses(given, [*_own_files(spec_path, output), *tables], reporter)
    if folder:
        folder.check(output / "marks.csv", output / "report.html")
    with gathered_warnings():  # a mistake in the spec is reported here once, not for each student
        spec = load(spec_path)
    names = {copy.variant: copy.student for copy in roster_copies(roster, reporter)} if roster else {}
    sitting = _sitting(spec_path, spec, variants, names)
    result = ClassMarks()
    with gathered_warnings() as result.warnings:
        responses = ClassResponses(spec, sitting, result.errors.append)
        named = set(map(os.path.realpath, given))
        for path in paths:
            responses.add_responses(path, is_teachers=os.path.realpath(path) in named)
        for path in grades:
            responses.add_grades(path)
        submissions = responses.submissions()
    if not submissions and not result.errors:
        raise UsageError(f"no response in {', '.join(map(str, given))}")
    stems = file_stems([each.response.student for each in submissions])
    marking = partial(_mark, spec=spec_path, folder=folder, despite_edits=despite_edits)
    for batch, outcome in each(marking, list(_batches(submissions, stems)), reporter):
        result.add(_failed(batch, outcome) if isinstance(outcome, SpecError) else outcome)
    for message in dict.fromkeys([*result.warnings, *map(str, result.errors)]):
        reporter.warn(message)
    result.absentees = sitting.absentees(responses.read)
    result.verdicts = {student: result.verdicts[student] for student in stems if student in result.verdicts}
    result.lines = {student: result.lines[student] for student in stems if student in result.lines}
    if folder and result.lines:
        everyone = dict.fromkeys([*names, *stems, *result.absentees])
        rows = [_marks_row(student, names.get(student, ""), result.lines.get(student)) for student in everyone]
        _remove_old_feedback(folder, {stems[student] for student in result.lines})
        _write_report(result, rows, folder, reporter)
    return result


def _own_files(spec_path: Path, output: Path) -> list[Path]:
    """The files of the spec, and those that marking wrote."""
    written = [output / "marks.csv", output / "report.html", *(output / "feedback").glob("*.html")]
    return [spec_path, *finding.stored_solutions(spec_path), *named_files(spec_path), *written]


def _sitting(spec_path: Path, spec: Spec, variants: Sequence[str], roster: dict[str, str]) -> Sitting:
    if spec.variant is None:
        return Sitting((), roster, varies=False)
    if variants or roster:
        return Sitting(variants, roster, varies=True, usual=variants[0] if len(variants) == 1 else "")
    if names := [name for path in finding.stored_solutions(spec_path) if (name := stored.read(path).variant)]:
        return Sitting(names, roster, varies=True)
    raise UsageError(f"{spec_path} has variants, and none is stored; say which were set, with --variants or --roster")


def _batches(submissions: list[Submission], stems: dict[str, str]) -> Iterator[_Batch]:
    by_variant = grouped((each.response.variant or FIRST_VARIANT, each) for each in submissions)
    for variant, group in by_variant.items():
        own = [(each, stems[each.response.student]) for each in group]
        yield from (_Batch(variant, own[i : i + _BATCH_SIZE]) for i in range(0, len(own), _BATCH_SIZE))


def _mark(
    batch: _Batch, reporter: Reporter, spec: Path, folder: OutputFolder | None, despite_edits: bool
) -> ClassMarks:
    with gathered_warnings():
        marker = Marker(load(spec, variant=batch.variant))
    result = ClassMarks(marker.spec.title)
    with gathered_warnings() as result.warnings:
        for (response, grades), stem in batch.submissions:
            try:
                if not despite_edits:
                    _refuse_if_edited(spec, marker.spec, response)
                marked = marker.mark(response, grades)
                if folder is None:
                    result.verdicts[response.student] = marked.as_json()
                else:
                    _write_feedback(marker, marked, folder, stem)
                    address = quote(f"feedback/{stem}.html")
                    result.lines[response.student] = student_result(marker.spec, marked, address)
            except SpecError as error:
                result.errors.append(error)
    return result


def _refuse_if_edited(path: Path, spec: Spec, response: Response) -> None:
    """A response without a fingerprint is held to what its variant drew when its solution was stored, if it was."""
    why = ""
    if response.fingerprint:
        if changed := changed_questions(spec, response.fingerprint):
            why = f"the spec has changed since this sheet was made, in question {', '.join(changed)}"
    elif spec.drawn and (solution := finding.solution_path(path, spec.variant)).is_file():
        before = stored.read(solution).drawn
        if changed := [name for name, value in spec.drawn.items() if before.get(name, value) != value]:
            why = f"the spec draws another value for {changed[0]} than {solution} has"
    if why:
        advice = "mark with the spec as it was set, or with --despite-edits if these answers still fit"
        raise SpecError(response.place, f"{quoted(response.student)} is not marked: {why}; {advice}")


def _failed(batch: _Batch, error: SpecError) -> ClassMarks:
    unmarked = [
        type(error)(response.place, f"{quoted(response.student)} is not marked, as the spec fails for that variant")
        for (response, _), _ in batch.submissions
    ]
    return ClassMarks(errors=[error, *unmarked])


def _remove_old_feedback(folder: OutputFolder, stems: set[str]) -> None:
    """A page that workings did not write stays. On some disks, the new `ada.html` is still listed as `Ada.html`."""
    pages = folder.path / "feedback"
    current = {stem.casefold(): pages / f"{stem}.html" for stem in stems}
    for page in filter(Path.is_file, pages.glob("*.html")):
        new = current.get(page.stem.casefold())
        if not (new and new.samefile(page)) and _OWN_PAGE in page.read_bytes():
            folder.remove(page)


def _write_feedback(marker: Marker, marked: MarkedResponse, folder: OutputFolder, stem: str) -> None:
    document = feedback(marker.spec, marked)
    with using_phrases(marker.spec.phrases()):
        page = FORMATS["html"].write(document, RenderContext(stands_alone=True))
    folder.write({folder.path / "feedback" / f"{stem}.html": page})


def _marks_row(student: str, name: str, result: StudentResult | None) -> MarksRow:
    if result is None:
        return MarksRow(student, name, "", {})
    points = {label: each.points for label, each in result.questions.items() if each.is_graded}
    return MarksRow(student, result.name, result.variant or "", points)


def _write_report(marks: ClassMarks, rows: list[MarksRow], output: OutputFolder, reporter: Reporter) -> None:
    lines = list(marks.lines.values())
    folder = output.path
    labels = list(dict.fromkeys(label for line in lines for label in line.questions))
    unmarked = {
        with_name(row.student, row.name): "No response" if row.student in marks.absentees else "Not marked"
        for row in rows
        if row.student not in marks.lines
    }
    page = FORMATS["html"].write(report(marks.title, lines, unmarked), RenderContext())
    output.write({folder / "marks.csv": marks_csv(labels, rows), folder / "report.html": page})
    waiting = sum(bool(outcome.unread) for line in lines for outcome in line.questions.values())
    left = f"; {counted(waiting, 'answer is', 'answers are')} left for a grader" if waiting else ""
    reporter.say(f"marked {counted(len(lines), 'response')}{left}")
    if marks.absentees:
        reporter.say(f"no response from {counted(len(marks.absentees), 'student')}: {', '.join(marks.absentees)}")
    reporter.say(f"wrote {folder / 'marks.csv'}, {folder / 'report.html'}, {folder / 'feedback'}")
