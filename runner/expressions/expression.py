"""The expression language: a whitelisted part of Python's syntax, compiled once."""

import ast
import re
from collections.abc import Callable
from typing import Any, Literal

from runner.expressions.compiler import Compiler
from runner.expressions.effort import NEGLIGIBLE, effort
from runner.expressions.expression_checks import ExpressionChecks
from runner.expressions.operations import Operations
from runner.expressions.parsing import ParsedExpression, straightened
from runner.expressions.programs import PythonCode, defined
from runner.expressions.scope import Scope, identifier
from runner.expressions.sorts import sort_of
from runner.reading.errors import Faults
from runner.reading.nodes import Scalar

__all__ = ["Expression", "Scope", "Want", "identifier", "straightened"]

Want = Literal["number", "truth", "value", "any"]
"""What an expression must give. A `value` is anything that a state may hold."""

_STORABLE = re.compile(r"\d+|\(s\[\d+\] [+-] \d{1,3}\)")
"""Code whose value needs no check: a whole number, or a small step from a variable's value."""


class Expression(ParsedExpression):
    """`evaluate(values, parameters=())` gives its value, or raises an error that points at it."""

    def __init__(self, source: Scalar, scope: Scope, want: Want = "any", typed: str = "") -> None:
        super().__init__(source, scope, typed)
        checks = ExpressionChecks(self)
        self.code = self._code(self.tree, want, checks)
        self.evaluate = self._function(self.code)
        self.numeric = self.code.numeric
        self.worded = sort_of(self, self.tree) == "word"
        checks.review(is_condition=want == "truth")

    def compile(self, node: ast.expr, want: Want = "any") -> Callable[..., Any]:
        """A function for a part of the expression."""
        return self._function(self._code(node, want, None))

    def _code(self, node: ast.expr, want: Want, checks: ExpressionChecks | None) -> PythonCode:
        with Faults() as faults:
            compiler = Compiler(self, faults, checks)
            code, numeric = compiler.emit(node)
        if want == "value" and not numeric:
            code = f"r if type(r := {code}) is tuple else storable(r)"
        elif want in ("number", "value") and not _STORABLE.fullmatch(code):
            check = "bounded" if want == "number" else "storable"
            code = f"r if type(r := {code}) is int and -9999999 < r < 9999999 else {check}(r)"
        elif want == "truth" and not (numeric and isinstance(node, ast.Compare)):
            code = f"not not {code}" if numeric else f"condition({code})"
        steps = effort(node, self.scope)
        if "ops." in code or steps > NEGLIGIBLE:
            code = f"ops.begin({steps}) or ({code})"
        return PythonCode(code, compiler.slots | {"ops": Operations()}, numeric)

    def _function(self, code: PythonCode) -> Callable[..., Any]:
        source = f"def f(s, b=()):\n try: return {code.source}\n except failures as e: raise fail(e, s) from None"
        return defined(source, {**code.slots, "fail": self.failure})
