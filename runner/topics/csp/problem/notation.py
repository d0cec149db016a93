"""How variables, values, domains and constraints are written."""

import ast
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import zip_longest
from typing import Any, TypeVar

from renderers.document import Text
from renderers.maths import Math, Token, chain, maths
from runner.exercise.numerals import Numerals
from runner.exercise.prose import series
from runner.expressions import formulas
from runner.expressions.expression import Expression
from runner.expressions.operations import show
from runner.reading.errors import SpecError
from runner.topics.csp.algorithms.network import Assignment, Constraint, Domain, Value
from runner.topics.csp.parsing.constraints import Instance

Entry = TypeVar("Entry")

_SHORTEST_RUN = 7
_MOST_VALUES = 30
_UNBROKEN = 16


def stored(value: Value) -> Any:
    """A value as an answer holds it."""
    return [*map(stored, value)] if isinstance(value, tuple) else value


def _settled(expression: Expression, node: ast.expr) -> Any:
    """The value of a part that depends on the `for` names alone."""
    names = expression.names(node) - expression.calls()
    if names and names <= set(expression.scope.constants) and not isinstance(node, ast.Compare | ast.BoolOp):
        with suppress(SpecError):
            return expression.compile(node)({})
    return None


def written(expression: Expression) -> Math:
    return formulas.instance(expression, expression.tree, _settled)


def side_by_side(rows: Sequence[Sequence[Entry]], across: int) -> list[list[Entry | str]]:
    """The rows of a narrow table, cut into lengths that stand next to each other."""
    height = -(-len(rows) // across)
    lengths = [rows[start : start + height] for start in range(0, len(rows), height)]
    return [[entry for row in level for entry in row or [""] * len(rows[0])] for level in zip_longest(*lengths)]


class Notation:
    def __init__(self, names: Sequence[str], instances: Iterable[Instance], numerals: Numerals) -> None:
        self.names = names
        self._numerals = numerals
        self._expressions = {each.constraints[0]: each.expression for each in instances if each.expression}

    def variable(self, variable: int) -> Math:
        return formulas.variable(self.names[variable])

    def variables(self, variables: Iterable[int], most: int | None = 30) -> Text:
        return series(map(self.variable, variables), most=most)

    def text(self, value: Value) -> str:
        return self._numerals.exact_text(value) if type(value) in (int, Fraction) else show(value)

    def value(self, value: Value) -> Math:
        return maths("{}", Token("number" if type(value) in (int, Fraction) else "name", self.text(value)))

    def listed(self, domain: Domain, most: int = _MOST_VALUES) -> list[str]:
        """With dots for the middle of a long run of whole numbers, and for the end of a very long list."""
        runs: list[list[Value]] = []
        for value in domain:
            if runs and type(value) is int is type(runs[-1][-1]) and value == runs[-1][-1] + 1:
                runs[-1].append(value)
            else:
                runs.append([value])
        texts: list[str] = []
        for run in runs:
            texts += map(self.text, run) if len(run) < _SHORTEST_RUN else [self.text(run[0]), "…", self.text(run[-1])]
        return texts if len(texts) <= most else [*texts[: most - 2], "…", texts[-1]]

    def values(self, domain: Domain) -> str:
        return ", ".join(self.listed(domain))

    def domain(self, domain: Domain, most: int = _MOST_VALUES) -> str:
        """As text, which may wrap if it is long."""
        listed = ", ".join(self.listed(domain, most))
        return "{" + (listed.replace(" ", "\xa0") if len(listed) <= _UNBROKEN else listed) + "}" if domain else "∅"

    def member(self, variable: int, domain: Domain, most: int = _MOST_VALUES) -> Text:
        if 0 < len(domain) < _SHORTEST_RUN and len(self.values(domain)) <= _UNBROKEN:
            return maths("{} ∈ ⦃{}⦄", self.variable(variable), chain(",", map(self.value, domain)))
        return [self.variable(variable), "\xa0∈\xa0" if domain else ":\xa0", self.domain(domain, most)]

    def setting(self, variable: int, value: Value) -> Math:
        return maths("{} = {}", self.variable(variable), self.value(value))

    def label(self, variable: int, value: Value) -> str:
        """An assignment in a figure."""
        return f"{self.names[variable]} = {self.text(value)}"

    def name(self, variable: int, value: Value) -> str:
        """An assignment in an answer."""
        return f"{self.names[variable]} = {show(value)}"

    def assignment(self, assignment: Assignment) -> Text:
        return series((self.setting(*pair) for pair in assignment.items()), most=None)

    def arc(self, arc: tuple[int, int]) -> Math:
        return maths("{} → {}", *map(self.variable, arc))

    def constraint(self, constraint: Constraint) -> Math:
        if expression := self._expressions.get(constraint):
            return written(expression)
        return chain("≠", map(self.variable, constraint.variables))

    def constraints(self, constraints: Iterable[Constraint]) -> Text:
        return series(map(self.constraint, constraints), most=4)
