"""The blanks of one step: its forward pass, its δs and its weights."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from renderers.document import Text
from renderers.frozen import frozen
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Path, Rule, entry, live, summed
from runner.exercise.form import Cell, CellType, Grid
from runner.exercise.prose import say
from runner.topics.networks.algorithms.network import Network
from runner.topics.networks.algorithms.objective import Objective
from runner.topics.networks.forms.rules import StepRules, whole_step
from runner.topics.networks.problem import Wired
from runner.topics.networks.problem.notation import derivative_of, input_symbol, symbol, weight_symbol

MOST_UNITS_ASKED = 30
MOST_WEIGHTS_ASKED = 60
"""Of a larger network, a form asks for the last ones."""


@frozen
class StepForm:
    problem: Wired
    network: Network
    """The part of the problem's network that the question depends on."""
    number: int = 1
    steps: int = 1

    def path(self, key: str, *names: str) -> Path:
        """An answer has the numbers of its first step and the weights of its last at the top, and others in `steps`."""
        is_at_top = self.number == (self.steps if key == "weights" else 1)
        return (key, *names) if is_at_top else ("steps", self.number, key, *names)

    def forward(self, objective: Objective | None) -> Grid:
        rules = self._rules
        head: list[Text] = [say("Unit"), say("Weighted sum {sum}", sum=maths("z")), say("Output {o}", o=maths("o"))]
        rows: dict[str, list[Text | Cell]] = {
            unit: [
                unit,
                self._of_unit("sums", unit, rules.weighted_sum(unit)),
                self._of_unit("outputs", unit, rules.output(unit)),
            ]
            for unit in self.network.units[-MOST_UNITS_ASKED:]
        }
        if objective and objective.sort == "softmax":
            head.append(say("Softmax {p}", p=maths("p")))
            for unit, row in rows.items():
                has_one = unit in objective.target
                row.append(self._of_unit("probabilities", unit, rules.probability(unit, objective)) if has_one else "")
        return Grid(head, list(rows.values()), self._at_step(say("The forward pass")), abreast=True)

    def loss(self, objective: Objective) -> Cell:
        return self._cell(("loss",), say("The loss {loss}", loss=maths("L")), self._rules.loss(objective))

    def deltas(self, objective: Objective) -> Grid:
        rows: list[list[Text | Cell]] = [
            [unit, self._of_unit("deltas", unit, self._rules.delta(unit, objective))]
            for unit in reversed(self.network.units[-MOST_UNITS_ASKED:])
        ]
        delta = maths("δ = {}", derivative_of(objective, maths("z")))
        return Grid([say("Unit"), delta], rows, self._at_step(say("The backward pass")), abreast=True)

    def gradients(self, objective: Objective, rate: Number | None = None) -> Grid:
        """With a rate, each gradient has the new weight beside it."""
        rows: list[list[Text | Cell]] = []
        for unit, source in self._weights():
            name = weight_symbol(unit, source)
            rule = self._rules.gradient(unit, source)
            rows.append([name, self._cell(("gradients", unit, source), derivative_of(objective, name), rule)])
            if rate is not None:
                rule = self._before(unit, source) - rate * self._read("gradients", unit, source)
                rows[-1].append(self._new_weight(unit, source, rule, self._before(unit, source)))
        head: list[Text] = [say("Weight"), derivative_of(objective, maths("w"))]
        if rate is None:
            return Grid(head, rows, say("The gradients"), abreast=True)
        return Grid([*head, say("New value")], rows, self._at_step(say("The gradients and the update")), abreast=True)

    def later_weights(self, objective: Objective, rate: Number) -> Grid:
        """A column of weights for each step after this one, which follows from the column before."""
        rows: dict[tuple[str, str], list[Text | Cell]] = {pair: [weight_symbol(*pair)] for pair in self._weights()}
        numbers = range(self.number + 1, self.steps + 1)
        for step in (replace(self, number=number) for number in numbers):
            rules = whole_step(self.network, self.problem.given, objective, step._before)
            for pair, row in rows.items():
                before = step._before(*pair)
                row.append(step._new_weight(*pair, before - rate * rules.gradient(*pair), before))
        head = [say("Weight"), *(say("Step {step}", step=number) for number in numbers)]
        return Grid(head, list(rows.values()), say("The weights after each later step"))

    def last_weights(self) -> Grid:
        """For a run too long to have blanks for each step."""
        rows: list[list[Text | Cell]] = [
            [weight_symbol(unit, source), self._new_weight(unit, source, 0, self.network.weights[unit][source])]
            for unit, source in self._weights()
        ]
        return Grid([say("Weight"), say("New value")], rows, self._at_step(say("The weights")), abreast=True)

    def by_inputs(self, objective: Objective) -> Grid:
        rows: list[list[Text | Cell]] = []
        for name in self.network.inputs[-MOST_WEIGHTS_ASKED:]:
            label = derivative_of(objective, input_symbol(name))
            rows.append([label, self._cell(("inputs", name), label, summed(self._rules.sent_back(name)))])
        return Grid([say("Derivative"), say("Value")], rows, say("The derivatives by the inputs"), abreast=True)

    @property
    def _rules(self) -> StepRules:
        def signal(source: str) -> Operand:
            return self.problem.given[source] if source in self.problem.given else self._read("outputs", source)

        return StepRules(self.network, self._read, self._before, signal)

    def _read(self, key: str, *names: str) -> Rule:
        return entry(*self.path(key, *names))

    def _before(self, unit: str, source: str) -> Operand:
        if self.number == 1:
            return self.network.weights[unit][source]
        return entry("steps", self.number - 1, "weights", unit, source)

    def _weights(self) -> Iterator[tuple[str, str]]:
        """From the last unit back, as the gradients are found."""
        pairs = ((unit, source) for unit in reversed(self.network.units) for source in self.network.weights[unit])
        return islice(pairs, MOST_WEIGHTS_ASKED)

    def _at_step(self, what: Text) -> Text:
        return what if self.steps == 1 else say("{what} at step {step}", what=what, step=self.number)

    def _cell(self, path: tuple[str, ...], label: Text, rule: Operand) -> Cell:
        return Cell(self.path(*path), CellType.NUMBER, self._at_step(label), rule=live(rule))

    def _of_unit(self, key: str, unit: str, rule: Operand) -> Cell:
        return self._cell((key, unit), symbol(key, unit), rule)

    def _new_weight(self, unit: str, source: str, rule: Operand, before: Operand) -> Cell:
        label = say("New {weight}", weight=weight_symbol(unit, source))
        return replace(self._cell(("weights", unit, source), label, rule), updates=before)
