"""A maze in the ways that it is typed and published, read into rows of symbols with `#` for wall and `.` for floor."""

import re
from collections.abc import Callable, Collection
from dataclasses import field
from itertools import pairwise

from renderers.frozen import frozen
from renderers.pictures import Square
from runner.reading.ambiguity import ambiguous
from runner.reading.errors import Place, SpecError
from runner.reading.maps import Line, Rectangle, lines_of, read_rows, rectangle
from runner.reading.nodes import Node

NOTATIONS = ("symbols", "spaces", "pacman", "boxes")
FOOD = "f"
"""What a dot of a Pacman layout becomes."""
_PACMAN = {"%": "#", " ": ".", ".": FOOD}
SCENERY = "oG1234"
"""The capsules and ghosts of a Pacman layout."""


@frozen
class Maze(Rectangle):
    walls: list[tuple[Square, Square]] = field(default_factory=list)


def read_maze(node: Node, notation: str | None, declared: Collection[str]) -> Maze:
    """`declared` are the symbols that the spec gives a meaning."""
    lines = lines_of(node, "map")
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
        if doubtful := _space_like_floor(lines):
            (text, place), column = doubtful
            if len({len("".join(row.split())) for row, _ in lines}) > 1:
                message = "the rows are not equally long without their spaces"
                raise SpecError(place(column), f"{message}; if a space is floor, add 'notation: spaces'")
            advice = "if a space is floor, add 'notation: spaces', and if not, 'notation: symbols'"
            ambiguous(place(column), text, f"spaces in the map are ignored, but here one looks like a cell; {advice}")
    chart = read_rows(node, "map")
    return Maze(chart.rows, chart.place)


def _refuse_other_notations(lines: list[Line], declared: Collection[str]) -> None:
    text, place = lines[0]
    if text.strip().startswith("%") and "%" not in declared:
        raise SpecError(place(0), "unknown symbol '%' in the map; for a Pacman layout, add 'notation: pacman'")
    if text.strip().startswith("+-") and "+" not in declared:
        raise SpecError(place(0), "unknown symbol '+' in the map; for walls drawn as lines, add 'notation: boxes'")


def _space_like_floor(lines: list[Line]) -> tuple[Line, int] | None:
    """A line and a column at which spaces seem to do more than part one symbol from the next."""
    texts = [text for text, _ in lines]
    gaps = {len(gap) for text in texts for gap in re.findall(r"(?<=\S) *(?=\S)", text)}
    if any("." in text for text in texts):  # floor has a symbol, so spaces count only if they fill out packed rows
        uneven = len(gaps) > 1 and 0 in gaps and len(set(map(len, texts))) == 1
    else:  # as in `#P  E#`, or in `P   E`, which has no floor at all without its spaces
        only_ends = sum(symbol not in " #" for text in texts for symbol in text) <= 2
        uneven = len(gaps) > 1 or (only_ends and max(gaps, default=0) > 1)
    for line in lines if uneven else ():
        if space := re.search(r"\S ", line[0].rstrip()):
            return line, space.start()
    indents = [len(text) - len(text.lstrip(" ")) for text in texts]
    margin = min(indents)
    cell_width = 1 + min(gaps, default=0)
    for line, indent in zip(lines, indents, strict=True):
        if indent > margin and (indent - margin) % cell_width == 0:
            return line, indent
    return None


def _spaced(lines: list[Line], wall: str) -> Rectangle:
    """Editors strip spaces from the ends of lines, so short rows are filled up, unless a wall runs down that side."""
    for text, place in lines:
        if "\t" in text:
            raise SpecError(place(text.index("\t")), "a tab has no width that is sure; type spaces in the map")
    lines = [(text.replace("\xa0", " "), place) for text, place in lines]
    if all(text.rstrip().endswith(wall) for text, _ in lines):
        return rectangle([(text.rstrip(), place) for text, place in lines], "map")
    width = max(len(text) for text, _ in lines)
    return rectangle([(text.ljust(width), place) for text, place in lines], "map")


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
    maze = rectangle(rows, "map")
    return Maze(maze.rows, maze.place, walls)


def _between(spans: list[tuple[int, int]], symbols: str, place: Callable[[int], Place]) -> Line:
    return symbols, lambda cell: place(spans[cell][1] - 1)
