"""Grid worlds as teachers draw them: values in the cells, arrows for a policy, and Q-values in four triangles."""

from collections.abc import Sequence

from renderers.figures import canvas as c
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.pictures.worlds import Panel, WorldCell, Worlds

_HEADINGS = {"N": (0, -1), "S": (0, 1), "W": (-1, 0), "E": (1, 0)}
_SMALL = 8.5
_TIP = 7
"""The length of an arrow that shares its cell with a text."""
_WIDEST_ROW = 545
"""Panels side by side may be shrunk a little to the page."""


def draw(worlds: Worlds) -> DrawnFigure:
    size = _cell_size(worlds)
    panels = [_panel(worlds, panel, size) for panel in worlds.panels]
    abreast = max(1, int((_WIDEST_ROW + 14) // (panels[0].width + 14)))
    bands = -(-len(panels) // abreast)
    abreast = -(-len(panels) // bands)
    sheets = [c.beside(panels[i : i + abreast], 14) for i in range(0, len(panels), abreast)]
    sheets = [Drawing(sheets[0].width, sheet.height, sheet.body) for sheet in sheets]
    if sum(sheet.height for sheet in sheets) < 0.7 * c.PAGE_HEIGHT:
        sheets = [c.stack(sheets, 10)]
    sheets[-1] = with_legend(sheets[-1], [(_cell(cell, (20, 18)), meaning) for cell, meaning in worlds.legend])
    return DrawnFigure(sheets)


def _cell_size(worlds: Worlds) -> c.Point:
    cells = [cell for panel in worlds.panels for row in panel.patches for cell in row]
    widest = max(c.text_width(text) for text in [worlds.longest, *(cell.text for cell in cells)])
    if quarters := [c.text_width(text, _SMALL) for cell in cells for text in cell.quarters.values()]:
        width = max(2 * max(quarters) + 26, widest + 14, 62)
        return width, max(62, 0.72 * width)
    notes = max(c.text_width(cell.note, _SMALL) for cell in cells)
    if any(cell.arrows and cell.text for cell in cells):
        return max(widest + 2 * _TIP + 9, notes + 12, 42), 42
    side = max(15, min(36, 460 / len(worlds.columns), 520 / len(worlds.rows)))
    if side < 24:
        return max(side, widest + 4), side
    return max(side, widest + 10, notes + 12), min(side, 32) if len(worlds.panels) > 1 else side


def _panel(worlds: Worlds, panel: Panel, size: c.Point) -> Drawing:
    width, height = size
    left = c.text_width(max(worlds.rows, key=len)) + 6
    top = 16 * bool(panel.title) + 14 * (not worlds.columns_below)
    across = width * len(worlds.columns)
    down = height * len(worlds.rows)
    body = c.label(left + across / 2, 6, panel.title, bold=True)
    for j, name in enumerate(worlds.columns):
        body += c.label(left + (j + 0.5) * width, top + down + 9 if worlds.columns_below else top - 8, name, c.MUTED)
    for i, (name, row) in enumerate(zip(worlds.rows, panel.patches, strict=True)):
        body += c.label(left / 2 - 2, top + (i + 0.5) * height, name, c.MUTED)
        body += "".join(_cell(cell, size).at(left + j * width, top + i * height) for j, cell in enumerate(row))
    body += c.rect(left, top, across, down, "none", c.INK)
    return Drawing(left + across, top + down + 15 * worlds.columns_below, body)


def _cell(cell: WorldCell, size: c.Point) -> Drawing:
    width, height = size
    fill = c.WALL if cell.look == "wall" else c.TINT if cell.shaded else c.PAPER
    body = c.rect(0, 0, width, height, fill, c.MUTED)
    if cell.look == "exit":
        inset = 2.5 if height >= 18 else 1
        body += c.rect(inset, inset, width - 2 * inset, height - 2 * inset, "none", c.INK)
    if cell.quarters:
        body += "".join(_quarter(way, text, way in cell.arrows, size) for way, text in cell.quarters.items())
    elif cell.text:
        body += "".join(_tip(way, size) for way in cell.arrows)
    else:
        body += _arrows(cell.arrows, size)
    if cell.rounded:
        body += c.label(7, 7, "≈", c.MUTED)
    note = cell.note if height >= 24 else cell.note[:1].upper()
    lift = 5 if cell.text and note else 0
    body += c.label(width / 2, height / 2 - lift, cell.text, bold=cell.shaded)
    body += c.label(width / 2, height / 2 + lift, note, c.MUTED, size=_SMALL)
    return Drawing(width, height, body)


def _towards(way: str, size: c.Point, across: float, down: float) -> c.Point:
    """The point so far from the cell's centre in a direction."""
    dx, dy = _HEADINGS[way]
    return size[0] / 2 + dx * across, size[1] / 2 + dy * down


def _tip(way: str, size: c.Point) -> str:
    """A small triangle at the cell's edge."""
    x, y = _towards(way, size, size[0] / 2 - 2, size[1] / 2 - 2)
    dx, dy = _HEADINGS[way]
    wings = [(x - dx * _TIP + side * dy, y - dy * _TIP + side * dx) for side in (-4.5, 4.5)]
    return f'<polygon points="{c.coordinates([(x, y), *wings])}" fill="{c.ACCENT}"/>'


def _arrows(ways: Sequence[str], size: c.Point) -> str:
    """One arrow crosses the cell. Several start from its centre."""
    reach = min(size) * (0.3 if len(ways) == 1 else 0.42)
    back = -reach if len(ways) == 1 else 0
    body = ""
    for way in ways:
        start, neck, tip = (_towards(way, size, far, far) for far in (back, reach - 4, reach))
        body += c.polyline([start, neck], c.ACCENT, 1.6)
        body += c.arrowhead(start, tip, c.ACCENT, min(8, min(size) * 0.3))
    return body


def _quarter(way: str, text: str, best: bool, size: c.Point) -> str:
    width, height = size
    x, y = _towards(way, size, width / 2, height / 2)
    dx, dy = _HEADINGS[way]
    corners = [(x + side * dy * width / 2, y + side * dx * height / 2) for side in (-1, 1)]
    points = c.coordinates([(width / 2, height / 2), *corners])
    body = f'<polygon points="{points}" {c.paint(c.TINT if best else "none", c.MUTED, 0.5)}/>'
    at = _towards(way, size, width / 2 - 3 - c.text_width(text, _SMALL) / 2, height / 2 - 8)
    return body + c.label(*at, text, c.INK if best else c.MUTED, best, _SMALL)
