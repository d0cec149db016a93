"""Word, with real styles, numbered captions and native equations."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from typing import Any

from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.shared import Pt

from renderers import document as d
from renderers import typesetting
from renderers.figures.canvas import PAGE_WIDTH, text_width
from renderers.maths import Math
from renderers.press import Press
from renderers.writers.base import Caption, Writer
from renderers.writers.formulas import office
from renderers.writers.word_styles import blank, element

_SIDES = {"l": WD_ALIGN_PARAGRAPH.LEFT, "c": WD_ALIGN_PARAGRAPH.CENTER, "r": WD_ALIGN_PARAGRAPH.RIGHT}
_SHORT_TABLE = 10
"""A table of so many rows is kept on one page."""


def write(document: d.Document, press: Press) -> bytes:
    writer = WordWriter(press)
    file, saved = writer.file, BytesIO()
    properties = file.core_properties
    properties.title, properties.author, properties.comments = document.title[:255], "", ""
    writer.add(document.title, "Title")
    if document.subtitle:
        writer.add(document.subtitle, "Subtitle")
    writer.blocks(document.blocks)
    footer = file.sections[0].footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(_field("PAGE", 1))
    file.save(saved)
    return saved.getvalue()


def _field(instruction: str, value: int, properties: str = "") -> Any:
    return element(f'<w:fldSimple w:instr="{instruction}"><w:r>{properties}<w:t>{value}</w:t></w:r></w:fldSimple>')


def _width(text: d.Text) -> float:
    return sum(
        5.6 * len(part.text) if isinstance(part, d.Code) else text_width(d.plain(part), 11) for part in d.inlines(text)
    )


def _widths(table: d.Table) -> list[float]:
    """In points. A column gets the room that it wants or, if that is too much, a fair share of what is left."""
    columns = zip(table.head, *table.rows, strict=True)
    wanted = [max(map(_width, column)) + 14 for column in columns]
    if table.form:
        wanted[1:] = [PAGE_WIDTH] * len(wanted[1:])
    room = float(PAGE_WIDTH)
    for done, i in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        wanted[i] = min(wanted[i], room / (len(wanted) - done))
        room -= wanted[i]
    return wanted


class WordWriter(Writer[None]):
    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self.file = blank(press.style.paper)
        self._ids = {style.name: style.style_id for style in self.file.styles}  # a look-up by name is slow
        self._style, self._list_depth = "Normal", 0
        self._marker: int | None = None
        """The numbering of the list item that the next paragraph starts."""

    def add(self, text: d.Text, style: str, paragraph: Any = None) -> Any:
        paragraph = paragraph or self.file.add_paragraph()
        paragraph._p.style = self._ids[style]
        self._fill(paragraph, text)
        return paragraph

    def _fill(self, paragraph: Any, text: d.Text, looks: frozenset[type] = frozenset()) -> None:
        for part in d.inlines(text):
            match part:
                case str():
                    run = paragraph.add_run(part)
                    run.bold, run.italic = d.Strong in looks or None, d.Emphasis in looks or None
                    if looks & {d.Code, d.Link}:
                        run._r.style = "Code" if d.Code in looks else "Hyperlink"
                case Math():
                    for piece in office.pieces(part):
                        if isinstance(piece, str):
                            self._fill(paragraph, piece, looks)
                        else:
                            paragraph._p.append(element(office.markup(piece)))
                case d.Link():
                    before, link = len(paragraph._p), element("<w:hyperlink/>")
                    link.set(qn("r:id"), self.file.part.relate_to(part.target, RELATIONSHIP_TYPE.HYPERLINK, True))
                    self._fill(paragraph, part.text, looks | {d.Link})
                    link.extend(paragraph._p[before:])
                    paragraph._p.append(link)
                case _:
                    self._fill(paragraph, part.text, looks | {type(part)})

    def heading(self, heading: d.Heading) -> None:
        self.add(heading.text, f"Heading {min(heading.level, 5)}")

    def paragraph(self, paragraph: d.Paragraph) -> None:
        written = self.add(paragraph.text, self._style)
        written.paragraph_format.keep_with_next = paragraph.lead or None
        if self._list_depth:
            written.paragraph_format.left_indent = Pt(18 + 20 * self._list_depth)  # past the numbering's own tab
        if self._marker is not None:
            numbering = written._p.get_or_add_pPr().get_or_add_numPr()
            numbering.get_or_add_ilvl().val, numbering.get_or_add_numId().val = 0, self._marker
            written.paragraph_format.first_line_indent, self._marker = Pt(-20), None

    def bullets(self, bullets: d.Bullets) -> None:
        definitions = self.file.part.numbering_part.element
        model = self.file.styles["List Bullet" if bullets.start is None else "List Number"].element.pPr.numPr
        numbering = definitions.add_num(definitions.num_having_numId(model.numId.val).abstractNumId.val)
        if bullets.start is not None:
            numbering.add_lvlOverride(0).add_startOverride(bullets.start)
        self._list_depth += 1
        for item in bullets.items:
            self._marker = numbering.numId
            self.blocks(item)
        self._list_depth, self._marker = self._list_depth - 1, None

    def _add_caption(self, caption: Caption) -> Any:
        paragraph = self.add(d.Strong(f"{caption.kind} "), "Caption")
        paragraph._p.append(_field(f"SEQ {caption.kind}", caption.number, "<w:rPr><w:b/></w:rPr>"))
        self._fill(paragraph, [d.Strong("."), " ", caption.text])
        return paragraph

    def table(self, table: d.Table, caption: Caption | None) -> None:
        if caption:
            self._add_caption(caption).paragraph_format.keep_with_next = True
        widths = [Pt(width) for width in _widths(table)]
        written = self.file.add_table(0, len(widths), "Form Table" if table.form else "Ruled Table")
        written.autofit = False
        for column, width in zip(written.columns, widths, strict=True):
            column.width = width
        rows: Sequence[Sequence[d.Text]] = [table.head, *table.rows]
        for i, cells in enumerate(rows):
            row = written.add_row()
            flags = ["<w:cantSplit/>", "<w:tblHeader/>"] if i == 0 else ["<w:cantSplit/>"]
            row._tr.get_or_add_trPr().extend(map(element, flags))
            if table.form and i:
                row.height = Pt(30)
            stays = i == 0 or i < len(table.rows) <= _SHORT_TABLE
            for cell, text, side in zip(row.cells, cells, table.alignment(), strict=True):
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.CENTER
                layout = self.add(text, "Table Text", cell.paragraphs[0]).paragraph_format
                layout.alignment, layout.keep_with_next = _SIDES[side], stays or None
        gap = self.add("", "Table Text").paragraph_format  # Word would merge two tables that touch
        gap.line_spacing = Pt(4)

    def figure(self, figure: d.Figure, caption: Caption) -> None:
        for sheet, alt in zip(self.press.plate(figure)[0].sheets, figure.alts(), strict=False):
            self.press.warnings += typesetting.glyph_warnings(sheet.body)
            paragraph = self.add("", "Picture")
            picture = paragraph.add_run().add_picture(BytesIO(typesetting.png(sheet)), Pt(sheet.on_page[0]))
            picture._inline.docPr.set("descr", alt)
        paragraph.paragraph_format.keep_with_next = True
        self._add_caption(caption).alignment = WD_ALIGN_PARAGRAPH.CENTER

    def listing(self, listing: d.Listing) -> None:
        self.add(listing.code, "Listing")

    def quote(self, quote: d.Quote) -> None:
        self._inside("Quote", quote.blocks)

    def result(self, result: d.Result) -> None:
        self._inside("Answer", [d.Paragraph(d.Strong("Answer"), lead=True), *result.blocks])

    def _inside(self, style: str, blocks: Iterable[d.Block]) -> None:
        before, self._style = self._style, style
        self.blocks(blocks)
        self._style = before
