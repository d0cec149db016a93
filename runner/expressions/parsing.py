"""An expression parsed into Python's syntax tree, with errors that say what was probably meant."""

import ast
import re
import warnings
from typing import Any

from runner.expressions.operations import TooLarge
from runner.expressions.scope import Scope
from runner.reading.errors import LimitError, Place, SpecError, quoted
from runner.reading.nodes import Scalar

MAX_DEPTH = 60
MAX_LENGTH = 10_000


_ADVICE = {
    r"\d *(?:\.\.|…)": "write the numbers from 1 to 4 as range(1, 5)",
    r"\d *%(?! *[\w(])|\d% (?:and|or|if|else)\b": "write a percentage as a decimal, such as 0.1 for 10%",
    r"\d[ ,']\d{3}\b": "write a number with no thousands separator, and put a comma between two numbers",
    r"[\[(,] *[\w.]+ +[\w.]+ *[\]),]": "a comma or an operator may be left out",
    "": "write it as in Python: == compares, and conditions join with and, or, not",
}
"""What to say of an expression that cannot be read, by the first pattern that it holds."""

_QUOTED = re.compile(r"""("[^"]*"|'[^']*')|[“”„"]([^“”„"]*)[“”"]|[‘’‚']([^‘’‚']*)[‘’']""")
"""A word in straight quotes, in curly double quotes, or in curly single quotes."""


def straightened(text: str) -> str:
    """With straight quotes for the curly ones that a word processor puts round a word. Its length stays the same."""
    return _QUOTED.sub(lambda match: match[1] or (f"'{match[3]}'" if match[2] is None else f'"{match[2]}"'), text)


class ParsedExpression:
    """An expression's text and syntax tree, with the place in the spec of each part."""

    def __init__(self, source: Scalar, scope: Scope, typed: str = "") -> None:
        """`typed` is the text that `meant` knows it by, where the source was made from another."""
        self.source = source
        self.typed = typed or str(source)
        self.scope = scope
        self._text = source.replace("\n", " ").replace("\xa0", " ").replace("−", "-").strip()
        if len(self._text) > MAX_LENGTH:
            raise self._error_at(0, f"the expression is past the limit of {MAX_LENGTH:,} characters")
        self._text = straightened(self._text)
        self.tree = self._parse()
        names = (node for node in ast.walk(self.tree) if isinstance(node, ast.Name))
        self._loop_names = {node.id for node in names if isinstance(node.ctx, ast.Store)}

    def names(self, part: ast.expr | None = None) -> set[str]:
        return {node.id for node in ast.walk(part or self.tree) if isinstance(node, ast.Name)}

    def calls(self) -> set[str]:
        """The functions that it calls."""
        return {ast.unparse(node.func) for node in ast.walk(self.tree) if isinstance(node, ast.Call)}

    def loop_names(self) -> set[str]:
        """The names that its comprehensions introduce."""
        return self._loop_names

    def segment(self, node: ast.expr) -> str:
        return self._text.encode()[node.col_offset : node.end_col_offset].decode()

    def end(self) -> int:
        """How many characters come before any closing brackets and comment at its end."""
        return len(self._text.encode()[: self.tree.end_col_offset].decode())

    def place(self, node: ast.expr) -> Place:
        return self._place_at(len(self._text.encode()[: node.col_offset].decode()))

    def error(self, node: ast.expr, message: str) -> SpecError:
        return SpecError(self.place(node), message)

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

    def _place_at(self, offset: int) -> Place:
        return self.source.inside(offset + len(self.source) - len(self.source.lstrip()))

    def _error_at(self, offset: int, message: str) -> SpecError:
        return SpecError(self._place_at(offset), message)

    def _parse(self) -> ast.expr:
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self._text, mode="eval").body
        except SyntaxError as error:
            advice = next(advice for pattern, advice in _ADVICE.items() if re.search(pattern, self._text))
            message = f"cannot read the expression ({error.msg.split(';')[0]}); {advice}"
            raise self._error_at((error.offset or len(self._text)) - 1, message) from None
        except (RecursionError, MemoryError):
            raise self._error_at(0, f"the expression is nested past the limit of {MAX_DEPTH} levels") from None
