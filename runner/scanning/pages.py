"""Reading one page of a file from start to end. A worker process does this for each page, and keeps nothing of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2

from runner.scanning import files
from runner.scanning.blanks import read_blanks
from runner.scanning.boxes import Box
from runner.scanning.codes import find_codes
from runner.scanning.images import DPI, PT, Pixels, decoded, jpeg, scaled, square
from runner.scanning.ink import Ink, is_empty
from runner.scanning.marks import PageCode
from runner.scanning.readings import Reading
from runner.scanning.straightening import straighten

STORED_DPI = 150
_FITS = 0.8
"""The share of the issued page's print that must be found in its place."""


@dataclass(frozen=True)
class IssuedPages:
    pdf: bytes
    boxes: Sequence[Box]


@dataclass(frozen=True)
class ScannedPage:
    """An empty back has neither a code nor a reason to be held."""

    code: PageCode | None = None
    held: str = ""
    """Why a person must look at it, as a sentence."""
    image: bytes = b""
    """A grey JPEG. Unless the page is held, it is straight, evenly lit, and has `STORED_DPI`."""
    readings: Sequence[Reading] = ()
    ink: bytes = b""
    """The handwriting alone, as a small PNG, for `same_writing`."""
    is_written: bool = False
    """False if the page is as it was printed."""


def read_page(path: Path, number: int, issued: Callable[[PageCode], IssuedPages | None]) -> ScannedPage:
    """Page `number`, from 1. A file that cannot be read gives a held page, not an error.

    `issued` gives the copy that a code names, or None if that is not of this exam.
    """
    try:
        scan = files.load_page(path, number)
        if not (codes := find_codes(scan)):
            if is_empty(scan):
                return ScannedPage()
            codes = find_codes(scan := files.load_page(path, number, finer=True))
    except files.ScanError as error:
        return ScannedPage(held=str(error))
    if not codes:
        return _held(scan, "It has no code.")
    code = codes[0].code
    if len({each.code for each in codes}) > 1 or len({each.place for each in codes}) < len(codes):
        return _held(scan, "It shows the codes of more than one page.")
    if not (copy := issued(code)) or (issued_page := files.render(copy.pdf, code.page)) is None:
        return _held(scan, "Its code is not of this exam.", code)
    printed = 255 - issued_page
    page = straighten(scan, codes, printed)
    ink = Ink(page, printed)
    if ink.print_seen((50, 60, page.shape[1] / PT - 50, page.shape[0] / PT - 55)) < _FITS:
        return _held(scan, "It does not match the page that was issued. It may be cut off, folded or blurred.", code)
    readings = read_blanks(ink, [box for box in copy.boxes if box.page == code.page])
    outline = ink.outline()
    is_written = bool(outline.any()) or not all(reading.empty for reading in readings)
    png = cv2.imencode(".png", outline, [cv2.IMWRITE_PNG_BILEVEL, 1])[1].tobytes()
    return ScannedPage(code, "", jpeg(scaled(255 - page, STORED_DPI / DPI)), readings, png, is_written)


def same_writing(one: bytes, other: bytes) -> bool:
    """Whether two scans of a page, given by their `ink`, show the same handwriting."""
    first, second = decoded(one), decoded(other)
    extra = cv2.subtract(first, cv2.dilate(second, square(3))) + cv2.subtract(second, cv2.dilate(first, square(3)))
    return bool(cv2.connectedComponentsWithStats(extra)[2][1:, cv2.CC_STAT_AREA].max(initial=0) < 8)


def _held(scan: Pixels, why: str, code: PageCode | None = None) -> ScannedPage:
    return ScannedPage(code, why, jpeg(scaled(scan, min(1750 / max(scan.shape), 1))))
