"""From the cells of a table, typed or in a file, to columns of numbers or of categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.reading.errors import Place, SpecError, has_control, nearest, quoted, warn
from runner.reading.likeness import loosely
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.attributes import GAPS, as_number

_DRESSED_NUMBER = re.compile(r"[-+−(]?[^\w\s<>≤≥]?\s?[-+−]?[0-9][0-9.,'’\s]*(\s?\D{1,5})?")
"""A number with a separator, a currency or a unit."""
_FEW_CATEGORIES = 5
_COMMON = 4
_MOST_COMPARED = 100
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))


@frozen
class Cells:
    """One column as it was typed."""

    name: str
    place: Place
    texts: Sequence[str]
    about: Callable[[int, str], tuple[Place, str]]
    """A message about the cell of a row, with its place."""
    with_point: Callable[[int], str] | None = None
    """The number in a row, where it may have a decimal comma."""

    def first_rows(self) -> dict[str, int]:
        """Each different text, in order, with the first row that has it."""
        rows: dict[str, int] = {}
        for row, text in enumerate(self.texts):
            rows.setdefault(text, row)
        return rows


def as_typed(cells: Cells) -> Column:
    """A column that is only shown."""
    codes = {text: code for code, text in enumerate(cells.first_rows())}
    values = [" ".join("".join(c if c.isprintable() else " " for c in text).split()) for text in codes]
    return Column(cells.name, values, [codes[text] for text in cells.texts])


def as_numbers_or_categories(cells: Cells) -> Column:
    first = cells.first_rows()
    read = {text: as_number(text.replace(",", ".") if cells.with_point else text) for text in first}
    numbers = {text: value for text, value in read.items() if value is not None}
    if len(numbers) == len(first):
        return _numeric(cells, first, numbers)
    column = as_doubted_categories(cells)
    advice = "if that is meant, put it under 'categories'"
    dressed = [text for text in first if text not in numbers and _DRESSED_NUMBER.fullmatch(text)]
    mostly_numbers = 2 * sum(text in numbers for text in cells.texts) >= len(cells.texts)
    all_dressed = len(numbers) + len(dressed) == len(first)
    if mostly_numbers or (all_dressed and (numbers or len(first) > _FEW_CATEGORIES)):
        odd = next(text for text in first if text not in numbers)
        message = f"{quoted(odd)} is not a plain number, so the whole column is read as categories; {advice}"
        warn(*cells.about(first[odd], message))
    elif gap := next((text for text in first if text.lower() in GAPS), None):
        warn(*cells.about(first[gap], f"{quoted(gap)} is read as a category of its own, not as a gap; {advice}"))
    return column


def as_categories(cells: Cells) -> Column:
    """Texts that differ only in what cannot be seen are one category."""
    values: list[str] = []
    seen: dict[str, int] = {}
    codes: dict[str, int] = {}
    for text, row in cells.first_rows().items():
        visible = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
        if not visible:
            raise SpecError(*cells.about(row, "this cell is empty; fill it in, remove the row, or 'ignore' the column"))
        if has_control(text) or "\n" in text:
            raise SpecError(*cells.about(row, "this cell has a line break or a control character; remove it"))
        codes[text] = seen.setdefault(visible, len(seen))
        if codes[text] == len(values):
            values.append(text)
    return Column(cells.name, values, [codes[text] for text in cells.texts])


def as_doubted_categories(cells: Cells) -> Column:
    """With a warning for a value that is nearly a commoner one."""
    column = as_categories(cells)
    sizes = Counter(map(column.text, range(len(cells.texts))))
    common = [text for text, size in sizes.most_common(_MOST_COMPARED) if size >= _COMMON and not text[-1].isdigit()]
    similar: dict[Number | str, str] = {}
    for text, size in sizes.most_common(_MOST_COMPARED):
        value = as_number(text)
        other: str | None = similar.setdefault(loosely(text).rstrip(".") if value is None else value, text)
        if other == text:
            other = nearest(text, common, 0.75) if size == 1 and len(text) > 3 else None
        if other:
            advice = "spell them alike or, if they do differ, put the column under 'categories'"
            message = f"{quoted(text)} and {quoted(other)} are read as different values; {advice}"
            warn(*cells.about(cells.texts.index(text), message))
    return column


def _numeric(cells: Cells, first: dict[str, int], numbers: dict[str, Number]) -> Column:
    def order(text: str) -> tuple[int, Number]:
        """Whole numbers compare far faster than fractions, and settle nearly every pair."""
        value = numbers[text]
        return (value.numerator << 40) // value.denominator, value

    typed = {text: cells.with_point(row) if cells.with_point else text for text, row in first.items()}
    values: list[str] = []
    rising: list[Number] = []
    codes: dict[str, int] = {}
    for text in sorted(first, key=order):
        if not rising or numbers[text] != rising[-1]:
            rising.append(numbers[text])
            values.append(typed[text])
        codes[text] = len(rising) - 1
    return Column(cells.name, values, [codes[text] for text in cells.texts], rising)
