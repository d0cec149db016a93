"""Ranges as bars over a number line, each as wide as its words need."""

from renderers.figures import canvas, nodes
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure
from renderers.pictures.number_line import NumberLine

_LEAST_WIDTH = 84
_LINE_LENGTH = 14
_MARGIN = 16


def draw(number_line: NumberLine) -> DrawnFigure:
    """Neighbouring bars stand at different heights, so that the ends that they share can be told apart."""
    segments = number_line.segments
    labels = [canvas.stack(nodes.wrapped(segment.lines, canvas.INK, _LINE_LENGTH)) for segment in segments]
    tallest = max(label.height for label in labels)
    points = any(segment.low == segment.high for segment in segments)
    top = 2 * tallest + 14 if points else tallest + 7
    axis = top + 22
    body = ""
    x: float = _MARGIN + (labels[0].width / 2 if segments[0].low == segments[0].high else 0)
    ticks = {segments[0].low: x}
    for number, (segment, label) in enumerate(zip(segments, labels, strict=True)):
        is_point = segment.low == segment.high
        end = x if is_point else x + max(label.width + 20, _LEAST_WIDTH)
        y = tallest + 7 if is_point else top + 10 * (number % 2)
        body += canvas.line(f"M{x:.1f},{y:.1f}H{end:.1f}", canvas.ACCENT, 2.4)
        body += label.at((x + end - label.width) / 2, y - label.height - 6)
        for at, value, held, inner in (
            (x, segment.low, segment.holds_low, end),
            (end, segment.high, segment.holds_high, x),
        ):
            if "∞" in value:
                body += canvas.arrowhead((inner, y), (at + (at - inner) / 20, y), canvas.ACCENT, 9)
            else:
                body = canvas.line(f"M{at:.1f},{y:.1f}V{axis + 3:.1f}", canvas.MUTED, dashed=True) + body
                body += canvas.circle(at, y, 3.4, canvas.ACCENT if held else canvas.PAPER, canvas.ACCENT)
        x = ticks[segment.high] = end
    width = x + _MARGIN + (labels[-1].width / 2 if segments[-1].low == segments[-1].high else 0)
    body += canvas.line(f"M0,{axis:.1f}H{width:.1f}", canvas.INK)
    body += "".join(canvas.label(at, axis + 11, value) for value, at in ticks.items())
    return DrawnFigure([Drawing(width, axis + 18, body)])
