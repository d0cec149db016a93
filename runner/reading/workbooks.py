"""The cells of an Excel workbook (.xlsx), as the text that a CSV file saved from it would hold.

Calamine reads the values. It sets memory aside for the whole rectangle that a sheet's cells span, and it drops errors
and number formats, so each sheet's XML is looked over first.
"""

import datetime
import posixpath
import re
import zlib
from collections.abc import Sequence
from decimal import Decimal
from lzma import LZMAError
from pathlib import Path
from xml.etree import ElementTree
from zipfile import BadZipFile, ZipFile

from runner.reading.errors import Place, SpecError, quoted

MAX_UNPACKED_BYTES = 50_000_000
MAX_CELLS = 2_000_000
"""The limit on cells, counted in the rectangles from A1 to the last filled cell of each sheet."""

_BOOK = "xl/workbook.xml"
_STYLES = "xl/styles.xml"
_DAMAGE = (BadZipFile, zlib.error, LZMAError, EOFError, ElementTree.ParseError, LookupError, ValueError, RuntimeError)
"""What reading a damaged archive raises."""
_EXACT_DIGITS = 15
"""A spreadsheet keeps no more of a number."""


class Date(str):
    """The ISO form of a cell that holds a date or a time. A spreadsheet also makes one of a typed `1/2`."""


def is_workbook(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return _BOOK in archive.namelist()
    except _DAMAGE:
        return path.suffix.lower() == ".xlsx"


def read_workbook(path: Path) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is neither hidden nor empty, from A1, by the sheet's name."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with path.open("rb") as file, ZipFile(file) as archive:
            surveys = _surveys(path, archive)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        sheets = {
            name: survey.texts(book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False))
            for name, survey in surveys.items()
            if survey.cells
        }
    except (CalamineError, *_DAMAGE):
        raise SpecError(Place(str(path)), "this workbook is damaged; open it, and save it again as .xlsx") from None
    return {name: rows for name, rows in sheets.items() if any(map(any, rows))}


def _surveys(path: Path, archive: ZipFile) -> dict[str, "_Survey"]:
    advice = "save the table as CSV"
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        limit = f"{MAX_UNPACKED_BYTES // 1_000_000} MB"
        raise SpecError(Place(str(path)), f"unpacked, the workbook is past the limit of {limit}; {advice}")
    widths = _padded_widths(archive)
    surveys = {}
    cells = 0
    for name, member in _visible_sheets(archive).items():
        survey = surveys[name] = _Survey(path, name, widths)
        with archive.open(member) as file:
            for _, element in ElementTree.iterparse(file):
                if element.tag.endswith("}row"):
                    survey.take(element)
                    element.clear()
                    if cells + survey.cells > MAX_CELLS:
                        message = f"at the sheet {quoted(name)}, the workbook is past the limit of {MAX_CELLS:,} cells"
                        place = Place(str(path), survey.height, survey.width)
                        raise SpecError(place, f"{message}; clear any stray cell far from the table, or {advice}")
        cells += survey.cells
    return surveys


def _visible_sheets(archive: ZipFile) -> dict[str, str]:
    """The file in the archive that holds each, by the sheet's name."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    members = {link.attrib["Id"]: posixpath.join("/xl", link.attrib["Target"])[1:] for link in links}
    return {
        sheet.attrib["name"]: members[link]
        for sheet in ElementTree.fromstring(archive.read(_BOOK)).iterfind("{*}sheets/{*}sheet")
        for key, link in sheet.attrib.items()
        if key.endswith("}id") and sheet.get("state", "visible") == "visible"
    }


def _padded_widths(archive: ZipFile) -> dict[str, int]:
    """For each style that puts zeros before a number, as `00000` shows the id 42 as 00042, how many digits it shows."""
    if _STYLES not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read(_STYLES))
    codes = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    used = (codes.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(i): len(code) for i, code in enumerate(used) if re.fullmatch("0{2,30}", code)}


class _Survey:
    """What Calamine does not tell of one sheet. Rows and columns count from 1."""

    def __init__(self, path: Path, name: str, widths: dict[str, int]) -> None:
        self.height = self.width = self._row = 0
        self._path = path
        self._name = name
        self._widths = widths
        self._errors: dict[tuple[int, int], str] = {}
        self._padded: dict[tuple[int, int], int] = {}

    @property
    def cells(self) -> int:
        return self.height * self.width

    def take(self, row: ElementTree.Element) -> None:
        self._row = int(row.get("r", self._row + 1))
        column = 0
        for cell in row:
            line, column = _position(cell.attrib["r"]) if "r" in cell.attrib else (self._row, column + 1)
            if not len(cell):
                continue
            self.height, self.width = max(self.height, line), max(self.width, column)
            parts = {part.tag.rpartition("}")[2]: part.text for part in cell}
            if cell.get("t") == "e":
                self._errors[line, column] = parts.get("v") or "#N/A"
            elif "f" in parts and not parts.get("v") and cell.get("t") != "str":
                message = f"this formula in the sheet {quoted(self._name)} has no value yet; open the file, and save it"
                raise SpecError(Place(str(self._path), line, column), message)
            elif (style := cell.get("s", "0")) in self._widths:
                self._padded[line, column] = self._widths[style]

    def texts(self, values: Sequence[Sequence[object]]) -> list[list[str]]:
        return [
            [self._errors.get((i, j)) or _text(value, self._padded.get((i, j), 0)) for j, value in enumerate(row, 1)]
            for i, row in enumerate(values, 1)
        ]


def _position(reference: str) -> tuple[int, int]:
    """`AB3` is row 3 of column 28."""
    letters = reference.rstrip("0123456789")
    column = 0
    for letter in letters.upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(reference[len(letters) :]), column


def _text(value: object, digits: int) -> str:
    """A number that is too long to be exact keeps its exponent, so that it cannot pass for an id."""
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            text = f"{value:.{_EXACT_DIGITS}G}"
            return format(Decimal(text), "f") if "E-" in text else text.zfill(digits) if text.isdecimal() else text
        case datetime.date() | datetime.time() | datetime.timedelta():
            return Date(value)
    return str(value).strip()
