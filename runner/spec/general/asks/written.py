"""A question that is answered in prose, and marked by a grader."""

from pydantic import Field

from renderers.document import Block, Result, Strong, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.kind import Problem
from runner.exercise.numerals import DECIMALS, points
from runner.exercise.prose import bullets, para, say
from runner.exercise.question import Question
from runner.reading.errors import warn
from runner.reading.model import Exact, Model, Source
from runner.reading.nodes import Scalar
from runner.spec.texts import inline

_LINES = 6


class Criterion(Model):
    """A line of a rubric."""

    points: Exact = Field(description="What it earns, or with a minus sign, what it loses.")
    reason: Source = Field(alias="for", description="What earns it, in Markdown.")


class Written(Question[Problem]):
    """A question that a student answers in words and a grader marks. It has no answer keys."""

    subject = "Written answer"
    prompt_suffices = True
    outside_fingerprint = ("answer", "rubric")

    prompt: Source = Field(description="The question, in Markdown.")
    model_answer: Source | None = Field(None, alias="answer", description="Markdown, for the key alone.")
    rubric: list[Criterion] = Field([], description="How the points are earned, for the key alone.")

    def check(self, problem: Problem) -> None:
        earned = sum(line.points for line in self.rubric if line.points > 0)
        if earned and self.points is not None and earned != self.points:
            found, worth = map(DECIMALS.exact_text, (earned, self.points))
            message = f"the rubric adds up to {found}, but the question is worth {worth}"
            warn(self.key_place("rubric"), message)

    def texts(self) -> list[Scalar]:
        return [*super().texts(), *filter(None, [self.model_answer]), *(line.reason for line in self.rubric)]

    def wording(self, problem: Problem) -> Text:
        return inline(self.markdown(self.prompt))

    def form(self, problem: Problem) -> Form:
        return Form([Cell(("text",), CellType.TEXT, say("Answer"))], {"text": 1}, _LINES)

    def answer(self, problem: Problem, context: Context) -> Answer:
        def write_up() -> list[Block]:
            return [Result(self._key() or [para("A grader marks this question. The spec gives no model answer.")])]

        return Answer({}, write_up, sketch=self._key)

    def _key(self) -> list[Block]:
        blocks: list[Block] = [self.markdown(self.model_answer)] if self.model_answer else []
        earned = [[Strong(f"{points(line.points)}: "), inline(self.markdown(line.reason))] for line in self.rubric]
        return [*blocks, bullets(earned)] if earned else blocks
