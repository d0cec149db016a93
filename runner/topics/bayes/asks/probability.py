"""The probabilities of events."""

from fractions import Fraction
from functools import partial
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Text
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import para, say, series
from runner.exercise.question import Mistakes, old_to_new
from runner.expressions.chance_laws import Chance, claims, derived_chances
from runner.expressions.chance_mistakes import mistaken_chances
from runner.expressions.events import one_spelling
from runner.reading.errors import read_each
from runner.reading.model import Several, Source
from runner.topics.bayes.algorithms.factors import sum_product
from runner.topics.bayes.algorithms.inference import eliminate, marginal
from runner.topics.bayes.asks._numeric import NumericQuestion
from runner.topics.bayes.forms.quantities import claim
from runner.topics.bayes.parsing.queries import Query, check_commas, probability, read
from runner.topics.bayes.problem import Beliefs
from runner.topics.bayes.working.events import EventStory


class Probability(NumericQuestion[Beliefs]):
    """The probabilities of events, by the fastest exact means.

    Answer: `p`, by the text in `of`; null where the condition is impossible.
    """

    subject = "Probability of events"
    advice = "ask about fewer variables"
    headlines = ("p",)
    prompt_suffices = True  # each blank is labelled with its probability
    computed_by = (probability, marginal, eliminate, sum_product)
    differences = old_to_new(p="P({name})")

    of: Several[Source] = Field(
        min_length=1,
        description="One or a list of `W = sun`, `W != fog or B`, `B | J, not M`. `B` alone is `B = true`, the bar "
        "means given, and a comma `and`.",
    )

    def _queries(self, problem: Beliefs) -> dict[str, Query]:
        return dict(read_each(self.of, lambda text: (str(text), read(text, problem))))

    def check(self, problem: Beliefs) -> None:
        super().check(problem)
        check_commas(self.of, self._queries(problem))

    def wording(self, problem: Beliefs) -> Text:
        return say("Find {wanted}.", wanted=series(query.title() for query in self._queries(problem).values()))

    def conventions(self, problem: Beliefs) -> list[Text]:
        return problem.if_impossible([query for query in self._queries(problem).values() if query.condition])

    def form(self, problem: Beliefs) -> Form:
        cells = [Cell(("p", text), CellType.NUMBER, query.title()) for text, query in self._queries(problem).items()]
        return Form(cells, {"p": 1}, lines=min(1 + 3 * len(cells), 13))

    def mistaken_answers(self, problem: Beliefs, answer: Answer, budget: Budget) -> Mistakes:
        for text, query in self._queries(problem).items():
            p = partial(probability, problem.tables, query, budget=budget)
            for chance, mistake in mistaken_chances(query.event, query.condition, p):
                yield {"p": {text: chance}}, mistake

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        return stored | {"p": {one_spelling(text): value for text, value in stored["p"].items()}}

    def answer(self, problem: Beliefs, context: Context) -> Answer:
        queries = self._queries(problem)
        sums: dict[str, tuple[Number, Number]] = {}
        for text, query in queries.items():
            top = probability(problem.tables, query, query.whole, context.budget)
            bottom = probability(problem.tables, query, query.condition, context.budget) if query.condition else 1
            sums[text] = top, bottom
        chances = {text: Fraction(top, bottom) if bottom else None for text, (top, bottom) in sums.items()}

        def stated(text: str) -> Block:
            title = queries[text].title()
            if (chance := chances[text]) is None:
                return para("{wanted} is not defined, since its condition is impossible.", wanted=title)
            return Paragraph(context.numerals.equation(title, value=chance))

        def stories() -> list[EventStory]:
            numbers = context.numerals.worked
            return [EventStory(problem.tables, query, *sums[text], numbers) for text, query in queries.items()]

        def write_up() -> list[Block]:
            return [*(block for story in stories() for block in story.blocks()), Result([*map(stated, queries)])]

        def sketch() -> list[Block]:
            return [story.blocks()[-1] for story in stories()[:4]]

        named: dict[Path, tuple[Chance, Number | None]] = {
            ("p", text): (_name(query), chances[text]) for text, query in queries.items()
        }
        return Answer(
            {"p": chances},
            write_up,
            sketch=sketch,
            quantities=lambda: {path: name for path, (name, _) in named.items()},
            derivations=lambda earlier: derived_chances(named, earlier, reused=named),
        )


def _name(query: Query) -> Chance:
    meanings = {text: claim(*test) for text, test in query.tests.items()}
    return Chance(claims(query.event, meanings), claims(query.condition, meanings))
