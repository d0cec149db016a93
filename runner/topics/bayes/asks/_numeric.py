"""The base of the asks that cannot be answered from a net's structure alone."""

from typing import TypeVar

from runner.exercise.question import Question
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError
from runner.reading.nodes import Scalar
from runner.topics.bayes.problem import Beliefs

B = TypeVar("B", bound=Beliefs)


class NumericQuestion(Question[B]):
    def check(self, problem: B) -> None:
        if not problem.tables:
            raise SpecError(self.place("ask"), "this question needs the probabilities; give each variable its 'p'")

    def in_decimals(self, problem: B) -> bool:
        return problem.numerals.decimal


def report_asked_and_given(name: Scalar) -> None:
    message = f"{name} is both asked about and given, so its value is certain; remove it from 'given' or 'of'"
    ambiguous(name.place, name, message)
