"""Counting solutions by cases. Independent parts multiply, and a part that comes up again is not counted again.

Sets of variables, and domains, are bit masks here.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from math import prod

from runner.basics.budget import Budget
from runner.basics.numbers import bits
from runner.topics.csp.algorithms.network import Assignment, Constraint, Domain, Network, Sum, Value, allowed
from runner.topics.csp.algorithms.propagation import propagate


@dataclass(slots=True)
class Tally:
    """The count of one connected part, by cases of one of its variables."""

    variable: int
    choices: int
    total: int
    cases: Sequence["Sequence[Tally] | None"] = ()
    """For each choice, the parts that are left, or None if a domain is emptied. A lone variable needs no cases."""


class Counting:
    """Runs when it is made. `parts` is None if propagation alone shows that there is no solution."""

    def __init__(self, network: Network, given: Assignment, budget: Budget) -> None:
        self.network = network
        self.given = given
        self.budget = budget
        self.opening = propagate(network, given, "none", False, budget)
        self.sums = [each for constraint in network.constraints for each in constraint.sums]
        self.sums_on: list[list[int]] = [[] for _ in network.variables]
        for number, each in enumerate(self.sums):
            for variable in each.weights:
                self.sums_on[variable].append(number)
        self.values = [tuple(sorted(d)) if self.sums_on[x] else d for x, d in enumerate(self.opening.domains)]
        self.positions = [{value: i for i, value in enumerate(domain)} for domain in self.values]
        self.neighbours = [sum(1 << other for other in others) for others in network.neighbours]
        self.wide_on = [[each for each in on if len(each.variables) > 2 and not each.sums] for on in network.on]
        self.costs = [
            1 + len(arcs) // 12 + len(self.values) // 100 + len(domain) // 500
            for arcs, domain in zip(network.between, self.values, strict=True)
        ]
        """Of assigning each variable, in nodes."""
        self.assignment: Assignment = {}
        self.known: dict[Hashable, Tally] = {}
        self.clashes = cache(self._clashes)
        self.split = cache(self._split)
        self.contents = cache(self._contents)
        self.start = [(1 << len(domain)) - 1 for domain in self.values]
        """The domains before the first case."""
        self.parts = None if self.opening.failure else self._count()
        self.total = total_of(self.parts)

    def _count(self) -> list[Tally] | None:
        domains = self.start
        unassigned = (1 << len(domains)) - 1
        for variable in self.given:
            unassigned ^= 1 << variable
            if not self.assign(variable, 0, domains):
                return None
        if not self.bound(set(range(len(self.sums))), domains):
            return None
        return [self.tally(part, domains) for part in self.split(unassigned)]

    def tally(self, part: int, domains: list[int]) -> Tally:
        members, sums, wide = self.contents(part)
        if len(members) == 1:
            return Tally(members[0], domains[members[0]], domains[members[0]].bit_count())
        masks = [domains[member] for member in members]
        key = (part, *masks, *self.context(sums, wide)) if sums or wide else (part, *masks)
        self.budget.spend(2 + len(key) // 8)
        if known := self.known.get(key):
            return known
        sizes = list(map(int.bit_count, masks))
        variable = members[sizes.index(min(sizes))]
        rest = self.split(part ^ (1 << variable))
        cases: list[list[Tally] | None] = []
        total = 0
        for position in bits(domains[variable]):
            narrowed = domains.copy()
            if not self.assign(variable, position, narrowed):
                cases.append(None)
                continue
            tallies = []
            ways = 1
            for smaller in rest:
                tallies.append(self.tally(smaller, narrowed))
                ways *= tallies[-1].total
                if not ways:
                    break
            cases.append(tallies)
            total += ways
        del self.assignment[variable]
        self.known[key] = counted = Tally(variable, domains[variable], total, cases)
        return counted

    def assign(self, variable: int, position: int, domains: list[int]) -> bool:
        """Forward checking, and then the bounds of sums. False if a domain is emptied."""
        self.assignment[variable] = self.values[variable][position]
        domains[variable] = 1 << position
        self.budget.spend(self.costs[variable])
        due = set(self.sums_on[variable])
        for other, clashing in self.clashes(variable, position):
            if lost := domains[other] & clashing:
                domains[other] ^= lost
                if not domains[other]:
                    return False
                if self.sums_on[other]:
                    due.update(self.sums_on[other])
        for constraint in self.wide_on[variable]:
            self.budget.spend(1 + len(constraint.variables) // 20)
            left = [other for other in constraint.variables if other not in self.assignment]
            if len(left) == 1:
                domains[left[0]] = self._kept(left[0], domains[left[0]], [constraint], self.assignment)
                if not domains[left[0]]:
                    return False
                due.update(self.sums_on[left[0]])
        return not due or self.bound(due, domains)

    def bound(self, due: set[int], domains: list[int]) -> bool:
        """Strikes out values with which a sum is out of reach. `due` has the numbers of the sums to look at."""
        while due:
            number = min(due)
            due.remove(number)
            self.budget.spend(1 + len(self.sums[number].weights) // 2 + len(due) // 50)
            for variable, mask in self._within_reach(self.sums[number], domains):
                domains[variable] = mask
                if not mask:
                    return False
                due.update(self.sums_on[variable])
        return True

    def _within_reach(self, total: Sum, domains: list[int]) -> Iterator[tuple[int, int]]:
        """Each variable that loses values, with those that it keeps."""
        terms = []
        low = high = 0
        for variable, weight in total.weights.items():
            mask = domains[variable]
            least = weight * self.values[variable][(mask & -mask).bit_length() - 1]
            most = weight * self.values[variable][mask.bit_length() - 1]
            if weight < 0:
                least, most = most, least
            terms.append((variable, weight, least, most))
            low += least
            high += most
        for variable, weight, least, most in terms:
            floor = least if total.least is None else total.least - (high - most)
            ceiling = most if total.most is None else total.most - (low - least)
            if floor > least or ceiling < most:
                if weight < 0:
                    floor, ceiling = ceiling, floor
                first = bisect_left(self.values[variable], -(-floor // weight))
                stop = bisect_right(self.values[variable], ceiling // weight)
                self.budget.spend(1 + stop // 2000)
                yield variable, domains[variable] >> first << first & (1 << stop) - 1

    def context(self, sums: Sequence[Sum], wide: Sequence[Constraint]) -> list[Hashable]:
        """What a part's count depends on, besides its domains."""
        values = self.assignment
        self.budget.spend(sum(len(each.weights) + 5 for each in sums) // 15)
        totals = [sum(weight * values.get(variable, 0) for variable, weight in each.weights.items()) for each in sums]
        return [*totals, *(values.get(variable) for each in wide for variable in each.variables)]

    def _clashes(self, variable: int, position: int) -> list[tuple[int, int]]:
        """For each arc from the variable, the values at its head that do not go with this one. Sums are left out."""
        value = self.values[variable][position]
        self.budget.spend(self.network.load[variable])
        clashes = []
        for other, constraints in self.network.between[variable].items():
            kept = whole = (1 << len(self.values[other])) - 1
            self.budget.spend(len(self.values[other]) // 1000)
            if value in self.positions[other] and any(each.differs for each in constraints):
                kept ^= 1 << self.positions[other][value]
            if tests := [each for each in constraints if not each.differs and not each.sums]:
                kept = self._kept(other, kept, tests, {variable: value})
            if kept != whole:
                clashes.append((other, whole ^ kept))
        return clashes

    def _kept(self, variable: int, mask: int, constraints: list[Constraint], assignment: Assignment) -> int:
        left = allowed(variable, self.domain(variable, mask), constraints, assignment, self.budget)
        return sum([1 << self.positions[variable][value] for value in left])

    def domain(self, variable: int, mask: int) -> Domain:
        digits = reversed(f"{mask:b}")
        return tuple([value for value, digit in zip(self.values[variable], digits, strict=False) if digit == "1"])

    def _split(self, variables: int) -> list[int]:
        """The connected parts."""
        self.budget.spend(1 + variables.bit_count() // 4)
        parts = []
        while variables:
            part = frontier = variables & -variables
            while frontier:
                reached = 0
                for variable in bits(frontier):
                    reached |= self.neighbours[variable]
                frontier = reached & variables & ~part
                part |= frontier
            parts.append(part)
            variables ^= part
        return parts

    def _contents(self, part: int) -> tuple[list[int], list[Sum], list[Constraint]]:
        """A part's variables, the most constraining first, and the sums and wide constraints that tie them."""
        members = bits(part)
        self.budget.spend(sum(1 + (len(self.sums_on[x]) + len(self.wide_on[x])) // 2 for x in members))
        numbers = sorted({number for member in members for number in self.sums_on[member]})
        sums = [self.sums[number] for number in numbers if len(self.sums[number].weights) > 2]
        wide = list(dict.fromkeys(each for member in members for each in self.wide_on[member]))

        def influence(member: int) -> tuple[int, int]:
            weights = [abs(self.sums[number].weights[member]) for number in self.sums_on[member]]
            return (self.neighbours[member] & part).bit_count(), max(weights, default=0)

        return sorted(members, key=influence, reverse=True), sums, wide

    def cases(self, tally: Tally) -> list[tuple[Value, Sequence[Tally] | None]]:
        values = self.domain(tally.variable, tally.choices)
        return list(zip(values, tally.cases or [()] * len(values), strict=True))

    def solutions(self, parts: Sequence[Tally] | None) -> list[Assignment]:
        """Read off the tallies. Only for a small total."""
        if not parts:
            return [] if parts is None else [{}]
        found: list[Assignment] = [{}] * bool(total_of(parts))
        for tally in parts if found else ():
            own = []
            for value, left in self.cases(tally):
                own += [{tally.variable: value} | rest for rest in self.solutions(left)]
            found = [first | second for first in found for second in own]
        return found


def total_of(parts: Sequence[Tally] | None) -> int:
    return 0 if parts is None else prod([tally.total for tally in parts])
