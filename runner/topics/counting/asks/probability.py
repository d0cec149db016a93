"""The probabilities of events."""

from collections.abc import Hashable
from itertools import combinations
from typing import Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Text
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule, entry, summed
from runner.exercise.form import Cell, CellType, Form
from runner.exercise.numerals import Numerals
from runner.exercise.prose import para, say, series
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
from runner.topics.counting.working.exact_steps import as_share, ending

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
            Cell(("p", text), CellType.NUMBER, chance_of(event, given), rule=_rule(event, given, plain), most=1)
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
        chances = {text: odds.given(*pair) for text, pair in asked.items()}
        named: dict[Path, tuple[Chance, Number | None]] = {
            ("p", text): (Chance(*map(claims, pair)), chances[text]) for text, pair in asked.items()
        }
        return Answer(
            {"p": chances},
            lambda: _write_up(problem, odds, context, asked),
            sketch=lambda: [_as_share(odds, context.numerals, *pair) for pair in [*asked.values()][:MOST_EXAMPLES]],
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


def _write_up(problem: Events, odds: Odds, context: Context, asked: Asked) -> list[Block]:
    argument = Argument(problem, odds, context)
    for event, given in asked.values():
        if given is None:
            argument.derive(event)
        else:
            argument.conditional(event, given)
    involved = [names_in(event if given is None else both(event, given)) for event, given in asked.values()]
    argument.picture({name for names in involved if len(names) > 1 for name in names})
    return [*argument.working(), Result([_stated(odds, context.numerals, *pair) for pair in asked.values()])]


def _stated(odds: Odds, numerals: Numerals, event: Event, given: Event | None) -> Block:
    if (chance := odds.given(event, given)) is None:
        return para("{name} is not defined.", name=chance_of(event, given))
    return Paragraph(ending(numerals, chance_of(event, given), value=chance))


def _as_share(odds: Odds, numerals: Numerals, event: Event, given: Event | None) -> Block:
    if odds.given(event, given) is None:
        return _stated(odds, numerals, event, given)
    return Paragraph(as_share(odds, numerals, event, given))
