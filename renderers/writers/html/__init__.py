"""HTML: one file that needs no network, with inline figures and MathML."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from renderers import document as d
from renderers import template
from renderers.document import direction
from renderers.document.phrases import words
from renderers.figures.canvas import DARK
from renderers.render_context import RenderContext
from renderers.writers.base import page_numbers, printable
from renderers.writers.html import page_template, screens
from renderers.writers.html.body import ContentsEntry, HtmlWriter


class WrittenBlocks(NamedTuple):
    """A part of a page that is written on its own, so that it can be kept."""

    html: str
    contents: list[ContentsEntry]


def written(blocks: Iterable[d.Block], language: str, anchor: str) -> WrittenBlocks:
    """Each part of a page needs an `anchor` of its own. Captions have no numbers, which depend on the other parts."""
    writer = HtmlWriter(RenderContext(stands_alone=True), language, anchor=anchor)
    with writer.unnumbered():
        return WrittenBlocks(writer.inner(blocks), writer.contents)


def write(document: d.Document, rendering: RenderContext, after: Sequence[WrittenBlocks] = ()) -> bytes:
    """`after` follows the document's own blocks."""
    writer = HtmlWriter(rendering, document.language)
    body = "\n".join([*writer.blocks(document.blocks), *(each.html for each in after)])
    writer.contents += [entry for each in after for entry in each.contents]
    if document.fillable is None:
        script = zoom_and_step_script(body) + (_filter_script() if document.searchable else "")
        return page(document, rendering, body, writer.contents, script)
    script = screens.sheet_script(document.fillable, zoom_and_step_script(body))
    return page(document, rendering, fillable(body), writer.contents, script, is_fillable=True)


def fillable(body: str) -> str:
    return f'<div class="fillable">{body}</div>'


def page(
    document: d.Document,
    rendering: RenderContext,
    body: str,
    contents: list[ContentsEntry],
    script: str,
    is_fillable: bool = False,
) -> bytes:
    """The template, filled in."""
    style = page_style() + (template("screens/screens.css") if is_fillable else "")
    values = {
        "title": printable(document.title),
        "subtitle": printable(document.subtitle),
        "contents": [(entry.anchor, entry.heading) for entry in contents],
        "outline": contents,
        "language": document.language,
        "direction": "rtl" if direction.of_language(document.language) else "ltr",
        "exam": document.exam,
        "home": document.home,
        "words": words,
        "body": Markup(body),
        "style": Markup(style + _margins(document) + rendering.style.css.replace("</", "<\\/")),
        "script": Markup(script),
    }
    return page_template.filled(values, rendering.style.template).encode()


def page_style() -> str:
    """The CSS of every page, light and dark."""
    return template("content.css") + template("page.css") + _dark_figures()


def markup(blocks: Iterable[d.Block]) -> str:
    """Blocks for a page that has `page_style`."""
    return HtmlWriter(RenderContext(stands_alone=True), stepping=False).inner(blocks)


def fragment(blocks: Iterable[d.Block]) -> str:
    """Blocks with their own styles, to stand inside another page."""
    body = markup(blocks)
    classes = "workings embedded tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}"><style>{template("content.css")}</style>\n{body}</div>'


def _dark_figures() -> str:
    rules = [f'svg [{part}="{light}"]{{{part}:{dark}}}' for light, dark in DARK.items() for part in ("fill", "stroke")]
    return f"@media screen and (prefers-color-scheme: dark) {{{''.join(rules)}}}\n"


def _margins(document: d.Document) -> str:
    """What a browser prints above and below each page."""

    def string(text: str) -> str:
        return '"{}"'.format(re.sub(r"[^\w .,/]", lambda found: f"\\{ord(found[0]):06x} ", text))

    counters = {"{page}": "counter(page)", "{pages}": "counter(pages)"}
    numbers = " ".join(counters.get(piece) or string(piece) for piece in page_numbers(document.exam))
    look = "font: 9pt sans-serif; color: #565f6e"
    head = f"@top-left {{ content: {string(document.title)}; {look} }}" * document.exam
    return f"@page {{ {head} @bottom-center {{ content: {numbers}; {look} }} }}\n"


def _filter_script() -> str:
    said = {
        "filter": words("Find an algorithm, a topic or a title"),
        "found": words("{found} of {rows}"),
        "nothing": words("Nothing matches."),
    }
    return template("filter.js").replace("WORDS", screens.as_script(said))


def zoom_and_step_script(body: str) -> str:
    """The script that zooms figures, steps through runs and marks wide tables. Empty if the body has none."""
    if not any(sign in body for sign in ("<figure", "<table", 'class="stepper', 'class="centred scroll')):
        return ""
    said = {
        "zoomIn": words("Zoom in"),
        "zoomOut": words("Zoom out"),
        "previous": words("Previous"),
        "next": words("Next"),
        "step": words("Step {step} of {steps}"),
        "all": words("Show all steps"),
        "one": words("One step at a time"),
        "brief": words("Show in brief"),
        "ending": words("Skip to the answer"),
        "wider": words("Scroll sideways for the rest"),
        "keys": words("Steps. The left and right arrow keys move through them."),
    }
    return template("page.js").replace("WORDS", screens.as_script(said))
