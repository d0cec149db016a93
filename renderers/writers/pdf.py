"""PDF, through Typst. Every piece of the source is a code expression, so no text is ever read as markup."""

from collections.abc import Iterable
from pathlib import Path

from renderers import document as d
from renderers import typesetting
from renderers.maths import Math
from renderers.press import Press
from renderers.typesetting import breakable, literal
from renderers.writers.base import Caption, Writer
from renderers.writers.formulas import typst

_LOOK = Path(__file__).parent.parent / "templates" / "page.typ"
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_SIDES = {"l": "left", "c": "center", "r": "right"}
_SHORT_TABLE, _SHORT_SOURCE = 10, 6000
"""A table of so many rows, or a step or an answer with so much source, is kept on one page."""


def write(document: d.Document, press: Press) -> bytes:
    body = "\n".join(f"#{block}" for block in PdfWriter(press).blocks(document.blocks))
    page = ", ".join(map(literal, [document.title, document.subtitle, _PAPERS[press.style.paper]]))
    press.warnings += typesetting.glyph_warnings(page + body)
    return typesetting.pdf(f"{_LOOK.read_text(encoding='utf-8')}\n#show: page-of.with({page})\n{body}")


def _array(items: Iterable[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"


def _sequence(parts: Iterable[str]) -> str:
    return f"[{''.join(f'#{part};' for part in parts)}]"


def _flag(value: bool) -> str:
    return str(value).lower()


class PdfWriter(Writer[str]):
    def text(self, text: d.Text) -> str:
        return _sequence(map(self._inline, d.inlines(text)))

    def _inline(self, part: d.Inline) -> str:
        match part:
            case str():
                return breakable(part)
            case Math():
                return f"{'box' * (len(part.tokens) < 12)}({typst.markup(part)})"
            case d.Code():
                return f"{'box' * (len(part.text) < 24)}(raw({breakable(part.text)}))"
            case d.Link():
                return f"link({literal(part.target[:7000])}, {self.text(part.text)})"
        return f"{'strong' if isinstance(part, d.Strong) else 'emph'}({self.text(part.text)})"

    def blocks(self, blocks: Iterable[d.Block]) -> list[str]:
        """Keeps an answer from standing alone at the top of a page."""
        written: list[str] = []
        for block in blocks:
            if isinstance(block, d.Result) and written and written[-1].startswith(("par(", "list(", "tabled(false")):
                written[-1] = f"block(sticky: true, {written[-1]})"
            written += self._block(block)
        return written

    def _inner(self, blocks: Iterable[d.Block]) -> str:
        return _sequence(self.blocks(blocks))

    def heading(self, heading: d.Heading) -> str:
        return f"heading(level: {heading.level}, {self.text(heading.text)})"

    def paragraph(self, paragraph: d.Paragraph) -> str:
        return f"{'lead' if paragraph.lead else 'par'}({self.text(paragraph.text)})"

    def bullets(self, bullets: d.Bullets) -> str:
        items = _array(map(self._inner, bullets.items))
        return f"list(..{items})" if bullets.start is None else f"enum(start: {bullets.start}, ..{items})"

    def table(self, table: d.Table, caption: Caption | None) -> str:
        cells = _array(self.text(cell) for row in table.rows for cell in row)
        arguments = [
            _flag(table.form or len(table.rows) > _SHORT_TABLE or len(d.plain(table.rows)) > 1500),
            self.text(caption.whole()) if caption else "none",
            _array(_SIDES[side] for side in table.alignment()),
            _flag(table.form),
            _array(map(self.text, table.head)),
            cells,
            "6.8pt" if "#ratio(" in cells else "4.6pt",
        ]
        return f"tabled{_array(arguments)}"

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        sheets = _array(map(typesetting.image, self.press.plate(figure)[0].sheets, figure.alts()))
        return f"plate({sheets}, {self.text(caption.whole())})"

    def steps(self, steps: d.Steps) -> list[str]:
        figure = self.blocks([steps.figure])
        return [*figure, *(self._boxed("step", step.blocks) for step in steps.steps)]

    def listing(self, listing: d.Listing) -> str:
        return f"raw({literal(listing.code)}, block: true)"

    def quote(self, quote: d.Quote) -> str:
        return f"quoted({self._inner(quote.blocks)})"

    def result(self, result: d.Result) -> str:
        return self._boxed("answer", result.blocks)

    def _boxed(self, function: str, blocks: Iterable[d.Block]) -> str:
        inner = self._inner(blocks)
        return f"{function}({_flag(len(inner) > _SHORT_SOURCE)}, {inner})"
