"""A PDF of scanned pages with signs on them and notes beside them. Places are in points from a page's top left."""

import re
from collections.abc import Sequence

from renderers import document as d
from renderers import template, typesetting
from renderers.frozen import frozen
from renderers.render_context import RenderContext, file_name
from renderers.typesetting import literal
from renderers.writers.base import printable
from renderers.writers.pdf import PdfWriter

_COLUMN = 200


@frozen
class AnnotatedPage:
    scan: d.Image
    signs: Sequence[tuple[float, float, d.Text]] = ()
    """Each starts at its x, and is centred on its y."""
    notes: Sequence[tuple[float, Sequence[d.Block]]] = ()
    """From the top down, each with the y at which it should start. Notes that do not fit go on to a further page."""


def write(title: str, language: str, pages: Sequence[AnnotatedPage]) -> bytes:
    writer = PdfWriter(RenderContext(), language)
    code = re.match(r"[A-Za-z]{2,3}\b", language)
    lines = [
        f"#set document(title: {literal(printable(title))}, date: none)",
        '#set text(font: ("New Computer Modern", "Libertinus Serif"))',
        f"#set text(lang: {literal(code[0].lower() if code else 'en')})",
        f"#set text(dir: {'rtl' if writer.document_right_to_left else 'ltr'})",
    ]
    for page in pages:
        signs = "".join(f"({x:.1f}pt, {y:.1f}pt, {writer.text(sign)}), " for x, y, sign in page.signs)
        with writer.within(_COLUMN - 24):
            notes = "".join(f"({y:.1f}pt, {{{'; '.join(writer.blocks(blocks))}}}), " for y, blocks in page.notes)
        sizes = f"{page.scan.width:.1f}pt, {page.scan.height:.1f}pt, {_COLUMN}pt"
        lines.append(f"#annotated({sizes}, {literal(file_name(page.scan))}, ({signs}), ({notes}))")
    definitions = writer.definitions() + template("annotated.typ")
    images = [*writer.images, *(page.scan for page in pages)]
    return typesetting.pdf(typesetting.TypstSource(definitions, "\n".join(lines), images))
