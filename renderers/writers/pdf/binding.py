"""Many PDFs bound into one, for printing on both sides."""

import gc
from io import BytesIO
from pathlib import Path

from pypdf import PdfReader, PdfWriter


class Book:
    """Each part starts on a right-hand page, and has a bookmark with its name."""

    def __init__(self) -> None:
        self._book = PdfWriter()

    def add(self, name: str, part: Path | BytesIO) -> None:
        start = len(self._book.pages)
        reader = PdfReader(part, strict=True)  # or it first reads every object's header, looking for damage to mend
        for page in reader.pages:
            self._book.add_page(page, excluded_keys=["/Annots", "/StructParents"])
        if len(self._book.pages) % 2:
            self._book.add_blank_page()
        self._book.add_outline_item(title=name, page_number=start)
        self._book.reset_translation(reader)
        reader.close()
        gc.collect(0)  # a part's objects refer to each other, and would pile up between the usual collections

    def pdf(self, title: str) -> bytes:
        self._book.add_metadata({"/Title": title})
        self._book.write(buffer := BytesIO())
        return buffer.getvalue()
