"""A formula as a small tree, which every writer can typeset without parsing anything.

    maths("f = g + h = {} + {}", 7, 10)        each {} takes a term: a number, a formula, or a string for a name
    maths("V_{k+1}(s) = γ^2 · V_{}", 3)        _ and ^ take one symbol, word or number, a {}, or a {group}
    maths("V^*_{{} − 1}", k)                   both scripts, and a {} inside a group
    maths("‹x› + P(A | B)")                    ‹x› is |x|, and a bar means "given"
    maths("x ∈ ⦃{}⦄", chain(",", values))      ⦃ and ⦄ are the braces of a set
    maths("∀x ¬P(x) ∨ Q → R ⊨ □")              also ∧ ↔ ⇒ ⇔ ∃ ⊭ ⊢ ⊤ ⊥ ≡ ⫫ ∝ ⊆ ∅ ⟨ ⟩, and Greek
    maths("max_a Σ_{s′} T(s, a, s′)")          also Π ⋀ ⋁ min argmax argmin, with their limits
    ratio(maths("P(a, b)"), maths("P(b)"))     a built-up fraction
    scripted("Rain", below=2)                  scripts on any term
    cases((1, phrase), (0, "otherwise"))       values and their conditions, after a brace
    root(2), root(x, degree=3)
    displayed(formula)                         at full size, with limits under and over

In a template, one letter is an italic variable and several are an upright name. A string among the terms is always an
upright name, which is where users' text belongs.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from renderers.maths.plain import linear as linear
from renderers.maths.tree import EMPTY, Array, Fenced, Kind, Node, Ratio, Root, Scripted, kind, nesting, outermost
from renderers.maths.tree import Math as Math
from renderers.maths.tree import Token as Token

Term = Math | Token | int | Fraction | str

SYMBOLS: dict[str, Token] = {
    **{c: Token("relation", c) for c in "=≠<>≤≥≈|→←↔⇒⇐⇔↦∈∉⊂⊆⊃⊇⊨⊭⊢⊬≡≢⫫∝∼≻≺≪≫≔"},
    **{c: Token("operator", c) for c in "+−±×·/÷∩∪∖⊕∧∨∘⋈"},
    **{c: Token("open", c) for c in "([⟨⌊⌈"},
    **{c: Token("close", c) for c in ")]⟩⌋⌉"},
    **{c: Token("comma", c) for c in ",;"},
    **{c: Token("sign", c) for c in "¬∀∃"},
    **{c: Token("number", c) for c in "∞…⋯□⊤⊥∅∇∂′!%.:?‖ΓΔΘΛΞΦΨΩ"},
    **{c: Token("large", "∑") for c in "Σ∑"},
    **{c: Token("large", "∏") for c in "Π∏"},
    **{c: Token("large", c) for c in "⋀⋁⋂⋃∫"},
    **{name: Token("function", name) for name in ("max", "min", "argmax", "argmin", "log", "ln", "exp")},
    "‹": Token("open", "|"),
    "›": Token("close", "|"),
    "⦃": Token("open", "{"),
    "⦄": Token("close", "}"),
    "*": Token("number", "∗"),
}
THIN = Token("space", " ", "0.17")
_MINUS = Token("sign", "−")
_PIECE = re.compile(r"\{\}|[Α-ω]|[^\W\d_Α-ω]+|\d+(?:\.\d+)?|\S")
_BEFORE_A_SIGN = ("relation", "operator", "open", "comma", "word")


def maths(template: str, *terms: Term) -> Math:
    """A formula from a literal template, as the module's examples show."""
    return _row(iter(_pieces(template)), iter(terms))


def chain(symbol: str, terms: Iterable[Term]) -> Math:
    """The terms with `symbol` between them: a sum, a product or a list."""
    terms = list(terms)
    return maths(symbol.join(["{}"] * len(terms)), *terms)


def equation(*sides: Term) -> Math:
    """`a = b = c`, leaving out a side that only repeats the one before it."""
    formulas = [_formula(side) for side in sides]
    return chain("=", [side for i, side in enumerate(formulas) if i == 0 or side != formulas[i - 1]])


def ratio(top: Term, bottom: Term) -> Math:
    return Math((Ratio(_formula(top), _formula(bottom)),))


def scripted(base: Term, below: Term = EMPTY, above: Term = EMPTY) -> Math:
    """A base that is a sum, a fraction or negative is put in brackets."""
    return Math((Scripted(_as_base(_formula(base)), _formula(below), _formula(above)),))


def cases(*rows: tuple[Term, Term]) -> Math:
    array = Array(tuple((_formula(value), _formula(condition)) for value, condition in rows), "ll")
    return Math((Fenced("{", Math((array,)), ""),))


def root(body: Term, degree: Term = EMPTY) -> Math:
    return Math((Root(_formula(body), _formula(degree)),))


def displayed(formula: Term) -> Math:
    return Math(_formula(formula).tokens, display=True)


@lru_cache(maxsize=4096)
def _pieces(template: str) -> list[str]:
    return _PIECE.findall(template)


def _row(pieces: Iterator[str], terms: Iterator[Term]) -> Math:
    """Reads to the end of the template, or of the group that it is in."""
    nodes: list[Node] = []
    last = 0  # where the last term or group starts
    for piece in pieces:
        if piece == "}":
            break
        if piece in "_^":
            _attach(nodes, last, piece, _item(next(pieces), pieces, terms))
            last = len(nodes) - 1
        elif piece == "−" and takes_a_sign(nodes):
            nodes.append(_MINUS)
        else:
            last = append(nodes, _item(piece, pieces, terms).tokens)
    return Math(tuple(nodes))


def _item(piece: str, pieces: Iterator[str], terms: Iterator[Term]) -> Math:
    if piece == "{}":
        return _formula(next(terms))
    if piece == "{":
        return _row(pieces, terms)
    return _symbol(piece)


@lru_cache(maxsize=4096)
def _symbol(piece: str) -> Math:
    plain: Kind = "number" if piece[0].isdigit() else "variable" if len(piece) == 1 else "name"
    return Math((SYMBOLS.get(piece) or Token(plain, piece),))


def _attach(nodes: list[Node], start: int, mark: str, script: Math) -> None:
    """Puts a script on the nodes from `start` on or, if that is a closing bracket, on all that it closes."""
    while start > 0 and sum(map(nesting, nodes[start:])) < 0:
        start -= 1
    base = Math(tuple(nodes[start:]))
    before = base.tokens[0] if len(base.tokens) == 1 else None
    if not isinstance(before, Scripted) or (before.below if mark == "_" else before.above).tokens:
        before = Scripted(_as_base(base))
    below, above = (script, before.above) if mark == "_" else (before.below, script)
    nodes[start:] = [Scripted(before.base, below, above)]


def _as_base(base: Math) -> Math:
    if all(
        kind(node) not in ("operator", "sign", "fraction") and not isinstance(node, Ratio) for node in outermost(base)
    ):
        return base
    return base if len(base.tokens) == 1 and kind(base.tokens[0]) == "operator" else maths("({})", base)


def _formula(term: Term) -> Math:
    if isinstance(term, Math):
        return term
    if isinstance(term, Token):
        return Math((term,))
    if isinstance(term, str):
        return Math((Token("name", term),))
    top, bottom = str(abs(term.numerator)), str(term.denominator)
    size = Token("number", top) if bottom == "1" else Token("fraction", top, bottom)
    return Math((_MINUS, size) if term < 0 else (size,))


def append(nodes: list[Node], new: Sequence[Node]) -> int:
    """Adds to a row, with the brackets or the space that the join needs. Returns where the addition starts."""
    if nodes and new:
        before, after = kind(nodes[-1]), kind(new[0])
        if len(new) == 2 and new[0] == _MINUS and before in ("operator", "sign"):
            new = [SYMBOLS["("], *new, SYMBOLS[")"]]
        elif after not in ("relation", "operator", "word", "close", "comma", "space") and _wants_space(nodes, after):
            nodes.append(THIN)
    nodes += new
    return len(nodes) - len(new)


def takes_a_sign(nodes: Sequence[Node]) -> bool:
    """Whether a minus after these nodes would be a sign, and no subtraction."""
    return not nodes or kind(nodes[-1]) in _BEFORE_A_SIGN


def _wants_space(nodes: Sequence[Node], after: str) -> bool:
    before = kind(nodes[-1])
    if before == "large" or (before == "function" and after != "open"):
        return True
    if after in ("large", "function") and before not in (*_BEFORE_A_SIGN, "sign", "space"):
        return True
    return len(nodes) > 1 and nodes[-2] in (SYMBOLS["∀"], SYMBOLS["∃"])
