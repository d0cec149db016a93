"""Solving a spec."""

from collections.abc import Callable, Hashable
from functools import cached_property, partial
from typing import Any

from renderers.document import Block
from renderers.document.phrases import using_phrases
from runner.exercise.answer import Answer
from runner.exercise.prose import counted
from runner.reading.ambiguity import refusing_ambiguities, taking_as_meant
from runner.reading.errors import Faults, warn
from runner.solutions.answering import answer_to, exact_data, within_limits
from runner.solutions.stored import StoredSolution, as_json
from runner.spec.model import Part, Spec

Progress = Callable[[str, int], None]
"""Told now and then which question is being worked on, and how many nodes it has taken so far."""


class SolvedSpec:
    """A spec with the answers to its questions."""

    def __init__(self, spec: Spec, answers: dict[str, Answer]) -> None:
        self.title = spec.title
        self._spec = spec
        self._answers = answers
        self._written: dict[str, list[Block]] = {}

    @cached_property
    def answers(self) -> dict[str, dict[str, Any]]:
        """By label, as JSON holds them: a whole number is an int, and any other a string such as `"3/8"`."""
        exact = exact_answers(self)
        return {part.label: as_json(exact[part.label], part.topic.keeps_long_fractions) for part in self._spec.parts}


def solve(spec: Spec, progress: Progress | None = None) -> SolvedSpec:
    """Answers every question, and reports the faults of all of them together."""
    answers = {}
    with Faults() as faults:
        for section in spec.sections:
            worked: dict[Hashable, str] = {}
            meant = [*spec.keys.meant, *section.keys.meant]
            for part in section.parts:
                with faults.catch(), section.naming_variant(), refusing_ambiguities(), taking_as_meant(meant):
                    answers[part.label] = answer_to(part, worked, partial(progress, part.label) if progress else None)
                    _warn_of_too_few_rows(part, answers[part.label])
    return SolvedSpec(spec, answers)


def _warn_of_too_few_rows(part: Part, answer: Answer) -> None:
    if (rows := part.question.rows) and answer.steps > rows:
        message = f"the sheet has {counted(rows, 'row')}, but the trace takes {answer.steps:,}; raise 'rows'"
        warn(part.question.place("rows"), message)


def exact_answers(solution: SolvedSpec) -> dict[str, dict[str, Any]]:
    """The answers with their numbers still numbers, which tells 1/2 from a node named `1/2`."""
    return {part.label: exact_data(part, solution._answers[part.label]) for part in solution._spec.parts}


def answers_of(solution: SolvedSpec) -> dict[str, Answer]:
    return solution._answers


def record(solution: SolvedSpec) -> StoredSolution:
    """All that `check` and `diff` compare."""
    spec, answers = solution._spec, solution._answers
    grounds = {part.label: as_json(answers[part.label].grounds, part.topic.keeps_long_fractions) for part in spec.parts}
    return StoredSolution(
        answers=solution.answers,
        grounds={label: each for label, each in grounds.items() if each},
        questions={part.label: type(part.question) for part in spec.parts},
        variant=spec.variant,
        drawn=dict(spec.drawn),
    )


def write_ups(solution: SolvedSpec) -> dict[str, list[Block]]:
    """Each question's working, by label. They are written in order, since one may refer to an earlier one."""
    spec = solution._spec
    for section in spec.sections:
        for part in section.parts:
            if part.label not in solution._written:
                with section.naming_variant(), within_limits(part), using_phrases(spec.phrases(section)):
                    solution._written[part.label] = solution._answers[part.label].write_up()
    return solution._written
