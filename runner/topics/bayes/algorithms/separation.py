"""Independence: as the arrows guarantee it (d-separation), and as the numbers have it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from runner.basics.budget import Budget
from runner.topics.bayes.algorithms.factors import Conditional, Variable
from runner.topics.bayes.algorithms.inference import marginal

Parents = Mapping[Variable, Sequence[Variable]]
_MOST_STEPS = 20_000
"""Paths can be very many. No verdict rests on listing them."""


class Claim(NamedTuple):
    """That two variables are independent, given some others."""

    first: Variable
    second: Variable
    given: tuple[Variable, ...]

    @property
    def variables(self) -> list[Variable]:
        return [self.first, self.second, *self.given]


class Triple(NamedTuple):
    variables: tuple[Variable, ...]
    shape: Literal["chain", "fork", "collider"]
    open: bool
    witness: Variable | None
    """The middle variable if it is given, or else its nearest descendant that is."""


class Trails:
    """The paths between a claim's variables, whichever way the arrows point."""

    def __init__(self, parents: Parents, claim: Claim) -> None:
        self.parents = parents
        self.claim = claim
        self.neighbours = {variable: list(above) for variable, above in parents.items()}
        for variable, above in parents.items():
            for parent in above:
                self.neighbours[parent].append(variable)
        self.given_below = {variable: variable for variable in claim.given}
        waiting = list(claim.given)
        for variable in waiting:
            for parent in parents[variable]:
                if parent not in self.given_below:
                    self.given_below[parent] = self.given_below[variable]
                    waiting.append(parent)

    def triple(self, before: Variable, middle: Variable, after: Variable) -> Triple:
        arrows_in = (before in self.parents[middle]) + (after in self.parents[middle])
        witness = self.given_below.get(middle)
        if arrows_in == 2:
            return Triple((before, middle, after), "collider", witness is not None, witness)
        return Triple((before, middle, after), "chain" if arrows_in else "fork", witness is not middle, witness)

    def triples(self, path: Sequence[Variable]) -> list[Triple]:
        return [self.triple(*path[i : i + 3]) for i in range(len(path) - 2)]

    def open_path(self, budget: Budget) -> list[Variable] | None:
        """A shortest path with no blocked triple. With none, the variables are d-separated."""
        paths = [[self.claim.first]]
        reached = {(self.claim.first, False), (self.claim.first, True)}
        for path in paths:
            if path[-1] is self.claim.second:
                return path
            for after in self.neighbours[path[-1]]:
                budget.spend()
                arrival = (after, path[-1] in self.parents[after])
                if arrival not in reached and (len(path) == 1 or self.triple(path[-2], path[-1], after).open):
                    reached.add(arrival)
                    paths.append([*path, after])
        return None

    def paths(self) -> tuple[list[list[Variable]], bool]:
        """The paths, shortest first, and whether these are all."""
        found = []
        paths = [[self.claim.first]]
        for path in paths:
            if path[-1] is self.claim.second:
                found.append(path)
            elif len(paths) > _MOST_STEPS:
                return found, False
            else:
                paths += [[*path, after] for after in self.neighbours[path[-1]] if after not in path]
        return found, True


class Comparison(NamedTuple):
    """P(x, y | z) beside P(x | z) and P(y | z)."""

    values: tuple[str, ...]
    """Of the first variable, the second, and those given."""
    both: Fraction
    first: Fraction
    second: Fraction
    condition: Fraction
    """P(z)."""

    @property
    def agrees(self) -> bool:
        return self.both == self.first * self.second


def comparisons(tables: Sequence[Conditional], claim: Claim, budget: Budget) -> Iterator[Comparison]:
    """One for each combination of values whose condition is possible. The claim holds if all agree."""
    joint = marginal(tables, claim.variables, {}, budget)
    budget.spend(8 * len(joint))
    margins: dict[tuple[str | None, ...], Fraction] = defaultdict(Fraction)
    for (x, y, *z), chance in joint.items():
        for margin in ((x, None, *z), (None, y, *z), (None, None, *z)):
            margins[margin] += chance
    for (x, y, *z), chance in joint.items():
        if total := margins[None, None, *z]:
            yield Comparison(
                (x, y, *z), chance / total, margins[x, None, *z] / total, margins[None, y, *z] / total, total
            )
