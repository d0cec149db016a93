"""Whether the point in a table's number, such as `1.200`, may mark thousands."""

import re
from collections.abc import Sequence

from runner.reading.numbers import MAYBE_THOUSANDS, both_readings
from runner.topics.learning.parsing.cells import Cells
from runner.topics.learning.problem.attributes import Attribute

_GROUPED = re.compile(f"[-+−]?{MAYBE_THOUSANDS}")
_HUNDREDS = re.compile(r"[-+−]?[1-9][0-9]{2,}")
_DECIMAL = re.compile(r"[-+−]?[0-9]*\.[0-9]+")


def is_surely_decimal(text: str) -> bool:
    """Whether it has a point that cannot mark thousands, as in `0.125` or `1.5`."""
    return "." in text and bool(_DECIMAL.fullmatch(text)) and not _GROUPED.fullmatch(text)


def is_far_too_small(text: str, attribute: Attribute) -> bool:
    """Whether a case's value would be nearer to the attribute's usual size if its point marked thousands."""
    if "." not in text or not _GROUPED.fullmatch(text):
        return False
    return 1000 * float(text.lstrip("-+−")) ** 2 < attribute.usual_size**2


def check_columns(numeric: Sequence[Cells], delimiter: str | None) -> None:
    """Reports each column in which every mark may be one of thousands, and something suggests that it is.

    That is a whole number such as 950 beside them. In a text file with no sure decimal point, it is also a last digit
    of 0 throughout, or semicolons between the cells, since those go with decimal commas.
    """
    columns = [(cells, dict.fromkeys(cells.texts)) for cells in numeric]
    has_point = not delimiter or any(is_surely_decimal(text) for _, texts in columns for text in texts)
    for cells, texts in columns:
        marked = [text for text in texts if "." in text or "," in text]
        if not marked or not all(map(_GROUPED.fullmatch, marked)):
            continue
        foreign = delimiter == ";" or all(text.endswith("0") for text in marked)
        if any(map(_HUNDREDS.fullmatch, texts)) or (foreign and "." in marked[0] and not has_point):
            cells.report(marked[0], both_readings(marked[0]))
