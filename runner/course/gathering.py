"""The formats that hold all the variants of a document in one file."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

from renderers.frozen import frozen
from renderers.press import Press
from runner.course.solution import Solution
from runner.course.spec import Spec


@frozen
class Gathered:
    ending: str
    module: str
    """It has the two functions below."""

    def share(self, spec: Spec, solution: Solution, press: Press) -> Any:
        """What one variant adds to the file. It may be made in a worker process, so it can be pickled."""
        return import_module(self.module).share(spec, solution, press)

    def bind(self, shares: Sequence[Any], press: Press) -> bytes:
        content: bytes = import_module(self.module).bind(shares, press)
        return content


GATHERED = {
    "practice": Gathered("practice.html", "runner.course.practice.page"),
    "moodle": Gathered("moodle.xml", "runner.course.exports.moodle"),
    "qti": Gathered("qti.zip", "runner.course.exports.canvas"),
}


def ending(format: str) -> str:
    """Of a file in any format."""
    return GATHERED[format].ending if format in GATHERED else format
