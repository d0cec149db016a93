"""A user's LaTeX maths as a formula. math-core reads it, so no command of theirs ever reaches TeX or Typst."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import accumulate
from xml.etree.ElementTree import Element, fromstring

from math_core import LatexError, LatexToMathML

from renderers.maths import SYMBOLS, append, takes_a_sign
from renderers.maths.tree import EMPTY, Accented, Array, Fenced, Kind, Math, Node, Ratio, Root, Scripted, Token, kind

_LONGEST = 5000
_DEEPEST = 24
_MOST_MARKUP = 200_000
_APPLIED = "\u2061"
_NO_FENCE = "\u2063"
_MACROS = {"indep": "⫫", "argmax": r"\operatorname*{argmax}", "argmin": r"\operatorname*{argmin}"}
_TWINS = {"⋅": "·", "⊧": "⊨", "◻": "□", "arg max": "argmax", "arg min": "argmin"}
_LIGATURES = {("⟂", "⟂"): "⫫", ("⊥", "⊥"): "⫫", (":", "="): "≔", (".", ".", "."): "…", ("·", "·", "·"): "⋯"}
_OPERATORS = "∗⋆∓⊗⊙⊖∙⊓⊔⊎⊻⋄\\"
_ACCENTS = dict(
    zip("`´ˆ˜~¯˘˙¨˚ˇ→", "\u0300\u0301\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030c\u20d7", strict=True)
)
_ACCENTS |= {mark: mark for mark in (*_ACCENTS.values(), "⏞", "⏟")}
_TEXT_WITH_MATHS = re.compile(r"(\\text\w*\{)([^{}$]*(?:\$[^$]*\$[^{}$]*)+)\}")


class UnreadableMaths(Exception):
    def __init__(self, message: str, offset: int = 0) -> None:
        super().__init__(message)
        self.offset = offset
        """In characters, from the start of the LaTeX."""


@cache
def _converter() -> LatexToMathML:
    return LatexToMathML(macros=_MACROS, fancy_error=False, allow_unreliable_rendering=True)


@lru_cache(maxsize=1024)
def read(latex: str, display: bool = False) -> Math:
    if len(latex) > _LONGEST:
        raise UnreadableMaths(f"a formula may have at most {_LONGEST:,} characters")
    if max(accumulate((c == "{") - (c == "}") for c in latex), default=0) > _DEEPEST:
        raise UnreadableMaths("it is nested too deeply")
    if control := re.search("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", latex):
        hint = "in YAML's double quotes a backslash must be doubled, so use single quotes"
        raise UnreadableMaths(f"it holds the control character U+{ord(control[0]):04X}; {hint}", control.start())
    try:
        markup = _converter().convert_with_local_state(
            _TEXT_WITH_MATHS.sub(_maths_out_of_text, latex), displaystyle=display
        )
    except LatexError as error:
        offset, _, message = str(error).partition(": ")
        raise UnreadableMaths(message[0].lower() + message[1:].rstrip("."), min(int(offset), len(latex))) from None
    if len(markup) > _MOST_MARKUP:
        raise UnreadableMaths("its macros make it too long")
    root = fromstring(markup.replace("&ApplyFunction;", _APPLIED).replace("&InvisibleTimes;", ""))
    if _depth(root) > _DEEPEST:
        raise UnreadableMaths("it is nested too deeply")
    return Math(_row(*root).tokens, display)


def _maths_out_of_text(found: re.Match[str]) -> str:
    r"""`\text{if $x$}` as `\text{if }x`, since math-core reads no maths inside text."""
    pieces = found[2].split("$")
    return "".join(f"{{{piece}}}" if i % 2 else f"{found[1]}{piece}}}" for i, piece in enumerate(pieces) if piece)


def _depth(root: Element) -> int:
    level = [root]
    depth = 0
    while level:
        level = [child for element in level for child in element]
        depth += 1
    return depth


def _row(*elements: Element) -> Math:
    nodes: list[Node] = []
    for node in (node for element in elements for node in _nodes(element)):
        if isinstance(node, Token) and node.text == _APPLIED:
            nodes[-1:] = map(_as_function, nodes[-1:])
        elif isinstance(node, Token) and node.kind == "operator" and node.text in "−+±" and takes_a_sign(nodes):
            nodes.append(Token("sign", node.text))
        elif not (nodes and _is_padding(node, nodes[-1])):
            if nodes and _is_padding(nodes[-1], node):
                nodes.pop()
            append(nodes, [node])
            _join(nodes)
    return Math(tuple(nodes))


def _is_padding(space: Node, neighbour: Node) -> bool:
    """Whether it is a space that the neighbour brings with it anyway."""
    small = isinstance(space, Token) and space.kind == "space" and float(space.extra) < 0.3
    return small and kind(neighbour) in ("relation", "word")


def _join(nodes: list[Node]) -> None:
    """Merges the last few tokens into one symbol, if TeX builds that symbol from them."""
    for parts, sign in _LIGATURES.items():
        if tuple(node.text if isinstance(node, Token) else "" for node in nodes[-len(parts) :]) == parts:
            nodes[-len(parts) :] = [SYMBOLS[sign]]


def _as_function(node: Node) -> Node:
    if isinstance(node, Scripted) and len(node.base.tokens) == 1:
        return Scripted(Math((_as_function(node.base.tokens[0]),)), node.below, node.above, node.stacked)
    return Token("function", node.text) if isinstance(node, Token) and node.kind == "name" else node


def _text(element: Element) -> str:
    text = re.sub("[\ufe00\ufe01]", "", "".join(element.itertext())).replace("\xa0", " ")
    return _TWINS.get(text.replace("\u2009", " "), text)


def _nodes(element: Element) -> Iterator[Node]:
    parts = list(element)
    match element.tag:
        case "mi" | "mn" | "mo" if _text(element) not in ("", _NO_FENCE):
            yield _token(element)
        case "mtext":
            yield from _styled(element, "")
        case "mspace" if width := re.fullmatch(r"([\d.]+)em", element.get("width", "")):
            if element.get("width") != "0.1667em" and float(width[1]):  # that one is around every function
                yield Token("space", " ", f"{min(float(width[1]), 20):.2f}")
        case "mphantom":
            yield Token("space", " ", f"{min(0.6 * len(_text(element)), 20):.2f}")
        case "mfrac":
            full = element.get("displaystyle") == "true"
            yield Ratio(_row(parts[0]), _row(parts[1]), not full, element.get("linethickness") != "0")
        case "msqrt":
            yield Root(_row(*parts))
        case "mroot":
            yield Root(_row(parts[0]), _row(parts[1]))
        case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
            yield from _scripted(element)
        case "mtable" if parts:
            yield _array(element)
        case "menclose" if element.get("notation") == "box":
            yield Accented(_row(*parts), "▭")
        case "mrow" if len(parts) > 1 and _is_fence(parts[0]) and _is_fence(parts[-1]):
            left, right = (_text(side).replace(_NO_FENCE, "") for side in (parts[0], parts[-1]))
            yield Fenced(left, _row(*parts[1:-1]), right)
        case "menclose" | "mmultiscripts":
            raise UnreadableMaths("struck-out terms and scripts on the left cannot be set in every format")
        case _:
            for part in parts:
                yield from _nodes(part)


def _is_fence(element: Element) -> bool:
    grows = element.tag == "mo" and element.get("stretchy") != "false" and "minsize" not in element.attrib
    return grows and _text(element) in (*"()[]{}|‖⟨⟩⌊⌋⌈⌉", _NO_FENCE)


def _token(element: Element) -> Token:
    text = _text(element)
    if element.tag == "mn":
        return Token("number", text)
    if element.tag == "mi" and text.isalpha():
        if text == "mod":
            return Token("word", text)
        if text in SYMBOLS and len(text) > 1:
            return SYMBOLS[text]
        if unicodedata.decomposition(text[0]).startswith("<font>"):  # bold, script or the like
            return Token("number", text)
        return Token("name" if len(text) > 1 else "number" if element.get("mathvariant") else "variable", text)
    tight = element.get("lspace") == element.get("rspace") == "0"
    if text in ("|", "‖", "/") or (text == "," and element.get("rspace") == "0"):
        return Token("number", text)
    return SYMBOLS[text] if text in SYMBOLS and text != ":" else _unlisted(text, element.tag == "mi" or tight)


def _unlisted(text: str, tight: bool) -> Token:
    kinds: dict[str, Kind] = {"{": "open", "}": "close", "∣": "relation", **dict.fromkeys("∬∮∐⨁⨂", "large")}
    if text in kinds:
        return Token(kinds[text], text.replace("∣", "|"))
    if tight or not (text == ":" or unicodedata.category(text[0]) in ("Sm", "So")):
        return Token("number", text)
    return Token("operator" if text in _OPERATORS else "relation", text)


def _styled(element: Element, style: str) -> Iterator[Token]:
    """Text, whose bold and italic letters become Unicode's own."""
    style = {"b": "BOLD", "i": "ITALIC", "em": "ITALIC"}.get(element.tag, style)
    for piece in (element.text, *(part for child in element for part in (child, child.tail))):
        if isinstance(piece, Element):
            yield from _styled(piece, style)
        elif piece and style:
            for word in re.findall(r"[A-Za-z]+|[^A-Za-z]+", piece.replace("\xa0", " ")):
                letters = word.isascii() and word.isalpha()
                yield Token("number", "".join(_letter(c, style) for c in word)) if letters else Token("name", word)
        elif piece:
            yield Token("name", piece.replace("\xa0", " "))


def _letter(letter: str, style: str) -> str:
    if (letter, style) == ("h", "ITALIC"):
        return "ℎ"
    return unicodedata.lookup(f"MATHEMATICAL {style} {'CAPITAL' if letter.isupper() else 'SMALL'} {letter}")


def _scripted(element: Element) -> Iterator[Node]:
    first, *scripts = element
    base = _row(first)
    mark = _text(scripts[0])
    if "true" in (element.get("accent"), element.get("accentunder")) and len(scripts) == 1:
        if mark in ("\u0332", "\u0305", "‾", "_"):
            yield Accented(base, "‾" if element.tag == "mover" else "_")
            return
        if mark in _ACCENTS and (element.tag == "mover" or mark == "⏟"):
            yield Accented(base, _ACCENTS[mark])
            return
    below = _row(scripts[0]) if element.tag not in ("msup", "mover") else EMPTY
    above = _row(scripts[-1]) if element.tag not in ("msub", "munder") else EMPTY
    if above.tokens in ((Token("operator", "∗"),), (Token("operator", "⋆"),)):
        above = Math((Token("number", _text(scripts[-1])),))
    if element.tag in ("msup", "msubsup") and _text(scripts[-1]) in ("′", "″", "‴"):
        base = Math((*base.tokens, Token("number", _text(scripts[-1]))))
        above = EMPTY
    if all(kind(node) == "space" for node in (*below.tokens, *above.tokens)):
        yield from base.tokens
        return
    operator = Scripted(Math(tuple(map(_as_function, base.tokens)))).has_limits
    yield Scripted(base, below, above, stacked=element.tag.startswith(("munder", "mover")) and not operator)


def _array(table: Element) -> Array:
    rows = [[cell for cell in row if len(cell) or "50%" not in cell.get("style", "")] for row in table]
    widest = max(rows, key=len) or [Element("mtd")]
    styles = [cell.get("style", "") for cell in widest]
    return Array(
        tuple((*(_row(*cell) for cell in row), *[EMPTY] * (len(widest) - len(row))) for row in rows),
        "".join("l" if "align: left" in style else "r" if "align: right" in style else "c" for style in styles),
        tuple(x + 1 for x, style in enumerate(styles[:-1]) if "border-right" in style),
        tuple(y for y, row in enumerate(rows) if y and row and "border-top" in row[0].get("style", "")),
    )
