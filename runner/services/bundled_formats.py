"""The formats that hold all the variants of a document in one file."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from renderers.frozen import frozen
from renderers.render_context import RenderContext
from runner.solutions.solution import SolvedSpec
from runner.spec.model import Spec


@frozen
class BundledFormat:
    ending: str
    module: str
    """It has the two functions below."""

    def part(self, spec: Spec, solution: SolvedSpec, rendering: RenderContext) -> Any:
        """What one variant adds to the file. It may be made in a worker process, so it can be pickled."""
        return import_module(self.module).share(spec, solution, rendering)

    def bind(self, bundle_parts: Sequence[Any], rendering: RenderContext) -> bytes:
        content: bytes = import_module(self.module).bind(bundle_parts, rendering)
        return content


BUNDLED = {
    "practice": BundledFormat("practice.html", "runner.documents.practice.page"),
    "moodle": BundledFormat("moodle.xml", "runner.exports.moodle"),
    "qti": BundledFormat("qti.zip", "runner.exports.canvas"),
}


def ending(format: str) -> str:
    """Of a file in any format."""
    return BUNDLED[format].ending if format in BUNDLED else format
