"""The blanks for how a tree classifies a file of cases."""

from dataclasses import replace

from runner.exercise.follow_through import Path, Rule, entry, summed
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import line, say
from runner.topics.learning.forms import metrics

_MOST_CLASSES = 8
"""With more, there is no blank for each class's count."""


def file_form(classes: list[str], has_truths: bool) -> Form:
    rows = Cell(("rows",), CellType.NUMBER, say("Rows"))
    correct = Cell(("correct",), CellType.NUMBER, say("Number of rows classified correctly"))
    if len(classes) > _MOST_CLASSES:
        return Form([rows, correct], {"correct": 1}) if has_truths else Form([rows], {"rows": 1})
    predicted = [
        Cell(("predicted", name), CellType.NUMBER, say("Rows classified as {name}", name=name)) for name in classes
    ]
    if not has_truths:
        return Form([rows, *predicted], {"predicted": 1}, lines=3)

    def count(true: str, name: str) -> Cell:
        label = line("Rows of {true} classified as {name}", true=true, name=name)
        return Cell(("confusion", true, name), CellType.NUMBER, label)

    confusion = Grid(
        [say("True class"), *(say("Classified as {name}", name=name) for name in classes)],
        [[true, *(count(true, name) for name in classes)] for true in classes],
    )
    correct = replace(correct, rule=summed(entry("confusion", n, n) for n in classes))
    return Form([confusion, rows, *predicted, correct], {"confusion": 2, "correct": 1}, lines=2)


def with_metrics(form: Form, classes: list[str], keys: list[str]) -> Form:
    """The metrics follow from the student's own confusion table."""

    def rule(path: Path) -> Rule | None:
        if path == ("accuracy",):
            return entry("correct") / entry("rows")
        if len(classes) > _MOST_CLASSES:
            return None
        key, name = path
        cells = [(other, name) if key == "precision" else (name, other) for other in classes]
        return entry("confusion", name, name) / summed(entry("confusion", *cell) for cell in cells)

    blanks = metrics.blanks(classes, keys, rule)
    return replace(form, pieces=[*form.pieces, *blanks], marks={**form.marks, **metrics.MARKS})
