"""Which variable is summed out next, and what its factor is over, after a student's slip in an earlier step."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from runner.exercise.follow_through import Path, Rule, entry, fixed, has, multiplied, pick, summed
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable, in_order, size

Scope = frozenset[Variable]
_MOST_VARIABLES = 12


class _Factors(NamedTuple):
    scopes: list[Scope]
    hidden: list[Variable]
    """Those still to be summed out. They go in this order if `is_ordered`, and otherwise it settles ties."""
    is_ordered: bool

    def over(self, variable: Variable) -> Scope:
        return Scope(each for scope in self.scopes if variable in scope for each in scope) - {variable}

    def after(self, variable: Variable, over: Scope) -> "_Factors":
        scopes = [*(scope for scope in self.scopes if variable not in scope), over]
        return _Factors(scopes, [each for each in self.hidden if each != variable], self.is_ordered)

    def steps(self) -> Iterator[tuple["_Factors", Variable]]:
        factors = self
        while hidden := factors.hidden:
            variable = hidden[0] if self.is_ordered else min(hidden, key=lambda each: size(factors.over(each)))
            yield factors, variable
            factors = factors.after(variable, factors.over(variable))


def factor_rules(
    tables: Sequence[Conditional], hidden: Sequence[Variable], given: Assignment, is_ordered: bool
) -> Iterator[tuple[Path, Rule]]:
    """The elimination is run on after each slip: another variable summed out, or one more or less in a factor."""
    start = _Factors([Scope(table.over).difference(given) for table in tables], list(hidden), is_ordered)
    variables = in_order(each for table in tables for each in table.over)
    if len(variables) > _MOST_VARIABLES:
        return
    for step, (factors, right) in enumerate(start.steps(), 1):
        is_in = {each: has(entry("factors", step, "over"), each.name) for each in variables}
        rows = multiplied(*(1 + is_in[each] * (len(each.values) - 1) for each in variables))
        yield ("factors", step, "rows"), rows
        for other in () if is_ordered else (each for each in factors.hidden if each != right):
            own = ("factors", step, "over"), [each.name for each in in_order(factors.over(other))]
            for path, value in (own, *_cells(factors.after(other, factors.over(other)), step + 1)):
                yield path, pick(entry("factors", step, "eliminated"), {other.name: fixed(value)})
        for over in (factors.over(right) ^ {each} for each in variables):
            differences = summed(abs(is_in[each] - int(each in over)) for each in variables)
            for path, value in _cells(factors.after(right, over), step + 1):
                yield path, pick(differences, {"0": fixed(value)})


def _cells(factors: _Factors, first: int) -> Iterator[tuple[Path, str | list[str]]]:
    for step, (before, variable) in enumerate(factors.steps(), first):
        yield ("factors", step, "eliminated"), variable.name
        yield ("factors", step, "over"), [each.name for each in in_order(before.over(variable))]
