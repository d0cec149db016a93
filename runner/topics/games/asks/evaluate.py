"""The static evaluation of a position."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Strong, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Cell, Form
from runner.exercise.prose import result, say
from runner.reading.model import Flag
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.asks._positions import SHOW_EVALUATION, GameQuestion
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.value_format import ValueFormat, stored


class Evaluate(GameQuestion):
    """The static evaluation of a position, term by term.

    Answer: `value`.
    """

    subject = "Evaluation function"
    headlines = ("value",)

    show_evaluation: Flag = Field(True, description=SHOW_EVALUATION)

    def check(self, problem: GameProblem) -> None:
        problem.check_evaluation(self.position(problem), 0, self.place("ask"))

    def wording(self, problem: GameProblem) -> Text:
        if self.after:
            return say("Evaluate the position without looking ahead.")
        return say("Evaluate the starting position without looking ahead.")

    def specifics(self, problem: GameProblem) -> list[Text]:
        return [say("Do not look ahead.")]

    def conventions(self, problem: GameProblem) -> list[Text]:
        return problem.scoring() if self.show_evaluation else []

    def form(self, problem: GameProblem) -> Form:
        return Form([Cell(("value",), problem.value_type, say("Evaluation"))], {"value": 1}, lines=5)

    def algorithms(self, problem: GameProblem) -> list[Any]:
        return [type(problem).value]

    def answer(self, problem: GameProblem, context: Context) -> Answer:
        state = self.position(problem)
        value = problem.value(state)

        def write_up() -> list[Block]:
            over = problem.turn(state) is Turn.OVER
            template = "The game is over, and its value is {value}." if over else "The evaluation is {value}."
            summary = result(template, value=Strong(ValueFormat(context.numerals).final(value)))
            return [*problem.evaluation(state, context), summary]

        def last_sentence() -> list[Block]:
            working = problem.evaluation(state, replace(context, worked={}))
            return [next(block for block in reversed(working) if isinstance(block, Paragraph))]

        return Answer({"value": stored(value)}, write_up, sketch=last_sentence)
