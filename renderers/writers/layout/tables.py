"""A table laid out: how wide its columns are, and how large its text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from renderers import document as d
from renderers.frozen import frozen
from renderers.writers.layout import measures
from renderers.writers.layout.positions import CellPosition, placed

PADDING = 5
"""At each side of a cell."""
FORM_ROW = 26
"""The height of a row that is written in."""
_SMALLEST = 0.74
"""How far a wide table's text may shrink."""
_SHORT = 170
"""A table of this height is kept on one page, and so is a form three times as tall."""
_CENTRED = 0.7
"""The share of the page that a centred table takes."""
_IN_A_FORM = {"short": (34, 75), "medium": (56, 170), "long": (90, 460)}
"""The least and the greatest width of a column of blanks."""


@frozen
class TableLayout:
    """A table with the widths of its columns and the size of its text, for a given room."""

    rows: Sequence[Sequence[CellPosition]]
    """Every row is full. A cell that spans rows is in each of them."""
    heads: int
    """How many of the rows are headings."""
    align: str
    style: str
    room: float
    centred: bool
    formulas: float = 1
    """How much wider than usual the format sets a formula."""

    @classmethod
    def of(cls, table: d.Table, room: float) -> "TableLayout":
        heads = [row for row in (table.over, table.head) if row]
        rows = [*placed(heads, 0), *placed(table.rows, len(heads))]
        count = max((max(row, default=0) + 1 for row in rows), default=1)
        full = [
            [row.get(x) or CellPosition("", y, x) for x in range(count) if x not in row or row[x].column == x]
            for y, row in enumerate(rows)
        ]
        return cls(full, len(heads), table.align.ljust(count, "l")[:count], table.style, room, table.centred)

    def starting(self, row: int) -> list[CellPosition]:
        """The cells that start in a row, without those that span into it from above."""
        return [place for place in self.rows[row] if place.row == row]

    def cells(self) -> list[list[CellPosition]]:
        """Each cell once, in the row where it starts."""
        return [*map(self.starting, range(len(self.rows)))]

    def side(self, place: CellPosition) -> str:
        if place.columns > 1 and place.row < self.heads - 1:
            return "c"
        if self.style == "form" and place.blank:
            return "l" if place.blank.size == "long" else "c"
        if self.style == "form" and place.columns == 1 and (below := self._first_blanks.get(place.column)):
            return self.side(below)
        return self.align[place.column]

    @cached_property
    def _first_blanks(self) -> dict[int, CellPosition]:
        return {place.column: place for row in reversed(self.rows[self.heads :]) for place in row if place.blank}

    def width(self, place: CellPosition) -> float:
        """The room for a cell's text."""
        return sum(self.widths[place.column : place.column + place.columns]) - 2 * self.padding

    @property
    def has_blanks(self) -> bool:
        return bool(self._first_blanks)

    @cached_property
    def scale(self) -> float:
        """How much the text shrinks. It does so a little if that keeps every row on one line."""
        least, wanted, _ = map(sum, self._needs)
        if not self.has_blanks and self.room < wanted < self.room / 0.86:
            return self.room / wanted
        return min(1, self.room / least)

    @property
    def size(self) -> float:
        return (measures.TEXT_SIZE if self.style == "bare" else measures.TABLE_SIZE) * self.scale

    @property
    def padding(self) -> float:
        return self._full_padding * self.scale

    @property
    def _full_padding(self) -> float:
        """A bare table may line up the sides of equations, which stand close."""
        return PADDING / 2 if self.style == "bare" and not self.has_ticks else PADDING

    @cached_property
    def has_ticks(self) -> bool:
        return any(isinstance(part, d.Tick) for row in self.rows for place in row for part in d.inlines(place.text))

    @property
    def natural(self) -> bool:
        """Whether each column can simply be as wide as its text."""
        sized = self.style == "form" or self.has_blanks or self.centred
        return not sized and sum(self._needs[2]) <= 0.95 * self.room

    @cached_property
    def widths(self) -> list[float]:
        """A column gets what it wants or, if the room is too little, what it needs and a share of the rest."""
        widths = [width * self.scale for width in self._needs[0]]
        for wanted in self._needs[1:]:
            lacking = [max(want * self.scale - width, 0) for want, width in zip(wanted, widths, strict=True)]
            waiting = sorted(range(len(widths)), key=lacking.__getitem__)
            for done, x in enumerate(waiting):
                share = lacking[x] ** 0.5 / (sum(lacking[i] ** 0.5 for i in waiting[done:]) or 1)
                widths[x] += min(lacking[x], share * (self.room - sum(widths)))
        holding = {place.column for row in self.rows for place in row if place.has_formula}
        extra = [width * (self.formulas - 1) * (x in holding) for x, width in enumerate(widths)]
        afforded = min(1, max(self.room - sum(widths), 0) / (sum(extra) or 1))
        widths = [width + afforded * more for width, more in zip(widths, extra, strict=True)]
        stretch = max(1, _CENTRED * self.room / sum(widths)) if self.centred else 1
        return [width * stretch for width in widths]

    @cached_property
    def _needs(self) -> tuple[list[float], list[float], list[float]]:
        """For each column: its least width, the width that its own cells want, and that with what spans want."""
        least = [2.0 * PADDING] * len(self.align)
        wanted = list(least)
        places = [place for row in self.cells() for place in row]
        for place in (place for place in places if place.columns == 1):
            needs, wants = self._need(place)
            least[place.column] = max(least[place.column], needs)
            wanted[place.column] = max(wanted[place.column], needs, wants)
        spanned = list(wanted)
        for place in sorted((place for place in places if place.columns > 1), key=lambda place: place.columns):
            covered = range(place.column, place.column + place.columns)
            growing = covered if place.row < self.heads else covered[-1:]
            for widths, need in zip((least, spanned), self._need(place), strict=True):
                lacking = max(need - sum(widths[x] for x in covered), 0)
                for x in growing:
                    widths[x] += lacking / len(growing)
        return least, list(map(max, least, wanted)), list(map(max, least, spanned))

    def _need(self, place: CellPosition) -> tuple[float, float]:
        bare = self.style == "bare"
        if blank := place.blank:
            least, most = _IN_A_FORM[blank.size]
            return (2 * least, measures.BLANK_WIDTHS[blank.size] + 2 * self._full_padding) if bare else (least, most)
        size = (measures.TEXT_SIZE if bare else measures.TABLE_SIZE) * (1.12 if place.row < self.heads else 1)
        margins = 2 * self._full_padding + 2
        wanted = measures.width(place.text, size)
        if self.style == "form" and not wanted and place.row >= self.heads:
            return _IN_A_FORM["short"][0], 56
        return measures.least_width(place.text, size) + margins, wanted + margins

    def least_height(self, row: int) -> float:
        """What a row needs for handwriting."""
        blanks = [place.blank for place in self.rows[row] if place.blank]
        if self.style != "form" or row < self.heads:
            return FORM_ROW if blanks else 0
        return FORM_ROW + 4 * any(blank.size == "long" for blank in blanks)

    @cached_property
    def height(self) -> float:
        return sum(map(self._row_height, range(len(self.rows))))

    def _row_height(self, row: int) -> float:
        printed = [place for place in self.starting(row) if not place.blank]
        tallest = max((measures.height(place.text, self.width(place), self.size) for place in printed), default=0)
        return max(tallest + 3.5 + 3 * self.has_ticks, self.least_height(row))

    @property
    def short(self) -> bool:
        """Whether it is kept on one page."""
        return len(self.rows) < 30 and self.height < _SHORT * (3 if self.style == "form" else 1)

    def fitted(self) -> Iterator["TableLayout"]:
        """The table or, if too wide even in small text, several narrower ones that each repeat its first column."""
        least = self._needs[0]
        if self.scale >= _SMALLEST or len(least) < 3:
            yield self
            return
        parts = -(-sum(least[1:]) // max(self.room / 0.85 - least[0], self.room / 3))
        kept: list[int] = []
        for x in range(1, len(least)):
            kept.append(x)
            if sum(least[i] for i in kept) >= sum(least[1:]) / parts or x == len(least) - 1:
                yield self._columns([0, *kept])
                kept = []

    def _columns(self, kept: list[int]) -> "TableLayout":
        def moved(place: CellPosition) -> Iterator[CellPosition]:
            if covered := [i for i, x in enumerate(kept) if place.column <= x < place.column + place.columns]:
                yield replace(place, column=covered[0], columns=len(covered))

        rows = [[new for place in row for new in moved(place)] for row in self.rows]
        return replace(self, rows=rows, align="".join(self.align[x] for x in kept))
