"""Boards and piles, from thumbnail to full size, alone or in a gallery."""

from itertools import pairwise

from renderers.document.phrases import phrase
from renderers.figures import canvas as c
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.pictures import Board, BoardCell, Gallery, Piles, Square, StatePicture

_TOKENS = {  # pale enough for dark text, in either theme
    "red": "#f6a9a4",
    "green": "#b4e3b0",
    "blue": "#aecdf7",
    "yellow": "#f8e88f",
    "gold": "#f2d06b",
    "orange": "#fac58d",
    "purple": "#d5b8f0",
    "pink": "#f9c6de",
    "brown": "#d6b697",
    "white": "#fefefe",
}
_ON_TOKEN = "#14171f"
_FILLS = {"wall": c.WALL, "shaded": c.SHADE, "stressed": c.TINT}
_MOST_STONES = 9
_HEADING_STEPS = (1, 2, 5, 10, 20, 50, 100, 1000, 10**4, 10**6)


def draw(picture: StatePicture | Gallery) -> DrawnFigure:
    if isinstance(picture, Gallery):
        items = [c.stack([_medium(item), *map(c.text, lines)], 3) for item, lines in picture.items]
        return DrawnFigure(c.rows(items, c.PAGE_WIDTH, gap=16), tiles=items)
    legend = picture.legend if isinstance(picture, Board) else ()
    samples = [(_board(Board([[cell]]), 20, headings=False), meaning) for cell, meaning in legend]
    return DrawnFigure([with_legend(_large(picture), samples)])


def small(picture: StatePicture) -> Drawing:
    if isinstance(picture, Piles):
        return _piles(picture, 8, numbered=False)
    return _board(picture, max(12, _widest(picture) + 3), headings=False)


def _medium(picture: StatePicture) -> Drawing:
    if isinstance(picture, Piles):
        return _piles(picture, 12, numbered=False)
    return _board(picture, max(17, _widest(picture) + 4), headings=True)


def _large(picture: StatePicture) -> Drawing:
    if isinstance(picture, Piles):
        return _piles(picture, 18, numbered=True)
    fitting = min(32, 440 / len(picture.cells[0]), 540 / len(picture.cells))
    return _board(picture, fitting, headings=True)


def _widest(board: Board) -> float:
    return max(c.text_width(cell.text) for row in board.cells for cell in row)


def _board(board: Board, side: float, headings: bool) -> Drawing:
    height, width = len(board.cells), len(board.cells[0])
    rows = board.rows or [str(i + 1) for i in range(height)]
    left, top = (max(map(c.text_width, rows)) + 8, 15) if headings and board.columns else (0, 0)

    def centre(square: Square) -> c.Point:
        return left + (square[1] + 0.5) * side, top + (square[0] + 0.5) * side

    ground = c.rect(left, top, width * side, height * side, c.PAPER, "none")
    marks = ""
    on_route = set(board.route)
    patches = dict.fromkeys(_FILLS, "")
    for i, row in enumerate(board.cells):
        for j, cell in enumerate(row):
            if cell.look in patches:
                patches[cell.look] += f"M{left + j * side:.1f} {top + i * side:.1f}h{side:.2f}v{side:.2f}h{-side:.2f}z"
            if cell.text:
                marks += _mark(cell, centre((i, j)), side, crossed=(i, j) in on_route)
    ground += "".join(f'<path d="{path}" fill="{_FILLS[look]}"/>' for look, path in patches.items() if path)
    if side >= 8:
        across = [f"M{left:.1f} {top + i * side:.1f}h{width * side:.1f}" for i in range(1, height)]
        down = [f"M{left + j * side:.1f} {top:.1f}v{height * side:.1f}" for j in range(1, width)]
        ground += c.line("".join(across + down), c.RULE, 0.6) if across or down else ""
    ground += c.rect(left, top, width * side, height * side, "none", c.MUTED)
    if board.walls:
        ground += c.line("".join(_wall(*map(centre, wall)) for wall in board.walls), c.INK, max(side / 9, 1.2))
    for ends in board.runs:
        path = f"M{c.coordinates(map(centre, ends))}"
        ground += c.line(path, c.ACCENT, side * 0.78) + c.line(path, c.TINT, side * 0.78 - 2.4)
    if top:
        needed = c.text_width(board.columns[-1]) + 5
        every = next(n for n in _HEADING_STEPS if n * side >= needed)
        for j in range(every - 1, width, every):
            marks += c.label(centre((0, j))[0], 6, board.columns[j], c.MUTED)
        for i in range(every - 1, height, every):
            marks += c.label(left / 2 - 2, centre((i, 0))[1], rows[i], c.MUTED)
    route = _route([centre(square) for square in board.route], side) if len(board.route) > 1 else ""
    return Drawing(left + width * side, top + height * side, ground + route + marks)


def _wall(a: c.Point, b: c.Point) -> str:
    """The side that two cells share, from their centres."""
    x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
    across = (b[1] - a[1]) / 2
    down = (b[0] - a[0]) / 2
    return f"M{c.coordinates([(x - across, y - down), (x + across, y + down)])}"


def _mark(cell: BoardCell, at: c.Point, side: float, crossed: bool) -> str:
    words = cell.text if side >= 11 else ""
    if cell.look == "token":
        fill = next((_TOKENS[word] for word in cell.colour.lower().split() if word in _TOKENS), "#dcdfe6")
        size = min(c.FONT, side * 0.42 + 2)
        words = words if c.text_width(words, size) < side * 0.8 else words[:1]
        token = c.circle(*at, side * (0.33 if side > 24 else 0.44), fill, _ON_TOKEN)
        return token + c.label(*at, words, _ON_TOKEN, size=size)
    backing = c.circle(*at, side * 0.27, _FILLS.get(cell.look, c.PAPER)) if crossed and words else ""
    size = min(max(c.FONT, side * 0.45), c.FONT * (side - 2) / max(c.text_width(words), 1))
    return backing + c.label(*at, words, bold=cell.look == "stressed", size=size)


def _route(points: list[c.Point], side: float) -> str:
    """Where a route goes both ways between two cells, each direction keeps to its right."""
    if side < 12:
        return c.polyline(points, c.ACCENT, max(side * 0.45, 1.5))
    steps = dict.fromkeys(pairwise(points))
    drawn = ""
    for a, b in steps:
        dx, dy = b[0] - a[0], b[1] - a[1]
        shift = 0.13 if (b, a) in steps else 0
        start, tip, end = ((a[0] + dx * t - dy * shift, a[1] + dy * t + dx * shift) for t in (0, 0.66, 1))
        drawn += c.polyline([start, end], c.ACCENT, side / 14) + c.arrowhead(start, tip, c.ACCENT, side * 0.3)
    return drawn


def _piles(piles: Piles, pitch: float, numbered: bool) -> Drawing:
    """Columns of stones over a base line, or the sizes in figures where there are too many."""
    if max(piles.sizes) > _MOST_STONES and not numbered:
        return c.text(" ".join(map(str, piles.sizes)))
    tallest = max((size if size <= _MOST_STONES else 1 for size in piles.sizes), default=1)
    height = max(tallest, 1) * pitch + 2
    column = max(40, c.text_width(str(max(piles.sizes))) + 8) if numbered else pitch
    drawn = []
    for number, size in enumerate(piles.sizes, 1):
        x = column / 2
        body = c.line(f"M{x - pitch * 0.36:.1f} {height:.1f}h{pitch * 0.72:.1f}", c.MUTED)
        if size > _MOST_STONES:
            body += c.label(x, height - pitch / 2, str(size), bold=True)
        else:
            body += "".join(c.circle(x, height - 1 - (i + 0.5) * pitch, pitch * 0.38, c.WALL) for i in range(size))
        pile = Drawing(column, height + 1, body)
        drawn.append(c.stack([pile, c.text(phrase("pile {number}", number=number), c.MUTED)], 3) if numbered else pile)
    return c.stack(c.rows(drawn, c.PAGE_WIDTH, gap=0), 8)
