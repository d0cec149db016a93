"""Word, with real styles, numbered captions and native equations."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from docx.oxml.ns import qn

from renderers import document as d
from renderers import typesetting
from renderers.document.phrases import words
from renderers.maths import Math
from renderers.render_context import RenderContext
from renderers.writers.base import Caption, is_centred, page_numbers, printable
from renderers.writers.layout import measures
from renderers.writers.layout.positions import CellPosition
from renderers.writers.layout.tables import TableLayout
from renderers.writers.paged import GUTTER, SHORT, PagedWriter, unbroken_height
from renderers.writers.word import equations, xml
from renderers.writers.word.text import WordText
from renderers.writers.word.xml import ENTRY_COLOUR, RunStyle, Xml, border, cell, gap, joined, paragraph, row, twips, w

_FIELDS = {"{page}": "PAGE", "{pages}": "NUMPAGES"}
_FORMULAS = 1.4
"""LibreOffice sets every equation at 12 pt, whatever the size of the text."""
_LIST_INDENT = 20


def write(document: d.Document, rendering: RenderContext) -> bytes:
    writer = WordWriter(rendering, document.language)
    file = writer.file
    title = writer.line(document.title, "Title", document.exam)
    subtitle = writer.line(document.subtitle, "Subtitle", document.exam) if document.subtitle else ()
    file.element.body[:0] = title + subtitle + joined(writer.body(document))
    xml.place_page_breaks(file.element.body)
    numbers = (
        xml.field(_FIELDS[piece], 1, RunStyle()) if piece in _FIELDS else writer.text(piece)
        for piece in page_numbers(document.exam)
    )
    section = file.sections[0]
    section.footer._element[:] = paragraph(joined(numbers), "Footer", writer.layout(centred=True))
    if document.exam:
        running = " · ".join(filter(None, [document.title, document.corner]))
        section.header._element[:] = writer.line(running, "Header")
    file.core_properties.title = printable(document.title)[:255]
    return _saved(file)


def _saved(file: Any) -> bytes:
    """The same bytes on every run, which the times in a zip file would prevent."""
    timed = BytesIO()
    timeless = BytesIO()
    file.save(timed)
    with ZipFile(timed) as source, ZipFile(timeless, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return timeless.getvalue()


class WordWriter(WordText, PagedWriter[Xml]):
    joined = staticmethod(joined)

    def __init__(self, rendering: RenderContext, language: str) -> None:
        super().__init__(rendering, language)
        self._style = "Normal"
        self._indent = 0
        self._marker: int | None = None
        """The numbering of the list item that the next paragraph starts."""

    def layout(self, indent: Xml = (), centred: bool = False) -> Xml:
        """A paragraph's direction, indent and alignment."""
        return (w("bidi") if self.right_to_left else ()) + indent + (w("jc", val="center") if centred else ())

    def line(self, text: d.Text, style: str, centred: bool = False) -> Xml:
        with self.directed(text):
            return paragraph(self.text(text), style, self.layout(centred=centred))

    def _inner(self, blocks: Iterable[d.Block], style: str, indent: float = 0) -> Xml:
        with self.setting(_style=style), self.within(self.width - indent):
            return joined(self.blocks(blocks))

    def kept(self, run: Sequence[d.Block]) -> list[Xml]:
        return [xml.kept(piece) for block in run[:-1] for piece in self.block(block)] + self.block(run[-1])

    def together(self, together: d.Together) -> Xml:
        return xml.kept(joined(self.blocks(together.blocks)), with_next=False)

    def columns(self, columns: Sequence[tuple[list[Xml], float]]) -> Xml:
        widths = [width + GUTTER for _, width in columns[:-1]] + [columns[-1][1]]
        bodies = (xml.unkept(joined(blocks)) or gap(1) for blocks, _ in columns)
        cells = map(cell, bodies, widths)
        return xml.table([row(cells)], widths, "BareTable", 0, right_to_left=self.right_to_left) + gap(2)

    def heading(self, heading: d.Heading) -> Xml:
        return paragraph(self.text(heading.text), f"Heading{min(heading.level, 5)}", self.layout())

    def paragraph(self, block: d.Paragraph) -> Xml:
        marker: Xml = ()
        hanging = {}
        if self._marker is not None:
            marker = w("numPr", w("ilvl", val=0), w("numId", val=self._marker))
            hanging = {"hanging": twips(_LIST_INDENT)}
            self._marker = None
        indent = w("ind", left=twips(18 + self._indent), **hanging) if self._indent else ()  # past the numbering's tab
        match list(self.parts(block.text)):
            case [Math(display=True) as formula] if measures.width(formula) < 0.9 * self.width:
                runs = xml.m("oMathPara", equations.equation(formula, self.looks))
            case _:
                runs = self.text(block.text)
        return paragraph(runs, self._style, marker, self.layout(indent, is_centred(block)))

    def bullets(self, bullets: d.Bullets) -> Xml:
        definitions = self.file.part.numbering_part.element
        model = self.file.styles["List Bullet" if bullets.start is None else "List Number"].element.pPr.numPr
        numbering = definitions.add_num(definitions.num_having_numId(model.numId.val).abstractNumId.val)
        if bullets.start is not None:
            numbering.add_lvlOverride(0).add_startOverride(bullets.start)
        style = "ListText" if self._style == "Normal" else self._style
        written: Xml = ()
        for item in bullets.items:
            with self.setting(_marker=numbering.numId, _indent=self._indent + _LIST_INDENT):
                written += self._inner(item, style, 2 * _LIST_INDENT)
        self._marker = None
        return written

    def _caption_line(self, caption: Caption, centred: bool = False) -> Xml:
        bold = RunStyle(bold=True)
        number = xml.field(f"SEQ {caption.kind}", caption.number or 0, bold)
        runs = self.text(f"{words(caption.kind)} ", bold) + number + self.text([d.Strong("."), " ", caption.text])
        runs = runs if caption.number else self.text(caption.text)
        return paragraph(runs, "Caption", self.layout(centred=centred))

    def grid(self, grid: TableLayout, caption: Caption | None) -> Xml:
        grid = replace(grid, formulas=_FORMULAS)
        rows = []
        for y, places in enumerate(grid.rows):
            written = row((self._cell(grid, place, y) for place in places), grid.least_height(y), y < grid.heads)
            rows.append(xml.kept(written) if grid.short or y <= grid.heads else written)
        title = xml.kept(self._caption_line(caption)) if caption else ()
        style = f"{grid.style.title()}Table"
        indent = (self.width - sum(grid.widths)) / 2 if grid.centred else -grid.padding * (grid.style == "bare")
        return title + xml.table(rows, grid.widths, style, grid.padding, indent, self.right_to_left) + gap(7)

    def _cell(self, grid: TableLayout, place: CellPosition, y: int) -> Xml:
        width = grid.width(place)
        heading = y < grid.heads
        looks = replace(self.looks, bold=heading, size=grid.size + 0.5 if grid.size != measures.TABLE_SIZE else 0)
        layout = self.layout()
        borders: Xml = ()
        runs: Xml
        with self.within(width):
            if y > place.row:
                runs = ()
            elif not place.blank:
                runs = self.text(place.text, looks)
                if runs and runs[-1].tag == qn("m:oMath"):
                    runs += xml.run("\u200b", looks)  # or Word would centre it
            elif grid.style == "form":
                runs = self.written(place.blank, width, grid.least_height(y) - 6)
            else:
                line = min(measures.BLANK_WIDTHS[place.blank.size], width)
                runs = self.written(place.blank, line, measures.WRITING_LINE - 4)
                layout = w("pBdr", border("bottom", "565F6E")) + self.layout(w("ind", right=twips(width - line)))
        if heading and grid.style == "ruled" and (place.row + place.rows == grid.heads or d.plain(place.text)):
            borders = w("tcBorders", border("bottom", "1C2230", 8 if place.row + place.rows == grid.heads else 4))
        properties = (
            (w("gridSpan", val=place.columns) if place.columns > 1 else ())
            + (w("vMerge", val="restart" if y == place.row else "continue") if place.rows > 1 else ())
            + borders
            + (xml.shading("F3F3F3") if heading and grid.style == "form" else ())
            + w("vAlign", val=_vertical_alignment(grid, y))
        )
        body = paragraph(runs, "TableText", layout, w("jc", val=equations.SIDES[grid.side(place)]))
        return cell(body, width + 2 * grid.padding, properties)

    def figure(self, figure: d.Figure, caption: Caption) -> Xml:
        written = []
        for sheet, alt in zip(self.rendering.drawn(figure)[0].sheets, figure.alts(), strict=False):
            self.rendering.warnings += typesetting.glyph_warnings(sheet.body)
            written.append(paragraph(self.picture(sheet, measures.printed(sheet), alt), "Picture"))
        return joined(written[:-1]) + xml.kept(written[-1]) + self._caption_line(caption, centred=True)

    def listing(self, listing: d.Listing) -> Xml:
        lines = printable(listing.code).expandtabs(4).split("\n")
        runs = joined(w("r", w("br")) * bool(i) + xml.run(line, RunStyle()) for i, line in enumerate(lines))
        return paragraph(runs, "Listing")

    def quote(self, quote: d.Quote) -> Xml:
        return self._inner(quote.blocks, "Quote", indent=10)

    def result(self, result: d.Result) -> Xml:
        """In a table of one cell, which can hold tables and lists as a shaded paragraph cannot."""
        label = d.Paragraph(d.Strong(words("Answer")))
        body = xml.unkept(self._inner([label, *result.blocks], "Answer", indent=16))
        whole = self.height([result]) < SHORT
        return xml.table([row([cell(body, self.width)], whole=whole)], [self.width], "AnswerTable", 8) + gap(7)

    def room(self, room: d.Room) -> Xml:
        height = room.lines * measures.WRITING_LINE
        short = self.height([room]) < unbroken_height(room)
        if room.blocks:
            with self.setting(looks=RunStyle(colour=ENTRY_COLOUR)):
                body = xml.unkept(self._inner(room.blocks, self._style, indent=16))
            rows = [row([cell(body or gap(1), self.width)], height, whole=short)]
        else:
            rows = [self._writing_line(bool(room.name), short) for _ in range(room.lines)]
        style = "WrittenTable" if room.blocks else "BareTable"
        return xml.table(rows, [self.width], style, 8) + gap(5) if rows else ()

    def _writing_line(self, ruled: bool, kept: bool) -> Xml:
        rule = w("tcBorders", border("bottom", "B4BBC7")) * ruled
        line = row([cell(gap(1), self.width, rule)], measures.WRITING_LINE - 0.5 * ruled)
        return xml.kept(line) if kept else line

    def pagebreak(self, pagebreak: d.PageBreak) -> Xml:
        return w("pageBreakBefore")


def _vertical_alignment(grid: TableLayout, y: int) -> str:
    if y < grid.heads or (grid.style == "bare" and grid.least_height(y)):
        return "bottom"
    wraps = any(measures.width(place.text, grid.size) > grid.width(place) + 1 for place in grid.rows[y])
    return "top" if wraps and grid.style != "form" else "center"
