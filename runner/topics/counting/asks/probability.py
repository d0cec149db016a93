"""The probabilities of events."""

from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Text
from renderers.maths import equation
from runner.exercise.answer import Answer, Context
from runner.exercise.prose import say, series, with_decimal
from runner.exercise.question import Question
from runner.reading.errors import Faults
from runner.reading.model import Several, Source
from runner.rules.events import Event, chance_of, one_spelling, parse
from runner.topics.counting.algorithms.outcomes import tally
from runner.topics.counting.problem import Events
from runner.topics.counting.working.arguments import Argument, Odds


class Probability(Question[Events]):
    """Exact probabilities, each argued by counting.

    Answer: `p`, keyed by the text in `of`; null where the condition is impossible.
    """

    headlines = ("p",)

    of: Several[Source] = Field(
        min_length=1,
        description=("One or a list of `B`, `B and Y`, `B or not Y`, `B | R`. The bar means given, and a comma `and`."),
    )

    def _asked(self, problem: Events) -> dict[str, tuple[Event, Event | None]]:
        asked = {}
        with Faults() as faults:
            for text in self.of:
                with faults.catch():
                    asked[str(text)] = parse(text, list(problem.events))
        return asked

    def check(self, problem: Events) -> None:
        self._asked(problem)

    def wording(self, problem: Events) -> Text:
        return say("Find {}.", series(chance_of(*pair) for pair in self._asked(problem).values()))

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        respelled = {one_spelling(text): chance for text, chance in stored["p"].items()}
        distinct = all(respelled[one_spelling(text)] == chance for text, chance in stored["p"].items())
        return stored | {"p": respelled} if distinct else stored

    def algorithms(self, problem: Events) -> list[Any]:
        return [tally, Odds]

    def answer(self, problem: Events, context: Context) -> Answer:
        odds, asked = Odds(problem, problem.tally(context.budget)), self._asked(problem)

        def write_up() -> list[Block]:
            argument, lines = Argument(odds, context), []
            for event, given in asked.values():
                if given is None:
                    argument.derive(event)
                else:
                    argument.conditional(event, given)
                name, p = chance_of(event, given), odds.p(event, given)
                lines.append(
                    Paragraph(say("{} is not defined.", name) if p is None else equation(name, with_decimal(p)))
                )
            return [*argument.working(), Result(lines)]

        return Answer({"p": {text: odds.p(*pair) for text, pair in asked.items()}}, write_up)
