"""Blocks as HTML."""

from base64 import b64encode
from collections.abc import Iterable
from contextlib import nullcontext
from html import escape
from itertools import repeat
from typing import NamedTuple

from renderers import document as d
from renderers.document import direction
from renderers.document.phrases import phrase, words
from renderers.figures import draw
from renderers.figures.drawn_figure import DrawnFigure
from renderers.maths import Math
from renderers.render_context import RenderContext
from renderers.writers.base import Caption, Writer, is_centred, printable
from renderers.writers.formulas import mathml
from renderers.writers.html.punctuation import LinePart, with_punctuation_tied
from renderers.writers.layout import measures
from renderers.writers.layout.positions import CellPosition
from renderers.writers.layout.tables import TableLayout

_MEDIA = {"png": "image/png", "jpg": "image/jpeg", "svg": "image/svg+xml"}
_ON_A_PHONE = 34
"""So many digits fit on a line."""
_IN_A_CELL = 12
"""A formula in a table may break into pieces this short, so that the table can be narrow."""


class ContentsEntry(NamedTuple):
    """A top heading, or a question below one."""

    anchor: str
    heading: str
    about: str
    below: list["ContentsEntry"]


def _attribute(text: str) -> str:
    return escape(printable(text))


def _sheets(drawn: DrawnFigure, alts: Iterable[str]) -> str:
    images = (
        sheet.svg(alt, f'style="--width:{sheet.size[0]:.0f}pt;--printed:{measures.printed(sheet)[0]:.0f}pt"')
        for sheet, alt in zip(drawn.tiles or drawn.sheets, alts, strict=False)
    )
    return f'<div class="scroll sheets{" tiles" * bool(drawn.tiles)}">{"".join(images)}</div>'


class HtmlWriter(Writer[str]):
    def __init__(
        self, rendering: RenderContext, language: str = "en", stepping: bool = True, anchor: str = "part"
    ) -> None:
        """The top headings can be linked to as `part-1`, `part-2` and so on, or by another `anchor`."""
        super().__init__(rendering, language)
        self._anchor = anchor
        self._stepping = stepping
        self._longest_formula = _ON_A_PHONE
        self.contents: list[ContentsEntry] = []

    def text(self, text: d.Text) -> str:
        return with_punctuation_tied([piece for part in self.parts(text) for piece in self._pieces(part)])

    def _pieces(self, part: d.Inline) -> list[LinePart]:
        if isinstance(part, str):
            return [LinePart(part, "text")]
        if isinstance(part, Math):
            elements = (LinePart(printable(line), "formula") for line in mathml.elements(part, self._longest_formula))
            lines = [piece for element in elements for piece in (LinePart("<wbr>"), element)][1:]
            if self.right_to_left:
                return [LinePart(f'<span dir="ltr">{"".join(line.source for line in lines)}</span>', "formula")]
            return lines
        if type(part) in (d.Strong, d.Emphasis) and any(isinstance(leaf, Math) for leaf in measures.leaves(part)):
            assert isinstance(part, d.Strong | d.Emphasis)
            inner = [piece for each in self.parts(part.text) for piece in self._pieces(each)]
            return [piece.within("strong" if isinstance(part, d.Strong) else "em") for piece in inner]
        return [LinePart(self._inline(part))]

    def _inline(self, part: d.Inline) -> str:
        assert not isinstance(part, str | Math)
        match part:
            case d.Code():
                code = escape(printable(part.text), quote=False)
                return f"<code{' class=short' * measures.is_short(part)}>{code}</code>"
            case d.Link():
                return f'<a href="{_attribute(part.target)}">{self.text(part.text)}</a>'
            case d.Blank():
                named = f'data-name="{_attribute(part.name)}" aria-label="{_attribute(part.label)}"'
                entry = self.text(measures.entry(part))
                return f'<span class="blank {part.size}-blank" role="group" {named}>{entry}</span>'
            case d.Tick():
                named = f'data-name="{_attribute(part.name)}" data-value="{_attribute(part.value)}"'
                state = f'role="{"checkbox" if part.several else "radio"}" aria-checked="{str(part.ticked).lower()}"'
                return f'<span class="tick" {state} {named} aria-label="{_attribute(part.label)}"></span>'
            case d.Judged():
                return f'<span class="judged {part.tone}">{self.text(part.text)}</span>'
            case d.LineBreak():
                return "<br>"
            case d.Image():
                source = f"data:{_MEDIA[part.format]};base64,{b64encode(part.content).decode()}"
                return f'<img src="{source}" alt="{_attribute(part.text)}" style="width:{part.width:.0f}pt">'
        tag = "strong" if isinstance(part, d.Strong) else "em"
        return f"<{tag}>{self.text(part.text)}</{tag}>"

    def inner(self, blocks: Iterable[d.Block]) -> str:
        return "\n".join(self.blocks(blocks))

    def _direction(self) -> str:
        return f' dir="{"rtl" if self.right_to_left else "ltr"}"' * (self.right_to_left != self.document_right_to_left)

    def heading(self, heading: d.Heading) -> str:
        anchor = ""
        level = min(heading.level + 1, 6)
        if heading.level == 1 or (heading.about and self.contents):
            listed = self.contents if heading.level == 1 else self.contents[-1].below
            name = f"{self._anchor if heading.level == 1 else self.contents[-1].anchor}-{len(listed) + 1}"
            listed.append(ContentsEntry(name, printable(d.plain(heading.text)), printable(heading.about), []))
            anchor = f' id="{name}"'
        return f"<h{level}{anchor}{self._direction()}>{self.text(heading.text)}</h{level}>"

    def paragraph(self, paragraph: d.Paragraph) -> str:
        kind = ' class="centred scroll"' if is_centred(paragraph) else " class=lead" * paragraph.lead
        return f"<p{kind}{self._direction()}>{self.text(paragraph.text)}</p>"

    def bullets(self, bullets: d.Bullets) -> str:
        items = "\n".join(f"<li>{self.inner(item)}</li>" for item in bullets.items)
        return f"<ul>{items}</ul>" if bullets.start is None else f'<ol start="{bullets.start}">{items}</ol>'

    def table(self, grid: TableLayout, caption: Caption | None) -> str:
        """A table that is too wide scrolls on a screen, and is printed in parts."""
        title = f'<p class="caption lead">{self.text(caption.whole())}</p>' if caption else ""
        parts = list(grid.fitted())
        cut = len(parts) > 1 and not grid.has_blanks
        printed = f'<div class="in-print">{"".join(map(self._grid, parts))}</div>' if cut else ""
        return f'{title}<div class="scroll">{self._grid(grid)}</div>{printed}'

    def _grid(self, grid: TableLayout) -> str:
        rows = [f"<tr>{''.join(self._cell(grid, place) for place in row)}</tr>\n" for row in grid.cells()]
        head = f"<thead>{''.join(rows[: grid.heads])}</thead>" * bool(grid.heads)
        columns = "".join(f'<col style="width:{width * 1.15:.0f}pt">' for width in grid.widths) * (grid.style == "form")
        traits = {"with-blanks": grid.has_blanks or grid.has_ticks, "brief": grid.short, "middle": grid.centred}
        kind = " ".join([grid.style, *filter(traits.get, traits)])
        shrunk = f' style="--fit:{grid.scale:.2f}"' * (grid.scale < 1)
        return f'<table class="{kind}"{shrunk}>{columns}{head}<tbody>{"".join(rows[grid.heads :])}</tbody></table>'

    def _cell(self, grid: TableLayout, place: CellPosition) -> str:
        tag = "th" if place.row < grid.heads else "td"
        spans = f" colspan={place.columns}" * (place.columns > 1) + f" rowspan={place.rows}" * (place.rows > 1)
        with self.setting(_longest_formula=_IN_A_CELL):
            text = self.text(place.text)
        if place.columns > 2 and tag == "td" and grid.style == "ruled":
            text = f'<div class="across">{text}</div>'
        return f"<{tag} class={grid.side(place)}{spans}>{text}</{tag}>"

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        sheets = _sheets(self.rendering.drawn(figure)[0], figure.alts())
        return f"<figure>{sheets}{self._figcaption(caption.whole())}</figure>"

    def _figcaption(self, text: d.Text) -> str:
        return f'<figcaption class="caption">{self.text(text)}</figcaption>'

    def steps_on_paper(self, steps: d.Steps) -> Iterable[d.Block]:
        return [steps] if self._stepping and len(steps.steps) > 1 else super().steps_on_paper(steps)

    def steps(self, steps: d.Steps) -> str:
        """Without the script, and in print, the compact form shows if there is one."""
        view = self.inner([steps.figure] if steps.figure else [])
        explained = steps.frame_caption or (steps.figure.caption if steps.figure else "")
        for i, step in enumerate(steps.steps):
            if step.frame:
                alt = phrase("Step {step} of {steps}", step=i + 1, steps=len(steps.steps))
                sheets = _sheets(draw(step.frame), repeat(alt))
                view += f'<figure class="frame" data-step="{i}">{sheets}{self._figcaption(explained)}</figure>'
        printed = f'<div class="printed">{self.inner(steps.printed)}</div>' if steps.printed else ""
        with self.unnumbered() if steps.printed else nullcontext():  # so that every format has the same numbers
            each = "".join(map(self._step, steps.steps))
        if steps.notation:
            each += f'<p class="caption notation">{self.text(steps.notation)}</p>'
        view = f'<div class="view">{view}</div>' * bool(view)
        return f'<div class="stepper{" compact" * bool(printed)}">{view}<div class="steps">{printed}{each}</div></div>'

    def _step(self, step: d.Step) -> str:
        nodes = f'data-at="{_attribute(step.node)}" data-reveals="{_attribute(" ".join(step.reveals))}"'
        return f'<div class="step" {nodes}>{self.inner(step.blocks)}</div>\n'

    def listing(self, listing: d.Listing) -> str:
        return f'<pre dir="ltr"><code>{escape(printable(listing.code), quote=False)}</code></pre>'

    def quote(self, quote: d.Quote) -> str:
        return f"<blockquote>{self.inner(quote.blocks)}</blockquote>"

    def result(self, result: d.Result) -> str:
        label = f'<p class="label lead">{self.text(words("Answer"))}</p>'
        return f'<div class="result">{label}{self.inner(result.blocks)}</div>'

    def beside(self, beside: d.Beside) -> str:
        return f'<div class="beside">{"".join(f"<div>{self.inner([block])}</div>" for block in beside.blocks)}</div>'

    def together(self, together: d.Together) -> str:
        return f'<div class="together">{self.inner(together.blocks)}</div>'

    def inlanguage(self, part: d.InLanguage) -> str:
        right_to_left = direction.of_language(part.language)
        opening = f'<div lang="{_attribute(part.language)}" dir="{"rtl" if right_to_left else "ltr"}">'
        with self.setting(document_right_to_left=right_to_left, right_to_left=right_to_left):
            return f"{opening}{self.inner(part.blocks)}</div>"

    def room(self, room: d.Room) -> str:
        kind = "room" + " filled" * bool(room.blocks)
        named = f' role="group" data-name="{_attribute(room.name)}" aria-label="{_attribute(words("Answer"))}"'
        body = self.inner(room.blocks)
        return f'<div class="{kind}" style="--lines:{room.lines}"{named * bool(room.name)}>{body}</div>'

    def pagebreak(self, pagebreak: d.PageBreak) -> str:
        return '<div class="page-break"></div>'
