"""Events that look for what no outcome can hold, such as `rank(card) == hearts`."""

import ast
from collections.abc import Collection, Mapping
from itertools import pairwise

from runner.expressions.expression import Expression
from runner.expressions.operations import Value, show
from runner.expressions.sorts import is_literal, sort_of
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import choices, quoted


def review(event: Expression, parts: Mapping[str, Collection[Value]], values: Collection[Value]) -> None:
    """`values` are all that can be drawn, with their parts. A number beyond those drawn is only an impossible event."""
    for node in ast.walk(event.tree):
        match node:
            case ast.Call(ast.Name("count" | "in_a_row" | "black" | "white") as function, arguments):
                for argument in arguments:
                    _review_sought(event, argument, values, f"{function.id} never finds it")
            case ast.Compare(first, [ast.In() | ast.NotIn()], [ast.List(items) | ast.Tuple(items)]):
                for item in items:
                    _review_equality(event, first, item, parts)
            case ast.Compare(first, operators, others) if all(isinstance(op, ast.Eq | ast.NotEq) for op in operators):
                for left, right in pairwise([first, *others]):
                    _review_equality(event, left, right, parts)
                    _review_equality(event, right, left, parts)


def _review_equality(
    event: Expression, left: ast.expr, right: ast.expr, parts: Mapping[str, Collection[Value]]
) -> None:
    pegs = len(event.scope.variables)
    match left, right:
        case ast.Call(ast.Name(part)), _ if part in parts:
            _review_sought(event, right, parts[part], f"it is never equal to {quoted(event.segment(left))}")
        case ast.Name(event.scope.everything), ast.List(items) | ast.Tuple(items) if len(items) != pegs:
            message = f"{quoted(event.segment(right))} is never equal to a code; list {pegs} colours"
            ambiguous(event.place(right), event.typed, message)


def _review_sought(event: Expression, node: ast.expr, values: Collection[Value], outcome: str) -> None:
    sort = sort_of(event, node)
    if sort == "word" and is_literal(event, node) and isinstance(node, ast.Name | ast.Constant):
        possible = event.compile(node)(()) in values
    else:
        possible = sort != "number" or not all(isinstance(value, str) for value in values)
    if not possible:
        message = f"{quoted(event.segment(node))} is not among the values here, so {outcome}"
        ambiguous(event.place(node), event.typed, f"{message}; {choices(list(map(show, values)))}")
