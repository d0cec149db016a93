"""How much work a part of an expression is, judged from its text. A step is about one operation on whole numbers."""

import ast

from runner.expressions.operations import Value, size
from runner.expressions.scope import Scope

NEGLIGIBLE = 40
"""An evaluation of no more steps than this is covered by the node that it is made for."""

_CALL = 6
_FRACTION = 30


def effort(node: ast.AST, scope: Scope) -> int:
    """The steps of one evaluation. Loops, and functions of lists, count their items as they run."""
    steps = 0
    waiting = [node]
    while waiting:
        own, parts = _own_effort(waiting.pop(), scope)
        steps += own
        waiting += parts
    return steps


def _own_effort(node: ast.AST, scope: Scope) -> tuple[int, list[ast.expr]]:
    """The node's own steps, and the parts whose steps are added to them."""
    parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    match node:
        case ast.ListComp() | ast.GeneratorExp():
            return 4 * _CALL, [node.generators[0].iter]
        case ast.Name(id=name) if name in scope.constants:
            return 1 + size(scope.constants[name]) // 2, []
        case ast.Name(id=name) if name == scope.everything or name in scope.methods:
            return 1 + len(scope.variables) // 2, []
        case ast.Subscript(value=ast.Name(id=name), slice=index) if name in scope.constants:
            return (1, parts) if isinstance(index, ast.Slice) else (1 + _largest_item(scope.constants[name]), [index])
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(id=name)]) if name in scope.constants:
            return 1, [node.left]  # it is looked up in a set
        case ast.Call(func=ast.Name(id="len"), args=[ast.Name()]):
            return 2 * _CALL, []
        case ast.Call() | ast.List() | ast.Tuple() | ast.BinOp(op=ast.Mult()):
            return _CALL, parts
        case ast.Constant(value=float()):
            return _FRACTION, []
    return 1, parts


def _largest_item(value: Value) -> int:
    return max(map(size, value), default=0) if isinstance(value, tuple) else 0
