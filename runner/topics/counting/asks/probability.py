"""The probabilities of events."""

from collections.abc import Hashable
from itertools import combinations
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Text
from renderers.frozen import frozen
from renderers.maths import ratio
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule, entry, summed
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.prose import say, series
from runner.exercise.question import Mistakes, Question, old_to_new
from runner.exercise.shortening import MOST_EXAMPLES
from runner.expressions.chance_laws import Chance, claims, derived_chances
from runner.expressions.chance_mistakes import mistaken_chances
from runner.expressions.events import Compound, Event, both, chance_of, names_in, one_spelling, parse, unordered
from runner.reading.errors import read_each
from runner.reading.model import Several, Source
from runner.topics.counting.algorithms.outcomes import tally
from runner.topics.counting.problem import Events
from runner.topics.counting.problem.odds import Odds
from runner.topics.counting.working.arguments import Argument
from runner.topics.counting.working.exact_steps import ending, unreduced

Asked = dict[str, tuple[Event, Event | None]]
"""By its text, each event with its condition."""

_LINES_EACH = 3
_MOST_LINES = 18


class Probability(Question[Events]):
    """Exact probabilities, each argued by counting.

    Answer: `p`, keyed by the text in `of`; null where the condition is impossible.
    """

    subject = "Probability by counting"
    headlines = ("p",)
    computed_by = (tally, Odds)
    differences = old_to_new(p="P({name})")

    of: Several[Source] = Field(
        min_length=1,
        description="One or a list of `B`, `B and Y`, `B or not Y`, `B | R`. The bar means given, and a comma `and`.",
    )

    def _asked(self, problem: Events) -> Asked:
        return dict(read_each(self.of, lambda text: (str(text), parse(text, list(problem.events)))))

    def check(self, problem: Events) -> None:
        self._asked(problem)

    def wording(self, problem: Events) -> Text:
        chances = [chance_of(*pair) for pair in self._asked(problem).values()]
        return say("Find {chances}.", chances=series(chances, most=None))

    def form(self, problem: Events) -> Form:
        asked = self._asked(problem)
        plain = {unordered(event): entry("p", text) for text, (event, given) in asked.items() if given is None}
        cells = [
            Cell(("p", text), CellType.NUMBER, chance_of(event, given), rule=_rule(event, given, plain))
            for text, (event, given) in asked.items()
        ]
        return Form(cells, {"p": 1}, lines=min(1 + _LINES_EACH * len(cells), _MOST_LINES))

    @classmethod
    def canonical(cls, stored: dict[str, Any]) -> dict[str, Any]:
        respelled = {one_spelling(text): chance for text, chance in stored["p"].items()}
        distinct = all(respelled[one_spelling(text)] == chance for text, chance in stored["p"].items())
        return stored | {"p": respelled} if distinct else stored

    def mistaken_answers(self, problem: Events, answer: Answer, budget: Budget) -> Mistakes:
        odds = problem.odds(budget)
        for text, (event, given) in self._asked(problem).items():
            for chance, mistake in mistaken_chances(event, given, lambda each: odds.given(each, None) or 0):
                yield {"p": {text: chance}}, mistake

    def answer(self, problem: Events, context: Context) -> Answer:
        odds = problem.odds(context.budget)
        asked = self._asked(problem)
        working = _Working(problem, odds, context, list(asked.values()))
        chances = {text: odds.given(*pair) for text, pair in asked.items()}
        named: dict[Path, tuple[Chance, Number | None]] = {
            ("p", text): (Chance(*map(claims, pair)), chances[text]) for text, pair in asked.items()
        }
        return Answer(
            {"p": chances},
            working.write_up,
            sketch=working.sketch,
            quantities=lambda: {path: name for path, (name, _) in named.items()},
            derivations=lambda earlier: derived_chances(
                named, earlier, reused=[cell.path for cell in self.form(problem).cells() if not cell.rule]
            ),
        )


def _rule(event: Event, given: Event | None, plain: dict[Hashable, Rule]) -> Rule | None:
    """How a probability follows from the question's unconditional ones, if they are enough."""

    def known(*events: Event) -> Rule:
        return plain[unordered(both(*events))]

    try:
        if given is not None:
            return known(event, given) / known(given)
        match event:
            case Compound("not", (inner,)):
                return 1 - known(inner)
            case Compound("or", parts) if len(parts) <= 3:
                groups = (group for size in (1, 2, 3) for group in combinations(parts, size))
                return summed(known(*group) if len(group) % 2 else -known(*group) for group in groups)
    except KeyError:
        return None
    return None


@frozen
class _Working:
    problem: Events
    odds: Odds
    context: Context
    asked: list[tuple[Event, Event | None]]
    """Each event with its condition."""

    def write_up(self) -> list[Block]:
        argument = Argument(self.problem, self.odds, self.context)
        for event, given in self.asked:
            if given is None:
                argument.derive(event)
            else:
                argument.conditional(event, given)
        involved = [names_in(event if given is None else both(event, given)) for event, given in self.asked]
        argument.picture({name for names in involved if len(names) > 1 for name in names})
        return [*argument.working(), Result([Paragraph(self._result(*pair)) for pair in self.asked])]

    def sketch(self) -> list[Block]:
        """Each probability as the share of the outcomes that it is."""
        return [Paragraph(self._share(*pair)) for pair in self.asked[:MOST_EXAMPLES]]

    def _result(self, event: Event, given: Event | None) -> Text:
        name = chance_of(event, given)
        if (chance := self.odds.given(event, given)) is None:
            return say("{name} is not defined.", name=name)
        return ending(self.context.numerals, name, value=chance)

    def _share(self, event: Event, given: Event | None) -> Text:
        if (chance := self.odds.given(event, given)) is None:
            return self._result(event, given)
        numerals = self.context.numerals
        if given is None:
            sides = [unreduced(numerals, self.odds.weight(event), self.odds.total)] * (self.odds.total != 1)
        else:
            joint = both(event, given)
            sides = [
                ratio(chance_of(joint), chance_of(given)),
                unreduced(numerals, self.odds.of(joint), self.odds.of(given)),
            ]
        return ending(numerals, chance_of(event, given), *sides, value=chance, approximate=False)
