"""The expression language: a whitelisted part of Python's syntax, compiled once.

No text of the user's reaches the compiler. Each allowed node is written out anew, with variables as indices and
constants as slots, and whatever could grow without bound goes through `Operations`.
"""

import ast
import inspect
import unicodedata
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from runner.reading.errors import Faults, LimitError, SpecError, quoted, suggest
from runner.reading.nodes import Scalar
from runner.reading.numbers import number
from runner.rules.operations import Operations, TooLarge, Value, bounded, condition, storable, whole

MAX_LENGTH = 10_000
MAX_DEPTH = 60

Want = Literal["number", "truth", "value", "any"]
"""A `value` is anything that a state may hold."""
_Code = tuple[str, bool]
"""Python source, and whether it is sure to give a number or a truth value."""

_BUILT_INS = ("abs", "min", "max", "sum", "len", "any", "all", "range", "sorted", "put")
_TRUTHS = {"true": True, "false": False}
_NATIVE = {ast.Add: "+", ast.Sub: "-", ast.Mod: "%", ast.FloorDiv: "//"}
_GUARDED = {ast.Add: "add", ast.Mult: "multiply", ast.Div: "divide", ast.Mod: "remainder", ast.Pow: "power"}
COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}


def identifier(name: str) -> str:
    """A name as Python's parser reports it."""
    return unicodedata.normalize("NFKC", name)


@dataclass(frozen=True)
class Scope:
    """The names that a kind gives its expressions. They are evaluated on a tuple of the variables' values."""

    variables: Sequence[str]
    describe: Callable[[Any], str]
    """Names the state or outcome that such a tuple stands for."""
    numbers: Collection[str] = ()
    """The variables that always hold a number or a truth value."""
    words: Collection[str] = ()
    constants: Mapping[str, Value] = field(default_factory=dict)
    functions: Mapping[str, Callable[..., Value]] = field(default_factory=dict)
    methods: Mapping[str, Callable[..., Value]] = field(default_factory=dict)
    """Functions that are also handed the tuple, first."""
    everything: str = ""
    """A name for the tuple itself."""
    parameters: Sequence[str] = ()
    """Further variables, whose values come in a second tuple."""


class Expression:
    """`evaluate(values, parameters=())` gives its value, or raises an error that points at it."""

    def __init__(self, source: Scalar, scope: Scope, want: Want = "any") -> None:
        self.source, self.scope = source, scope
        self._text = source.replace("\n", " ").replace("\xa0", " ").replace("−", "-").strip()
        self.tree = self._parse()
        self.numeric = False
        """Whether it is sure to give a number or a truth value."""
        self.evaluate = self.compile(self.tree, want)

    def compile(self, node: ast.expr, want: Want = "any") -> Callable[..., Any]:
        """A function for the whole expression or a part of it."""
        with Faults() as faults:
            compiler = _Compiler(self, faults)
            code, numeric = compiler.emit(node)
        if node is self.tree:
            self.numeric = numeric
        if want == "number":
            code = f"bounded({code})"
        elif want == "value":
            code = f"storable({code})"
        elif want == "truth":
            code = f"not not {code}" if numeric else f"condition({code})"
        body = f"{'ops.begin(); ' if 'ops.' in code else ''}return {code}"
        program = f"def f(s, b=()):\n try: {body}\n except failures as error: raise fail(error, s) from None"
        names = compiler.slots | {
            "ops": Operations(),
            "bounded": bounded,
            "whole": whole,
            "condition": condition,
            "storable": storable,
        }
        names |= {"failures": (TooLarge, ArithmeticError, LookupError, TypeError, ValueError), "fail": self.failure}
        names |= {"__builtins__": {"any": any, "all": all}}
        with warnings.catch_warnings(action="ignore"):
            exec(program, names)
        return names["f"]  # type: ignore[return-value]

    def names(self, part: ast.expr | None = None) -> set[str]:
        return {node.id for node in ast.walk(part or self.tree) if isinstance(node, ast.Name)}

    def loop_names(self) -> set[str]:
        """The names that its comprehensions introduce."""
        return {node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}

    def segment(self, node: ast.expr) -> str:
        return self._text.encode()[node.col_offset : node.end_col_offset].decode()

    def error(self, node: ast.expr, message: str) -> SpecError:
        return self._error_at(len(self._text.encode()[: node.col_offset].decode()), message)

    def failure(self, error: Exception, values: Any) -> SpecError:
        """The error to raise when evaluating went wrong."""
        reason = str(error)
        if isinstance(error, ZeroDivisionError):
            reason = "division by zero"
        elif isinstance(error, IndexError):
            reason = "an index is outside its list (the first item is number 0)"
        elif isinstance(error, TypeError) or "unpack" in reason:
            reason = "it mixes numbers, words and lists in a way that has no meaning"
        kind = LimitError if isinstance(error, TooLarge) else SpecError
        return kind(self.source.inside(0), f"{quoted(self._text)} fails at {self.scope.describe(values)}: {reason}")

    def _error_at(self, offset: int, message: str) -> SpecError:
        return SpecError(self.source.inside(offset + len(self.source) - len(self.source.lstrip())), message)

    def _parse(self) -> ast.expr:
        if len(self._text) > MAX_LENGTH:
            raise self._error_at(0, f"the expression is past the limit of {MAX_LENGTH:,} characters")
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self._text, mode="eval").body
        except SyntaxError as error:
            advice = "write it as in Python: == compares, and conditions join with and, or, not"
            message = f"cannot read the expression ({error.msg.split(';')[0]}); {advice}"
            raise self._error_at((error.offset or len(self._text)) - 1, message) from None
        except (RecursionError, MemoryError):
            raise self._error_at(0, f"the expression is nested past the limit of {MAX_DEPTH} levels") from None


class _Compiler:
    def __init__(self, expression: Expression, faults: Faults) -> None:
        self.expression, self.scope, self.faults = expression, expression.scope, faults
        self.slots: dict[str, Any] = {}
        self.depth = self.loops = 0
        self.words = {identifier(word): word for word in self.scope.words}
        self.names: dict[str, _Code] = {name: (str(value), True) for name, value in _TRUTHS.items()}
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

    def _mistake(self, node: ast.expr, message: str) -> _Code:
        self.faults.add(*self.expression.error(node, message).faults[0])
        return "0", True

    def _refuse(self, node: ast.expr) -> _Code:
        allowed = "arithmetic, comparisons, and, or, not, if ... else, lists and comprehensions"
        return self._mistake(node, f"{quoted(self.expression.segment(node))} is not allowed; use {allowed}")

    def _Attribute(self, node: ast.Attribute) -> _Code:
        return self._mistake(node, f"an expression has no attributes; remove '.{node.attr}' (index a list with [0])")

    def _Constant(self, node: ast.Constant) -> _Code:
        if isinstance(node.value, bool):
            return str(node.value), True
        if isinstance(node.value, str):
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
        known = sorted([*self.names, *self.words], key=_TRUTHS.__contains__)
        return self._mistake(node, f"unknown name {quoted(node.id)}; {suggest(node.id, known)}")

    def _BoolOp(self, node: ast.BoolOp) -> _Code:
        for value in node.values:
            if isinstance(value, ast.Name) and value.id in self.words and value.id not in self.names:
                self._mistake(value, f"{quoted(value.id)} alone is no condition; compare it, as in 'x == {value.id}'")
        codes, numeric = zip(*map(self.emit, node.values), strict=True)
        return f"({(' and ' if isinstance(node.op, ast.And) else ' or ').join(codes)})", all(numeric)

    def _UnaryOp(self, node: ast.UnaryOp) -> _Code:
        symbol = {ast.Not: "not ", ast.USub: "-", ast.UAdd: "+"}.get(type(node.op))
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
        numeric = (left_numeric and right_numeric) or operator not in (ast.Add, ast.Mult)
        return f"ops.{_GUARDED[operator]}({left}, {right})", numeric

    def _Compare(self, node: ast.Compare) -> _Code:
        if any(type(operator) not in COMPARISONS for operator in node.ops):
            return self._mistake(node, "compare with == or !=, not with 'is'")
        code = self._read(node.left)
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            code += f" {COMPARISONS[type(operator)]} {self._read(operand)}"
        return f"({code})", True

    def _read(self, node: ast.expr) -> str:
        code, numeric = self.emit(node)
        return f"ops.read({code})" if self.loops and not numeric and code not in self.slots else code

    def _IfExp(self, node: ast.IfExp) -> _Code:
        (body, first), (other, second) = self.emit(node.body), self.emit(node.orelse)
        return f"({body} if {self._code(node.test)} else {other})", first and second

    def _List(self, node: ast.List | ast.Tuple) -> _Code:
        items = "".join(f"{self._code(item)}, " for item in node.elts)
        literal = all(isinstance(item, ast.Constant) for item in node.elts)
        return f"({items})" if literal else f"ops.list(({items}))", False

    _Tuple = _List

    def _Subscript(self, node: ast.Subscript) -> _Code:
        if isinstance(part := node.slice, ast.Slice):
            ends = [self._index(end) if end else "" for end in (part.lower, part.upper, part.step)]
            return f"{self._read(node.value)}[{':'.join(ends)}]", False
        return f"({self._code(node.value)})[{self._index(part)}]", False

    def _index(self, node: ast.expr) -> str:
        code = self._code(node)
        return code if isinstance(node, ast.Name | ast.Constant) else f"whole({code})"

    def _Call(self, node: ast.Call) -> _Code:
        if not isinstance(node.func, ast.Name):
            return self.emit(node.func) if isinstance(node.func, ast.Attribute) else self._refuse(node)
        name, functions, methods = node.func.id, self.scope.functions, self.scope.methods
        if name not in (known := [*functions, *methods, *_BUILT_INS]):
            return self._mistake(node, f"unknown function {quoted(name)}; {suggest(name, known)}")
        if node.keywords:
            empty = f"; for a list that may be empty, write {name}(items) if items else 0" * (name in ("min", "max"))
            return self._mistake(node, f"give {name} its arguments in order, without names{empty}")
        if name in ("any", "all") and len(node.args) == 1 and isinstance(node.args[0], ast.GeneratorExp):
            return f"{name}({self._loop(node.args[0])})", True
        arguments = ["s"] * (name in methods) + [self._read(argument) for argument in node.args]
        own = functions.get(name) or methods.get(name)
        try:
            inspect.signature(own or getattr(Operations(), name)).bind(*arguments)
        except TypeError:
            return self._mistake(node, f"{name} does not take {len(node.args)} argument{'s' * (len(node.args) != 1)}")
        code = f"{self._slot(own) if own else f'ops.{name}'}({', '.join(arguments)})"
        return code, bool(own) or name in ("abs", "sum", "len", "any", "all")

    def _ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> _Code:
        return f"ops.list({self._loop(node)})", False

    _GeneratorExp = _ListComp

    def _loop(self, node: ast.ListComp | ast.GeneratorExp) -> str:
        outer, loops, clauses = dict(self.names), self.loops, ""
        cost = 1 + sum(isinstance(part, ast.expr) for part in ast.walk(node)) // 10
        for clause in node.generators:
            if clause.is_async or self.loops >= 10:
                raise self.expression.error(node, "a comprehension has plain 'for' loops, up to a limit of 10")
            items = self._code(clause.iter)
            self.loops += 1
            clauses += f" for {self._target(clause.target)} in ops.over({items}, {cost})"
            clauses += "".join(f" if {self._code(test)}" for test in clause.ifs)
        code = self._code(node.elt) + clauses
        self.names, self.loops = outer, loops
        return code

    def _target(self, node: ast.expr) -> str:
        if isinstance(node, ast.Tuple | ast.List) and all(isinstance(item, ast.Name) for item in node.elts):
            return f"({''.join(self._target(item) + ', ' for item in node.elts)})"
        if not isinstance(node, ast.Name):
            raise self.expression.error(node, "a name must follow 'for'")
        self.names[node.id] = f"v{node.col_offset}", False
        return self.names[node.id][0]
