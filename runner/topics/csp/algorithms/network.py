"""Variables, domains and constraints. A variable is its position in the spec, from 0."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from runner.basics.budget import Budget

Value = Any
Domain = tuple[Value, ...]
Assignment = dict[int, Value]

CHECKS_IN_A_NODE = 3


@dataclass(frozen=True)
class Sum:
    """`least ≤ Σ weight · variable ≤ most`, in whole numbers. None is no bound."""

    weights: Mapping[int, int]
    least: int | None
    most: int | None


@dataclass(frozen=True, eq=False)
class Constraint:
    variables: tuple[int, ...]
    holds: Callable[[Assignment], bool]
    differs: bool = False
    """Whether it says only that its two variables differ."""
    sums: tuple[Sum, ...] = ()
    """If there are any, it holds exactly when they all do."""


def difference(first: int, second: int) -> Constraint:
    return Constraint((first, second), lambda values: values[first] != values[second], differs=True)


class Network:
    def __init__(self, domains: Sequence[Domain], constraints: Iterable[Constraint]) -> None:
        self.domains = tuple(domains)
        self.constraints = list(dict.fromkeys(constraints))
        self.variables = range(len(domains))
        self.on: list[list[Constraint]] = [[] for _ in domains]
        """For each variable, the constraints that mention it."""
        between: list[dict[int, list[Constraint]]] = [{} for _ in domains]
        for constraint in self.constraints:
            for variable in constraint.variables:
                self.on[variable].append(constraint)
            if len(constraint.variables) == 2:
                x, y = constraint.variables
                between[y][x] = between[x].setdefault(y, [])
                between[x][y].append(constraint)
        self.between = [dict(sorted(others.items())) for others in between]
        """`between[x][y]` holds the constraints of the arc x → y."""
        self.wide = [constraint for constraint in self.constraints if len(constraint.variables) > 2]
        self.neighbours = [frozenset().union(*(each.variables for each in self.on[x])) - {x} for x in self.variables]
        self.load = [1 + sum(len(each.variables) + 4 for each in on) // 20 for on in self.on]
        """What it costs, in nodes, to look through a variable's constraints."""

    def arcs(self) -> list[tuple[int, int]]:
        return [(x, y) for x in self.variables for y in self.between[x]]


def allowed(
    variable: int, domain: Domain, constraints: Iterable[Constraint], assignment: Assignment, budget: Budget
) -> Domain:
    """The values of an unassigned variable that satisfy constraints whose other variables are all assigned."""
    for constraint in constraints:
        budget.spend(1 + len(domain) // CHECKS_IN_A_NODE)
        kept = []
        for value in domain:
            assignment[variable] = value
            if constraint.holds(assignment):
                kept.append(value)
        assignment.pop(variable, None)
        domain = tuple(kept)
    return domain


def with_one_open(constraints: Iterable[Constraint], assignment: Assignment) -> dict[int, list[Constraint]]:
    """The constraints that have just one unassigned variable, by that variable, in order."""
    found: dict[int, list[Constraint]] = {}
    for constraint in constraints:
        unassigned = [variable for variable in constraint.variables if variable not in assignment]
        if len(unassigned) == 1:
            found.setdefault(unassigned[0], []).append(constraint)
    return dict(sorted(found.items()))


def first_broken(constraints: Iterable[Constraint], assignment: Assignment) -> Constraint | None:
    """The first constraint whose variables are all assigned, and which does not hold."""
    for constraint in constraints:
        if all(map(assignment.__contains__, constraint.variables)) and not constraint.holds(assignment):
            return constraint
    return None
