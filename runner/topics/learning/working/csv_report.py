"""How well a tree classifies a file of cases: the counts, the confusion table and the accuracy."""

from fractions import Fraction
from typing import Any

from renderers.document import Block, Strong, Table, Text
from renderers.maths import Token, maths
from runner.exercise.answer import Answer
from runner.exercise.prose import counted, para, result, rounded, say, series, total
from runner.reading.errors import quoted
from runner.topics.learning.csv_cases import Scores
from runner.topics.learning.problem import Classifier


def report(problem: Classifier, scores: Scores) -> Answer:
    classes, pairs = problem.classes, scores.confusion
    predicted = {name: scores.predicted[name] for name in classes}
    data: dict[str, Any] = {"rows": scores.predicted.total(), "predicted": predicted}
    if pairs is not None:
        true_classes = [*classes, *sorted({true for true, _ in pairs} - set(classes))]
        data["correct"] = sum(pairs[name, name] for name in classes)
        data["confusion"] = {true: {name: pairs[true, name] for name in classes} for true in true_classes}
    return Answer(data, lambda: _write_up(problem, data))


def _write_up(problem: Classifier, data: dict[str, Any]) -> list[Block]:
    if not (rows := data["rows"]):
        return [result("The file has no rows to classify.")]
    counts = series(f"{count:,} as {name}" for name, count in data["predicted"].items())
    summary = say("Of {}, the tree classifies {}.", counted(rows, "row"), counts)
    if "confusion" not in data:
        return [result("{} The file has no column {} to compare with.", summary, problem.target)]
    confusion, correct = data["confusion"], data["correct"]
    if strangers := [name for name in confusion if name not in problem.classes]:
        names = series(map(quoted, strangers), "or")
        summary = say("{} It has no leaf for {}, so those rows are all wrong.", summary, names)
    diagonal = total([confusion[name][name] for name in problem.classes])
    share = maths("({}) / {} = {}", diagonal, rows, Token("fraction", str(correct), str(rows)))
    about, percent = "about " * bool(10_000 * correct % rows), Strong(f"{rounded(Fraction(100 * correct, rows), 2)}%")
    return [
        _table(confusion, problem.classes),
        para("The accuracy is the share of rows that are classified correctly: {}.", share),
        result("{} It is right in {}, an accuracy of {}{}.", summary, counted(correct, "row"), about, percent),
    ]


def _table(confusion: dict[str, dict[str, int]], classes: list[str]) -> Table:
    rows: list[list[Text]] = [
        [true, *(Strong(str(n)) if name == true else str(n) for name, n in row.items()), str(sum(row.values()))]
        for true, row in confusion.items()
    ]
    caption = "The confusion table: a row for each true class, and a column for each predicted one."
    return Table(
        ["True class", *classes, "Total"], rows, f"{caption} Correct counts are bold.", "l" + "r" * len(rows[0][1:])
    )
