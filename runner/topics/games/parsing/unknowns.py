"""Reading a value that depends on a tree's unknowns, such as `x`, `1 - p` or `2x + 1`."""

import ast
import re
from collections.abc import Sequence
from fractions import Fraction

from runner.reading.errors import SpecError, quoted
from runner.reading.nodes import Scalar
from runner.reading.numbers import number
from runner.topics.games.algorithms.unknowns import Linear, NotLinear

_LONGEST = 60
_TOKEN = re.compile(r"([0-9.]+)|([^\W0-9]\w*)")


def mentions(text: str, unknowns: Sequence[str]) -> bool:
    return any(name in unknowns for _, name in _TOKEN.findall(text))


def read_linear(typed: Scalar, unknowns: Sequence[str]) -> Linear:
    atoms: list[Linear] = []

    def placeholder(match: re.Match[str]) -> str:
        """Numbers are read as they are elsewhere, and a name may be one of Python's own words."""
        if match[2] and match[2] not in unknowns:
            raise SpecError(typed.place, f"{quoted(match[2])} is not a number; add it to 'unknown'")
        atoms.append(Linear(0, {match[2]: 1}) if match[2] else Linear(number(match[1]), {}))
        is_product = match[1] and re.match(r"\s*([^\W0-9]|\()", match.string[match.end() :])
        return f"_{len(atoms) - 1}" + "*" * bool(is_product)

    def value(node: ast.expr) -> Linear:
        match node:
            case ast.Name(name):
                return atoms[int(name[1:])]
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand)
            case ast.BinOp(left, ast.Add(), right):
                return value(left) + value(right)
            case ast.BinOp(left, ast.Sub(), right):
                return value(left) - value(right)
            case ast.BinOp(left, ast.Mult(), right):
                return value(left) * value(right)
            case ast.BinOp(left, ast.Div(), right) if not (divisor := value(right)).slopes:
                return value(left) * Fraction(1, divisor.constant)
        raise NotLinear

    if typed in unknowns:
        return Linear(0, {str(typed): 1})
    try:
        if len(typed) > _LONGEST:
            raise NotLinear
        text = _TOKEN.sub(placeholder, typed.strip().replace("−", "-").replace("·", "*"))
        return value(ast.parse(text, mode="eval").body)
    except (NotLinear, SyntaxError, ValueError, ZeroDivisionError):
        message = f"{quoted(typed)} is not a short sum of numbers and multiples of unknowns, such as 1 - {unknowns[0]}"
        raise SpecError(typed.place, message) from None
