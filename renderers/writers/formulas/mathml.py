"""Formulas as MathML, for browsers."""

from functools import lru_cache
from html import escape

from renderers.maths.tree import Accented, Array, Fenced, Math, Node, Ratio, Root, Scripted, Token, lines

_BORDERS = {"‾": "overlined", "_": "underlined", "▭": "boxed"}
_SPACING_MARKS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c\u20d7", "`´ˆ˜¯˘˙¨˚ˇ→", strict=True)
)


def elements(formula: Math, longest: float) -> list[str]:
    """The formula as several `math` elements, since browsers break no line inside one."""
    style = ' displaystyle="true"' * formula.display
    return [f"<math{style}>{''.join(map(_node, line.tokens))}</math>" for line in lines(formula, longest)]


def _row(formula: Math, small: bool = False) -> str:
    nodes = (
        _token(node, spaced=False) if small and isinstance(node, Token) else _node(node) for node in formula.tokens
    )
    return f"<mrow>{''.join(nodes)}</mrow>"


def _node(node: Node) -> str:
    match node:
        case Token():
            return _token(node)
        case Ratio():
            style = ' class="full" displaystyle="true"' * (not node.shrinks) + ' linethickness="0"' * (not node.ruled)
            return f"<mfrac{style}>{_row(node.top)}{_row(node.bottom)}</mfrac>"
        case Scripted():
            return _scripted(node)
        case Root() if node.degree.tokens:
            return f"<mroot>{_row(node.body)}{_row(node.degree)}</mroot>"
        case Root():
            return f"<msqrt>{_row(node.body)}</msqrt>"
        case Accented(base, mark) if mark in _BORDERS:
            return f'<mrow class="{_BORDERS[mark]}">{_row(base)}</mrow>'
        case Accented(base, "⏟"):
            return f"<munder>{_row(base)}<mo>⏟</mo></munder>"
        case Accented(base, mark):
            return f'<mover accent="true">{_row(base)}<mo>{escape(_SPACING_MARKS.get(mark, mark))}</mo></mover>'
        case Fenced():
            left, right = (f'<mo class="grows">{escape(side)}</mo>' * bool(side) for side in (node.open, node.close))
            return f"<mrow>{left}{_row(node.body)}{right}</mrow>"
        case Array():
            return f"<mtable>{''.join(_array_row(node, y) for y in range(len(node.rows)))}</mtable>"


def _array_row(array: Array, y: int) -> str:
    cells = ""
    for x, cell in enumerate(array.rows[y]):
        lined = " barred" * (x + 1 in array.bars) + " overlined" * (y in array.rules)
        tight = " tight" * array.align.startswith("rl")
        cells += f'<mtd class="{array.align[x]}{lined}{tight}">{_row(cell)}</mtd>'
    return f"<mtr>{cells}</mtr>"


def _scripted(node: Scripted) -> str:
    scripts = [script for script in (node.below, node.above) if script.tokens]
    if not scripts:
        return _row(node.base)
    tags = ("munder", "mover", "munderover") if node.stacked or node.has_limits else ("msub", "msup", "msubsup")
    tag = tags[2 if len(scripts) == 2 else bool(node.above.tokens)]
    return f"<{tag}>{_row(node.base)}{''.join(_row(script, small=True) for script in scripts)}</{tag}>"


@lru_cache(maxsize=4096)
def _token(token: Token, spaced: bool = True) -> str:
    kind = token.kind
    text = escape(token.text)
    extra = escape(token.extra)
    match kind:
        case "variable":
            return f'<mi mathvariant="normal">{text}</mi>'  # the style sheet slants it, in the page's own font
        case "number":
            return f"<mn>{text}</mn>"
        case "fraction" | "power":
            tag = "mfrac" if kind == "fraction" else "msup"
            return f"<{tag}><mn>{text}</mn><mn>{extra}</mn></{tag}>"
        case "name":
            return f"<mtext>{text.replace(' ', '&nbsp;')}</mtext>"
        case "space":
            return f'<mspace width="{extra}em"></mspace>'
        case "large" | "function":
            return f'<mo class="{kind}" movablelimits="true" lspace="0" rspace="0">{text}</mo>'
    if text == "⫫":  # few fonts have it
        return '<mo class="independent" aria-label="⫫" lspace="0.27em" rspace="0.7em">⊥⊥</mo>'
    wide = kind == "word" or (spaced and kind in ("relation", "operator"))
    before = "0.1em" if text == "·" else "0.27em" if wide else "0"
    return f'<mo stretchy="false" lspace="{before}" rspace="{"0.27em" if kind == "comma" else before}">{text}</mo>'
