"""A form as blocks of a document: blank for a sheet, and filled in for the brief key."""

from dataclasses import dataclass, replace
from itertools import groupby
from math import inf
from typing import Any

from renderers.document import Blank, Block, Figure, Room, Span, Table, Text, Tick, Together, plain
from renderers.phrases import words
from renderers.pictures import TreeNode
from runner.exercise.answer import VOID, Answer
from runner.exercise.form import Cell, Diagram, Form, Grid, Holds
from runner.exercise.numerals import Numerals
from runner.exercise.prose import joined

_GAP = "\u2003 "
"""Between the options of a cell."""


def spelled(cell: Cell, value: Any, numerals: Numerals) -> Text:
    """A value as a student would write it in the cell."""
    if value is VOID:
        return ""
    if value is None or value == []:
        return words("none")
    match cell.holds:
        case Holds.NUMBER:
            return _number(value, numerals)
        case Holds.NUMBERS:
            return joined(_number(each, numerals) for each in value)
        case Holds.TRUTH:
            return _options(cell)[str(value).lower()]
        case Holds.NAME | Holds.TEXT:
            return cell.names.get(str(value), str(value))
        case Holds.GROUPS:
            return joined([["{", joined(cell.names.get(name, name) for name in group), "}"] for group in value])
    return joined(
        [cell.names.get(str(name), str(name)) for name in value], " → " if cell.holds is Holds.ROUTE else ", "
    )


def _number(value: Any, numerals: Numerals) -> Text:
    if value is None or isinstance(value, float):
        return {None: words("none"), inf: "∞", -inf: "−∞"}[value]
    return numerals.marked(value)


def _options(cell: Cell) -> dict[str, Text]:
    """What there is to tick, by value."""
    if cell.holds is Holds.TRUTH:
        return dict(cell.names) or {"true": words("yes"), "false": words("no")}
    return dict(cell.names) if cell.offered else {}


@dataclass(frozen=True)
class Sheet:
    """Lays out the form of one question. With an answer, it writes that in."""

    label: str
    numerals: Numerals
    answer: Answer | None = None

    def blocks(self, form: Form) -> list[Block]:
        blocks: list[Block] = []
        for alone, pieces in groupby(form.pieces, key=lambda piece: isinstance(piece, Cell)):
            if alone:
                blocks.append(self._lines([cell for cell in pieces if isinstance(cell, Cell)]))
            else:
                blocks += [self._drawn(piece) for piece in pieces if not isinstance(piece, Cell)]
        if form.lines:
            ends_in_lines = bool(form.pieces) and isinstance(form.pieces[-1], Cell)
            room = Room(form.lines, blocks=self.answer.sketch() if self.answer else ())
            blocks.insert(len(blocks) - ends_in_lines, room)
        return blocks

    def _drawn(self, piece: Grid | Diagram) -> Block:
        return self._grid(piece) if isinstance(piece, Grid) else self._diagram(piece)

    def _lines(self, cells: list[Cell]) -> Block:
        return Together([Table([], [[cell.label, self._blank(cell)] for cell in cells], style="bare")])

    def _grid(self, grid: Grid) -> Table:
        rows: list[list[Text | Span]] = [
            [self._blank(entry) if isinstance(entry, Cell) else entry for entry in row] for row in grid.rows
        ]
        return Table(grid.head, rows, grid.caption, style="form")

    def _diagram(self, diagram: Diagram) -> Figure:
        crossed = self.answer.at(diagram.crossed) if self.answer and diagram.crossed else ()

        def filled(node: TreeNode) -> TreeNode:
            copy = replace(node, children=[*map(filled, node.children)], crossed=node.key in crossed)
            if cell := diagram.blanks.get(node.key):
                copy.blank = self._name(cell)
                copy.value = plain(self._entry(cell))
            return copy

        return Figure(replace(diagram.tree, root=filled(diagram.tree.root)), diagram.caption, diagram.alt)

    def _name(self, cell: Cell) -> str:
        return f"{self.label}.{cell.name}"

    def _entry(self, cell: Cell) -> Text:
        if not self.answer:
            return ""
        return self.answer.gloss(cell.path) or spelled(cell, self.answer.at(cell.path), self.numerals)

    def _blank(self, cell: Cell) -> Text:
        if options := _options(cell):
            return joined([[self._tick(cell, value, text), "\xa0", text] for value, text in options.items()], _GAP)
        blank = Blank(self._name(cell), plain(cell.label), text=self._entry(cell))
        if cell.holds is Holds.NUMBER:
            return blank
        return replace(blank, size="medium" if cell.holds in (Holds.NAME, Holds.NUMBERS) else "long")

    def _tick(self, cell: Cell, value: str, text: Text) -> Tick:
        key = self.answer.at(cell.path) if self.answer else VOID
        chosen = key if isinstance(key, list) else [str(key).lower() if isinstance(key, bool) else key]
        label = f"{plain(cell.label)}: {plain(text)}"
        return Tick(self._name(cell), value, label, several=cell.holds is Holds.SET, ticked=value in chosen)
