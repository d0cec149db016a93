"""A round trip through towns, with a distance between every two."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, TypeVar

from renderers.document import Block, Figure, Strong, Table, Text
from renderers.maths import maths
from renderers.pictures.road_map import MapRoad, RoadMap
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Path, Rule, pick, summed
from runner.exercise.form import Cell, CellType
from runner.exercise.numerals import DECIMALS, Numerals
from runner.exercise.prose import line, say
from runner.reading.errors import SpecError, quoted, suggest
from runner.reading.nodes import Items, Node
from runner.topics.optimisation.algorithms.ant_system import Road, roads_of
from runner.topics.optimisation.algorithms.local_search import State
from runner.topics.optimisation.problem import Landscape, Parts

T = TypeVar("T")

MOST_TOWNS = 50
MOST_DRAWN = 6
"""With more towns, the numbers on the roads would run into each other."""
MOST_VALUED = 10
_MOST_FOLLOWED = 6
_COLUMNS = 10


class Tour(Landscape):
    sign = -1
    letter = "L"

    def __init__(self, towns: Sequence[str], distances: Mapping[tuple[int, int], Number]) -> None:
        self.towns = towns
        self.width = len(towns)
        self.distances = {frozenset(ends): distance for ends, distance in distances.items()}
        self.roads = {frozenset((a, b)): f"{towns[a]}-{towns[b]}" for a, b in distances}
        """Each with its name, as it was typed."""
        self.names: dict[str, Text] = {town: town for town in towns}

    def value(self, state: State) -> Number:
        return sum(self.distances[road] for road in roads_of(state))

    def neighbours(self, state: State) -> Iterator[State]:
        return map(tuple, _swaps(state))

    def givens(self) -> list[Text]:
        template = (
            "A tour visits each of the {count} towns once, and then returns to the first. "
            "The aim is to minimise its length, {length}."
        )
        return [say(template, count=self.width, length=maths("L"))]

    def exhibits(self) -> list[Block]:
        is_drawn = self.width <= MOST_DRAWN
        caption = say("The towns, and the distance between every two." if is_drawn else "The distances.")
        return self.exhibited(self.distances, caption)

    def exhibited(self, amounts: Mapping[Road, Number], caption: Text, as_widths: bool = False) -> list[Block]:
        """A number for every two towns: on a map, or in as many tables as the page's width needs."""
        if self.width <= MOST_DRAWN:
            labels = {road: DECIMALS.exact_text(amount) for road, amount in amounts.items()}
            return [Figure(self.map(labels, (), amounts if as_widths else None), caption, self.described(labels))]

        def amount(a: int, b: int) -> Text:
            return "–" if a == b else DECIMALS.exact(amounts[frozenset((a, b))])

        towns = range(self.width)
        return [
            Table(
                ["", *(self.towns[b] for b in columns)],
                [[Strong(self.towns[a]), *(amount(a, b) for b in columns)] for a in towns],
                caption,
                align="l" + "r" * len(columns),
            )
            for columns in (towns[i : i + _COLUMNS] for i in towns[::_COLUMNS])
        ]

    def map(
        self, labels: Mapping[Road, str], route: Sequence[int] = (), pheromone: Mapping[Road, Number] | None = None
    ) -> RoadMap:
        most = max(pheromone.values()) if pheromone else 0
        roads = [
            MapRoad(min(road), max(road), label, float(pheromone[road] / most) if pheromone and most else 0)
            for road, label in labels.items()
        ]
        return RoadMap(self.towns, roads, route, line("a wider road has more pheromone") if most else "")

    def described(self, labels: Mapping[Road, str]) -> str:
        return "; ".join(f"{self.roads[road]}: {label}" for road, label in labels.items())

    def neighbourhood(self) -> Text:
        return say(
            "A neighbour has any two towns swapped. "
            "Of equal neighbours, take the first in the order of the places swapped: 1 and 2, 1 and 3, …, 2 and 3, …"
        )

    def town(self, node: Node) -> int:
        if not isinstance(node, str):
            raise SpecError(node.place, f"this must be one town, such as {quoted(self.towns[0])}")
        if node not in self.names:
            raise SpecError(node.place, f"{quoted(node)} is no town; {suggest(node, self.towns)}")
        return self.towns.index(node)

    def read(self, node: Node) -> State:
        """The first town may be repeated at the end."""
        if not isinstance(node, Items):
            raise SpecError(node.place, f"a state is a list of the towns in order, as in [{', '.join(self.towns)}]")
        state = [self.town(town) for town in node]
        if len(state) == self.width + 1 and state[0] == state[-1]:
            state.pop()
        for i, town in enumerate(state):
            if town in state[:i]:
                raise SpecError(node[i].place, f"{quoted(self.towns[town])} is in the tour twice; remove one")
        if missing := [name for town, name in enumerate(self.towns) if town not in state]:
            raise SpecError(node.place, f"the tour leaves out {quoted(missing[0])}; add it")
        return tuple(state)

    def entered(self, state: State) -> list[Any]:
        return [self.towns[town] for town in state]

    def also_right(self, state: State) -> list[Any]:
        return [self.entered((*state, state[0]))]

    def shown(self, state: State) -> str:
        return "(" + ", ".join(self.entered(state)) + ")"

    def heading(self) -> Text:
        return say("Tour")

    def worked(self, state: State, numerals: Numerals) -> Text:
        return numerals.sum([self.distances[road] for road in roads_of(state)], self.value(state))

    def cell(self, path: Path, label: Text, rule: Rule | None = None) -> Cell:
        return Cell(path, CellType.ROUTE, label, self.names, rule=rule)

    def by_town(self, town: Operand, cases: Mapping[int, Operand]) -> Operand:
        """The case for a town, which is a student's entry or a known town's number."""
        if isinstance(town, Rule):
            return pick(town, {self.towns[each]: case for each, case in cases.items()})
        return cases[int(town)]

    def from_town(self, origin: int, amounts: Mapping[Road, Number]) -> dict[int, Number]:
        """The amount on the road to each other town."""
        return {town: amounts[frozenset((origin, town))] for town in range(self.width) if town != origin}

    def value_rule(self, parts: Parts) -> Rule | None:
        if self.width > MOST_VALUED:
            return None
        onward = [self.from_town(town, self.distances) for town in range(self.width)]
        return summed(
            self.by_town(a, {town: self.by_town(b, distances) for town, distances in enumerate(onward) if town != b})
            for a, b in zip(parts, [*parts[1:], parts[0]], strict=True)
        )

    def neighbour_rules(self, parts: Parts) -> list[tuple[Operand, Parts]] | None:
        return [(1, swapped) for swapped in _swaps(parts)] if self.width <= _MOST_FOLLOWED else None


def _swaps(items: Sequence[T]) -> Iterator[list[T]]:
    for i, j in combinations(range(len(items)), 2):
        swapped = list(items)
        swapped[i], swapped[j] = items[j], items[i]
        yield swapped
