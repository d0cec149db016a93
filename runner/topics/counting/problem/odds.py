"""Exact weights and probabilities of any combination of a problem's events."""

from collections.abc import Sequence
from fractions import Fraction

from runner.basics.budget import charge_steps
from runner.basics.numbers import Number
from runner.expressions.events import Event, both
from runner.topics.counting.algorithms.outcomes import Tally


class Odds:
    """The events cut the sample space into regions, as in a Venn diagram. Any event is a set of these regions."""

    def __init__(self, names: Sequence[str], tally: Tally) -> None:
        self.names = names
        self.tally = tally
        self.total = sum(tally.values())
        self._weights = list(tally.values())
        self._known: dict[Event, Number] = {}

    def weight(self, event: Event) -> Number:
        if event not in self._known:
            self._known[event] = sum(self._weights[region] for region in self._regions(event))
        return self._known[event]

    def of(self, event: Event) -> Fraction:
        return Fraction(self.weight(event), self.total)

    def given(self, event: Event, condition: Event | None) -> Fraction | None:
        """None if the condition is impossible."""
        if condition is None:
            return self.of(event)
        return self.of(both(event, condition)) / self.of(condition) if self.weight(condition) else None

    def _regions(self, event: Event) -> set[int]:
        charge_steps(4 * len(self.tally))
        if isinstance(event, str):
            index = self.names.index(event)
            return {region for region, truths in enumerate(self.tally) if truths[index]}
        first, *others = map(self._regions, event.parts)
        if event.operator == "not":
            return set(range(len(self.tally))) - first
        return first.intersection(*others) if event.operator == "and" else first.union(*others)
