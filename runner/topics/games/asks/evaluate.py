"""The static evaluation of a position."""

from typing import Any

from renderers.document import Block, Text
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import result, say, with_decimal
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.positions import GameQuestion
from runner.topics.games.problem import Playable


class Evaluate(GameQuestion):
    """The static evaluation of a position, term by term.

    Answer: `value`.
    """

    def wording(self, problem: Playable) -> Text:
        return say("Evaluate the {} without looking ahead.", "position below" if self.after else "starting position")

    def givens(self, problem: Playable) -> list[Block]:
        return super().givens(problem) + ([] if self.prompt else problem.scoring())

    def algorithms(self, problem: Playable) -> list[Any]:
        return [type(problem).value]

    def answer(self, problem: Playable, context: Context) -> Answer:
        value = problem.value(state := self.position(problem))

        def write_up() -> list[Block]:
            leaning = f"favours {problem.sides[value < 0]}" if value else "favours neither player"
            what = "The game is over, and its value" if problem.turn(state) is Turn.OVER else "The evaluation"
            return [*problem.evaluation(state), result("{} is {}, which {}.", what, with_decimal(value), leaning)]

        return Answer({"value": value}, write_up)
