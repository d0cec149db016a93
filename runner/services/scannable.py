"""Printing an exam so that its scans can be read. Nothing here touches the disk or needs the extra `scan`."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

from renderers.document import plain
from renderers.document.phrases import using_phrases
from renderers.frozen import frozen
from renderers.render_context import RenderContext, Style
from renderers.writers.pdf import scannable
from renderers.writers.pdf.binding import Book
from runner.documents import composing, fillable
from runner.documents.forms import is_ticked_by, spelled
from runner.exercise.form import Cell, Diagram
from runner.marking.cell_types import type_of
from runner.marking.marker import Marker
from runner.marking.scheme import Scheme
from runner.scanning.boxes import Box
from runner.scanning.marks import PageCode, Point, margins_svg
from runner.spec.model import Spec


@frozen
class PrintedCopy:
    number: int
    student: str | None
    """The student's id. A spare has none."""
    variant: str | None
    pdf: bytes
    pages: int
    boxes: Sequence[Box]
    keys: Sequence[str | bool]
    """For each box, what a student would write in it, or whether it is to be ticked."""
    warnings: Sequence[str]


def print_copy(
    spec: Spec,
    exam: str,
    number: int,
    name: str = "",
    student: str | None = None,
    style: Style | None = None,
    marker: Marker | None = None,
) -> PrintedCopy:
    """One copy of the exam whose short code is `exam`. The spec is solved, unless its `marker` is given."""

    def margins(page: int, paper: Point) -> tuple[str, str]:
        owner = [name, student or ""] if page == 1 else []
        return margins_svg(PageCode(exam, number, page), paper), " · ".join(filter(None, [*owner, f"{exam}-{number}"]))

    rendering = RenderContext(style=style or Style())
    with using_phrases(spec.phrases()):
        sheet = scannable.write(
            composing.question_sheet(spec, to_scan=True), rendering, fillable.own_details(spec, name, student), margins
        )
    blanks = _Blanks(spec, marker or Marker(spec))
    boxes = [box for area in sheet.areas for box in blanks.boxes(area)]
    keys = [blanks.key(box) for box in boxes]
    return PrintedCopy(number, student, spec.variant, sheet.pdf, sheet.pages, boxes, keys, rendering.warnings)


def joined_sheets(title: str, copies: Sequence[PrintedCopy]) -> tuple[bytes, dict[str, Any]]:
    """`sheets.pdf`, in which each copy starts on a new sheet of paper, and the data of `boxes.json`."""
    listed = []
    before = 0
    book = Book()
    for copy in copies:
        listed.append(_as_json(copy, before))
        before += copy.pages + copy.pages % 2
        book.add(f"{copy.number} {copy.student or ''}".strip(), BytesIO(copy.pdf))
    return book.pdf(title), {"copies": listed}


def _as_json(copy: PrintedCopy, pages_before: int) -> dict[str, Any]:
    boxes = [box.as_json(pages_before) | {"key": key} for box, key in zip(copy.boxes, copy.keys, strict=True)]
    return {
        "copy": str(copy.number),
        "student": copy.student,
        "variant": copy.variant,
        "pages": [pages_before + page for page in range(1, copy.pages + 1)],
        "boxes": [box for box in boxes if box["marked"]],
        "other_boxes": [box for box in boxes if not box["marked"]],
    }


class _Blanks:
    """What the forms of a spec say of each area that was measured."""

    def __init__(self, spec: Spec, marker: Marker) -> None:
        self._cells: dict[str, tuple[Cell, Scheme]] = {}
        self._phrases = {part.label: spec.phrases(section) for section in spec.sections for part in section.parts}
        self._cuts: dict[str, str] = {}
        """The blank that lists a tree's cuts, by each blank in the tree."""
        for label, scheme in marker.schemes.items():
            form = scheme.part.form
            self._cells |= {f"{label}.{cell.name}": (cell, scheme) for cell in form.cells()}
            for piece in form.pieces:
                if isinstance(piece, Diagram) and piece.crossed:
                    cuts = ".".join([label, *map(str, piece.crossed)])
                    self._cuts |= {f"{label}.{cell.name}": cuts for cell in piece.cells()}

    def boxes(self, area: scannable.Area) -> Iterator[Box]:
        """None for a branch of a tree in which nothing is to be cut."""
        points = tuple((round(x, 1), round(y, 1)) for x, y in area.points)
        xs, ys = zip(*points, strict=True)
        rectangle = min(xs), min(ys), max(xs), max(ys)
        if area.kind == "branch":
            if area.name in self._cuts:
                yield Box(self._cuts[area.name], area.kind, area.page, rectangle, option=area.option, line=points)
        elif area.kind == "room" or area.name not in self._cells:
            yield Box(area.name, area.kind, area.page, rectangle)
        else:
            cell, scheme = self._cells[area.name]
            option = area.option if area.kind == "tick" else None
            names = () if area.kind == "tick" else tuple(map(plain, cell.names.values()))
            marked = cell.key in scheme.part.form.marks
            yield Box(area.name, area.kind, area.page, rectangle, marked, str(cell.type), names, option)

    def key(self, box: Box) -> str | bool:
        if not box.type:
            return ""
        cell, scheme = self._cells[box.blank]
        if type_of(cell).is_prose:
            return ""
        key = scheme.slots[cell.path].key
        if box.option is not None:
            return is_ticked_by(cell, key, box.option)
        with using_phrases(self._phrases[scheme.part.label]):
            return plain(spelled(cell, key, scheme.part.numerals)).replace("≈ ", "")
