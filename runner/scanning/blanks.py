"""Reading all the blanks of a page: whose each stroke is, and what a blank's strokes come to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from runner.scanning import handwriting
from runner.scanning.boxes import Box, Rectangle
from runner.scanning.images import PT, window
from runner.scanning.ink import Ink, Stroke, joined
from runner.scanning.readings import Doubt, Reading

_OVERHANG = {"line": 6, "cell": 4, "node": 9, "lines": 7, "tick": 11}
"""How far, in points, a blank's own writing may reach out of it."""
_BESIDE = 10
"""Writing that belongs to no box puts a blank in doubt from this near, and an empty one from twice as far."""
_TO_THE_RIGHT = 90
"""The same to the right of a line, where a correction would go."""
_SEEN = 0.85
"""The share of the print around a blank that a scan must show."""
_PALE = 0.6
"""Ink that has less than this share of the darkness of the page's other ink may have been rubbed out."""


def read_blanks(ink: Ink, boxes: Sequence[Box]) -> list[Reading]:
    """One for each blank, room and name line among the boxes, which are those of one page, and one for each tree."""
    page = _Page(ink, boxes)
    grouped: dict[tuple[str, str], list[Box]] = defaultdict(list)
    for box in boxes:
        grouped[box.blank, box.kind].append(box)
    readers = {"tick": page.ticks, "branch": page.branches}
    readings = [readers.get(kind, page.writing)(own) for (_, kind), own in grouped.items()]
    if ink.shows_pale_marks() or any(each.text and not each.ticked and not each.doubt for each in readings):
        return readings
    return [replace(each, empty=False, doubt=Doubt.WASHED_OUT) if each.empty else each for each in readings]


def _grown(box: Rectangle, margin: float, right: float) -> Rectangle:
    return box[0] - margin, box[1] - margin, box[2] + right, box[3] + margin


class _Page:
    def __init__(self, ink: Ink, boxes: Sequence[Box]) -> None:
        self._ink = ink
        self._own: dict[Box | None, list[Stroke]] = defaultdict(list)
        """Each stroke is under the box that has most of it, or under None."""
        places = [box for box in boxes if box.kind != "branch"]
        edges = np.array([box.box for box in places]).reshape(-1, 4) * PT + np.array([-1, -1, 1, 1]) * 4 * PT
        for stroke in ink.strokes:
            meets = (edges[:, :2] < (stroke.right, stroke.bottom)) & (edges[:, 2:] > (stroke.left, stroke.top))
            near = [places[i] for i in np.flatnonzero(meets.all(axis=1))]
            shares = {box: stroke.share_in(box.box) + stroke.share_in(box.box, 4) / 2 for box in near}
            owner = max(shares, key=shares.__getitem__, default=None)
            self._own[owner if owner and shares[owner] > 0.2 else None].append(stroke)
        self._marks = [stroke for stroke in ink.strokes if not stroke.is_dot]
        self._strays = [stroke for stroke in self._own[None] if not stroke.is_dot]
        self._depth = float(np.median([stroke.depth for stroke in self._marks])) if self._marks else 0

    def writing(self, boxes: list[Box]) -> Reading:
        """A node is drawn twice where a tree is cut into parts, and either may be written in."""
        written = [box for box in boxes if any(not stroke.is_dot for stroke in self._own[box])]
        box = (written or boxes)[0]
        if not written:
            doubt = next(filter(None, map(self._doubt_of_empty, boxes)), None)
            return Reading(box.blank, box.kind, empty=doubt is None, doubt=doubt)
        if not box.marked or box.type not in handwriting.TYPES:
            return Reading(box.blank, box.kind, doubt=Doubt.NOT_READ)
        strokes = self._without_dust(self._own[box])
        text = handwriting.read(strokes, box.type, box.names)
        doubt = Doubt.TWO_ANSWERS if written[1:] else self._doubt_of_place(box, strokes) or text.doubt
        return Reading(box.blank, box.kind, text.best, text.alternatives, doubt=doubt)

    def _without_dust(self, strokes: list[Stroke]) -> list[Stroke]:
        """A dot is kept if it is near enough to the writing to be a point."""
        line = joined([stroke for stroke in strokes if not stroke.is_dot])
        near = _grown((line.left / PT, line.top / PT, line.right / PT, line.bottom / PT), 3, 3)
        return [stroke for stroke in strokes if stroke.share_in((near[0] - 6, *near[1:]))]

    def _doubt_of_place(self, box: Box, strokes: list[Stroke]) -> Doubt | None:
        if any(stroke.share_in(box.box, _OVERHANG[box.kind]) < 0.99 for stroke in strokes) or self._is_entered(box, 4):
            return Doubt.RUNS_OUT
        if box.kind == "cell" and self._ink.hides_a_stroke(box.box):
            return Doubt.ON_THE_LINE
        if box.kind != "node" and self._has_strays(box, _BESIDE):  # a tree is annotated beside its nodes
            return Doubt.INK_BESIDE
        depths = [stroke.depth for stroke in strokes if max(stroke.width, stroke.height) > 5 * PT]
        if depths and min(depths) < 0.8 * _PALE * max(*depths, self._depth):
            return Doubt.FAINT
        return Doubt.HIDDEN if self._ink.print_seen(box.box, 2) < 0.6 else None

    def _doubt_of_empty(self, box: Box) -> Doubt | None:
        if self._is_entered(box, 2):
            return Doubt.RUNS_OUT
        if box.kind == "cell" and self._ink.hides_a_stroke(box.box):
            return Doubt.ON_THE_LINE
        if self._has_strays(box, 2 * _BESIDE):
            return Doubt.INK_BESIDE
        if self._ink.has_traces(box.box, -2):
            return Doubt.FAINT
        return Doubt.HIDDEN if self._ink.print_seen(box.box, 2) < _SEEN else None

    def _is_entered(self, box: Box, depth: float) -> bool:
        """Whether a stroke that is not its own reaches so far into it."""
        return any(stroke.share_in(box.box, -depth) for stroke in self._marks if stroke not in self._own[box])

    def _has_strays(self, box: Box, margin: float) -> bool:
        around = _grown(box.box, margin, margin if box.kind == "node" else _TO_THE_RIGHT)
        return any(stroke.share_in(around) for stroke in self._strays)

    def ticks(self, boxes: list[Box]) -> Reading:
        marks = {box: joined(own) for box in boxes if (own := [each for each in self._own[box] if not each.is_dot])}
        ticked = tuple(str(box.option) for box, mark in marks.items() if _cover(mark, box) > 0.04)
        doubts = [
            self._doubt_of_tick(box, marks[box]) if box in marks else self._doubt_of_empty_tick(box) for box in boxes
        ]
        covers = [_cover(mark, box) for box, mark in marks.items()]
        if len(ticked) > 1 and boxes[0].type != "set":
            doubts.append(Doubt.TWO_ANSWERS)
        if covers and max(covers) > max(0.6, 1.6 * min(covers)):  # a box may have been filled in to cancel its cross
            doubts.append(Doubt.CROSSED_OUT)
        if marks and min(mark.depth for mark in marks.values()) < _PALE * max(mark.depth for mark in marks.values()):
            doubts.append(Doubt.FAINT)
        rows = [(box.box[0] - 14, box.box[1] - 6, 10_000, box.box[3] + 6) for box in boxes]
        if any(stroke.share_in(row) for row in rows for stroke in self._strays):  # such as a ring around an option
            doubts.append(Doubt.INK_BESIDE)
        doubt = next(filter(None, doubts), None)
        return Reading(
            boxes[0].blank, "tick", ", ".join(ticked), ticked=ticked, empty=not marks and not doubt, doubt=doubt
        )

    def _doubt_of_tick(self, box: Box, mark: Stroke) -> Doubt | None:
        if mark.depth < max(70, _PALE * self._depth):
            return Doubt.FAINT
        if mark.share_in(box.box, _OVERHANG["tick"]) < 0.99:
            return Doubt.RUNS_OUT
        if _cover(mark, box) > 0.55 and mark.share_in(box.box, 1.5) < 0.8:
            return Doubt.CROSSED_OUT
        is_clear = _cover(mark, box) > 0.08 and min(mark.width, mark.height) > 4.5 * PT and mark.share_in(box.box) > 0.3
        return None if is_clear else Doubt.UNCLEAR_TICK

    def _doubt_of_empty_tick(self, box: Box) -> Doubt | None:
        if self._is_entered(box, 0) or any(
            stroke.share_in(box.box, -2) and stroke.width > 1.7 * PT for stroke in self._own[box]
        ):
            return Doubt.UNCLEAR_TICK
        if self._ink.has_traces(box.box, -1):
            return Doubt.FAINT
        return Doubt.HIDDEN if self._ink.print_seen(box.box, 1) < _SEEN else None

    def branches(self, boxes: list[Box]) -> Reading:
        struck = tuple(str(box.option) for box in boxes if any(_crosses(stroke, box) for stroke in self._strays))
        unseen = not struck and any(self._ink.print_seen(box.box, 1) < 0.6 for box in boxes)
        doubt = Doubt.BRANCHES if struck else Doubt.HIDDEN if unseen else None
        return Reading(boxes[0].blank, "branch", struck=struck, empty=doubt is None, doubt=doubt)


def _cover(mark: Stroke, box: Box) -> float:
    """The share of the inside of a tick's box that is inked."""
    rows, columns = window(box.box, -2.2)
    inked = mark.share_in(box.box, -2.2) * int(np.count_nonzero(mark.pixels))
    return float(inked / ((rows.stop - rows.start) * (columns.stop - columns.start)))


def _crosses(stroke: Stroke, branch: Box) -> bool:
    if not stroke.share_in(branch.box, 2):
        return False
    course = np.zeros_like(stroke.pixels)
    points = np.rint(np.array(branch.line) * PT - (stroke.left, stroke.top)).astype(np.int32)
    cv2.polylines(course, [points], False, 255, round(2.5 * PT))
    return bool((course & stroke.pixels).any())
