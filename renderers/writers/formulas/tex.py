"""Formulas as TeX, which LaTeX, GitHub and Jupyter all read. It is written afresh from the tree."""

import re
import unicodedata
from collections.abc import Callable

from renderers.frozen import frozen
from renderers.maths.tree import Accented, Array, Fenced, Math, Node, Ratio, Root, Scripted, Token, kind

_NAMED = """
× times · cdot ⋅ cdot ÷ div ± pm ∓ mp ∗ ast * ast ⋆ star ∘ circ ∙ bullet ⊕ oplus ⊗ otimes ⊙ odot ∖ setminus ⋈ bowtie
≤ le ≥ ge ≠ ne ≈ approx ≡ equiv ∼ sim ≃ simeq ≅ cong ∝ propto ≪ ll ≫ gg ≺ prec ≻ succ ⪯ preceq ⪰ succeq
→ to ← gets ↔ leftrightarrow ⇒ Rightarrow ⇐ Leftarrow ⇔ Leftrightarrow ↦ mapsto ↑ uparrow ↓ downarrow ≜ triangleq
⟶ longrightarrow ⟵ longleftarrow ⟹ Longrightarrow ⟸ Longleftarrow ⟺ Longleftrightarrow ⟷ longleftrightarrow
∈ in ∉ notin ∋ ni ⊂ subset ⊆ subseteq ⊃ supset ⊇ supseteq ⊊ subsetneq ⊈ nsubseteq ∩ cap ∪ cup ∅ emptyset ⌀ varnothing
¬ neg ∧ land ∨ lor ∀ forall ∃ exists ∄ nexists ⊨ models ⊧ models ⊭ nvDash ⊢ vdash ⊬ nvdash ⊤ top ⊥ bot ⟂ perp □ square
◻ square ◊ lozenge ∴ therefore ∵ because ∣ mid ∤ nmid ∥ parallel ‖ Vert ⩽ leqslant ⩾ geqslant ≰ nleq ≱ ngeq ✓ checkmark
⊑ sqsubseteq ⊒ sqsupseteq ⊓ sqcap ⊔ sqcup ⊎ uplus ≼ preccurlyeq ≽ succcurlyeq ≲ lesssim ≳ gtrsim ≐ doteq ⊣ dashv ⊩ Vdash
↛ nrightarrow ⇏ nRightarrow ⇝ rightsquigarrow ↗ nearrow ↘ searrow ⟼ longmapsto ↪ hookrightarrow ⊻ veebar ⋄ diamond
♠ spadesuit ♡ heartsuit ♢ diamondsuit ♣ clubsuit ■ blacksquare ▽ triangledown ▲ blacktriangle ▼ blacktriangledown
★ bigstar ○ bigcirc ◯ bigcirc ● bullet ♥ heartsuit ♦ blacklozenge √ surd ∐ coprod ≮ nless ≯ ngtr ≁ nsim ⊖ ominus ▷ rhd
⊛ circledast ⊏ sqsubset ⊐ sqsupset ◁ lhd ℘ wp ϰ varkappa ⇑ Uparrow ⇓ Downarrow ≍ asymp ↕ updownarrow ⋃ bigcup
∞ infty … ldots ⋯ cdots ⋮ vdots ⋱ ddots ∇ nabla ∂ partial ℓ ell ℏ hbar ℵ aleph † dagger ∠ angle △ triangle
∑ sum ∏ prod ∫ int ∬ iint ∮ oint ⋀ bigwedge ⋁ bigvee ⋂ bigcap ⋃ bigcup ⨁ bigoplus ⨂ bigotimes
[ lbrack ] rbrack { lbrace } rbrace ⟨ langle ⟩ rangle ⌊ lfloor ⌋ rfloor ⌈ lceil ⌉ rceil | vert \\ backslash
α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa λ lambda μ mu ν nu
ξ xi π pi ϖ varpi ρ rho ϱ varrho σ sigma ς varsigma τ tau υ upsilon φ varphi ϕ phi χ chi ψ psi ω omega
Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega
""".split()  # noqa: SIM905
COMMANDS = {
    **{symbol: f"\\{name}" for symbol, name in zip(_NAMED[::2], _NAMED[1::2], strict=True)},
    **{"−": "-", "′": "'", "″": "''", "‴": "'''", "≔": ":=", "∶": ":", "≢": r"\not\equiv"},
    "⫫": r"\mathrel{\perp\mkern-10mu\perp}",
}
"""The TeX for each symbol, in maths."""

_BARS = {"open": r"\lvert", "close": r"\rvert", "relation": r"\mid"}
_ACCENTS = {
    **{"\u0300": "grave", "\u0301": "acute", "\u0302": "hat", "\u0303": "tilde", "\u0304": "bar", "\u0306": "breve"},
    **{"\u0307": "dot", "\u0308": "ddot", "\u030a": "mathring", "\u030c": "check", "\u20d7": "vec"},
    **{"‾": "overline", "_": "underline", "⏞": "overbrace", "⏟": "underbrace", "▭": "boxed"},
}
_ALPHABETS = {
    "DOUBLE-STRUCK": "mathbb",
    "SCRIPT": "mathcal",
    "FRAKTUR": "mathfrak",
    "BLACK-LETTER": "mathfrak",
    "SANS-SERIF": "mathsf",
    "MONOSPACE": "mathtt",
    "BOLD ITALIC": "boldsymbol",
    "BOLD": "mathbf",
    "ITALIC": "mathit",
}
_FUNCTIONS = ("max", "min", "log", "ln", "exp", "lim", "sup", "inf", "sin", "cos", "tan", "tanh", "det", "arg", "Pr")


def symbol(character: str) -> str | None:
    """The TeX for one character in maths, if it has any."""
    if character in COMMANDS:
        return COMMANDS[character]
    if character.isascii():
        return character if character.isalnum() or character in "+-=/(),.:;!?'@<>" else None
    name = unicodedata.name(character, "")
    letter = unicodedata.normalize("NFKC", character)
    if unicodedata.decomposition(character).startswith("<font>") and (inner := symbol(letter)):
        alphabet = next((command for word, command in _ALPHABETS.items() if word in name), "mathit")
        return f"\\{alphabet if letter.isascii() or 'BOLD' not in name else 'boldsymbol'}{{{inner}}}"
    return None


@frozen
class Dialect:
    """Writes formulas as TeX for one kind of reader: LaTeX itself, or the maths inside Markdown."""

    text: Callable[[str], str]
    """Makes any text safe inside `\\text{}`."""
    in_markdown: bool
    """Whether Markdown reads it first, and would take `_` for emphasis and eat a backslash before punctuation."""

    def row(self, formula: Math) -> str:
        nodes = formula.tokens
        operators = {i for i, node in enumerate(nodes) if kind(node) in ("large", "function")}
        kept = (node for i, node in enumerate(nodes) if kind(node) != "space" or not {i - 1, i + 1} & operators)
        written = ""
        for node in kept:
            piece = self._node(node)
            if kind(node) in ("relation", "operator", "word"):
                written = f"{written.rstrip()} {piece} "
            elif piece[:1].isalnum() and re.search(r"\\[A-Za-z]+$", written[-24:]):
                written += f" {piece}"
            else:
                written += f"{piece} " if kind(node) == "comma" else piece
        return written.strip()

    def _node(self, node: Node) -> str:
        match node:
            case Token():
                return self._token(node)
            case Ratio():
                command = r"\genfrac{}{}{0pt}{}" if not node.ruled else r"\frac" if node.shrinks else r"\dfrac"
                return f"{command}{{{self.row(node.top)}}}{{{self.row(node.bottom)}}}"
            case Scripted():
                return self._scripted(node)
            case Root():
                degree = f"[{{{self.row(node.degree)}}}]" if node.degree.tokens else ""
                return rf"\sqrt{degree}{{{self.row(node.body)}}}"
            case Accented():
                wide = "wide" * (node.mark in "\u0302\u0303" and len(node.base.tokens) > 1)
                return f"\\{wide}{_ACCENTS[node.mark]}{{{self.row(node.base)}}}"
            case Fenced("(", Math((Ratio(top, bottom, ruled=False),)), ")"):
                return rf"\binom{{{self.row(top)}}}{{{self.row(bottom)}}}"
            case Fenced():
                left, right = (symbol(side) or "." if side else "." for side in (node.open, node.close))
                return rf"\left{left} {self.row(node.body)} \right{right}"
            case Array():
                return self._array(node)

    def _array(self, array: Array) -> str:
        lines = (r"\hline " * (y in array.rules) + " & ".join(map(self.row, row)) for y, row in enumerate(array.rows))
        rows = (r" \cr " if self.in_markdown else r" \\ ").join(lines)
        if array.align.startswith("rl") and not (array.bars or array.rules):
            return rf"\begin{{aligned}} {rows} \end{{aligned}}"
        columns = "".join(side + "|" * (x + 1 in array.bars) for x, side in enumerate(array.align))
        return rf"\begin{{array}}{{{columns}}} {rows} \end{{array}}"

    def _scripted(self, node: Scripted) -> str:
        base = self.row(node.base)
        below = self.row(node.below)
        above = self.row(node.above)
        if node.stacked:
            base = rf"\underset{{{below}}}{{{base}}}" if below else base
            return rf"\overset{{{above}}}{{{base}}}" if above else base
        last = node.base.tokens[-1] if node.base.tokens else None
        if not isinstance(last, Token) or last.kind == "power" or base.endswith("'"):
            base = f"{{{base}}}"
        lower = " _ " if self.in_markdown else "_"
        return base + f"{lower}{{{below}}}" * bool(below) + f"^{{{above}}}" * bool(above)

    def _token(self, token: Token) -> str:
        kind, text, extra = token
        match kind:
            case "fraction":
                return rf"\frac{{{self._symbols(text)}}}{{{self._symbols(extra)}}}"
            case "power":
                return f"{self._symbols(text)}^{{{self._symbols(extra)}}}"
            case "name":
                return rf"\text{{{self.text(text)}}}"
            case "word":
                return rf"\text{{ {self.text(text)} }}"
            case "space":
                if extra == "0.17" and not self.in_markdown:
                    return r"\,"
                return rf"\hspace{{{float(extra):g}em}}"
            case "function":
                return f"\\{text}" if text in _FUNCTIONS else rf"\mathop{{\text{{{self.text(text)}}}}}"
        if text == "|" and kind in _BARS:
            return _BARS[kind]
        if text in ("<", ">") and self.in_markdown:
            return r"\lt" if text == "<" else r"\gt"
        return self._symbols(text).replace(",", "{,}") if kind == "number" else self._symbols(text)

    def _symbols(self, text: str) -> str:
        written = [symbol(c) or rf"\text{{{self.text(c)}}}" for c in text]
        return (" " if any(piece.startswith("\\") for piece in written) else "").join(written)
