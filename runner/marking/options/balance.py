"""Picking wrong options among which the right one does not stand out.

A student who cannot solve a question may go by looks, and tick the largest option, the longest, the roundest, the odd
one out, or the one that the others resemble. So many sets of options are tried, and each gets a chance, which starts
high for likely mistakes. The chances are then scaled until, by each look, the right option is as likely to have one
rank as any other (iterative proportional fitting). One set is drawn by those chances.

Floats are only added, multiplied and divided, in a fixed order, so every machine draws the same set.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from math import isqrt, prod
from typing import Any, NamedTuple

from renderers.document import Text, plain
from runner.marking.options.slips import is_number
from runner.variants.seeded_random import MOST_CHOICES, SeededRandom

_SETS_TRIED = 300
_ROUNDS = 20
_FINE = 10**12

_Ranks = tuple[int, int]
"""The ranks that the right option shares with its equals: from the first up to, but not including, the second."""


class Contender(NamedTuple):
    value: Any
    text: Text
    mistake: str
    weight: int
    """How likely that mistake is, beside the others."""


def balanced(
    right: Contender, wrong: Sequence[Contender], sure: Sequence[Contender], count: int, random: SeededRandom
) -> list[Contender]:
    """`count` of the wrong options, with those that are `sure` among them, or all if there are no more."""
    if len(wrong) <= count:
        return list(wrong)
    contenders = [right, *wrong]
    looks = _Looks(contenders)
    weights = [each.weight for each in contenders]
    fixed = [*map(contenders.index, sure)]
    sets = list(dict.fromkeys(_tried(looks, weights, fixed, count - len(fixed), n, random) for n in range(_SETS_TRIED)))
    chances = [float(prod(weights[i] for i in each)) for each in sets]
    by_look = list(zip(*(looks.ranks(each) for each in sets), strict=True))
    for _ in range(_ROUNDS):
        for ranks in by_look:
            chances = _evened(chances, ranks, count + 1)
    shares = [int(chance * _FINE) for chance in chances]
    left = random.pick("set", sum(shares))
    drawn = next(each for each, share in zip(sets, shares, strict=True) if (left := left - share) < 0)
    return [contenders[i] for i in drawn]


def _tried(
    looks: "_Looks", weights: list[int], fixed: list[int], count: int, number: int, random: SeededRandom
) -> tuple[int, ...]:
    """The places of `count` more wrong options. The tries go through each rank by size, and each one's neighbours."""
    everyone = [i for i in range(1, len(looks.sizes)) if i not in fixed]
    smaller = [i for i in everyone if looks.sizes[i] < looks.sizes[0]]
    others = [i for i in everyone if i not in smaller]
    below = min(max(number // 2 % (count + 1), count - len(others)), len(smaller))
    groups = [(smaller, below), (others, count - below)]
    if number % 2:
        centre = everyone[number // 2 % len(everyone)]
        groups = [(sorted(everyone, key=looks.distances[centre].__getitem__)[: 3 * count], count)]
    lot = random.pick(f"try {number}", MOST_CHOICES)
    picked = [*fixed]
    for group, wanted in groups:
        for _ in range(wanted):
            ends = list(accumulate(isqrt(weights[i]) for i in group))
            lot, point = divmod(lot, ends[-1])
            picked.append(group.pop(bisect(ends, point)))
    return tuple(sorted(picked))


def _evened(chances: list[float], ranks: Sequence[_Ranks], size: int) -> list[float]:
    """The chances, scaled towards giving each rank the same. They then add up to 1 at most."""
    of_ranks: dict[_Ranks, float] = {}
    for chance, own in zip(chances, ranks, strict=True):
        of_ranks[own] = of_ranks.get(own, 0.0) + chance
    totals = [0.0] * size
    for (first, end), chance in of_ranks.items():
        for rank in range(first, end):
            totals[rank] += chance / (end - first)
    factors = dict.fromkeys(of_ranks, 0.0)
    for first, end in of_ranks:
        for total in filter(None, totals[first:end]):
            factors[first, end] += 1 / (total * size * (end - first))
    return [chance * factors[own] for chance, own in zip(chances, ranks, strict=True)]


class _Looks:
    """What can be seen of the options without solving anything. The right one is the first."""

    def __init__(self, contenders: Sequence[Contender]) -> None:
        values = [each.value for each in contenders]
        texts = [plain(each.text) for each in contenders]
        self._lengths = [len(text) for text in texts]
        self._roundness = [
            _roundness(text) if is_number(value) else 0 for value, text in zip(values, texts, strict=True)
        ]
        self._related = [[_are_related(one, other) for other in values] for one in values]
        if numbers := [value for value in values if is_number(value)]:
            unit = Fraction(max(map(abs, numbers)) or 1, _FINE) if any(each % 1 for each in numbers) else 1
            self.sizes = [value // unit if is_number(value) else (min(numbers) - 1) // unit for value in values]
            self.distances = [[abs(one - other) for other in self.sizes] for one in self.sizes]
        else:
            parts = [*map(_parts, values)]
            self.sizes = [len(value) if isinstance(value, list | str) else 0 for value in values]
            self.distances = [[(one - other).total() + (other - one).total() for other in parts] for one in parts]

    def ranks(self, wrong: tuple[int, ...]) -> list[_Ranks]:
        """The right option's, by each look. The last look is the one that is evened best."""
        shown = (0, *wrong)
        apart = [[self.distances[i][j] for j in shown if j != i] for i in shown]
        looks = [
            [sum(self._related[i][j] for j in shown) for i in shown],
            [min(each) for each in apart],
            [sum(distance * distance for distance in each) for each in apart],
            *([look[i] for i in shown] for look in (self._roundness, self._lengths, self.sizes)),
        ]
        return [(sum(each < look[0] for each in look), sum(each <= look[0] for each in look)) for look in looks]


def _roundness(text: str) -> int:
    """Lowest for 200, then 5, 7, 25 and 27."""
    digits = "".join(run.strip("0") for run in re.findall(r"\d+", text.replace(".", "")))
    return 2 * len(digits) - digits.endswith("5")


def _are_related(one: Any, other: Any) -> bool:
    """Whether one number is plainly a slip away from the other, as 0.3 is from 0.7, or 12/19 from 17/19."""
    if not (is_number(one) and is_number(other)) or one == other:
        return False
    return one + other in (0, 1) or one == 2 * other or other == 2 * one or one.denominator == other.denominator > 1


def _parts(value: Any) -> Counter[str]:
    """The items of a list or the words of a name, and each pair of neighbours."""
    items = [*map(str, value)] if isinstance(value, list) else re.findall(r"\w+|\S", str(value or ""))
    return Counter([*items, *items, *map(" ".join, pairwise(items))])
