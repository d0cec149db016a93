"""Towers of blocks. The scenes stand in rows, and in each row their tables are level."""

from renderers.document.phrases import words
from renderers.figures import canvas
from renderers.figures.canvas import Drawing
from renderers.figures.drawn_figure import DrawnFigure, with_legend
from renderers.pictures.towers import Scene, Towers

_SIDE = 19
_GAP = 7
_HAND = 9
_ROW_GAP = 14


def draw(picture: Towers) -> DrawnFigure:
    scenes = picture.scenes
    names = [name for scene in scenes for tower in (*scene.towers, [scene.held]) for name in tower]
    width = max(_SIDE, *(canvas.text_width(name) + 8 for name in names))
    height = max(_height(scene) for scene in scenes)
    tiles = [canvas.stack([_scene(scene, width, height), *map(canvas.text, scene.label)], 2) for scene in scenes]
    rows = canvas.rows(tiles, canvas.PAGE_WIDTH - 14, gap=22)
    if sum(row.height + _ROW_GAP for row in rows) < canvas.PAGE_HEIGHT / 2:
        rows = [canvas.stack(rows, _ROW_GAP)]
    if not any(scene.unplaced for scene in scenes):
        return DrawnFigure(rows, tiles=tiles)
    key = Drawing(_SIDE, 4, _ground(0, _SIDE, 2, known=False)), words("may stand anywhere")
    return DrawnFigure([*rows[:-1], with_legend(rows[-1], [key])])


def _height(scene: Scene) -> float:
    tallest = max(map(len, scene.towers), default=0) * _SIDE + _GAP * bool(scene.unplaced)
    return max(tallest, _SIDE + _HAND + 2 * _GAP if scene.held else 0)


def _ground(left: float, right: float, y: float, known: bool) -> str:
    ends = [(left, y), (right, y)]
    return canvas.polyline(ends, canvas.WALL, 2.4) if known else canvas.polyline(ends, canvas.INK, 1, dashed=True)


def _scene(scene: Scene, side: float, height: float) -> Drawing:
    width = (len(scene.towers) + bool(scene.held)) * (side + _GAP) + _GAP
    body = _ground(0, width, height + 1.2, known=True)
    for i, tower in enumerate(scene.towers):
        x = _GAP + i * (side + _GAP)
        foot = height - _GAP * (tower[0] in scene.unplaced)
        if tower[0] in scene.unplaced:
            body += _ground(x - 2, x + side + 2, foot + 3, known=False)
        body += "".join(_block(x, foot - (n + 1) * _SIDE, side, name, canvas.SHADE) for n, name in enumerate(tower))
    if scene.held:
        x = width - _GAP - side
        left, right, top = x - 2.5, x + side + 2.5, _HAND - 2.5
        grip = [(left, _HAND + 9), (left, top), (right, top), (right, _HAND + 9)]
        arm = [(x + side / 2, 0), (x + side / 2, top)]
        body += canvas.line(f"M{canvas.coordinates(grip)} M{canvas.coordinates(arm)}", canvas.INK, 1.6)
        body += _block(x, _HAND, side, scene.held, canvas.TINT)
    return Drawing(width, height + 4, body)


def _block(x: float, y: float, width: float, name: str, fill: str) -> str:
    return canvas.rect(x, y, width, _SIDE, fill, canvas.INK) + canvas.label(x + width / 2, y + _SIDE / 2, name)
