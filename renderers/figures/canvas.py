"""Pieces of SVG with a size, in points, and ways to put them together."""

import unicodedata
from collections.abc import Iterable, Sequence
from html import escape
from math import atan2, cos, sin

from renderers.document.direction import ordered
from renderers.frozen import frozen

FONT = 10
LINE = 12.5
PAGE_WIDTH, PAGE_HEIGHT = 480, 630
"""The room for a figure on A4 or Letter."""
MAX_WIDTH, MAX_HEIGHT = 670, 830
"""A drawing of this size, with a legend, still has 7 pt text when it is shrunk to the page."""
_MARGIN = 7
_TALL = 200
_SHRUNK = 0.8

PAPER = "#ffffff"
INK = "#1c2230"
MUTED = "#626b7a"
RULE = "#b4bbc7"
SHADE = "#e6eaf0"
WALL = "#454c59"
ACCENT = "#0b57c2"
TINT = "#dfebfd"
WRITTEN = "#a31515"
"""What is written or struck out on a form."""
RIGHT = "#12692f"
PARTLY = "#8a5200"
TONES = {"right": RIGHT, "partly": PARTLY, "neutral": INK}
"""The colours of marked entries. A wrong one stays `WRITTEN`."""
DARK = {
    PAPER: "#161a21",
    INK: "#e7eaf0",
    MUTED: "#a3acbb",
    RULE: "#566072",
    SHADE: "#2c3340",
    WALL: "#8b95a6",
    ACCENT: "#85b6ff",
    TINT: "#1d3355",
    WRITTEN: "#ff9d94",
    RIGHT: "#7bd896",
    PARTLY: "#f2bd63",
}
"""What each colour becomes in a dark theme."""

Point = tuple[float, float]

_WIDTHS = {  # in tenths of the font size, rounded up from Helvetica's
    **dict.fromkeys("iljI'|.,:;! \xa0ft/[]", 2.9),
    **dict.fromkeys('r()-{}"*', 3.5),
    **dict.fromkeys("ABCDEFGHKNOPQRSTUVXYZw&", 7.3),
    **dict.fromkeys("mMW@%", 9.2),
}


@frozen
class Drawing:
    """A piece of SVG, with its size in points."""

    width: float
    height: float
    body: str
    may_shrink: bool = False
    """Whether it is printed smaller if it is tall, so that it can share a page."""

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:.1f} {y:.1f})">{self.body}</g>\n'

    @property
    def size(self) -> Point:
        """With its margin."""
        return self.width + 2 * _MARGIN, self.height + 2 * _MARGIN

    @property
    def on_page(self) -> Point:
        width, height = self.size
        scale = min(1, PAGE_WIDTH / width, PAGE_HEIGHT / height)
        if self.may_shrink:
            scale = min(scale, max(_SHRUNK, _TALL / height))
        return width * scale, height * scale

    def svg(self, alt: str, attributes: str = "") -> str:
        width, height = self.size
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{escape(alt)}" {attributes}'
            f' width="{width:.0f}pt" height="{height:.0f}pt" viewBox="0 0 {width:.1f} {height:.1f}"'
            f" font-family=\"Helvetica, Arial, 'Liberation Sans', sans-serif\""
            f' font-size="{FONT}" text-anchor="middle">\n'
            f"{rect(0, 0, width, height, PAPER, 'none')}{self.at(_MARGIN, _MARGIN)}</svg>"
        )


def text_width(words: str, size: float = FONT) -> float:
    wide = sum(unicodedata.east_asian_width(c) in "WF" for c in words if c > "\u1100")
    return (sum(_WIDTHS.get(c, 5.7 if c < "\u0250" else 7) for c in words) + 3.2 * wide) * size / 10


def clipped(name: str, most: int) -> str:
    """At most so many characters, of which the last is … if any were cut."""
    return name if len(name) <= most else f"{name[: most - 1]}…"


def label(x: float, y: float, words: str, colour: str = INK, bold: bool = False, size: float = FONT) -> str:
    """Text centred on a point."""
    style = ' font-weight="bold"' * bold + (f' font-size="{size:.1f}"' if size != FONT else "")
    words = escape(ordered(words, right_to_left=False), quote=False).replace("  ", " \xa0")
    return f'<text x="{x:.1f}" y="{y + size * 0.35:.1f}" fill="{colour}"{style}>{words}</text>' if words else ""


def text(words: str, colour: str = INK, bold: bool = False) -> Drawing:
    width = text_width(words) * (1.07 if bold else 1)
    return Drawing(width, LINE, label(width / 2, LINE / 2, words, colour, bold))


def written(x: float, y: float, words: str, room: float, tone: str | None = None) -> str:
    """An entry in a blank. It is bold and slanted, so that it stands out in grey too, and shrinks to its room."""
    size = min(FONT + 2, FONT * room / max(text_width(words) * 1.07, 1))
    ink = TONES.get(tone or "", WRITTEN)
    return f'<g font-style="italic">{label(x, y, words, ink, bold=True, size=size)}</g>' if words else ""


def paint(fill: str, stroke: str, weight: float = 1, dashed: bool = False) -> str:
    width = f' stroke-width="{weight:g}"' * (weight != 1)
    return f'fill="{fill}" stroke="{stroke}"{width}' + ' stroke-dasharray="3 2"' * dashed


def rect(x: float, y: float, width: float, height: float, fill: str, stroke: str) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {paint(fill, stroke)}/>'


def circle(x: float, y: float, radius: float, fill: str, stroke: str = "none") -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.1f}" {paint(fill, stroke)}/>'


def coordinates(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def line(path: str, colour: str, weight: float = 1, dashed: bool = False) -> str:
    return f'<path d="{path}" {paint("none", colour, weight, dashed)} stroke-linecap="round" stroke-linejoin="round"/>'


def polyline(points: Iterable[Point], colour: str, weight: float = 1, dashed: bool = False) -> str:
    return line(f"M{coordinates(points)}", colour, weight, dashed)


def arrowhead(start: Point, tip: Point, colour: str, length: float = 8) -> str:
    angle = atan2(tip[1] - start[1], tip[0] - start[0])
    wings = [(tip[0] - length * cos(angle + turn), tip[1] - length * sin(angle + turn)) for turn in (-0.42, 0.42)]
    return f'<polygon points="{coordinates([tip, *wings])}" fill="{colour}"/>'


def stack(drawings: Sequence[Drawing], gap: float = 0) -> Drawing:
    """One under another, centred."""
    width = max((drawing.width for drawing in drawings), default=0)
    y = 0.0
    body = ""
    for drawing in drawings:
        body += drawing.at((width - drawing.width) / 2, y)
        y += drawing.height + gap
    return Drawing(width, max(y - gap, 0), body)


def beside(drawings: Sequence[Drawing], gap: float, middle: bool = False) -> Drawing:
    height = max(drawing.height for drawing in drawings)
    x = 0.0
    body = ""
    for drawing in drawings:
        body += drawing.at(x, (height - drawing.height) / 2 if middle else 0)
        x += drawing.width + gap
    return Drawing(x - gap, height, body)


def rows(drawings: Sequence[Drawing], width: float, gap: float, middle: bool = False) -> list[Drawing]:
    """The drawings side by side, in as many rows as they need."""
    filled: list[list[Drawing]] = []
    for drawing in drawings:
        if not filled or sum(other.width + gap for other in filled[-1]) + drawing.width > width:
            filled.append([])
        filled[-1].append(drawing)
    return [beside(row, gap, middle) for row in filled]
