"""Gathering a class's responses and grades from files: one response for each student, with what staff say of it."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from runner.marking.grade_columns import GradeColumns
from runner.marking.grades import NO_GRADES, Grades
from runner.marking.responses import ENDINGS, TABLES, Response, read_responses
from runner.marking.sitting import Sitting, latest
from runner.reading.errors import Faults, Place, SpecError, quoted, warn
from runner.services import finding
from runner.services.passed_over import is_system_file, warn_of_passed_over
from runner.services.reporting import Reporter
from runner.spec.model import Spec


class Submission(NamedTuple):
    response: Response
    grades: Grades


def find_responses(given: Sequence[Path], others: Sequence[Path], reporter: Reporter) -> list[Path]:
    """The response files. Any further file in a folder gets a warning, unless it is one of the `others`."""
    own = set(map(os.path.realpath, others))
    found: dict[str, Path] = {}
    for each in given:
        below = (path for path in finding.below(each, ENDINGS) if not path.name.endswith(finding.SOLUTION_ENDING))
        inside = (path for path in below if os.path.realpath(path) not in own and not is_system_file(path))
        for path in inside if each.is_dir() else [each]:
            found.setdefault(os.path.realpath(path), path)
    known = own | found.keys()
    for folder in filter(Path.is_dir, given):
        warn_of_passed_over(folder, lambda path: os.path.realpath(path) not in known, ENDINGS, reporter)
    return list(found.values())


class ClassResponses:
    """Reads files one by one. A fault in one student's response or grades is reported, and stops no other student."""

    def __init__(self, spec: Spec, sitting: Sitting, report: Callable[[SpecError], None]) -> None:
        self.read: list[Response] = []
        """Every response, whether it can be marked or not."""
        self._labels = [part.label for part in spec.parts]
        self._columns = GradeColumns(spec)
        self._sitting = sitting
        self._report = report
        self._responses: dict[str, list[Response]] = {}
        self._beside: dict[str, Grades] = {}
        """The points that stand beside the answers, in the teacher's tables of responses."""
        self._without_answers: dict[str, Response] = {}
        self._grades: dict[str, Grades] = {}
        self._withheld: set[str] = set()

    def add_responses(self, path: Path, is_teachers: bool) -> None:
        """Points count only in a table that is the teacher's."""
        for response in self._rows(path, self._report):
            self.read.append(response)
            try:
                self._add(self._sitting.student(response), response, is_teachers and response.is_row)
            except SpecError as error:
                self._report(error)

    def _add(self, student: str, response: Response, may_grade: bool) -> None:
        """A row that holds only points is the student's response only if they have no other."""
        responses = self._responses.setdefault(student, [])
        if may_grade:
            try:
                response, grades = self._columns.split(response)
                self._beside[student] = self._beside.get(student, NO_GRADES).merged(grades)
            except SpecError:
                self._withheld.add(student)
                raise
        if may_grade and not self._columns.has_answers(response):
            self._without_answers.setdefault(student, response)
        else:
            responses.append(response)

    def add_grades(self, path: Path) -> None:
        """Call this after `add_responses`. Raises `SpecError` for a table that cannot be read whole."""
        if path.suffix.lower() not in TABLES:
            raise SpecError(Place(str(path)), f"grades are a table, whose name ends in {', '.join(TABLES)}")
        with Faults() as faults:
            for row in self._rows(path, lambda error: faults.add(*error.faults[0])):
                with faults.catch():
                    student, grades = self._sitting.student(row), self._columns.grades(row)
                    self._grades[student] = self._grades.get(student, NO_GRADES).merged(grades)
                    if grades != NO_GRADES and student not in self._responses:
                        self._report(SpecError(row.place, f"{quoted(student)} has grades, but no response"))

    def submissions(self) -> list[Submission]:
        """In the order in which the students were first met."""
        submissions = []
        for student, responses in self._responses.items():
            if student not in self._withheld:
                try:
                    chosen = latest(responses or [self._without_answers[student]], self._report)
                    grades = self._beside.get(student, NO_GRADES).overlaid(self._grades.get(student, NO_GRADES))
                    submissions.append(Submission(self._sitting.placed(chosen), grades))
                except SpecError as error:
                    self._report(error)
        return submissions

    def _rows(self, path: Path, skip: Callable[[SpecError], None]) -> list[Response]:
        errors: list[SpecError] = []
        responses = list(read_responses(path, errors.append, self._labels))
        for error in errors:
            skip(error)
        if not responses and not errors:
            warn(Place(str(path)), "passed over: there is no row below its header")
        return responses
