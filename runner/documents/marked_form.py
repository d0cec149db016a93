"""A student's own form, as feedback shows it: each entry with its sign, its colour and its points."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from renderers.document import Block, Emphasis, Figure, Judged, Paragraph, Quote, Text, Tone
from renderers.pictures import Tree
from runner.basics.numbers import Number
from runner.documents.forms import FormLayout, spelled, ticks_of
from runner.exercise.follow_through import Path
from runner.exercise.form import Cell, Diagram, Form, Grid
from runner.exercise.numerals import Numerals, rounded
from runner.exercise.prose import joined, line, say, sentences
from runner.marking.cell_types import type_of
from runner.marking.diagnosis import worth_of_cells
from runner.marking.verdicts import MarkedCell, MarkedQuestion, Verdict
from runner.reading.errors import printable

_SIGNS = {Verdict.RIGHT: "✓", Verdict.FOLLOWS: "(✓)", Verdict.WRONG: "✗", Verdict.BLANK: "✗", Verdict.UNREAD: "?"}
_TONES: dict[Verdict, Tone] = {Verdict.RIGHT: "right", Verdict.FOLLOWS: "partly", Verdict.UNREAD: "neutral"}
_LONGEST_SHOWN = 300
_LONGEST_IN_A_FIGURE = 7


def excerpt(text: str, most: int = _LONGEST_SHOWN) -> str:
    return printable(text if len(text) <= most else f"{text[: most - 1]}…")


def as_entered(marked: MarkedCell, numerals: Numerals) -> Text:
    """What the student wrote or, for ticks, the words beside them. A response holds only the ticks' names."""
    cell = marked.slot.cell
    if not (marked.was_read and marked.slot.type.is_ticked()):
        return excerpt(marked.text)
    ticked = _ticked(marked)
    if isinstance(ticked, list):
        return joined(text for name, text in marked.slot.type.options().items() if name in ticked)
    return spelled(cell, ticked, numerals)


def _ticked(marked: MarkedCell) -> Any:
    """Several ticks where one is asked for are read as one text, with commas."""
    value = marked.value
    return value.split(", ") if isinstance(value, str) and value not in marked.slot.type.options() else value


def amount(points: Number) -> str:
    """A blank's points. Small ones get a third place, so that they do not round to nothing."""
    return rounded(points, 3 if -1 < 10 * points < 1 else 2)


@dataclass(frozen=True, kw_only=True)
class MarkedFormLayout(FormLayout):
    """A blank for which a grader gave the points has no sign, since the grader may have judged it otherwise."""

    marking: MarkedQuestion

    @cached_property
    def worth(self) -> dict[Path, Number]:
        return {} if self.marking.is_waived else worth_of_cells(self.marking)

    def form(self) -> Form:
        """The form without those tables for working that the student left empty."""
        form = self.marking.scheme.part.form

        def matters(cell: Cell) -> bool:
            return cell.key in form.marks or bool(self.marking.cells[cell.path].text)

        kept = [piece for piece in form.pieces if not isinstance(piece, Grid) or any(map(matters, piece.cells()))]
        return replace(form, pieces=kept)

    def value(self, path: Path) -> Any:
        marked = self.marking.cells.get(path)
        if not marked or not marked.was_read:
            return []
        return _ticked(marked) if marked.slot.type.is_ticked() else marked.value

    def entry(self, cell: Cell) -> Text:
        text = self.marking.cells[cell.path].text
        if type_of(cell).is_prose:
            return excerpt(text, 20 * _LONGEST_SHOWN)
        return self._judged(cell, excerpt(text))

    def entry_in_figure(self, cell: Cell) -> str:
        return excerpt(self.marking.cells[cell.path].text, _LONGEST_IN_A_FIGURE) + self._symbol(cell)

    def sign(self, cell: Cell) -> Text:
        """After the ticks. An entry that names none of them is shown as it was typed."""
        marked = self.marking.cells[cell.path]
        return self._judged(cell, "" if marked.was_read else excerpt(marked.text))

    def score(self, cell: Cell) -> str:
        """`0.5 of 1`, or nothing for a blank that has no points of its own."""
        marked, worth = self.marking.cells[cell.path], self.worth.get(cell.path)
        if not worth:
            return ""
        earned = "?" if marked.awaits_a_grader else amount(marked.credit * worth)
        return line("{earned} of {points}", earned=earned, points=amount(worth)).replace(" ", "\xa0")

    def room(self, lines: int, prose: list[Cell]) -> list[Block]:
        blocks: list[Block] = []
        for cell in prose:
            blocks += [Quote([Paragraph(entry)])] if (entry := self.entry(cell)) else []
            blocks += [Paragraph([cell.label, " ", self._judged(cell, "")])] if self.score(cell) else []
        return blocks

    def _symbol(self, cell: Cell) -> str:
        marked = self.marking.cells[cell.path]
        is_graded = cell.key in self.marking.scheme.part.form.marks and self.marking.is_graded(cell.key)
        if self.marking.is_waived and not marked.was_read:
            return ""
        if is_graded or not marked.counts or not (marked.text or cell.path in self.worth):
            return ""
        return "?" if marked.awaits_a_grader else _SIGNS[marked.verdict]

    def _tone(self, cell: Cell) -> Tone:
        marked = self.marking.cells[cell.path]
        if marked.awaits_a_grader or not self._symbol(cell):
            return "neutral"
        return _TONES.get(marked.verdict, "partly" if marked.credit > 0 else "wrong")

    def _judged(self, cell: Cell, text: str) -> Text:
        symbol, score = self._symbol(cell), self.score(cell)
        if not (text or symbol):
            return ""
        signed = "\xa0".join(filter(None, [text, "" if score and symbol == "?" else symbol]))
        return Judged(sentences(signed, score and Emphasis(score)), self._tone(cell))

    def _blank(self, cell: Cell) -> Text:
        if not (self.marking.scheme.part.form.marks.get(cell.key) or self.marking.cells[cell.path].text):
            return Judged(Emphasis(say("not marked")), "unused")  # on paper it is not read, so it may not be empty
        if not type_of(cell).is_ticked():
            return super()._blank(cell)
        options = [
            Judged([tick := self._tick(cell, name, text), "\xa0", text], self._tone(cell) if tick.ticked else "unused")
            for name, text in ticks_of(cell).items()
        ]
        return joined(filter(None, [*options, self.sign(cell)]), "\u2002 ")

    def _diagram(self, diagram: Diagram) -> Figure:
        """A node has no room for its points, so the caption gives them. The blanks of a tree share one key."""
        figure = super()._diagram(diagram)
        assert isinstance(figure.picture, Tree)
        for node in figure.picture.root.walk():
            if cell := diagram.blanks.get(node.key):
                node.tone = self._tone(cell)
        worth = next(filter(None, (self.worth.get(cell.path) for cell in diagram.cells())), 0)
        told = say("Points for each blank: {points}.", points=amount(worth)) if worth else ""
        return replace(figure, caption=sentences(figure.caption, told))
