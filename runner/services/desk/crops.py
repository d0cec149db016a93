"""Which part of which scanned page to show. A browser cuts it out, so this does not need the extra `scan`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from runner.exams.record import ExamRecord
from runner.exams.rows import EntryKind
from runner.scanning.boxes import Box, Rectangle

_PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_HEADER = 54
"""Points at the top and the foot of a page, which name the student or their variant."""
_SIDE = 24
_TICK_LABEL = 70


class Crop(NamedTuple):
    image: str
    """The digest of the page's picture."""
    page: int
    paper_width: float
    area: Rectangle | None
    """None for a page that is not straight, which is shown whole."""
    outlines: Sequence[Rectangle] = ()
    """What to point out in it."""


class ScannedCopy:
    def __init__(self, record: ExamRecord, copy: int) -> None:
        self.boxes = [*map(Box.from_json, record.copy(copy).boxes)]
        self._pages = record.pages(copy)
        self._width, self._height = _PAPERS[record.setting("paper")]

    def of_blank(self, blank: str) -> list[Crop]:
        """With the margins that writing runs into, the labels of ticks, and a tree if its branches have strokes."""
        return self._crops([box for box in self._boxes_of(blank) if not self._is_bare_branch(box)], self._around_blank)

    def of_prose(self, blank: str, label: str) -> list[Crop]:
        """Across the page, with the question's room for working."""
        return [crop._replace(outlines=()) for crop in self._crops(self._boxes_of(blank, label), self._across)]

    def of_name(self) -> list[Crop]:
        return self._crops(self._name_lines(), self._across)

    def pages_of(self, *names: str) -> list[Crop]:
        """The pages that have these blanks, without the margins and the lines that name the student."""
        return self._crops(self._boxes_of(*names), self._without_name)

    def pages(self) -> list[Crop]:
        return [self._crop(page, (0, 0, self._width, self._height), []) for page in sorted(self._pages)]

    def _is_bare_branch(self, box: Box) -> bool:
        if box.kind != "branch" or box.page not in self._pages:
            return False
        readings = self._pages[box.page].data.get("readings", ())
        return any((each["blank"], each["kind"], each.get("empty")) == (box.blank, "branch", True) for each in readings)

    def _name_lines(self) -> list[Box]:
        return [box for box in self.boxes if box.blank.startswith("student.")]

    def _without_name(self, boxes: list[Box]) -> Rectangle:
        below_name = (line.box[3] + 4 for line in self._name_lines() if line.page == boxes[0].page)
        return 0, max(below_name, default=_HEADER), self._width, self._height - _HEADER

    def _boxes_of(self, *names: str) -> list[Box]:
        return [box for box in self.boxes if box.blank in names]

    def _crops(self, boxes: list[Box], around: Callable[[list[Box]], Rectangle]) -> list[Crop]:
        on_pages = {page: [box for box in boxes if box.page == page] for page in sorted(self._pages)}
        return [self._crop(page, around(own), own) for page, own in on_pages.items() if own]

    def _crop(self, page: int, area: Rectangle, boxes: list[Box]) -> Crop:
        data = self._pages[page].data
        if "readings" not in data:
            return Crop(data["image"], page, self._width, None)
        inside = max(area[0], 0), max(area[1], 0), min(area[2], self._width), min(area[3], self._height)
        written_in = [box for box in boxes if box.kind != "branch"]
        return Crop(data["image"], page, self._width, inside, [union(written_in)] if written_in else [])

    def _around_blank(self, boxes: list[Box]) -> Rectangle:
        left, top, right, bottom = union(boxes)
        kinds = {box.kind for box in boxes}
        if "branch" in kinds:
            return left - 16, top - 8, right + 24, bottom + 10
        if "tick" in kinds:
            return left - 16, top - 12, right + _TICK_LABEL, bottom + 12
        return left - 12, top - 9, right + 20, bottom + 9

    def _across(self, boxes: list[Box]) -> Rectangle:
        _, top, _, bottom = union(boxes)
        return _SIDE, max(top - 5, _HEADER), self._width - _SIDE, bottom + 36


def union(boxes: Sequence[Box]) -> Rectangle:
    lefts, tops, rights, bottoms = zip(*(box.box for box in boxes), strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def extra_sheets(record: ExamRecord, copy: int) -> list[Crop]:
    """The pages without a code that staff gave to a copy."""
    given = (entry for entry in record.standing(EntryKind.RESOLVED) if entry.data.get("extra_of") == copy)
    return [Crop(entry.data["image"], 0, 0, None) for entry in given]
