"""The nodes of a formula, and where a line may break in one. `maths.py` builds them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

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
    kind: Kind
    text: str
    extra: str = ""


@dataclass(frozen=True)
class Math:
    tokens: tuple["Node", ...]
    display: bool = False
    """Whether it is set at full size, as a formula on a line of its own is."""


EMPTY = Math(())


@dataclass(frozen=True)
class Ratio:
    top: Math
    bottom: Math
    shrinks: bool = False
    """Whether it is set small within a line of text."""
    ruled: bool = True


@dataclass(frozen=True)
class Scripted:
    base: Math
    below: Math = EMPTY
    above: Math = EMPTY
    stacked: bool = False
    """Whether the scripts always stand under and over the base. Those of ∑ and max do so only when displayed."""

    @property
    def has_limits(self) -> bool:
        last = self.base.tokens[-1] if self.base.tokens else None
        return isinstance(last, Token) and last.text in _WITH_LIMITS and last.kind in ("large", "function")


@dataclass(frozen=True)
class Root:
    body: Math
    degree: Math = EMPTY


@dataclass(frozen=True)
class Accented:
    base: Math
    mark: str
    """A combining character, or one of ‾ _ ⏞ ⏟ for a line or a brace as wide as the base."""


@dataclass(frozen=True)
class Fenced:
    """Between brackets that grow with it. Either may be empty."""

    open: str
    body: Math
    close: str


@dataclass(frozen=True)
class Array:
    rows: tuple[tuple[Math, ...], ...]
    align: str
    """`l`, `c` or `r` for each column. Every row has as many cells."""


Node = Token | Ratio | Scripted | Root | Accented | Fenced | Array

_WITH_LIMITS = {*"∑∏⋀⋁⋂⋃", "max", "min", "argmax", "argmin", "lim", "sup", "inf"}


def kind(node: Node) -> str:
    """A token's kind. A token with scripts counts as that token, and anything else is a `group`."""
    if isinstance(node, Scripted) and len(node.base.tokens) == 1:
        return kind(node.base.tokens[0])
    return node.kind if isinstance(node, Token) else "group"


def nesting(node: Node) -> int:
    return (kind(node) == "open") - (kind(node) == "close")


def outermost(formula: Math) -> Iterator[Node]:
    """The nodes that stand outside all brackets."""
    depth = 0
    for node in formula.tokens:
        depth += nesting(node)
        if depth == 0:
            yield node


def lines(formula: Math) -> Iterator[Math]:
    """The formula in the pieces between which a line may break. A short one breaks only at a relation."""
    breaks = ("relation",) if len(formula.tokens) < 12 else ("relation", "operator", "comma", "word")
    piece: list[Node] = []
    depth = 0
    for node in formula.tokens:
        piece.append(node)
        depth += nesting(node)
        if isinstance(node, Token) and node.kind in breaks and (len(piece) > 12 or (depth == 0 and node.text != "·")):
            yield Math(tuple(piece), formula.display)
            piece = []
    if piece:
        yield Math(tuple(piece), formula.display)
