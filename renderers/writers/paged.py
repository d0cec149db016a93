"""What the writers for paper share: which blocks stay together, and which fit side by side."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import takewhile, zip_longest

from renderers import document as d
from renderers.writers.base import Caption, Piece, Writer
from renderers.writers.layout import measures
from renderers.writers.layout.tables import TableLayout

GUTTER = 18
"""Between blocks that stand side by side."""
PAGE = 660
"""The most that is kept on one page. It leaves a margin for the error of an estimate, on Letter too."""
SHORT = 260
"""An answer or a writing space of this height is not broken between pages."""
_LONG = 40 * PAGE
_PART = 10 * PAGE
"""A document that is taller than `_LONG` is typeset in parts, each of which ends soon after this height."""
_ROOM_TO_DRAW = 500
_TALL = 150
_GAP = 8
_NARROWEST_CAPTION = 140


def _is_form(block: d.Block) -> bool:
    return isinstance(block, d.Table) and block.style == "form"


def unbroken_height(block: d.Block) -> int:
    """The height under which a block stays on one page. A room that is not ruled may be for a drawing."""
    return _ROOM_TO_DRAW if isinstance(block, d.Room) and not block.name else SHORT


class PagedWriter(Writer[Piece]):
    """A writer for paper. A "run" is a list of blocks between which no page may end."""

    @abstractmethod
    def joined(self, pieces: Iterable[Piece], /) -> Piece:
        """Several pieces as one."""

    def blocks(self, blocks: Iterable[d.Block]) -> list[Piece]:
        return [piece for run in self._runs(blocks) for piece in self.kept(run)]

    def in_parts(self, document: d.Document) -> list[list[d.Block]]:
        """The blocks of a long document, in parts of some pages that each start a new page. A short one is one part.

        An exam is cut at its page breaks, so its pages stay as they are. A key is cut before a main heading.
        """
        blocks = list(self.expanded(document.blocks))
        heights = [0 if isinstance(block, d.PageBreak) else self.height([block]) for block in blocks]
        if sum(heights) < _LONG:
            return [blocks]
        parts: list[list[d.Block]] = [[]]
        filled = 0.0
        for block, height in zip(blocks, heights, strict=True):
            is_break = isinstance(block, d.PageBreak)
            is_main = isinstance(block, d.Heading) and block.level == 1 and not document.exam
            if filled > _PART and (is_break or is_main):
                parts.append([] if is_break else [block])
                filled = 0
            else:
                parts[-1].append(block)
            filled += height
        return parts

    def body(self, document: d.Document) -> list[Piece]:
        """On a key, a tall figure may float: what follows it fills the page, and it comes before the next heading."""
        runs = list(self._runs(document.blocks))
        written: list[Piece] = []
        afloat = False
        for i, run in enumerate(runs):
            if afloat and self._stops_floats(run):
                written.append(self.barrier())
                afloat = False
            if not document.exam and self._may_float(run, runs[i + 1 : i + 12]):
                written += self.floating(run)
                afloat = True
            else:
                written += self.kept(run)
        return written

    def _stops_floats(self, run: Sequence[d.Block]) -> bool:
        """Whether a figure must come before this run. A long answer counts, or the figure could land inside it."""
        return any(
            isinstance(block, d.Heading | d.Figure | d.Beside | d.PageBreak)
            or (isinstance(block, d.Result) and self.height([block]) > SHORT)
            for block in run
        )

    def _may_float(self, run: Sequence[d.Block], later: Sequence[Sequence[d.Block]]) -> bool:
        *leading, figure = run
        if not isinstance(figure, d.Figure) or any(isinstance(block, d.Paragraph) and block.lead for block in leading):
            return False
        filling = [block for each in takewhile(lambda each: not self._stops_floats(each), later) for block in each]
        whole = len(self.rendering.drawn(figure)[0].sheets) == 1
        return whole and self.height([figure]) > _TALL and self.height(filling) > _TALL / 2

    def floating(self, run: Sequence[d.Block]) -> list[Piece]:
        """Writes a run that ends in a figure which may float, if the format has a way."""
        return self.kept(run)

    def barrier(self) -> Piece:
        """What keeps a floating figure from passing this point."""
        return self.joined([])

    def _runs(self, blocks: Iterable[d.Block]) -> Iterator[list[d.Block]]:
        """The blocks, in runs within which no page ends."""
        listed = list(self._ungrouped(blocks))
        run: list[d.Block] = []
        for block, following in zip_longest(listed, listed[1:]):
            run.append(block)
            stays = self._stays_with(block, following) or self._introduces(run, following)
            if not stays or self.least_height([*run, following]) > PAGE:
                yield run
                run = []

    def _ungrouped(self, blocks: Iterable[d.Block]) -> Iterator[d.Block]:
        """The blocks, with each `Together` that is needless or too tall for a page replaced by its content."""
        for block in self.expanded(blocks):
            match block:
                case d.Together([d.Table()] | [_, _, *_] as inside) if self.height(inside) <= PAGE:
                    yield block
                case d.Together():
                    yield from self._ungrouped(block.blocks)
                case _:
                    yield block

    def _introduces(self, run: Sequence[d.Block], following: d.Block | None) -> bool:
        """Whether the run ends in a heading and a line or two that introduce the following figure or table."""
        match run:
            case [*_, d.Heading(), d.Paragraph() as opening]:
                return isinstance(following, d.Figure | d.Table | d.Beside) and self.height([opening]) < 45
        return False

    def _stays_with(self, block: d.Block, following: d.Block | None) -> bool:
        if following is None or isinstance(following, d.PageBreak | d.SpareRoom):
            return False
        if isinstance(block, d.Heading) or (isinstance(block, d.Paragraph) and block.lead):
            return True
        if isinstance(block, d.Fitted):
            return self._stays_with(block.blocks[-1], following)
        if isinstance(block, d.Quote):
            return not isinstance(following, d.Heading) and self.height([block]) < SHORT
        if isinstance(following, d.Result) and not isinstance(block, d.Figure | d.Beside | d.PageBreak):
            return self.height([block]) < SHORT
        return False

    @abstractmethod
    def kept(self, run: Sequence[d.Block]) -> list[Piece]:
        """Writes blocks so that each is on the page where the next one starts."""

    def beside(self, beside: d.Beside) -> list[Piece]:
        written = []
        for row in self._rows(beside):
            columns = []
            for block, width in row:
                with self.within(width):
                    columns.append((self.blocks([block]), width))
            written += [self.columns(columns)] if len(row) > 1 else columns[0][0]
        return written

    @abstractmethod
    def columns(self, columns: Sequence[tuple[list[Piece], float]]) -> Piece:
        """Written blocks side by side, each column with its width."""

    def _rows(self, beside: d.Beside) -> list[list[tuple[d.Block, float]]]:
        rows: list[list[tuple[d.Block, float]]] = []
        for block in beside.blocks:
            width = self.width if self.height([block]) > PAGE else min(self._natural_width([block]), self.width)
            if not rows or sum(taken + GUTTER for _, taken in rows[-1]) + width > self.width:
                rows.append([])
            rows[-1].append((block, width))
        shared = []
        for row in rows:
            spare = self.width - sum(width for _, width in row) - GUTTER * (len(row) - 1)
            extra = spare if len(row) == 1 else min(spare / len(row), 40)
            shared.append([(block, width + extra * (not _is_form(block))) for block, width in row])
        return shared

    def _natural_width(self, blocks: Iterable[d.Block]) -> float:
        widest = 0.0
        for block in self.expanded(blocks):
            match block:
                case d.Table():
                    needed = sum(self.laid_out(block).widths) / 0.94
                    half = (self.width - GUTTER) // 2 - 1
                    if _is_form(block) and TableLayout.of(block, half).scale == 1:  # blanks can be narrower
                        needed = min(needed, half)
                    caption = measures.width(block.caption) + 45 * bool(block.caption)
                    widest = max(widest, needed, min(caption, _NARROWEST_CAPTION))
                case d.Figure():
                    sheets = self.rendering.drawn(block)[0].sheets
                    widest = max(widest, _NARROWEST_CAPTION, *(measures.printed(sheet)[0] for sheet in sheets))
                case d.Paragraph():
                    widest = max(widest, min(measures.width(block.text), 200))
                case d.Together():
                    widest = max(widest, self._natural_width(block.blocks))
                case _:
                    widest = max(widest, 200)
        return widest

    def table(self, grid: TableLayout, caption: Caption | None) -> Piece:
        return self.joined(self.grid(part, None if i else caption) for i, part in enumerate(grid.fitted()))

    @abstractmethod
    def grid(self, grid: TableLayout, caption: Caption | None) -> Piece:
        """A table that fits across the page."""

    def least_height(self, run: Sequence[d.Block]) -> float:
        """The room that a run needs on the page where it starts."""
        last = self.height(run[-1:])
        match run[-1]:
            case d.Together() | d.Beside():
                first = last
            case d.Figure() as figure:
                first = min(last, measures.printed(self.rendering.drawn(figure)[0].sheets[0])[1] + 40)
            case d.Table() as table:
                first = last if self.laid_out(table).short else 90
            case d.Result() | d.Room():
                first = last if last < unbroken_height(run[-1]) else 90
            case _:
                first = min(last, 40)
        return self.height(run[:-1]) + first

    def height(self, blocks: Iterable[d.Block]) -> float:
        """An estimate, in points."""
        estimates = (self.measured(each, "height", partial(self._estimate, each)) for each in self.expanded(blocks))
        return sum(estimate + _GAP for estimate in estimates)

    def _estimate(self, block: d.Block) -> float:
        match block:
            case d.Heading():
                return measures.height(block.text, self.width, 13) + 8
            case d.Paragraph():
                return measures.height(block.text, self.width)
            case d.Bullets():
                return sum(self.height(item) - 3 for item in block.items)
            case d.Table():
                caption = measures.height(block.caption, self.width - 45) if block.caption else 0
                return sum(part.height + _GAP for part in self.laid_out(block).fitted()) + caption
            case d.Figure():
                sheets = sum(measures.printed(sheet)[1] for sheet in self.rendering.drawn(block)[0].sheets)
                return sheets + measures.height(block.caption, self.width - 45) + _GAP
            case d.Listing():
                return 11 * (block.code.count("\n") + 2)
            case d.Room():
                return max(block.lines * measures.WRITING_LINE, self.height(block.blocks))
            case d.Beside():
                return sum(max(self.height([each]) for each, _ in row) for row in self._rows(block))
            case d.Result():
                return self.height(block.blocks) + 26
            case d.Quote() | d.Together() | d.Fitted():
                return self.height(block.blocks)
            case d.SpareRoom():
                return 0
        return 2 * PAGE  # a page break, across which nothing stays together
