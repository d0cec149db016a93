"""Solving a spec, and its solution."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from renderers.document import Block
from renderers.document.phrases import speaking
from runner.exercise.answer import Answer
from runner.exercise.prose import counted
from runner.reading.ambiguity import refusing_ambiguities, taking_as_meant
from runner.reading.errors import Faults, quoted, suggest, warn
from runner.solutions.answering import answer_to, exact_data, within_limits
from runner.solutions.stored import StoredSolution, as_json
from runner.spec.model import Part, Spec

if TYPE_CHECKING:
    from runner.documents.composing import KeyContent

Progress = Callable[[str, int], None]
"""Told now and then which question is being worked on, and how many nodes it has taken so far."""


class Solution:
    """The answers to a spec's questions. In Jupyter it shows itself as a worked answer."""

    def __init__(self, spec: Spec, answers: dict[str, Answer]) -> None:
        self.title = spec.title
        self._spec = spec
        self._answers = answers
        self._written: dict[str, list[Block]] = {}

    def __repr__(self) -> str:
        return f"<Solution {self.title!r}: {', '.join(self._answers)}>"

    @cached_property
    def answers(self) -> dict[str, dict[str, Any]]:
        """By label, as JSON holds them: a whole number is an int, and any other a string such as `"3/8"`."""
        exact = exact_answers(self)
        return {part.label: _stored(part, exact[part.label]) for part in self._spec.parts}

    def show(self, label: str, working: bool = True) -> "Excerpt":
        """One answer, for Jupyter to display. Without `working`, only its result."""
        from runner.documents import composing

        if label not in self._answers:
            raise KeyError(f"no question is labelled {quoted(label)}; {suggest(label, self._answers)}")
        blocks = write_ups(self)[label]
        return Excerpt(blocks if working else composing.results(blocks))

    def _repr_html_(self) -> str:
        from runner.documents import composing

        return Excerpt(composing.answer_key(self._spec, key_of(self)).blocks)._repr_html_()


@dataclass(frozen=True, repr=False)
class Excerpt:
    """Part of a document, as a notebook or a prompt shows it."""

    blocks: Sequence[Block]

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
    answers = {}
    with Faults() as faults:
        for section in spec.sections:
            worked: dict[Hashable, str] = {}
            meant = [*spec.keys.meant, *section.keys.meant]
            for part in section.parts:
                with faults.catch(), section.naming_variant(), refusing_ambiguities(), taking_as_meant(meant):
                    answers[part.label] = answer_to(part, worked, partial(progress, part.label) if progress else None)
                    _warn_of_too_few_rows(part, answers[part.label])
    return Solution(spec, answers)


def _warn_of_too_few_rows(part: Part, answer: Answer) -> None:
    if (rows := part.question.rows) and answer.steps > rows:
        message = f"the sheet has {counted(rows, 'row')}, but the trace takes {answer.steps:,}; raise 'rows'"
        warn(part.question.place("rows"), message)


def exact_answers(solution: Solution) -> dict[str, dict[str, Any]]:
    """The answers with their numbers still numbers, which tells 1/2 from a node named `1/2`."""
    return {part.label: exact_data(part, solution._answers[part.label]) for part in solution._spec.parts}


def answers_of(solution: Solution) -> dict[str, Answer]:
    return solution._answers


def key_of(solution: Solution, detail: str | None = None) -> "KeyContent":
    from runner.documents.composing import KeyContent

    return KeyContent(solution._answers, partial(write_ups, solution), detail)


def record(solution: Solution) -> StoredSolution:
    """All that `check` and `diff` compare."""
    spec = solution._spec
    grounds = {part.label: _stored(part, solution._answers[part.label].grounds) for part in spec.parts}
    return StoredSolution(
        answers=solution.answers,
        grounds={label: each for label, each in grounds.items() if each},
        questions={part.label: type(part.question) for part in spec.parts},
        variant=spec.variant,
        drawn=dict(spec.drawn),
    )


def write_ups(solution: Solution) -> dict[str, list[Block]]:
    """Written once and in order, since one may refer to an earlier one."""
    spec = solution._spec
    for section in spec.sections:
        for part in section.parts:
            if part.label not in solution._written:
                with section.naming_variant(), within_limits(part), speaking(spec.phrases(section)):
                    solution._written[part.label] = solution._answers[part.label].write_up()
    return solution._written


def _stored(part: Part, data: dict[str, Any]) -> dict[str, Any]:
    stored: dict[str, Any] = as_json(data, part.topic.keeps_long_fractions)
    return stored
