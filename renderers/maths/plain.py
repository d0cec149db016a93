"""A formula as one line of plain text, for a terminal or a figure."""

from collections.abc import Sequence

from renderers.maths.tree import Accented, Array, Fenced, Math, Node, Ratio, Root, Scripted, Token, kind, outermost

_RAISED = dict(zip("0123456789−+∗′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺*′", strict=True))
_LOWERED = dict(zip("0123456789−+", "₀₁₂₃₄₅₆₇₈₉₋₊", strict=True))
_WIDE_MARKS = {"‾": "\u0305", "_": "\u0332", "⏞": "", "⏟": "", "▭": ""}


def linear(formula: Math) -> str:
    nodes = formula.tokens
    text = ""
    for i, node in enumerate(nodes):
        written = _node(node)
        if isinstance(node, Ratio) or kind(node) == "fraction":
            text += f"({written})" if _binds_tighter(nodes[max(i - 1, 0) : i + 2]) else written
        elif kind(node) in ("relation", "operator", "word") and written != "·":
            text = f"{text.rstrip(' ')} {written} "
        else:
            text += f"{written} " if kind(node) == "comma" else written
    return text.strip(" ")


def _binds_tighter(neighbourhood: Sequence[Node]) -> bool:
    """Whether something next to a fraction would seem to be part of it."""
    loose = ("relation", "operator", "word", "comma", "sign", "open", "close")
    factors = sum(kind(node) not in loose for node in neighbourhood)
    return factors > 1 or any(isinstance(node, Token) and node.text in ("·", "/") for node in neighbourhood)


def _node(node: Node) -> str:
    match node:
        case Token("fraction", top, bottom):
            return f"{top}/{bottom}"
        case Token("power", base, exponent):
            return base + "".join(_RAISED.get(c, c) for c in exponent)
        case Token():
            return node.text
        case Ratio(ruled=False):
            return f"{linear(node.top)}; {linear(node.bottom)}"
        case Ratio():
            return f"{_grouped(node.top)}/{_grouped(node.bottom)}"
        case Scripted():
            return linear(node.base) + _script(node.below, "_", _LOWERED) + _script(node.above, "^", _RAISED)
        case Root():
            return f"{_script(node.degree, '', _RAISED)}√{_grouped(node.body)}"
        case Accented():
            return linear(node.base) + _WIDE_MARKS.get(node.mark, node.mark)
        case Fenced():
            return f"{node.open}{linear(node.body)}{node.close or '}' * (node.open == '{')}"
        case Array():
            between = " " if node.align.startswith("rl") else ", "
            return "; ".join(between.join(filter(None, map(linear, row))) for row in node.rows)


def _grouped(formula: Math) -> str:
    compound = ("operator", "relation", "word", "space", "fraction", "group")
    return f"({linear(formula)})" if any(kind(node) in compound for node in outermost(formula)) else linear(formula)


def _script(script: Math, mark: str, small: dict[str, str]) -> str:
    text = linear(script).replace(" + ", "+").replace(" − ", "−").replace(" = ", "=")
    if all(c in small for c in text):
        return "".join(small[c] for c in text)
    return f"{mark}{text}" if text.rstrip("′").isalnum() else f"{mark}({text})"
