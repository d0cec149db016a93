"""Recognising linear constraints on whole numbers, whose bounds make counting fast."""

import ast
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise
from math import lcm

from runner.basics.numbers import Number
from runner.expressions.expression import Expression
from runner.reading.errors import SpecError
from runner.topics.csp.algorithms.network import Sum

Linear = dict[int | None, Number]
"""Each variable's weight, and the constant under None."""

_BOUNDS: dict[type, tuple[int | None, int | None]] = {
    ast.Eq: (0, 0),
    ast.Lt: (None, -1),
    ast.LtE: (None, 0),
    ast.Gt: (1, None),
    ast.GtE: (0, None),
}
"""For each comparison, the bounds that it puts on its left side minus its right."""


class NotLinear(Exception):
    pass


def sums_in(expression: Expression, whole: Mapping[str, int]) -> tuple[Sum, ...]:
    """What the expression comes to, if it only compares sums of the `whole` variables. Otherwise nothing."""
    try:
        return tuple(_Reader(expression, whole).sums(expression.tree))
    except (NotLinear, SpecError):
        return ()


def _plus(first: Linear, second: Linear, times: Number = 1) -> Linear:
    return first | {key: first.get(key, 0) + times * weight for key, weight in second.items()}


class _Reader:
    def __init__(self, expression: Expression, whole: Mapping[str, int]) -> None:
        self.expression = expression
        self.whole = whole

    def sums(self, node: ast.expr) -> list[Sum]:
        match node:
            case ast.BoolOp(op=ast.And(), values=parts):
                return [each for part in parts for each in self.sums(part)]
            case ast.Compare(left=left, ops=relations, comparators=rest) if _BOUNDS.keys() >= {*map(type, relations)}:
                sides = pairwise(map(self.linear, [left, *rest]))
                return [_bounded(_plus(*pair, -1), type(each)) for each, pair in zip(relations, sides, strict=True)]
        raise NotLinear

    def linear(self, node: ast.expr) -> Linear:
        match node:
            case ast.Name(id=name) if name in self.whole:
                return {self.whole[name]: 1}
            case ast.Constant(value=int(value)):
                return {None: value}
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return _plus({}, self.linear(operand), -1)
            case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as sign, right=right):
                return _plus(self.linear(left), self.linear(right), 1 if isinstance(sign, ast.Add) else -1)
            case ast.BinOp(left=left, op=ast.Mult(), right=right):
                factor, other = sorted((self.linear(left), self.linear(right)), key=lambda side: set(side) != {None})
                if set(factor) == {None}:
                    return _plus({}, other, factor[None])
            case ast.Call(func=ast.Name(id="sum"), args=[ast.List(elts=terms) | ast.Tuple(elts=terms)]):
                total: Linear = {None: 0}
                for term in terms:
                    total = _plus(total, self.linear(term))
                return total
            case _ if self.expression.names(node) <= set(self.expression.scope.constants):
                return {None: self.expression.compile(node, "number")({})}
        raise NotLinear


def _bounded(difference: Linear, relation: type) -> Sum:
    scale = lcm(*(Fraction(weight).denominator for weight in difference.values()))
    constant = int(difference.get(None, 0) * scale)
    weights = {key: int(weight * scale) for key, weight in difference.items() if key is not None and weight}
    if not weights:
        raise NotLinear
    least, most = (None if bound is None else bound - constant for bound in _BOUNDS[relation])
    return Sum(weights, least, most)
