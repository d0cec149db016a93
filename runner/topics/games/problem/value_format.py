"""A game's values as an answer stores them, and as a document writes them."""

from collections.abc import Sequence
from math import inf

from renderers.frozen import frozen
from renderers.maths import Math, Token, chain, equation, linear, maths
from runner.basics.numbers import Number, magnitude
from runner.exercise.numerals import Numerals
from runner.exercise.shortening import MOST_ITEMS, elided, total
from runner.topics.games.algorithms.unknowns import Linear
from runner.topics.games.algorithms.values import Mover, Payoffs, Seat, Turn, Value

SIGNS = {"exact": "", "upper": "≤", "lower": "≥"}


def stored(value: Value) -> Value:
    return list(value) if isinstance(value, Payoffs) else value


@frozen
class ValueFormat:
    """Adds to `Numerals` the values of games: ±∞, payoffs, and those that depend on unknowns."""

    numerals: Numerals

    def of(self, value: Value) -> Math:
        """A short fraction is never rounded, since values are compared with one another."""
        if isinstance(value, float):
            return maths("∞" if value == inf else "−∞")
        if isinstance(value, Payoffs):
            return maths("({})", chain(",", map(self.of, value)))
        if isinstance(value, Linear):
            return self._linear(value)
        if self.numerals.rounds(value) and value.denominator < 10**4:
            return maths("{}", value)
        return self.numerals.of(value)

    def text(self, value: Value) -> str:
        if isinstance(value, Payoffs):
            return ", ".join(map(self.text, value))
        return "≈" * self._rough(value) + linear(self.of(value))

    def final(self, value: Value) -> Math:
        """For a result. A fraction comes with its decimal."""
        if isinstance(value, Payoffs) or value.denominator == 1:
            return self.of(value)
        decimals = Numerals(True, self.numerals.places)
        return decimals.marked(value) if self._rough(value) else decimals.equation(self.of(value), value=value)

    def marked(self, value: Value) -> Math:
        return maths("≈ {}", self.of(value)) if self._rough(value) else self.of(value)

    def product(self, p: Number, value: Value) -> Math:
        def factor(each: Value) -> Math:
            is_sum = isinstance(each, Linear) and len(each.slopes) + bool(each.constant) > 1
            return maths("({})", self.of(each)) if is_sum else self.of(each)

        return maths("{} · {}", factor(p), factor(value))

    def backed_up(self, turn: Mover, children: Sequence[tuple[Number, Value]], value: Value) -> Math:
        """`max(3, 2) = 3`, or `½·1 + ½·2 = 3/2` at a chance node, from probabilities and values."""
        if turn is Turn.CHANCE:
            working = total([self.product(p, each) for p, each in children])
        else:
            terms = elided([self.of(each) for _, each in children], MOST_ITEMS)
            name = maths("max_{}", turn.value) if isinstance(turn, Seat) else maths(turn.value)
            working = maths("{}({})", name, chain(",", terms))
        if any(self._rough(each) for each in (value, *(each for _, each in children))):
            return maths("{} ≈ {}", working, self.of(value))
        return equation(working, self.of(value))

    def _rough(self, value: Value) -> bool:
        if isinstance(value, Payoffs):
            return any(map(self._rough, value))
        return not isinstance(value, float | Linear) and value.denominator >= 10**4 and self.numerals.rounds(value)

    def _linear(self, value: Linear) -> Math:
        written = self.of(value.constant) if value.constant or not value.slopes else None
        for name, slope in value.slopes.items():
            term = maths("{}", Token("variable" if len(name) == 1 else "name", name))
            if (size := magnitude(slope)) != 1:
                term = maths("{} · {}", self.of(size), term)
            if written is None:
                written = term if slope > 0 else maths("−{}", term)
            else:
                written = maths("{} + {}" if slope > 0 else "{} − {}", written, term)
        assert written is not None
        return written
