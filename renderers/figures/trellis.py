"""A trellis. One that is wider than a page goes on underneath, from the last column of the part above."""

from renderers.figures import canvas
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure
from renderers.pictures.trellis import Trellis

_BOX_HEIGHT = 19
_ROW_HEIGHT = 33
_LEAST_WIDTH = 54
_GAP = 32
_LONGEST_NAME = 20


def draw(trellis: Trellis) -> DrawnFigure:
    layout = _Layout(trellis)
    across = max(2, int((canvas.PAGE_WIDTH * 1.2 - layout.left + _GAP) // (layout.width + _GAP)))
    count = len(trellis.stages)
    starts = range(0, max(count - 1, 1), across - 1)
    return DrawnFigure([layout.draw(range(start, min(start + across, count))) for start in starts])


def _short(name: str) -> str:
    return canvas.clipped(name, _LONGEST_NAME)


class _Layout:
    def __init__(self, trellis: Trellis) -> None:
        self.trellis = trellis
        texts = [node.text for stage in trellis.stages for node in stage.nodes]
        texts += [_short(line) for stage in trellis.stages for line in stage.heading]
        self.width = max(_LEAST_WIDTH, *(canvas.text_width(text) * 1.07 + 8 for text in texts))
        self.left = max(canvas.text_width(_short(state)) for state in trellis.states) + 10
        self.top = max(len(stage.heading) for stage in trellis.stages) * canvas.LINE + 6

    def _middle(self, row: int) -> float:
        return self.top + row * _ROW_HEIGHT + _BOX_HEIGHT / 2

    def draw(self, columns: range) -> Drawing:
        states = self.trellis.states
        body = "".join(
            canvas.label(self.left / 2 - 4, self._middle(row), _short(state)) for row, state in enumerate(states)
        )
        for place, column in enumerate(columns):
            body += self._column(column, self.left + place * (self.width + _GAP), pointing=place > 0)
        width = self.left + len(columns) * (self.width + _GAP) - _GAP
        return Drawing(width, self._middle(len(states) - 1) + _BOX_HEIGHT / 2, body)

    def _column(self, column: int, x: float, pointing: bool) -> str:
        stage = self.trellis.stages[column]
        centre = x + self.width / 2
        body = "".join(
            canvas.label(centre, (i + 0.5) * canvas.LINE, _short(line), canvas.MUTED)
            for i, line in enumerate(stage.heading)
        )
        for row, node in enumerate(stage.nodes):
            stressed = bool(self.trellis.path) and self.trellis.path[column] == row
            y = self._middle(row)
            if pointing and node.pointer is not None:
                shift = 3 * ((row > node.pointer) - (row < node.pointer))
                body += _pointer(complex(x, y), complex(x - _GAP + 1, self._middle(node.pointer) + shift), stressed)
            paint = canvas.paint(canvas.TINT, canvas.ACCENT, 2) if stressed else canvas.paint(canvas.PAPER, canvas.INK)
            size = f'width="{self.width:.1f}" height="{_BOX_HEIGHT}"'
            body += f'<rect x="{x:.1f}" y="{y - _BOX_HEIGHT / 2:.1f}" {size} rx="5" {paint}/>'
            body += canvas.label(centre, y, node.text, bold=stressed)
        return body


def _pointer(start: complex, tip: complex, stressed: bool) -> str:
    colour = canvas.ACCENT if stressed else canvas.MUTED
    neck = tip + (start - tip) / abs(start - tip) * 6
    tail, middle, head = ((point.real, point.imag) for point in (start, neck, tip))
    shaft = canvas.polyline([tail, middle], colour, 2.6 if stressed else 1)
    return shaft + canvas.arrowhead(tail, head, colour, 10 if stressed else 8)
