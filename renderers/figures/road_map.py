"""Towns in a ring. A road's label never stands where another road crosses it."""

from itertools import pairwise
from math import cos, pi, sin

from renderers.document.phrases import words
from renderers.figures import canvas as c
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.pictures.road_map import RoadMap

_TOWN_HEIGHT = 20
_WIDEST = 7
_LABEL_AT = {(4, 2): 0.36, (6, 2): 0.2, (6, 3): 0.37, (6, 4): 0.2}
"""How far along a road its label stands, by the number of towns and how many places apart the road's ends are."""


def draw(picture: RoadMap) -> DrawnFigure:
    count = len(picture.towns)
    widths = [max(_TOWN_HEIGHT, c.text_width(town) + 10) for town in picture.towns]
    longest = max(c.text_width(road.label) for road in picture.roads)
    across, down = min(190, 17 * count + 1.5 * longest + max(widths) / 2), 16 * count + 6 * (count > 5) * count
    angles = [2 * pi * (i - 0.5 * (1 - count % 2)) / count for i in range(count)]
    xs, ys = [across * sin(angle) for angle in angles], [-down * cos(angle) for angle in angles]
    left, top = min(xs) - max(*widths, longest + 4) / 2, min(ys) - _TOWN_HEIGHT / 2
    points = [(x - left, y - top) for x, y in zip(xs, ys, strict=True)]

    def along(a: int, b: int, share: float) -> c.Point:
        (x, y), (far_x, far_y) = points[a], points[b]
        return x + (far_x - x) * share, y + (far_y - y) * share

    roads = labels = arrows = towns = ""
    for road in picture.roads:
        roads += c.polyline([points[road.start], points[road.end]], c.RULE, 1 + road.width * _WIDEST)
        x, y = along(road.start, road.end, _LABEL_AT.get((count, abs(road.end - road.start)), 0.5))
        width = c.text_width(road.label) + 4
        labels += c.rect(x - width / 2, y - 6, width, 12, c.PAPER, "none") + c.label(x, y, road.label)
    for a, b in pairwise(picture.route):
        arrows += _arrow(points[a], along(a, b, 0.73), points[b])
    for town, width, (x, y) in zip(picture.towns, widths, points, strict=True):
        towns += c.rect(x - width / 2, y - _TOWN_HEIGHT / 2, width, _TOWN_HEIGHT, c.SHADE, c.INK) + c.label(x, y, town)
    drawing = Drawing(-2 * left, max(ys) - top + _TOWN_HEIGHT / 2, roads + arrows + labels + towns)
    keys = []
    if picture.width_means:
        keys.append((Drawing(28, 10, c.line("M4 5h20", c.RULE, _WIDEST)), picture.width_means))
    if picture.route:
        keys.append((Drawing(28, 10, _arrow((0, 5), (20, 5), (28, 5))), words("the tour")))
    return DrawnFigure([with_legend(drawing, keys)])


def _arrow(start: c.Point, tip: c.Point, end: c.Point) -> str:
    return c.polyline([start, end], c.ACCENT, 1.6) + c.arrowhead(start, tip, c.ACCENT, 10)
