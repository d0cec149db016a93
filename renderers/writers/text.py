"""Results as plain text, for the terminal."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from renderers import document as d
from renderers.document import direction


def results_as_text(blocks: Iterable[d.Block]) -> str:
    return _as_text(_results(blocks))


def _results(blocks: Iterable[d.Block]) -> Iterator[d.Block]:
    for block in blocks:
        if isinstance(block, d.Result):
            yield block
        elif isinstance(block, d.Together | d.Beside):
            yield from _results(block.blocks)


def _plain(text: d.Text) -> str:
    plain = re.sub("[\x00-\x1f\x7f-\xa0]", " ", d.plain(text))
    return direction.ordered(plain, right_to_left=False) if "→" in plain else plain


def _as_text(blocks: Iterable[d.Block]) -> str:
    lines: list[str] = []
    for block in blocks:
        match block:
            case d.Paragraph() | d.Heading():
                lines.append(_plain(block.text))
            case d.Result() | d.Together() | d.Beside() | d.Quote() | d.Room():
                lines.append(_as_text(block.blocks))
            case d.Markdown():
                from renderers.readers.user_markdown import parse

                lines.append(_as_text(parse(block)))
            case d.Listing():
                lines += map(_plain, block.code.split("\n"))
            case d.Table():
                lines += _table(block)
            case d.Bullets():
                for i, item in enumerate(block.items):
                    marker = "- " if block.start is None else f"{block.start + i}. "
                    lines.append(marker + textwrap.indent(_as_text(item), " " * len(marker)).lstrip())
    return "\n".join(lines)


def _table(table: d.Table) -> Iterator[str]:
    from renderers.writers.layout.tables import TableLayout

    grid = TableLayout.of(table, room=0)
    rows = [{place.column: _plain(place.text) for place in row} for row in grid.cells()]
    widths = [max((len(row.get(x, "")) for row in rows), default=0) for x in range(len(grid.align))]
    sides = [{"l": "<", "c": "^", "r": ">"}[side] for side in grid.align]
    if table.caption:
        yield _plain(table.caption)
    for row in rows:
        cells = (f"{row.get(x, ''):{side}{width}}" for x, (side, width) in enumerate(zip(sides, widths, strict=True)))
        yield (" " if table.style == "bare" else "  ").join(cells).rstrip()
