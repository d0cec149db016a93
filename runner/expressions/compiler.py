"""From an expression's tree to Python source.

No text of the user's reaches Python's compiler. Each allowed node is written out anew, with variables as indices and
constants as slots, and whatever could grow without bound goes through `Operations`.
"""

import ast
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from runner.expressions.effort import effort
from runner.expressions.expression_checks import ExpressionChecks, Watcher
from runner.expressions.operations import Operations, TooLarge
from runner.expressions.parsing import MAX_DEPTH, ParsedExpression
from runner.expressions.scope import TRUTHS, identifier
from runner.expressions.sorts import sort_of
from runner.reading.errors import Faults, quoted, suggest
from runner.reading.numbers import number

_Code = tuple[str, bool]
"""Python source, and whether it is sure to give a number or a truth value."""

BUILT_INS = ("abs", "min", "max", "sum", "len", "any", "all", "range", "sorted", "put")
_IRRATIONAL = ("sqrt", "exp", "ln", "log", "log2", "log10", "sin", "cos", "tan")
_NATIVE = {ast.Add: "+", ast.Sub: "-", ast.Mod: "%", ast.FloorDiv: "//"}
_GUARDED = {ast.Add: "add", ast.Mult: "multiply", ast.Div: "divide", ast.Mod: "remainder", ast.Pow: "power"}
_COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}


def _small(code: str) -> bool:
    """Whether it is a factor that adds no more digits to a product than it has itself."""
    return code.isdigit() and len(code) < 4


class Compiler:
    def __init__(self, expression: ParsedExpression, faults: Faults, checks: ExpressionChecks | None) -> None:
        self.expression = expression
        self.scope = expression.scope
        self.faults = faults
        self.checks = checks
        self.slots: dict[str, Any] = {}
        self.depth = 0
        self.loops = 0
        self.words = {identifier(word): word for word in self.scope.words}
        self.names: dict[str, _Code] = {name: (str(value), True) for name, value in TRUTHS.items()}
        if self.scope.everything:
            self.names[self.scope.everything] = "s", False
        for name, value in self.scope.constants.items():
            self.names[identifier(name)] = self._slot(value), not isinstance(value, str | tuple)
        for holder, names in (("s", self.scope.variables), ("b", self.scope.parameters)):
            for i, name in enumerate(names):
                self.names[identifier(name)] = f"{holder}[{i}]", name in self.scope.numbers

    def emit(self, node: ast.expr) -> _Code:
        if self.depth >= MAX_DEPTH:
            raise self.expression.error(node, f"the expression is nested past the limit of {MAX_DEPTH} levels")
        self.depth += 1
        try:
            return getattr(self, f"_{type(node).__name__}", self._refuse)(node)
        finally:
            self.depth -= 1

    def _code(self, node: ast.expr) -> str:
        return self.emit(node)[0]

    def _slot(self, value: object) -> str:
        self.slots[name := f"c{len(self.slots)}"] = value
        return name

    def _watched(self, code: str, watcher: Callable[[ExpressionChecks], Watcher]) -> str:
        return f"{self._slot(watcher(self.checks))}({code})" if self.checks else code

    def _condition(self, node: ast.expr) -> _Code:
        code, numeric = self.emit(node)
        return (code if numeric else self._watched(code, lambda checks: checks.words_as_conditions(node))), numeric

    def _mistake(self, node: ast.expr, message: str) -> _Code:
        self.faults.add(*self.expression.error(node, message).faults[0])
        return "0", True

    def _refuse(self, node: ast.expr) -> _Code:
        allowed = "arithmetic, comparisons, and, or, not, if ... else, lists and comprehensions"
        return self._mistake(node, f"{quoted(self.expression.segment(node))} is not allowed; use {allowed}")

    def _Attribute(self, node: ast.Attribute) -> _Code:
        advice = f"remove '.{node.attr}' (index a list with [0])"
        if node.attr in self.scope.parts:
            advice = f"write {node.attr}({self.expression.segment(node.value)})"
        return self._mistake(node, f"an expression has no attributes; {advice}")

    def _Constant(self, node: ast.Constant) -> _Code:
        if isinstance(node.value, bool):
            return str(node.value), True
        if isinstance(node.value, str):
            if node.value.lower() in TRUTHS and node.value not in self.scope.words:
                return str(TRUTHS[node.value.lower()]), True
            if node.value not in self.scope.words:
                return self._mistake(
                    node, f"unknown word {quoted(node.value)}; {suggest(node.value, self.scope.words)}"
                )
            return self._slot(node.value), False
        try:
            value = number(self.expression.segment(node).replace("_", ""))
        except ValueError as error:
            return self._mistake(node, str(error))
        return str(value) if isinstance(value, int) else self._slot(value), True

    def _Name(self, node: ast.Name) -> _Code:
        if node.id in self.names:
            return self.names[node.id]
        if node.id in self.words:
            return self._slot(self.words[node.id]), False
        known = sorted([*self.names, *self.words], key=TRUTHS.__contains__)
        return self._mistake(node, f"unknown name {quoted(node.id)}; {suggest(node.id, known)}")

    def _BoolOp(self, node: ast.BoolOp) -> _Code:
        for value in node.values:
            if isinstance(value, ast.Name) and value.id in self.words and value.id not in self.names:
                self._mistake(value, f"{quoted(value.id)} alone is no condition; compare it, as in 'x == {value.id}'")
        parts = [self._condition(value) for value in node.values]
        codes = [code for code, _ in parts]
        if any(isinstance(value, ast.Compare) for value in node.values):
            codes = [self._beside_comparison(value, code) for value, code in zip(node.values, codes, strict=True)]
        connective = " and " if isinstance(node.op, ast.And) else " or "
        return f"({connective.join(codes)})", all(numeric for _, numeric in parts)

    def _beside_comparison(self, node: ast.expr, code: str) -> str:
        if not isinstance(node, ast.Name):
            return code
        return self._watched(code, lambda checks: checks.numbers_as_conditions(node))

    def _UnaryOp(self, node: ast.UnaryOp) -> _Code:
        if isinstance(node.op, ast.Not):
            return f"(not {self._condition(node.operand)[0]})", True
        symbol = {ast.USub: "-", ast.UAdd: "+"}.get(type(node.op))
        return (f"({symbol}{self._code(node.operand)})", True) if symbol else self._refuse(node)

    def _BinOp(self, node: ast.BinOp) -> _Code:
        operator = type(node.op)
        if operator not in _NATIVE and operator not in _GUARDED:
            return self._mistake(node, "the operators are + - * / // % and ** (a power); conditions use and, or, not")
        (left, left_numeric), (right, right_numeric) = self.emit(node.left), self.emit(node.right)
        # Python's own operator will do wherever it cannot build a list, format a word or make a float.
        if (
            operator not in _GUARDED
            or (operator in _NATIVE and left_numeric)
            or (operator is ast.Add and right_numeric)
        ):
            return f"({left} {_NATIVE[operator]} {right})", True
        if operator is ast.Mult and left_numeric and right_numeric and (_small(left) or _small(right)):
            return f"({left} * {right})", True
        if left.isdigit() and right.isdigit():  # such as 1/2 or 10 ** 6, worked out once
            with suppress(TooLarge, ArithmeticError):
                return self._slot(getattr(Operations(), _GUARDED[operator])(int(left), int(right))), True
        numeric = (left_numeric and right_numeric) or operator not in (ast.Add, ast.Mult)
        return f"ops.{_GUARDED[operator]}({left}, {right})", numeric

    def _Compare(self, node: ast.Compare) -> _Code:
        if any(type(operator) not in _COMPARISONS for operator in node.ops):
            return self._mistake(node, "compare with == or !=, not with 'is'")
        operands = [self._read(operand) for operand in (node.left, *node.comparators)]
        code = operands[0][0]
        ordered = any(isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE) for operator in node.ops)
        texts = {self.expression.segment(operand) for operand in (node.left, *node.comparators)}
        ordered |= any(f"sorted({text})" in texts for text in texts)
        if ordered and not any(numeric for _, numeric in operands):
            code = self._watched(code, lambda checks: checks.words_in_order(node))
        last = operands[-1][0]
        if isinstance(node.ops[-1], ast.In | ast.NotIn) and type(self.slots.get(last)) is tuple:
            operands[-1] = self._slot(frozenset(self.slots[last])), False
        for operator, (operand, _) in zip(node.ops, operands[1:], strict=True):
            code += f" {_COMPARISONS[type(operator)]} {operand}"
        return f"({code})", True

    def _read(self, node: ast.expr) -> _Code:
        code, numeric = self.emit(node)
        return (f"ops.read({code})" if self.loops and not numeric and code not in self.slots else code), numeric

    def _IfExp(self, node: ast.IfExp) -> _Code:
        (body, first), (other, second) = self.emit(node.body), self.emit(node.orelse)
        return f"({body} if {self._condition(node.test)[0]} else {other})", first and second

    def _List(self, node: ast.List | ast.Tuple) -> _Code:
        codes = [self._code(item) for item in node.elts]
        if all(isinstance(self.slots.get(code), str) for code in codes):
            return self._slot(tuple(self.slots[code] for code in codes)), False
        items = "".join(f"{code}, " for code in codes)
        literal = all(isinstance(item, ast.Constant) for item in node.elts)
        return f"({items})" if literal else f"ops.list(({items}))", False

    _Tuple = _List

    def _Subscript(self, node: ast.Subscript) -> _Code:
        if isinstance(part := node.slice, ast.Slice):
            ends = [self._index(end) if end else "" for end in (part.lower, part.upper, part.step)]
            return f"{self._read(node.value)[0]}[{':'.join(ends)}]", False
        code = f"({self._code(node.value)})[{self._index(part)}]"
        if isinstance(node.value, ast.Call) and ast.unparse(node.value.func) == "sorted":
            code = self._watched(code, lambda checks: checks.words_in_order(node))
        return code, False

    def _index(self, node: ast.expr) -> str:
        code = self._code(node)
        return code if isinstance(node, ast.Name | ast.Constant) else f"whole({code})"

    def _Call(self, node: ast.Call) -> _Code:
        if not isinstance(node.func, ast.Name):
            return self.emit(node.func) if isinstance(node.func, ast.Attribute) else self._refuse(node)
        name = node.func.id
        own = {**self.scope.parts, **self.scope.methods, **self.scope.functions}
        if name not in (known := [*own, *BUILT_INS]):
            advice = "an expression has only functions whose values are exact" if name in _IRRATIONAL else None
            return self._mistake(node, f"unknown function {quoted(name)}; {advice or suggest(name, known)}")
        if node.keywords:
            empty = f"; for a list that may be empty, write {name}(items) if items else 0" * (name in ("min", "max"))
            return self._mistake(node, f"give {name} its arguments in order, without names{empty}")
        if name in ("any", "all") and len(node.args) == 1 and isinstance(node.args[0], ast.GeneratorExp):
            return f"{name}({self._loop(node.args[0], of_conditions=True)})", True
        arguments = ["s"] * (name in self.scope.methods) + [self._read(argument)[0] for argument in node.args]
        if name in ("min", "max") and name not in own and len(arguments) > 1:
            return self._extreme(node, f"{name}({', '.join(arguments)})")
        function = own.get(name) or (abs if name == "abs" else getattr(Operations(), name))
        try:
            inspect.signature(function).bind(*arguments)
        except TypeError:
            return self._mistake(node, f"{name} does not take {len(node.args)} argument{'s' * (len(node.args) != 1)}")
        if name in own:
            return f"{self._slot(own[name])}({', '.join(arguments)})", name not in self.scope.parts
        if name == "abs":
            return f"abs({arguments[0]})", True
        if name in ("any", "all"):
            arguments = [self._watched(arguments[0], lambda checks: checks.words_as_conditions(node.args[0], True))]
        code = f"ops.{name}({', '.join(arguments)})"
        if name in ("min", "max"):
            return self._extreme(node, code)
        return code, name in ("sum", "len", "any", "all")

    def _extreme(self, node: ast.Call, code: str) -> _Code:
        """Of several values, one of which is a number, it is a number: a word or a list beside it is an error."""
        if len(node.args) > 1 and any(sort_of(self.expression, argument) == "number" for argument in node.args):
            return code, True
        return self._watched(code, lambda checks: checks.words_in_order(node)), False

    def _ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> _Code:
        return f"ops.list({self._loop(node)})", False

    _GeneratorExp = _ListComp

    def _loop(self, node: ast.ListComp | ast.GeneratorExp, of_conditions: bool = False) -> str:
        outer_names = dict(self.names)
        outer_loops = self.loops
        clauses = ""
        cost = 1 + sum(isinstance(part, ast.expr) for part in ast.walk(node)) // 10
        next_parts = [*(clause.iter for clause in node.generators[1:]), node.elt]
        for clause, following in zip(node.generators, next_parts, strict=True):
            if clause.is_async or self.loops >= 10:
                raise self.expression.error(node, "a comprehension has plain 'for' loops, up to a limit of 10")
            items = self._code(clause.iter)
            self.loops += 1
            target = self._target(clause.target)
            tests = "".join(f" if {self._condition(test)[0]}" for test in clause.ifs)
            steps = sum(effort(part, self.scope) for part in (*clause.ifs, following))
            clauses += f" for {target} in ops.over({items}, {cost}, {steps}){tests}"
        element, _ = self._condition(node.elt) if of_conditions else self.emit(node.elt)
        self.names = outer_names
        self.loops = outer_loops
        return element + clauses

    def _target(self, node: ast.expr) -> str:
        if isinstance(node, ast.Tuple | ast.List) and all(isinstance(item, ast.Name) for item in node.elts):
            return f"({''.join(self._target(item) + ', ' for item in node.elts)})"
        if not isinstance(node, ast.Name):
            raise self.expression.error(node, "a name must follow 'for'")
        self.names[node.id] = f"v{node.col_offset}", False
        return self.names[node.id][0]
