"""Gradient descent, worked: each step's outputs, its gradient and its update."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from renderers.document import Block, Figure, Paragraph, Step, Steps, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import maths, ratio
from renderers.pictures.plot import Plot
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import bullets, counted, line, para, result, say
from runner.exercise.shortening import MOST_TERMS, rows_for
from runner.topics.learning.algorithms.descent import DescentStep, sigmoid
from runner.topics.learning.algorithms.vectors import Vector
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import fits
from runner.topics.learning.working.arithmetic import marked_vector, products, stated_weights, subscripted, weighted_sum
from runner.topics.learning.working.model_plots import boundary, fitted_line, over_one_column

_MOST_PRINTED = 4
_MOST_STEPPED = 12
_MOST_ROWS = 12
_CURVE_POINTS = 40


def rows_named(rows: range) -> str:
    return str(rows.stop) if len(rows) == 1 else f"{rows.start + 1}–{rows.stop}"


@frozen
class Gradients:
    data: Data
    points: Sequence[Vector]
    targets: Sequence[Number]
    positive: str
    """Empty for a linear model."""
    rate: Number
    steps: Sequence[DescentStep]
    numerals: Numerals

    @property
    def _has_bias(self) -> bool:
        return len(self.steps[0].after) > len(self.data.features)

    def write_up(self) -> list[Block]:
        loss = maths("−t ln(o) − (1 − t) ln(1 − o)") if self.positive else maths("{} (o − t)^2", Fraction(1, 2))
        template = "A row's loss is {loss}, whose slope in {weight} is {slope}. A step goes against the mean slope."
        opening = para(template, loss=loss, weight=maths("w_i"), slope=maths("(o − t) · f_i"))
        weights = self.steps[-1].after
        ending = result(
            "After {steps}, {weights}.",
            steps=counted(len(self.steps), "step"),
            weights=Strong(stated_weights(weights, self.numerals)),
        )
        worked = [self._worked(number, step) for number, step in enumerate(self.steps[:_MOST_STEPPED], 1)]
        printed = [block for blocks in worked[:_MOST_PRINTED] for block in blocks]
        summary = [self._summary()] if len(self.steps) > _MOST_PRINTED else []
        plot = self._plot(weights)
        alt = line("The rows as points, and the model.")
        figure = Figure(plot, say("The model, with its last weights."), alt) if plot else None
        if len(self.steps) > _MOST_STEPPED:
            return [opening, *worked[0], *summary, *filter(None, [figure]), ending]
        frames = [Step(blocks, frame=self._plot(step.after)) for blocks, step in zip(worked, self.steps, strict=True)]
        if not all(each.frame for each in frames):
            figure, frames = None, [*map(Step, worked)]
        return [
            opening,
            Steps(
                figure,
                frames,
                printed,
                concludes=True,
                frame_caption=say("The model, with its weights after this step."),
            ),
            *summary,
            ending,
        ]

    def _worked(self, number: int, step: DescentStep) -> list[Block]:
        numerals = self.numerals.worked
        count = len(self.data.features)
        slopes, weights = (subscripted(letter, count, self._has_bias) for letter in "gw")
        columns = zip(*(self.points[row].numbers() for row in step.rows), strict=True)
        gradient: list[Text] = []
        updates: list[Text] = []
        for i, column in zip(range(MOST_TERMS), columns, strict=False):
            pairs = zip(step.errors, column, strict=True)
            mean = products([[error] if self._has_bias and not i else [error, x] for error, x in pairs], numerals)
            if len(step.rows) > 1:
                mean = ratio(mean, len(step.rows))
            elif self._has_bias and not i:
                mean = numerals.of(step.errors[0])
            gradient.append(numerals.equals(mean, step.errors, step.gradient[i], slopes[i]))
            shows = [step.before[i], self.rate, step.gradient[i]]
            update = maths("{} − {}", numerals.of(step.before[i]), numerals.product(shows[1:]))
            updates.append(numerals.equals(update, shows, step.after[i], weights[i]))
        opening = say("From {weights}:", weights=stated_weights(step.before, numerals))
        return [
            Paragraph([Strong(say("Step {step}.", step=number)), " ", opening], lead=True),
            self._outputs(step),
            bullets([*gradient, *updates]),
        ]

    def _outputs(self, step: DescentStep) -> Table:
        numerals = self.numerals.worked

        def row(i: int) -> list[Text]:
            features = self.points[step.rows[i]].numbers()
            total = weighted_sum(step.before, features, self._has_bias, step.sums[i], numerals)
            numbers = [*[step.outputs[i]] * bool(self.positive), self.targets[step.rows[i]], step.errors[i]]
            return [str(step.rows[i] + 1), total, *map(numerals.marked, numbers)]

        output = [maths("z = w · f"), maths("o = 1 / (1 + exp(−z))")] if self.positive else [maths("o = w · f")]
        head: list[Text] = [say("Row"), *output, maths("t"), maths("o − t")]
        return Table(head, rows_for(range(len(step.rows)), row, _MOST_ROWS), align="rlrrr")

    def _summary(self) -> Table:
        def row(i: int) -> list[Text]:
            step = self.steps[i]
            vectors = (marked_vector(each, self.numerals) for each in (step.gradient, step.after))
            return [str(i + 1), rows_named(step.rows), *vectors]

        head = [say("Step"), say("Rows"), say("Gradient"), say("New weights")]
        return Table(head, rows_for(range(len(self.steps)), row), say("All the steps."), "rr")

    def _plot(self, weights: Sequence[Number]) -> Plot | None:
        data = self.data
        if not self.positive:
            return fitted_line(data, data.use.as_quantity(), weights) if data.use else None
        if data.plane and fits(weights):
            return replace(data.plane.plot(), boundaries=[boundary(weights, self.positive)])
        if len(data.features) > 1:
            return None
        constant, slope = [0, *weights][-2:]
        low, high = data.features[0].numbers[0], data.features[0].numbers[-1]
        across = [low + Fraction(i, _CURVE_POINTS) * (high - low) for i in range(_CURVE_POINTS + 1)]
        curve = [(x, round(Fraction(sigmoid(constant + slope * x)), 4)) for x in across]
        return over_one_column(data, words("target"), lambda row: float(self.targets[row]), curve, words("output"))
