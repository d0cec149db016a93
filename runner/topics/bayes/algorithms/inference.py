"""Exact inference: by enumeration, and by variable elimination."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from runner.basics.budget import Budget, OutOfWork
from runner.topics.bayes.algorithms.factors import (
    PRODUCTS_PER_NODE,
    Assignment,
    Conditional,
    Distribution,
    Factor,
    Variable,
    in_order,
    listed,
    size,
    sum_product,
)

_RAISE = "raise 'limits: {nodes: N}'"


PlannedStep = tuple[Variable, tuple[Variable, ...]]
"""A variable to sum out, with the variables of the factor that this makes."""


class Elimination(NamedTuple):
    variable: Variable
    joined: list[Factor]
    factor: Factor


class Inference(NamedTuple):
    tables: Sequence[Conditional]
    asked: Sequence[Variable]
    given: Assignment
    joint: Distribution
    """P(asked, given)."""
    steps: list[Elimination]
    left: list[Factor]
    """The factors whose product, summed over any variables that are still hidden, is `joint`."""


def relevant(tables: Sequence[Conditional], needed: Iterable[Variable]) -> list[Conditional]:
    """The tables of the needed variables and their ancestors. The others sum to 1."""
    table_of = {head: table for table in tables for head in table.heads}
    kept = set()
    waiting = list(needed)
    while waiting:
        table = table_of[waiting.pop()]
        if table not in kept:
            kept.add(table)
            waiting += table.parents
    return [table for table in tables if table in kept]


def hidden_in(factors: Iterable[Factor], asked: Sequence[Variable], given: Assignment) -> tuple[Variable, ...]:
    return in_order({variable for factor in factors for variable in factor.over}.difference(asked, given))


def enumerate_all(
    tables: Sequence[Conditional], asked: Sequence[Variable], given: Assignment, budget: Budget
) -> Inference:
    """Adds up the entries of the full joint table that agree with the evidence."""
    free = [variable for variable in asked if variable not in given]
    hidden = hidden_in(tables, asked, given)
    terms = size([*free, *hidden])
    if terms * len(tables) > budget.limit * PRODUCTS_PER_NODE:
        raise OutOfWork(f"would add up {_about(terms)} terms, which is past the limit; use elimination, or {_RAISE}")
    joint = sum_product(tables, free, hidden, given, budget)
    return Inference(tables, asked, given, listed(joint, asked, given, budget), [], list(tables))


def eliminate(
    tables: Sequence[Conditional],
    asked: Sequence[Variable],
    given: Assignment,
    budget: Budget,
    order: Sequence[Variable] | None = None,
) -> Inference:
    """Sums out one hidden variable at a time, from the product of just those factors that mention it."""
    factors: list[Factor] = list(tables)
    steps = []
    for variable, scope in _affordable(plan(tables, asked, given, order), budget):
        joined = [factor for factor in factors if variable in factor.over]
        new = sum_product(joined, scope, [variable], given, budget)
        factors = [*(factor for factor in factors if variable not in factor.over), new]
        steps.append(Elimination(variable, joined, new))
    free = [variable for variable in asked if variable not in given]
    joint = sum_product(factors, free, [], given, budget)
    return Inference(tables, asked, given, listed(joint, asked, given, budget), steps, factors)


def plan(
    tables: Sequence[Conditional], asked: Sequence[Variable], given: Assignment, order: Sequence[Variable] | None
) -> Iterator[PlannedStep]:
    """The steps of an elimination, with no numbers. Without an order, the smallest new factor is next."""
    neighbours: dict[Variable, set[Variable]] = {variable: set() for variable in hidden_in(tables, asked, given)}
    for table in tables:
        scope = set(table.over).difference(given)
        for variable in scope & neighbours.keys():
            neighbours[variable] |= scope - {variable}
    rows = {variable: size(others) for variable, others in neighbours.items()}
    ordered = (variable for variable in order or () if variable in rows)
    while rows:
        variable = next(ordered) if order else min(rows, key=rows.__getitem__)
        del rows[variable]
        scope = neighbours.pop(variable)
        yield variable, in_order(scope)
        for other in scope & neighbours.keys():
            neighbours[other] = (neighbours[other] | scope) - {variable, other}
            rows[other] = size(neighbours[other])


def _affordable(steps: Iterable[PlannedStep], budget: Budget) -> list[PlannedStep]:
    """The whole plan, so that a factor that is too large is refused before any is built."""
    checked = []
    for variable, scope in steps:
        if 4 * size([variable, *scope]) > budget.limit * PRODUCTS_PER_NODE:
            raise OutOfWork(
                f"would need a factor of {_about(size(scope))} rows to sum out '{variable.name}', which is past the "
                f"limit; ask about fewer variables, try 'prune' or another 'order' in a 'posterior', or {_RAISE}"
            )
        checked.append((variable, scope))
    return checked


def _about(number: int) -> str:
    return f"{number:,}" if number < 10**15 else f"at least 2^{number.bit_length() - 1}"


def marginal(
    tables: Sequence[Conditional], asked: Sequence[Variable], given: Assignment, budget: Budget
) -> Distribution:
    """P(asked, given), by the fastest means."""
    return eliminate(relevant(tables, [*asked, *given]), asked, given, budget).joint
