"""The other question that a wrong response answers rightly: "this is greedy search, not A*"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from renderers.document import Paragraph, plain
from runner.exercise.form import Cell
from runner.exercise.prose import line
from runner.exercise.question import Question
from runner.marking.entries import Typed
from runner.marking.scheme import Scheme
from runner.marking.verdicts import MarkedQuestion, is_wholly_right
from runner.reading.errors import SpecError, gathered_warnings
from runner.reading.fields import annotations_of
from runner.reading.model import OneOf
from runner.reading.nodes import Pairs, Scalar
from runner.solutions.answering import answer_to
from runner.spec.model import Part

_MOST_NODES = 20_000
"""The limit on solving a changed question, since no student works through more by hand."""


def in_words(part: Part, as_if: dict[str, Any]) -> str:
    """Tells a student which other question they answered. Empty if the sheet's words are the same for both."""
    added, dropped = map(" ".join, differences(part, as_if))
    if added:
        return line("Your answer would be right if the question said: “{words}”", words=added)
    return dropped and line("Your answer would be right if the question did not say: “{words}”", words=dropped)


def differences(part: Part, as_if: dict[str, Any]) -> tuple[list[str], list[str]]:
    """The sentences that the sheet would gain under the other setting, and those that it would lose."""
    ((key, value),) = as_if.items()
    own, other = (_sentences(each, part) for each in (part.question, changed(part.question, key, value)))
    return [each for each in other if each not in own], [each for each in own if each not in other]


def _sentences(question: Question[Any], part: Part) -> list[str]:
    givens = [block.text for block in question.givens(part.problem) if isinstance(block, Paragraph)]
    texts = [*question.specifics(part.problem), *givens, *question.conventions(part.problem)]
    return [sentence for text in texts for sentence in re.split(r"(?<=[.?]) ", plain(text)) if sentence]


class MixUps:
    """A question with one setting changed, in each possible way. Each is solved when first needed."""

    def __init__(self, part: Part) -> None:
        self._part = part
        self._schemes: dict[tuple[str, Any], Scheme | None] = {}

    def as_if(self, marking: MarkedQuestion, entry: Callable[[Cell], Typed]) -> dict[str, Any] | None:
        if not marking.has_mistake:
            return None
        return next((setting for setting, scheme in self.schemes() if is_wholly_right(scheme, entry)), None)

    def schemes(self) -> Iterator[tuple[dict[str, Any], Scheme]]:
        """Each other setting under which the question can be answered, with its scheme."""
        for change in self._changes:
            if change not in self._schemes:
                self._schemes[change] = self._scheme(*change)
            if scheme := self._schemes[change]:
                yield dict([change]), scheme

    @cached_property
    def _changes(self) -> list[tuple[str, Any]]:
        question = self._part.question
        if self._part.choice:  # each of its options has its mistake
            return []
        return [
            (key, value)
            for name, key, values in _options(type(question))
            for value in values
            if value != getattr(question, name)
        ]

    def _scheme(self, key: str, value: Any) -> Scheme | None:
        """The changed question's answer in the original's form, or None if it cannot be solved."""
        part = self._part
        try:
            with gathered_warnings():
                question = changed(part.question, key, value)
                question.check(part.problem)
                other = replace(part, question=question, limit=min(part.limit, _MOST_NODES))
                return Scheme(part, replace(answer_to(other), replay=lambda: None))
        except SpecError:
            return None


def changed(question: Question[Any], key: str, value: Any) -> Question[Any]:
    typed = question.node()
    assert isinstance(typed, Pairs)
    return type(question).read(typed.like({**typed, Scalar.unplaced(key): Scalar.unplaced(str(value))}))


@cache
def _options(ask: type[Question[Any]]) -> list[tuple[str, str, list[Any]]]:
    """The ask's own keys that take one of a few values: each one's field, its name in a spec, and those values."""
    options = []
    for name, field in ask.model_fields.items():
        parts = annotations_of(field)
        values: list[Any] = [word for part in parts if isinstance(part, OneOf) for word in part.words]
        values = values or [False, True] * any(part is bool for part in parts)
        if values and name not in Question.model_fields:
            options.append((name, field.alias or name, values))
    return options
