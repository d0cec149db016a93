"""Telling a grader's columns from a student's in a table, and parting a row into its answers and its grades."""

import re
from dataclasses import replace

from runner.marking.entries import shown
from runner.marking.grades import Grade, Grades
from runner.marking.responses import Response
from runner.reading.errors import SpecError, nearest, quoted, warn
from runner.reading.likeness import alike
from runner.spec.model import Spec

_LIKE_POINTS = ("points", "pts", "pt", "marks", "score", "grade")
_FOR_QUESTION = re.compile(r"\A(?:(?:for|of) )?(?:question|q)? ?")


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.casefold())


class GradeColumns:
    """The columns that hold points for a spec: `b.points` and `4.c.proof.points`, also spelled as `B points`."""

    def __init__(self, spec: Spec) -> None:
        self._labels = [part.label for part in spec.parts]
        self._blanks = {f"{part.label}.{cell.name}" for part in spec.parts for cell in part.form.cells()}
        keys = (f"{part.label}.{cell.key}" for part in spec.parts for cell in part.form.marked())
        self._graded = dict.fromkeys([*self._labels, *keys])
        self._known: dict[str, list[str] | None] = {}

    def split(self, row: Response) -> tuple[Response, Grades]:
        """A row without its points, and those points. Raises `SpecError` for points in a column that fits nothing."""
        grades = Grades()
        answers = dict(row.answers)
        for column, typed in row.answers.items():
            if typed and (name := self._graded_by(column, row)):
                grades = grades.merged(Grades({name: Grade(shown(answers.pop(column)), row.place_of(column))}))
        return replace(row, answers=answers), grades

    def grades(self, row: Response) -> Grades:
        """A row of a table of grades, in which a blank's column puts the student's entry right."""
        rest, grades = self.split(row)
        entries = {}
        for column in (column for column, typed in rest.answers.items() if typed):
            if label := alike(column, self._labels):
                advice = f"call it {quoted(f'{label}.points')} if it holds points, or else by its blank's whole name"
                raise SpecError(row.header_of(column), f"the column {quoted(column)} could mean two things; {advice}")
            if "." in column:
                entries[alike(column, self._blanks) or column] = Grade(shown(row.answers[column]), row.place_of(column))
            else:
                warn(row.header_of(column), f"the column {quoted(column)} is passed over, as it names no blank")
        return replace(grades, entries=entries)

    def has_answers(self, row: Response) -> bool:
        return any(typed and ("." in name or alike(name, self._labels)) for name, typed in row.answers.items())

    def _graded_by(self, column: str, row: Response) -> str | None:
        if column not in self._known:
            self._known[column] = self._fitting(column)
        fitting = self._known[column]
        if fitting is None:
            return None
        if len(fitting) == 1 and "points" in _words(column):
            return fitting[0]
        names = [f"{name}.points" for name in fitting or self._graded]
        advice = f"if it holds points, call it as in {quoted(nearest(column, names) or names[0])}, or else remove it"
        raise SpecError(row.header_of(column), f"the column {quoted(column)} is not understood; {advice}")

    def _fitting(self, column: str) -> list[str] | None:
        """The questions and keys that a column may give points for. None if it does not look like points at all."""
        if alike(column, self._blanks) or alike(column, self._labels):
            return None
        if column.endswith(".points") and (name := column.removesuffix(".points")) in self._graded:
            return [name]
        words = _words(column)
        for word, rest in ((words[-1:], words[:-1]), (words[:1], words[1:])):
            if word and nearest(word[0], _LIKE_POINTS, 0.8):
                said = {"".join(rest), _FOR_QUESTION.sub("", " ".join(rest)).replace(" ", "")}
                if fitting := [name for name in self._graded if "".join(_words(name)) in said]:
                    return fitting
        return [] if words[-1:] == ["points"] and words[0] != "total" else None
