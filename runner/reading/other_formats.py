"""Files that people give in place of a spec, a table or a network, told by their first bytes and refused by name."""

import re
from pathlib import Path

from runner.reading.errors import Place, SpecError

START_BYTES = 65_536
"""Enough to get past the comments at the top of an ARFF file."""

_ZIP = rb"PK(\x03\x04|\x05\x06)"
_FORMATS = {
    _ZIP + rb".{26}mimetypeapplication/vnd\.oasis": "an OpenDocument file; save a table as .xlsx or CSV",
    _ZIP + rb".*xl/(workbook|worksheets|_rels)": "an Excel workbook, which can hold only a table",
    _ZIP + rb".*word/(document|_rels)": "a Word document; save its text as a plain text file",
    _ZIP: "a zip archive; unpack it, and give the files in it",
    rb"\x1f\x8b": "compressed with gzip; unpack it with gunzip, and give the file in it",
    rb"%PDF-": "a PDF file, whose text is not read",
    rb"\xd0\xcf\x11\xe0": "an old Office file, such as .xls, or has a password; save a table as .xlsx, with none",
    rb"(?:\s|%[^\r\n]*+)*+(?i:@relation)\s": "an ARFF file; save its table as CSV, as Weka's 'Save...' can",
    rb"\s*<.*(?i:<BIF|DOCTYPE BIF)\b": "an XMLBIF file; save the network as plain BIF (.bif)",
}


def other_format(start: bytes) -> str | None:
    """A message naming the format of a file with this start. None if it may be text that workings reads."""
    start = start[:START_BYTES].removeprefix(b"\xef\xbb\xbf")
    return next((f"this is {what}" for sign, what in _FORMATS.items() if re.match(sign, start, re.DOTALL)), None)


def refuse_other_format(path: Path, start: bytes) -> None:
    if message := other_format(start):
        raise SpecError(Place(str(path)), message)
