"""The forward pass."""

from renderers.document import Block, Text
from renderers.maths import maths
from runner.exercise.answer import Answer, Context
from runner.exercise.form import Form
from runner.exercise.prose import result, say, series
from runner.exercise.question import old_to_new
from runner.topics.networks.algorithms.arithmetic import activate
from runner.topics.networks.algorithms.passes import Trace, forward, work_of_a_pass
from runner.topics.networks.asks._common import OnWeights, forward_data, located, quantities
from runner.topics.networks.forms.tables import StepForm
from runner.topics.networks.problem import Wired
from runner.topics.networks.problem.notation import symbol
from runner.topics.networks.working.passes import StepWriter


class Forward(OnWeights):
    """The forward pass.

    Answer: `sums` and `outputs`, by unit. With a target, also `loss`, and for a softmax its `probabilities`.
    """

    subject = "Forward pass"
    headlines = ("outputs", "loss")
    prompt_suffices = True
    computed_by = (activate, forward)
    differences = old_to_new(outputs="the output of {name}", sums="the weighted sum of {name}", loss="the loss")

    def wording(self, problem: Wired) -> Text:
        if problem.objective and "loss" in (self.marks or ()):
            return say("Work out the weighted sum and the output of each unit, and then the loss.")
        return say("Work out the weighted sum and the output of each unit.")

    def form(self, problem: Wired) -> Form:
        step, objective = StepForm(problem, problem.network), problem.objective
        table = step.forward(objective)
        marks = dict.fromkeys((cell.key for cell in table.cells()), 1)
        return Form([table, step.loss(objective)] if objective else [table], marks, lines=4)

    def answer(self, problem: Wired, context: Context) -> Answer:
        context.budget.spend(work_of_a_pass(problem.network))
        with located(self.place("ask")):
            trace = forward(problem.network, problem.given, problem.objective)
        return Answer(
            forward_data(trace) | ({"loss": trace.loss} if problem.objective else {}),
            lambda: self._write_up(problem, trace, context),
            quantities=lambda: quantities(trace, problem.objective),
        )

    def _write_up(self, problem: Wired, trace: Trace, context: Context) -> list[Block]:
        writer, numerals = StepWriter(problem, problem.network, trace, context), context.numerals.worked
        writer.forward()
        values = [numerals.equation(symbol("outputs", u), value=trace.outputs[u]) for u in problem.network.last_units]
        values += [numerals.equation(symbol("probabilities", u), value=p) for u, p in trace.probabilities.items()]
        if problem.objective and (trace.probabilities or "loss" in (self.marks or ())):
            writer.loss(problem.objective)
            values.append(numerals.equation(maths("L"), value=trace.loss))
        return [*writer.blocks(say("The forward pass.")), result("The network gives {values}.", values=series(values))]
