"""The write-up of a `probability` question."""

from renderers.document import Block, Paragraph, Result, Text
from renderers.frozen import frozen
from renderers.maths import ratio
from runner.exercise.answer import Context
from runner.exercise.prose import say
from runner.exercise.shortening import MOST_EXAMPLES
from runner.expressions.events import Event, both, chance_of, names_in
from runner.topics.counting.problem import Events
from runner.topics.counting.problem.odds import Odds
from runner.topics.counting.working.arguments import Argument
from runner.topics.counting.working.exact_steps import ending, unreduced


@frozen
class Probabilities:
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
