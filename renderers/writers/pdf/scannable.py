"""A sheet that is to be scanned: its PDF, and where Typst put each place that a student may write in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Literal

from renderers import document as d
from renderers import template, typesetting
from renderers.figures.canvas import Drawing, Point
from renderers.figures.outlines import outlines
from renderers.frozen import frozen
from renderers.pictures import Tree, TreeNode
from renderers.render_context import RenderContext
from renderers.writers.base import printable
from renderers.writers.layout import measures
from renderers.writers.layout.positions import CellPosition
from renderers.writers.layout.tables import TableLayout
from renderers.writers.paged import unbroken_height
from renderers.writers.pdf import PdfWriter, source_of

_NODE_SCALE = 1.3

AreaKind = Literal["line", "cell", "node", "tick", "lines", "room", "branch"]
"""A blank on a line, in a table or in a tree; a tick; ruled lines for an answer; room for working; a tree's branch."""

Margins = Callable[[int, Point], tuple[str, str]]
"""For a page's number and the paper's size: an SVG as large as the paper, and a line of text for the foot."""


@frozen
class Area:
    """A place to write in."""

    kind: AreaKind
    name: str
    """The blank's name. A room for working has its question's label, and a branch the name of a blank in its tree."""
    option: str = ""
    """A tick's value, or the key of the node that a branch leads to."""
    page: int = 0
    points: tuple[Point, ...] = ()
    """The top left and bottom right corners, or the line of a branch, in points from the top left of the page."""


@frozen
class MeasuredSheet:
    pdf: bytes
    pages: int
    areas: list[Area]


def write(
    document: d.Document, rendering: RenderContext, entries: Mapping[str, str], margins: Margins
) -> MeasuredSheet:
    """`entries` are printed in the blanks of those names. Margins move nothing, so they are added after measuring."""
    writer = _MeasuringWriter(rendering, document.language, entries)
    source = source_of(document, writer)
    papers: list[Point] = []
    corners: dict[tuple[int, int], list[Point]] = defaultdict(list)
    for report, page, x, y in typesetting.located(source.given(margins=[]), "selector(<corner>).or(<paper>)"):
        if isinstance(report, list):
            papers.append((report[0], report[1]))
        else:
            corners[report, page].append((x, y))
    areas = [area for (number, page), points in corners.items() for area in writer.areas(number, page, points)]
    drawn = (margins(page, paper) for page, paper in enumerate(papers, 1))
    pdf = typesetting.pdf(source.given(margins=[(picture, printable(label)) for picture, label in drawn]))
    return MeasuredSheet(pdf, len(papers), areas)


def _enlarged(node: TreeNode) -> TreeNode:
    return replace(node, blank_scale=_NODE_SCALE, children=[*map(_enlarged, node.children)])


def _first_blank(figure: d.Figure) -> str:
    nodes = figure.picture.root.walk() if isinstance(figure.picture, Tree) else ()
    return next((node.blank for node in nodes if node.blank), "")


class _MeasuringWriter(PdfWriter):
    def __init__(self, rendering: RenderContext, language: str, entries: Mapping[str, str]) -> None:
        super().__init__(rendering, language)
        self._entries = entries
        self._areas: list[Area] = []
        self._sheets: dict[int, Drawing] = {}
        """By the number of an area that is a whole figure."""
        self._figures: dict[int, tuple[d.Figure, d.Figure]] = {}
        """By the identity of a figure, which is kept alive here: it, and it with larger nodes."""

    def definitions(self) -> str:
        return super().definitions() + template("scannable.typ")

    def areas(self, number: int, page: int, corners: list[Point]) -> Iterator[Area]:
        """What lies within the corners that were reported under a number."""
        xs, ys = zip(*corners, strict=True)
        left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
        area = replace(self._areas[number], page=page, points=((left, top), (right, bottom)))
        if not (sheet := self._sheets.get(number)):
            yield area
            return
        across, down = (right - left) / sheet.size[0], (bottom - top) / sheet.size[1]
        for kind, name, points in outlines(sheet):
            placed = tuple((left + x * across, top + y * down) for x, y in points)
            yield Area(kind, name, "", page, placed) if kind == "node" else Area(kind, area.name, name, page, placed)

    def _numbered(self, area: Area) -> int:
        self._areas.append(area)
        return len(self._areas) - 1

    def expanded(self, blocks: Iterable[d.Block]) -> Iterator[d.Block]:
        for block in super().expanded(blocks):
            if isinstance(block, d.Figure) and isinstance(block.picture, Tree) and _first_blank(block):
                if id(block) not in self._figures:
                    larger = replace(block, picture=replace(block.picture, root=_enlarged(block.picture.root)))
                    self._figures[id(block)] = self._figures[id(larger)] = block, larger
                yield self._figures[id(block)][1]
            else:
                yield block

    def _inline(self, part: d.Inline) -> str:
        if isinstance(part, d.Tick):
            return f"measured-tick({self._numbered(Area('tick', part.name, part.value))}, {str(part.several).lower()})"
        if isinstance(part, d.Blank):
            width = min(measures.BLANK_WIDTHS[part.size], self.width)
            entry = self._written(
                replace(part, text=self._entries.get(part.name, "")), width, measures.WRITING_LINE - 4
            )
            return f"measured-blank({self._numbered(Area('line', part.name))}, {width:.1f}pt, {entry})"
        return super()._inline(part)

    def _cell_to_write_in(self, grid: TableLayout, place: CellPosition, body: str) -> str:
        cell = super()._cell_to_write_in(grid, place, body)
        if not place.blank:
            return cell
        area = Area("cell", place.blank.name) if place.blank.name else Area("room", place.blank.question)
        return f"corners({self._numbered(area)}, wider: {grid.padding:.1f}pt) + {cell}"

    def _sheet(self, figure: d.Figure, sheet: Drawing, alt: str) -> str:
        image = super()._sheet(figure, sheet, alt)
        if not (blank := _first_blank(figure)):
            return image
        number = self._numbered(Area("node", blank))
        self._sheets[number] = sheet
        return f"measured-image({number}, {image})"

    def _in_spare_room(self, room: d.SpareRoom) -> str:
        return f"corners({self._numbered(Area('room', room.question))})"

    def room(self, room: d.Room) -> str:
        if not (room.name or room.question):
            return super().room(room)
        number = self._numbered(Area("lines", room.name) if room.name else Area("room", room.question))
        flags = f"{bool(room.name)}, {self.height([room]) >= unbroken_height(room)}".lower()
        return f"measured-room({number}, {room.lines}, {measures.WRITING_LINE}pt, {flags})"
