"""A formula as a document prints it. As plain text, it reads back as the same formula."""

import re

from renderers.maths import Math, Token, chain, maths, ratio, root, scripted
from runner.algebra.reading import Algebraic

_TEMPLATES = {"floor": "⌊{}⌋", "ceil": "⌈{}⌉", "abs": "‹{}›", "exp": "exp({})", "ln": "ln({})", "log": "log({})"}
_TEMPLATES |= {"choose": "C({})", "perm": "P({})", "min": "min({})", "max": "max({})"}
_SUMS = ("+", "-", "negative")
_COMPOUND = (*_SUMS, "*", "/", "^", "factorial", "sqrt")


def symbol(name: str) -> Math:
    """A letter is in italics, with any number below it."""
    if not (parts := re.fullmatch(r"([^\W\d_])_?([0-9]*)", name)):
        return maths("{}", name)
    letter = Token("variable", parts[1])
    return scripted(letter, below=Token("number", parts[2])) if parts[2] else maths("{}", letter)


def printed(formula: Algebraic, dotted: bool = False) -> Math:
    """Letters stand side by side, unless `dotted`, as in an exponent: in plain text `2^MN` would be unclear."""
    operation, parts = formula.operation, formula.parts

    def part(index: int, *bracketed: str) -> Math:
        if parts[index].operation in bracketed:
            return maths("({})", printed(parts[index]))
        return printed(parts[index], dotted)

    match operation:
        case "number":
            return maths("{}", Token("number", formula.text))
        case "symbol":
            return symbol(formula.text)
        case "+" | "-":
            return maths("{} + {}" if operation == "+" else "{} − {}", part(0), part(1, *_SUMS))
        case "negative":
            return maths("−{}", part(0, *_SUMS))
        case "*":
            is_joined = not dotted and _may_touch(*parts)
            return maths("{}{}" if is_joined else "{} · {}", part(0, *_SUMS), part(1, *_SUMS))
        case "/" | "//":
            quotient = ratio(printed(parts[0]), printed(parts[1], dotted=True))
            return quotient if operation == "/" else maths("⌊{}⌋", quotient)
        case "%":
            return maths("({} {} {})", part(0, *_COMPOUND), Token("word", "mod"), part(1, *_COMPOUND))
        case "^":
            exponent = printed(parts[1], dotted=True)
            return scripted(part(0, *_COMPOUND), above=exponent)
        case "factorial":
            return maths("{}!", part(0, *_COMPOUND))
        case "sqrt":
            return root(printed(parts[0], dotted=True))
        case "log_":
            return maths("log_{}({})", printed(parts[0], dotted=True), printed(parts[1]))
    return maths(_TEMPLATES[operation], chain(",", map(printed, parts)))


def _may_touch(left: Algebraic, right: Algebraic) -> bool:
    """As in `4MN`, `2N²` and `N(N + 1)`."""
    left = left.parts[1] if left.operation == "*" else left
    start = right.parts[0] if right.operation == "^" else right
    return (left.operation == "number" or _is_letter(left)) and (_is_letter(start) or start.operation in _SUMS)


def _is_letter(formula: Algebraic) -> bool:
    return formula.operation == "symbol" and len(formula.text) == 1 and formula.text != "e"
