"""A table's columns and rows, for LaTeX."""

from collections.abc import Callable

from renderers.writers.layout.positions import CellPosition
from renderers.writers.layout.tables import TableLayout

_TURNS = {"l": "toleft", "c": "tocentre", "r": "toright"}


def tabular(grid: TableLayout, text: Callable[[CellPosition], str], long: bool) -> tuple[str, str, str]:
    """The environment's name, its argument and its body. A long one may run over pages."""
    bar = "|" * (grid.style == "form")
    columns = [_column(grid, CellPosition("", grid.heads, x), side) for x, side in enumerate(grid.align)]
    lines = [r"\hline"] if bar else []
    for y, places in enumerate(grid.rows):
        cells = [_cell(grid, place, text(place) if place.row == y else "") for place in places]
        if bar and (height := grid.least_height(y)):
            cells[0] = _with_strut(cells[0], height)
        shade = r"\rowcolor{shade}" * bool(bar and y < grid.heads)
        ending = r" \\" + "*" * (long and y in (grid.heads, len(grid.rows) - 2))
        airy = "[3pt]" * (not bar and (grid.has_ticks or any(r"frac{" in cell for cell in cells)))
        lines.append(f"{shade}{' & '.join(cells)}{ending}{airy} {_rule(grid, y)}".strip())
        if long and y == grid.heads - 1:
            lines.append(r"\endhead")
    edge = "@{}" if grid.style == "bare" else bar
    return "longtable" if long else "tabular", f"{{{edge}{(bar or ' ').join(columns)}{bar}}}", "\n".join(lines)


def _column(grid: TableLayout, place: CellPosition, side: str) -> str:
    """`L`, `C` and `R` have a width. So has a form's `F`, whose text is in the middle of the row's height."""
    if grid.natural:
        return side
    if grid.style == "form":
        return rf"F{{\{_TURNS[side]}}}{{{grid.width(place) - 0.5:.1f}pt}}"
    return f"{side.upper()}{{{grid.width(place):.1f}pt}}"


def _cell(grid: TableLayout, place: CellPosition, text: str) -> str:
    side = grid.side(place)
    if place.columns == 1:
        usual = side == grid.align[place.column] or grid.natural or not text
        return text if usual else rf"\{_TURNS[side]}{{}}{text}"
    bar = "|" * (grid.style == "form")
    return rf"\multicolumn{{{place.columns}}}{{{bar * (place.column == 0)}{_column(grid, place, side)}{bar}}}{{{text}}}"


def _with_strut(cell: str, height: float) -> str:
    strut = rf"\tall{{{height:.0f}pt}}"
    return f"{cell[:-1]}{strut}}}" if cell.startswith(r"\multicolumn") else cell + strut


def _rule(grid: TableLayout, y: int) -> str:
    """What lies under a row."""
    if grid.style == "bare":
        return ""
    if y == grid.heads - 1 and grid.style == "ruled":
        return r"\underhead"
    ended = [place for place in grid.rows[y] if place.row + place.rows == y + 1]
    if y < grid.heads and grid.style == "ruled":
        ended = [place for place in ended if place.text]
    if len(ended) == len(grid.rows[y]):
        return r"\hline"
    return "".join(rf"\cline{{{place.column + 1}-{place.column + place.columns}}}" for place in ended)
