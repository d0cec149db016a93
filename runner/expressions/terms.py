"""The values and texts of a rule: expressions, as YAML lets them be written."""

import ast
import re
from collections.abc import Callable
from typing import Any

from runner.basics.budget import charge_steps
from runner.expressions.expression import Expression, Scope
from runner.expressions.expression_checks import dashed_range
from runner.expressions.operations import Operations, TooLarge, Value, show
from runner.expressions.programs import PythonFunction
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import LimitError, SpecError, read_each
from runner.reading.nodes import Items, Node, Scalar

_SLOT = re.compile(r"\{([^{}]+)\}")


class Term:
    """An expression, a declared word, or a YAML list of these."""

    def __init__(self, node: Node, scope: Scope) -> None:
        self.evaluate: Callable[..., Any]
        self.expression: Expression | None = None
        self.parts: list[Term] = []
        self.node = node
        self.numeric = False
        self.worded = False
        self.of_numbers = False
        """Whether it is sure to give a list of numbers."""
        self.names: set[str] = set()
        if isinstance(node, Items):
            self._read_list(node, scope)
        elif not isinstance(node, Scalar) or not node:
            raise SpecError(node.place, "an expression or a list is needed here")
        elif node in scope.words and node not in scope.parameters:
            self.evaluate = lambda state, bound=(), word=str(node): word
            self.worded = True
        else:
            self.expression = expression = Expression(node, scope, "value")
            self.evaluate = expression.evaluate
            self.numeric = expression.numeric
            self.worded = expression.worded
            self.names = expression.names()
            self.of_numbers = isinstance(call := expression.tree, ast.Call) and ast.unparse(call.func) == "range"

    def inline(self, program: PythonFunction) -> str:
        if self.expression:
            return program.inline(self.expression.code)
        return program.slot(str(self.node)) if self.worded else f"{program.slot(self.evaluate)}(s, b)"

    def _read_list(self, items: Items, scope: Scope) -> None:
        self.parts = read_each(items, lambda item: Term(item, scope))
        if len(items) == 1 and (only := self.parts[0].expression) and (message := dashed_range(only.source)):
            ambiguous(only.source.place, only.typed, message)
        self.evaluate = lambda state, bound=(): self._listed([part.evaluate(state, bound) for part in self.parts])
        self.of_numbers = all(part.numeric for part in self.parts)
        self.names = {name for part in self.parts for name in part.names}

    def _listed(self, items: list[Value]) -> Value:
        charge_steps(20 + 10 * len(items))
        try:
            return Operations().list(items)
        except TooLarge as error:
            raise LimitError(self.node.place, str(error)) from None


class TextTemplate:
    """Text with expressions in braces."""

    def __init__(self, source: Scalar, scope: Scope) -> None:
        self.pieces = _SLOT.split(source)[::2]
        self._pattern = "%s".join(piece.replace("%", "%%") for piece in self.pieces)
        self.slots = [Expression(source.part(*match.span(1)), scope) for match in _SLOT.finditer(source)]

    def fill(self, state: tuple[Value, ...], bound: tuple[Value, ...] = ()) -> str:
        return self._pattern % tuple([show(slot.evaluate(state, bound)) for slot in self.slots])
