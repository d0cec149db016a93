"""Formulas as Word's own equations (Office Math Markup)."""

from collections.abc import Iterator
from html import escape

from renderers.frozen import frozen
from renderers.maths.tree import Accented, Array, Fenced, Math, Node, Ratio, Root, Scripted, Token, length, lines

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


def markup(formula: Math, looks: str = "") -> str:
    """An `m:oMath` element, whose runs have these further properties."""
    return f"<m:oMath>{_Equation(looks, formula.display).row(formula)}</m:oMath>"


@frozen
class _Equation:
    looks: str
    display: bool

    def row(self, formula: Math) -> str:
        nodes = formula.tokens
        brackets = [node.text for node in nodes if isinstance(node, Token) and node.text in ("(", ")")]
        paired = brackets.count("(") == brackets.count(")") and brackets[:1] != [")"]
        written = []
        for i, node in enumerate(nodes):
            if isinstance(node, Token):
                dangles = node.kind in ("relation", "operator", "sign") and (
                    i == len(nodes) - 1 or (i == 0 and node.kind != "sign")
                )
                written.append(self._token(node, dangles or (not paired and node.text in ("(", ")"))))
            else:
                written.append(self._node(node))
        return "".join(written) or self._run("\u200b", as_text=True)

    def _part(self, tag: str, formula: Math) -> str:
        return f"<m:{tag}>{self.row(formula)}</m:{tag}>"

    def _node(self, node: Node) -> str:
        match node:
            case Ratio():
                bar = "" if node.ruled else '<m:fPr><m:type m:val="noBar"/></m:fPr>'
                return f"<m:f>{bar}{self._part('num', node.top)}{self._part('den', node.bottom)}</m:f>"
            case Scripted():
                return self._scripted(node)
            case Root():
                hidden = '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>'
                degree = self._part("deg", node.degree) if node.degree.tokens else hidden
                return f"<m:rad>{degree}{self._part('e', node.body)}</m:rad>"
            case Accented(base, "▭"):
                return f"<m:borderBox>{self._part('e', base)}</m:borderBox>"
            case Accented(base, "‾" | "_" as mark):
                side = "top" if mark == "‾" else "bot"
                return f'<m:bar><m:barPr><m:pos m:val="{side}"/></m:barPr>{self._part("e", base)}</m:bar>'
            case Accented(base, "⏞" | "⏟" as mark):
                side, anchor = ("top", "bot") if mark == "⏞" else ("bot", "top")
                how = f'<m:chr m:val="{mark}"/><m:pos m:val="{side}"/><m:vertJc m:val="{anchor}"/>'
                return f"<m:groupChr><m:groupChrPr>{how}</m:groupChrPr>{self._part('e', base)}</m:groupChr>"
            case Accented(base, mark):
                return f'<m:acc><m:accPr><m:chr m:val="{mark}"/></m:accPr>{self._part("e", base)}</m:acc>'
            case Fenced():
                ends = f'<m:begChr m:val="{escape(node.open)}"/><m:endChr m:val="{escape(node.close)}"/>'
                return f"<m:d><m:dPr>{ends}</m:dPr>{self._part('e', node.body)}</m:d>"
            case Array():
                sides = ({"l": "left", "c": "center", "r": "right"}[side] for side in node.align)
                columns = "".join(
                    f'<m:mc><m:mcPr><m:count m:val="1"/><m:mcJc m:val="{side}"/></m:mcPr></m:mc>' for side in sides
                )
                rows = "".join(f"<m:mr>{''.join(self._part('e', cell) for cell in row)}</m:mr>" for row in node.rows)
                return f"<m:m><m:mPr><m:mcs>{columns}</m:mcs></m:mPr>{rows}</m:m>"
        return self._token(node)

    def _scripted(self, node: Scripted) -> str:
        written = self.row(node.base)
        if node.stacked or (self.display and node.has_limits):
            for tag, script in (("limLow", node.below), ("limUpp", node.above)):
                if script.tokens:
                    written = f"<m:{tag}><m:e>{written}</m:e>{self._part('lim', script)}</m:{tag}>"
            return written
        scripts = {tag: script for tag, script in (("sub", node.below), ("sup", node.above)) if script.tokens}
        if not scripts:
            return written
        tag = "s" + "".join(name.title() for name in scripts)
        return f"<m:{tag}><m:e>{written}</m:e>{''.join(map(self._part, scripts, scripts.values()))}</m:{tag}>"

    def _token(self, token: Token, as_text: bool = False) -> str:
        kind, text, extra = token
        if text == "⫫":  # few fonts have it
            return self._run(" ⊥⊥ ", as_text=True)
        if kind == "fraction":
            return f"<m:f><m:num>{self._run(text)}</m:num><m:den>{self._run(extra)}</m:den></m:f>"
        if kind == "power":
            return f"<m:sSup><m:e>{self._run(text)}</m:e><m:sup>{self._run(extra)}</m:sup></m:sSup>"
        if kind == "space":
            return self._run("\u2003" * round(float(extra)) or "\u2009", as_text=True)
        if as_text or kind in ("name", "word", "function") or _SYNTAX.intersection(text):
            return self._run(f" {text} " if kind in ("word", "relation", "operator") else text, as_text=True)
        return self._run(text)

    def _run(self, text: str, as_text: bool = False) -> str:
        font = f'<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>{self.looks}</w:rPr>'
        normal = "<m:rPr><m:nor/></m:rPr>" * as_text
        return f'<m:r>{normal}{font}<m:t xml:space="preserve">{escape(text, quote=False)}</m:t></m:r>'
