"""The table of output formats. A format's module is imported only when a file is written in it."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, cast

from renderers.document import Document
from renderers.frozen import frozen
from renderers.render_context import RenderContext
from runner.solutions.solution import SolvedSpec
from runner.spec.model import Spec


@frozen
class Format:
    """A kind of output file, and the module that writes it."""

    ending: str
    module: str
    bundles: bool = False
    """Whether one file holds all the variants. Then the module has `variant_part` and `bundle`, not `write`."""
    in_all: bool = False
    """Whether `--formats all` includes it."""

    def write(self, document: Document, rendering: RenderContext) -> bytes:
        return cast(bytes, import_module(self.module).write(document, rendering))

    def part(self, spec: Spec, solution: SolvedSpec, rendering: RenderContext) -> Any:
        """What one variant adds to a bundle. It may be made in a worker process, so it can be pickled."""
        return import_module(self.module).variant_part(spec, solution, rendering)

    def bundle(self, parts: Sequence[Any], rendering: RenderContext) -> bytes:
        """The bundle's file, from what each variant adds."""
        return cast(bytes, import_module(self.module).bundle(parts, rendering))


FORMATS = {
    "md": Format("md", "renderers.writers.markdown", in_all=True),
    "html": Format("html", "renderers.writers.html", in_all=True),
    "pdf": Format("pdf", "renderers.writers.pdf", in_all=True),
    "docx": Format("docx", "renderers.writers.word", in_all=True),
    "ipynb": Format("ipynb", "renderers.writers.notebook", in_all=True),
    "tex": Format("tex", "renderers.writers.latex"),
    "json": Format("json", "runner.solutions.stored", in_all=True),  # no document: `publish` calls its `dump`
    "moodle": Format("moodle.xml", "runner.exports.moodle", bundles=True),
    "qti": Format("qti.zip", "runner.exports.canvas", bundles=True),
    "practice": Format("practice.html", "runner.documents.practice.page", bundles=True),
}
