"""The perceptron, worked: each step's activation and update, and the boundary as it moves."""

from collections.abc import Sequence
from dataclasses import replace

from renderers.document import Block, Figure, Paragraph, Result, Step, Steps, Strong, Table, Text
from renderers.document.phrases import words
from renderers.frozen import frozen
from renderers.maths import Math, maths
from renderers.pictures.plot import Plot, Rings
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, line, say, sentences
from runner.topics.learning.algorithms.perceptron import PerceptronStep, Training
from runner.topics.learning.algorithms.vectors import Vector
from runner.topics.learning.problem import Data
from runner.topics.learning.problem.plots import Plane, fits
from runner.topics.learning.working.arithmetic import marked_vector, products, stated_weights, vector
from runner.topics.learning.working.model_plots import boundary

_MOST_STEPS = 32
_LAST_STEPS = 4
_MOST_TERMS = 6


@frozen
class Updates:
    """Writes up a perceptron's training."""

    data: Data
    training: Training
    points: Sequence[Vector]
    labels: Sequence[int]
    positive: str
    rate: Number
    by_error: bool
    numerals: Numerals

    def write_up(self) -> list[Block]:
        steps = list(enumerate(self.training.steps))
        shown = steps
        caption: Text = ""
        if len(steps) > _MOST_STEPS:
            shown = [(number, step) for number, step in steps if step.mistake] or steps[:_MOST_STEPS]
            caption = say("Of {steps}, only the mistakes are shown.", steps=counted(len(steps), "step"))
            if not shown[0][1].mistake:
                caption = say("The first {shown} of {steps}.", shown=len(shown), steps=counted(len(steps), "step"))
        left_out = max(len(shown) - _MOST_STEPS, 0)
        if left_out:
            shown = [*shown[: _MOST_STEPS - _LAST_STEPS], *shown[-_LAST_STEPS:]]
        rows = [self._row(number, step) for number, step in shown]
        if left_out:
            rows.insert(-_LAST_STEPS, ["…", "", "", say("{more} left out", more=counted(left_out, "mistake")), ""])
        head: list[Text] = [
            say("Pass"),
            say("Row"),
            maths("t"),
            say("Activation {sum}", sum=maths("w · f")),
            say("New weights"),
        ]
        table = Table(head, rows, caption, "rrr")
        plane = self.data.plane
        if not plane or not all(
            fits([*step.before.numbers(), *step.after.numbers()]) for _, step in [*shown, steps[-1]]
        ):
            return [table, self._result()]
        figure = Figure(
            replace(plane.plot(), boundaries=[boundary(steps[-1][1].after.numbers(), self.positive)]),
            say("The final boundary, where the activation is 0."),
            line("The rows as points, and the line that the weights draw."),
        )
        if not plane.is_labelled:
            return [table, figure, self._result()]
        frames = [Step([self._described(number, step)], frame=self._frame(plane, step)) for number, step in shown]
        so_far = say("The boundary at this step, where the activation is 0.")
        return [
            Steps(figure, frames, [table], concludes=True, notation=table.caption, frame_caption=so_far),
            self._result(),
        ]

    def _activation(self, step: PerceptronStep) -> Math:
        weights = step.before.numbers()
        features = self.points[step.row].numbers()
        if len(weights) > _MOST_TERMS or self.numerals.rounds(*weights, *features):
            return self.numerals.marked(step.activation)
        terms = list(zip(weights, features, strict=True))
        return self.numerals.equation(products(terms, self.numerals), value=step.activation)

    def _update(self, step: PerceptronStep) -> Math:
        features = self.points[step.row].numbers()
        after = step.after.numbers()
        added = vector(features, self.numerals)
        label = self.labels[step.row]
        if self.by_error:
            added = maths("({} − {}) · {}", label, label - step.times, added)
        if self.rate != 1:
            added = maths("{} · {}", self.numerals.of(self.rate), added)
        if len(features) > _MOST_TERMS:
            return marked_vector(after, self.numerals)
        change = maths("w + {}" if label > 0 or self.by_error else "w − {}", added)
        return self.numerals.related(change, vector(after, self.numerals), [*features, *after, self.rate])

    def _label(self, step: PerceptronStep) -> str:
        return "+1" if self.labels[step.row] > 0 else "−1"

    def _row(self, number: int, step: PerceptronStep) -> list[Text]:
        outcome = self._update(step) if step.mistake else say("right: no change")
        return [
            str(number // self.data.size + 1),
            str(step.row + 1),
            self._label(step),
            self._activation(step),
            outcome,
        ]

    def _described(self, number: int, step: PerceptronStep) -> Paragraph:
        opening = say(
            "Pass {number}, row {row}, with the label {label}: the activation is {activation}.",
            number=number // self.data.size + 1,
            row=step.row + 1,
            label=self._label(step),
            activation=self._activation(step),
        )
        outcome = say("That is right, so the weights stay.")
        if step.mistake:
            outcome = say("That is a mistake, so the weights become {update}.", update=self._update(step))
        signs = {(activation > 0) - (activation < 0) for activation in map(step.after.dot, self.points)}
        aside = say("Every row lies on one side of the boundary.") if signs in ({1}, {-1}) else ""
        return Paragraph(sentences(opening, outcome, aside))

    def _frame(self, plane: Plane, step: PerceptronStep) -> Plot:
        before, after = (boundary(weights.numbers(), self.positive) for weights in (step.before, step.after))
        boundaries = [replace(before, name=words("before"), dashed=True, shaded=""), after]
        return replace(plane.plot(), boundaries=boundaries, rings=[Rings([plane.points[step.row]], words("this row"))])

    def _result(self) -> Result:
        steps = self.training.steps
        weights = steps[-1].after.numbers()
        found = say(
            "After {updates} in {passes}, {weights}.",
            updates=counted(sum(step.mistake for step in steps), "update"),
            passes=counted(self.training.passes, "pass", "passes"),
            weights=Strong(stated_weights(weights, self.numerals)),
        )
        if self.training.converged:
            ending = say(
                "The last pass had no mistake, so the perceptron has {converged}.", converged=Strong(say("converged"))
            )
        else:
            mistakes = counted(sum(step.mistake for step in steps[-self.data.size :]), "mistake")
            template = "The last pass had {mistakes}, so it has {converged}."
            ending = say(template, mistakes=mistakes, converged=Strong(say("not converged")))
        return Result([Paragraph(sentences(found, ending))])
