"""The blanks for accuracy, precision, recall and F1."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from renderers.document import Text
from runner.exercise.answer import AnyOf
from runner.exercise.follow_through import Path, Rule, entry
from runner.exercise.form import Cell, CellType, Grid, Piece
from runner.exercise.prose import instruct, line, say

MARKS = {"accuracy": 1, "precision": 1, "recall": 1, "f1": 1}
DIFFERENCES = {
    "accuracy": "the accuracy is {new}, not {old}",
    "precision": "the precision for {name} is {new}, not {old}",
    "recall": "the recall for {name} is {new}, not {old}",
    "f1": "the F1 score for {name} is {new}, not {old}",
}
_HEADINGS = {"precision": "Precision", "recall": "Recall", "f1": "F1 score"}


def convention() -> Text:
    return instruct("Write none for a measure that would be 0/0.")


def blanks(
    classes: Sequence[str], keys: Sequence[str], rule: Callable[[Path], Rule | None] = lambda path: None
) -> list[Piece]:
    """`rule` gives that of any blank but F1's. Measures that are not among the `keys` stand in a table of their own."""

    def cell(key: str, name: str) -> Cell:
        precision, recall = entry("precision", name), entry("recall", name)
        follows = 2 * precision * recall / (precision + recall) if key == "f1" else rule((key, name))
        label = line("{measure} for {name}", measure=say(_HEADINGS[key]), name=name)
        return Cell((key, name), CellType.NUMBER, label, rule=follows)

    grids = [
        Grid(
            [say("Class"), *(say(_HEADINGS[key]) for key in group)],
            [[name, *(cell(key, name) for key in group)] for name in classes],
            say("The measures for each class." if len(classes) > 1 else "The measures for the class."),
        )
        for group in ([key for key in _HEADINGS if key in keys], [key for key in _HEADINGS if key not in keys])
        if group
    ]
    return [*grids, Cell(("accuracy",), CellType.NUMBER, say("Accuracy"), rule=rule(("accuracy",)), most=1)]


def leeway(data: Mapping[str, Any]) -> dict[Path, AnyOf]:
    """Where F1 is 0, its other usual formula, 2PR / (P + R), has no value. So "none" is right too."""
    return {("f1", name): AnyOf([None]) for name, value in data.get("f1", {}).items() if value == 0}
