"""A Jupyter notebook. Its code cells already hold what they show, so it can be read before it is run."""

import json
from base64 import b64encode
from typing import Any

from renderers import document as d
from renderers import typesetting
from renderers.render_context import RenderContext, file_name
from renderers.writers.base import Caption
from renderers.writers.html import fragment
from renderers.writers.markdown import MarkdownWriter
from renderers.writers.text import results_as_text

Cell = dict[str, Any]

_PIXELS_PER_INCH = 110
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def write(document: d.Document, rendering: RenderContext) -> bytes:
    writer = NotebookWriter(rendering, document.language)
    writer.pending.append(writer.title(document))
    for block in document.cells or document.blocks:
        if isinstance(block, d.Heading | d.Runnable):
            writer.end_prose()
        if isinstance(block, d.Runnable):
            writer.code(block)
        else:
            writer.pending += writer.blocks([block])
    writer.end_prose()
    notebook = {"cells": writer.cells, "metadata": _METADATA, "nbformat": 4, "nbformat_minor": 5}
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()


class NotebookWriter(MarkdownWriter):
    dollar = r"\\$"  # Markdown takes one backslash, and MathJax the other

    def __init__(self, rendering: RenderContext, language: str) -> None:
        super().__init__(rendering, language)
        self.cells: list[Cell] = []
        self.pending: list[str] = []
        """Markdown for the cell that is being written."""
        self._attachments: Cell = {}

    def end_prose(self) -> None:
        if self.pending:
            extra = {"attachments": self._attachments} if self._attachments else {}
            self._add("markdown", "\n\n".join(self.pending), extra)
        self.pending = []
        self._attachments = {}

    def code(self, cell: d.Runnable) -> None:
        outputs = []
        if cell.shows:
            data = {"text/html": fragment(cell.shows), "text/plain": results_as_text(cell.shows)}
            outputs.append({"output_type": "execute_result", "execution_count": None, "metadata": {}, "data": data})
        self._add("code", cell.code, {"execution_count": None, "outputs": outputs})

    def _add(self, kind: str, source: str, extra: Cell) -> None:
        lines = source.splitlines(keepends=True)
        self.cells.append({"cell_type": kind, "id": f"cell-{len(self.cells)}", "metadata": {}, "source": lines} | extra)

    def figure(self, figure: d.Figure, caption: Caption) -> str:
        """Attached as PNG, since JupyterLab shows no SVG attachment."""
        drawn, names = self.rendering.drawn(figure)
        for sheet, name in zip(drawn.sheets, names, strict=True):
            self.rendering.warnings += typesetting.glyph_warnings(sheet.body)
            self._attach(self.address(name), "png", typesetting.standalone(sheet, "png", _PIXELS_PER_INCH))
        return super().figure(figure, caption)

    def address(self, name: str) -> str:
        return f"attachment:{name.removesuffix('.svg')}.png"

    def embed(self, image: d.Image) -> str:
        if image.format == "svg":
            return self._attach(
                self.address(file_name(image)), "png", typesetting.standalone(image, "png", _PIXELS_PER_INCH)
            )
        return self._attach(f"attachment:{file_name(image)}", "png" if image.format == "png" else "jpeg", image.content)

    def _attach(self, address: str, format: str, content: bytes) -> str:
        self._attachments[address.removeprefix("attachment:")] = {f"image/{format}": b64encode(content).decode()}
        return address
