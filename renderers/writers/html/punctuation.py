"""Keeping punctuation on the line of its formula. A browser would otherwise break on either side of any formula."""

import re
from collections.abc import Sequence
from html import escape
from typing import Literal, NamedTuple

_AFTER = re.compile(r"[^\w\s]*")
_BEFORE = re.compile(r"[(\[{“‘«]*\Z")


class LinePart(NamedTuple):
    """Part of a line: plain text, one unbreakable piece of a formula in MathML, or any other HTML."""

    source: str
    kind: Literal["text", "formula", "html"] = "html"
    tags: tuple[str, ...] = ()
    """The elements around it, such as `strong`, from the inside out."""

    def within(self, tag: str) -> "LinePart":
        return self._replace(tags=(*self.tags, tag))

    def html(self) -> str:
        written = escape(self.source, quote=False) if self.kind == "text" else self.source
        for tag in self.tags if written else ():
            written = f"<{tag}>{written}</{tag}>"
        return written


def with_punctuation_tied(pieces: Sequence[LinePart]) -> str:
    """The pieces as HTML, with each formula and the brackets and stops that touch it in a span that does not wrap."""
    line = [LinePart(""), *pieces, LinePart("")]
    for i, piece in enumerate(line):
        if piece.kind == "formula":
            before, after = _touching(line[i - 1], _BEFORE), _touching(line[i + 1], _AFTER)
            if before.source or after.source:
                line[i - 1] = line[i - 1]._replace(source=line[i - 1].source.removesuffix(before.source))
                line[i + 1] = line[i + 1]._replace(source=line[i + 1].source.removeprefix(after.source))
                line[i] = LinePart(f'<span class="short">{before.html()}{piece.html()}{after.html()}</span>')
    return "".join(piece.html() for piece in line)


def _touching(neighbour: LinePart, punctuation: re.Pattern[str]) -> LinePart:
    found = punctuation.search(neighbour.source) if neighbour.kind == "text" else None
    return neighbour._replace(source=found[0] if found else "")
