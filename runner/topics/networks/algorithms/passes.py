"""The forward pass, the backward pass, and gradient descent."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, product

from runner.basics.numbers import Number
from runner.topics.networks.algorithms.arithmetic import activate, slope, sum_of_products
from runner.topics.networks.algorithms.network import BIAS, Network, Weights
from runner.topics.networks.algorithms.objective import Objective, Values


@dataclass
class Trace:
    """The numbers of one step, as far as it has been worked out."""

    network: Network
    """With the weights before the step."""
    given: Mapping[str, Number]
    """The value of each input."""
    number: int = 1
    """The step's, from 1."""
    sums: Values = field(default_factory=dict)
    outputs: Values = field(default_factory=dict)
    probabilities: Values = field(default_factory=dict)
    loss: Number = 0
    deltas: Values = field(default_factory=dict)
    """The objective's derivative by each unit's sum."""
    gradients: Weights = field(default_factory=dict)
    inputs: Values = field(default_factory=dict)
    """The objective's derivative by each input."""
    weights: Weights = field(default_factory=dict)
    """After the step."""

    def signal(self, source: str) -> Number:
        """What a weight from this source is multiplied by."""
        return 1 if source == BIAS else self.given[source] if source in self.given else self.outputs[source]


def work_of_a_pass(network: Network) -> int:
    """In nodes of the work limit."""
    return 2 * network.size + 4 * len(network.weights) + len(network.inputs) // 4


def forward(network: Network, given: Mapping[str, Number], objective: Objective | None = None) -> Trace:
    trace = Trace(network, given)
    for unit, weights in network.weights.items():
        trace.sums[unit] = sum_of_products((weight, trace.signal(source)) for source, weight in weights.items())
        trace.outputs[unit] = activate(network.activations[unit], trace.sums[unit])
    if objective:
        trace.probabilities = objective.probabilities(trace.outputs)
        trace.loss = objective.value(trace.outputs, trace.probabilities)
    return trace


def backward(network: Network, given: Mapping[str, Number], objective: Objective) -> Trace:
    """Both passes. δ = slope · Σ w · δ, over the units that a unit feeds, and each gradient is δ · its source."""
    trace = forward(network, given, objective)
    direct = objective.slopes(trace.outputs, trace.probabilities)

    def sent_back(name: str) -> Number:
        terms = [(network.weights[later][name], trace.deltas[later]) for later in network.feeds[name]]
        return sum_of_products([(direct.get(name, 0),), *terms])

    for unit in reversed(network.units):
        own_slope = slope(network.activations[unit], trace.sums[unit], trace.outputs[unit])
        trace.deltas[unit] = sum_of_products([(own_slope, sent_back(unit))])
    trace.gradients = {
        unit: {source: sum_of_products([(trace.deltas[unit], trace.signal(source))]) for source in weights}
        for unit, weights in network.weights.items()
    }
    if objective.sort == "output":
        trace.inputs = {name: sent_back(name) for name in network.inputs}
    return trace


def descend(network: Network, given: Mapping[str, Number], objective: Objective, rate: Number) -> Iterator[Trace]:
    """Steps of gradient descent on one example, without end."""
    for number in count(1):
        trace = replace(backward(network, given, objective), number=number)
        trace.weights = {
            unit: {source: sum_of_products([(w,), (-rate, trace.gradients[unit][source])]) for source, w in row.items()}
            for unit, row in network.weights.items()
        }
        yield trace
        network = replace(network, weights=trace.weights)


def binary_rows(network: Network) -> Iterator[dict[str, int]]:
    """Inputs of 0 and 1, from all 0, with the last input changing fastest."""
    return (dict(zip(network.inputs, row, strict=True)) for row in product((0, 1), repeat=len(network.inputs)))
