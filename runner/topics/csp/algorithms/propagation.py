"""Striking values out of domains: by unary constraints, by forward checking, and by AC-3."""

from collections import deque
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from runner.basics.budget import Budget
from runner.topics.csp.algorithms.network import (
    CHECKS_IN_A_NODE,
    Assignment,
    Constraint,
    Domain,
    Network,
    allowed,
    first_broken,
    with_one_open,
)

Arc = tuple[int, int]

MOST_REVISIONS = 1000
QUEUE_KEPT = 6


@dataclass(frozen=True)
class Removal:
    variable: int
    before: Domain
    left: Domain
    constraints: Sequence[Constraint]

    @property
    def values(self) -> Domain:
        left = set(self.left)
        return tuple(value for value in self.before if value not in left)


Failure = Removal | Constraint
"""A domain that was emptied, or a constraint that the assigned values break."""


@dataclass(frozen=True)
class Revision:
    number: int
    arc: Arc
    against: Domain
    """The domain of the arc's head."""
    removal: Removal | None
    added: Sequence[Arc]
    front: Sequence[Arc]
    """The start of the queue afterwards."""
    waiting: int
    """The length of the queue afterwards."""


@dataclass(frozen=True)
class Check:
    """Forward checking from one assigned variable."""

    variable: int
    removals: Sequence[Removal]
    domains: Sequence[Domain]


@dataclass
class Propagation:
    domains: list[Domain]
    unary: list[Removal] = field(default_factory=list)
    start: Sequence[Domain] = ()
    """The domains before the first check or revision."""
    checks: list[Check] = field(default_factory=list)
    wide: list[Removal] = field(default_factory=list)
    """What wide constraints remove before AC-3 starts."""
    queue: Sequence[Arc] = ()
    """The arcs that AC-3 starts with."""
    revisions: list[Revision] = field(default_factory=list)
    """The first of them, and the last."""
    failure: Failure | None = None


def prune(
    constraints: Iterable[Constraint], domains: list[Domain], assignment: Assignment, budget: Budget
) -> list[Removal]:
    """Applies each constraint that has just one unassigned variable to that variable's domain."""
    removals = []
    for variable, due in with_one_open(constraints, assignment).items():
        left = allowed(variable, domains[variable], due, assignment, budget)
        if len(left) < len(domains[variable]):
            removals.append(Removal(variable, domains[variable], left, due))
            domains[variable] = left
    return removals


def emptied(removals: Iterable[Removal]) -> Removal | None:
    return next((removal for removal in removals if not removal.left), None)


def revise(network: Network, domains: list[Domain], arc: Arc, budget: Budget) -> Removal | None:
    """Removes each value of x that no value of y supports."""
    x, y = arc
    constraints = network.between[x][y]
    left = []
    for value in domains[x]:
        checks = 0
        for other in domains[y]:
            checks += 1
            pair = {x: value, y: other}
            for constraint in constraints:
                if not constraint.holds(pair):
                    break
            else:
                left.append(value)
                break
        budget.spend(-(-checks * len(constraints) // CHECKS_IN_A_NODE))
    if len(left) == len(domains[x]):
        return None
    removal = Removal(x, domains[x], tuple(left), constraints)
    domains[x] = removal.left
    return removal


def ac3(
    network: Network,
    domains: list[Domain],
    arcs: Iterable[Arc],
    requeue_all: bool,
    budget: Budget,
    kept: int,
    fixed: Container[int] = (),
) -> list[Revision]:
    """Makes the arcs consistent, or stops at an empty domain. Returns the first `kept` revisions, and the last.

    No arc from a variable that is `fixed` joins the queue.
    """
    queue = deque(arcs)
    queued = set(queue)
    revisions = []
    number = 0
    while queue:
        number += 1
        x, y = arc = queue.popleft()
        queued.remove(arc)
        removal = revise(network, domains, arc, budget)
        added = []
        if removal and domains[x]:
            budget.spend(network.load[x])
            tails = (z for z in network.between[x] if (requeue_all or z != y) and z not in fixed)
            added = [(z, x) for z in tails if (z, x) not in queued]
            queue += added
            queued.update(added)
        if number <= kept or not queue or not domains[x]:
            front = list(islice(queue, QUEUE_KEPT))
            revisions.append(Revision(number, arc, domains[y], removal, added, front, len(queue)))
        if not domains[x]:
            break
    return revisions


def through_singletons(
    network: Network, domains: list[Domain], narrowed: Iterable[int], assignment: Assignment, budget: Budget
) -> tuple[list[int], Removal | None]:
    """Checks forward from each of these variables that has one value, and from each that this leaves with one.

    Returns the variables that it checked from, and the domain that it emptied, if any.
    """
    singles = [x for x in narrowed if len(domains[x]) == 1]
    for count, x in enumerate(singles, 1):
        budget.spend(network.load[x])
        for z in network.between[x]:
            if z not in assignment and (removal := revise(network, domains, (z, x), budget)):
                if not removal.left:
                    return singles[:count], removal
                singles += [z] * (len(removal.left) == 1)
    return singles, None


def propagate(
    network: Network, given: Assignment, method: str, requeue_all: bool, budget: Budget, first: Sequence[Arc] = ()
) -> Propagation:
    """Applies the unary constraints, and then `none`, `forward`, `singleton` or `ac3` from the given assignment.

    AC-3's queue starts with the arcs that are `first`, and then has the others.
    """
    run = Propagation(list(network.domains))
    budget.spend(sum(network.load))
    run.queue = list(dict.fromkeys([*first, *network.arcs()])) if method == "ac3" else ()
    run.unary = prune(network.constraints, run.domains, {}, budget)
    run.start = tuple(run.domains)
    run.failure = emptied(run.unary)
    if run.failure:
        return run
    if method in ("forward", "singleton"):
        run.failure = _check_each(network, given, run, budget)
        if method == "singleton" and not run.failure:
            unassigned = (x for x in network.variables if x not in given)
            _, run.failure = through_singletons(network, run.domains, unassigned, given, budget)
        return run
    checked = [each for each in network.constraints if method == "none" or len(each.variables) != 2]
    run.failure = first_broken(checked, given)
    for variable, value in given.items():
        run.domains[variable] = (value,)
    if method == "ac3" and not run.failure:
        run.wide = prune(network.wide, run.domains, dict(given), budget)
        run.failure = emptied(run.wide)
    run.start = tuple(run.domains)
    if method == "ac3" and not run.failure:
        run.revisions = ac3(network, run.domains, run.queue, requeue_all, budget, MOST_REVISIONS)
        run.failure = emptied(revision.removal for revision in run.revisions if revision.removal)
    return run


def _check_each(network: Network, given: Assignment, run: Propagation, budget: Budget) -> Failure | None:
    assignment: Assignment = {}
    for variable, value in given.items():
        assignment[variable] = value
        if broken := first_broken(network.on[variable], assignment):
            return broken
        run.domains[variable] = (value,)
        removals = prune(network.on[variable], run.domains, assignment, budget)
        run.checks.append(Check(variable, removals, tuple(run.domains)))
        if empty := emptied(removals):
            return empty
    return None
