"""What the shapes of a blank's strokes tell without the recogniser, which overlooks small marks and crossings-out."""

from itertools import pairwise

import cv2
import numpy as np

from runner.scanning.images import PT, Pixels
from runner.scanning.ink import Stroke, joined


def columns(strokes: list[Stroke]) -> list[Stroke]:
    """From left to right, with strokes that stand over each other joined. Each is at least one character."""
    groups: list[Stroke] = []
    for each in sorted(strokes, key=lambda each: each.left):
        if groups and each.left < groups[-1].right + 1:
            groups[-1] = joined([groups[-1], each])
        else:
            groups.append(each)
    return groups


def characters(strokes: list[Stroke]) -> list[Stroke]:
    """From left to right, with strokes joined only where one stands mostly over another, as the two of a 5 do."""
    line = joined(strokes)
    groups: list[Stroke] = []
    for each in sorted(strokes, key=lambda each: each.left):
        last = groups[-1] if groups else None
        if last and not (is_point(each, line) or is_point(last, line)) and _belong_together(last, each):
            groups[-1] = joined([last, each])
        else:
            groups.append(each)
    return groups


def _belong_together(first: Stroke, second: Stroke) -> bool:
    overlap = min(first.right, second.right) - second.left
    is_piece = min(first.height, second.height) < 0.5 * max(first.height, second.height)
    return overlap > (0 if is_piece else 0.5 * min(first.width, second.width))


def is_point(stroke: Stroke, line: Stroke) -> bool:
    small = max(stroke.width, stroke.height) <= max(0.33 * line.height, 2.2 * PT)
    return small and stroke.top > line.top + 0.45 * line.height


def slant(stroke: Stroke) -> float:
    """How far it leans to the right for each step up."""
    moments = cv2.moments(stroke.pixels)
    return -moments["mu11"] / max(moments["mu02"], 1)


def widest_gap(strokes: list[Stroke]) -> int:
    return max((after.left - before.right for before, after in pairwise(columns(strokes))), default=0)


def is_dash(stroke: Stroke, line: Stroke) -> bool:
    """Whether it is flat, and stands above the foot of the line."""
    flat = stroke.width > 1.3 * stroke.height and stroke.height < 0.4 * line.height
    return flat and line.bottom - (stroke.top + stroke.bottom) / 2 > 0.25 * line.height


def stacked_fraction(strokes: list[Stroke]) -> tuple[list[Stroke], list[Stroke]] | None:
    """What stands over a bar and what stands under it, if that is all there is."""
    bar = max(strokes, key=lambda each: each.width)
    middle = (bar.top + bar.bottom) / 2
    over = [each for each in strokes if each is not bar and each.bottom <= middle + PT]
    under = [each for each in strokes if each is not bar and each.top >= middle - PT]
    if bar.width < 2.5 * bar.height or not (over and under) or len(over) + len(under) != len(strokes) - 1:
        return None
    rows = joined(over), joined(under)
    fits = all(row.height > 4 * PT and bar.left - 3 * PT < row.left and row.right < bar.right + 3 * PT for row in rows)
    return (over, under) if fits else None


def has_two_rows(strokes: list[Stroke]) -> bool:
    tall = [each for each in strokes if each.height > 4.5 * PT]
    return bool(tall) and min(each.bottom for each in tall) < max(each.top for each in tall)


def starts_with_a_dash(line: Stroke) -> bool:
    """Whether a thin, flat stroke sticks out at the left, as a minus does that touches the first digit."""
    start = _core(line)[:, : round(0.3 * line.height)]
    rows = np.flatnonzero(start.any(axis=1)) / line.height
    return bool(len(rows) and rows[0] > 0.25 and rows[-1] < 0.72 and rows[-1] - rows[0] < 0.2)


def is_struck_through(strokes: list[Stroke], has_own_bar: bool) -> bool:
    """Whether some of the writing is scribbled over, or has a straight line through its middle.

    `has_own_bar` says that it reads as one character which has such a line anyway, as a 4 has.
    """
    line = joined(strokes)
    for each in columns(strokes):
        if each.height > 0.5 * line.height:
            is_long = each.width > 1.4 * line.height
            overhang = None if is_long else 1.3 if has_own_bar else 0.7
            if _is_scribble(each) or ((is_long or each.width > 0.8 * line.width) and _has_strike(each, overhang)):
                return True
    return False


def _core(stroke: Stroke) -> Pixels:
    return (stroke.pixels > 0.55 * stroke.depth).astype(np.uint8)


def _is_scribble(stroke: Stroke) -> bool:
    """It is nearly solid, or a line down through it meets more strokes than in any character."""
    core = (stroke.pixels > 0.45 * stroke.depth).astype(np.uint8)
    met = np.count_nonzero(np.diff(core.astype(np.int8), axis=0, prepend=0) > 0, axis=0)
    holes = cv2.connectedComponents(1 - np.pad(core, 1), connectivity=4)[0] - 2
    is_solid = min(stroke.width, stroke.height) > 6 * PT and core.mean() > 0.62
    is_hatched = stroke.width > 0.9 * stroke.height and (met >= 4).mean() > 0.35
    return bool(is_solid or is_hatched or holes > 2 + 1.5 * stroke.width / stroke.height)


def _has_strike(stroke: Stroke, overhang: float | None) -> bool:
    """A line through one character must stick out on both sides: at the left, by `overhang` points."""
    core = (stroke.pixels > 0.3 * stroke.depth).astype(np.uint8)  # a quick line is lighter than the writing
    height, width = core.shape
    xs = np.arange(width)
    starts, ends = np.meshgrid(np.arange(height), np.arange(height))
    middling = (np.abs(starts + ends - height) < 0.56 * height) & (np.abs(starts - ends) < 0.8 * width)
    starts, ends = starts[middling], ends[middling]
    ys = np.rint(starts[:, None] + (ends - starts)[:, None] * xs / max(width - 1, 1)).astype(int)
    strikes = ys[core[ys, xs].mean(axis=1) > 0.88]
    if overhang is None or not len(strikes):
        return bool(len(strikes))
    for offset in (-2, -1, 0, 1):
        core[np.clip(strikes + offset, 0, height - 1), xs] = 0
    rest = np.flatnonzero(core.any(axis=0))
    return not len(rest) or bool(rest[0] >= overhang * PT and width - 1 - rest[-1] >= 0.7 * PT)
