"""What a form asks for that can be done only on paper, and what a quiz says in its place."""

from collections.abc import Mapping
from dataclasses import replace

from renderers.document import inlines
from renderers.document.phrases import words
from runner.exercise.form import Cell, Diagram, Form, Piece, cells_of
from runner.marking.cell_types import type_of

_ON_A_SCREEN = {
    "The domains at the end. If one is emptied, leave this table blank.": (
        "The domains at the end. If one is emptied, put a dash in every blank of this table."
    ),
    "An unused move has probability 0. If no equilibrium is mixed, leave this table blank.": (
        "An unused move has probability 0. If no equilibrium is mixed, put a dash in every blank of this table."
    ),
    "If a domain is emptied, leave that step's domains blank.": (
        "If a domain is emptied, put a dash for each of that step's domains."
    ),
    "The longest ranges with one answer, from low to high. Some rows may stay empty.": (
        "The longest ranges with one answer, from low to high. You may not need every row."
    ),
    "Write in each node the value that it returns, and cross out the branches that are cut.": (
        "Give the value that each node returns."
    ),
}
"""No caption may ask for an empty table, since Canvas gives nothing for an item that is left wholly empty."""


def on_a_screen(form: Form, phrases: Mapping[str, str]) -> Form:
    """The form with captions that suit a quiz. `phrases` are the spec's, in which its captions are worded."""
    better = {phrases.get(on_paper, on_paper): on_screen for on_paper, on_screen in _ON_A_SCREEN.items()}

    def reworded(piece: Piece) -> Piece:
        if isinstance(piece, Cell) or not piece.caption:
            return piece
        parts = inlines(piece.caption)
        caption = [words(better[part]) if isinstance(part, str) and part in better else part for part in parts]
        return replace(piece, caption=caption)

    return replace(form, pieces=[*map(reworded, form.pieces)])


def needs_paper(form: Form) -> bool:
    """Whether a sheet has room for working that a quiz has not: lines, a tree to write on, or an unmarked table."""
    if any(type_of(cell).is_prose for cell in form.marked()):
        return False
    return form.lines > 0 or any(
        isinstance(piece, Diagram) or not any(cell.key in form.marks for cell in cells_of(piece))
        for piece in form.pieces
    )
