"""What marking needs to follow a student's own trace: the constraints as tables, with the conventions."""

from collections.abc import Sequence
from itertools import product
from math import prod

from runner.basics.budget import Budget, OutOfWork
from runner.exercise.replays import ArcsReplay, BacktrackingReplay, Relation, Relations
from runner.reading.errors import SpecError
from runner.topics.csp.algorithms.backtracking import Backtracking
from runner.topics.csp.algorithms.network import Assignment, Constraint, Domain, Network
from runner.topics.csp.algorithms.propagation import Propagation, prune
from runner.topics.csp.forms import blanks
from runner.topics.csp.problem import Csp

MOST_COMBINATIONS = 100_000
"""A problem whose constraints have more combinations of values, in all, has no follow-through."""


def of_propagation(
    problem: Csp, given: Assignment, run: Propagation, method: str, requeue_all: bool, budget: Budget
) -> ArcsReplay | None:
    """Forward checking has no rows, so its replay starts where it ends, even past an empty domain."""
    network = problem.network
    if isinstance(run.failure, Constraint):
        return None
    start = list(run.start)
    if method == "forward":
        start = [(given[x],) if x in given else domain for x, domain in enumerate(start)]
        try:
            prune(network.constraints, start, dict(given), budget)
        except (OutOfWork, SpecError):
            return None
    binary = [each for each in network.constraints if method == "ac3" and len(each.variables) == 2]
    table = _relations(problem, binary, start, requeue_all, budget)
    return ArcsReplay(table, run.queue) if table else None


def of_backtracking(problem: Csp, given: Assignment, search: Backtracking, budget: Budget) -> BacktrackingReplay | None:
    network, strategy = problem.network, search.strategy
    if search.opening.failure:
        return None
    table = _relations(problem, network.constraints, search.opening.domains, strategy.requeue_all, budget)
    if table is None:
        return None
    return BacktrackingReplay(
        table,
        list(given),
        [[problem.notation.name(x, value) for value in domain] for x, domain in enumerate(network.domains)],
        strategy.inference,
        strategy.select,
        strategy.lcv,
        strategy.first_pass,
    )


def _relations(
    problem: Csp, constraints: Sequence[Constraint], start: Sequence[Domain], requeue_all: bool, budget: Budget
) -> Relations | None:
    network = problem.network
    sizes = [*map(len, network.domains)]
    combinations = sum(prod(sizes[x] for x in each.variables) for each in constraints)
    if len(sizes) > blanks.MOST_VARIABLES or sum(sizes) > blanks.MOST_NAMES or combinations > MOST_COMBINATIONS:
        return None
    try:
        with budget.paying_for_rules():
            relations = [Relation(each.variables, _allowed(network, each)) for each in constraints]
    except OutOfWork:
        return None
    values, opening = ([*map(blanks.spelled, domains)] for domains in (network.domains, start))
    return Relations(problem.notation.names, values, relations, opening, requeue_all)


def _allowed(network: Network, constraint: Constraint) -> str:
    def holds(values: Domain) -> bool:
        try:
            return constraint.holds(dict(zip(constraint.variables, values, strict=True)))
        except SpecError:  # such as a division by a 0 that the right trace never comes to
            return False

    return "".join("01"[bool(holds(values))] for values in product(*(network.domains[x] for x in constraint.variables)))
