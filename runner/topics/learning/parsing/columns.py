"""From the cells of a table, typed or in a file, to columns of numbers or of categories."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from runner.basics.numbers import Number
from runner.reading.errors import SpecError, has_control, quoted
from runner.topics.learning.algorithms.table import Column
from runner.topics.learning.parsing.cells import SKIP_ROWS, Cells
from runner.topics.learning.parsing.spellings import respellings, whole_number
from runner.topics.learning.problem.attributes import GAPS, GAPS_AMONG_NUMBERS

_DECORATED_NUMBER = re.compile(r"[-+−(]?[^\w\s<>≤≥]?\s?[-+−]?[0-9][0-9.,'’\s]*(\s?\D{1,5})?")
"""A number with a separator, a currency or a unit."""
_RANK = re.compile(r"[0-9]+(st|nd|rd|th)", re.IGNORECASE)
_OPEN_ENDED = re.compile(r"[0-9]+ ?\+|([0-9]+ ?(or )?)?more|(>=?|≥) ?[0-9]+", re.IGNORECASE)
_FEW_CATEGORIES = 5
_MOST_REPORTED = 10
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\xad"))
_AS_NAMES = "put the column under 'categories'"


def as_typed(cells: Cells) -> Column:
    """A column that is only shown."""
    codes = {text: code for code, text in enumerate(cells.first_rows())}
    values = [" ".join("".join(c if c.isprintable() else " " for c in text).split()) for text in codes]
    return Column(cells.name, values, [codes[text] for text in cells.texts])


def as_numbers_or_categories(cells: Cells) -> Column:
    first = cells.first_rows()
    numbers = {text: value for text in first if (value := cells.number(text)) is not None}
    if len(numbers) == len(first):
        return _numeric(cells, first, numbers)
    column = as_categories(cells)
    words = [text for text in first if text not in numbers]
    if _may_be_measurements(cells, numbers, words):
        word = words[0]
        mend = f"give its number, {SKIP_ROWS}" if word.lower() in GAPS_AMONG_NUMBERS else "write only the number"
        message = f"{quoted(word)} is not a plain number, so the whole column would be read as categories"
        cells.report(word, f"{message}; {mend}, or {_AS_NAMES}")
    else:
        _report_slips(cells, column)
    return column


def as_numbers(cells: Cells) -> Column:
    """A target that is fitted, and so can only be numbers."""
    first = cells.first_rows()
    numbers = {}
    for text, row in first.items():
        if (value := cells.number(text)) is None:
            mend = f"give its number, or {SKIP_ROWS}" if text.lower() in GAPS_AMONG_NUMBERS else "write only the number"
            message = f"a linear model predicts numbers, but {quoted(text)} is not a plain number; {mend}"
            raise SpecError(*cells.about(row, message))
        numbers[text] = value
    return _numeric(cells, first, numbers)


def as_classes(cells: Cells) -> Column:
    """`1`, `1.0` and `+1` are one class, spelled as it is first."""
    column = as_categories(cells, by_number=True)
    _report_slips(cells, column)
    return column


def as_categories(cells: Cells, by_number: bool = False) -> Column:
    """Texts that differ only in what cannot be seen are one category."""
    values: list[str] = []
    seen: dict[str | int, int] = {}
    codes: dict[str, int] = {}
    for text, row in cells.first_rows().items():
        visible = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
        if not visible:
            raise SpecError(*cells.about(row, f"this cell is empty; fill it in, {SKIP_ROWS}, or 'ignore' the column"))
        if has_control(text) or "\n" in text:
            raise SpecError(*cells.about(row, "this cell has a line break or a control character; remove it"))
        whole = whole_number(visible) if by_number else None
        codes[text] = seen.setdefault(visible if whole is None else whole, len(seen))
        if codes[text] == len(values):
            values.append(text)
    return Column(cells.name, values, [codes[text] for text in cells.texts])


def _may_be_measurements(cells: Cells, numbers: Mapping[str, Number], words: list[str]) -> bool:
    """Whether a column that has words in it was likely meant to be numeric. Counts such as `2, 3, 4+` were not."""
    few = len(numbers) + len(words) <= _FEW_CATEGORIES
    if few and len(words) == 1 and _OPEN_ENDED.fullmatch(words[0]) and all(map(str.isdigit, numbers)):
        return False
    if 2 * sum(text in numbers for text in cells.texts) >= len(cells.texts):
        return True
    if all(map(_RANK.fullmatch, words)):
        return False
    others = [word for word in words if word.lower() not in GAPS_AMONG_NUMBERS]
    one_unit = len(others) > 2 and len({re.sub(r"[-+−0-9.,'’\s]", "", word) for word in others}) == 1
    return all(map(_DECORATED_NUMBER.fullmatch, others)) and bool(numbers or one_unit or not few)


def _report_slips(cells: Cells, column: Column) -> None:
    """Categories that may be a missing value, or another spelling of a commoner one."""
    for gap in (text for text in column.values if text.lower() in GAPS):
        cells.report(
            gap, f"{quoted(gap)} may be a missing value or a category; fill it in, {SKIP_ROWS}, or {_AS_NAMES}"
        )
    counts = {column.values[code]: count for code, count in Counter(column.codes).items()}
    for slip, usual in respellings(counts)[:_MOST_REPORTED]:
        message = f"{quoted(slip)} and {quoted(usual)} would be different values; spell them alike, or {_AS_NAMES}"
        cells.report(slip, message)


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
