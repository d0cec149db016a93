"""The pages of a PDF, JPEG, PNG or TIFF file, one at a time."""

import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager
from math import ceil
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image, ImageOps, UnidentifiedImageError

from runner.scanning.images import PT, Pixels

MOST_PIXELS = 80_000_000
"""A3 at 600 dpi has 70 million."""
_TOO_LARGE = f"It is an image of more than {MOST_PIXELS // 10**6} million pixels. Scan at 600 dpi or less."
_FEWEST_PIXELS = 200
_LONG_SIDE = 2339
"""In pixels: that of A4 at 200 dpi."""


class ScanError(Exception):
    """A file or a page cannot be used. The message is a sentence that says why."""


def count_pages(path: Path) -> int:
    with _opened(path) as file:
        return len(file) if isinstance(file, pdfium.PdfDocument) else _frames(file)


def load_page(path: Path, number: int, finer: bool = False) -> Pixels:
    """Page `number`, from 1, in grey. It has about 200 dpi if the paper fills it, or with `finer` up to 360."""
    side = _LONG_SIDE * (1.8 if finer else 1)
    with _opened(path) as file:
        if isinstance(file, pdfium.PdfDocument):
            page = _from_pdf(file[number - 1], side)
        else:
            page = _from_image(file, number, side)
    if min(page.shape) < _FEWEST_PIXELS:
        raise ScanError("It is too small to be a page. Scan at 150 dpi or more.")
    return page


def render(pdf: bytes, number: int) -> Pixels | None:
    """A page as it was issued, at the size of a straightened one. None if there is no such page."""
    with closing(pdfium.PdfDocument(pdf)) as document:
        if not 1 <= number <= len(document):
            return None
        return _grey(document[number - 1], PT)


@contextmanager
def _opened(path: Path) -> Iterator[pdfium.PdfDocument | Image.Image]:
    """A file is known by its content, whatever its name."""
    try:
        with path.open("rb") as stream, warnings.catch_warnings(action="ignore"):
            is_pdf = b"%PDF-" in stream.read(1024)
            stream.seek(0)
            file = pdfium.PdfDocument(stream) if is_pdf else Image.open(stream, formats=["JPEG", "PNG", "TIFF"])
            with closing(file):
                yield file
    except Image.DecompressionBombError:
        raise ScanError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise ScanError("It is not a PDF, JPEG, PNG or TIFF file that can be read.") from None
    except pdfium.PdfiumError as error:
        locked = error.err_code == pdfium.raw.FPDF_ERR_PASSWORD
        raise ScanError("It needs a password." if locked else "It is a damaged PDF.") from None
    except (OSError, EOFError, SyntaxError, TypeError, ValueError) as error:  # what Pillow raises for damaged files
        raise ScanError(f"It cannot be read: {getattr(error, 'strerror', None) or 'it is damaged'}.") from None


def _frames(image: Image.Image) -> int:
    """A phone's JPEG may hold further images, such as a map of brightness, which are not pages."""
    return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def _from_pdf(page: pdfium.PdfPage, side: float) -> Pixels:
    for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]):
        _refuse_if_large(*image.get_px_size())
    return _grey(page, (side - 0.01) / max(page.get_size()))


def _grey(page: pdfium.PdfPage, scale: float) -> Pixels:
    """PDFium draws in colour much faster than in grey."""
    return np.asarray(cv2.cvtColor(page.render(scale=scale).to_numpy(), cv2.COLOR_BGR2GRAY))


def _from_image(image: Image.Image, number: int, side: float) -> Pixels:
    image.seek(number - 1)
    _refuse_if_large(*image.size)
    shrink = min(1.3 * side / max(image.size), 1)  # a photo has more than the paper in it
    image.draft("L", (ceil(image.width * shrink), ceil(image.height * shrink)))
    across, down = image.info.get("dpi", (1, 1))
    if image.format == "TIFF" and 0 < 1.5 * down < across < 3 * down:  # a fax's pixels are not square
        image = image.resize((image.width, round(image.height * across / down)))
    image = ImageOps.exif_transpose(image)
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    elif image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    image = image.convert("L")
    image.thumbnail((1.3 * side, 1.3 * side), Image.Resampling.HAMMING)
    return np.array(image)


def _refuse_if_large(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise ScanError(_TOO_LARGE)
