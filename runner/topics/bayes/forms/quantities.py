"""One name for each probability, whichever ask wants it, so that a slip is carried from question to question."""

from runner.expressions.chance_laws import Chance, Claim, Claims
from runner.topics.bayes.algorithms.factors import Assignment, Variable


def claim(variable: Variable, value: str, equal: bool = True) -> Claim:
    """For a variable with two values, having the second is not having the first."""
    if len(variable.values) == 2 and value != variable.values[0]:
        return Claim((variable.name, variable.values[0]), not equal)
    return Claim((variable.name, value), equal)


def chance(values: Assignment, given: Assignment | None = None) -> Chance:
    return Chance(_claims(values), _claims(given or {}))


def _claims(values: Assignment) -> Claims:
    return frozenset(claim(variable, value) for variable, value in values.items())
