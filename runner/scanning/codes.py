"""Finding a page's codes in a scan."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import zxingcpp

from runner.scanning.images import Pixels, darkness, percentile, scaled
from runner.scanning.marks import PageCode, Point, parse_code

_QR = zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.QRCode)


class FoundCode(NamedTuple):
    code: PageCode
    place: str
    corners: list[Point]
    """In the scan's pixels, clockwise from the code's own top left."""


def find_codes(scan: Pixels) -> list[FoundCode]:
    """From the first version of the scan in which any can be read. One that shows through the paper is ignored."""
    for image in _versions(scan):
        factor = scan.shape[0] / image.shape[0]
        found = []
        for symbol in zxingcpp.read_barcodes(image, _QR, try_invert=False):
            at = symbol.position
            points = at.top_left, at.top_right, at.bottom_right, at.bottom_left
            corners = [(point.x * factor, point.y * factor) for point in points]
            if (parsed := parse_code(symbol.text)) and not _shows_through(scan, corners):
                found.append(FoundCode(*parsed, corners))
        if found:
            return found
    return []


def _shows_through(scan: Pixels, corners: list[Point]) -> bool:
    """Whether a code is too pale to be printed on this side of the paper."""
    left, top, width, height = cv2.boundingRect(np.array(corners, np.float32).clip(0))
    code = scan[top : top + height, left : left + width]
    return percentile(code, 10) > 0.75 * percentile(code, 90)


def _versions(scan: Pixels) -> Iterator[Pixels]:
    """As it is; smoothed, for a grainy one; and enlarged and sharpened, for a blurred one."""
    yield scan
    even = 255 - darkness(scan)
    yield cv2.GaussianBlur(even, (0, 0), 1)
    larger = scaled(even, min(2, 4000 / max(scan.shape)))
    yield cv2.addWeighted(larger, 2.5, cv2.GaussianBlur(larger, (0, 0), 2.5), -1.5, 0)
