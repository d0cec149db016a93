"""Made-up handwriting on printed copies, for a demonstration and for tests. It is far neater than a real script."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from io import BytesIO
from itertools import count
from random import Random

import cv2
import numpy as np
import pypdfium2 as pdfium

from runner.scanning import files
from runner.scanning.boxes import Box, Rectangle
from runner.scanning.images import PT, Pixels, jpeg
from runner.scanning.marks import Point

_GLYPHS = {
    "0": "~31 13 17 39 57 53 31", "1": "31 29", "2": "~12 31 52 45 19,19 59", "3": "~12 31 52 45 25,~25 56 58 39 18",
    "4": "31 06 66,43 49", "5": "51 11 15,~15 34 56 58 39 18", "6": "~41 23 16 19 49 57 45 16", "7": "11 61 29",
    "8": "~31 12 24 56 58 39 18 16 44 52 31", "9": "~52 31 12 14 35 53,52 49",
    "A": "09 31 69,16 56", "B": "11 19,~11 41 52 44 15,~15 55 67 59 19", "C": "~62 41 12 05 18 49 68",
    "D": "11 19,~11 42 65 48 19", "E": "51 11 19 59,15 45", "F": "51 11 19,15 45",
    "G": "~62 41 12 05 18 49 68 66,36 66 69",
    "H": "11 19,61 69,15 65", "I": "21 29,01 41,09 49", "J": "~41 46 49 19 07", "K": "11 19,51 15 69", "L": "11 19 59",
    "M": "09 11 46 71 89", "N": "19 11 69 61", "O": "~31 02 08 39 68 62 31", "P": "11 19,~11 51 63 55 15",
    "Q": "~31 02 08 39 68 62 31,47 7a", "R": "11 19,~11 51 63 55 15,35 69", "S": "~52 31 12 14 56 58 39 08",
    "T": "01 61,31 39", "U": "~11 16 19 59 66 61", "V": "01 39 61", "W": "01 29 44 69 81", "X": "01 69,61 09",
    "Y": "01 35 61,35 39", "Z": "01 61 09 69",
    "a": "~45 24 06 09 39 46,44 59", "b": "11 19,~16 34 56 49 18", "c": "~45 24 06 19 48", "d": "51 59,~56 34 16 29 58",
    "e": "~07 46 34 14 07 19 48", "f": "~41 21 24 29,05 45", "g": "~45 24 06 19 47,~44 49 4c 0b",
    "h": "11 19,~16 34 55 59",
    "i": "14 19,12 12", "j": "~24 29 2c 0b,22 22", "k": "11 19,44 17 59", "l": "11 19",
    "m": "04 09,~06 24 35 39,~36 54 65 69", "n": "14 19,~16 34 55 59", "o": "~24 05 08 29 48 45 24",
    "p": "14 1c,~16 34 56 49 18", "q": "54 5c,~56 34 16 29 58", "r": "14 19,~16 24 44", "s": "~44 14 05 47 39 09",
    "t": "~22 27 29 49,04 44", "u": "~14 18 39 57,54 59", "v": "04 29 44", "w": "04 19 35 59 64", "x": "04 49,44 09",
    "y": "04 29,44 1c", "z": "04 44 09 49",
    ".": "19 19", ",": "18 0b", "-": "05 45", "/": "40 0a", "+": "05 65,32 38", "=": "04 54,07 57", ">": "03 55 08",
    "(": "~30 13 17 3a", ")": "~00 23 27 0a", "{": "30 11 14 05 16 19 3a", "}": "00 21 24 35 26 29 0a",
    "→": "05 95,63 95 67", "∞": "~46 24 06 28 46 64 86 68 46", "¬": "04 44 46",
}  # fmt: skip
"""Strokes between commas, each as points of two hexadecimal digits: x, and y from 1 at the top to 9 on the line.
A stroke that starts with `~` is rounded."""


class Pen:
    """One made-up writer, who draws on a page from `blank_pages`. `grey` is 0 for black ink, and 130 for pencil."""

    def __init__(self, seed: int | str, grey: int | None = None) -> None:
        self._random = Random(seed)
        self._grey = self._random.randint(20, 90) if grey is None else grey
        self._height = self._random.uniform(9, 11.5)
        self._slant = self._random.uniform(0, 0.15)

    def line(self, page: Pixels, points: Sequence[Point]) -> None:
        fixed = np.rint(np.array(points) * PT * 16).astype(np.int32)
        cv2.polylines(page, [fixed], False, self._grey, 2, cv2.LINE_AA, shift=4)

    def write(self, page: Pixels, text: str, box: Rectangle) -> Rectangle:
        """On one line, and smaller if it must be. A character that it cannot write is a gap. Gives the room taken."""
        strokes, x = [], 0.0
        for character in text.replace("−", "-"):
            glyph = list(_strokes(_GLYPHS.get(character, "")))
            lift = self._random.gauss(0, 0.15)
            strokes += [stroke + np.array([x, lift - 9]) for stroke in glyph]
            x += max((stroke[:, 0].max() for stroke in glyph), default=1) + self._random.uniform(1.8, 2.6)
        left, top, right, bottom = box
        unit = min(self._height / 8, (right - left - 6) / max(x, 1))
        left += 3 + min(right - left - 6 - x * unit, 16) * self._random.uniform(0.3, 0.7)
        foot = min((top + bottom) / 2 + 4 * unit, top + 18)
        for stroke in strokes:
            self.line(page, [(left + (a - self._slant * b) * unit, foot + b * unit) for a, b in stroke])
        return left, foot - 8 * unit, left + x * unit, foot

    def tick(self, page: Pixels, box: Rectangle, style: str = "cross") -> None:
        """As a `cross`, a `check` or a `fill`."""
        left, top, right, bottom = (edge + self._random.gauss(0, 0.3) for edge in box)
        if style == "cross":
            self.line(page, [(left + 1, top + 1), (right - 1, bottom - 1)])
            self.line(page, [(left + 1, bottom - 1), (right - 1, top + 1)])
        elif style == "check":
            self.line(page, [(left + 2, top + 6), (left + 5, bottom - 2), (right + 3, top - 3)])
        else:
            self.line(
                page, [(right - 2 if i % 2 else left + 2, top + 2 + i * (bottom - top - 4) / 9) for i in range(10)]
            )

    def fill(self, pages: Sequence[Pixels], boxes: Sequence[Box], answers: Mapping[str, str | Collection[str]]) -> None:
        """`answers` has a text for a blank that is written in, and a list of options for one that is ticked."""
        style = self._random.choice(["cross", "check", "fill"])
        for box in boxes:
            answer = answers.get(box.blank, "")
            if box.kind == "tick" and box.option in ([answer] if isinstance(answer, str) else answer):
                self.tick(pages[box.page - 1], box.box, style)
            elif box.option is None and isinstance(answer, str):
                self.write(pages[box.page - 1], answer, box.box)


def _strokes(glyph: str) -> Iterator[Pixels]:
    for stroke in filter(None, glyph.split(",")):
        points = np.array([[int(x, 16), int(y, 16)] for x, y in map(tuple, stroke.lstrip("~").split())], float)
        for _ in range(2 * stroke.startswith("~")):  # Chaikin's cutting of corners
            cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
            points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
        yield points


def blank_pages(pdf: bytes) -> list[Pixels]:
    """A copy's pages as they come from the printer."""
    pages: list[Pixels] = []
    for number in count(1):
        if (page := files.render(pdf, number)) is None:
            break
        pages.append(page)
    return pages


def as_scan(pages: Iterable[Pixels], seed: int | str = 0) -> bytes:
    """A PDF as a copier would make it, with each page a little shrunk, askew and blurred."""
    random = Random(seed)
    with closing(pdfium.PdfDocument.new()) as pdf:
        for page in pages:
            height, width = page.shape
            turn = cv2.getRotationMatrix2D((width / 2, height / 2), random.uniform(-1, 1), random.uniform(0.96, 1))
            fed = cv2.GaussianBlur(cv2.warpAffine(page, turn, (width, height), borderValue=255), (0, 0), 0.6)
            image = pdfium.PdfImage.new(pdf)
            image.load_jpeg(BytesIO(jpeg(fed)), inline=True)
            image.set_matrix(pdfium.PdfMatrix(a=width / PT, d=height / PT))
            sheet = pdf.new_page(width / PT, height / PT)
            sheet.insert_obj(image)
            sheet.gen_content()
            sheet.close()
        pdf.save(saved := BytesIO())
    return saved.getvalue()
