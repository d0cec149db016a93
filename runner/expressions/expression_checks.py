"""Expressions that have a value, but hardly the one that was meant, such as `x == 1 or 2`.

Each stops the spec, unless its `meant` lists the whole expression.
"""

import ast
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, pairwise
from typing import Any

from runner.expressions.operations import Value
from runner.expressions.parsing import ParsedExpression
from runner.expressions.scope import TRUTHS
from runner.expressions.sorts import is_literal, sort_of
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import quoted
from runner.reading.numbers import WRITE_PLAINLY, one_number_in

Watcher = Callable[[Any], Any]
"""Passes a value through, and reports a suspect one."""

_CALLED = {"number": "a number or a truth value", "word": "a word", "list": "a list"}


class ExpressionChecks:
    """Reports likely slips in one expression: from its text, or from values that the compiled code passes in."""

    def __init__(self, expression: ParsedExpression) -> None:
        self.expression = expression
        self._place = cache(expression.place)

    def review(self, is_condition: bool) -> None:
        tree = self.expression.tree
        if is_condition:
            self._review_condition(tree)
        self._review_comment()
        values: set[ast.AST] = set() if is_condition else {tree}
        for node in ast.walk(tree):
            if isinstance(node, ast.BinOp):
                values |= {node.left, node.right}
            elif isinstance(node, ast.BoolOp):
                self._review_connective(node, is_value=node in values)
            elif isinstance(node, ast.Compare):
                self._review_comparison(node)
                self._review_chain(node)
            elif isinstance(node, ast.Tuple | ast.List):
                self._review_commas(node, node.elts)
                if message := dashed_range(self.expression.segment(node)[1:-1]):
                    self._report(node, message)
            elif isinstance(node, ast.Call):
                self._review_commas(node, node.args)
                self._review_count(node)

    def words_as_conditions(self, node: ast.expr, in_a_list: bool = False) -> Watcher:
        @cache
        def message() -> str:
            advice = "compare it with == or !=, or use true and false as the values"
            return f"{self._quoted(node)} gives a word, and every word counts as true, even 'no'; {advice}"

        def watch(value: Any) -> Any:
            if type(value) is str or (in_a_list and type(value) is tuple and str in map(type, value)):
                self._report(node, message())
            return value

        if sort_of(self.expression, node) == "word":
            self._report(node, message())
        return watch

    def words_in_order(self, node: ast.expr) -> Watcher:
        message = cache(lambda: self._about_spelling(node))

        def watch(value: Any) -> Any:
            first = value[0] if type(value) is tuple and value else value
            if type(first) is str and message():
                self._report(node, message())
            return value

        return watch

    def numbers_as_conditions(self, node: ast.expr) -> Watcher:
        """For a name beside a comparison, as in `x or y == 6`."""
        name = self.expression.segment(node)
        message = (
            f"{quoted(name)} alone counts as true whenever it is not 0; give it a comparison of its own, "
            f"as in '{name} == 1' or '{name} != 0'"
        )

        def watch(value: Any) -> Any:
            if value != 0 and value != 1 and type(value) not in (str, tuple):
                self._report(node, message)
            return value

        return watch

    def _review_condition(self, node: ast.expr) -> None:
        """A whole condition that is a number: `A + B`, `abs(A - B)` or `4`. `n % 2` is a known way to say odd."""
        match node:
            case ast.Constant(value=0 | 1 | str()) | ast.BinOp(op=ast.Mod()):
                pass
            case ast.BinOp() | ast.Constant() | ast.Call(ast.Name("abs")):
                message = f"{self._quoted(node)} is a number, which counts as true whenever it is not 0"
                self._report(node, f"{message}; compare it with something, as in '... == 0' or '... != 0'")

    def _review_comment(self) -> None:
        """An expression's lines are joined, so a comment on one would hide those after it."""
        source = self.expression.source
        start = source.find("#", len(source) - len(source.lstrip()) + self.expression.end())
        if start >= 0 and (place := source.inside(start)).line != source.inside(len(source.rstrip()) - 1).line:
            message = "everything after this '#' is a comment, the later lines too; move it out of the expression"
            ambiguous(place, self.expression.typed, message)

    def _review_connective(self, node: ast.BoolOp, is_value: bool) -> None:
        """As a value, `n or 5` is a known way to give a default."""
        compares = any(isinstance(value, ast.Compare) for value in node.values)
        for literal in filter(self._is_literal, node.values):
            if not is_value or compares or literal is node.values[0]:
                message = f"{self._quoted(literal)} alone is no condition, so it is compared with nothing"
                self._report(literal, f"{message}; write it like 'x == 1 or x == 2', or 'x in [1, 2]'")
                break
        if isinstance(node.op, ast.Or):
            for (left, one), (same, other) in pairwise(self._denials(node)):
                if left == same and one != other:
                    self._report(
                        node, f"{quoted(left)} always differs from one of two values; for neither, write 'and'"
                    )

    def _denials(self, node: ast.BoolOp) -> Iterator[tuple[str, Value]]:
        for value in node.values:
            match value:
                case ast.Compare(left=left, ops=[ast.NotEq()], comparators=[right]) if self._is_literal(right):
                    yield self.expression.segment(left), ast.unparse(right)

    def _review_chain(self, node: ast.Compare) -> None:
        """`A != B != C` lets A equal C, and `x > 2 == y > 2` compares 2 with y."""
        operands = [node.left, *node.comparators]
        if len(operands) < 3:
            return
        texts = list(map(self.expression.segment, operands))
        neighbours = " and ".join(f"{left} != {right}" for left, right in pairwise(texts[:3]))
        fixed = {text for text, operand in zip(texts, operands, strict=True) if self._is_literal(operand)}
        if all(isinstance(operator, ast.NotEq) for operator in node.ops):
            compared = set(map(frozenset, pairwise(texts)))
            pairs = combinations(dict.fromkeys(texts), 2)
            if free := next((pair for pair in pairs if set(pair) not in compared and not set(pair) <= fixed), None):
                self._report(
                    node,
                    f"{self._quoted(node)} compares only neighbours, so {free[0]} may equal {free[1]}; for that, write "
                    f"it like '{neighbours}'; if all must differ, add 'and {free[0]} != {free[1]}' and so on for each "
                    f"pair, or in a constraint write 'different: [{', '.join(dict.fromkeys(texts))}]'",
                )
        elif isinstance(node.ops[1], ast.Eq | ast.NotEq) and {texts[1], texts[-1]} <= {*fixed, *TRUTHS}:
            message = f"{self._quoted(node)} is a chain, which compares {texts[1]} with {texts[2]}"
            self._report(node, f"{message}; put each condition in brackets, or join them with 'and'")

    def _review_comparison(self, node: ast.Compare) -> None:
        operands = [node.left, *node.comparators]
        for operand in operands:
            if isinstance(operand, ast.BoolOp) and not any(map(self._may_be_truth, operand.values)):
                message = f"{self._quoted(operand)} gives just one of its parts, and only that one is compared"
                self._report(operand, f"{message}; compare each part, as in 'x == 1 or y == 1'")
        for operator, (left, right) in zip(node.ops, pairwise(operands), strict=True):
            sorts = sort_of(self.expression, left), sort_of(self.expression, right)
            if isinstance(operator, ast.Eq | ast.NotEq):
                self._review_equality(left, right)
            elif not isinstance(operator, ast.In | ast.NotIn):
                if sorts == ("word", "word") and (message := self._about_spelling(node)):
                    self._report(node, message)
            elif sorts[1] == "word":
                self._report(
                    right, f"'in' looks among the letters of {self._quoted(right)}; put it in [...] for a list"
                )
            elif isinstance(right, ast.List | ast.Tuple):
                for item in right.elts:
                    self._review_equality(left, item)
            elif sorts[0] == "list" and ast.unparse(right) == self.expression.scope.everything:
                message = f"'in' looks for one value, so it never finds {self._quoted(left)}"
                self._report(left, f"{message}; write an 'in' for each value or, for neighbours, in_a_row(...)")

    def _review_equality(self, left: ast.expr, right: ast.expr) -> None:
        first = sort_of(self.expression, left)
        second = sort_of(self.expression, right)
        if first and second and first != second:
            advice = "compare it with one of its values, spelled as they are listed"
            if "list" in (first, second):
                advice = "to look among a list's items, write 'in'"
                if parts := list(self.expression.scope.parts):
                    advice = f"take a part of it, as in {parts[-1]}(...)"
            message = f"{self._quoted(left)} is {_CALLED[first]} and {self._quoted(right)} is {_CALLED[second]}"
            self._report(right, f"{message}, so they are never equal; {advice}")
            return
        match left, right:
            case (ast.List(ours) | ast.Tuple(ours), ast.List(theirs) | ast.Tuple(theirs)):
                if len(ours) == len(theirs):
                    for pair in zip(ours, theirs, strict=True):
                        self._review_equality(*pair)
                else:
                    message = f"{self._quoted(left)} and {self._quoted(right)} differ in length, so are never equal"
                    self._report(right, f"{message}; add the item or the comma that is left out")
            case ast.Call(ast.Name("sorted")), ast.List(items) | ast.Tuple(items):
                words = [self.expression.segment(item).strip("'\"") for item in items if self._is_literal(item)]
                if words != sorted(words) and all(word in self.expression.scope.words for word in words):
                    message = f"sorted orders words by their spelling, so it never gives {self._quoted(right)}"
                    self._report(right, f"{message}; put sorted(...) round that list too")
            case _, ast.Constant() if first != "number":
                self._review_digits(right)

    def _review_digits(self, node: ast.expr) -> None:
        """`month == 1`, where the values are 01, 02 and so on."""
        if isinstance(node, ast.Constant) and type(node.value) is int:
            padded = ("0" * zeros + str(node.value) for zeros in range(1, 8))
            if word := next((word for word in padded if word in self.expression.scope.words), None):
                message = (
                    f"{quoted(word)} is a word, since it starts with 0, so it never equals the number {node.value}"
                )
                self._report(node, f'{message}; write "{word}" here, or list the value as {node.value}')

    def _review_count(self, node: ast.Call) -> None:
        match node:
            case ast.Call(ast.Name("count"), [ast.List()]) if self.expression.scope.composite:
                pass
            case ast.Call(
                ast.Name("count"), [ast.Compare() | ast.List() | ast.ListComp() | ast.GeneratorExp() as test]
            ):
                message = f"count looks for one value, so it does not count what {self._quoted(test)} describes"
                self._report(test, f"{message}; write it like 'sum(n > 3 for n in [x, y])'")
            case ast.Call(ast.Name("count"), [value]):
                self._review_digits(value)

    def _review_commas(self, node: ast.expr, items: list[ast.expr]) -> None:
        text = self.expression.segment(node)
        bare = isinstance(node, ast.Tuple) and not (text.startswith("(") and text.endswith(")"))
        joined = re.search(r"(?<![\w.,])\d+(?:,\d+)+(?![\w.]|,\d)", text)
        inner = any(joined and joined[0] in self.expression.segment(item) for item in items)
        if joined and not inner and (typed := one_number_in(joined[0], others_spaced=bare or ", " in text)):
            self._report(node, f"{quoted(typed)} is read as separate values; {WRITE_PLAINLY}")

    def _about_spelling(self, node: ast.expr) -> str:
        """Empty where the words are letters that are listed in the order of the alphabet."""
        words = list(self.expression.scope.words)
        if words == sorted(words) and all(len(word) == 1 for word in words):
            return ""
        message = f"{self._quoted(node)} orders words by their spelling, not as they are listed"
        return f"{message}; use numbers as the values, or write it like 'x in [mid, high]'"

    def _is_literal(self, node: ast.expr) -> bool:
        return is_literal(self.expression, node)

    def _may_be_truth(self, node: ast.expr) -> bool:
        return not isinstance(node, ast.Name) and not self._is_literal(node)

    def _quoted(self, node: ast.expr) -> str:
        return quoted(self.expression.segment(node))

    def _report(self, node: ast.expr, message: str) -> None:
        ambiguous(self._place(node), self.expression.typed, message)


def dashed_range(item: str) -> str:
    """The message for a list whose only item is like `1-4`, which is a subtraction. Empty for any other item."""
    if not (ends := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", item)) or int(ends[1]) >= int(ends[2]):
        return ""
    low, high = map(int, ends.groups())
    advice = f"for the numbers from {low} to {high}, write range({low}, {high + 1}) in place of the list"
    return f"{quoted(item)} is a subtraction, which gives {low - high}; {advice}"
