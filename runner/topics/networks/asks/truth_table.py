"""What a unit gives for every input of 0s and 1s."""

from itertools import islice

from renderers.document import Text
from runner.exercise.answer import Answer, Context
from runner.exercise.follow_through import Operand, Path, entry, live
from runner.exercise.form import Cell, CellType, Form, Grid
from runner.exercise.prose import joined, say
from runner.exercise.question import old_to_new
from runner.reading.errors import SpecError
from runner.topics.networks.algorithms.arithmetic import activate
from runner.topics.networks.algorithms.network import Network
from runner.topics.networks.algorithms.passes import binary_rows, forward, work_of_a_pass
from runner.topics.networks.asks._common import OnOneUnit, located
from runner.topics.networks.forms.rules import StepRules, activation_rule
from runner.topics.networks.problem import Wired
from runner.topics.networks.problem.notation import input_symbol, symbol
from runner.topics.networks.working.truth_tables import truth_table_working

MOST_INPUTS = 12
MOST_ROWS_ASKED = 64
MOST_COLUMNS_ASKED = 6


class TruthTable(OnOneUnit):
    """A unit's output for inputs of 0 and 1, from all 0, with the last input changing fastest.

    Answer: `outputs`, one for each row; `hidden`, the same list for each unit that it depends on.
    """

    subject = "Truth table of a network"
    needs_values = False
    headlines = ("outputs",)
    prompt_suffices = True
    computed_by = (activate, forward)
    differences = old_to_new(outputs="the truth table")

    def check(self, problem: Wired) -> None:
        super().check(problem)
        if len(problem.network.inputs) > MOST_INPUTS:
            raise SpecError(self.place("ask"), f"a truth table has a limit of {MOST_INPUTS} inputs")

    def wording(self, problem: Wired) -> Text:
        template = "Give the output {output} for each way to set the inputs to 0 or 1."
        return say(template, output=symbol("outputs", self.unit(problem)))

    def form(self, problem: Wired) -> Form:
        network = self.needed(problem)
        units = network.units[-MOST_COLUMNS_ASKED:]
        rows: list[list[Text | Cell]] = [
            [*map(str, given.values()), *(self._cell(network, unit, given, row) for unit in units)]
            for row, given in enumerate(islice(binary_rows(network), MOST_ROWS_ASKED), 1)
        ]
        head = [*map(input_symbol, network.inputs), *(symbol("outputs", unit) for unit in units)]
        return Form([Grid(head, rows)], {"hidden": 1, "outputs": 1} if units[1:] else {"outputs": 1}, lines=3)

    def answer(self, problem: Wired, context: Context) -> Answer:
        network = self.needed(problem)
        context.budget.spend(work_of_a_pass(network) * 2 ** len(network.inputs))
        with located(self.place("ask")):
            traces = [forward(network, given) for given in binary_rows(network)]
        columns = {unit: [trace.outputs[unit] for trace in traces] for unit in network.units}
        outputs = columns.pop(self.unit(problem))
        return Answer({"outputs": outputs, "hidden": columns}, lambda: truth_table_working(problem, traces, context))

    @staticmethod
    def _cell(network: Network, unit: str, given: dict[str, int], row: int) -> Cell:
        def path(name: str) -> Path:
            return ("hidden", name, row) if network.feeds[name] else ("outputs", row)

        def signal(source: str) -> Operand:
            return given[source] if source in given else entry(*path(source))

        rules = StepRules(network, entry, lambda head, source: network.weights[head][source], signal)
        rule = activation_rule(network.activations[unit], rules.weighted_sum(unit))
        label = say("{output} for {inputs}", output=symbol("outputs", unit), inputs=joined(map(str, given.values())))
        return Cell(path(unit), CellType.NUMBER, label, rule=live(rule))
