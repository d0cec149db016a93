"""PDF, through Typst. Every piece of the source is a code expression, so no text is ever read as markup."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from renderers import document as d
from renderers import template, typesetting
from renderers.document.phrases import words
from renderers.figures.canvas import Drawing
from renderers.maths.tree import Math, height_in_lines, length, lines
from renderers.render_context import RenderContext
from renderers.typesetting import TypstSource, breakable, literal
from renderers.writers.base import Caption, is_centred, page_numbers, printable
from renderers.writers.formulas import typst
from renderers.writers.layout import measures
from renderers.writers.layout.positions import CellPosition
from renderers.writers.layout.tables import TableLayout
from renderers.writers.paged import GUTTER, SHORT, PagedWriter, unbroken_height

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_SIDES = {"l": "start", "c": "center", "r": "end"}
_WIDEST_GAP = 150
_MOST_FLOATED = 6
_SURELY_FITS = 500
"""An estimated height that is still less than a page if the estimate is a quarter short."""
_COUNTERS = {"{page}": "context counter(page).get().first()", "{pages}": "context counter(page).final().first()"}


def write(document: d.Document, rendering: RenderContext) -> bytes:
    writer = PdfWriter(rendering, document.language)
    parts = [replace(document, blocks=blocks) for blocks in writer.in_parts(document)]
    if len(parts) == 1:
        return _typeset(parts[0], writer)
    from renderers.writers.pdf.joining import joined

    typeset: list[bytes] = []
    for part in parts:
        typeset.append(_typeset(part, writer, titled=not typeset, margins=False))
        typesetting.forget_layouts()
    return joined(typeset, lambda pages: _margins(document, writer, pages))


def _typeset(document: d.Document, writer: "PdfWriter", **flags: bool) -> bytes:
    floats = writer.floats
    source = source_of(document, writer, **flags)
    return typesetting.pdf(source.given(floated=_floated(source)) if writer.floats > floats else source)


def _margins(document: d.Document, writer: "PdfWriter", pages: int) -> bytes:
    empty = source_of(replace(document, blocks=()), writer, titled=False)
    blank = "#pagebreak()".join(["#block()"] * pages)  # a page with nothing at all would not get the font
    return typesetting.pdf(replace(empty, body=empty.body + blank))


def fitted_heights(document: d.Document, rendering: RenderContext) -> list[float]:
    """What its `Fitted` blocks take, which the typesetting of another variant starts from."""
    writer = PdfWriter(rendering, document.language)
    return typesetting.query(source_of(document, writer), "<fitted>")


def source_of(document: d.Document, writer: "PdfWriter", **flags: bool) -> TypstSource:
    rendering = writer.rendering
    body = "\n".join(f"#{block}" for block in writer.body(document))
    language = re.match(r"[A-Za-z]{2,3}\b", document.language)
    settings = {
        "name": literal(printable(document.title)),
        "title": writer.line(document.title),
        "subtitle": writer.line(document.subtitle),
        "corner": writer.line(document.corner),
        "paper": literal(_PAPERS[rendering.style.paper]),
        "language": literal(language[0].lower() if language else "en"),
        "direction": "rtl" if writer.document_right_to_left else "ltr",
        "exam": _flag(document.exam),
        "numbers": _sequence(_COUNTERS.get(piece) or literal(piece) for piece in page_numbers(document.exam)),
        **{name: _flag(value) for name, value in flags.items()},
    }
    page = ", ".join(f"{name}: {value}" for name, value in settings.items())
    rendering.warnings += typesetting.glyph_warnings(page + body + "".join(writer.stored))
    data = {"floated": [], **{f"stored-{number}": blocks for number, blocks in enumerate(writer.stored)}}
    return TypstSource(writer.definitions(), f"#show: page-of.with({page})\n{body}", writer.images, data)


def _floated(source: TypstSource) -> list[int]:
    """The figures that would leave a gap behind. Each that floats moves all later ones, so they are found in turn."""
    floated: list[int] = []
    while len(floated) < _MOST_FLOATED:
        places = typesetting.query(source.given(floated=floated), "<place>")
        pages = {number: page for number, page, free in places if free is None}
        gaps = [number for number, page, free in places if (free or 0) > _WIDEST_GAP and page < pages[number]]
        if not (later := [number for number in gaps if number > max(floated, default=0)]):
            break
        floated.append(later[0])
    return floated


def _array(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"


def _sequence(parts: Iterable[str]) -> str:
    return f"[{''.join(f'#{part};' for part in parts)}]"


def _flag(value: bool) -> str:
    return str(value).lower()


def _paragraph(written: str) -> str:
    """Lines stand further apart if fractions in them might touch."""
    return "airy" if written.count("#ratio(") > 1 else "par"


def _points(length: float) -> str:
    return f"{length:.1f}pt"


class PdfWriter(PagedWriter[str]):
    joined = staticmethod("\n".join)

    def __init__(self, rendering: RenderContext, language: str) -> None:
        super().__init__(rendering, language)
        self.images: list[d.Image] = []
        self._heights_to_fit = iter(rendering.heights)
        self.stored: list[str] = []
        self.floats = 0
        """How many figures may float."""

    def definitions(self) -> str:
        """The Typst functions that the written blocks call."""
        return template("page.typ")

    def text(self, text: d.Text) -> str:
        return _sequence(map(self._inline, self.parts(text)))

    def line(self, text: d.Text) -> str:
        """Text with a direction of its own."""
        with self.directed(text):
            return self._turned(self.text(text))

    def _turned(self, written: str) -> str:
        if self.right_to_left == self.document_right_to_left:
            return written
        return f"text(dir: {'rtl' if self.right_to_left else 'ltr'}, {written})"

    def _inline(self, part: d.Inline) -> str:
        match part:
            case str():
                return breakable(part)
            case Math():
                pieces = [printable(piece) for piece in typst.markup(part, measures.digits_in(self.width))]
                return _sequence(['"\\u{2066}"', *pieces, '"\\u{2069}"'] if self.right_to_left else pieces)
            case d.Code():
                return f"{'box' * measures.is_short(part)}(raw({breakable(printable(part.text))}))"
            case d.Link():
                return f"link({literal(part.target[:7000])}, {self.text(part.text)})"
            case d.Blank():
                width = min(measures.BLANK_WIDTHS[part.size], self.width)
                return f"blank({_points(width)}, {self._written(part, width, measures.WRITING_LINE - 4)})"
            case d.Tick():
                return f"tick({_flag(part.several)}, {_flag(part.ticked)})"
            case d.Judged():
                return f"judged({literal(part.tone)}, {self.text(part.text)})"
            case d.LineBreak():
                return "linebreak()"
            case d.Image():
                self.images.append(part)
                return f"box({typesetting.picture(measures.fitted(part, self.width))})"
        return f"{'strong' if isinstance(part, d.Strong) else 'emph'}({self.text(part.text)})"

    def _written(self, blank: d.Blank, width: float, height: float) -> str:
        if not blank.text:
            return "none"
        with self.within(width):
            return f"written({measures.written_size(blank, width, height)}pt, {self.text(measures.entry(blank))})"

    def _inner(self, blocks: Iterable[d.Block], indent: float = 0) -> str:
        with self.within(self.width - indent):
            return _sequence(self.blocks(blocks))

    def kept(self, run: Sequence[d.Block]) -> list[str]:
        leading = [
            f"sticky({piece})" if not isinstance(block, d.Heading) else piece
            for block in run[:-1]
            for piece in self.block(block)
        ]
        return leading + self.block(run[-1])

    def floating(self, run: Sequence[d.Block]) -> list[str]:
        self.floats += 1
        *leading, figure = self.kept(run)
        return [f"floatable({self.floats}, {_points(self.height(run[:-1]))}, {_sequence(leading)}, {figure})"]

    def barrier(self) -> str:
        return "place.flush()"

    def together(self, together: d.Together) -> str:
        headed = _flag(any(isinstance(block, d.Heading) for block in together.blocks[:1]))
        if self.height(together.blocks) > _SURELY_FITS:
            return f"tall-together({headed}, {self._stored(together.blocks)})"
        return f"together({headed}, false, {self._inner(together.blocks)})"

    def fitted(self, fitted: d.Fitted) -> str:
        height = next(self._heights_to_fit, None)
        return f"fitted({'none' if height is None else f'{height}pt'}, {self._stored(fitted.blocks)})"

    def _stored(self, blocks: Iterable[d.Block]) -> int:
        """The number under which the template's `stored` finds these blocks."""
        self.stored.append(self._inner(blocks))
        return len(self.stored) - 1

    def columns(self, columns: Sequence[tuple[list[str], float]]) -> str:
        widths = _array(_points(width) for _, width in columns)
        return f"beside({widths}, {GUTTER}pt, {_array(_sequence(blocks) for blocks, _ in columns)})"

    def heading(self, heading: d.Heading) -> str:
        return self._turned(f"heading(level: {heading.level}, {self.text(heading.text)})")

    def paragraph(self, paragraph: d.Paragraph) -> str:
        written = self.text(paragraph.text)
        return self._turned(f"{'centred' if is_centred(paragraph) else _paragraph(written)}({written})")

    def bullets(self, bullets: d.Bullets) -> str:
        items = _array(self._inner(item, indent=22) for item in bullets.items)
        return f"list(..{items})" if bullets.start is None else f"enum(start: {bullets.start}, ..{items})"

    def table(self, grid: TableLayout, caption: Caption | None) -> str:
        return _sequence(self.grid(part, None if i else caption) for i, part in enumerate(grid.fitted()))

    def grid(self, grid: TableLayout, caption: Caption | None) -> str:
        rows = [[self._cell(grid, place) for place in grid.starting(y)] for y in range(len(grid.rows))]
        airy = any("#ratio(" in cell for row in rows for cell in row)
        settings = {
            "style": literal(grid.style),
            "long": _flag(not grid.short),
            "caption": self.text(caption.whole()) if caption else "none",
            "size": _points(grid.size),
            "padding": f"(x: {_points(grid.padding)}, y: {6.4 if airy else 5.6 if grid.has_ticks else 4.4}pt)",
            "columns": str(len(grid.align)) if grid.natural else _array(map(_points, grid.widths)),
            "sides": _array(_SIDES[side] for side in grid.align),
            "heads": str(grid.heads),
            "head": _array(cell for row in rows[: grid.heads] for cell in row),
            "cells": _array(cell for row in rows[grid.heads :] for cell in row),
        }
        table = f"tabled({', '.join(f'{name}: {value}' for name, value in settings.items())})"
        return f"align(center, {table})" if grid.centred else table

    def _cell(self, grid: TableLayout, place: CellPosition) -> str:
        width, height = grid.width(place), grid.least_height(place.row)
        with self.within(self.width if grid.natural else width):
            if place.blank and grid.style == "form":
                body = self._written(place.blank, width, height - 4)
            else:
                body = self._strut(grid, place) + self.text(place.text)
                body = f"strong({body})" if place.row < grid.heads else f"airy({body})" if "#ratio(" in body else body
        options = [f"colspan: {place.columns}"] * (place.columns > 1) + [f"rowspan: {place.rows}"] * (place.rows > 1)
        if grid.style == "bare" and height:
            options.append(f"align: {_SIDES[grid.side(place)]} + bottom")
        elif grid.side(place) != grid.align[place.column]:
            options.append(f"align: {_SIDES[grid.side(place)]} + horizon")
        if place.row + place.rows < grid.heads and d.plain(place.text):
            options.append("stroke: (bottom: 0.4pt + muted)")
        if height and grid.style == "form" and (place.blank or place is grid.starting(place.row)[0]):
            body = self._cell_to_write_in(grid, place, body)
            options.append(f"inset: (x: {_points(grid.padding)}, y: 0pt)")
        return f"table.cell({', '.join(options)}, {body})" if options else body

    def _cell_to_write_in(self, grid: TableLayout, place: CellPosition, body: str) -> str:
        return f"at-least({_points(grid.least_height(place.row))}, {_flag(bool(place.blank))}, {body})"

    def _strut(self, grid: TableLayout, place: CellPosition) -> str:
        """Lowers a cell's first line to the baseline of the row's tallest formula."""
        parts = (part for cell in grid.rows[place.row] for part in d.inlines(cell.text))
        formulas = [part for part in parts if isinstance(part, Math) and height_in_lines(part) > 1.3]
        tallest = max((piece for formula in formulas for piece in lines(formula, 0)), key=height_in_lines, default=None)
        if grid.style == "form" or tallest is None:
            return ""
        return f"strut({typst.markup(tallest, length(tallest))[0]}) + "

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        described = zip(self.rendering.drawn(figure)[0].sheets, figure.alts(), strict=False)
        sheets = _array(self._sheet(figure, sheet, alt) for sheet, alt in described)
        return f"plate({sheets}, {self.text(caption.whole())})"

    def _sheet(self, figure: d.Figure, sheet: Drawing, alt: str) -> str:
        return typesetting.image(sheet, alt, measures.printed(sheet)[0])

    def listing(self, listing: d.Listing) -> str:
        return f"raw({literal(printable(listing.code))}, block: true)"

    def quote(self, quote: d.Quote) -> str:
        return f"quoted({self._inner(quote.blocks, indent=10)})"

    def result(self, result: d.Result) -> str:
        long = _flag(self.height([result]) >= SHORT)
        return f"answer({long}, {self.text(words('Answer'))}, {self._inner(result.blocks, indent=18)})"

    def room(self, room: d.Room) -> str:
        body = self._inner(room.blocks, indent=8) if room.blocks else "none"
        long = _flag(self.height([room]) >= unbroken_height(room))
        return f"room({room.lines}, {measures.WRITING_LINE}pt, {_flag(bool(room.name))}, {long}, {body})"

    def spareroom(self, room: d.SpareRoom) -> str:
        return f"spare-room({room.share}fr, {self.text(words('Room for working'))}, {self._in_spare_room(room)})"

    def _in_spare_room(self, room: d.SpareRoom) -> str:
        return "none"

    def pagebreak(self, pagebreak: d.PageBreak) -> str:
        return "colbreak(weak: true)"
