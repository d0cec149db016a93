"""The practice page: a sheet for each variant, with each question's working folded away below it."""

from collections.abc import Mapping, Sequence
from typing import Any

from renderers import document as d
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.render_context import RenderContext
from renderers.writers import html
from renderers.writers.html import screens
from renderers.writers.html.body import ContentsEntry, HtmlWriter


@frozen
class Working:
    """A question's worked answer, which the page shows after its form."""

    blocks: Sequence[d.Block]


@frozen
class PracticeVariant:
    body: str
    contents: list[ContentsEntry]
    data: Mapping[str, Any]
    """For the script."""


def _piece(piece: d.Block | Working, writer: HtmlWriter) -> str:
    if not isinstance(piece, Working):
        return writer.inner([piece])
    summary = f"<summary>{writer.text(words('Show the working'))}</summary>"
    return f'<p class="outcome"></p><details class="working">{summary}{writer.inner(piece.blocks)}</details>'


def variant(
    pieces: Sequence[d.Block | Working], data: Mapping[str, Any], language: str, rendering: RenderContext
) -> PracticeVariant:
    """Figures and tables have no numbers, which would skip those that are folded away."""
    writer = HtmlWriter(rendering, language)
    with writer.unnumbered():
        body = "\n".join(_piece(piece, writer) for piece in pieces)
    return PracticeVariant(html.fillable(body), writer.contents, data)


def write(document: d.Document, variants: Sequence[PracticeVariant], rendering: RenderContext) -> bytes:
    """The document gives the title and the language. Without scripts, the page shows the first variant."""
    first, *others = variants
    waiting = "".join(f"\n<template>{each.body}</template>" for each in others)
    body = f'<div class="practice">{first.body}{waiting}</div>'
    script = screens.practice_script([each.data for each in variants], html.zoom_and_step_script(body))
    return html.page(document, rendering, body, first.contents, script, is_fillable=True)
