"""The blanks for how a search depends on unknowns."""

from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import say
from runner.topics.games.algorithms.values import Turn
from runner.topics.games.forms import game_tree
from runner.topics.games.parsing.moves import move_names
from runner.topics.games.problem.tree_nodes import PlacedNode, top_levels

_MOST_ROWS = 12
_ROWS_FOR_A_LEAF = 4


def of_intervals(root: PlacedNode, prunes: bool, leaf: str, rows: int | None) -> Form:
    """For one unknown. `leaf` is the name of the one that is asked about, if any is."""
    levels, _ = top_levels(root, 4 * game_tree.MOST_IN_A_FORM)
    usual = min(len(root.leaves()) + 1, _MOST_ROWS) if prunes else min(2 * len(root.children) + 1, 5)

    def cells(row: int) -> list[Cell]:
        found = [Cell(("ranges", row, "if"), CellType.NAME, say("Values of {unknown}", unknown=root.game.unknowns[0]))]
        if leaf:
            return [*found, Cell(("ranges", row, "reached"), CellType.TRUTH, say("Is {leaf} reached?", leaf=leaf))]
        if root.children and root.turn is not Turn.CHANCE:
            found.append(Cell(("ranges", row, "move"), CellType.NAME, say("Move"), move_names(root.game, root.state)))
        return found + [game_tree.cut_cell(("ranges", row, "pruned"), say("Branches cut"), levels)] * prunes

    table = [cells(row) for row in range(1, (rows or (_ROWS_FOR_A_LEAF if leaf else usual)) + 1)]
    caption = say("The longest ranges with one answer, from low to high. Some rows may stay empty.")
    return Form([Grid([cell.label for cell in table[0]], table, caption)], {"ranges": 1})


def of_conditions(count: int) -> Form:
    """For several unknowns. A condition can be put in too many ways for a machine to mark, so a grader reads it."""
    return Form([Cell(("ranges",), CellType.TEXT, say("Conditions"))], {"ranges": 1}, lines=min(count, _MOST_ROWS) + 4)
