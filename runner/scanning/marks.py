"""The corner marks and the codes in a page's margins: what they say, and where they stand, in points."""

import re
from typing import NamedTuple

Point = tuple[float, float]

MARK_SIDE = 10
_MARK_INSET = 32
"""From the paper's edges to a mark's centre."""
_CODE_SIDE = 35
_VERSION = 1
"""Of the code's text and of this layout. A sheet that was printed must stay readable, so any change needs a new one."""
_EXAM = "[A-Z0-9]{1,8}"
_CODE = re.compile(rf"W{_VERSION}([TB]):({_EXAM}):([0-9]{{1,6}}):([0-9]{{1,4}})")


class PageCode(NamedTuple):
    exam: str
    """One to eight capitals and digits. With six or fewer, the code has larger squares."""
    copy: int
    page: int
    """Within its copy, from 1."""

    def text(self, place: str) -> str:
        """`place` is `T` for the code at the top and `B` for that at the bottom."""
        text = f"W{_VERSION}{place}:{self.exam}:{self.copy}:{self.page}"
        if not _CODE.fullmatch(text):
            raise ValueError(f"{self} does not fit a page's code")
        return text


def parse_code(text: str) -> tuple[PageCode, str] | None:
    """The code and its place, or None for any other text, such as a link in a figure."""
    found = _CODE.fullmatch(text)
    return (PageCode(found[2], int(found[3]), int(found[4])), found[1]) if found else None


def mark_centres(paper: Point) -> list[Point]:
    width, height = paper
    near, right, bottom = _MARK_INSET, width - _MARK_INSET, height - _MARK_INSET
    return [(near, near), (right, near), (right, bottom), (near, bottom)]


def code_corners(paper: Point, place: str) -> list[Point]:
    """Clockwise from the top left. Both codes stand well clear of the corners, where staples and tears are."""
    width, height = paper
    x, y = (width - 170, 19) if place == "T" else (135, height - 16 - _CODE_SIDE)
    return [(x, y), (x + _CODE_SIDE, y), (x + _CODE_SIDE, y + _CODE_SIDE), (x, y + _CODE_SIDE)]


def margins_svg(code: PageCode, paper: Point) -> str:
    """A picture as large as the paper, with its four marks and its two QR codes."""
    import segno

    half = MARK_SIDE / 2
    shapes = [
        f'<rect x="{x - half}" y="{y - half}" width="{MARK_SIDE}" height="{MARK_SIDE}"/>'
        for x, y in mark_centres(paper)
    ]
    for place in "TB":
        rows = segno.make_qr(code.text(place), error="M").matrix
        squares = "".join(f"M{x},{y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
        left, top = code_corners(paper, place)[0]
        shapes.append(f'<path transform="translate({left} {top}) scale({_CODE_SIDE / len(rows)})" d="{squares}"/>')
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {paper[0]} {paper[1]}">{"".join(shapes)}</svg>'
