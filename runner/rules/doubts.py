"""Warnings about expressions that have a value, but hardly the one that was meant."""

import ast
import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from runner.reading.errors import quoted, warn
from runner.reading.numbers import WRITE_PLAINLY, one_number_in
from runner.rules.operations import Value, show
from runner.rules.scope import TRUTHS, identifier

if TYPE_CHECKING:
    from runner.rules.expressions import Expression

Sort = Literal["number", "word", "list"]
Watcher = Callable[[Any], Any]
"""Passes a value through, and warns the first time that it is a suspect one."""


def sort_of(expression: "Expression", node: ast.expr) -> Sort | None:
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


def _sort_of_name(expression: "Expression", name: str) -> Sort | None:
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
    return "number" if name in TRUTHS else "word" if name in scope.words else None


class Doubts:
    """Some show in the text. Others show only in the values that a part takes, so the compiler has them watched."""

    def __init__(self, expression: "Expression") -> None:
        self.expression = expression
        self._told: set[str] = set()

    def review(self, is_condition: bool) -> None:
        values: set[ast.AST] = set() if is_condition else {self.expression.tree}
        for node in ast.walk(self.expression.tree):
            if isinstance(node, ast.BinOp):
                values |= {node.left, node.right}
            elif isinstance(node, ast.BoolOp):
                self._review_connective(node, is_value=node in values)
            elif isinstance(node, ast.Compare):
                self._review_comparison(node)
            elif isinstance(node, ast.Tuple | ast.List):
                self._review_commas(node, node.elts)
            elif isinstance(node, ast.Call):
                self._review_commas(node, node.args)
                self._review_count(node)

    def words_as_conditions(self, node: ast.expr, in_a_list: bool = False) -> Watcher:
        def watch(value: Any) -> Any:
            for item in value if in_a_list and type(value) is tuple else (value,):
                if type(item) is str and "condition" not in self._told:
                    self._told.add("condition")
                    message = f"{self._quoted(node)} gives the word {quoted(item)}, and every word counts as true"
                    self._warn(node, f"{message}; compare it with ==, or use true and false as the values")
            return value

        return watch

    def words_in_order(self, node: ast.expr) -> Watcher:
        def watch(value: Any) -> Any:
            if type(value) is str and "order" not in self._told:
                self._told.add("order")
                self._warn_of_spelling(node)
            return value

        return watch

    def numbers_as_conditions(self, node: ast.expr) -> Watcher:
        """For a name beside a comparison, as in `x or y == 6`."""

        def watch(value: Any) -> Any:
            if value != 0 and value != 1 and type(value) not in (str, tuple) and "number" not in self._told:
                self._told.add("number")
                message = f"{self._quoted(node)} alone counts as true whenever it is not 0, as when it is {show(value)}"
                self._warn(node, f"{message}; give it a comparison of its own")
            return value

        return watch

    def _review_connective(self, node: ast.BoolOp, is_value: bool) -> None:
        """As a value, `n or 5` is a known way to give a default."""
        compares = any(isinstance(value, ast.Compare) for value in node.values)
        for literal in filter(self._is_literal, node.values):
            if not is_value or compares or literal is node.values[0]:
                message = f"{self._quoted(literal)} alone is no condition, so it is compared with nothing"
                self._warn(literal, f"{message}; write it like 'x == 1 or x == 2', or 'x in [1, 2]'")
                break
        if isinstance(node.op, ast.Or):
            for (left, one), (same, other) in pairwise(self._denials(node)):
                if left == same and one != other:
                    self._warn(node, f"{quoted(left)} always differs from one of two values; for neither, write 'and'")

    def _denials(self, node: ast.BoolOp) -> Iterator[tuple[str, Value]]:
        for value in node.values:
            match value:
                case ast.Compare(left=left, ops=[ast.NotEq()], comparators=[right]) if self._is_literal(right):
                    yield self.expression.segment(left), ast.unparse(right)

    def _review_comparison(self, node: ast.Compare) -> None:
        operands = [node.left, *node.comparators]
        for operand in operands:
            if isinstance(operand, ast.BoolOp) and not any(map(self._may_be_truth, operand.values)):
                message = f"{self._quoted(operand)} gives just one of its parts, and only that one is compared"
                self._warn(operand, f"{message}; compare each part")
        for operator, (left, right) in zip(node.ops, pairwise(operands), strict=True):
            sorts = sort_of(self.expression, left), sort_of(self.expression, right)
            if isinstance(operator, ast.Eq | ast.NotEq):
                self._review_equality(left, right)
            elif not isinstance(operator, ast.In | ast.NotIn):
                if sorts == ("word", "word"):
                    self._warn_of_spelling(node)
            elif sorts[1] == "word":
                self._warn(right, f"'in' looks among the letters of {self._quoted(right)}; put it in [...] for a list")
            elif isinstance(right, ast.List | ast.Tuple):
                for item in right.elts:
                    self._review_equality(left, item)

    def _review_equality(self, left: ast.expr, right: ast.expr) -> None:
        first = sort_of(self.expression, left)
        second = sort_of(self.expression, right)
        if first and second and first != second:
            advice = "to look among a list's items, write 'in'" if "list" in (first, second) else "check the values"
            if "list" in (first, second) and self.expression.scope.parts:
                advice = f"take a part of it, as in {list(self.expression.scope.parts)[-1]}(...)"
            called = {"number": "a number or a truth value", "word": "a word", "list": "a list"}
            message = f"{self._quoted(left)} is {called[first]} and {self._quoted(right)} is {called[second]}"
            self._warn(right, f"{message}, so they are never equal; {advice}")

    def _review_count(self, node: ast.Call) -> None:
        match node:
            case ast.Call(ast.Name(id="count"), [ast.Compare() | ast.List() | ast.GeneratorExp() as argument]):
                if not self.expression.scope.composite:
                    message = f"count looks for one value, so it does not count what {self._quoted(argument)} describes"
                    self._warn(argument, f"{message}; write it like 'sum(n > 3 for n in [x, y])'")

    def _review_commas(self, node: ast.expr, items: list[ast.expr]) -> None:
        text = self.expression.segment(node)
        bare = isinstance(node, ast.Tuple) and not (text.startswith("(") and text.endswith(")"))
        joined = re.search(r"(?<![\w.,])\d+(?:,\d+)+(?![\w.]|,\d)", text)
        inner = any(joined and joined[0] in self.expression.segment(item) for item in items)
        if joined and not inner and (typed := one_number_in(joined[0], others_spaced=bare or ", " in text)):
            self._warn(node, f"{quoted(typed)} is read as separate values; {WRITE_PLAINLY}")

    def _warn_of_spelling(self, node: ast.expr) -> None:
        words = list(self.expression.scope.words)
        if words != sorted(words) or any(len(word) > 1 for word in words):
            message = f"{self._quoted(node)} orders words by their spelling, not as they are listed"
            self._warn(node, f"{message}; use numbers as the values, or write it like 'x in [mid, high]'")

    def _is_literal(self, node: ast.expr) -> bool:
        match node:
            case ast.Constant(value=value):
                return not isinstance(value, bool)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd(), operand=operand):
                return self._is_literal(operand)
            case ast.BinOp(left=left, right=right):
                return self._is_literal(left) and self._is_literal(right)
            case ast.Name(id=name):
                scope = self.expression.scope
                return name in scope.words and name not in (*scope.parameters, *self.expression.loop_names())
        return isinstance(node, ast.List | ast.Tuple)

    def _may_be_truth(self, node: ast.expr) -> bool:
        return not isinstance(node, ast.Name) and not self._is_literal(node)

    def _quoted(self, node: ast.expr) -> str:
        return quoted(self.expression.segment(node))

    def _warn(self, node: ast.expr, message: str) -> None:
        warn(self.expression.place(node), message)
