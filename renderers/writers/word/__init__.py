"""Word, with real styles, numbered captions and native equations."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from renderers import document as d
from renderers import typesetting
from renderers.document.phrases import words
from renderers.maths import Math
from renderers.render_context import RenderContext
from renderers.writers.base import Caption, is_centred, page_numbers, printable
from renderers.writers.formulas import office
from renderers.writers.layout import measures
from renderers.writers.layout.positions import CellPosition
from renderers.writers.layout.tables import TableLayout
from renderers.writers.paged import GUTTER, SHORT, PagedWriter, unbroken
from renderers.writers.word import xml
from renderers.writers.word.text import WordText
from renderers.writers.word.xml import PEN, RunStyle, cell, gap, paragraph, row, twips

_SIDES = {"l": "left", "c": "center", "r": "right"}
_CENTRED = '<w:jc w:val="center"/>'
_FIELDS = {"{page}": "PAGE", "{pages}": "NUMPAGES"}
_NEW_PAGE = "<!--new page-->"
_FORMULAS = 1.4
"""LibreOffice sets every equation at 12 pt, whatever the size of the text."""
_LIST_INDENT = 20


def write(document: d.Document, rendering: RenderContext) -> bytes:
    writer = WordWriter(rendering, document.language)
    file = writer.file
    centred = _CENTRED * document.exam
    blocks = [writer.line(document.title, "Title", centred)]
    if document.subtitle:
        blocks.append(writer.line(document.subtitle, "Subtitle", centred))
    first, *later = "".join(blocks + writer.body(document)).split(_NEW_PAGE)
    file.element.body[:0] = xml.elements(first + "".join(map(xml.on_new_page, later)))
    numbers = (
        xml.field(_FIELDS[piece], 1, RunStyle()) if piece in _FIELDS else writer.text(piece)
        for piece in page_numbers(document.exam)
    )
    section = file.sections[0]
    section.footer._element[:] = xml.elements(paragraph("".join(numbers), "Footer", writer.turned + _CENTRED))
    if document.exam:
        running = " · ".join(filter(None, [document.title, document.corner]))
        section.header._element[:] = xml.elements(writer.line(running, "Header"))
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


class WordWriter(WordText, PagedWriter):
    def __init__(self, rendering: RenderContext, language: str) -> None:
        super().__init__(rendering, language)
        self._style = "Normal"
        self._indent = 0
        self._marker: int | None = None
        """The numbering of the list item that the next paragraph starts."""

    @property
    def turned(self) -> str:
        return "<w:bidi/>" * self.leftward

    def line(self, text: d.Text, style: str, layout: str = "") -> str:
        with self.directed(text):
            return paragraph(self.text(text), style, self.turned + layout)

    def _inner(self, blocks: Iterable[d.Block], style: str, indent: float = 0) -> str:
        before = self._style
        self._style = style
        with self.within(self.width - indent):
            written = "".join(self.blocks(blocks))
        self._style = before
        return written

    def kept(self, run: Sequence[d.Block]) -> list[str]:
        return [xml.kept(piece) for block in run[:-1] for piece in self.block(block)] + self.block(run[-1])

    def together(self, together: d.Together) -> str:
        return xml.kept("".join(self.blocks(together.blocks)), with_next=False)

    def columns(self, columns: Sequence[tuple[list[str], float]]) -> str:
        widths = [width + GUTTER for _, width in columns[:-1]] + [columns[-1][1]]
        cells = (
            cell(xml.unkept("".join(blocks)) or gap(1), width)
            for (blocks, _), width in zip(columns, widths, strict=True)
        )
        return xml.table([row(cells)], widths, "BareTable", 0, leftward=self.leftward) + gap(2)

    def heading(self, heading: d.Heading) -> str:
        return paragraph(self.text(heading.text), f"Heading{min(heading.level, 5)}", self.turned)

    def paragraph(self, block: d.Paragraph) -> str:
        marker = indent = ""
        if self._indent:
            hanging = f' w:hanging="{twips(_LIST_INDENT)}"' * (self._marker is not None)
            indent = f'<w:ind w:left="{twips(18 + self._indent)}"{hanging}/>'  # past the numbering's own tab
        if self._marker is not None:
            marker = f'<w:numPr><w:ilvl w:val="0"/><w:numId w:val="{self._marker}"/></w:numPr>'
            self._marker = None
        match list(self.parts(block.text)):
            case [Math(display=True) as formula] if measures.width(formula) < 0.9 * self.width:
                runs = f"<m:oMathPara>{printable(office.markup(formula, self.looks.in_formula()))}</m:oMathPara>"
            case _:
                runs = self.text(block.text)
        return paragraph(runs, self._style, marker + self.turned + indent + _CENTRED * is_centred(block))

    def bullets(self, bullets: d.Bullets) -> str:
        definitions = self.file.part.numbering_part.element
        model = self.file.styles["List Bullet" if bullets.start is None else "List Number"].element.pPr.numPr
        numbering = definitions.add_num(definitions.num_having_numId(model.numId.val).abstractNumId.val)
        if bullets.start is not None:
            numbering.add_lvlOverride(0).add_startOverride(bullets.start)
        self._indent += _LIST_INDENT
        written = ""
        for item in bullets.items:
            self._marker = numbering.numId
            written += self._inner(item, "ListText" if self._style == "Normal" else self._style, 2 * _LIST_INDENT)
        self._indent -= _LIST_INDENT
        self._marker = None
        return written

    def _caption_line(self, caption: Caption, layout: str = "") -> str:
        bold = RunStyle(bold=True)
        number = xml.field(f"SEQ {caption.kind}", caption.number or 0, bold)
        runs = self.text(f"{caption.word} ", bold) + number + self.text([d.Strong("."), " ", caption.text])
        return paragraph(runs if caption.number else self.text(caption.text), "Caption", self.turned + layout)

    def grid(self, grid: TableLayout, caption: Caption | None) -> str:
        grid = replace(grid, formulas=_FORMULAS)
        rows = []
        for y, places in enumerate(grid.rows):
            written = row((self._cell(grid, place, y) for place in places), grid.least_height(y), y < grid.heads)
            rows.append(xml.kept(written) if grid.short or y <= grid.heads else written)
        title = xml.kept(self._caption_line(caption)) if caption else ""
        style = f"{grid.style.title()}Table"
        indent = (self.width - sum(grid.widths)) / 2 if grid.centred else -grid.padding * (grid.style == "bare")
        return title + xml.table(rows, grid.widths, style, grid.padding, indent, self.leftward) + gap(7)

    def _cell(self, grid: TableLayout, place: CellPosition, y: int) -> str:
        width = grid.width(place)
        heading = y < grid.heads
        looks = replace(self.looks, bold=heading, size=grid.size + 0.5 if grid.size != measures.TABLE_SIZE else 0)
        layout = ""
        borders = ""
        with self.within(width):
            if y > place.row:
                runs = ""
            elif not place.blank:
                runs = self.text(place.text, looks)
                runs += xml.run("\u200b", looks) * runs.endswith("</m:oMath>")  # or Word would centre it
            elif grid.style == "form":
                runs = self.written(place.blank, width, grid.least_height(y) - 6)
            else:
                line = min(measures.BLANK_WIDTHS[place.blank.size], width)
                runs = self.written(place.blank, line, measures.WRITING_LINE - 4)
                layout = f'{_rule("pBdr", "565F6E")}{self.turned}<w:ind w:right="{twips(width - line)}"/>'
        if heading and grid.style == "ruled" and (place.row + place.rows == grid.heads or d.plain(place.text)):
            borders = _rule("tcBorders", "1C2230", 8 if place.row + place.rows == grid.heads else 4)
        properties = (
            f'<w:gridSpan w:val="{place.columns}"/>' * (place.columns > 1)
            + f'<w:vMerge w:val="{"restart" if y == place.row else "continue"}"/>' * (place.rows > 1)
            + borders
            + '<w:shd w:val="clear" w:color="auto" w:fill="F3F3F3"/>' * (heading and grid.style == "form")
            + f'<w:vAlign w:val="{_level(grid, y)}"/>'
        )
        layout = f'{layout or self.turned}<w:jc w:val="{_SIDES[grid.side(place)]}"/>'
        return cell(paragraph(runs, "TableText", layout), width + 2 * grid.padding, properties)

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        written = []
        for sheet, alt in zip(self.rendering.drawn(figure)[0].sheets, figure.alts(), strict=False):
            self.rendering.warnings += typesetting.glyph_warnings(sheet.body)
            written.append(paragraph(self.picture(sheet, measures.printed(sheet), alt), "Picture"))
        return "".join(written[:-1]) + xml.kept(written[-1]) + self._caption_line(caption, _CENTRED)

    def listing(self, listing: d.Listing) -> str:
        lines = printable(listing.code).expandtabs(4).split("\n")
        return paragraph("<w:r><w:br/></w:r>".join(xml.run(line, RunStyle()) for line in lines), "Listing")

    def quote(self, quote: d.Quote) -> str:
        return self._inner(quote.blocks, "Quote", indent=10)

    def result(self, result: d.Result) -> str:
        """In a table of one cell, which can hold tables and lists as a shaded paragraph cannot."""
        label = d.Paragraph(d.Strong(words("Answer")))
        body = xml.unkept(self._inner([label, *result.blocks], "Answer", indent=16))
        whole = self.height([result]) < SHORT
        return xml.table([row([cell(body, self.width)], whole=whole)], [self.width], "AnswerTable", 8) + gap(7)

    def room(self, room: d.Room) -> str:
        height = room.lines * measures.WRITING_LINE
        short = self.height([room]) < unbroken(room)
        if room.blocks:
            before = self.looks
            self.looks = RunStyle(colour=PEN)
            body = xml.unkept(self._inner(room.blocks, self._style, indent=16))
            self.looks = before
            rows = [row([cell(body or gap(1), self.width)], height, whole=short)]
        else:
            rule = _rule("tcBorders", "B4BBC7") * bool(room.name)
            line = row([cell(gap(1), self.width, rule)], measures.WRITING_LINE - 0.5 * bool(rule))
            rows = [xml.kept(line) if short else line] * room.lines
        style = "WrittenTable" if room.blocks else "BareTable"
        return xml.table(rows, [self.width], style, 8) + gap(5) if rows else ""

    def pagebreak(self, pagebreak: d.PageBreak) -> str:
        return _NEW_PAGE


def _level(grid: TableLayout, y: int) -> str:
    """Where the text of a row's cells stands in its height."""
    if y < grid.heads or (grid.style == "bare" and grid.least_height(y)):
        return "bottom"
    wraps = any(measures.width(place.text, grid.size) > grid.width(place) + 1 for place in grid.rows[y])
    return "top" if wraps and grid.style != "form" else "center"


def _rule(borders: str, colour: str, eighths: int = 4) -> str:
    """A line under a paragraph or a cell."""
    return f'<w:{borders}><w:bottom w:val="single" w:sz="{eighths}" w:color="{colour}"/></w:{borders}>'
