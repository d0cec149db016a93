"""An expression of a spec, written out as a reader would want it: in symbols and words, or with values filled in."""

import ast
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from renderers.document.phrases import words
from renderers.maths import Math, Term, Token, cases, chain, maths, ratio, scripted
from runner.exercise.numerals import DECIMALS
from runner.expressions.operations import Value, show
from runner.reading.errors import SpecError

if TYPE_CHECKING:
    from runner.expressions.expression import Expression

Written = tuple[Math, int]
"""A formula, and how tightly it binds."""

CHOICE, OR, AND, NOT, COMPARE, SUM, PRODUCT, SIGN, ATOM = range(9)

_OPERATORS: dict[type, tuple[Token, int]] = {
    ast.Add: (Token("operator", "+"), SUM),
    ast.Sub: (Token("operator", "−"), SUM),
    ast.Mult: (Token("operator", "×"), PRODUCT),
    ast.Mod: (Token("word", "mod"), PRODUCT),
}
_RELATIONS: dict[type, Token | str] = {
    ast.Eq: Token("relation", "="),
    ast.NotEq: Token("relation", "≠"),
    ast.Lt: Token("relation", "<"),
    ast.LtE: Token("relation", "≤"),
    ast.Gt: Token("relation", ">"),
    ast.GtE: Token("relation", "≥"),
    ast.In: "is in",
    ast.NotIn: "is not in",
}


def phrase(*parts: Term) -> Math:
    """Formulas with words between them."""
    return maths("{}" * len(parts), *(Token("word", words(part)) if isinstance(part, str) else part for part in parts))


def variable(name: str) -> Math:
    return maths("{}", Token("variable" if len(name) == 1 and name.isalpha() else "name", name))


def constant(value: Value) -> Math:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return DECIMALS.exact(value)
    return maths("{}", show(value))


def formula(expression: "Expression", renamed: Mapping[str, Math] | None = None) -> Math:
    """`renamed` has formulas to write in place of some of its names."""

    def fill(node: ast.expr) -> Written | None:
        return (renamed[node.id], ATOM) if renamed and isinstance(node, ast.Name) and node.id in renamed else None

    return _FormulaWriter(expression, fill).write(expression.tree)[0]


def instance(expression: "Expression", part: ast.expr, settled: Callable[["Expression", ast.expr], Any]) -> Math:
    """A part of the expression, with a value in place of each node for which `settled` gives one."""

    def fill(node: ast.expr) -> Written | None:
        if isinstance(node, ast.IfExp) and (test := settled(expression, node.test)) is not None:
            return writer.write(node.body if test else node.orelse)
        return None if (value := settled(expression, node)) is None else (constant(value), ATOM)

    writer = _FormulaWriter(expression, fill)
    return writer.write(part)[0]


def worked(
    expression: "Expression", values: Any, expand: Callable[[ast.Call], Written | None] = lambda call: None
) -> Math:
    """The expression with values in place of its variables and calls. `expand` may spell a call out instead."""

    def fill(node: ast.expr) -> Written | None:
        if isinstance(node, ast.Call) and (spelled := expand(node)):
            return spelled
        if isinstance(node, ast.IfExp):
            return writer.write(node.body if expression.compile(node.test)(values) else node.orelse)
        if isinstance(node, ast.BinOp | ast.UnaryOp | ast.Constant):
            return None
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            if node.func.id in ("abs", "min", "max"):
                return None
            if node.func.id == "sum" and 1 < len(terms := expression.compile(node.args[0])(values)) <= 16:
                return chain("+", [DECIMALS.exact(term + 0) for term in terms]), SUM
        value = expression.compile(node)(values)
        return constant(int(value) if isinstance(value, bool) else value), ATOM

    writer = _FormulaWriter(expression, fill)
    try:
        return writer.write(expression.tree)[0]
    except SpecError:  # a part that the whole never evaluates
        return constant(expression.evaluate(values))


class _FormulaWriter:
    def __init__(self, expression: "Expression", fill: Callable[[ast.expr], Written | None]) -> None:
        self.expression = expression
        self.fill = fill

    def at(self, level: int, node: ast.expr) -> Math:
        """The node, in brackets if it binds less tightly than `level`."""
        written, binds = self.write(node)
        return maths("({})", written) if binds < level else written

    def write(self, node: ast.expr) -> Written:
        if filled := self.fill(node):
            return filled
        match node:
            case ast.Name(id=name):
                return variable(name), ATOM
            case ast.Constant(value=bool() | str() as value):
                return constant(value), ATOM
            case ast.BinOp(left=left, op=ast.Pow(), right=right):
                base = self.at(ATOM, left)
                return scripted(base, above=self.at(CHOICE, right)), SIGN
            case ast.BinOp(left=left, op=ast.Div(), right=right):
                return self._quotient(left, right), SIGN
            case ast.BinOp(left=left, op=ast.FloorDiv(), right=right):
                return maths("⌊{}⌋", self._quotient(left, right)), ATOM
            case ast.BinOp(left=left, op=operator, right=right):
                token, level = _OPERATORS[type(operator)]
                first = self.at(level, left)
                return maths("{}{}{}", first, token, self.at(level + 1, right)), level
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return phrase("not", self.at(SIGN, operand)), NOT
            case ast.UnaryOp(op=sign, operand=operand):
                return maths("−{}" if isinstance(sign, ast.USub) else "{}", self.at(ATOM, operand)), SIGN
            case ast.BoolOp(op=connective, values=values):
                word, level = ("and", AND) if isinstance(connective, ast.And) else ("or", OR)
                return phrase(*[part for value in values for part in (word, self.at(NOT, value))][1:]), level
            case ast.Compare(left=left, ops=relations, comparators=operands):
                pairs = zip(relations, operands, strict=True)
                rest = [phrase(_RELATIONS[type(relation)], self.at(SUM, operand)) for relation, operand in pairs]
                return phrase(self.at(SUM, left), *rest), COMPARE
            case ast.IfExp():
                return cases(*self._branches(node)), CHOICE
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return maths("[{}]", chain(",", [self.at(OR, item) for item in items])), ATOM
            case ast.Subscript(value=items, slice=part):
                return self._part(items, part)
            case ast.ListComp() | ast.GeneratorExp():
                return maths("[{}]", phrase(self.at(OR, node.elt), self._loops(node, "for each"))), ATOM
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return self._call(name, arguments)
        return maths("{}", Token("number", self.expression.segment(node))), ATOM

    def _quotient(self, top: ast.expr, bottom: ast.expr) -> Math:
        return ratio(self.at(CHOICE, top), self.at(CHOICE, bottom))

    def _branches(self, node: ast.expr) -> list[tuple[Term, Term]]:
        """`a if p else b if q else c`, as the rows of one brace."""
        rows: list[tuple[Term, Term]] = []
        while isinstance(node, ast.IfExp) and not self.fill(node):
            rows.append((self.at(OR, node.body), phrase("if", self.at(OR, node.test))))
            node = node.orelse
        return [*rows, (self.at(OR, node), phrase("otherwise"))]

    def _part(self, items: ast.expr, part: ast.expr) -> Written:
        whole = self.at(ATOM, items)
        if not isinstance(part, ast.Slice):
            return maths("{}[{}]", whole, self.at(CHOICE, part)), ATOM
        ends = [self.at(SUM, end) if end else maths("") for end in (part.lower, part.upper, part.step)]
        if part.upper and not part.lower and not part.step:
            return phrase(whole, "before item", ends[1]), SUM
        if part.lower and not part.upper and not part.step:
            return phrase(whole, "starting at item", ends[0]), SUM
        return maths("{}[{}]", whole, chain(":", ends if part.step else ends[:2])), ATOM

    def _call(self, name: str, arguments: list[ast.expr]) -> Written:
        match name, arguments:
            case "abs", [value]:
                return maths("‹{}›", self.at(CHOICE, value)), ATOM
            case "put", [items, index, value]:
                changed = phrase("with item", self.at(SUM, index), "set to", self.at(SUM, value))
                return phrase(self.at(CHOICE, items), changed), CHOICE
            case "any" | "all" | "sum", [ast.ListComp() | ast.GeneratorExp() as loop]:
                loops = self._loops(loop, {"any": "for some", "all": "for every", "sum": "over"}[name])
                return phrase(*["the sum of"] * (name == "sum"), self.at(NOT, loop.elt), loops), CHOICE
            case "range", [ast.Constant(value=int(stop))]:
                return maths("[0, …, {}]", stop - 1), ATOM
            case "range", [ast.Constant(value=int(first)), ast.Constant(value=int(stop))]:
                return maths("[{}, …, {}]", first, stop - 1), ATOM
        return maths("{}({})", name, chain(",", [self.at(OR, argument) for argument in arguments])), ATOM

    def _loops(self, node: ast.ListComp | ast.GeneratorExp, quantifier: str) -> Math:
        parts: list[Term] = []
        for clause in node.generators:
            parts += ["and" if parts else quantifier, self.at(ATOM, clause.target), "in", self.at(SUM, clause.iter)]
            for test in clause.ifs:
                parts += ["with", self.at(NOT, test)]
        return phrase(*parts)
