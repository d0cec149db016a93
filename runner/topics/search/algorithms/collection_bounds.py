"""Lower bounds for a walk that must collect things and then, perhaps, reach an exit.

A state is a cell and the set of things collected, as bits. Collecting a thing has a price, paid once. Each bound
below drops some of the problem's demands, so none is ever too high, and the guide takes the largest.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number, bits
from runner.topics.search.algorithms.cheapest import Guide

Distances = dict[int, Number]
_MOST_GROUPS_TOURED = 5


class Group(NamedTuple):
    """Things of one sort: which they are (as bits), the price of each, and how many are needed."""

    members: int
    price: Number
    need: int


class _Plan(NamedTuple):
    """The parts of the bound that depend only on what has been collected."""

    tour: Distances  # by way of one thing of each sort that leaves a choice
    owed: Number  # the prices still to pay
    fewest: Number  # a step for each thing still needed
    required: list[Distances]  # to each thing that cannot be left out
    spanning: Number  # through those, and on to an end
    revisits: list[tuple[Distances, Number]]  # to each priced thing collected, and from it to an end


class CollectionBounds:
    def __init__(
        self,
        into: Callable[[int], Iterable[tuple[int, Number]]],
        ends: Sequence[int],
        things: Sequence[int],
        groups: Sequence[Group],
        least_step: Number,
        budget: Budget,
    ) -> None:
        """`into(cell)` gives each cell from which one step leads there, with its cost. A walk may stop at `ends`."""
        self.into = into
        self.things = things
        self.groups = groups
        self.least_step = least_step
        self.budget = budget
        self.prices = {things[i]: group.price for group in groups for i in bits(group.members)}
        self.to_thing = cache(lambda i: self._distances_to({things[i]: 0}, {}))
        self.all_needed = [
            i for group in groups if group.need == group.members.bit_count() for i in bits(group.members)
        ]
        self.tour = cache(self._tour)
        self.plan = cache(self._plan)
        self.apart = cache(self._apart)
        self.free = self._distances_to(dict.fromkeys(ends, 0), {})
        self.paying = self._distances_to(dict.fromkeys(ends, 0), self.prices)

    def guide(self) -> Guide:
        return Guide(self._bound, self._key_of)

    def _key_of(self, state: tuple[int, int]) -> Hashable:
        """Once enough free things of a sort are collected, it no longer matters which."""
        cell, collected = state
        for group in self.groups:
            if not group.price and (collected & group.members).bit_count() >= group.need:
                collected |= group.members
        return cell, collected

    def _bound(self, state: tuple[int, int]) -> Number | None:
        cell, collected = state
        if (plan := self.plan(collected)) is None:
            return None
        tour, owed, fewest, required, spanning, revisits = plan
        if cell not in tour:
            return None
        walk = max(tour[cell], fewest)
        if required:
            if any(cell not in distances for distances in required):
                return None
            walk = max(walk, min(distances[cell] for distances in required) + spanning)
        # After the last collected thing that it passes again, or from here if none, a walk pays for all that it meets.
        paying = self.paying[cell]
        for distances, rest in revisits:
            if rest < paying and cell in distances:
                paying = min(paying, distances[cell] + rest)
        return max(walk + owed, paying)

    def _plan(self, collected: int) -> _Plan | None:
        short = [(group, group.need - (collected & group.members).bit_count()) for group in self.groups]
        short = [(group, lack) for group, lack in short if lack > 0]
        required = [i for i in self.all_needed if not collected >> i & 1]
        if any(self.things[i] not in self.free for i in required):
            return None
        self.budget.spend(len(required) ** 2 // 50)
        some = tuple(group for group, _ in short if group.need < group.members.bit_count())
        priced = [i for i in bits(collected) if self.prices[self.things[i]] and self.things[i] in self.paying]
        return _Plan(
            self.tour(some[:_MOST_GROUPS_TOURED]),
            sum(group.price * lack for group, lack in short),
            sum(lack for _, lack in short) * self.least_step,
            [self.to_thing(i) for i in required],
            self._spanning(required) + min((self.free[self.things[i]] for i in required), default=0),
            [(self.to_thing(i), self.paying[self.things[i]]) for i in priced],
        )

    def _tour(self, groups: tuple[Group, ...]) -> Distances:
        """From each cell, the shortest walk that passes one thing of each group and ends."""
        if not groups:
            return self.free
        seeds: Distances = {}
        for i, group in enumerate(groups):
            rest = self.tour(groups[:i] + groups[i + 1 :])
            seeds |= {cell: rest[cell] for j in bits(group.members) if (cell := self.things[j]) in rest}
        return self._distances_to(seeds, {})

    def _spanning(self, required: list[int]) -> Number:
        """A walk through all these things is no shorter than the least tree that joins them (Prim's method)."""
        if not required:
            return 0
        gaps = {i: self.apart(required[0])[i] for i in required[1:]}
        length: Number = 0
        while gaps:
            nearest = min(gaps, key=gaps.__getitem__)
            length += gaps.pop(nearest)
            apart = self.apart(nearest)
            gaps = {i: min(gap, apart[i]) for i, gap in gaps.items()}
        return length

    def _apart(self, i: int) -> Distances:
        """From one thing to each that must be collected, the shorter way round; 0 if there is no way."""
        here = self.things[i]
        ways = {j: (self.to_thing(i).get(self.things[j]), self.to_thing(j).get(here)) for j in self.all_needed}
        return {j: min((way for way in pair if way is not None), default=0) for j, pair in ways.items()}

    def _distances_to(self, seeds: Distances, prices: Mapping[int, Number]) -> Distances:
        """Dijkstra's method, backwards from the seeds."""
        heap = [(distance, cell) for cell, distance in seeds.items()]
        heapify(heap)
        known: Distances = {}
        while heap:
            distance, cell = heappop(heap)
            if cell not in known:
                known[cell] = distance
                distance += prices.get(cell, 0)
                for before, cost in self.into(cell):
                    if before not in known:
                        heappush(heap, (distance + cost, before))
        self.budget.spend(len(known) // 5)
        return known
