"""Where a drawn tree has its blanks and its branches, read from its SVG."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, fromstring

from renderers.figures.canvas import Drawing, Point

_ENTRY_HEIGHT = 20
_ENTRY_WIDTH = 0.62
"""The part of a triangle's width that is free at the height of its entry."""


class Outline(NamedTuple):
    kind: Literal["node", "branch"]
    name: str
    """A node's blank, or the key of the node that a branch leads to."""
    points: list[Point]
    """Two opposite corners of the room to write in, or the line of a branch. From the top left of `Drawing.size`."""


def outlines(sheet: Drawing) -> list[Outline]:
    return list(_within(fromstring(sheet.svg("")), 0, 0))


def _within(element: Element, x: float, y: float) -> Iterator[Outline]:
    if moved := re.fullmatch(r"translate\((\S+) (\S+)\)", element.get("transform", "")):
        x, y = x + float(moved[1]), y + float(moved[2])
    if name := element.get("data-blank"):
        yield Outline("node", name, [(x + a, y + b) for a, b in _entry(element)])
    if (key := element.get("data-node")) and len(element) and element[0].tag.endswith("path"):
        yield Outline("branch", key, [(x + a, y + b) for a, b in _path(element[0].attrib["d"])])
    for child in element:
        yield from _within(child, x, y)


def _entry(shape: Element) -> list[Point]:
    if "width" in shape.attrib:
        return [(0, 0), (float(shape.attrib["width"]), float(shape.attrib["height"]))]
    corners = _pairs(shape.get("points", ""))
    centre = max(x for x, _ in corners) / 2 if corners else float(shape.attrib["cx"])
    half = centre * (_ENTRY_WIDTH if len(corners) == 3 else 0.85)
    middle = float(shape.attrib["data-middle"])
    return [(centre - half, middle - _ENTRY_HEIGHT / 2), (centre + half, middle + _ENTRY_HEIGHT / 2)]


def _pairs(text: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in re.findall(r"([-\d.]+),([-\d.]+)", text)]


def _path(commands: str) -> list[Point]:
    """A branch is drawn with `M`, `H` and `V` only."""
    points: list[Point] = []
    for command, numbers in re.findall(r"([MHV])([^MHV]+)", commands):
        if command == "M":
            points += _pairs(numbers)
        else:
            x, y = points[-1]
            points.append((float(numbers), y) if command == "H" else (x, float(numbers)))
    return points
