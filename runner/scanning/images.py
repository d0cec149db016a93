"""Grey images, and the few things that every step does with them."""

from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from runner.scanning.boxes import Rectangle

Pixels = NDArray[Any]
"""Rows of bytes. In a scan 255 is white; in a `darkness` it is the blackest ink, and 0 is bare paper."""

DPI = 200
PT = DPI / 72
"""Pixels to a point, on a straightened page."""

cv2.setNumThreads(1)  # pages are shared out among processes instead
# Once a block this large has been freed, glibc keeps the memory of one page's images for the next. That saves a tenth.
np.empty(30_000_000, np.uint8)


def darkness(scan: Pixels) -> Pixels:
    """How much darker each pixel is than the paper around it, which takes out shadows and uneven light."""
    small = cv2.resize(scan, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, square(max(small.shape) // 64 * 2 + 3))
    return 255 - cv2.divide(scan, cv2.resize(paper, scan.shape[::-1]), scale=255)


def percentile(values: Pixels, percent: float) -> float:
    """As NumPy's, which takes ten times as long for the few values of a stroke."""
    ordered = np.sort(values, axis=None, kind="stable")
    index, share = divmod((len(ordered) - 1) * percent / 100, 1)
    below, above = float(ordered[int(index)]), float(ordered[int(index) + (share > 0)])
    return below + share * (above - below)


def square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def scaled(image: Pixels, factor: float) -> Pixels:
    how = cv2.INTER_AREA if factor < 0.7 else cv2.INTER_LINEAR
    return cv2.resize(image, None, fx=factor, fy=factor, interpolation=how)


@lru_cache(maxsize=1024)  # each stroke of a page is held against the same few boxes
def window(box: Rectangle, margin: float = 0, pixels_per_point: float = PT) -> tuple[slice, slice]:
    """The rows and columns of a box, with a margin in points."""
    edges = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
    left, top, right, bottom = (max(round(edge * pixels_per_point), 0) for edge in edges)
    return slice(top, bottom), slice(left, right)


def jpeg(image: Pixels, quality: int = 55) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1])[1].tobytes()


def decoded(image: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(image, np.uint8), cv2.IMREAD_GRAYSCALE))
