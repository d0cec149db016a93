"""Variables and factors. A factor keeps whole numbers over one denominator, which is exact and far faster."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, product
from math import prod
from operator import attrgetter, mul

from runner.basics.budget import Budget
from runner.basics.numbers import Number, over_one_denominator

PRODUCTS_PER_NODE = 20
_BITS_PER_PRODUCT = 500


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    values: tuple[str, ...]
    position: int
    """Its place in the spec."""


Assignment = Mapping[Variable, str]
Distribution = dict[tuple[str, ...], Number]
"""A number for each combination of some variables' values, in order."""


@dataclass(frozen=True, eq=False)
class Factor:
    over: tuple[Variable, ...]
    weights: Sequence[int]
    """For each combination of values, with the last variable changing fastest."""
    denominator: int

    def at(self, assignment: Assignment) -> Fraction:
        row = 0
        for variable in self.over:
            row = row * len(variable.values) + variable.values.index(assignment[variable])
        return Fraction(self.weights[row], self.denominator)


_ONE = Factor((), [1], 1)


@dataclass(frozen=True, eq=False)
class Conditional(Factor):
    """One of a problem's own tables: P(heads | parents). It is over the parents and then the heads."""

    heads: tuple[Variable, ...]
    parents: tuple[Variable, ...]

    @classmethod
    def of(cls, heads: Sequence[Variable], parents: Sequence[Variable], chances: Sequence[Number]) -> "Conditional":
        return cls((*parents, *heads), *over_one_denominator(chances), tuple(heads), tuple(parents))


def in_order(variables: Iterable[Variable]) -> tuple[Variable, ...]:
    return tuple(sorted(set(variables), key=attrgetter("position")))


def size(variables: Iterable[Variable]) -> int:
    return prod(len(variable.values) for variable in variables)


def free_parameters(parents: Mapping[Variable, Sequence[Variable]]) -> dict[Variable, int]:
    """Each row of a table sums to 1, so its last number follows from the others."""
    return {variable: size(above) * (len(variable.values) - 1) for variable, above in parents.items()}


def combinations(variables: Iterable[Variable]) -> Iterator[tuple[str, ...]]:
    return product(*(variable.values for variable in variables))


def assignments(variables: Sequence[Variable]) -> Iterator[dict[Variable, str]]:
    return (dict(zip(variables, values, strict=True)) for values in combinations(variables))


def sum_product(
    factors: Sequence[Factor], kept: Sequence[Variable], summed: Sequence[Variable], given: Assignment, budget: Budget
) -> Factor:
    """Multiplies the factors, with the evidence fixed, and sums some variables out of the product."""
    scope = (*kept, *summed)
    length = 1 + sum(factor.denominator.bit_length() for factor in factors) // _BITS_PER_PRODUCT
    budget.spend(len(factors) + size(scope) * (len(factors) + 3) * length // PRODUCTS_PER_NODE)
    # The small factors are multiplied first, while their product has few rows.
    *small, largest = sorted(factors, key=lambda factor: len(factor.weights)) or [_ONE]
    rest = _ONE
    for factor in small:
        over = [variable for variable in scope if variable in rest.over or variable in factor.over]
        rest = Factor(tuple(over), list(_products(rest, factor, over, given)), 1)
    terms = _products(rest, largest, scope, given)
    sums = list(map(sum, zip(*[terms] * size(summed), strict=True)))
    denominator = prod(factor.denominator for factor in factors)
    if sums.count(denominator) == len(sums):  # all 1, as from a variable with no evidence below it
        return Factor(tuple(kept), [1] * len(sums), 1)
    return Factor(tuple(kept), sums, denominator)


def _products(one: Factor, other: Factor, scope: Sequence[Variable], given: Assignment) -> Iterator[int]:
    weights = _spread(other, scope, given)
    return weights if one is _ONE else map(mul, _spread(one, scope, given), weights)


def _spread(factor: Factor, scope: Sequence[Variable], given: Assignment) -> Iterator[int]:
    """The factor's weight for each row of a table over the scope."""
    strides = {}
    stride = 1
    first_row = 0
    for variable in reversed(factor.over):
        strides[variable] = stride
        if variable in given:
            first_row += stride * variable.values.index(given[variable])
        stride *= len(variable.values)
    # The table is a series of blocks, over the last variables of the scope. Each different block is looked up once.
    weights = factor.weights
    cut = len(scope) // 2
    inner = _rows(scope[cut:], strides, first_row)
    starts = _rows(scope[:cut], strides, 0)
    blocks = {start: [weights[start + row] for row in inner] for start in set(starts)}
    return chain.from_iterable(map(blocks.__getitem__, starts))


def _rows(scope: Sequence[Variable], strides: Mapping[Variable, int], first_row: int) -> list[int]:
    """A factor's row for each combination of the scope's values. A variable without a stride is not in the factor."""
    rows = [first_row]
    for variable in reversed(scope):
        if variable in strides:
            offsets = range(0, strides[variable] * len(variable.values), strides[variable])
            rows = [offset + row for offset in offsets for row in rows]
        else:
            rows *= len(variable.values)
    return rows


def listed(factor: Factor, asked: Sequence[Variable], given: Assignment, budget: Budget) -> Distribution:
    """A factor over those asked that are not given, as a table over all of them, with 0 where it defies evidence."""
    budget.spend(size(asked) * (6 + factor.denominator.bit_length() // 100))
    agreeing = product(*([given[variable]] if variable in given else variable.values for variable in asked))
    table: Distribution = dict.fromkeys(combinations(asked), 0)
    for values, weight in zip(agreeing, factor.weights, strict=True):
        table[values] = Fraction(weight, factor.denominator)
    return table


def normalise(table: Distribution) -> Distribution | None:
    total = sum(table.values())
    return {values: Fraction(weight, total) for values, weight in table.items()} if total else None
