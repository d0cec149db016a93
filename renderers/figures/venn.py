"""A Venn diagram, whose circles grow to hold their texts."""

from renderers.figures.canvas import ACCENT, INK, LINE, MUTED, Drawing, Point, circle, label, rect, text_width
from renderers.figures.drawn_figure import DrawnFigure
from renderers.pictures.venn import Venn

_LEAST_RADIUS = 38
_PADDING = 8

# In radii, from the middle of the first two circles.
_CENTRES: list[Point] = [(-0.5, 0), (0.5, 0), (0, 0.87)]
_REGIONS: dict[tuple[int, ...], Point] = {
    (1, 0): (-1, 0),
    (0, 1): (1, 0),
    (1, 1): (0, 0),
    (1, 0, 0): (-0.95, -0.2),
    (0, 1, 0): (0.95, -0.2),
    (0, 0, 1): (0, 1.38),
    (1, 1, 0): (0, -0.38),
    (1, 0, 1): (-0.62, 0.7),
    (0, 1, 1): (0.62, 0.7),
    (1, 1, 1): (0, 0.28),
}


def draw(venn: Venn) -> DrawnFigure:
    widest = max(map(text_width, venn.regions.values()))
    radius = max(_LEAST_RADIUS, widest * (2.1 if len(venn.names) == 3 else 1.3))
    centres = _CENTRES[: len(venn.names)]
    width = 3 * radius + 2 * max(map(text_width, venn.names)) * 1.1 + 3 * _PADDING
    height = (2 + centres[-1][1]) * radius + 2 * _PADDING + LINE / 2

    def at(x: float, y: float) -> Point:
        return width / 2 + x * radius, _PADDING + (1 + y) * radius

    body = rect(0, 0, width, height, "none", MUTED)
    for name, (x, y) in zip(venn.names, centres, strict=True):
        body += circle(*at(x, y), radius, "none", ACCENT)
        side = 1 if x > 0 else -1
        rim_x, rim_y = at(x + 0.8 * side, y + (0.7 if y else -0.7))
        body += label(rim_x + side * (text_width(name) * 0.55 + 3), rim_y, name, ACCENT, bold=True)
    for inside, words in venn.regions.items():
        corner = width - _PADDING - text_width(words) / 2, height - _PADDING
        body += label(*(at(*_REGIONS[inside]) if any(inside) else corner), words, INK)
    return DrawnFigure([Drawing(width, height, body)])
