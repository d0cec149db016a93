"""How well a tree classifies a file of cases: the counts, the confusion table and the accuracy."""

from fractions import Fraction
from typing import Any

from renderers.document import Block, Paragraph, Result, Span, Strong, Table, Text
from renderers.maths import equation, ratio
from runner.exercise.numerals import Numerals, rounded
from runner.exercise.prose import counted, para, result, say, sentences, series
from runner.exercise.shortening import total
from runner.topics.learning.parsing.csv_cases import Scores
from runner.topics.learning.problem.classifier import Classifier
from runner.topics.learning.working import metrics

MOST_LISTED = 20
MOST_CLASSES = 12


def write_up(tree: Classifier, scores: Scores, data: dict[str, Any], numerals: Numerals) -> list[Block]:
    if not (rows := data["rows"]):
        return [result("The file has no rows to classify.")]
    counts = series(
        say("{count} as {name}", count=f"{count:,}", name=name) for name, count in data["predicted"].items()
    )
    found: list[Text] = [say("Of {rows}, the tree classifies {counts}.", rows=counted(rows, "row"), counts=counts)]
    blocks: list[Block] = [_row_by_row(tree, scores)] if rows <= MOST_LISTED else []
    if scores.truths is None:
        found.append(say("The file has no column {target} to compare with.", target=tree.target))
    else:
        if len(data["confusion"]) <= MOST_CLASSES:
            blocks.append(_confusion(data["confusion"], tree.classes))
        diagonal = total([data["confusion"][name][name] for name in tree.classes])
        share = equation(ratio(diagonal, rows), ratio(data["correct"], rows))
        blocks.append(para("The accuracy is the share of rows that are classified correctly: {share}.", share=share))
        found += _accuracy(tree, data)
    if scores.doubtful:
        template = "The tree's thresholds are rounded, which leaves the path of {doubtful} in doubt."
        found.append(say(template, doubtful=counted(scores.doubtful, "row")))
    ending = [Paragraph(sentences(*found))]
    if "precision" in data:
        blocks += metrics.by_class(data["confusion"], list(data["confusion"]), data, numerals)
        ending += metrics.findings(list(data["confusion"]), data, numerals)
    return [*blocks, Result(ending)]


def _accuracy(tree: Classifier, data: dict[str, Any]) -> list[Text]:
    found: list[Text] = []
    if strangers := [name for name in data["confusion"] if name not in tree.classes]:
        found.append(
            say("It has no leaf for {strangers}, so those rows are all wrong.", strangers=series(strangers, "or"))
        )
    percent = Fraction(100 * data["correct"], data["rows"])
    template = (
        "It is right in {correct}, an accuracy of {accuracy}."
        if (100 * percent).denominator == 1
        else "It is right in {correct}, an accuracy of about {accuracy}."
    )
    return [*found, say(template, correct=counted(data["correct"], "row"), accuracy=Strong(f"{rounded(percent, 2)}%"))]


def _row_by_row(tree: Classifier, scores: Scores) -> Table:
    head: list[Text] = [say("Row"), say("Path"), say("Predicted")]
    rows: list[list[Text]] = [
        [str(number), ", ".join(tree.rules[leaf].tests()), leaf.verdict] for number, leaf in enumerate(scores.leaves, 1)
    ]
    if scores.truths is not None:
        head += [say("True class"), ""]
        for row, truth in zip(rows, scores.truths, strict=True):
            row += [truth, say("right") if truth == row[-1] else Strong(say("wrong"))]
    return Table(head, rows, align="r")


def _confusion(confusion: dict[str, dict[str, int]], classes: list[str]) -> Table:
    rows: list[list[Text]] = [
        [true, *(Strong(str(n)) if name == true else str(n) for name, n in row.items()), str(sum(row.values()))]
        for true, row in confusion.items()
    ]
    return Table(
        [say("True class"), *classes, say("Total")],
        rows,
        say("The confusion table. Correct counts are bold."),
        "l" + "r" * (len(classes) + 1),
        over=["", Span(say("Predicted class"), len(classes)), ""],
    )
