"""Marking whole responses to one variant."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from renderers.frozen import frozen
from renderers.phrases import speaking
from runner.basics.numbers import Number
from runner.course.answering import answer_to
from runner.course.marking.entries import shown
from runner.course.marking.finding import Finder
from runner.course.marking.mix_ups import MixUps
from runner.course.marking.numbers import entered
from runner.course.marking.responses import Response, Typed
from runner.course.marking.scheme import Scheme
from runner.course.marking.verdicts import Marked, Marking, Verdict, mark
from runner.course.spec import Part, Spec
from runner.course.stored import as_json
from runner.exercise.form import Cell, Holds
from runner.exercise.prose import cost
from runner.reading.errors import Place, SpecError, nearest, quoted, warn


@frozen
class Script:
    """A response, marked."""

    response: Response
    questions: dict[str, Marking]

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


def _cell(marked: Marked) -> dict[str, Any]:
    where = {"first_wrong": marked.first_wrong} if marked.first_wrong and marked.verdict is Verdict.WRONG else {}
    return {"verdict": str(marked.verdict), **where}


class Marker:
    def __init__(self, spec: Spec) -> None:
        """Solves the spec, once for all its responses."""
        self.spec = spec
        self.schemes: dict[str, Scheme] = {}
        for section in spec.sections:
            with section.naming_variant():
                answers = [answer_to(part) for part in section.parts]
            with speaking(spec.phrases(section)):
                self.schemes |= {
                    part.label: Scheme(part, each) for part, each in zip(section.parts, answers, strict=True)
                }
        self._mix_ups = {part.label: MixUps(part) for part in spec.parts}

    def mark(self, response: Response) -> Script:
        """Raises `SpecError` if a grader's points cannot be read."""
        finder = Finder(response.answers)
        questions: dict[str, Marking] = {}
        for section in self.spec.sections:
            with speaking(self.spec.phrases(section)):
                questions |= {part.label: self._question(part, finder, response) for part in section.parts}
        self._warn_of_strays(response, finder)
        return Script(response, questions)

    def _question(self, part: Part, finder: Finder, response: Response) -> Marking:
        entry = _entries(part, finder)
        marking = mark(self.schemes[part.label], entry)
        marking.given = _points(part, finder, response)
        marking.as_if = self._mix_ups[part.label].as_if(marking, entry)
        return marking

    def _warn_of_strays(self, response: Response, finder: Finder) -> None:
        """A mistyped label or key would otherwise cost its marks without a word."""
        place = Place(response.place.file) if response.is_row else response.place
        for key, value in response.answers.items():
            if key in finder.used:
                self._warn_of_stray_keys(key, value, place)
            elif not response.is_row or ("." in key and shown(value)):
                known = [f"{part.label}.{cell.name}" for part in self.spec.parts for cell in part.form.cells()]
                close = nearest(key, known if "." in key else self.schemes)
                hint = f"; did you mean {quoted(close)}?" if close else ""
                warn(place, f"{quoted(key)} is no question or blank of this spec, so it is not marked{hint}")

    def _warn_of_stray_keys(self, label: str, value: Typed, place: Place) -> None:
        if label not in self.schemes or not isinstance(value, dict):
            return
        scheme = self.schemes[label]
        known = ["ask", "points", "answer", *scheme.answer.data, *scheme.part.form.keys_offered()]
        for key in value:
            if key.partition(".")[0].lower() not in known:
                hint = f"; did you mean {quoted(close)}?" if (close := nearest(key, known)) else ""
                warn(place, f"question {label} has no blank {quoted(key)}, so it is not marked{hint}")


def _entries(part: Part, finder: Finder) -> Callable[[Cell], Typed]:
    """Where a form has a single blank, its entry may stand right under the question's label."""
    cells = part.form.marked()
    found: dict[Cell, Typed] = {cell: finder.find(f"{part.label}.{cell.name}") for cell in part.form.cells()}
    whole = finder.find(part.label)
    if whole is None:
        return lambda cell: ""
    if len(cells) == 1 and found[cells[0]] == "":
        if not isinstance(whole, dict) and whole != "":
            found[cells[0]] = whole
        elif cells[0].holds is Holds.TEXT:
            found[cells[0]] = finder.find(f"{part.label}.answer")
    return found.__getitem__


def _points(part: Part, finder: Finder, response: Response) -> Number | None:
    typed = finder.find(f"{part.label}.points")
    if typed is None or typed == "":
        return None
    with suppress(ValueError):
        points = entered(shown(typed)).value
        if not isinstance(points, float) and 0 <= points <= part.out_of and "%" not in shown(typed):
            return points
    wanted = f"a number from 0 to {cost(part.out_of)}"
    raise SpecError(response.place, f"the points of question {part.label} must be {wanted}, not {quoted(shown(typed))}")
