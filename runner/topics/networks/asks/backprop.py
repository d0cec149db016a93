"""Backpropagation, and steps of gradient descent on one example."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Paragraph, Result, Strong, Table, Text
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Path
from runner.exercise.form import Form, Piece, cells_of
from runner.exercise.numerals import Numerals
from runner.exercise.prose import counted, lead, say
from runner.exercise.question import old_to_new
from runner.exercise.shortening import rows_for
from runner.reading.errors import SpecError
from runner.reading.model import Amount, Between
from runner.topics.networks.algorithms.arithmetic import activate, slope
from runner.topics.networks.algorithms.network import Network
from runner.topics.networks.algorithms.objective import Objective
from runner.topics.networks.algorithms.passes import Trace, backward, descend, forward, work_of_a_pass
from runner.topics.networks.asks._common import (
    OnWeights,
    backward_conventions,
    forward_data,
    located,
    quantities,
    weights_table,
)
from runner.topics.networks.forms.tables import StepForm
from runner.topics.networks.problem import Wired
from runner.topics.networks.working.passes import StepWriter, left_aside

MOST_STEPS_ASKED = 3
_MOST_STEPS_LISTED, _MOST_WEIGHTS_LISTED = 6, 12
"""Up to these, a run that is too long to be asked in full still has the weights after each step."""
_MARKS = {"sums": 1, "outputs": 1, "probabilities": 1, "loss": 1, "deltas": 3, "gradients": 2, "weights": 2}
_MARKS_OF_A_LATER_STEP = 6
_MOST_LOSSES = 16
_GRADIENT = maths("∂L / ∂w")


class Backprop(OnWeights):
    """Backpropagation, with steps of gradient descent on the one example.

    Answer: for the first step, `loss`, `gradients` (∂loss/∂w, by unit and then by source, with `bias` for the bias),
    `deltas` (∂loss/∂z), `sums` and `outputs`; `weights` after the last step, and the `loss_after` with them, or null if
    it has no value. With several steps, `steps` has all the numbers of the first three.
    """

    subject = "Backpropagation"
    advice = "take fewer steps"
    headlines = ("weights", "loss")
    computed_by = (activate, slope, forward, backward, descend)
    differences = old_to_new(loss="the loss", loss_after="the loss after training", deltas="the δ of {name}")

    rate: Amount = Field(1, description="The learning rate η.")
    steps: Annotated[int, Between(1)] = Field(1, description="How many times the weights are updated.")

    def check(self, problem: Wired) -> None:
        super().check(problem)
        self._objective(problem)

    def wording(self, problem: Wired) -> Text:
        template = "Use backpropagation to take {steps} of gradient descent, with the learning rate {rate}."
        rate = Numerals.typed_in(*self.own_nodes()).exact(self.rate)
        return say(template, steps=counted(self.steps, "step"), rate=maths("η = {}", rate))

    def conventions(self, problem: Wired) -> list[Text]:
        template = "A step finds all the gradients first, and then sets each weight and bias by {update}."
        update = say(template, update=maths("w ← w − η · {}", _GRADIENT))
        return [*backward_conventions(self._needed(problem), self._objective(problem)), update]

    def form(self, problem: Wired) -> Form:
        objective = self._objective(problem)
        first = StepForm(problem, self._needed(problem), 1, self.steps)
        pieces: list[Piece] = []
        for step in (replace(first, number=number) for number in range(1, self._steps_worked + 1)):
            pieces += [step.forward(objective), step.loss(objective), step.deltas(objective)]
            pieces.append(step.gradients(objective, self.rate))
        listed = 1
        if self._lists_weights(problem):
            pieces.append(first.later_weights(objective, self.rate))
            listed = self.steps - 1
        elif self.steps > MOST_STEPS_ASKED:
            pieces.append(replace(first, number=self.steps).last_weights())
        marks = _MARKS | {"steps": _MARKS_OF_A_LATER_STEP * (self._steps_worked - 1) + _MARKS["weights"] * listed}
        return Form(pieces, {cell.key: marks[cell.key] for piece in pieces for cell in cells_of(piece)}, lines=6)

    def answer(self, problem: Wired, context: Context) -> Answer:
        objective = self._objective(problem)
        context.budget.spend(3 * work_of_a_pass(problem.network) * self.steps)
        descent = descend(problem.network, problem.given, objective, self.rate)
        traces: list[Trace] = []
        losses: list[Number] = []
        for number in range(1, self.steps + 1):
            later = (self.place("rate"), f"at step {number:,}, ", "lower 'rate' or take fewer steps")
            with located(*later) if number > 1 else located(self.place("ask")):
                last = next(descent)
            traces += [last] if number <= _MOST_STEPS_LISTED else []
            losses.append(last.loss)
        after = None
        with suppress(ArithmeticError):
            after = forward(replace(last.network, weights=last.weights), problem.given, objective).loss
        data = _step_data(traces[0]) | {"weights": last.weights, "loss_after": after}
        later_weights: dict[Path, Any] = {
            ("steps", trace.number, "weights", unit, source): weight
            for trace in traces[MOST_STEPS_ASKED:]
            for unit, row in trace.weights.items()
            for source, weight in row.items()
        }
        return Answer(
            data | ({"steps": [*map(_step_data, traces[:MOST_STEPS_ASKED])]} if self.steps > 1 else {}),
            lambda: [*self._working(problem, traces, losses, context), self._result(problem, data, context.numerals)],
            entries=lambda: later_weights,
            quantities=lambda: quantities(traces[0], objective),
        )

    @property
    def _steps_worked(self) -> int:
        """Those with blanks and working. A longer run than a student can do by hand has only its first."""
        return self.steps if self.steps <= MOST_STEPS_ASKED else 1

    def _lists_weights(self, problem: Wired) -> bool:
        is_small = self._needed(problem).size <= _MOST_WEIGHTS_LISTED
        return MOST_STEPS_ASKED < self.steps <= _MOST_STEPS_LISTED and is_small

    def _objective(self, problem: Wired) -> Objective:
        if problem.objective is None:
            raise SpecError(self.place("ask"), "this question needs a 'target' in the problem, as in target: {y: 1}")
        return problem.objective

    def _needed(self, problem: Wired) -> Network:
        return problem.network.leading_to(self._objective(problem).target)

    def _working(self, problem: Wired, traces: list[Trace], losses: list[Number], context: Context) -> list[Block]:
        needed, objective = self._needed(problem), self._objective(problem)
        blocks: list[Block] = []
        for trace in traces[: self._steps_worked]:
            writer = StepWriter(problem, needed, trace, context)
            writer.forward()
            writer.loss(objective)
            writer.backward(objective)
            writer.update(self.rate)
            if self.steps == 1:
                blocks += writer.blocks(say("The forward and backward passes."))
            else:
                blocks.append(Paragraph(Strong(say("Step {step}.", step=trace.number)), lead=True))
                blocks += writer.blocks(say("The forward and backward passes of step {step}.", step=trace.number))
        if self.steps > MOST_STEPS_ASKED:
            marked = context.numerals.worked.marked
            rows = rows_for(range(self.steps), lambda i: [str(i + 1), marked(losses[i])], _MOST_LOSSES)
            blocks += [lead("The later steps go the same way."), Table([say("Step"), say("Loss before it")], rows)]
        if self._lists_weights(problem):
            columns = [(say("Step {step}", step=trace.number), trace.weights) for trace in traces]
            blocks += [
                lead("These are the weights after each step."),
                weights_table(needed, columns, context.numerals.worked),
            ]
        return [*blocks, *left_aside(problem.network, needed, objective)]

    def _result(self, problem: Wired, data: dict[str, Any], numerals: Numerals) -> Result:
        worked = numerals.worked
        columns = [(_GRADIENT if self.steps == 1 else say("First {gradient}", gradient=_GRADIENT), data["gradients"])]
        columns += [(say("After {steps}", steps=counted(self.steps, "step")), data["weights"])]
        before = worked.equation(maths("L"), value=data["loss"])
        if data["loss_after"] is None:
            opening = lead("The loss starts at {before}.", before=before)
        else:
            after = worked.equation(maths("L"), value=data["loss_after"])
            opening = lead("The loss goes from {before} to {after}.", before=before, after=after)
        return Result([opening, weights_table(self._needed(problem), columns, worked)])


def _step_data(trace: Trace) -> dict[str, Any]:
    found = {"loss": trace.loss, "gradients": trace.gradients, "weights": trace.weights, "deltas": trace.deltas}
    return found | forward_data(trace)
