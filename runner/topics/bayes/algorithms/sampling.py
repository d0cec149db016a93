"""Sampling from a net, with the random numbers given."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.basics.picking import picked
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable


class Draw(NamedTuple):
    table: Conditional
    number: Number | None
    """None where the evidence fixes the value."""
    value: str
    chances: list[Number]
    """The table's row for the parents' values."""


class Sample(NamedTuple):
    draws: list[Draw]
    values: dict[Variable, str]
    weight: Number


def row_of(table: Conditional, parents: Assignment) -> list[Number]:
    (variable,) = table.heads
    above = {parent: parents[parent] for parent in table.parents}
    return [table.at(above | {variable: value}) for value in variable.values]


def draw_samples(
    tables: Sequence[Conditional], method: str, given: Assignment, numbers: Sequence[Number], budget: Budget
) -> list[Sample]:
    """The tables come parents first. A last sample for which the numbers run out is dropped."""
    unused = iter(numbers)
    samples = []
    while sample := _one_sample(tables, method, given, unused, budget):
        samples.append(sample)
    return samples


def _one_sample(
    tables: Sequence[Conditional], method: str, given: Assignment, unused: Iterator[Number], budget: Budget
) -> Sample | None:
    draws = []
    values: dict[Variable, str] = {}
    weight: Number = 1
    for table in tables:
        (variable,) = table.heads
        budget.spend(3 * len(variable.values))
        chances = row_of(table, values)
        number = None
        if method == "weighting" and variable in given:
            values[variable] = given[variable]
            weight *= table.at(values)
        elif (number := next(unused, None)) is not None:
            values[variable] = variable.values[picked(chances, number)]
        else:
            return None
        draws.append(Draw(table, number, values[variable], chances))
        if given.get(variable, values[variable]) != values[variable]:
            weight = 0
            if method == "rejection":
                break
    return Sample(draws, values, weight)


def total_weights(samples: Sequence[Sample], variable: Variable) -> dict[str, Number]:
    totals: dict[str, Number] = dict.fromkeys(variable.values, 0)
    for sample in samples:
        if sample.weight:
            totals[sample.values[variable]] += sample.weight
    return totals
