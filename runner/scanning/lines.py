"""A line of handwriting, shown to the recogniser in several ways until its reading is sure."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

import cv2
import numpy as np

from runner.scanning import recogniser, shapes
from runner.scanning.images import PT, Pixels, scaled
from runner.scanning.ink import Stroke, joined

_SURE = 0.9
"""A text as likely as this needs no further view."""
_LIKELY = 0.15
"""A text less likely than this is no reading."""
_LIKELY_ALONE = 0.75
"""The same for a single character, where any misreading has a fair chance of being the key."""
_LEAD = 3
"""How many times as likely as any other text a reading must be."""
_SURE_OF_FREE_TEXT = 0.8
_FLANKS = {
    "2": [[(4, 12), (12, 3), (26, 2), (34, 12), (30, 26), (4, 57), (38, 57)]],
    "K": [[(6, 3), (6, 57)], [(36, 3), (7, 32), (38, 57)]],
}
"""Their strokes, in a space 48 wide and 60 tall."""


class _View(NamedTuple):
    height: int
    stretch: float
    spaced: bool
    """Whether the characters are moved apart, so that `1/` is not taken for `V`."""
    flanked: bool
    """Whether a known character stands at each end. The recogniser then expects others of its kind between them."""


_VIEWS = _View(34, 1.1, True, True), _View(30, 1.3, False, True), _View(38, 1.1, True, False)
_FREE_VIEWS = _View(34, 1.15, False, False), _View(28, 1.4, False, False)


def read_as(
    strokes: list[Stroke], alphabet: Mapping[str, str], flank: str, meaning: Callable[[str], str | None]
) -> tuple[str, bool]:
    """The likeliest meaning of a text in this alphabet, and whether it is sure.

    `flank` is `2` for digits and `K` for letters. `meaning` gives None for a text that cannot be meant.
    """
    end = next((character for character, alike in alphabet.items() if flank in character + alike), flank)
    totals: dict[str, float] = defaultdict(float)
    for count, view in enumerate(_VIEWS, 1):
        for text, chance in recogniser.texts(_frames(strokes, view, flank), {end: "", **alphabet}).items():
            is_whole = not view.flanked or text[:1] == text[-1:] == end
            if is_whole and (meant := meaning(text[1:-1] if view.flanked else text)):
                totals[meant] += chance
        first, second = (total / count for total in sorted([*totals.values(), 0, 0], reverse=True)[:2])
        best = max(totals, key=totals.__getitem__, default="")
        if first > _SURE and best != flank:  # between two 2s, a poor digit looks like a third
            break
    least = _LIKELY_ALONE if len(best) == 1 else _LIKELY
    return best, first > max(least, _LEAD * second)


def read_freely(strokes: list[Stroke]) -> tuple[str, bool]:
    """With no alphabet. The text is sure only if every view gives it."""
    read = [recogniser.likeliest(_frames(strokes, view)) for view in _FREE_VIEWS]
    best, sureness = max(read, key=lambda each: each[1])
    return best, len({text.replace(" ", "").lower() for text, _ in read}) == 1 and sureness > _SURE_OF_FREE_TEXT


def _frames(strokes: list[Stroke], view: _View, flank: str = "") -> Pixels:
    whole = _spaced(strokes) if view.spaced else joined(strokes)
    margin = max(round(5 * PT) - whole.height, 0) // 2
    line = np.pad(np.minimum(whole.pixels / np.float32(whole.depth), 1), ((margin, margin), (0, 0)))
    if view.flanked:
        drawn = np.zeros((60, 48), np.uint8)
        cv2.polylines(drawn, [np.array(stroke) for stroke in _FLANKS[flank]], False, 255, 6, cv2.LINE_AA)
        end = scaled(drawn, len(line) / 60) / np.float32(255)
        gap = np.zeros((len(line), len(line) // 5), np.float32)
        line = np.hstack([end, line, gap, end] if flank.isdigit() else [end, gap, line, gap, gap, end])
    return recogniser.frames(line, view.height, view.stretch)


def _spaced(strokes: list[Stroke]) -> Stroke:
    """With even gaps between the characters, and with points large enough to be noticed."""
    line = joined(strokes)
    moved = []
    left = 0
    for each in shapes.characters(strokes):
        if shapes.is_point(each, line):
            side = max(line.height // 5, 4)
            disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)) * np.uint8(line.depth)
            moved.append(Stroke(left, line.bottom - side, disc))
        else:
            moved.append(Stroke(left, each.top, each.pixels))
        left = moved[-1].right + round(0.2 * line.height)
    return joined(moved)
