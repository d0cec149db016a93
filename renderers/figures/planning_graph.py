"""A level of a planning graph. Mutexes are arcs beside their column, which reach further the more rows they span."""

from collections.abc import Sequence

from renderers.document.phrases import words
from renderers.figures import canvas
from renderers.figures.canvas import Drawing, Point
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.pictures.planning_graph import GraphLevel

_ROW = 21
_BOX = 15
_SQUARE = 7
_TOP = 20
_GAP = 48
_LONGEST_NAME = 30


def draw(level: GraphLevel) -> DrawnFigure:
    texts = [level.before, [action.name for action in level.actions], level.after]
    height = _ROW * max(map(len, texts))
    columns: list[_Layer] = []
    for heading, names, mutexes in zip(level.headings, texts, level.mutexes, strict=True):
        columns.append(_Layer(heading, names, mutexes, height, columns[-1].right + _GAP if columns else None))
    before, middle, after = columns
    body = ""
    for row, action in enumerate(level.actions):
        colour = canvas.INK if action.name else canvas.RULE
        paths = [
            [before.port(i, 1), (before.x + before.width, before.y(i)), (middle.x, middle.y(row)), middle.port(row, -1)]
            for i in action.needs
        ]
        paths += [
            [middle.port(row, 1), (middle.right, middle.y(row)), (after.x, after.y(i)), after.port(i, -1)]
            for i in action.effects
        ]
        body += "".join(canvas.polyline(path, colour, 0.9) for path in paths)
    body += before.arcs(-1) + middle.arcs(1) + after.arcs(1)
    body += before.literals(level.goals) + middle.actions() + after.literals(level.goals)
    keys = [
        (Drawing(22, _BOX, _box(0, _BOX / 2, 22)), words("action")),
        (Drawing(_SQUARE, _BOX, _square(_SQUARE / 2, _BOX / 2)), words("persistence")),
        (Drawing(20, 2, canvas.line("M0,1 20,1", canvas.INK, 0.9)), words("need or effect")),
        (Drawing(9, _BOX, _arc((1, 0), (1, _BOX), 8)), words("mutex")),
        (canvas.text("P", canvas.ACCENT, bold=True), words("goal")),
    ]
    return DrawnFigure([with_legend(Drawing(after.right, _TOP + height, body), keys)])


def _box(x: float, y: float, width: float) -> str:
    return canvas.rect(x, y - _BOX / 2, width, _BOX, canvas.SHADE, canvas.INK)


def _square(x: float, y: float) -> str:
    return canvas.rect(x - _SQUARE / 2, y - _SQUARE / 2, _SQUARE, _SQUARE, canvas.PAPER, canvas.MUTED)


def _arc(top: Point, foot: Point, reach: float) -> str:
    """`reach` is how far it bulges to the right."""
    bends = [(x + reach * 4 / 3, y) for x, y in (top, foot)]
    path = f"M{canvas.coordinates([top])} C{canvas.coordinates([*bends, foot])}"
    ends = "".join(canvas.circle(x, y, 1.7, canvas.WRITTEN) for x, y in (top, foot))
    return canvas.line(path, canvas.WRITTEN, 0.9, dashed=True) + ends


class _Layer:
    def __init__(
        self, heading: str, names: Sequence[str], mutexes: Sequence[tuple[int, int]], height: float, x: float | None
    ) -> None:
        """The first column has no `x`: it starts after its arcs, which stand on its left."""
        self._heading = heading
        self._names = names
        self._texts = [canvas.clipped(name, _LONGEST_NAME) for name in names]
        self._mutexes = mutexes
        self._row = height / max(len(names), 1)
        self._reach_per_row = min(11, 80 / max(len(names), 1))
        room = max((self._reach(*rows) + 3 for rows in mutexes), default=0)
        self.width = max(canvas.text_width(text) * 1.07 + 8 for text in [heading, *self._texts])
        self.x = room if x is None else x
        self.right = self.x + self.width + (0 if x is None else room)

    def y(self, row: int) -> float:
        return _TOP + (row + 0.5) * self._row

    def port(self, row: int, side: int) -> Point:
        """Where a line meets a row, on its left (-1) or its right (1)."""
        width = canvas.text_width(self._texts[row]) * 1.07 + 6 if self._texts[row] else 0
        return self.x + (self.width + side * width) / 2, self.y(row)

    def _reach(self, one: int, other: int) -> float:
        return 3 + self._reach_per_row * abs(one - other)

    def arcs(self, side: int) -> str:
        x = self.x + self.width * (side > 0)
        return "".join(_arc((x, self.y(a)), (x, self.y(b)), side * self._reach(a, b)) for a, b in self._mutexes)

    def literals(self, goals: Sequence[str]) -> str:
        body = self._label(_TOP / 3, self._heading, canvas.MUTED)
        for row, (name, text) in enumerate(zip(self._names, self._texts, strict=True)):
            body += self._label(self.y(row), text, canvas.ACCENT if name in goals else canvas.INK, bold=name in goals)
        return body

    def actions(self) -> str:
        body = self._label(_TOP / 3, self._heading, canvas.MUTED)
        for row, text in enumerate(self._texts):
            y = self.y(row)
            body += (
                _box(self.x, y, self.width - 3) + self._label(y, text) if text else _square(self.x + self.width / 2, y)
            )
        return body

    def _label(self, y: float, text: str, colour: str = canvas.INK, bold: bool = False) -> str:
        return canvas.label(self.x + self.width / 2, y, text, colour, bold)
