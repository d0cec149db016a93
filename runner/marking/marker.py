"""Marking whole responses to one variant."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from typing import Any

from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.exercise.form import Cell
from runner.exercise.numerals import rounded
from runner.marking.entries import Typed, shown
from runner.marking.finding import EntryFinder, other_names
from runner.marking.mix_ups import MixUps
from runner.marking.numbers import entered
from runner.marking.responses import Response
from runner.marking.scheme import Scheme, schemes_of
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict, mark
from runner.reading.errors import Place, SpecError, nearest, quoted, warn
from runner.solutions.answering import answer_to, exact_data
from runner.solutions.stored import as_json
from runner.spec.model import Part, Spec

_MOST_STRAYS = 10
_ROUNDING = Fraction(1, 200)
"""A key prints what a blank is worth to two places."""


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
                "points": marking.points,
                "out_of": marking.scheme.part.out_of,
                "as_if": marking.as_if,
                "cells": {marked.slot.cell.name: _cell(marked) for marked in marking.counted()},
            }
            for label, marking in self.questions.items()
        }
        whole: dict[str, Any] = as_json({"points": self.points, "out_of": self.out_of, "questions": questions}, True)
        return whole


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
                answers = [answer_to(part) for part in section.parts]
            with using_phrases(spec.phrases(section)):
                self.schemes |= {scheme.part.label: scheme for scheme in schemes_of(section.parts, answers)}
        self._other_names = {part.label: other_names(part.form) for part in spec.parts}
        self._mix_ups = {part.label: MixUps(part) for part in spec.parts}

    def mark(self, response: Response) -> MarkedResponse:
        """Raises `SpecError` if a grader's points cannot be read."""
        finder = EntryFinder(response.answers)
        questions: dict[str, MarkedQuestion] = {}
        for section in self.spec.sections:
            with using_phrases(self.spec.phrases(section)):
                for part in section.parts:
                    questions[part.label] = self._question(part, finder, response, questions)
        self._warn_of_strays(response, finder)
        return MarkedResponse(response, questions)

    def _question(
        self, part: Part, finder: EntryFinder, response: Response, earlier: dict[str, MarkedQuestion]
    ) -> MarkedQuestion:
        scheme = self.schemes[part.label]
        entry = _entries(part, finder, self._other_names[part.label])
        marking = mark(scheme, entry, earlier)
        marking.given = _points(part.label, part.out_of, finder, response)
        for key, worth in scheme.worth.items():
            is_a_blank = (key, "points") in scheme.slots
            if not is_a_blank and (given := _points(f"{part.label}.{key}", worth, finder, response)) is not None:
                marking.given_for[key] = given
        marking.as_if = self._mix_ups[part.label].as_if(marking, entry)
        return marking

    def _warn_of_strays(self, response: Response, finder: EntryFinder) -> None:
        """A mistyped label or key would otherwise cost its marks without a word."""
        keys = {label: exact_data(scheme.part, scheme.answer) for label, scheme in self.schemes.items()}
        strays = (name for name in finder.strays(keys) if "." in name or not response.is_row)
        for name in islice(strays, _MOST_STRAYS):
            known = [f"{part.label}.{cell.name}" for part in self.spec.parts for cell in part.form.cells()]
            close = nearest(name, known)
            hint = f"did you mean {quoted(close)}?" if close else "'workings blanks' lists those that there are"
            place = Place(response.place.file) if response.is_row else response.place_of(name)
            warn(place, f"{quoted(name)} is no blank of this spec, so it is not marked; {hint}")


def _entries(part: Part, finder: EntryFinder, other_names: dict[Cell, list[str]]) -> Callable[[Cell], Typed]:
    """Where a form has a single blank, its entry may stand right under the question's label."""
    if finder.is_null(part.label):
        return lambda cell: ""
    marked = part.form.marked()
    found: dict[Cell, Typed] = {}
    for cell, others in other_names.items():
        names = [f"{part.label}.{name}" for name in others]
        if marked == [cell]:
            names += [part.label, f"{part.label}.answer"]
        found[cell] = finder.find(f"{part.label}.{cell.name}")
        if isinstance(given := found[cell], dict) and list(given) == ["points"]:
            found[cell] = ""
        for name in names:
            found[cell] = finder.find(name, mappings=False) if found[cell] == "" else found[cell]
    return found.__getitem__


def _points(name: str, most: Number, finder: EntryFinder, response: Response) -> Number | None:
    """What a grader gave for a question, or for one of its keys."""
    typed = finder.find(f"{name}.points")
    if typed is None or typed == "":
        return None
    with suppress(ValueError):
        points = entered(shown(typed)).value
        if not isinstance(points, float) and 0 <= points <= most + _ROUNDING and "%" not in shown(typed):
            return min(points, most)
    wanted = f"a number from 0 to {rounded(most, 2)}"
    place = response.place_of(f"{name}.points")
    raise SpecError(place, f"the points of {name} must be {wanted}, not {quoted(shown(typed))}")
