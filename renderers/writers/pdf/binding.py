"""Many PDFs bound into one, for printing on both sides."""

import gc
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from pypdf import PdfReader, PdfWriter


def bound(title: str, parts: Mapping[str, Path | BytesIO]) -> bytes:
    """Each part starts on a right-hand page, and has a bookmark with its name."""
    book = PdfWriter()
    for name, path in parts.items():
        start = len(book.pages)
        reader = PdfReader(path)
        for page in reader.pages:
            book.add_page(page, excluded_keys=["/Annots", "/StructParents"])
        if len(book.pages) % 2:
            book.add_blank_page()
        book.add_outline_item(title=name, page_number=start)
        book.reset_translation(reader)
        reader.close()
        gc.collect(0)  # a part's objects refer to each other, and would pile up between the usual collections
    book.add_metadata({"/Title": title})
    book.write(buffer := BytesIO())
    return buffer.getvalue()
