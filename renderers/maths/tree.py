"""The nodes of a formula, and where a line may break in one. `renderers.maths` builds them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from renderers.frozen import frozen

Kind = Literal[
    "variable",  # one italic letter
    "number",  # or any other upright symbol
    "fraction",  # text over extra
    "power",  # text to the power extra
    "name",  # upright text, perhaps a user's
    "word",  # upright text with a space on each side, such as "and"
    "function",  # such as log or max
    "large",  # such as ∑
    "relation",
    "operator",
    "sign",  # a prefix operator
    "open",
    "close",
    "comma",
    "space",  # extra is its width, in ems
]


class Token(NamedTuple):
    """One symbol, name or number in a formula."""

    kind: Kind
    text: str
    extra: str = ""


@frozen
class Math:
    """A formula: a row of nodes."""

    tokens: tuple["Node", ...]
    display: bool = False
    """Whether it is set at full size, as a formula on a line of its own is."""


EMPTY = Math(())


@frozen
class Ratio:
    """A fraction, with one formula over another."""

    top: Math
    bottom: Math
    shrinks: bool = False
    """Whether it is set small within a line of text."""
    ruled: bool = True


@frozen
class Scripted:
    """A base with a subscript, a superscript or both."""

    base: Math
    below: Math = EMPTY
    above: Math = EMPTY
    stacked: bool = False
    """Whether the scripts always stand under and over the base. Those of ∑ and max do so only when displayed."""

    @property
    def has_limits(self) -> bool:
        last = self.base.tokens[-1] if self.base.tokens else None
        return isinstance(last, Token) and last.text in _WITH_LIMITS and last.kind in ("large", "function")


@frozen
class Root:
    body: Math
    degree: Math = EMPTY


@frozen
class Accented:
    """A formula with a mark over, under or around it."""

    base: Math
    mark: str
    """A combining character, or one of ‾ _ ⏞ ⏟ ▭ for a line, a brace or a box that fits the base."""


@frozen
class Fenced:
    """A formula between brackets that grow with it. Either bracket may be empty."""

    open: str
    body: Math
    close: str


@frozen
class Array:
    """Formulas in rows and columns, such as a matrix."""

    rows: tuple[tuple[Math, ...], ...]
    align: str
    """`l`, `c` or `r` for each column. Every row has as many cells."""
    bars: tuple[int, ...] = ()
    """Vertical lines: `(2,)` puts one after the second column."""
    rules: tuple[int, ...] = ()
    """Horizontal lines: `(1,)` puts one under the first row."""


Node = Token | Ratio | Scripted | Root | Accented | Fenced | Array

_NEVER_BROKEN = 20
_LAST_RESORT = 4
_NESTING = {"open": 1, "close": -1}
_WITH_LIMITS = {*"∑∏⋀⋁⋂⋃", "max", "min", "argmax", "argmin", "lim", "sup", "inf"}


def kind(node: Node) -> str:
    """A token's kind. A token with scripts counts as that token, and anything else is a `group`."""
    if isinstance(node, Token):
        return node.kind
    return kind(node.base.tokens[0]) if isinstance(node, Scripted) and len(node.base.tokens) == 1 else "group"


def nesting(node: Node) -> int:
    """1 for an opening bracket, −1 for a closing one, and otherwise 0."""
    return _NESTING.get(kind(node), 0)


def outermost(formula: Math) -> Iterator[Node]:
    """The nodes that stand outside all brackets."""
    depth = 0
    for node in formula.tokens:
        depth += nesting(node)
        if depth == 0:
            yield node


def length(formula: Math) -> float:
    """About how wide the formula is, in digits."""
    return sum(map(_length, formula.tokens))


@lru_cache(maxsize=4096)
def _length(node: Node) -> float:
    match node:
        case Token("fraction", top, bottom):
            return 0.8 * max(len(top), len(bottom)) + 0.5
        case Token("relation" | "operator" | "word", text):
            return 1.4 if text in "·|" else len(text) + 1.6
        case Token("variable" | "large", text):
            return 1.5 if text.isupper() or node.kind == "large" else 1.1
        case Token("open" | "close" | "comma" | "space"):
            return 0.8
        case Token(_, text, exponent):
            return len(text) + 0.7 * len(exponent) + 0.4 * sum(map(str.isupper, text)) - 0.4 * text.count(".")
        case Ratio():
            return max(length(node.top), length(node.bottom)) + 0.5
        case Scripted():
            return length(node.base) + 0.7 * max(length(node.below), length(node.above))
        case Accented():
            return length(node.base)
        case Root() | Fenced():
            return length(node.body) + 2
        case Array():
            return sum(max(map(length, column)) + 1 for column in zip(*node.rows, strict=True))


def height_in_lines(formula: Math) -> float:
    """About how tall the formula is, in lines of text."""
    return max(map(_height_in_lines, formula.tokens), default=1) + 0.5 * formula.display


@lru_cache(maxsize=4096)
def _height_in_lines(node: Node) -> float:
    match node:
        case Token("fraction") | Ratio(shrinks=True):
            return 1.25
        case Ratio():
            return height_in_lines(node.top) + height_in_lines(node.bottom)
        case Root() | Fenced():
            return height_in_lines(node.body)
        case Array():
            return sum(max(map(height_in_lines, row)) for row in node.rows)
    return 1


def lines(formula: Math, longest: float) -> list[Math]:
    """The formula in the pieces between which a line may break.

    It breaks after a relation, and elsewhere only where a piece would be longer than `longest` digits: first between
    the terms of a sum, and at last inside brackets.
    """
    if length(formula) <= min(longest, _NEVER_BROKEN):
        return [formula]
    return _split(formula, longest, 0)


def _split(formula: Math, longest: float, level: int) -> list[Math]:
    pieces: list[list[Node]] = [[]]
    depth = 0
    for node in formula.tokens:
        pieces[-1].append(node)
        depth += nesting(node)
        if len(pieces[-1]) > 1 and _break_penalty(node, depth) <= level:
            pieces.append([])
    found = []
    for piece in (Math(tuple(nodes), formula.display) for nodes in pieces if nodes):
        found += _split(piece, longest, level + 1) if level < _LAST_RESORT and length(piece) > longest else [piece]
    return found


def _break_penalty(node: Node, depth: int) -> int:
    """How bad a break after this node is."""
    if not isinstance(node, Token) or node.kind not in ("relation", "operator", "word", "comma"):
        return _LAST_RESORT + 1
    if node.text in ("·", "×", "/", "|"):
        return _LAST_RESORT if depth > 0 else 2
    return 3 if depth > 0 else 0 if node.kind in ("relation", "word") else 1
