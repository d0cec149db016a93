"""Solving a spec, and its solution."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from renderers.document import Block
from runner.basics.budget import Budget, OutOfWork
from runner.course import composing
from runner.course.loading import Part, Spec
from runner.course.stored import Record, as_json
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import counted
from runner.reading.errors import Faults, LimitError, quoted, suggest, warn

Progress = Callable[[str, int], None]
"""Told now and then which question is being worked on, and how many nodes it has taken so far."""


class Solution:
    """The answers to a spec's questions. In Jupyter it shows itself as a worked answer."""

    def __init__(self, spec: Spec, answers: dict[str, Answer]) -> None:
        self.title = spec.title
        self._spec, self._answers = spec, answers
        self._written: dict[str, list[Block]] = {}

    def __repr__(self) -> str:
        return f"<Solution {self.title!r}: {', '.join(self._answers)}>"

    @cached_property
    def answers(self) -> dict[str, dict[str, Any]]:
        """By label, as JSON holds them: a whole number is an int, and any other a string such as `"3/8"`."""
        return {part.label: _stored(part, _exact(self, part)) for part in self._spec.parts}

    def show(self, label: str, working: bool = True) -> "Shown":
        """One answer, for Jupyter to display. Without `working`, only its result."""
        if label not in self._answers:
            raise KeyError(f"no question is labelled {quoted(label)}; {suggest(label, self._answers)}")
        blocks = write_ups(self)[label]
        return Shown(blocks if working else composing.results(blocks))

    def _repr_html_(self) -> str:
        return Shown(composing.answer_key(self._spec, self._answers, lambda: write_ups(self)).blocks)._repr_html_()


@dataclass(frozen=True, repr=False)
class Shown:
    """Part of a document, as a notebook or a prompt shows it."""

    blocks: Any

    def __repr__(self) -> str:
        from renderers.writers.text import results_as_text

        return results_as_text(self.blocks)

    def _repr_html_(self) -> str:
        from renderers.writers.html import fragment

        return fragment(self.blocks)


def solve(spec: Spec) -> Solution:
    """Answers every question. Raises `LimitError` if the work runs out, and `SpecError` if a rule fails."""
    return solve_reporting(spec, None)


def solve_reporting(spec: Spec, progress: Progress | None) -> Solution:
    answers, worked = {}, dict[Hashable, str]()
    with Faults() as faults:
        for part in spec.parts:
            report = partial(progress, part.label) if progress else None
            with faults.catch(), within_limits(spec, part):
                budget = Budget(spec.limit, part.problem.bulk, report)
                context = Context(budget, part.label, worked, spec.numerals(part))
                answers[part.label] = part.question.answer(part.problem, context)
                _warn_of_too_few_rows(part, answers[part.label])
    return Solution(spec, answers)


def _warn_of_too_few_rows(part: Part, answer: Answer) -> None:
    if (rows := part.question.rows) and answer.steps > rows:
        message = f"the sheet has {counted(rows, 'row')}, but the trace takes {answer.steps:,}; raise 'rows'"
        warn(part.question.place("rows"), message)


@contextmanager
def within_limits(spec: Spec, part: Part) -> Iterator[None]:
    try:
        yield
    except OutOfWork as stop:
        reached = f"reached the limit of {spec.limit:,} nodes; {part.question.advice}, or raise 'limits: {{nodes: N}}'"
        raise LimitError(part.place, f"question {quoted(part.label)} {str(stop) or reached}") from None


def exact_answers(solution: Solution) -> dict[str, dict[str, Any]]:
    """The answers with their numbers still numbers, which tells 1/2 from a node named `1/2`."""
    return {part.label: _exact(solution, part) for part in solution._spec.parts}


def _exact(solution: Solution, part: Part) -> dict[str, Any]:
    return {"ask": part.question.ask.strip().lower()} | solution._answers[part.label].data


def answers_of(solution: Solution) -> dict[str, Answer]:
    return solution._answers


def record(solution: Solution) -> Record:
    """All that `check` and `diff` compare."""
    parts = solution._spec.parts
    grounds = {part.label: _stored(part, solution._answers[part.label].grounds) for part in parts}
    questions = {part.label: type(part.question) for part in parts}
    return Record(solution.answers, {label: each for label, each in grounds.items() if each}, questions)


def write_ups(solution: Solution) -> dict[str, list[Block]]:
    """Written once and in order, since one may refer to an earlier one."""
    for part in solution._spec.parts:
        if part.label not in solution._written:
            with within_limits(solution._spec, part):
                solution._written[part.label] = solution._answers[part.label].write_up()
    return solution._written


def _stored(part: Part, data: dict[str, Any]) -> dict[str, Any]:
    stored: dict[str, Any] = as_json(data, part.topic.keeps_long_fractions)
    return stored
