"""Formulas for Typst. Every symbol is a string literal, so none is read as a command."""

from itertools import pairwise

from renderers.maths.tree import (
    Accented,
    Array,
    Fenced,
    Math,
    Node,
    Ratio,
    Root,
    Scripted,
    Token,
    height_in_lines,
    kind,
    lines,
)
from renderers.typesetting import breakable, literal

_CLASSES = {
    "relation": "relation",
    "word": "relation",
    "operator": "binary",
    "sign": "unary",
    "open": "opening",
    "close": "closing",
    "comma": "punctuation",
}
_WORD_SPACE = "#h(0.28em);"
"""Typst leaves none between two relations, and a word is set as one."""
_WIDE_MARKS = {"‾": "overline", "_": "underline", "⏞": "overbrace", "⏟": "underbrace"}


def markup(formula: Math, longest: float) -> list[str]:
    """The formula in boxed pieces, since Typst would otherwise break a line after any sign."""
    return [f"box({_equation(piece)})" for piece in lines(formula, longest)]


def _equation(formula: Math) -> str:
    body = _row(formula, formula.display)
    if formula.tokens and kind(formula.tokens[-1]) in ("relation", "operator", "word", "comma"):
        body += 'class("normal", "\\u{200b}")'  # which keeps the space after the sign
    if height_in_lines(formula) > 1.3:
        return f"tall($display({body})$)" if formula.display else f"tall(${body}$)"
    return f"${body}$"


def _row(formula: Math, display: bool = False) -> str:
    written = [_node(node, display) for node in formula.tokens]
    for i, pair in enumerate(pairwise(formula.tokens)):
        if set(map(kind, pair)) in ({"word"}, {"word", "relation"}):
            written[i] += _WORD_SPACE
    return "".join(written) or '""'


def _node(node: Node, display: bool) -> str:
    match node:
        case Token():
            return _token(node)
        case Ratio(ruled=False):
            return f"vec(delim: #none, {_row(node.top)}, {_row(node.bottom)})"
        case Ratio():
            fraction = f"frac({_row(node.top)}, {_row(node.bottom)})"
            return fraction if node.shrinks else f"display({fraction})"
        case Scripted():
            placing = "limits" if node.stacked or (display and node.has_limits) else "scripts"
            scripts = (
                f", {at}: {_row(script)}" for at, script in (("b", node.below), ("t", node.above)) if script.tokens
            )
            return f"attach({placing}({_row(node.base, display)}){''.join(scripts)})"
        case Root() if node.degree.tokens:
            return f"root({_row(node.degree)}, {_row(node.body, display)})"
        case Root():
            return f"sqrt({_row(node.body, display)})"
        case Accented(base, "▭"):
            return f"#box(stroke: 0.5pt, inset: (x: 3pt), outset: (y: 3pt), tall(${_row(base, display)}$));"
        case Accented(base, mark) if mark in _WIDE_MARKS:
            return f"{_WIDE_MARKS[mark]}({_row(base, display)})"
        case Accented(base, mark):
            return f"#math.accent(${_row(base)}$, {literal(mark)});"
        case Fenced():
            left, right = (f"#symbol({literal(side)});" if side else "" for side in (node.open, node.close))
            return f"lr({left}{_row(node.body, display)}{right})"
        case Array():
            return _array(node, display)


def _array(array: Array, display: bool) -> str:
    between = " & " if array.align.startswith("rl") and not array.bars else ", "
    rows = "; ".join(between.join(_row(cell, display) for cell in row) for row in array.rows)
    side = {"l": "left", "c": "center", "r": "right"}[array.align[0]]
    ruled = f"augment: #(vline: {array.bars}, hline: {array.rules}), " * bool(array.bars or array.rules)
    return f"display(mat(delim: #none, {ruled}align: #{side}, column-gap: #1em, row-gap: #0.4em, {rows}))"


def _token(token: Token) -> str:
    text = breakable(token.text)
    extra = literal(token.extra)
    match token.kind:
        case "variable":
            return f"italic({text})"
        case "fraction":
            return f"#ratio({text}, {extra});"
        case "power":
            return f"attach({text}, tr: {extra})"
        case "space":
            return f"#h({float(token.extra)}em);"
        case "large":
            return f"#symbol({text});"
    return f'class("{_CLASSES.get(token.kind, "normal")}", {text})'
