"""Formulas: from templates and from users' LaTeX, into every format."""

import random
import re
from fractions import Fraction
from io import BytesIO

import pytest
from pypdf import PdfReader

from renderers import document as d
from renderers.errors import RenderError
from renderers.maths import cases, chain, displayed, linear, maths, ratio, root, scripted
from renderers.maths.tree import Math, length, lines
from renderers.readers.user_markdown import check, inline, parse
from renderers.readers.user_maths import read
from renderers.writers.formulas.tex import COMMANDS, Dialect
from tests.helpers import documents, spec_text
from tests.renderers.readers import READERS, pages, squeezed, typeset, word_xml, written

TEX = Dialect(str, in_markdown=False)
BUILT = [
    (maths("V_{k+1}(s) = γ^2 · V_{}", 3), "V_(k+1)(s) = γ²·V₃", r"V_{k+1}(s) = \gamma^2 \cdot V_3"),
    (maths("V^*_{{} − 1}", 4), "V₄₋₁*", r"V^*_{4-1}"),
    (maths("(x − 1)^2 + {}^2", -3), "(x − 1)² + (−3)²", r"{(x-1)}^2 + {(-3)}^2"),
    (maths("x ∈ ⦃{}⦄", chain(",", [1, 2])), "x ∈ {1, 2}", r"x \in \{1, 2\}"),
    (maths("∀x ¬P(x) ∨ Q → R ⊨ □"), "∀x ¬P(x) ∨ Q → R ⊨ □", r"\forall x \neg P(x) \lor Q \to R \models \Box"),
    (maths("A ⫫ B | C"), "A ⫫ B | C", r"A \perp\!\!\!\perp B \mid C"),
    (ratio(maths("a + b"), maths("P(b)")), "(a + b)/P(b)", r"\dfrac{a+b}{P(b)}"),
    (scripted("Rain", 2), "Rain₂", r"\text{Rain}_2"),
    (maths("Σ_{i = 1}^n x_i"), "∑_(i=1)^n x_i", r"\sum_{i=1}^n x_i"),
    (maths("argmax_a Q(a)"), "argmax_a Q(a)", r"\argmax_a Q(a)"),
    (root(maths("x + 1"), 3), "³√(x + 1)", r"\sqrt[3]{x+1}"),
    (
        cases((1, maths("x > 0")), (0, "otherwise")),
        "{1, x > 0; 0, otherwise}",
        r"\begin{cases} 1 & x > 0 \\ 0 & \text{otherwise} \end{cases}",
    ),
]
TYPED = [
    r"\hat{x} + \bar y - \vec v \cdot \overline{AB} \underline{z} \widetilde{xy} \dot q",
    r"\mathbf{w}^\top \mathbb{E}[X] \mathcal{L}(\theta) \boldsymbol{\alpha} \textbf{b} \mathrm{d}",
    r"\max_a \sum_{s'} T(s, a, s') \left[ R + \gamma V_k'(s'') \right]",
    r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \begin{array}{c|c} p & q \\ \hline T \end{array}",
    r"\begin{aligned} a &= b \\ &= c \end{aligned} \binom nk \boxed{x} \left. x \right|_0",
    r"\underbrace{a + b}_{n} \overset{!}{=} \lim_{n \to \infty} \int_0^1 \|x\| \bmod 2, \ldots",
    r"\text{50\% \& \#1 \{x\} a\_b} \% \$ \begin{cases} 1 & \text{if $x > 0$} \end{cases}",
]


@pytest.mark.parametrize(("formula", "plain", "latex"), BUILT)
def test_a_template_gives_the_formula_that_latex_would(formula, plain, latex):
    assert linear(formula) == plain
    assert read(latex) == formula


@pytest.mark.parametrize("formula", [*(built[0] for built in BUILT), *map(read, TYPED[:3])], ids=linear)
def test_the_tex_that_is_written_reads_back_as_the_same_formula(formula):
    latex = TEX.row(formula).replace(COMMANDS["⫫"], r"\indep").replace(r"\mathop{\text{argmax}}", r"\argmax")
    assert linear(read(latex)) == linear(formula)


def test_every_kind_of_formula_is_typeset_in_every_format(tmp_path):
    formulas = [built[0] for built in BUILT] + [read(latex) for latex in TYPED]
    blocks = [d.Paragraph(["In ", formula, " and"]) for formula in formulas]
    blocks += [d.Paragraph(displayed(formula)) for formula in formulas]
    for format in ("pdf", "html", "docx"):
        text = squeezed(READERS[format](written(format, *blocks)))
        assert "\\" not in text and text.count("otherwise") == text.count("50%&#1{x}ab") == 2, format
    assert squeezed("".join(pages(typeset(d.Document("T", blocks), tmp_path)))).count("otherwise") == 2
    tags = {node.tag.rpartition("}")[2] for node in word_xml(written("docx", *blocks)).iter()}
    assert {"f", "sSub", "sSup", "sSubSup", "rad", "acc", "bar", "d", "m", "limLow", "oMathPara"} <= tags
    tags = set(re.findall(r"<(m\w+)", written("html", *blocks).decode()))
    assert {"mfrac", "msub", "msup", "msubsup", "mroot", "mover", "munderover", "mtable"} <= tags


def test_latex_has_every_symbol_that_it_is_given(tmp_path):
    assert pages(typeset(d.Document("T", [d.Paragraph(" ".join(COMMANDS))]), tmp_path))


def test_markdown_finds_no_emphasis_or_escape_in_a_formula():
    blocks = [d.Paragraph([formula, " and ", formula]) for formula, _, _ in BUILT]
    source = written("md", *blocks)
    assert re.findall(r"\$.*?\$", READERS["md"](source)) == re.findall(r"\$.*?\$", source.decode())
    assert source.count(b"$") == 4 * len(BUILT)


def test_a_sum_breaks_only_between_its_terms_and_only_if_it_must():
    dice = random.Random(1)
    for count in range(2, 30):
        terms = [maths("{} · ({} − 1)", Fraction(1, dice.randint(2, 9)), dice.randint(2, 999)) for _ in range(count)]
        formula = maths("E = {} = 7", chain("+", terms))
        pieces = lines(formula, 60)
        assert tuple(node for piece in pieces for node in piece.tokens) == formula.tokens
        assert all(length(piece) <= 60 for piece in pieces)
        assert {piece.tokens[-1].text for piece in pieces[:-1]} <= ({"=", "+"} if length(formula) > 60 else {"="})


def formulas_in(source, maths=True):
    return [linear(part) for part in d.inlines(inline(d.Markdown(source, maths))) if isinstance(part, Math)]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("It costs $5 and $10.", []),
        ("From $20,000 to US$30,000, or $5/$6", []),
        (r"\$x\$ and `$y$` and $ z $", []),
        ("$a*b$ and $c*d$, $x_1$ or $y_1$", ["a ∗ b", "c ∗ d", "x₁", "y₁"]),
        (r"$5 + x$ is $\$3$", ["5 + x", "$3"]),
        ("$a +\nb$", ["a + b"]),
    ],
)
def test_dollars_are_read_as_pandoc_reads_them(source, found):
    assert formulas_in(source) == found
    assert formulas_in(source, maths=False) == []


def test_a_displayed_formula_is_a_paragraph_whatever_its_lines_start_with():
    blocks = parse(d.Markdown("So\n$$\na\n- b\n= c\n$$\nand $$x$$. Done", maths=True))
    assert [d.plain(block.text).strip() for block in blocks] == ["So", "a − b = c", "and", "x.", "Done"]


@pytest.mark.parametrize(
    ("source", "line", "column", "cause"),
    [
        (r"$x$ and $é + \input{secret}$", 1, 14, r"\input"),
        ("One\n\n- item $a +\n  \\write18{ls}$", 4, 3, r"\write"),
        ("| h |\n|---|\n| $\\frac{1}$ |", 3, 12, "end of input"),
        ("$$\na \\\\\n  \\catcode b\n$$", 3, 3, r"\catcode"),
        ("a $x + \x0crac{1}{2}$", 1, 8, "single quotes"),
        ("$" + "{" * 900 + "x" + "}" * 900 + "$", 1, 2, "nested"),
        (r"$\newcommand{\a}{\a\a}\a$", 1, None, "expan"),
    ],
)
def test_maths_that_cannot_be_read_is_an_error_with_its_position(source, line, column, cause):
    with pytest.raises(RenderError, match=re.escape(cause)) as caught:
        check(d.Markdown(source, maths=True))
    assert (caught.value.line, caught.value.column) == (line, column or caught.value.column)


def test_text_in_a_formula_runs_no_command(tmp_path):
    text = r'")\#panic() \textbackslash input\{doc\}'
    block = d.Markdown(rf"$\text{{{text}}}$ end", maths=True)
    for pdf in (written("pdf", block), typeset(d.Document("T", [block]), tmp_path)):
        assert squeezed(r")#panic() \input{doc} end") in squeezed(pages(pdf)[0])


def test_two_words_in_a_formula_stand_apart_in_a_pdf():
    flip = {"if": "shut and not lit or not shut", "then": {"lit": "not lit"}}
    puzzle = {"kind": "puzzle", "state": {"lit": False, "shut": True}, "actions": {"flip": flip}, "goal": "lit"}
    pdf = documents(spec_text(puzzle, {"ask": "count"}), "pdf")["doc.pdf"]
    text = " ".join(PdfReader(BytesIO(pdf)).pages[0].extract_text().split())
    assert "shut and not lit" in text and "or not shut" in text and "lit becomes not lit" in text
