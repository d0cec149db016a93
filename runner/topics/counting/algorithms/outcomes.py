"""Sample spaces, and exact probabilities by going through them once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations, product, repeat
from math import comb, perm, prod
from typing import Any

from runner.basics.budget import Budget
from runner.basics.numbers import Number

Outcome = tuple[Any, ...]
Tally = Mapping[tuple[bool, ...], Number]
"""For each combination of events that can hold together, the weight of its outcomes."""


@dataclass(frozen=True)
class Draw:
    """Values drawn in order from one stock. Different draws are independent."""

    names: Sequence[str]
    pool: Mapping[Any, Number]
    """How many there are of each value or, with replacement, its weight. It is never 0."""
    replace: bool

    def factors(self) -> list[Number]:
        """The choices for each name in turn, counting alike items as different."""
        total = sum(self.pool.values())
        return [total - (0 if self.replace else i) for i in range(len(self.names))]

    def size(self) -> int:
        """How many different sequences of values there are."""
        length = len(self.names)
        if self.replace:
            return int(len(self.pool) ** length)
        if set(self.pool.values()) == {1}:
            return perm(len(self.pool), length)
        ways = [1] + [0] * length  # by length, using the values so far
        for count in self.pool.values():
            ways = [sum(ways[n - k] * comb(n, k) for k in range(min(int(count), n) + 1)) for n in range(length + 1)]
        return ways[length]

    def sequences(self) -> Iterator[tuple[Outcome, Number]]:
        """Every sequence of values that can be drawn, with its weight."""
        length = len(self.names)
        plain = set(self.pool.values()) == {1}
        if self.replace:
            weights = repeat(1) if plain else map(prod, product(self.pool.values(), repeat=length))
            return zip(product(self.pool, repeat=length), weights, strict=False)
        return zip(permutations(self.pool, length), repeat(1)) if plain else self._using_up((), 1)

    def _using_up(self, drawn: Outcome, weight: Number) -> Iterator[tuple[Outcome, Number]]:
        if len(drawn) == len(self.names):
            yield drawn, weight
            return
        for value, count in self.pool.items():
            if left := count - drawn.count(value):
                yield from self._using_up((*drawn, value), weight * left)


def size(draws: Sequence[Draw]) -> int:
    return prod(draw.size() for draw in draws)


def outcomes(draws: Sequence[Draw]) -> Iterator[tuple[Outcome, Number]]:
    """Every outcome with its weight, one at a time, so that memory stays flat."""
    if len(draws) == 1:
        return draws[0].sequences()
    return (
        (earlier + last, weight * factor)
        for earlier, weight in outcomes(draws[:-1])
        for last, factor in draws[-1].sequences()
    )


def tally(draws: Sequence[Draw], events: Sequence[Callable[[Outcome], bool]], budget: Budget) -> Tally:
    """Tests the events on every outcome. The caller must first refuse a space that is too large for that."""
    weights: dict[tuple[bool, ...], Number] = defaultdict(int)
    for outcome, weight in outcomes(draws):
        weights[tuple([event(outcome) for event in events])] += weight
        budget.spend()
    return dict(weights)


def independent(weights: Tally, events: Sequence[int]) -> bool:
    """Whether the events, by index, are mutually independent: every combination of them has the product's weight."""
    total = sum(weights.values())
    joint: dict[tuple[bool, ...], Number] = defaultdict(int)
    for truths, weight in weights.items():
        joint[tuple(truths[i] for i in events)] += weight
    holds = [sum(weight for key, weight in joint.items() if key[i]) for i in range(len(events))]
    return all(
        weight * total ** (len(events) - 1)
        == prod(own if truth else total - own for truth, own in zip(key, holds, strict=True))
        for key, weight in joint.items()
    )
