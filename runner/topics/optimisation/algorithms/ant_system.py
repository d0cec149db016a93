"""One ant's round trip, and the pheromone that it leaves. Towns are numbers from 0."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Approximate, Number, power, significant
from runner.basics.picking import picked

Road = frozenset[int]
"""Two towns."""

_DIGITS = 40


def roads_of(tour: Sequence[int]) -> list[Road]:
    """With the road from the last town back to the first."""
    return [frozenset(ends) for ends in zip(tour, [*tour[1:], tour[0]], strict=True)]


def weight(pheromone: Number, distance: Number, alpha: Number, beta: Number) -> Number:
    """τ^α · (1/d)^β. An irrational one loses its last digits, so that equal weights stay equal."""
    by_pheromone, by_distance = power(pheromone, alpha), power(Fraction(1, distance), beta)
    if isinstance(by_pheromone, Approximate) or isinstance(by_distance, Approximate):
        return Approximate(significant(by_pheromone * by_distance, _DIGITS))
    return by_pheromone * by_distance


class Move(NamedTuple):
    origin: int
    weights: dict[int, Number]
    """By town, for those not yet visited."""
    number: Number | None
    town: int

    def _like_weights(self, value: Number) -> Number:
        return Approximate(value) if Approximate in map(type, self.weights.values()) else value

    @property
    def total(self) -> Number:
        return self._like_weights(sum(self.weights.values()))

    def probabilities(self) -> dict[int, Number]:
        if len(self.weights) == 1:
            return {self.town: 1}
        total = self.total
        return {town: self._like_weights(Fraction(each, total)) for town, each in self.weights.items()}


def walk(
    towns: int, weights: Mapping[Road, Number], start: int, numbers: Sequence[Number], budget: Budget
) -> list[Move]:
    """Without numbers, the ant takes the likeliest town. The last town needs no number."""
    moves = []
    unused = iter(numbers)
    here, left = start, [town for town in range(towns) if town != start]
    while left:
        budget.spend(len(left))
        choices = {town: weights[frozenset((here, town))] for town in left}
        number = next(unused, None) if len(left) > 1 else None
        town = max(left, key=choices.__getitem__) if number is None else left[picked([*choices.values()], number)]
        moves.append(Move(here, choices, number, town))
        left.remove(here := town)
    return moves


def updated(
    pheromone: Mapping[Road, Number], tour: Sequence[int], evaporation: Number, laid: Number
) -> dict[Road, Number]:
    """Some evaporates from every road, and then each road of the tour gains `laid`."""
    used = set(roads_of(tour))
    return {road: (1 - evaporation) * amount + laid * (road in used) for road, amount in pheromone.items()}
