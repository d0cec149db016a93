"""Intervals of the unknown, and how they are written."""

from collections.abc import Callable, Sequence
from itertools import groupby
from math import inf

from renderers.document import Text
from renderers.frozen import frozen
from renderers.maths import Math, maths
from runner.exercise.prose import say
from runner.topics.games.algorithms.trees import GameNode, Limit
from runner.topics.games.algorithms.unknowns import Linear, Stretch, Trial
from runner.topics.games.problem.value_format import ValueFormat


@frozen
class Run:
    """A search, for one stretch of the unknown."""

    root: GameNode
    move: str | None
    pruned: list[str]


@frozen
class Interval:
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

    def _template(self) -> str:
        above = "<=" if self.holds_low else "<"
        below = "<=" if self.holds_high else "<"
        if self.low == self.high:
            return "{unknown} = {low}"
        if self.low == -inf:
            return "any {unknown}" if self.high == inf else f"{{unknown}} {below} {{high}}"
        if self.high == inf:
            return f"{{unknown}} {above.replace('<', '>')} {{low}}"
        return f"{{low}} {above} {{unknown}} {below} {{high}}"

    def spelled(self, unknown: str, number: Callable[[Limit], str] = str) -> str:
        return self._template().format(unknown=unknown, low=number(self.low), high=number(self.high))

    def typeset(self, value_format: ValueFormat) -> Text:
        unknown = value_format.of(Linear(0, 1, Trial(0)))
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


def merged(stretches: Sequence[Stretch[Run]], outcome: Callable[[Run], object]) -> list[Interval]:
    return [Interval(list(run)) for _, run in groupby(stretches, key=lambda stretch: outcome(stretch.outcome))]
