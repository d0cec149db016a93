"""Grey images, and the few things that every step does with them."""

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


def darkness(scan: Pixels) -> Pixels:
    """How much darker each pixel is than the paper around it, which takes out shadows and uneven light."""
    small = cv2.resize(scan, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, square(max(small.shape) // 64 * 2 + 3))
    return 255 - cv2.divide(scan, cv2.resize(paper, scan.shape[::-1]), scale=255)


def square(side: int) -> Pixels:
    return np.ones((side, side), np.uint8)


def scaled(image: Pixels, factor: float) -> Pixels:
    how = cv2.INTER_AREA if factor < 0.7 else cv2.INTER_LINEAR
    return cv2.resize(image, None, fx=factor, fy=factor, interpolation=how)


def window(box: Rectangle, margin: float = 0, pixels_per_point: float = PT) -> tuple[slice, slice]:
    """The rows and columns of a box, with a margin in points."""
    edges = box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin
    left, top, right, bottom = (max(round(edge * pixels_per_point), 0) for edge in edges)
    return slice(top, bottom), slice(left, right)


def jpeg(image: Pixels, quality: int = 55) -> bytes:
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality, cv2.IMWRITE_JPEG_OPTIMIZE, 1])[1].tobytes()


def decoded(image: bytes) -> Pixels:
    return np.asarray(cv2.imdecode(np.frombuffer(image, np.uint8), cv2.IMREAD_GRAYSCALE))
