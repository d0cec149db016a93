"""From a net as it is written, in a spec or a BIF file, to its variables and tables. Every mistake has its place."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from runner.basics.grouping import grouped
from runner.basics.numbers import Number, over_one_denominator
from runner.exercise.chances import Chances
from runner.exercise.prose import counted
from runner.reading.errors import Faults, SpecError, quoted, suggest
from runner.reading.nodes import Located, Scalar
from runner.topics.bayes.algorithms.factors import Conditional, Variable, combinations, size
from runner.topics.bayes.problem import value_of
from runner.topics.bayes.problem.notation import key

MOST_VARIABLES = 2000
MOST_VALUES = 100
MOST_ENTRIES = 100_000
"""The limit on the entries of one table."""


class Row(NamedTuple):
    source: Located
    parents: Sequence[Scalar]
    """The parents' values in this row."""
    chances: Sequence[Number]


class Written(NamedTuple):
    """A variable's table."""

    source: Located
    rows: Sequence[Row]
    default: Row | None = None


def new_variable(name: Scalar, values: Sequence[Scalar], position: int) -> Variable:
    if position >= MOST_VARIABLES:
        raise SpecError(name.place, f"this is past the limit of {MOST_VARIABLES:,} variables")
    if len(values) > MOST_VALUES:
        raise SpecError(name.place, f"{name} is past the limit of {MOST_VALUES} values")
    if any(sign in name for sign in ",|=\n"):
        raise SpecError(name.place, f"a variable's name is one line with no comma, bar or =; rename {quoted(name)}")
    for i, value in enumerate(values):
        if any(sign in value for sign in ",\n") or value != value.strip():
            raise SpecError(value.place, f"a value is one line with no comma or outer space; rename {quoted(value)}")
        if value in values[:i]:
            raise SpecError(value.place, f"{quoted(value)} is a value of {name} twice; remove one")
    return Variable(str(name), tuple(map(str, values)), position)


def parents_of(names: Sequence[Scalar], variables: Mapping[str, Variable]) -> list[Variable]:
    with Faults() as faults:
        for i, name in enumerate(names):
            if name not in variables:
                faults.add(name.place, f"unknown parent {quoted(name)}; {suggest(name, variables)}")
            elif name in names[:i]:
                faults.add(name.place, f"{quoted(name)} is a parent twice; remove one")
    return [variables[name] for name in names]


def ancestral_order(
    parents: Mapping[Variable, Sequence[Variable]], written: Mapping[Variable, Sequence[Scalar]]
) -> list[Variable]:
    """Takes each time the first variable whose parents are done. `written` has the parents' names, for an error."""
    variables = list(parents)
    children = grouped((parent, child) for child, above in parents.items() for parent in above)
    waiting = {variable: len(parents[variable]) for variable in variables}
    ready = [variable.position for variable in variables if not waiting[variable]]
    order = []
    while ready:
        order.append(variables[heappop(ready)])
        for child in children.get(order[-1], ()):
            waiting[child] -= 1
            if not waiting[child]:
                heappush(ready, child.position)
    if len(order) == len(variables):
        return order
    upwards = [next(variable for variable in variables if waiting[variable])]
    while upwards[-1] not in upwards[:-1]:
        upwards.append(next(parent for parent in parents[upwards[-1]] if waiting[parent]))
    cycle = upwards[upwards.index(upwards[-1]) :]
    arrows = " → ".join(variable.name for variable in reversed(cycle))
    place = written[cycle[0]][parents[cycle[0]].index(cycle[1])].place
    raise SpecError(place, f"the arrows make a cycle, {arrows}; a Bayes net has none, so remove one of these parents")


def by_values(owner: str, parents: Sequence[Variable], table: Written, faults: Faults) -> dict[tuple[str, ...], Row]:
    """A row for each combination of the parents' values, in order."""
    names = key(parent.name for parent in parents)
    if size(parents) > MOST_ENTRIES:
        raise SpecError(table.source.place, f"the table of {owner} is past the limit of {MOST_ENTRIES:,} entries")
    rows: dict[tuple[str, ...], Row] = {}
    for row in table.rows:
        if len(row.parents) != len(parents):
            found = counted(len(row.parents), "value")
            raise SpecError(row.source.place, f"this row names {found}, but it needs one for each parent: {names}")
        values = tuple(map(value_of, parents, row.parents))
        if values in rows:
            first = rows[values].source.place.line
            faults.add(row.source.place, f"{owner} has the row {quoted(key(values))} twice (first on line {first})")
        rows[values] = row
    missing = [values for values in combinations(parents) if values not in rows]
    if table.default:
        rows |= dict.fromkeys(missing, table.default)
    elif missing:
        others = f", nor for {counted(len(missing) - 1, 'other')}" if missing[1:] else ""
        which = f"row for {_setting(parents, missing[0])}{others}" if parents else "probabilities"
        raise SpecError(table.source.place, f"the table of {owner} has no {which}; add what is missing")
    return {values: rows[values] for values in combinations(parents)}


def conditional(variable: Variable, parents: Sequence[Variable], table: Written, chances: Chances) -> Conditional:
    if size([*parents, variable]) > MOST_ENTRIES:
        message = f"the table of {variable.name} is past the limit of {MOST_ENTRIES:,} entries"
        raise SpecError(table.source.place, message)
    entries: list[Number] = []
    with Faults() as faults:
        for values, row in by_values(variable.name, parents, table, faults).items():
            if len(row.chances) != len(variable.values):
                found = counted(len(row.chances), "probability", "probabilities")
                wanted = f"{variable.name} has {counted(len(variable.values), 'value')}: {key(variable.values)}"
                faults.add(row.source.place, f"this row has {found}, but {wanted}")
            elif _is_whole(row.chances):
                entries += row.chances
            else:
                with faults.catch():
                    name = f"P({variable.name} | {_setting(parents, values)})" if parents else f"P({variable.name})"
                    entries += chances.row(row.chances, row.source.place, name)
    return Conditional.of([variable], parents, entries)


def _is_whole(chances: Sequence[Number]) -> bool:
    """Whether the sum is 1. Whole numbers add up much faster than fractions."""
    numerators, denominator = over_one_denominator(chances)
    return sum(numerators) == denominator


def _setting(variables: Sequence[Variable], values: Sequence[str]) -> str:
    return key(f"{variable.name} = {value}" for variable, value in zip(variables, values, strict=True))
