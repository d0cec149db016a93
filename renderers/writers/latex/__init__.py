"""LaTeX for the `exam` class, with figures as PDF. Its source is laid out for a teacher to edit."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from renderers import document as d
from renderers import typesetting
from renderers.figures.canvas import Drawing
from renderers.maths.tree import Math, length, lines
from renderers.render_context import RenderContext, file_name
from renderers.writers.base import Caption, is_centred, printable
from renderers.writers.formulas.tex import Dialect
from renderers.writers.latex import escaping, preamble, tables
from renderers.writers.latex.escaping import escaped
from renderers.writers.layout import measures
from renderers.writers.layout.positions import CellPosition
from renderers.writers.layout.tables import TableLayout
from renderers.writers.paged import GUTTER, PagedWriter

_TEX = Dialect(lambda text: escaped(printable(text).replace("\n", " ")), in_markdown=False)
_SECTIONS = ("section", "subsection", "subsubsection")
_DEEPEST_LIST = 4
_LISTING_WIDTH = 110


def write(document: d.Document, rendering: RenderContext) -> bytes:
    writer = LatexWriter(rendering, document)
    body = "\n\n".join(writer.body(document))
    body += "\n\n\\end{questions}" * writer.in_questions
    return preamble.whole_document(body, document, writer.text, writer.rendering, answers=writer.has_answers).encode()


def _environment(name: str, body: str, arguments: str = "") -> str:
    indented = body if r"\begin{alltt}" in body else textwrap.indent(body, "  ")
    return f"\\begin{{{name}}}{arguments}\n{indented}\n\\end{{{name}}}"


def _wrapped(source: str) -> str:
    return "\n".join(
        textwrap.fill(line, 110, break_long_words=False, break_on_hyphens=False) for line in source.split("\n")
    )


class LatexWriter(PagedWriter[str]):
    joined = staticmethod("\n".join)

    def __init__(self, rendering: RenderContext, document: d.Document) -> None:
        super().__init__(rendering, document.language)
        self.has_answers = False
        self.in_questions = False
        self._exam = document.exam
        self._depth = 0
        """How many lists and boxes are open. No page ends by request inside one."""
        self._reserved = False
        """Whether room has been asked for on the page for what is being written."""

    def text(self, text: d.Text) -> str:
        return "".join(map(self._inline, self.parts(text)))

    def _inline(self, part: d.Inline) -> str:
        match part:
            case str():
                return escaped(re.sub(r"\S{32}(?=\S)", "\\g<0>\u200b", part))
            case Math():
                return self._formula(part)
            case d.Code():
                code = rf"\texttt{{{self.text(part.text)}}}"
                return rf"\mbox{{{code}}}" if measures.is_short(part) and " " in part.text else code
            case d.Link():
                return rf"\href{{{escaping.address(part.target)}}}{{{self.text(part.text)}}}"
            case d.Blank():
                width = min(measures.BLANK_WIDTHS[part.size], self.width)
                entry = self._entry(part, width, measures.WRITING_LINE - 4)
                return rf"\blank{f'[{{{entry}}}]' * bool(entry)}{{{width:.0f}pt}}"
            case d.Tick():
                self.has_answers |= part.ticked
                return rf"\{'ticked' if part.ticked else 'empty'}{'square' if part.several else 'circle'}{{}}"
            case d.LineBreak():
                return "\\leavevmode\\newline{}"
            case d.Image():
                name = f"{file_name(part).rpartition('.')[0]}.pdf"
                return self._graphic(name, part, measures.fitted(part, self.width).width)
        return rf"\{'textbf' if isinstance(part, d.Strong) else 'emph'}{{{self.text(part.text)}}}"

    def _formula(self, formula: Math) -> str:
        """A line breaks after a relation, and elsewhere only in a formula that is too long for one."""
        room = measures.digits_in(self.width)
        rows = map(_TEX.row, lines(formula, room) if length(formula) > room else [formula])
        source = r" \allowbreak ".join(rows)
        return "${}{}$".format(r"\displaystyle " * formula.display, source) if source else ""

    def _entry(self, blank: d.Blank, width: float, height: float) -> str:
        if not d.plain(blank.text):
            return ""
        self.has_answers = True
        size = measures.written_size(blank, width, height)
        smaller = rf"\fontsize{{{size}}}{{{size + 0.5}}}\selectfont " * (size < measures.TEXT_SIZE)
        return smaller + self.text(measures.entry(blank))

    def _graphic(self, name: str, shown: Drawing | d.Image, width: float) -> str:
        self.rendering.attach(name, typesetting.standalone(shown, "pdf"))
        return rf"\includegraphics[width={width:.0f}pt]{{{name}}}"

    def _inner(self, blocks: Iterable[d.Block], indent: float) -> str:
        with self.setting(_depth=self._depth + 1), self.within(self.width - indent):
            return "\n\n".join(self.blocks(blocks))

    def kept(self, run: Sequence[d.Block]) -> list[str]:
        match run:
            case [d.Table() as table]:
                alone = self.laid_out(table).short
            case _:
                alone = len(run) == 1 and not isinstance(run[0], d.Together | d.Result)
        if alone or self._depth or self._reserved:
            return [piece for block in run for piece in self.block(block)]
        needed = self.least_height(run)
        written = [piece for block in run[:-1] for piece in self.block(block)]
        with self.setting(_reserved=isinstance(run[-1], d.Together)):
            written += self.block(run[-1])
        return [f"\\Needspace{{{needed:.0f}pt}}\n{written[0]}", *written[1:]] if written else []

    def body(self, document: d.Document) -> list[str]:
        """No float can be placed while a `longtable` runs, so such a table goes before the figure that it follows."""
        blocks = list(self.expanded(document.blocks))
        for i, (first, second) in enumerate(pairwise(list(blocks))):
            long = isinstance(second, d.Table) and not self.laid_out(second).short
            announced = i > 0 and isinstance(before := blocks[i - 1], d.Paragraph) and before.lead
            if long and isinstance(first, d.Figure) and not announced and not document.exam:
                blocks[i : i + 2] = second, first
        return super().body(replace(document, blocks=blocks))

    def floating(self, run: Sequence[d.Block]) -> list[str]:
        *leading, figure = (piece for block in run for piece in self.block(block))
        if leading:
            leading[0] = f"\\Needspace{{{self.height(run[:-1]) + 90:.0f}pt}}\n{leading[0]}"
        return [*leading, _environment("figure", figure, "[!ht]")]

    def barrier(self) -> str:
        return r"\FloatBarrier"

    def beside(self, beside: d.Beside) -> list[str]:
        with self.setting(_depth=self._depth + 1):
            return super().beside(beside)

    def columns(self, columns: Sequence[tuple[list[str], float]]) -> str:
        boxes = (_environment("column", "\n\n".join(blocks), f"{{{width - 1:.0f}pt}}") for blocks, width in columns)
        return f"\\hspace{{{GUTTER}pt}}%\n".join(boxes)

    def heading(self, heading: d.Heading) -> str:
        text = _wrapped(self.text(heading.text))
        if not (self._exam and heading.level == 1) or self._depth:
            return f"\\{_SECTIONS[min(heading.level, 3) - 1]}*{{{text}}}"
        opening = "\\begin{questions}\n" * (not self.in_questions)
        self.in_questions = True
        return f"{opening}\\problem{{{text}}}"

    def paragraph(self, paragraph: d.Paragraph) -> str:
        text = _wrapped(self.text(paragraph.text))
        if not is_centred(paragraph):
            if self.right_to_left == self.document_right_to_left:
                return text
            return _environment("otherlanguage", text, "{leftward}" if self.right_to_left else "{english}")
        match list(self.parts(paragraph.text)):
            case [Math() as formula, *stop] if (
                measures.width(formula) < self.width and len(stop) == len(d.plain(stop)) < 2
            ):
                return _wrapped(rf"\[ {_TEX.row(formula)}{self.text(stop)} \]")
        return _environment("center", text)

    def bullets(self, bullets: d.Bullets) -> str:
        items = [self._inner(item, indent=25) for item in bullets.items]
        if self._depth >= _DEEPEST_LIST or not items:  # LaTeX has no deeper lists
            return "\n\n".join(f"-- {item}" for item in items)
        body = "\n".join(f"\\item {item}" for item in items)
        if bullets.start is None:
            return _environment("itemize", body)
        return _environment("enumerate", body, f"[start={bullets.start}]" * (bullets.start != 1))

    def _caption_line(self, caption: Caption) -> str:
        star = "*" * (not caption.number)
        return _wrapped(rf"\captionof{star}{{{caption.kind.lower()}}}{{{self.text(caption.text)}}}")

    def grid(self, grid: TableLayout, caption: Caption | None) -> str:
        def cell(place: CellPosition) -> str:
            with self.within(self.width if grid.natural else grid.width(place)):
                if place.blank and grid.style == "form":
                    entry = self._entry(place.blank, self.width, grid.least_height(place.row) - 4)
                    return rf"\written{{{entry}}}" if entry else ""
                return self.text(d.Strong(place.text) if place.row < grid.heads and place.text else place.text)

        long = not grid.short and not self._depth
        name, columns, rows = tables.tabular(grid, cell, long)
        title = [self._caption_line(caption)] if caption else []
        body = "\n".join([*title, *[r"\centering"] * grid.centred, _environment(name, rows, columns)])
        return _environment("longtabled" if long else "tabled", body, f"{{{grid.size:.1f}}}{{{grid.padding:.1f}pt}}")

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        drawn, names = self.rendering.drawn(figure)
        parts = []
        for sheet, name in zip(drawn.sheets, names, strict=True):
            self.rendering.warnings += typesetting.glyph_warnings(sheet.body)
            parts.append(self._graphic(f"{name.removesuffix('.svg')}.pdf", sheet, measures.printed(sheet)[0]))
        parts[-1] += f"\n{self._caption_line(caption)}"
        return "\n\n".join(_environment("plate", part) for part in parts)

    def listing(self, listing: d.Listing) -> str:
        typed = printable(listing.code).expandtabs(4).split("\n")
        cut = (line[i : i + _LISTING_WIDTH] for line in typed for i in range(0, len(line) or 1, _LISTING_WIDTH))
        code = "\n".join(escaped(line).replace("{[}", "[").replace("{]}", "]").replace("~", " ") for line in cut)
        return f"{{\\scriptsize\\begin{{alltt}}\n{code}\n\\end{{alltt}}}}"

    def quote(self, quote: d.Quote) -> str:
        body = self._inner(quote.blocks, indent=10)
        return _environment("prompt", body) if body and self._depth < _DEEPEST_LIST else body

    def result(self, result: d.Result) -> str:
        self.has_answers = True
        return _environment("solution", self._inner(result.blocks, indent=20))

    def room(self, room: d.Room) -> str:
        height = f"{room.lines * measures.WRITING_LINE}pt"
        if room.blocks:
            self.has_answers = True
            return _environment("working", self._inner(room.blocks, indent=10), f"{{{height}}}")
        return rf"\fillwithlines{{{height}}}" if room.name else rf"\room{{{height}}}"

    def pagebreak(self, pagebreak: d.PageBreak) -> str:
        return "" if self._depth else r"\newpage"
