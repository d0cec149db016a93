"""The write-up of an `independence` question."""

from collections.abc import Sequence
from itertools import combinations, islice
from math import prod

from renderers.document import Block, Paragraph, Result, Strong, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, equation, maths
from runner.exercise.answer import Context
from runner.exercise.prose import para, say, sentences, series
from runner.exercise.shortening import MOST_NEEDED, shortened
from runner.expressions.events import both, chance_of
from runner.expressions.formulas import variable
from runner.topics.counting.problem import Events
from runner.topics.counting.problem.odds import Odds
from runner.topics.counting.working.arguments import Argument

_MOST_DERIVED = 5
_MOST_LARGER_GROUPS = 200


@frozen
class Tests:
    problem: Events
    odds: Odds
    context: Context
    names: list[str]
    pairs: dict[tuple[str, str], bool]
    mutual: bool

    def write_up(self) -> list[Block]:
        argument = Argument(self.problem, self.odds, self.context)
        groups = [*self.pairs, *self._larger_groups()]
        for name in self.names:
            argument.derive(name)
        for group in groups if len(self.names) <= _MOST_DERIVED else ():
            argument.derive(both(*group))
        test = sentences(
            Strong(say("The test.")),
            say(
                "Two events are independent exactly when the probability of both is the product of their probabilities."
            ),
            say("Mutual independence needs the same of every group of them.") if len(self.names) > 2 else "",
        )
        rows: list[list[Text]] = [
            [*self._sides(group), say("yes" if self._passes(group) else "no")] for group in groups
        ]
        head = [say("Joint probability"), say("Product of the probabilities"), say("Equal")]
        table = Table(head, shortened(rows, MOST_NEEDED))
        return [*argument.working(), Paragraph(test, lead=True), table, Result(self._verdicts())]

    def sketch(self) -> list[Block]:
        """What settles mutual independence, which the form's table of pairs does not show."""
        if len(self.names) == 2:
            return []
        if not all(self.pairs.values()):
            return [para("A pair is not independent, so the events are not mutually independent.")]
        joint, product = self._sides(self._larger_groups()[-1])
        return [para("{joint}, and {product}.", joint=joint, product=product)]

    def _larger_groups(self) -> list[Sequence[str]]:
        """If every pair passes, the groups of three or more, up to the first that fails."""
        if not all(self.pairs.values()):
            return []
        found: list[Sequence[str]] = []
        larger = (group for size in range(3, len(self.names) + 1) for group in combinations(self.names, size))
        for group in islice(larger, _MOST_LARGER_GROUPS):
            found.append(group)
            if not self._passes(group):
                break
        return found

    def _passes(self, group: Sequence[str]) -> bool:
        return self.odds.of(both(*group)) == prod(map(self.odds.of, group))

    def _sides(self, group: Sequence[str]) -> tuple[Math, Math]:
        exact = self.context.numerals.exact
        chances = [self.odds.of(name) for name in group]
        joint = equation(chance_of(both(*group)), exact(self.odds.of(both(*group))))
        return joint, equation(chain("·", map(chance_of, group)), chain("·", map(exact, chances)), exact(prod(chances)))

    def _verdicts(self) -> list[Block]:
        events = series(map(variable, self.names))
        if len(self.names) == 2:
            verdict = Strong(say("independent" if self.mutual else "not independent"))
            return [para("{events} are {verdict}.", events=events, verdict=verdict)]
        verdict = Strong(say("mutually independent" if self.mutual else "not mutually independent"))
        together = para("The events are {verdict}.", verdict=verdict)
        if len(set(self.pairs.values())) == 1:
            which = Strong(say("Every pair" if all(self.pairs.values()) else "No pair"))
            return [para("{which} of {events} is independent.", which=which, events=events), together]
        return [
            para("Independent pairs: {independent}.", independent=self._listed(True)),
            para("Pairs that are not independent: {dependent}.", dependent=self._listed(False)),
            together,
        ]

    def _listed(self, wanted: bool) -> Text:
        return series(
            maths("({}, {})", *map(variable, pair)) for pair, verdict in self.pairs.items() if verdict == wanted
        )
