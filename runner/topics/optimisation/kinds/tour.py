"""The travelling salesman's problem."""

from collections import Counter

from pydantic import Field

from runner.exercise.kind import Kind
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import SpecError
from runner.reading.misspellings import near_misses, two_names
from runner.reading.model import RawItems
from runner.topics.optimisation.parsing.roads import road_amounts, road_parts
from runner.topics.optimisation.problem.tour import MOST_TOWNS, Tour


class TourKeys(Kind):
    """A round trip through every town, to be made short. A state lists the towns in order, as in `[A, C, B]`."""

    distances: RawItems = Field(
        description="`[A, B, 4]` for every two towns, the same both ways. The towns are in the order first named."
    )

    def build(self) -> Tour:
        uses = Counter(town for item in self.distances for town in road_parts(item, "distance")[:2])
        if not 3 <= len(uses) <= MOST_TOWNS:
            raise SpecError(self.place("distances"), f"a tour has from 3 to {MOST_TOWNS} towns, not {len(uses):,}")
        for slip, meant in near_misses(uses):
            ambiguous(slip.place, str(slip), two_names("towns", slip, meant, meant.place.line))
        towns = [*map(str, uses)]
        tour = Tour(towns, road_amounts(self.distances, towns, "distance"))
        name, count = Counter(tour.roads.values()).most_common(1)[0]
        if count > 1:
            raise SpecError(self.place("distances"), f"two roads would both be called {name}; rename a town")
        return tour
