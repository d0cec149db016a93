"""Writing an index page, without ever replacing one that someone wrote by hand."""

from pathlib import Path

from renderers.document import Document
from renderers.render_context import SIGNATURE, RenderContext
from runner.cli.batch import complain, say
from runner.cli.building import Builder
from runner.reading.errors import Place

_SIGNED = f"<!-- {SIGNATURE}: the index -->\n".encode()
_UNSIGNED_HEAD = b"<th class=l>Problem</th><th class=l>Spec</th><th class=l>Formats</th>"
"""Tells an index that the first release wrote, which has no signature."""


def write_index(target: Path, page: Document, builder: Builder) -> None:
    if _is_hand_written(target):
        complain(f"{Place(str(target))}: warning: workings did not write this page, so it is kept as the index")
        return
    builder.output.write({target: RenderContext(style=builder.edition.style).write(page, "html") + _SIGNED})
    say(f"wrote {target}")


def _is_hand_written(index: Path) -> bool:
    page = index.read_bytes() if index.is_file() else b""
    return bool(page) and _SIGNED.strip() not in page and _UNSIGNED_HEAD not in page
