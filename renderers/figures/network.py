"""A network in columns. Arrows slant only in the gaps, and one that skips a column has a lane of its own there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, pairwise

from renderers.figures import canvas
from renderers.figures.canvas import LINE, Drawing, Point
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.pictures.network import Connection, Neuron, Note, Wiring

_LONGEST_NAME = 14
_PAD = 5
_ROW_GAP = 16
_PORT_GAP = 14
_CLEARANCE = 12
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.79, 0.15)
"""Where on an arrow its weight may stand, the best place first."""


@dataclass(eq=False)
class _Footprint:
    """The room of a neuron or a label. Its place is that of its middle."""

    width: float
    height: float
    x: float = 0
    y: float = 0

    def overlaps(self, other: "_Footprint") -> bool:
        across, down = 2 * abs(self.x - other.x), 2 * abs(self.y - other.y)
        return across < self.width + other.width + 2 and down < self.height + other.height + 2

    def is_crossed_by(self, start: Point, end: Point) -> bool:
        rise = (end[1] - start[1]) / (end[0] - start[0])
        distance = abs(start[1] + rise * (self.x - start[0]) - self.y)
        return start[0] < self.x < end[0] and 2 * distance < self.height + abs(rise) * self.width + _CLEARANCE

    def outline(self, paint: str, radius: float) -> str:
        corner = f'x="{self.x - self.width / 2:.1f}" y="{self.y - self.height / 2:.1f}"'
        return f'<rect {corner} width="{self.width:.1f}" height="{self.height:.1f}" rx="{radius}" {paint}/>'


def draw(wiring: Wiring) -> DrawnFigure:
    layout = _Placement(wiring)
    body = "".join(map(_arrow, layout.routes, (_is_new(link.notes, wiring) for link in wiring.links)))
    for link, box in zip(wiring.links, layout.labels, strict=True):
        body += _label(link, box, wiring.step)
    for i, column in enumerate(wiring.columns):
        body += "".join(_neuron(neuron, layout.boxes[neuron.name], i == 0, wiring) for neuron in column)
    keys = [
        (Drawing(width := _width(note.text), LINE, _note(note, width / 2, LINE / 2)), meaning)
        for note, meaning in wiring.legend
    ]
    return DrawnFigure([with_legend(Drawing(layout.width, layout.height, body), keys)])


def _width(*texts: str) -> float:
    return max(map(canvas.text_width, texts)) * 1.07


def _heading(neuron: Neuron) -> str:
    name = canvas.clipped(neuron.name, _LONGEST_NAME)
    return f"{name} ({neuron.activation})" if neuron.activation else name


def _shown(notes: Sequence[Note], step: int | None) -> list[Note]:
    return [note for note in notes if step is None or note.step <= step]


def _is_new(notes: Sequence[Note], wiring: Wiring) -> bool:
    return any(note.step == wiring.step for note in notes)


def _note(note: Note, x: float, y: float) -> str:
    """A number of the backward pass is slanted, so that it differs in grey too."""
    if note.backward:
        return f'<g font-style="italic">{canvas.label(x, y, note.text, canvas.WRITTEN, bold=True)}</g>'
    return canvas.label(x, y, note.text, canvas.ACCENT)


def _lines(first: Sequence[str], notes: Sequence[Note], x: float, top: float, bold: bool = False) -> str:
    body = "".join(canvas.label(x, top + (i + 0.5) * LINE, text, bold=bold and not i) for i, text in enumerate(first))
    return body + "".join(_note(note, x, top + (i + 0.5) * LINE) for i, note in enumerate(notes, len(first)))


def _arrow(route: Sequence[Point], stressed: bool) -> str:
    colour = canvas.ACCENT if stressed else canvas.MUTED
    shaft = canvas.polyline(route, colour, 1.8 if stressed else 1)
    return shaft + canvas.arrowhead(route[-2], route[-1], colour, 7)


def _label(link: Connection, room: _Footprint, step: int | None) -> str:
    notes = _shown(link.notes, step)
    box = replace(_label_room(link.weight, notes), x=room.x, y=room.y)
    backing = box.outline(canvas.paint(canvas.PAPER, "none"), 3)
    return backing + _lines([link.weight], notes, box.x, box.y - box.height / 2)


def _label_room(weight: str, notes: Sequence[Note]) -> _Footprint:
    return _Footprint(_width(weight, *(note.text for note in notes)) + 3, LINE * (1 + len(notes)))


def _neuron(neuron: Neuron, box: _Footprint, is_input: bool, wiring: Wiring) -> str:
    paint = canvas.paint(canvas.SHADE if is_input else canvas.PAPER, canvas.INK)
    if _is_new(neuron.notes, wiring):
        paint = canvas.paint(canvas.TINT, canvas.ACCENT, 2)
    first = [_heading(neuron), *filter(None, [neuron.bias])]
    top = box.y - LINE * (len(first) + len(neuron.notes)) / 2
    lines = _lines(first, _shown(neuron.notes, wiring.step), box.x, top, bold=True)
    return box.outline(paint, 0 if is_input else 11) + lines


def _room_for(neuron: Neuron) -> _Footprint:
    texts = [_heading(neuron), *filter(None, [neuron.bias]), *(note.text for note in neuron.notes)]
    return _Footprint(max(_width(*texts) + 2 * _PAD, 30), max(LINE * len(texts) + 2 * _PAD, 28))


class _Placement:
    def __init__(self, wiring: Wiring) -> None:
        self.boxes = {neuron.name: _room_for(neuron) for column in wiring.columns for neuron in column}
        self.labels = [_label_room(link.weight, link.notes) for link in wiring.links]
        self._columns = [[self.boxes[neuron.name] for neuron in column] for column in wiring.columns]
        self._stops = self._with_lanes(wiring.links)
        self._hops = [hop for stops in self._stops for hop in pairwise(stops)]
        crossings = [self._crossings(i) for i in range(len(self._columns) - 1)]
        self.height = self._place_down(max(crossings))
        self.width = self._place_across(crossings)
        self.routes = [[end for hop in pairwise(stops) for end in self._ends(*hop)] for stops in self._stops]
        self._place_labels()

    def _with_lanes(self, links: Sequence[Connection]) -> list[list[_Footprint]]:
        """The boxes that each link passes through. A lane is put into its column level with the link's tail."""
        depth = {box: i for i, column in enumerate(self._columns) for box in column}
        level = {box: (row + 0.5) / len(column) for column in self._columns for row, box in enumerate(column)}
        stops = []
        for link, label in zip(links, self.labels, strict=True):
            tail, head = self.boxes[link.tail], self.boxes[link.head]
            lanes = [_Footprint(label.width, label.height) for _ in range(depth[tail] + 1, depth[head])]
            for i, lane in enumerate(lanes, depth[tail] + 1):
                level[lane] = 0.9 * level[tail] + 0.1 * level[head]
                self._columns[i].append(lane)
            stops.append([tail, *lanes, head])
        for column in self._columns:
            column.sort(key=level.__getitem__)
        return stops

    def _crossings(self, gap: int) -> int:
        left, right = self._columns[gap : gap + 2]
        rows = [(left.index(tail), right.index(head)) for tail, head in self._hops if tail in left]
        return sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(rows, 2))

    def _place_down(self, crossings: int) -> float:
        """Spreads each column over the same height, which is more where labels must keep clear of crossings."""
        pitch = (1.5 + crossings**0.5 * 0.7) * max(label.height for label in self.labels) + 22
        rooms = {box: box.height + _ROW_GAP for column in self._columns for box in column}
        rooms |= {box: max(rooms[box], pitch) for box in self.boxes.values()}
        height = max(sum(rooms[box] for box in column) for column in self._columns)
        for column in self._columns:
            spare = (height - sum(rooms[box] for box in column)) / len(column)
            y = 0.0
            for box in column:
                box.y = y + (rooms[box] + spare) / 2
                y += rooms[box] + spare
        top = min(box.y - box.height / 2 for box in rooms)
        for box in rooms:
            box.y -= top
        return max(box.y + box.height / 2 for box in rooms)

    def _place_across(self, crossings: Sequence[int]) -> float:
        widest = max(label.width for label in self.labels)
        widths = [max(box.width for box in column) for column in self._columns]
        gaps = [max(70, widest + 36) + (widest + 20) * min(count, 4) ** 0.5 for count in crossings]
        squeeze = min(1, max(0.7, (canvas.MAX_WIDTH - sum(widths)) / sum(gaps)))
        x = 0.0
        for column, width, gap in zip(self._columns, widths, [*gaps, 0], strict=True):
            for box in column:
                box.width, box.x = width, x + width / 2
            x += width + gap * squeeze
        return x

    def _ends(self, tail: _Footprint, head: _Footprint) -> list[Point]:
        leaving = [other for start, other in self._hops if start is tail]
        arriving = [other for other, end in self._hops if end is head]
        return [
            (tail.x + tail.width / 2, _port(tail, head, leaving)),
            (head.x - head.width / 2, _port(head, tail, arriving)),
        ]

    def _place_labels(self) -> None:
        """Each in turn goes where it hides the least. The second round lets the first ones make way."""
        for label, stops, route in 2 * list(zip(self.labels, self._stops, self.routes, strict=True)):
            if len(stops) > 2:
                label.x, label.y = stops[1].x, stops[1].y
                continue
            (x0, y0), (x1, y1) = route
            spots = [_Footprint(label.width, label.height, x0 + t * (x1 - x0), y0 + t * (y1 - y0)) for t in _ALONG]
            boxes = [box for box in [*self.labels, *self.boxes.values()] if box is not label]
            lines = [ends for other in self.routes if other is not route for ends in pairwise(other)]
            hidden = [10 * sum(map(s.overlaps, boxes)) + sum(s.is_crossed_by(*ends) for ends in lines) for s in spots]
            best = spots[hidden.index(min(hidden))]
            label.x, label.y = best.x, best.y


def _port(box: _Footprint, other: _Footprint, neighbours: Sequence[_Footprint]) -> float:
    """The height at which the arrow between two boxes meets the first, among those of its neighbours on that side."""
    rank = sum(each.y < other.y for each in neighbours)
    return box.y + (rank - (len(neighbours) - 1) / 2) * min(_PORT_GAP, (box.height - 6) / len(neighbours))
