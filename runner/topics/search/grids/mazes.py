"""A maze in the ways that it is typed and published, read into rows of symbols with `#` for wall and `.` for floor."""

import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import field
from itertools import pairwise

from renderers.frozen import frozen
from renderers.pictures import Square
from runner.reading.errors import Place, SpecError, warn
from runner.reading.maps import MAX_CELLS, read_map
from runner.reading.nodes import Items, Node, Scalar

NOTATIONS = ("symbols", "spaces", "pacman", "boxes")
FOOD = "f"
"""What a dot of a Pacman layout becomes."""
_PACMAN = {"%": "#", " ": ".", ".": FOOD}
SCENERY = "oG1234"
"""The capsules and ghosts of a Pacman layout."""

Line = tuple[str, Callable[[int], Place]]
"""A line of the map, and where each of its characters stands in the file."""


@frozen
class Maze:
    rows: list[str]
    place: Callable[[int], Place]
    """Where a cell stands in the file, counting cells in reading order from 0."""
    walls: list[tuple[Square, Square]] = field(default_factory=list)


def read_maze(node: Node, notation: str | None, declared: Collection[str]) -> Maze:
    """`declared` are the symbols that the spec gives a meaning."""
    lines = _lines(node)
    if notation == "boxes":
        return _boxes(lines)
    if notation == "pacman":
        maze = _spaced(lines, "%")
        return Maze([row.translate(str.maketrans(_PACMAN)) for row in maze.rows], maze.place)
    if notation == "spaces":
        maze = _spaced(lines, "#")
        return Maze([row.replace(" ", ".") for row in maze.rows], maze.place)
    if notation is None:
        _refuse_other_notations(lines, declared)
        if (gap := _uneven_space(lines)) and len({len("".join(text.split())) for text, _ in lines}) > 1:
            raise SpecError(
                gap, "the rows are not equally long without their spaces; if a space is floor, add 'notation: spaces'"
            )
        if gap:
            advice = "if a space is floor, add 'notation: spaces', and if not, 'notation: symbols'"
            warn(gap, f"spaces in the map are ignored, so this is not a cell; {advice}")
    if isinstance(node, Scalar):
        chart = read_map(node, "map")
        return Maze(chart.rows, chart.place)
    return _rectangle([_without_spaces(line) for line in lines])


def _lines(node: Node) -> list[Line]:
    lines = []
    if isinstance(node, Scalar):
        if node.style != "|" and node.rows > (2 if node.style == ">" else 0) and "\n" not in node.strip():
            raise SpecError(node.place, "YAML joins these rows into one; write 'map: |' and put the rows below it")
        lines = [_line(node, match.start(), match[0]) for match in re.finditer(r"[^\n]+", node) if match[0].strip()]
    elif isinstance(node, Items):
        lines = [_row(row) for row in node]
    if not lines:
        raise SpecError(node.place, "the map needs rows; write 'map: |' and put them on the lines below it")
    if sum(len(text) for text, _ in lines) > 4 * MAX_CELLS:
        raise SpecError(node.place, f"the map is past the limit of {MAX_CELLS:,} cells")
    return lines


def _line(source: Scalar, start: int, text: str) -> Line:
    return unicodedata.normalize("NFC", text), lambda column: source.inside(start + column)


def _row(row: Node) -> Line:
    """An item of a list of rows: a text, or a list of symbols."""
    if isinstance(row, Scalar) and row.strip():
        place = row.place
        rest = place.text.split("\n", place.line)[place.line - 1][place.column - 1 + len(row) :]
        if row.style or not re.fullmatch(r"\s+#(\s+\S|[#.PE])*\s*", rest):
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


def _refuse_other_notations(lines: list[Line], declared: Collection[str]) -> None:
    text, place = lines[0]
    if text.strip().startswith("%") and "%" not in declared:
        raise SpecError(place(0), "unknown symbol '%' in the map; for a Pacman layout, add 'notation: pacman'")
    if text.strip().startswith("+-") and "+" not in declared:
        raise SpecError(place(0), "unknown symbol '+' in the map; for walls drawn as lines, add 'notation: boxes'")


def _uneven_space(lines: list[Line]) -> Place | None:
    """Where spaces do not simply part one symbol from the next, in a map with no dot to stand for floor."""
    if any("." in text for text, _ in lines):
        return None
    gaps = {len(gap) for text, _ in lines for gap in re.findall(r"(?<=\S) *(?=\S)", text)}
    if len(gaps) > 1:
        for text, place in lines:
            if space := re.search(r"\S ", text.rstrip()):
                return place(space.start())
    return None


def _spaced(lines: list[Line], wall: str) -> Maze:
    """Editors strip spaces from the ends of lines, so short rows are filled up, unless a wall runs down that side."""
    for text, place in lines:
        if "\t" in text:
            raise SpecError(place(text.index("\t")), "a tab has no width that is sure; type spaces in the map")
    lines = [(text.replace("\xa0", " "), place) for text, place in lines]
    if all(text.rstrip().endswith(wall) for text, _ in lines):
        return _rectangle([(text.rstrip(), place) for text, place in lines])
    width = max(len(text) for text, _ in lines)
    return _rectangle([(text.ljust(width), place) for text, place in lines])


def _rectangle(lines: list[Line]) -> Maze:
    width = len(lines[0][0])
    if width * len(lines) > MAX_CELLS:
        raise SpecError(lines[0][1](0), f"the map is past the limit of {MAX_CELLS:,} cells")
    for number, (text, place) in enumerate(lines, 1):
        if len(text) != width:
            message = f"row {number} has {len(text)} cells, but row 1 has {width}; make the rows equally long"
            raise SpecError(place(0), message)
    return Maze([text for text, _ in lines], lambda cell: lines[cell // width][1](cell % width))


def _boxes(lines: list[Line]) -> Maze:
    """Lines of `+--+` between lines of `|  |`. The corners of the top line say where the cells are."""
    posts = [i for i, mark in enumerate(lines[0][0]) if mark == "+"]
    if len(posts) < 2 or len(lines) < 3 or len(lines) % 2 == 0:
        raise SpecError(lines[0][1](0), "draw a line such as +--+--+ above the maze, below it and between its rows")
    spans = [(left + 1, right) for left, right in pairwise(posts)]
    rows: list[Line] = []
    walls: list[tuple[Square, Square]] = []
    for number, (text, place) in enumerate(lines):
        row = number // 2
        text = text.rstrip().ljust(posts[-1] + 1)
        insides = [text[start:end].strip() for start, end in spans]
        marks, inside_fits = ("| ", r"[^-+|]?") if number % 2 else ("+|- ", r"-*")
        misfits = [post for post in posts if text[post] not in marks] + list(range(posts[-1] + 1, len(text)))
        misfits += [
            span[0] for span, inside in zip(spans, insides, strict=True) if not re.fullmatch(inside_fits, inside)
        ]
        if misfits:
            message = "this does not line up with the corners of the top line; a cell holds one symbol at most"
            raise SpecError(place(min(misfits)), message)
        if number % 2:
            rows.append(_between(spans, "".join(inside or "." for inside in insides), place))
            walls += [((row, i - 1), (row, i)) for i in range(1, len(spans)) if text[posts[i]] == "|"]
        elif 0 < number < len(lines) - 1:
            walls += [((row - 1, i), (row, i)) for i, inside in enumerate(insides) if inside]
    maze = _rectangle(rows)
    return Maze(maze.rows, maze.place, walls)


def _between(spans: list[tuple[int, int]], symbols: str, place: Callable[[int], Place]) -> Line:
    return symbols, lambda cell: place(spans[cell][1] - 1)
