"""HTML: one file that needs no network, with inline figures and MathML."""

import traceback
from collections.abc import Iterable
from functools import cache
from html import escape
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from renderers import document as d
from renderers.errors import RenderError
from renderers.figures.canvas import DARK
from renderers.maths import Math
from renderers.press import Press
from renderers.writers.base import Caption, Writer
from renderers.writers.formulas import mathml

TEMPLATES = Path(__file__).parent.parent / "templates"


def write(document: d.Document, press: Press) -> bytes:
    writer = HtmlWriter(press)
    body = "\n".join(writer.blocks(document.blocks))
    own = press.style.template
    values = {
        "title": document.title,
        "subtitle": document.subtitle,
        "contents": writer.contents,
        "body": Markup(body),
        "style": Markup(
            _asset("content.css") + _asset("page.css") + _dark_figures() + press.style.css.replace("</", "<\\/")
        ),
        "script": Markup(_asset("page.js") if "<figure" in body else ""),
    }
    try:
        return (
            _environment(own and own.parent).get_template(own.name if own else "workings.html").render(values).encode()
        )
    except Exception as error:
        if not own:
            raise
        inside = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename.endswith(own.name)
        ]
        line = error.lineno if isinstance(error, TemplateSyntaxError) else (inside or [1])[-1] or 1
        raise RenderError(f"the template fails: {error}; it is given {', '.join(values)}", str(own), line) from None


def fragment(blocks: Iterable[d.Block]) -> str:
    """Blocks with their own styles, to stand inside another page."""
    body = "\n".join(HtmlWriter(Press()).blocks(blocks))
    classes = "workings embedded tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}"><style>{_asset("content.css")}</style>\n{body}</div>'


@cache
def _environment(folder: Path | None) -> SandboxedEnvironment:
    loader = FileSystemLoader([folder, TEMPLATES] if folder else TEMPLATES)
    return SandboxedEnvironment(loader=loader, autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True)


@cache
def _asset(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")


def _dark_figures() -> str:
    rules = [f'svg [{part}="{light}"]{{{part}:{dark}}}' for light, dark in DARK.items() for part in ("fill", "stroke")]
    return f"@media screen and (prefers-color-scheme: dark) {{{''.join(rules)}}}\n"


class HtmlWriter(Writer[str]):
    def __init__(self, press: Press) -> None:
        super().__init__(press)
        self.contents: list[tuple[str, str]] = []
        """The id and text of each top heading."""

    def text(self, text: d.Text) -> str:
        return "".join(map(self._inline, d.inlines(text)))

    def _inline(self, part: d.Inline) -> str:
        match part:
            case str():
                return escape(part, quote=False)
            case Math():
                return mathml.markup(part)
            case d.Code():
                return f"<code{' class=short' if len(part.text) < 24 else ''}>{escape(part.text, quote=False)}</code>"
            case d.Link():
                return f'<a href="{escape(part.target)}">{self.text(part.text)}</a>'
        tag = "strong" if isinstance(part, d.Strong) else "em"
        return f"<{tag}>{self.text(part.text)}</{tag}>"

    def _inner(self, blocks: Iterable[d.Block]) -> str:
        return "\n".join(self.blocks(blocks))

    def heading(self, heading: d.Heading) -> str:
        anchor, level = "", min(heading.level + 1, 6)
        if heading.level == 1:
            self.contents.append((f"part-{len(self.contents) + 1}", d.plain(heading.text)))
            anchor = f' id="{self.contents[-1][0]}"'
        return f"<h{level}{anchor}>{self.text(heading.text)}</h{level}>"

    def paragraph(self, paragraph: d.Paragraph) -> str:
        return f"<p{' class=lead' if paragraph.lead else ''}>{self.text(paragraph.text)}</p>"

    def bullets(self, bullets: d.Bullets) -> str:
        items = "\n".join(f"<li>{self._inner(item)}</li>" for item in bullets.items)
        return f"<ul>{items}</ul>" if bullets.start is None else f'<ol start="{bullets.start}">{items}</ol>'

    def table(self, table: d.Table, caption: Caption | None) -> str:
        def row(cells: Iterable[d.Text], tag: str) -> str:
            sided = zip(cells, table.alignment(), strict=True)
            return f"<tr>{''.join(f'<{tag} class={side}>{self.text(cell)}</{tag}>' for cell, side in sided)}</tr>\n"

        title = f'<p class="caption lead">{self.text(caption.whole())}</p>' if caption else ""
        rows = "".join(row(cells, "td") for cells in table.rows)
        body = f"<thead>{row(table.head, 'th')}</thead><tbody>{rows}</tbody>"
        return f'{title}<div class="scroll"><table{" class=form" if table.form else ""}>{body}</table></div>'

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        sheets = [
            sheet.svg(alt, f'style="--width:{sheet.size[0]:.0f}pt;--printed:{sheet.on_page[0]:.0f}pt"')
            for sheet, alt in zip(self.press.plate(figure)[0].sheets, figure.alts(), strict=False)
        ]
        legend = f'<figcaption class="caption">{self.text(caption.whole())}</figcaption>'
        return f'<figure><div class="scroll sheets">{"".join(sheets)}</div>{legend}</figure>'

    def steps(self, steps: d.Steps) -> list[str]:
        figure = self._inner([steps.figure])
        each = [
            f'<div class="step" data-at="{escape(step.node)}" data-reveals="{escape(" ".join(step.reveals))}">'
            f"{self._inner(step.blocks)}</div>\n"
            for step in steps.steps
        ]
        return [f'<div class="stepper">{figure}<div class="steps">{"".join(each)}</div></div>']

    def listing(self, listing: d.Listing) -> str:
        return f"<pre><code>{escape(listing.code, quote=False)}</code></pre>"

    def quote(self, quote: d.Quote) -> str:
        return f"<blockquote>{self._inner(quote.blocks)}</blockquote>"

    def result(self, result: d.Result) -> str:
        return f'<div class="result"><p class="label lead">Answer</p>{self._inner(result.blocks)}</div>'
