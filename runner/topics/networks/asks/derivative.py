"""The derivative of one unit's output by each weight."""

from renderers.document import Block, Result, Text
from renderers.maths import maths
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.prose import lead, para, say, series
from runner.exercise.question import old_to_new
from runner.topics.networks.algorithms.arithmetic import activate, slope
from runner.topics.networks.algorithms.objective import Objective
from runner.topics.networks.algorithms.passes import Trace, backward, forward, work_of_a_pass
from runner.topics.networks.asks._common import (
    OnOneUnit,
    backward_conventions,
    forward_data,
    located,
    quantities,
    weights_table,
)
from runner.topics.networks.forms.tables import StepForm
from runner.topics.networks.problem import Wired
from runner.topics.networks.problem.notation import derivative_of, input_symbol, objective_symbol
from runner.topics.networks.working.passes import StepWriter, left_aside


class Derivative(OnOneUnit):
    """The derivative of a unit's output by each weight.

    Answer: `gradients`, by unit and then by source, with `bias` for the bias; `inputs`, the derivative by each input;
    `deltas`, that by each unit's sum; `sums` and `outputs`.
    """

    subject = "Derivatives by the chain rule"
    headlines = ("gradients", "inputs")
    prompt_suffices = True
    computed_by = (activate, slope, forward, backward)
    differences = old_to_new(inputs="the derivative by {name}")

    def wording(self, problem: Wired) -> Text:
        template = "Use the chain rule to find the derivatives of the output {output}."
        return say(template, output=objective_symbol(self._objective(problem)))

    def conventions(self, problem: Wired) -> list[Text]:
        return backward_conventions(self.needed(problem), self._objective(problem))

    def form(self, problem: Wired) -> Form:
        step, objective = StepForm(problem, self.needed(problem)), self._objective(problem)
        pieces = [step.forward(None), step.deltas(objective), step.gradients(objective), step.by_inputs(objective)]
        return Form(pieces, {"sums": 1, "outputs": 1, "deltas": 2, "gradients": 4}, lines=4)

    def answer(self, problem: Wired, context: Context) -> Answer:
        objective = self._objective(problem)
        context.budget.spend(3 * work_of_a_pass(problem.network))
        with located(self.place("ask")):
            trace = backward(problem.network, problem.given, objective)
        return Answer(
            {"gradients": trace.gradients, "inputs": trace.inputs, "deltas": trace.deltas} | forward_data(trace),
            lambda: self._write_up(problem, trace, context),
            quantities=lambda: quantities(trace, objective),
        )

    def _objective(self, problem: Wired) -> Objective:
        return Objective("output", {self.unit(problem): 0})

    def _write_up(self, problem: Wired, trace: Trace, context: Context) -> list[Block]:
        needed, objective, numerals = self.needed(problem), self._objective(problem), context.numerals.worked
        top = objective_symbol(objective)
        writer = StepWriter(problem, needed, trace, context)
        writer.forward()
        writer.backward(objective)
        found = [
            lead("The derivatives of {output} by the weights are as follows.", output=top),
            weights_table(needed, [(derivative_of(objective, maths("w")), trace.gradients)], numerals),
        ]
        if "inputs" in (self.marks or ()):
            writer.by_inputs(objective)
            by_input = {derivative_of(objective, input_symbol(name)): value for name, value in trace.inputs.items()}
            values = (numerals.equation(name, value=value) for name, value in by_input.items())
            found.append(para("By the inputs, {values}.", values=series(values)))
        caption = say("The forward pass, and the backward pass from {output}.", output=top)
        return [*writer.blocks(caption), *left_aside(problem.network, needed, objective), Result(found)]
