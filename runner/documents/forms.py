"""A form as blocks of a document: blank for a sheet, and filled in for the brief key."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import Any

from renderers.document import (
    Beside,
    Blank,
    Block,
    Emphasis,
    Figure,
    Paragraph,
    Room,
    Span,
    Table,
    Text,
    Tick,
    Together,
    plain,
)
from renderers.document.phrases import words
from renderers.pictures import TreeNode
from runner.basics.numbers import Number
from runner.exercise.answer import VOID, Answer, AnyOf
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, Diagram, Form, Grid, Piece, cells_of
from runner.exercise.numerals import Numerals, points, rounded
from runner.exercise.prose import joined, line, say, sentences, series
from runner.marking.cell_types import type_of

_GAP = "\u2003 "
"""Between the options of a cell."""
_OPTIONS_IN_A_LINE, _SHORT_OPTION = 60, 16
"""In characters."""


def spelled(cell: Cell, value: Any, numerals: Numerals) -> Text:
    """A value as a student would write it in the cell."""
    if value is VOID:
        return ""
    if value is None or value == []:
        return words("none")
    return type_of(cell).written(value, numerals)


def ticks_of(cell: Cell) -> dict[str, Text]:
    options = type_of(cell).options()
    return options | {_none_tick(cell): words("none")} if options and cell.may_be_none else options


def is_ticked_by(cell: Cell, key: Any, option: str) -> bool:
    """Whether a key ticks this one of the cell's `ticks_of`."""
    if key is None and cell.may_be_none:
        key = _none_tick(cell)
    return option in (key if isinstance(key, list) else [str(key).lower() if isinstance(key, bool) else key])


def _none_tick(cell: Cell) -> str:
    """The value of the tick for none of the options, one of which may be called "none"."""
    return "∅" if "none" in map(str.lower, cell.names) else "none"


def _is_prose(piece: Piece) -> bool:
    return isinstance(piece, Cell) and type_of(piece).is_prose


def _is_abreast(piece: Piece) -> bool:
    return isinstance(piece, Grid) and piece.abreast


def _has_long_options(cell: Cell) -> bool:
    """Whether its options are so long that each needs a line. Where they vary, its size says so."""
    if cell.offered and cell.size == "long":
        return True
    options = [plain(text) for text in type_of(cell).options().values()]
    return sum(map(len, options)) > _OPTIONS_IN_A_LINE and max(map(len, options)) > _SHORT_OPTION


def _with_points(text: Text, amount: str) -> Text:
    """No line ends before the points, which would leave them alone on the next."""
    return [text, "\xa0", amount] if amount else text


def _how_to_write(form: Form) -> list[Block]:
    """One line that shows how entries are written. The hint for a list with numbers serves for the other lists too."""
    types = {(cell.type, cell.measure, cell.root): cell for cell in form.cells() if not cell.offered}
    if any(cell.measure for cell in types.values()):
        types = {key: cell for key, cell in types.items() if cell.measure or type_of(cell).is_numeric}
    hints = {plain(hint): hint for cell in types.values() if (hint := type_of(cell).sheet_hint())}
    return [Paragraph(Emphasis(sentences(*hints.values())), lead=True)] if hints else []


def _without_points(piece: Grid | Diagram, form: Form) -> Text:
    """A sentence that says which of its blanks earn nothing, if any do. Whole columns and rows go by their headings."""
    idle = [cell for cell in piece.cells() if not form.marks.get(cell.key)]
    is_scratch = isinstance(piece, Grid) and piece.working and not piece.cells()
    if "option" in form.marks or not (idle or is_scratch):  # a multiple choice says so in its rules
        return ""
    if len(idle) == len(piece.cells()):
        return say("These blanks earn no points.")
    names: list[Text] = []
    for heading, cells in _columns_and_rows(piece) if isinstance(piece, Grid) else ():
        if cells and plain(heading) and all(not form.marks.get(cell.key) for cell in cells) and {*cells} & {*idle}:
            names.append(heading)
            idle = [cell for cell in idle if cell not in cells]
    named = {plain(name): name for name in [*names, *(cell.label for cell in idle)]}
    return say("No points for {blanks}.", blanks=series(["“", name, "”"] for name in named.values()))


def _columns_and_rows(grid: Grid) -> Iterator[tuple[Text, list[Cell]]]:
    """Each with its heading and its cells."""
    columns = zip(grid.head, *grid.rows, strict=False)
    is_regular = all(len(row) == len(grid.head) for row in grid.rows)
    for heading, *entries in [*(columns if is_regular else ()), *filter(None, grid.rows)]:
        if not isinstance(heading, Cell | Span):
            yield heading, [entry for entry in entries if isinstance(entry, Cell)]


@dataclass(frozen=True)
class FormLayout:
    """Lays out the form of one question. With an answer, it writes that in."""

    label: str
    numerals: Numerals
    answer: Answer | None = None
    points: Number | None = None

    def blocks(self, form: Form) -> list[Block]:
        unpaid = [piece for piece in form.pieces if isinstance(piece, Cell) and not form.marks.get(piece.key)]
        worth = self._worth(form) | {id(cell): line("(no points)") for cell in unpaid}
        pieces = [piece for piece in form.pieces if not _is_prose(piece)]
        blocks: list[Block] = []
        before = 0
        for (alone, abreast), run in groupby(pieces, key=lambda piece: (isinstance(piece, Cell), _is_abreast(piece))):
            if alone:
                cells = [cell for cell in run if isinstance(cell, Cell)]
                for _, together in groupby(cells, key=lambda cell: cell.lines and cell.path):
                    blocks.append(self._lines(list(together), worth))
            else:
                drawn = [self._drawn(piece, worth, form) for piece in run if not isinstance(piece, Cell)]
                blocks += [Beside(drawn)] if abreast and drawn[1:] else drawn
                before = len(blocks)
        prose = [piece for piece in form.pieces if isinstance(piece, Cell) and _is_prose(piece)]
        if form.lines or prose:
            above = [
                Paragraph(_with_points(cell.label, worth[id(cell)]), lead=True) for cell in prose if id(cell) in worth
            ]
            blocks[before:before] = [*above, *self.room(form.lines, prose)]
        return [*_how_to_write(form), *blocks]

    def value(self, path: Path) -> Any:
        """What decides which options are ticked, and which nodes crossed out."""
        return self.answer.at(path) if self.answer else []

    def entry(self, cell: Cell) -> Text:
        if not self.answer:
            return ""
        return self.answer.gloss(cell.path) or spelled(cell, self.answer.at(cell.path), self.numerals)

    def entry_in_figure(self, cell: Cell) -> str:
        return plain(self.entry(cell))

    def sign(self, cell: Cell) -> Text:
        """What stands after a cell's options: in a key, any others that are just as right."""
        leeway = self.answer.leeway_at(cell.path) if self.answer else None
        right = leeway.values if isinstance(leeway, AnyOf) else ()
        options = type_of(cell).options()
        others = [text for name, text in options.items() if name in right and name != self.value(cell.path)]
        return line("(also accepted: {options})", options=joined(others)) if others else ""

    def room(self, lines: int, prose: list[Cell]) -> list[Block]:
        """Where prose is asked for, the writing space is its blank."""
        written = self.answer.sketch() if self.answer else []
        written = written or [Paragraph(entry) for cell in prose if (entry := self.entry(cell))]
        return [Room(lines, self._name(prose[0]) if prose else "", written, self.label)]

    def _worth(self, form: Form) -> dict[int, str]:
        """What each piece is worth, by its `id`, if several count and the figures are round."""
        shares = form.shares()
        counted = [piece for piece in form.pieces if any(shares.get(cell) for cell in cells_of(piece))]
        amounts = {
            id(each): sum(shares.get(cell, 0) for cell in cells_of(each)) * (self.points or 0) for each in counted
        }
        if len(amounts) < 2 or not all(each and 4 % each.denominator == 0 for each in amounts.values()):
            return {}
        return {key: f"({points(amount)})".replace(" ", "\xa0") for key, amount in amounts.items()}

    def breakdown(self, form: Form) -> str:
        """What each answer key is worth, for a grader, where the pieces do not say."""
        weights = {key: weight for key, weight in form.marks.items() if weight}
        if len(weights) < 2 or not self.points or self._worth(form):
            return ""
        unit = Fraction(self.points, sum(weights.values()))
        return ", ".join(f"{key}\xa0{rounded(weight * unit, 2)}" for key, weight in weights.items())

    def _drawn(self, piece: Grid | Diagram, worth: dict[int, str], form: Form) -> Block:
        """What it is worth ends its caption or, if it has none, a line above it."""
        amount = worth.get(id(piece), "")
        unpaid = _without_points(piece, form)
        told = _with_points(piece.caption or words("Fill in the table."), amount)
        if unpaid:
            told = [told, " " if plain(told).endswith((".", "?", ":")) else ". ", unpaid]
        captioned = replace(piece, caption=told) if piece.caption else piece
        drawn = self._grid(captioned) if isinstance(captioned, Grid) else self._diagram(captioned)
        above = Paragraph(told if amount else unpaid, lead=True)
        return Together([above, drawn]) if (amount or unpaid) and not piece.caption else drawn

    def _lines(self, cells: list[Cell], worth: dict[int, str]) -> Block:
        if len(cells) == 1 and cells[0].lines:
            return self._ruled(cells[0], worth)
        if len(cells) == 1 and _has_long_options(cells[0]):
            (cell,) = cells
            rows: list[list[Text]] = [[self._tick(cell, value, text), text] for value, text in ticks_of(cell).items()]
            label = sentences(_with_points(Emphasis(cell.label), worth.get(id(cell), "")), self.sign(cell))
            return Together([Paragraph(label, lead=True), Table([], rows, style="bare")])
        rows = [[cell.label, self._blank(cell), *([worth.get(id(cell), "")] if worth else [])] for cell in cells]
        return Together([Table([], rows, style="bare")])

    def _ruled(self, cell: Cell, worth: dict[int, str]) -> Block:
        written = [Paragraph(entry)] if (entry := self.entry(cell)) else []
        label = Paragraph(_with_points(cell.label, worth.get(id(cell), "")), lead=True)
        return Together([label, Room(cell.lines, self._name(cell), written)])

    def _grid(self, grid: Grid) -> Table:
        rows: list[list[Text | Span]] = [
            [self._blank(entry) if isinstance(entry, Cell) else entry for entry in row] for row in grid.rows
        ]
        if grid.working and not grid.cells():
            rows = [[row[0], *map(partial(self._scratch, row[0]), grid.head[1:])] for row in rows]
        return Table(grid.head, rows, grid.caption, style="form")

    def _scratch(self, *headings: Any) -> Blank:
        return Blank("", ", ".join(map(plain, headings)), question=self.label)

    def _diagram(self, diagram: Diagram) -> Figure:
        crossed = (self.value(diagram.crossed) or []) if diagram.crossed else []

        def filled(node: TreeNode) -> TreeNode:
            copy = replace(node, children=[*map(filled, node.children)], crossed=node.key in crossed)
            if cell := diagram.blanks.get(node.key):
                copy.blank = self._name(cell)
                copy.value = self.entry_in_figure(cell)
            return copy

        return Figure(replace(diagram.tree, root=filled(diagram.tree.root)), diagram.caption, diagram.alt)

    def _name(self, cell: Cell) -> str:
        return f"{self.label}.{cell.name}"

    def _blank(self, cell: Cell) -> Text:
        if type_of(cell).is_ticked():
            options = ticks_of(cell)
            ticks: list[Text] = [[self._tick(cell, value, text), "\xa0", text] for value, text in options.items()]
            return joined(filter(None, [*ticks, self.sign(cell)]), _GAP)
        return Blank(self._name(cell), plain(cell.label), text=self.entry(cell), size=cell.size or type_of(cell).size)

    def _tick(self, cell: Cell, value: str, text: Text) -> Tick:
        ticked = is_ticked_by(cell, self.value(cell.path), value)
        label = f"{plain(cell.label)}: {plain(text)}"
        return Tick(self._name(cell), value, label, several=type_of(cell).takes_several_ticks, ticked=ticked)
