"""What a student added to a page: its darkness without the print, in connected strokes."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from runner.scanning.boxes import Rectangle
from runner.scanning.images import PT, Pixels, darkness, percentile, scaled, square, window

_INK = 46
"""The least darkness of a stroke, out of 255."""
_PENCIL = 28
"""The same on a page whose writing is pale, where strokes would otherwise fall apart."""
_TRACE = 20
"""The least darkness of what a rubber leaves, or a very light pencil."""
_EDGE = 14
"""In points. So near the edge of a page, a scan shows the paper's shadow or the desk."""
_UNEVEN = 0.35
"""In black pixels: more than a printed line varies along its length."""
_DUST = 2.0
"""A blot is dust if it has less ink than so many black pixels. A decimal point has about twice as much."""


@dataclass(frozen=True, eq=False)
class Stroke:
    """Connected ink."""

    left: int
    top: int
    pixels: Pixels
    """Its darkness, within its bounds."""

    @property
    def right(self) -> int:
        return int(self.left + self.pixels.shape[1])

    @property
    def bottom(self) -> int:
        return int(self.top + self.pixels.shape[0])

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def is_dot(self) -> bool:
        return max(self.width, self.height) < 2.6 * PT

    @cached_property
    def depth(self) -> float:
        """The darkness along its middle."""
        return percentile(self.pixels[self.pixels > 0], 85)

    def share_in(self, box: Rectangle, margin: float = 0) -> float:
        rows, columns = window(box, margin)
        if rows.stop <= self.top or self.bottom <= rows.start:
            return 0
        if columns.stop <= self.left or self.right <= columns.start:
            return 0
        top, left = max(rows.start - self.top, 0), max(columns.start - self.left, 0)
        inside = self.pixels[top : max(rows.stop - self.top, 0), left : max(columns.stop - self.left, 0)]
        return int(np.count_nonzero(inside)) / int(np.count_nonzero(self.pixels))


def joined(strokes: list[Stroke]) -> Stroke:
    left, top = min(each.left for each in strokes), min(each.top for each in strokes)
    pixels = np.zeros(
        (max(each.bottom for each in strokes) - top, max(each.right for each in strokes) - left), np.uint8
    )
    for each in strokes:
        pixels[each.top - top : each.bottom - top, each.left - left : each.right - left] |= each.pixels
    return Stroke(left, top, pixels)


class Ink:
    def __init__(self, page: Pixels, printed: Pixels) -> None:
        """Both are darknesses: of the straightened scan, and of the page as it was issued."""
        self._page = page
        self._printed = printed
        self._spread = cv2.dilate(printed, square(3))
        nearness = cv2.GaussianBlur(self._spread, (7, 7), 1.3)
        self._near_print = nearness >= 16
        usual = _usual_print(page, nearness)
        for least in (_INK, _PENCIL):
            added = cv2.compare(page, cv2.LUT(nearness, np.clip(usual + 28, least, 255).astype(np.uint8)), cv2.CMP_GT)
            _clear_edges(added, _EDGE)
            self.strokes = self._strokes(added, least)
            depths = [each.depth for each in self.strokes if not each.is_dot]
            if not depths or np.median(depths) > 2 * _INK:
                break

    def _strokes(self, added: Pixels, least: int) -> list[Stroke]:
        """Where a stroke crosses a printed line it has lost a piece, which is put back."""
        for outline in _outlines(added):
            left, top, width, height = cv2.boundingRect(outline)
            area = slice(top, top + height), slice(left, left + width)
            own = added[area].astype(bool)
            is_ragged_edge = min(width, height) < 4 and np.count_nonzero(own & ~self._near_print[area]) < 2
            if is_ragged_edge or self._spread[area][own].min() > _INK:  # or print that came out darker than the rest
                cv2.drawContours(added, [outline], -1, 0, cv2.FILLED)
        bridges = cv2.morphologyEx(added, cv2.MORPH_CLOSE, square(9))
        inked = cv2.threshold(self._page, least, 255, cv2.THRESH_BINARY)[1]
        whole = cv2.bitwise_or(added, cv2.bitwise_and(bridges, inked))
        return [each for each in _connected(self._page, whole) if each.pixels.sum() > _DUST * 255]

    def has_traces(self, box: Rectangle, margin: float = 0) -> bool:
        """Whether there is anything in the box besides print and dust, however faint."""
        area = window(box, margin)
        covered = cv2.dilate(self._near_print[area].astype(np.uint8), square(3)).astype(bool)
        smooth = cv2.GaussianBlur(np.where(covered, 0, self._page[area]).astype(np.uint8), (0, 0), 1)
        faint = (smooth > _TRACE + percentile(smooth, 50) / 2).astype(np.uint8)
        return any(not each.is_dot for each in _connected(smooth, faint))

    def hides_a_stroke(self, box: Rectangle) -> bool:
        """Whether a side of a table's cell is uneven, as where a 1 was written right on the line."""
        top = self._page[window((box[0] + 3, box[1] - 1.8, box[2] - 3, box[1] + 1.8))].sum(axis=0) / 255
        spread = percentile(top, 97) - percentile(top, 3)  # in black and white, lines are ragged
        allowed = max(_UNEVEN, 1.3 * spread)
        for x in (box[0], box[2]):
            rows, columns = window((x - 1.8, box[1] + 2, x + 1.8, box[3] - 2))
            thickness = self._page[rows, columns].sum(axis=1) / 255
            for each in self.strokes:
                if each.left <= columns.stop and each.right >= columns.start:
                    thickness[max(each.top - rows.start - 3, 0) : max(each.bottom - rows.start + 3, 0)] = np.nan
            seen = thickness[~np.isnan(thickness)]
            if len(seen) and np.count_nonzero(abs(seen - percentile(seen, 50)) > allowed) > 4 * PT:
                return True
        return False

    def print_seen(self, box: Rectangle, margin: float = 0) -> float:
        """The share of the print in a box that the scan shows. Glare, a fold or a tear hides handwriting as well."""
        area = window(box, margin)
        expected = self._printed[area] > 90
        if not expected.any():
            return 1
        seen = expected & (cv2.dilate(self._page[area], square(5)) > 30)
        return int(np.count_nonzero(seen)) / int(np.count_nonzero(expected))

    def shows_pale_marks(self) -> bool:
        """Whether the scan has the grey line at the head of the page. A copier that loses it may lose pencil too."""
        head = window((60, 30, 420, 60))
        pale = (self._printed[head] > 25) & (cv2.dilate(self._printed[head], square(9)) < 100)
        return bool(pale.any() and (cv2.dilate(self._page[head], square(5))[pale] > 10).mean() > 0.7)

    def outline(self) -> Pixels:
        """The strokes in white on black, at half the size, without dots, staples and what touches the print."""
        page = np.zeros_like(self._page)
        for each in self.strokes:
            if not each.is_dot:
                area = slice(each.top, each.bottom), slice(each.left, each.right)
                page[area][(each.pixels > 0) & ~self._near_print[area]] = 255
        _clear_edges(page, 45)
        return cv2.threshold(scaled(page, 0.5), 0, 255, cv2.THRESH_BINARY)[1]


def _clear_edges(page: Pixels, points: float) -> None:
    width = round(points * PT)
    page[:width] = page[-width:] = page[:, :width] = page[:, -width:] = 0


def _usual_print(page: Pixels, nearness: Pixels) -> Pixels:
    """For each nearness to print, the darkness that few pixels pass in this very scan."""
    near = nearness[::2] >= 8
    levels, seen = nearness[::2][near] // 8, page[::2][near]
    counts = np.bincount(levels.astype(np.intp) * 256 + seen, minlength=32 * 256).reshape(32, 256).cumsum(axis=1)
    usual = (counts < 0.93 * counts[:, -1:]).sum(axis=1)
    return np.repeat(np.maximum.accumulate(usual), 8)


def _outlines(mask: Pixels) -> list[Pixels]:
    """The outer edge of each connected piece, also of one that lies within another."""
    outlines, nesting = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    return [outline for i, outline in enumerate(outlines) if nesting[0, i, 3] < 0]


def _connected(dark: Pixels, mask: Pixels) -> list[Stroke]:
    strokes = []
    for outline in _outlines(mask):
        left, top, width, height = cv2.boundingRect(outline)
        area = slice(top, top + height), slice(left, left + width)
        labels = cv2.connectedComponents(mask[area])[1]
        x, y = outline[0, 0]
        strokes.append(Stroke(left, top, dark[area] * (labels == labels[y - top, x - left])))
    return strokes


def is_empty(scan: Pixels) -> bool:
    """Whether a page has nothing on it but dust, a staple, punched holes, a scanner's streaks or the paper's edges."""
    if np.median(scan[::8, ::8]) < 100:  # too dark to tell
        return False
    dark = cv2.GaussianBlur(darkness(scaled(scan, 842 * PT / max(scan.shape))), (0, 0), 0.8)
    height, width = dark.shape
    for each in _connected(dark, (dark > 0.8 * _INK).astype(np.uint8)):
        across, down = min(each.right, width - each.left) / PT, min(each.bottom, height - each.top) / PT
        at_an_edge = min(across, down) < 18 or max(across, down) < 65
        is_hole = (
            min(across, down) < 55
            and 10 * PT < each.width < 1.3 * each.height < 36 * PT
            and each.pixels.mean() > 0.6 * each.depth
        )
        is_streak = (
            max(each.pixels.shape) > 0.9 * min(dark.shape)
            and np.count_nonzero(each.pixels) < 12 * (each.width + each.height)
            and min(each.pixels.shape) < 30 * PT
        )
        if not (each.is_dot or at_an_edge or is_hole or is_streak):
            return False
    return True
