"""What type a part of an expression has, where that is known without evaluating it."""

import ast
from collections.abc import Collection
from typing import Literal

from runner.expressions.parsing import ParsedExpression
from runner.expressions.scope import TRUTHS, identifier

Sort = Literal["number", "word", "list"]


def sort_of(expression: ParsedExpression, node: ast.expr) -> Sort | None:
    """What a part is sure to give, where that is plain to see. A truth value counts as a number."""
    match node:
        case ast.Constant(value=str(word)) if word in expression.scope.words:
            return "word"
        case ast.Constant() | ast.Compare() | ast.UnaryOp():
            return "number"
        case ast.List() | ast.Tuple() | ast.ListComp():
            return "list"
        case ast.IfExp(body=body, orelse=other):
            return first if (first := sort_of(expression, body)) == sort_of(expression, other) else None
        case ast.BinOp(left=left, right=right):
            return "number" if sort_of(expression, left) == sort_of(expression, right) == "number" else None
        case ast.Name(id=name) if name not in expression.loop_names():
            return _sort_of_name(expression, name)
    return None


def _sort_of_name(expression: ParsedExpression, name: str) -> Sort | None:
    scope = expression.scope
    for variable in (*scope.parameters, *scope.variables):
        if identifier(variable) == name:
            sorts: dict[Sort, Collection[str]] = {
                "number": scope.numbers,
                "word": scope.worded,
                "list": scope.composite,
            }
            return next((sort for sort, names in sorts.items() if variable in names), None)
    if name in scope.constants:
        value = scope.constants[name]
        return "word" if isinstance(value, str) else "list" if isinstance(value, tuple) else "number"
    if name == scope.everything:
        return "list"
    return "number" if name in TRUTHS else "word" if name in scope.words else None


def is_literal(expression: ParsedExpression, node: ast.expr) -> bool:
    """Whether it is a number, a word or a list that is written out. `true` and `false` are not counted."""
    match node:
        case ast.Constant(value=value):
            return not isinstance(value, bool)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd(), operand=operand):
            return is_literal(expression, operand)
        case ast.BinOp(left=left, right=right):
            return is_literal(expression, left) and is_literal(expression, right)
        case ast.Name(id=name):
            scope = expression.scope
            return name in scope.words and name not in (*scope.parameters, *expression.loop_names())
    return isinstance(node, ast.List | ast.Tuple)
