"""Blocks as HTML that needs no style sheet, script or inline SVG, since Canvas drops all three."""

import re
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from urllib.parse import quote

from renderers import document as d
from renderers import typesetting
from renderers.document.phrases import words
from renderers.figures.canvas import Drawing
from renderers.lms.quiz import PICTURE, gap_mark
from renderers.maths import linear
from renderers.maths.tree import Math, Token
from renderers.render_context import RenderContext
from renderers.writers.base import Caption, printable
from renderers.writers.formulas.tex import Dialect
from renderers.writers.html.body import HtmlWriter
from renderers.writers.layout.positions import CellPosition
from renderers.writers.layout.tables import TableLayout

_ACTIVE = re.compile(
    r"""
      \{(?=\d*:|[\#{]|mlang)                  # a cloze blank, its placeholder, a template or a language filter
    | \[(?=[\w.-]+\]|\[|/tex)                 # a blank in Canvas, or a filter's tag
    | \\(?=[][()a-z]) | \$(?=[$A-Z@])         # maths, or the start of a file's address
    | @(?=@)
    | \((?=(?:[ hny]|no|yes|heart|martin)\))  # Moodle's emoticons, among them the end of h(n)
    | [:;](?=[()Po]) | -(?=[][().|/DOPo](?!\w))
    """,
    re.VERBOSE,
)
"""The first characters of what Moodle or Canvas would act on."""
_UNSAFE = "\0"
_TEX = Dialect(lambda text: text if re.fullmatch(r"(?:[^\W_]|[ .,;=+/()'?-])*", text) else _UNSAFE, in_markdown=False)
_PIXELS_PER_INCH = 144
_RULED = ' class="table table-bordered table-sm" border="1" cellpadding="5" style="border-collapse:collapse;width:auto"'
_SIDES = {"l": "", "c": ' align="center"', "r": ' align="right"'}


def inert_text(text: str) -> str:
    """HTML for text that Moodle and Canvas must not act on. A `span` splits each trigger, and copies as nothing."""
    pieces = re.split(f"({_ACTIVE.pattern})", printable(text), flags=re.VERBOSE)
    return "".join(f"<span>{piece}</span>" if i % 2 else escape(piece, quote=False) for i, piece in enumerate(pieces))


def _attribute(text: str) -> str:
    return escape(_ACTIVE.sub("\\g<0>\u2060", printable(text)))


def _formula(formula: Math) -> str:
    """TeX, for MathJax, unless plain text does as well or TeX would not keep a name as text."""
    tex = _TEX.row(formula)
    is_plain = all(isinstance(node, Token) and node.kind not in ("variable", "fraction") for node in formula.tokens)
    if is_plain or _UNSAFE in tex or re.search(r"\{\d*:", tex):
        return f"<span>{inert_text(linear(formula))}</span>"
    style = r"\displaystyle " * formula.display
    return rf"\({style}{escape(printable(tex), quote=False)}\)"


class QuizWriter(HtmlWriter):
    def __init__(self, rendering: RenderContext, language: str) -> None:
        super().__init__(rendering, language, stepping=False)
        self.pictures: dict[str, bytes] = {}

    def html(self, blocks: Iterable[d.Block]) -> str:
        written = "".join(self.blocks(blocks))
        return f'<div dir="rtl">{written}</div>' if written and self.document_right_to_left else written

    def text(self, text: d.Text) -> str:
        return "".join(map(self._inline, self.parts(text)))

    def _inline(self, part: d.Inline) -> str:
        match part:
            case str():
                return inert_text(part)
            case Math():
                return _formula(part)
            case d.Code():
                return f"<code>{inert_text(part.text)}</code>"
            case d.Link():
                target = quote(printable(part.target), safe="%/:?#&=+,;~")
                return f'<a href="{escape(target)}">{self.text(part.text)}</a>'
            case d.Blank():
                return gap_mark(part.name)
            case d.Tick():
                return d.plain(part)
            case d.Image() if part.format == "svg":
                return self._drawn(part, part.text, part.width)
            case d.Image():
                return self._picture(part.content, part.format, part.text, part.width)
        return super()._inline(part)

    def _drawn(self, shown: Drawing | d.Image, alt: str, points: float) -> str:
        return self._picture(typesetting.standalone(shown, "png", _PIXELS_PER_INCH), "png", alt, points)

    def _picture(self, content: bytes, format: str, alt: str, points: float) -> str:
        name = f"{sha256(content).hexdigest()[:16]}.{format}"
        self.pictures[name] = content
        size = f'width="{points * 4 / 3:.0f}" style="max-width:100%;height:auto"'
        return f'<img src="{PICTURE}{name}" alt="{_attribute(alt)}" {size}>'

    def _program(self, rules: d.RuleSet | d.Program) -> list[d.Block]:
        """The listing alone, since no file comes with it."""
        return super()._program(rules)[:1]

    def heading(self, heading: d.Heading) -> str:
        level = min(heading.level + 3, 6)
        return f"<h{level}{self._direction()}>{self.text(heading.text)}</h{level}>"

    def paragraph(self, paragraph: d.Paragraph) -> str:
        return f"<p{self._direction()}>{self.text(paragraph.text)}</p>"

    def table(self, grid: TableLayout, caption: Caption | None) -> str:
        title = f"<p>{self.text(caption.text)}</p>" if caption else ""
        body = "".join(f"<tr>{''.join(self._cell(grid, place) for place in row)}</tr>" for row in grid.cells())
        look = ' cellpadding="4"' if grid.style == "bare" else _RULED
        return f'{title}<div style="overflow-x:auto;margin-bottom:1em"><table{look}>{body}</table></div>'

    def _cell(self, grid: TableLayout, place: CellPosition) -> str:
        tag = "th" if place.row < grid.heads else "td"
        spans = f' colspan="{place.columns}"' * (place.columns > 1) + f' rowspan="{place.rows}"' * (place.rows > 1)
        side = "" if grid.style == "form" else _SIDES[grid.side(place)]
        return f"<{tag}{side}{spans}>{self.text(place.text)}</{tag}>"

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        described = zip(self.rendering.drawn(figure)[0].sheets, figure.alts(), strict=False)
        pictures = (self._drawn(sheet, alt, sheet.on_page[0]) for sheet, alt in described)
        return f"<p>{'<br>'.join(pictures)}</p><p>{self.text(caption.text)}</p>"

    def listing(self, listing: d.Listing) -> str:
        return f'<pre dir="ltr">{inert_text(listing.code)}</pre>'

    def quote(self, quote: d.Quote) -> str:
        return f'<div style="border-left:3px solid #8a94a3;padding-left:12px">{self.inner(quote.blocks)}</div>'

    def result(self, result: d.Result) -> str:
        label = f"<p>{self.text(d.Strong(words('Answer')))}</p>"
        look = "border:2px solid #8a94a3;padding:8px 12px 0;margin-bottom:1em"
        return f'<div style="{look}">{label}{self.inner(result.blocks)}</div>'

    def beside(self, beside: d.Beside) -> str:
        return self.inner(beside.blocks)

    def together(self, together: d.Together) -> str:
        return self.inner(together.blocks)

    def room(self, room: d.Room) -> str:
        return self.inner(room.blocks)
