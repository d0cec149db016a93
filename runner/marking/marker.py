"""Marking whole responses to one variant."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.exercise.answer import Answer
from runner.exercise.form import Cell
from runner.marking.diagnosis import waiting
from runner.marking.entries import Typed
from runner.marking.finding import EntryFinder, other_names
from runner.marking.grades import NO_GRADES, Grades
from runner.marking.mix_ups import MixUps
from runner.marking.responses import Response
from runner.marking.scheme import Scheme, schemes_of
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict, mark
from runner.reading.errors import Place, SpecError, nearest, quoted, warn
from runner.solutions.answering import answer_to, exact_data
from runner.solutions.stored import as_json
from runner.spec.model import Part, Spec

_MOST_STRAYS = 10


@frozen
class MarkedResponse:
    """A response with the verdicts and points of each question, by its label."""

    response: Response
    questions: dict[str, MarkedQuestion]

    @property
    def points(self) -> Number:
        return sum(marking.points for marking in self.questions.values())

    @property
    def out_of(self) -> Number:
        return sum(marking.scheme.part.out_of for marking in self.questions.values())

    def as_json(self) -> dict[str, Any]:
        questions = {
            label: {
                **_points(marking.points, bool(waiting(marking))),
                "out_of": marking.scheme.part.out_of,
                "as_if": marking.as_if,
                "cells": {marked.slot.cell.name: _cell(marked) for marked in marking.counted()},
            }
            for label, marking in self.questions.items()
        }
        total = _points(self.points, any(map(waiting, self.questions.values())))
        whole: dict[str, Any] = as_json({**total, "out_of": self.out_of, "questions": questions}, True)
        return whole


def _points(earned: Number, waits: bool) -> dict[str, Number | bool]:
    return {"points": earned, "waiting": True} if waits else {"points": earned}


def _cell(marked: MarkedCell) -> dict[str, Any]:
    where = {"first_wrong": marked.first_wrong} if marked.first_wrong and marked.verdict is Verdict.WRONG else {}
    return {"verdict": str(marked.verdict), **where}


class Marker:
    """Marks any number of responses to one variant of a spec."""

    def __init__(self, spec: Spec) -> None:
        """Solves the spec, once for all its responses."""
        self.spec = spec
        self.schemes: dict[str, Scheme] = {}
        for section in spec.sections:
            with section.naming_variant():
                answers = [_written_up_once(answer_to(part)) for part in section.parts]
            with using_phrases(spec.phrases(section)):
                self.schemes |= {scheme.part.label: scheme for scheme in schemes_of(section.parts, answers)}
        self._other_names = {part.label: other_names(part.form) for part in spec.parts}
        self._blanks = dict.fromkeys(f"{part.label}.{cell.name}" for part in spec.parts for cell in part.form.cells())
        keys = [f"{part.label}.{key}" for part in spec.parts for key in part.form.marks]
        self._points = [name for each in (*self.schemes, *keys) if (name := f"{each}.points") not in self._blanks]
        self._mix_ups = {part.label: MixUps(part) for part in spec.parts}

    def mark(self, response: Response, grades: Grades = NO_GRADES) -> MarkedResponse:
        """Raises `SpecError` if the grades cannot be read, or name a blank that this variant does not have."""
        for name, grade in grades.entries.items():
            if name not in self._blanks:
                raise SpecError(grade.place, f"{quoted(name)} is no blank of this spec; {self._hint(name)}")
        finder = EntryFinder(response.answers)
        questions: dict[str, MarkedQuestion] = {}
        for section in self.spec.sections:
            with using_phrases(self.spec.phrases(section)):
                for part in section.parts:
                    questions[part.label] = self._question(part, finder, grades, questions)
        self._warn_of_unmarked(response, finder)
        return MarkedResponse(response, questions)

    def entries(self, response: Response) -> dict[str, Typed]:
        """What the response has in each blank that it fills, by the blank's whole name."""
        return self._found(EntryFinder(response.answers))

    def unmarked(self, response: Response) -> tuple[list[str], list[str]]:
        """The names under which the response gives itself points, and those of its entries that fit no blank."""
        finder = EntryFinder(response.answers)
        self._found(finder)
        return self._unmarked(response, finder)

    def _found(self, finder: EntryFinder) -> dict[str, Typed]:
        found: dict[str, Typed] = {}
        for part in self.spec.parts:
            entry = _entries(part, finder, self._other_names[part.label], NO_GRADES)
            found |= {f"{part.label}.{cell.name}": entry(cell) for cell in part.form.cells()}
        return {name: typed for name, typed in found.items() if typed != ""}

    def _question(
        self, part: Part, finder: EntryFinder, grades: Grades, earlier: dict[str, MarkedQuestion]
    ) -> MarkedQuestion:
        scheme = self.schemes[part.label]
        entry = _entries(part, finder, self._other_names[part.label], grades)
        marking = mark(scheme, entry, earlier)
        marking.given = grades.points_for(part.label, part.out_of)
        for key in part.form.marks:
            given = grades.points_for(f"{part.label}.{key}", scheme.worth.get(key, 0))
            if given is not None and key in scheme.worth:
                marking.given_for[key] = given
        marking.as_if = self._mix_ups[part.label].as_if(marking, entry)
        return marking

    def _unmarked(self, response: Response, finder: EntryFinder) -> tuple[list[str], list[str]]:
        claimed = [name for name in self._points if finder.find(name)]
        keys = {label: exact_data(scheme.part, scheme.answer) for label, scheme in self.schemes.items()}
        strays = (name for name in finder.strays(keys) if "." in name or not response.is_row)
        return claimed, list(islice(strays, _MOST_STRAYS))

    def _warn_of_unmarked(self, response: Response, finder: EntryFinder) -> None:
        """Points count only as `Grades`, since a student can write anything. A mistyped key would cost its marks."""
        claimed, strays = self._unmarked(response, finder)
        if claimed:
            advice = "a grader's go in a table that is named on the command line, or given to --grades"
            warn(response.place_of(claimed[0]), f"the points in this file are ignored ({', '.join(claimed)}); {advice}")
        for name in strays:
            place = Place(response.place.file) if response.is_row else response.place_of(name)
            warn(place, f"{quoted(name)} is no blank of this spec, so it is not marked; {self._hint(name)}")

    def _hint(self, name: str) -> str:
        close = nearest(name, self._blanks)
        return f"did you mean {quoted(close)}?" if close else "'workings blanks' lists those that there are"


def _written_up_once(answer: Answer) -> Answer:
    """A second write-up would refer back to the first, which is in another student's feedback."""
    return replace(answer, write_up=cache(answer.write_up))


def _entries(
    part: Part, finder: EntryFinder, other_names: dict[Cell, list[str]], grades: Grades
) -> Callable[[Cell], Typed]:
    """Where a form has a single blank, its entry may stand right under the question's label."""
    marked = part.form.marked()
    found: dict[Cell, Typed] = {}
    for cell, others in () if finder.is_null(part.label) else other_names.items():
        names = [f"{part.label}.{name}" for name in others]
        if marked == [cell]:
            names += [part.label, f"{part.label}.answer"]
        found[cell] = finder.find(f"{part.label}.{cell.name}")
        if isinstance(given := found[cell], dict) and list(given) == ["points"]:
            found[cell] = ""
        for name in names:
            found[cell] = finder.find(name, mappings=False) if found[cell] == "" else found[cell]
    for cell in other_names:
        if grade := grades.entries.get(f"{part.label}.{cell.name}"):
            found[cell] = grade.text
    return lambda cell: found.get(cell, "")
