"""The rows of a map or a board, typed as one text or as a list."""

import re
import unicodedata
from collections.abc import Callable
from itertools import islice

from renderers.frozen import frozen
from runner.reading.errors import Faults, Place, SpecError
from runner.reading.nodes import Items, Node, Scalar

MAX_CELLS = 1_000_000
_CELL = r"\s+\S|[#.PE]"
Line = tuple[str, Callable[[int], Place]]
"""A line of the map, and where each of its characters stands in the file."""


@frozen
class Rectangle:
    rows: list[str]
    place: Callable[[int], Place]
    """Where a cell stands in the file, counting cells in reading order from 0."""


def _is_joined(source: Scalar) -> bool:
    """Whether YAML has made one line of several rows."""
    return "\n" not in source.strip() and source.style != "|" and source.rows > (2 if source.style == ">" else 0)


def _is_cut_short(source: Scalar, cell: str = _CELL) -> bool:
    """Whether YAML has taken a wall for the start of a comment. `cell` is a pattern for one of the map's cells."""
    if source.style:
        return False
    place = source.place
    rest = place.text.split("\n", place.line)[place.line - 1][place.column - 1 + len(source) :]
    return re.fullmatch(rf"\s+#(?:{cell})*\s*", rest) is not None


def refuse_mangled(source: Scalar, key: str, cell: str = _CELL) -> None:
    """Refuses a map whose rows YAML has joined into one, or cut short at a `#`."""
    advice = f"write '{key}: |' and put the rows on the lines below it"
    if _is_joined(source):
        raise SpecError(source.place, f"YAML joins these rows into one; {advice}")
    if _is_cut_short(source, cell):
        raise SpecError(source.place, f"YAML reads this row's # as the start of a comment; {advice}")


def read_rows(node: Node, key: str) -> Rectangle:
    """The map under this key, without its spaces."""
    if isinstance(node, Scalar):
        refuse_mangled(node, key)
    return rectangle([_without_spaces(line) for line in lines_of(node, key)], key)


def rectangle(lines: list[Line], key: str) -> Rectangle:
    width = len(lines[0][0])
    if sum(len(text) for text, _ in lines) > MAX_CELLS:
        raise SpecError(lines[0][1](0), f"the {key} is past the limit of {MAX_CELLS:,} cells")
    ragged = [(number, text, place) for number, (text, place) in enumerate(lines, 1) if len(text) != width]
    with Faults() as faults:
        for number, text, place in ragged[:3]:
            message = f"row {number} has {len(text)} cells, but row 1 has {width}; make the rows equally long"
            faults.add(place(0), message)
    return Rectangle([text for text, _ in lines], lambda cell: lines[cell // width][1](cell % width))


def lines_of(node: Node, key: str) -> list[Line]:
    lines = []
    if isinstance(node, Scalar):
        if _is_joined(node):
            raise SpecError(node.place, f"YAML joins these rows into one; write '{key}: |' and put the rows below it")
        lines = [_line(node, match.start(), match[0]) for match in re.finditer(r"[^\n]+", node) if match[0].strip()]
    elif isinstance(node, Items):
        lines = [_row(row) for row in node]
    if not lines:
        raise SpecError(node.place, f"the {key} needs rows; write '{key}: |' and put them on the lines below it")
    if sum(len(text) for text, _ in lines) > 4 * MAX_CELLS:
        raise SpecError(node.place, f"the {key} is past the limit of {MAX_CELLS:,} cells")
    return lines


def _line(source: Scalar, start: int, text: str) -> Line:
    def place(column: int) -> Place:
        offsets = (i for i, c in enumerate(text) if not unicodedata.combining(c))
        return source.inside(start + next(islice(offsets, column, None), column))

    return unicodedata.normalize("NFC", text), place


def _row(row: Node) -> Line:
    """An item of a list of rows: a text, or a list of symbols."""
    if isinstance(row, Scalar) and row.strip():
        if not _is_cut_short(row):
            return _line(row, 0, row)
    elif isinstance(row, Items) and row:
        cells = [unicodedata.normalize("NFC", cell) for cell in row if isinstance(cell, Scalar)]
        if len(cells) == len(row) and all(len(cell) == 1 for cell in cells) and "".join(cells).strip():
            return "".join(cells), lambda column: row[min(column, len(row) - 1)].place
    message = 'a row is a text in quotes, such as "P . #", or a list of symbols; outside quotes, # starts a comment'
    raise SpecError(row.place, message)


def _without_spaces(line: Line) -> Line:
    text, place = line
    return "".join(text.split()), lambda cell: place([i for i, c in enumerate(text) if not c.isspace()][cell])
