"""Accuracy, precision, recall and F1, worked from a confusion table."""

from collections.abc import Mapping, Sequence
from typing import Any

from renderers.document import Block, Paragraph, Result, Strong, Table, Text
from renderers.maths import Math, Term, maths, ratio
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import lead, para, say
from runner.exercise.shortening import MOST_EXAMPLES, rows_for, total
from runner.topics.learning.algorithms.metrics import Confusion, tally


def write_up(counts: Confusion, classes: Sequence[str], data: Mapping[str, Any], numerals: Numerals) -> list[Block]:
    tallies = [tally(counts, name) for name in counts]
    share = ratio(total([each.hits for each in tallies]), sum(each.actual for each in tallies))
    accuracy = numerals.equation(share, value=data["accuracy"])
    return [
        para("The accuracy is the share of cases that are classified correctly: {share}.", share=accuracy),
        *by_class(counts, classes, data, numerals),
        Result(
            [
                para("The accuracy is {accuracy}.", accuracy=Strong(numerals.marked(data["accuracy"]))),
                *findings(classes, data, numerals),
            ]
        ),
    ]


def by_class(counts: Confusion, classes: Sequence[str], data: Mapping[str, Any], numerals: Numerals) -> list[Block]:
    def worked(top: Term, bottom: Math, value: Number | None) -> Text:
        if value is None:
            return say("{share}: none", share=ratio(0, 0))
        return numerals.equation(ratio(top, bottom), value=value)

    def row(name: str) -> list[Text]:
        hits, predicted, actual = tally(counts, name)
        false, missed = predicted - hits, actual - hits
        return [
            name,
            *map(str, (hits, false, missed)),
            worked(hits, total([hits, false]), data["precision"][name]),
            worked(hits, total([hits, missed]), data["recall"][name]),
            worked(maths("2 · {}", hits), maths("2 · {} + {} + {}", hits, false, missed), data["f1"][name]),
        ]

    template = (
        "For a class, TP counts its cases that are predicted rightly, FP the other cases that are predicted to have "
        "it, and FN its cases that are missed. The precision is {precision}, the recall is {recall}, and their "
        "harmonic mean is {f1}."
    )
    opening = lead(
        template,
        precision=maths("P = TP / (TP + FP)"),
        recall=maths("R = TP / (TP + FN)"),
        f1=maths("F_1 = 2 P R / (P + R) = 2 · TP / (2 · TP + FP + FN)"),
    )
    head = [say("Class"), "TP", "FP", "FN", say("Precision"), say("Recall"), say("F1 score")]
    return [opening, Table(head, rows_for(classes, row), align="lrrr")]


def findings(classes: Sequence[str], data: Mapping[str, Any], numerals: Numerals) -> list[Paragraph]:
    def shown(key: str, name: str) -> Text:
        return Strong(say("none") if data[key][name] is None else numerals.marked(data[key][name]))

    template = "For {name}, the precision is {precision}, the recall {recall} and the F1 score {f1}."
    return [
        para(template, name=name, **{key: shown(key, name) for key in ("precision", "recall", "f1")})
        for name in classes[:MOST_EXAMPLES]
    ]
