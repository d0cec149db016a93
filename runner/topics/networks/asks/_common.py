"""What the questions on a network's numbers share."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar

from pydantic import Field

from renderers.document import Block, Table, Text
from renderers.maths import maths
from runner.exercise.follow_through import Path
from runner.exercise.numerals import DECIMALS, Numerals
from runner.exercise.prose import say
from runner.exercise.question import Question
from runner.exercise.shortening import MOST_NEEDED, rows_for
from runner.reading.errors import Place, SpecError, quoted, suggest
from runner.reading.model import Name
from runner.topics.networks.algorithms.arithmetic import LARGEST_POWER
from runner.topics.networks.algorithms.network import Network, Weights
from runner.topics.networks.algorithms.objective import NoLoss, Objective
from runner.topics.networks.algorithms.passes import Trace
from runner.topics.networks.problem import Wired
from runner.topics.networks.problem.notation import activated, derivative_of, weight_symbol


class OnWeights(Question[Wired]):
    """A question that a shape alone cannot answer."""

    needs_values: ClassVar[bool] = True

    def check(self, problem: Wired) -> None:
        if not isinstance(problem, Wired):
            raise SpecError(self.place("ask"), "this question needs 'inputs' and 'units'; 'layers' gives only a shape")
        if self.needs_values and not problem.given:
            raise SpecError(self.place("ask"), "this question needs a value for each input, as in inputs: {x: 1}")

    def in_decimals(self, problem: Wired) -> bool:
        return isinstance(problem, Wired) and problem.is_irrational


class OnOneUnit(OnWeights):
    of: Name | None = Field(None, description="The unit. Without it, the only one that feeds no other.")

    def check(self, problem: Wired) -> None:
        super().check(problem)
        network = problem.network
        if self.of is None and len(network.last_units) > 1:
            raise SpecError(self.place("ask"), "the network has several outputs; name one with 'of'")
        if self.of is not None and self.of not in network.weights:
            raise SpecError(self.place("of"), f"{quoted(self.of)} is not a unit; {suggest(self.of, network.units)}")

    def unit(self, problem: Wired) -> str:
        return self.of or problem.network.last_units[0]

    def needed(self, problem: Wired) -> Network:
        return problem.network.leading_to([self.unit(problem)])


@contextmanager
def located(place: Place, when: str = "", advice: str = "make the weights or the inputs smaller") -> Iterator[None]:
    """Turns a number that has no value into an error at `place`. `when` starts the message, as in "at step 2, "."""
    try:
        yield
    except OverflowError:
        raise SpecError(place, f"{when}a number overflows the limit of 1e{LARGEST_POWER}; {advice}") from None
    except NoLoss as error:
        unit, chance = error.args
        cause = f"{quoted(unit)} gives {DECIMALS.text(chance)}, and the cross-entropy needs a number between 0 and 1"
        raise SpecError(place, f"{when}{cause}; make it a sigmoid or, if it is one, {advice}") from None


def backward_conventions(network: Network, objective: Objective) -> list[Text]:
    delta = maths("δ = {}", derivative_of(objective, maths("z")))
    template = "A unit has {delta}. The weight from {source} to {unit} is {weight}, and the bias of {unit} is {bias}."
    names = {"source": maths("i"), "unit": maths("j"), "weight": maths("w_{i → j}"), "bias": maths("b_j")}
    said: list[Text] = [say(template, delta=delta, **names)]
    if "relu" in network.activations.values():
        said.append(say("The slope of {relu} at 0 is 0.", relu=activated("relu", maths("z"))))
    if "step" in network.activations.values():
        said.append(say("The slope of {step} is taken as 0 everywhere.", step=activated("step", maths("z"))))
    return said


def forward_data(trace: Trace) -> dict[str, Any]:
    softmax = {"probabilities": trace.probabilities} if trace.probabilities else {}
    return {"sums": trace.sums, "outputs": trace.outputs} | softmax


def quantities(trace: Trace, objective: Objective | None) -> dict[Path, Hashable]:
    """The numbers of a first step, named so that a slip is carried from one question to the next."""
    paths: list[Path] = [(key, unit) for key, values in forward_data(trace).items() for unit in values]
    found: dict[Path, Hashable] = {path: path for path in paths}
    if objective:
        paths = [("loss",), *(("deltas", unit) for unit in trace.deltas)]
        paths += [("gradients", unit, source) for unit, row in trace.gradients.items() for source in row]
        found |= {path: (*path, objective.sort, *objective.target) for path in paths}
    return found


def weights_table(network: Network, columns: Sequence[tuple[Text, Weights]], numerals: Numerals) -> Block:
    """A row for each weight in the form's order, with its given value and then what each column has for it."""

    def row(pair: tuple[str, str]) -> list[Text]:
        unit, source = pair
        worked = (numerals.marked(values[unit][source]) for _, values in columns)
        return [weight_symbol(unit, source), numerals.exact(network.weights[unit][source]), *worked]

    pairs = [(unit, source) for unit in reversed(network.units) for source in network.weights[unit]]
    head = [say("Weight"), say("Given"), *(heading for heading, _ in columns)]
    return Table(head, rows_for(pairs, row, MOST_NEEDED), align="l" + "r" * (len(head) - 1))
