"""How much room text takes on a page, in points. These are estimates, which all paged formats share."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import ceil

from renderers import document as d
from renderers.figures.canvas import Drawing, text_width
from renderers.maths.tree import Math, Token, height_in_lines, length, lines

TEXT_SIZE = 10.5
TABLE_SIZE = 9.5
LEADING = 1.36
"""The distance between lines, for each point of the text's size."""
DIGIT = 0.52
"""A digit's width, for each point of the text's size."""

WRITING_LINE = 22
"""The height of a line of handwriting."""
BLANK_WIDTHS = {"short": 85, "medium": 175, "long": 350}
_EASY_FIGURE = 170
"""The height that a figure shrinks towards."""
_SMALLEST_FIGURE = 0.8
_TICK_WIDTH = 13
_SHORT_CODE = 24
_STYLES = (d.Strong, d.Emphasis, d.Link)
_WRITTEN_SIZES = (10.5, 9.5, 8.5, 7.5, 7)


def leaves(text: d.Text) -> Iterator[d.Inline]:
    """The parts of a text, without the styles around them."""
    for part in d.inlines(text):
        if isinstance(part, _STYLES):
            yield from leaves(part.text)
        else:
            yield part


def width(text: d.Text, size: float = TEXT_SIZE) -> float:
    """A text's width on one line. A blank is as wide filled as it is empty."""
    return sum([_width(part, size) for part in d.inlines(text)])


def _width(part: d.Inline, size: float) -> float:
    match part:
        case str():
            return _string_width(part) * size
        case Math():
            return length(part) * DIGIT * size
        case d.Code():
            return (0.56 * len(part.text) + 0.3) * size
        case d.Blank():
            return BLANK_WIDTHS[part.size]
        case d.Tick():
            return _TICK_WIDTH
        case d.Image():
            return part.width
        case d.LineBreak():
            return 0
    return width(part.text, size) * (1.12 if isinstance(part, d.Strong) else 1)


@lru_cache(maxsize=8192)
def _string_width(text: str) -> float:
    return text_width(text, 1) + 0.04 * sum(map(str.isupper, text))


def least_width(text: d.Text, size: float = TEXT_SIZE) -> float:
    """The width of a text's widest piece in which no line can break."""
    pieces: list[d.Text] = []
    for part in leaves(text):
        if isinstance(part, Math):
            pieces += lines(part, 16)
        elif isinstance(part, str) or (isinstance(part, d.Code) and not is_short(part)):
            pieces += [word[:32] for word in d.plain(part).split(" ")]
        elif not isinstance(part, d.Blank | d.Image):
            pieces.append(part)
    return max((width(piece, size) for piece in pieces), default=0)


def digits_in(room: float) -> float:
    """How many digits of a formula are sure to fit in this width."""
    return 0.78 * room / (DIGIT * TEXT_SIZE)


def is_short(code: d.Code) -> bool:
    """Whether a text is short enough to be kept on one line."""
    return len(code.text) < _SHORT_CODE


def height(text: d.Text, room: float, size: float = TEXT_SIZE) -> float:
    """A text's height when it is set in lines `room` wide."""
    line = size * LEADING
    tallest = line
    breaks = 0
    for part in leaves(text):
        match part:
            case Math():
                tallest = max(tallest, height_in_lines(part) * line)
            case d.Blank():
                tallest = max(tallest, WRITING_LINE)
            case d.Image():
                tallest = max(tallest, part.height)
            case d.LineBreak():
                breaks += 1
    return tallest + line * (max(ceil(width(text, size) / max(room, 1)), 1) - 1 + breaks)


def entry(blank: d.Blank) -> d.Text:
    """What is written in a blank. A simple formula is on one line, as `3/8`, so that it can be large and bold."""
    return [
        d.plain(part) if isinstance(part, Math) and all(isinstance(node, Token) for node in part.tokens) else part
        for part in d.inlines(blank.text)
    ]


def written_size(blank: d.Blank, room: float, tall: float) -> float:
    """The size at which what is written in a blank takes no more room than the blank has."""
    bold = d.Strong(entry(blank))
    for size in _WRITTEN_SIZES:
        rows = int(tall / (size * 1.15))
        usable = room if rows == 1 else rows * room * 0.85
        if width(bold, size) <= usable and least_width(bold, size) * 1.1 <= room:
            return size
    return _WRITTEN_SIZES[-1]


def printed(sheet: Drawing) -> tuple[float, float]:
    """A sheet's size on paper. A tall one shrinks a little, unless it is written in, so that it shares a page."""
    width, height = sheet.on_page
    if "data-blank=" in sheet.body:
        return width, height
    scale = min(1, max(_EASY_FIGURE / height, _SMALLEST_FIGURE * sheet.size[1] / height))
    return width * scale, height * scale


def fitted(image: d.Image, room: float) -> d.Image:
    """The image, shrunk if it is wider than the room."""
    scale = min(1, room / image.width)
    return replace(image, width=image.width * scale, height=image.height * scale)
