"""Formulas as Word's own equations (Office Math Markup)."""

from collections.abc import Iterator

from renderers.frozen import frozen
from renderers.maths.tree import Accented, Array, Fenced, Math, Node, Ratio, Root, Scripted, Token, length, lines
from renderers.writers.base import printable
from renderers.writers.word.xml import RunStyle, Xml, characters, joined, m, w

SIDES = {"l": "left", "c": "center", "r": "right"}
_FITS_A_LINE = 28
_SYNTAX = {*"|[]^′″¬∀∃∗*%#&_~‖⟨⟩⌊⌋⌈⌉∑∏∫⋀⋁⋂⋃\"'`\\"}
"""LibreOffice would read these as commands, unless they are marked as text."""


def pieces(formula: Math, longest: float) -> Iterator[Math | str]:
    """Equations, and text between them. Not every reader breaks a line inside an equation, so a long one is cut."""
    for line in [formula] if length(formula) <= min(_FITS_A_LINE, longest) else lines(formula, longest):
        nodes = line.tokens
        after = ""
        if nodes and isinstance(first := nodes[0], Token) and first.kind in ("relation", "operator"):
            yield f"{first.text}\xa0"
            nodes = nodes[1:]
        if nodes and isinstance(last := nodes[-1], Token) and last.kind in ("relation", "operator", "word", "comma"):
            after = f"{last.text} " if last.kind == "comma" else f"\xa0{last.text} "
            nodes = nodes[:-1]
        yield from filter(None, (nodes and Math(nodes, formula.display), after))


def equation(formula: Math, looks: RunStyle) -> Xml:
    """An `m:oMath` element, in the colour and size of `looks`."""
    return m("oMath", _Equation(looks, formula.display).row(formula))


@frozen
class _Equation:
    looks: RunStyle
    display: bool

    def row(self, formula: Math) -> Xml:
        nodes = formula.tokens
        brackets = [node.text for node in nodes if isinstance(node, Token) and node.text in ("(", ")")]
        paired = brackets.count("(") == brackets.count(")") and brackets[:1] != [")"]

        def is_stray(i: int, token: Token) -> bool:
            """Whether it is a bracket that has no partner, or an operator that lacks an operand."""
            if token.kind in ("relation", "operator", "sign"):
                return i == len(nodes) - 1 or (i == 0 and token.kind != "sign")
            return not paired and token.text in ("(", ")")

        written = (self._node(node, isinstance(node, Token) and is_stray(i, node)) for i, node in enumerate(nodes))
        return joined(written) or self._run("\u200b", as_text=True)

    def _part(self, tag: str, formula: Math) -> Xml:
        return m(tag, self.row(formula))

    def _node(self, node: Node, as_text: bool) -> Xml:
        match node:
            case Token():
                return self._token(node, as_text)
            case Ratio():
                bar = () if node.ruled else m("fPr", m("type", val="noBar"))
                return m("f", bar, self._part("num", node.top), self._part("den", node.bottom))
            case Scripted():
                return self._scripted(node)
            case Root():
                hidden = m("radPr", m("degHide", val=1)) + m("deg")
                degree = self._part("deg", node.degree) if node.degree.tokens else hidden
                return m("rad", degree, self._part("e", node.body))
            case Accented(base, "▭"):
                return m("borderBox", self._part("e", base))
            case Accented(base, "‾" | "_" as mark):
                return m("bar", m("barPr", m("pos", val="top" if mark == "‾" else "bot")), self._part("e", base))
            case Accented(base, "⏞" | "⏟" as mark):
                side, anchor = ("top", "bot") if mark == "⏞" else ("bot", "top")
                how = m("groupChrPr", m("chr", val=mark), m("pos", val=side), m("vertJc", val=anchor))
                return m("groupChr", how, self._part("e", base))
            case Accented(base, mark):
                return m("acc", m("accPr", m("chr", val=printable(mark))), self._part("e", base))
            case Fenced():
                ends = m("begChr", val=printable(node.open)) + m("endChr", val=printable(node.close))
                return m("d", m("dPr", ends), self._part("e", node.body))
            case Array():
                columns = (m("mc", m("mcPr", m("count", val=1), m("mcJc", val=SIDES[side]))) for side in node.align)
                rows = (m("mr", *(self._part("e", cell) for cell in row)) for row in node.rows)
                return m("m", m("mPr", m("mcs", *columns)), *rows)

    def _scripted(self, node: Scripted) -> Xml:
        written = self.row(node.base)
        if node.stacked or (self.display and node.has_limits):
            for tag, script in (("limLow", node.below), ("limUpp", node.above)):
                if script.tokens:
                    written = m(tag, m("e", written), self._part("lim", script))
            return written
        scripts = {tag: script for tag, script in (("sub", node.below), ("sup", node.above)) if script.tokens}
        tag = "s" + "".join(name.title() for name in scripts)
        return m(tag, m("e", written), *map(self._part, scripts, scripts.values())) if scripts else written

    def _token(self, token: Token, as_text: bool) -> Xml:
        kind, text, extra = token
        if text == "⫫":  # few fonts have it
            return self._run(" ⊥⊥ ", as_text=True)
        if kind == "fraction":
            return m("f", m("num", self._run(text)), m("den", self._run(extra)))
        if kind == "power":
            return m("sSup", m("e", self._run(text)), m("sup", self._run(extra)))
        if kind == "space":
            return self._run("\u2003" * round(float(extra)) or "\u2009", as_text=True)
        if as_text or kind in ("name", "word", "function") or _SYNTAX.intersection(text):
            return self._run(f" {text} " if kind in ("word", "relation", "operator") else text, as_text=True)
        return self._run(text)

    def _run(self, text: str, as_text: bool = False) -> Xml:
        font = w("rPr", w("rFonts", ascii="Cambria Math", hAnsi="Cambria Math"), self.looks.in_formula())
        return m("r", m("rPr", m("nor")) if as_text else (), font, characters("m", printable(text)))
