"""Where each cell of a table stands, once its spans are counted."""

from collections.abc import Sequence
from functools import cached_property

from renderers import document as d
from renderers.frozen import frozen
from renderers.maths import Math
from renderers.writers.layout import measures


@frozen
class CellPosition:
    text: d.Text
    row: int
    column: int
    rows: int = 1
    columns: int = 1

    @cached_property
    def blank(self) -> d.Blank | None:
        """The blank that is all of this cell."""
        parts = list(d.inlines(self.text))
        return parts[0] if len(parts) == 1 and isinstance(parts[0], d.Blank) else None

    @property
    def has_formula(self) -> bool:
        return any(isinstance(part, Math) for part in measures.leaves(self.text))


def placed(rows: Sequence[Sequence[d.Text | d.Span]], first: int) -> list[dict[int, CellPosition]]:
    """For each row, the cell that covers each column."""
    covering: list[dict[int, CellPosition]] = [{} for _ in rows]
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while x in covering[y]:
                x += 1
            span = cell if isinstance(cell, d.Span) else d.Span(cell)
            place = CellPosition(span.text, first + y, x, min(span.rows, len(rows) - y), span.columns)
            for below in covering[y : y + span.rows]:
                below.update(dict.fromkeys(range(x, x + span.columns), place))
    return covering
