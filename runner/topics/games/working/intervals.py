"""Intervals of the unknown, and how they are written."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import inf

from renderers.document import Text
from renderers.frozen import frozen
from renderers.maths import Math, maths
from runner.exercise.prose import say
from runner.topics.games.algorithms.trees import GameNode, Limit
from runner.topics.games.algorithms.unknowns import Linear, Stretch
from runner.topics.games.problem.value_format import ValueFormat


@frozen
class Run:
    """A search, for one stretch of the unknown."""

    root: GameNode
    move: str | None
    pruned: list[str]
    reached: bool | None = None
    """Whether it came to the leaf that is asked about, if one is."""


@frozen
class Interval:
    unknown: str
    stretches: Sequence[Stretch[Run]]
    """They follow one another with no gap."""

    @property
    def run(self) -> Run:
        """That of its first stretch that is more than a point, if it has one."""
        return next((each for each in self.stretches if each.low < each.high), self.stretches[0]).outcome

    @property
    def low(self) -> Limit:
        return self.stretches[0].low

    @property
    def high(self) -> Limit:
        return self.stretches[-1].high

    @property
    def holds_low(self) -> bool:
        return self.stretches[0].high == self.low

    @property
    def holds_high(self) -> bool:
        return self.stretches[-1].low == self.high

    def _template(self, within: tuple[Limit, Limit] = (-inf, inf)) -> str:
        """An end that is also one of `within` goes without saying."""
        from_first = self.low == within[0] and (self.holds_low or self.low == -inf)
        to_last = self.high == within[1] and (self.holds_high or self.high == inf)
        above = "<=" if self.holds_low else "<"
        below = "<=" if self.holds_high else "<"
        if self.low == self.high:
            return "{unknown} = {low}"
        if from_first:
            return "any {unknown}" if to_last else f"{{unknown}} {below} {{high}}"
        if to_last:
            return f"{{unknown}} {above.replace('<', '>')} {{low}}"
        return f"{{low}} {above} {{unknown}} {below} {{high}}"

    def spelled(self, number: Callable[[Limit], str] = str, within: tuple[Limit, Limit] = (-inf, inf)) -> str:
        return self._template(within).format(unknown=self.unknown, low=number(self.low), high=number(self.high))

    def typeset(self, value_format: ValueFormat) -> Text:
        unknown = value_format.of(Linear(0, {self.unknown: 1}))
        if (self.low, self.high) == (-inf, inf):
            return say("any {unknown}", unknown=unknown)
        terms: dict[str, Math] = {
            "{unknown}": unknown,
            "{low}": value_format.of(self.low),
            "{high}": value_format.of(self.high),
        }
        pieces = self._template().replace("<=", "≤").replace(">=", "≥").split()
        template = " ".join("{}" if piece in terms else piece for piece in pieces)
        return maths(template, *(terms[piece] for piece in pieces if piece in terms))


def merged(unknown: str, stretches: Sequence[Stretch[Run]], outcome: Callable[[Run], object]) -> list[Interval]:
    return [Interval(unknown, list(run)) for _, run in groupby(stretches, key=lambda stretch: outcome(stretch.outcome))]
