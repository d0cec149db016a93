"""A feed-forward network, with its weights or only its shape."""

from itertools import islice
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.reading.ambiguity import MOST_REPORTED, ambiguous
from runner.reading.errors import Faults, SpecError, quoted, suggest, warn
from runner.reading.model import Between, Exact, Flag, Model, Name, OneOf, refuse_repeats
from runner.topics.networks.algorithms.network import BIAS, Network, in_working_order
from runner.topics.networks.algorithms.objective import Objective
from runner.topics.networks.problem import Shape, Wired

MOST_UNITS = 200
MOST_WEIGHTS = 5000


def _names_without_values(node: Any) -> Any:
    is_list_of_names = isinstance(node, list) and all(isinstance(item, str) for item in node)
    return dict.fromkeys(node) if is_list_of_names else node


Activation = Annotated[str, OneOf("sigmoid", "tanh", "relu", "linear", "step")]
Inputs = Annotated[
    dict[Name, Exact | None],
    Field(min_length=1, max_length=MOST_UNITS),
    BeforeValidator(_names_without_values),
    WithJsonSchema({"type": ["object", "array"]}),
]


class Unit(Model):
    """One of a network's `units`."""

    weights: dict[Name, Exact] = Field(min_length=1, description="By source, which is an input or another unit.")
    bias: Exact | None = Field(None, description="Added to the weighted sum. Without it, the unit has no bias.")
    activation: Activation | None = Field(None, description="In place of the network's.")


class NetworkKeys(Kind):
    """Units in any wiring without a cycle. Give `inputs` and `units`, or for a shape alone, `layers`."""

    inputs: Inputs | None = Field(
        None, description="The value of each input. For `truth_table` and `count`, a list of names is enough."
    )
    units: dict[Name, Unit] | None = Field(
        None, min_length=1, max_length=MOST_UNITS, description="By name, in any order."
    )
    activation: Activation = Field("sigmoid", description="For units that name none. A `step` is 1 from 0 up.")
    target: dict[Name, Exact] | None = Field(None, min_length=1, description="The wanted output, by unit.")
    loss: Annotated[str, OneOf("squared", "cross_entropy")] = Field(
        "squared",
        description="`squared` is ½ Σ (t − o)². `cross_entropy` takes one output as it is, or a softmax of several.",
    )
    layers: list[Annotated[int, Between(1, 10**9)]] | None = Field(
        None, min_length=2, max_length=30, description="The sizes of fully connected layers, the inputs first."
    )
    bias: Flag = Field(True, description="With `layers`, whether each unit has a bias.")

    def build(self) -> Shape | Wired:
        if self.layers:
            for key in ("units", "inputs", "target"):
                if getattr(self, key):
                    raise SpecError(self.key_place(key), f"'layers' gives only a shape; remove it, or remove '{key}'")
            return Shape(self.layers, self.bias)
        if not self.units or not self.inputs:
            raise SpecError(self.place(), "a network needs 'inputs' and 'units', or else 'layers'; add them")
        if "bias" in self.model_fields_set:
            raise SpecError(self.key_place("bias"), "this 'bias' goes with 'layers'; give each unit its own 'bias'")
        self._check_names(list(self.inputs), self.units)
        network = self._network(list(self.inputs), self.units)
        given = {name: value for name, value in self.inputs.items() if value is not None}
        return Wired(network, given, self._objective(network, self.units), Numerals.typed_in(self.node()))

    def _check_names(self, inputs: list[str], units: dict[str, Unit]) -> None:
        if isinstance(listed := self.node("inputs"), list):
            refuse_repeats(self, "inputs", listed)
        if sum(len(unit.weights) for unit in units.values()) > MOST_WEIGHTS:
            raise SpecError(self.key_place("units"), f"this is past the limit of {MOST_WEIGHTS:,} weights")
        known = dict.fromkeys([*inputs, *units])
        own_key = "give a unit's bias beside its weights, as in {weights: {x: 2}, bias: 1}"
        if BIAS in known:
            place = self.key_place("units" if BIAS in units else "inputs", BIAS)
            raise SpecError(place, f"'bias' cannot name an input or a unit; {own_key}")
        unknown = ((name, source) for name, unit in units.items() for source in unit.weights if source not in known)
        with Faults() as faults:
            for name in inputs:
                if name in units:
                    faults.add(self.key_place("units", name), f"{quoted(name)} is an input too; rename one of them")
            for name, source in islice(unknown, MOST_REPORTED):
                advice = own_key if source == BIAS else suggest(source, (other for other in known if other != name))
                faults.add(
                    self.key_place("units", name, "weights", source), f"unknown source {quoted(source)}; {advice}"
                )
            for name in self.target or ():
                if name not in units:
                    faults.add(self.key_place("target", name), f"{quoted(name)} is not a unit; {suggest(name, units)}")

    def _network(self, inputs: list[str], units: dict[str, Unit]) -> Network:
        weights = {
            name: unit.weights | ({} if unit.bias is None else {BIAS: unit.bias}) for name, unit in units.items()
        }
        order, cycle = in_working_order(weights)
        if cycle:
            place = self.key_place("units", cycle[1], "weights", cycle[0])
            raise SpecError(place, f"the units form a cycle, {' → '.join(cycle)}; remove one of its weights")
        activations = {name: units[name].activation or self.activation for name in order}
        return Network(inputs, {name: weights[name] for name in order}, activations)

    def _objective(self, network: Network, units: dict[str, Unit]) -> Objective | None:
        if not self.target or self.loss == "squared":
            return Objective("squared", self.target) if self.target else None
        for name, wanted in self.target.items():
            if not 0 <= wanted <= 1:
                raise SpecError(self.place("target", name), "for 'cross_entropy', a target is from 0 to 1")
        for name in network.last_units:
            if name not in self.target:
                message = f"{quoted(name)} has no target, so the cross-entropy leaves it out; give it one, such as 0"
                ambiguous(self.key_place("units", name), name, message)
        if len(self.target) == 1:
            return Objective("cross_entropy", self.target)
        if (whole := sum(self.target.values())) != 1:
            raise SpecError(self.key_place("target"), f"the targets of a softmax must add up to 1, not {whole}")
        if "activation" not in self.model_fields_set and not all(units[name].activation for name in self.target):
            warn(self.place("loss"), "the softmax is taken of sigmoid outputs; for the sums, set 'activation: linear'")
        return Objective("softmax", self.target)
