"""A plot. Series differ in their marks and dashes, and not in colour alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import cos, dist, pi, sin

from renderers.figures import canvas
from renderers.figures.canvas import ACCENT, INK, MUTED, PAPER, RULE, SHADE, TINT, Drawing, Point
from renderers.figures.drawn_figure import DrawnFigure
from renderers.figures.plot.axes import Scale
from renderers.pictures.plot import Boundary, Links, Plot, Region, Series

_SMALL = 8.5
"""The size of the ticks' and points' labels."""
_MARK = 4.0
_RING = 8.0
_CROWD = 120
"""With more points than this, marks are smaller."""
_FLATTEST = 3
"""How much an axis may shrink for a plot to be drawn to scale."""
_SIDES = (0, 4, 3, 4, 3, 5)
_TURNS = (0, pi / 4, -pi / 2, 0, pi / 2, -pi / 2)
_PAINTS = ((ACCENT, ACCENT), (PAPER, INK), (INK, INK), (TINT, ACCENT), (RULE, INK))
_DASHES = ("", "6 3", "1 3.5", "8 3 1 3", "3 3")
_AROUND = ((1, -1), (-1, -1), (1, 1), (-1, 1), (0, -1.4), (0, 1.4), (1.3, 0), (-1.3, 0))

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def draw(plot: Plot) -> DrawnFigure:
    drawing = _Frame(plot).drawing()
    entries = [canvas.beside([sample, canvas.text(name)], 5, middle=True) for sample, name in _legend(plot) if name]
    legend = canvas.stack(canvas.rows(entries, max(drawing.width, 300), gap=12, middle=True), 2)
    return DrawnFigure([canvas.stack([drawing, legend], 6) if entries else drawing])


class _Frame:
    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        points = [point for series in plot.series for point in series.points]
        self.radius = _MARK if len(points) <= _CROWD else _MARK * 0.6
        self.x = Scale.around([*plot.x.covers, *(x for x, _ in points)], plot.size[0], plot.x.whole)
        self.y = Scale.around([*plot.y.covers, *(y for _, y in points)], plot.size[1], plot.y.whole)
        unit = min(self.x.unit, self.y.unit)
        if plot.to_scale and max(self.x.unit, self.y.unit) <= _FLATTEST * unit:
            self.x = self.x.at_unit(unit, 0.75 * plot.size[0])
            self.y = self.y.at_unit(unit, 0.5 * plot.size[1])

    def at(self, point: Point) -> Point:
        return self.x.at(point[0]), self.y.length - self.y.at(point[1])

    def drawing(self) -> Drawing:
        width = self.x.length
        height = self.y.length
        layers = [*self._shades(), *self._grid(), canvas.rect(0, 0, width, height, "none", MUTED)]
        layers += [*self._boundaries(), *self._links(), *self._series(), *self._labels()]
        layers += [_ring(*self.at(point)) for rings in self.plot.rings for point in rings.points]
        left = max((canvas.text_width(text, _SMALL) for _, text in self.y.ticks(24)), default=0) + 22
        layers.append(canvas.label(width / 2, height + 25, _fitted(self.plot.x.title, width)))
        upright = canvas.label(0, 0, _fitted(self.plot.y.title, height))
        layers.append(f'<g transform="translate({6 - left:.1f} {height / 2:.1f}) rotate(-90)">{upright}</g>')
        return Drawing(left + width + 10, height + 35, Drawing(width, height, "".join(layers)).at(left, 3))

    def _grid(self) -> Iterator[str]:
        height = self.y.length
        widest = max((canvas.text_width(text, _SMALL) for _, text in self.x.ticks()), default=0)
        for value, text in self.x.ticks(max(24, widest + 10)):
            x = self.x.at(value)
            yield canvas.line(f"M{x:.1f},0V{height + 3:.1f}", RULE, 0.4)
            yield canvas.label(x, height + 10, text, size=_SMALL)
        for value, text in self.y.ticks(24):
            y = height - self.y.at(value)
            yield canvas.line(f"M-3,{y:.1f}H{self.x.length:.1f}", RULE, 0.4)
            yield canvas.label(-6 - canvas.text_width(text, _SMALL) / 2, y, text, size=_SMALL)

    def _cut(self, boundary: Boundary) -> tuple[list[Point], list[Point]]:
        """The outline of the part of the frame on a boundary's positive side, and the outline's points on it."""
        x, y = self.x, self.y
        corners = [(x.low, y.low), (x.high, y.low), (x.high, y.high), (x.low, y.high), (x.low, y.low)]
        sums = [boundary.constant + boundary.x_weight * a + boundary.y_weight * b for a, b in corners]
        outline = []
        ends = []
        for (start, before), (end, after) in pairwise(zip(map(self.at, corners), sums, strict=True)):
            if before > 0:
                outline.append(start)
            if (before > 0) != (after > 0):
                ends.append(_between(start, end, before / (before - after)))
                outline.append(ends[-1])
        return outline, ends

    def _shades(self) -> Iterator[str]:
        for boundary in self.plot.boundaries:
            if boundary.shaded and (outline := self._cut(boundary)[0]):
                yield f'<polygon points="{canvas.coordinates(outline)}" fill="{SHADE}"/>'
        for region in self.plot.regions:
            if path := "".join(f"M{canvas.coordinates(corners)}Z" for corners in self._boxes(region)):
                yield f'<path d="{path}" fill="{SHADE}"/>'

    def _boxes(self, region: Region) -> Iterator[list[Point]]:
        """The corners of each box that is in view, cut to the frame."""
        for across, up in region.boxes:
            left, right = max(across[0], self.x.low), min(across[1], self.x.high)
            low, high = max(up[0], self.y.low), min(up[1], self.y.high)
            if left < right and low < high:
                yield [*map(self.at, [(left, low), (right, low), (right, high), (left, high)])]

    def _boundaries(self) -> Iterator[str]:
        for boundary in self.plot.boundaries:
            if ends := self._cut(boundary)[1]:
                yield _boundary(boundary, ends)
        left, bottom = self.at((self.x.low, self.y.low))
        right, top = self.at((self.x.high, self.y.high))
        for region in self.plot.regions:
            sides = Counter(tuple(sorted(side)) for box in self._boxes(region) for side in pairwise([*box, box[0]]))
            for (start, end), boxes in sides.items():
                if boxes == 1 and start[0] != right and end[0] != left and start[1] != bottom and end[1] != top:
                    yield canvas.polyline([start, end], INK, 1.6)

    def _links(self) -> Iterator[str]:
        for links in self.plot.links:
            for start, end in links.pairs:
                yield _link(self.at(start), self.at(end), links, self.radius * 2)

    def _series(self) -> Iterator[str]:
        """Large marks go under small ones, so that neither hides the other. In a crowd they go on top."""
        crowded = self.radius < _MARK
        for series in sorted(self.plot.series, key=lambda series: (series.shape == "large points") == crowded):
            points = [self.at(point) for point in series.points]
            if series.shape in ("line", "marked line") and points:
                yield _stroke(series, points)
            if series.shape != "line":
                yield from dict.fromkeys(_mark(series, x, y, self.radius) for x, y in points)

    def _labels(self) -> Iterator[str]:
        """Each goes at the first side of its point that is free. Those of one spot are written together."""
        texts: dict[Point, list[str]] = {}
        reach = {self.at(point): self.radius for series in self.plot.series for point in series.points}
        for series in self.plot.series:
            for point, text in zip(series.points, series.labels, strict=False):
                texts.setdefault(self.at(point), []).append(text)
            if series.shape == "large points":
                reach |= dict.fromkeys(map(self.at, series.points), _RING)
        reach |= {self.at(point): _RING for rings in self.plot.rings for point in rings.points}
        taken: list[Box] = [(x - r, y - r, x + r, y + r) for (x, y), r in reach.items()]
        for point, parts in texts.items():
            text = ", ".join(filter(None, parts))
            others = [box for box, at in zip(taken, reach, strict=False) if at != point] + taken[len(reach) :]
            boxes = _boxes_around(point, reach[point], text)
            if box := next((box for box in boxes if self._is_free(box, others)), None):
                taken.append(box)
                yield canvas.label((box[0] + box[2]) / 2, (box[1] + box[3]) / 2, text, size=_SMALL)

    def _is_free(self, box: Box, others: list[Box]) -> bool:
        left, top, right, bottom = box
        if left < 0 or top < 0 or right > self.x.length or bottom > self.y.length:
            return False
        return not any(left < x1 and x0 < right and top < y1 and y0 < bottom for x0, y0, x1, y1 in others)


def _boxes_around(point: Point, reach: float, text: str) -> Iterator[Box]:
    half_width = canvas.text_width(text, _SMALL) / 2
    half_height = _SMALL / 2
    for across, down in _AROUND:
        x = point[0] + across * (0.8 * reach + half_width + 1)
        y = point[1] + down * (0.6 * reach + half_height)
        yield x - half_width, y - half_height, x + half_width, y + half_height


def _fitted(title: str, room: float) -> str:
    while canvas.text_width(title) > room and len(title) > 2:
        title = title[: min(len(title), 100) - 2] + "…"
    return title


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _mark(series: Series, x: float, y: float, radius: float) -> str:
    if series.look is None:
        return canvas.circle(x, y, radius * 0.75, MUTED, PAPER)
    fill, stroke = _PAINTS[series.look % len(_PAINTS)]
    weight = 1.1
    if series.shape == "large points":
        fill = PAPER
        radius = _MARK * 1.8
        weight = 2
    sides = _SIDES[series.look % len(_SIDES)]
    paint = canvas.paint(fill, stroke, weight)
    cross = canvas.line(f"M{x - 2.5:.1f},{y:.1f}h5m-2.5,-2.5v5", stroke) * (series.shape == "large points")
    if not sides:
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius * 0.9:.1f}" {paint}/>{cross}'
    angles = (_TURNS[series.look % len(_TURNS)] + 2 * pi * i / sides for i in range(sides))
    corners = ((x + 1.15 * radius * cos(angle), y + 1.15 * radius * sin(angle)) for angle in angles)
    return f'<polygon points="{canvas.coordinates(corners)}" {paint}/>{cross}'


def _stroke(series: Series, points: Sequence[Point]) -> str:
    colour = MUTED if series.look is None else _PAINTS[series.look % len(_PAINTS)][1]
    dashes = _DASHES[(series.look or 0) % len(_DASHES)]
    style = canvas.paint("none", colour, 1.5) + f' stroke-dasharray="{dashes}"' * bool(dashes)
    return f'<polyline points="{canvas.coordinates(points)}" {style} stroke-linecap="round" stroke-linejoin="round"/>'


def _boundary(boundary: Boundary, ends: Sequence[Point]) -> str:
    return canvas.polyline(ends, MUTED, 1, dashed=True) if boundary.dashed else canvas.polyline(ends, INK, 1.6)


def _link(start: Point, end: Point, links: Links, clearance: float) -> str:
    """An arrow stops short of its end, where a mark stands."""
    length = dist(start, end)
    if links.strong:
        return canvas.polyline([start, end], INK, 1.6)
    if not links.arrows or length <= clearance + 5:
        return canvas.polyline([start, end], MUTED, 0.8)
    tip = _between(start, end, 1 - clearance / length)
    return canvas.polyline([start, tip], INK) + canvas.arrowhead(start, tip, INK, 6)


def _ring(x: float, y: float) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{_RING}" {canvas.paint("none", INK, 1.2)}/>'


def _legend(plot: Plot) -> Iterator[tuple[Drawing, str]]:
    ends = [(0.0, 8.0), (24.0, 8.0)]
    for series in plot.series:
        if series.shape in ("line", "marked line"):
            mark = _mark(series, 12, 8, _MARK) * (series.shape == "marked line")
            yield Drawing(24, 16, _stroke(series, ends) + mark), series.name
        else:
            width = 16 if series.shape == "large points" else 9
            yield Drawing(width, 16, _mark(series, width / 2, 8, _MARK)), series.name
    for rings in plot.rings:
        yield Drawing(16, 16, _ring(8, 8)), rings.name
    for links in plot.links:
        yield Drawing(24, 16, _link(ends[0], ends[1], links, 0)), links.name
    for boundary in plot.boundaries:
        yield Drawing(24, 16, _boundary(boundary, ends)), boundary.name
        yield Drawing(14, 16, canvas.rect(0, 3, 14, 10, SHADE, RULE)), boundary.shaded
    for region in plot.regions:
        yield Drawing(14, 16, canvas.rect(0, 3, 14, 10, SHADE, INK)), region.name
