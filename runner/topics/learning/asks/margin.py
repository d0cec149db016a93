"""The separator with the widest margin, as a support vector machine finds it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, ClassVar

from renderers.document import Block, Text
from renderers.maths import maths
from runner.basics.numbers import Number, square_root
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path, Rule, entry, smallest, sqrt, summed, those
from runner.exercise.form import Cell, CellType, Form, named
from runner.exercise.prose import instruct, para, say
from runner.topics.learning.algorithms.margin import widest_separator
from runner.topics.learning.algorithms.vectors import Vector
from runner.topics.learning.asks._common import MOST_BLANK_ROWS, PositiveClass
from runner.topics.learning.asks._linear import MOST_WEIGHTS, LinearQuestion, dot
from runner.topics.learning.problem import Data
from runner.topics.learning.working.arithmetic import row_numbers
from runner.topics.learning.working.separator import Separator

_AS_NEAR = Fraction(1, 50)
"""By a student's rounded weights, rows whose heights differ by less than this are equally near the boundary."""


class Margin(LinearQuestion):
    """The separator that lies furthest from the nearest rows: a support vector machine with a hard margin.

    Answer: `weights`, scaled so that the nearest rows give ±1; `support`, the rows that do; and `width`, 2/‖w‖ with
    the bias left out. All are null if nothing separates the classes.
    """

    subject = "Maximum margin (SVM)"
    headlines = ("weights", "support", "width")
    computed_by = (widest_separator,)
    differences: ClassVar = {
        "weights": "the weights are {new}, not {old}",
        "support": "the rows on the margin are {new}, not {old}",
        "width": "the margin's width is {new}, not {old}",
    }

    positive: PositiveClass

    def check(self, problem: Data) -> None:
        self.require_both_labels(problem, self.positive)
        self.require_numbers(problem)

    def wording(self, problem: Data) -> Text:
        return say("Find the linear separator with the widest margin.")

    def specifics(self, problem: Data) -> list[Text]:
        return [say("The separator is the one with the widest margin.")]

    def givens(self, problem: Data) -> list[Block]:
        template = (
            "A row's features are {features}. Its label {label} is +1 for {positive} and −1 otherwise. Scale the "
            "weights so that {condition} for the nearest rows."
        )
        return [
            para(
                template,
                features=self.features_named(problem),
                label=maths("t"),
                positive=problem.class_meant(self.positive),
                condition=maths("w · f = t"),
            )
        ]

    def conventions(self, problem: Data) -> list[Text]:
        return [
            say("The margin's width is measured right across it, from one class's side to the other's."),
            instruct("If nothing separates the classes, write none in every blank."),
        ]

    def form(self, problem: Data) -> Form:
        few = problem.size <= MOST_BLANK_ROWS
        slopes = self.weight_entries(problem)[self.bias :]
        width = sqrt(4 / summed(w**2 for w in slopes)) if self.width(problem) <= MOST_WEIGHTS else None
        rows = named(range(1, problem.size + 1)) if few else {}
        pieces = [
            self.weight_blanks(
                problem, say("The weights."), lambda i: self._midway(problem) if few and self.bias and i == 1 else None
            ),
            Cell(("support",), CellType.SET, say("All rows on the margin"), rows),
            Cell(("width",), CellType.NUMBER, say("The margin's width"), rule=width),
        ]
        return Form(pieces, {"weights": 2, "support": 1, "width": 1}, lines=5)

    def _midway(self, problem: Data) -> Rule:
        """The bias that puts the boundary midway between the classes, given the other weights."""
        slopes = self.weight_entries(problem)[1:]
        labels = problem.labels(self.positive)
        positive, negative = (
            smallest(
                *(dot(slopes, [side * x for x in problem.point(row)]) for row, t in enumerate(labels) if t == side)
            )
            for side in (1, -1)
        )
        return (negative - positive) / 2

    def _from_the_weights(self, problem: Data, right: Sequence[Number]) -> Iterator[tuple[Path, Rule]]:
        """The right boundary at the wrong scale is one slip, in the first slope that is not 0."""
        slopes = [(i, w) for i, w in enumerate(right, 1) if w and i > self.bias]
        for i, w in slopes[1:]:
            yield ("weights", i), entry("weights", slopes[0][0]) * Fraction(w, slopes[0][1])
        if problem.size <= MOST_BLANK_ROWS and self.width(problem) <= MOST_WEIGHTS:
            weights = self.weight_entries(problem)
            labels = problem.labels(self.positive)
            heights = [t * dot(weights, self.features(problem, row)) for row, t in enumerate(labels)]
            reach = smallest(*heights) + _AS_NEAR
            yield ("support",), those({str(row): reach - height for row, height in enumerate(heights, 1)})

    def answer(self, problem: Data, context: Context) -> Answer:
        rows = range(problem.size)
        context.budget.spend(problem.size * self.width(problem))
        labels = problem.labels(self.positive)
        found = widest_separator([Vector.of(problem.point(row)) for row in rows], labels, self.bias, context.budget)
        data: dict[str, Any] = dict.fromkeys(("weights", "support", "width"))
        heights: list[Number] = []
        support: list[int] = []
        if found.weights:
            weights, slopes = Vector.of(found.weights), Vector.of(found.weights[self.bias :])
            heights = [weights.dot(Vector.of(self.features(problem, row))) for row in rows]
            support = [row for row in rows if heights[row] == labels[row]]
            width = square_root(Fraction(4, slopes.dot(slopes)))
            data = {"weights": found.weights, "support": [row + 1 for row in support], "width": width}
        positive = problem.class_meant(self.positive)
        working = Separator(
            problem, labels, positive, self.bias, found, heights, support, data["width"], context.numerals
        )
        return Answer(
            data,
            working.write_up,
            entries=lambda: {("support",): row_numbers(support)} if found.weights else {},
            derivations=lambda _: self._from_the_weights(problem, found.weights or ()),
        )
