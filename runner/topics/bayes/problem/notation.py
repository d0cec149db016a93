"""How variables, evidence and factors are written."""

from collections.abc import Iterable, Sequence

from renderers.maths import Math, Term, chain, maths
from runner.exercise.shortening import elided
from runner.expressions.formulas import variable
from runner.topics.bayes.algorithms.factors import Assignment, Conditional, Variable


def name(of: Variable) -> Math:
    return variable(of.name)


def key(values: Iterable[str]) -> str:
    """A combination of values, as specs and answers spell it."""
    return ", ".join(values)


def terms(variables: Iterable[Variable], given: Assignment) -> list[Math]:
    """Each variable, with its value if it has one."""
    return [maths("{} = {}", name(each), given[each]) if each in given else name(each) for each in variables]


def settings(given: Assignment) -> list[Math]:
    return terms(given, given)


def applied(function: Term, of: Sequence[Term], given: Sequence[Term]) -> Math:
    """`f(a, b | c)`, or `f(a, b)` if nothing is given."""
    return maths("{}({} | {})" if given else "{}({})", function, chain(",", of), chain(",", given))


def chance(of: Sequence[Term], given: Sequence[Term] = ()) -> Math:
    return applied(maths("P"), of, given)


def chance_of(values: Assignment, given: Assignment | None = None) -> Math:
    """`P(A = a | B = b)`"""
    return chance(settings(values), settings(given or {}))


def distribution(asked: Iterable[Variable], given: Assignment) -> Math:
    """`P(A | B = b)`"""
    return chance(terms(asked, {}), settings(given))


def joint(asked: Sequence[Variable], given: Assignment) -> Math:
    """`P(A, B = b)`"""
    return chance(terms([variable for variable in asked if variable not in given], {}) + settings(given))


def conditional(table: Conditional, given: Assignment) -> Math:
    return chance(terms(table.heads, given), terms(table.parents, given))


def product(factors: Sequence[Math]) -> Math:
    return chain("·", elided(factors))


def summed_over(variables: Sequence[Variable], body: Math) -> Math:
    names = terms(variables, {})
    if len(names) > 5:
        names[2:-1] = [maths("…")]
    return maths("Σ_{} {}", chain(",", names), body) if names else body


def listing(variables: Iterable[Variable]) -> Math:
    return chain(",", map(name, variables))


def factor(number: int, over: Sequence[Variable]) -> Math:
    return maths("f_{}({})", number, listing(over)) if over else maths("f_{}", number)
