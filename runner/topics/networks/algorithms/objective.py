"""What a backward pass differentiates: a loss, or one unit's output."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from runner.basics.numbers import Number, logarithm
from runner.topics.networks.algorithms.arithmetic import decay, derived, sum_of_products
from runner.topics.networks.algorithms.network import Network

Values = dict[str, Number]


class NoLoss(ArithmeticError):
    """The cross-entropy needs the logarithm of 0 or less. The arguments are the unit and its probability."""


@dataclass(frozen=True)
class Objective:
    sort: Literal["squared", "cross_entropy", "softmax", "output"]
    """`cross_entropy` is that of one output, and `softmax` that of several."""
    target: Mapping[str, Number]
    """For `output`, it only names the unit."""

    def probabilities(self, outputs: Values) -> Values:
        """The softmax of the outputs, if the loss has one."""
        if self.sort != "softmax":
            return {}
        scores = {unit: outputs[unit] for unit in self.target}
        top = max(scores.values())
        powers = {unit: decay(top - score) for unit, score in scores.items()}
        whole = derived(sum(powers.values()), *powers.values(), *scores.values())
        return {unit: derived(Fraction(power, whole), whole) for unit, power in powers.items()}

    def value(self, outputs: Values, probabilities: Values) -> Number:
        if self.sort == "output":
            return outputs[next(iter(self.target))]
        if self.sort == "squared":
            return sum_of_products((Fraction(1, 2), gap, gap) for gap in self.slopes(outputs, {}).values())
        terms = []
        for unit, t in self.target.items():
            p = (probabilities or outputs)[unit]
            for share, chance in [(t, p)] if probabilities else [(t, p), (1 - t, 1 - p)]:
                if chance < 0 or (share and not chance):
                    raise NoLoss(unit, p)
                terms += [(-share, derived(log := logarithm(chance), log, p))] if share else []
        return sum_of_products(terms)

    def slopes(self, outputs: Values, probabilities: Values) -> Values:
        """Its derivative by each output that it reads directly."""
        slopes: Values = {}
        for unit, t in self.target.items():
            p = (probabilities or outputs)[unit]
            if self.sort == "cross_entropy":
                slopes[unit] = derived((Fraction(1 - t, 1 - p) if t < 1 else 0) - (Fraction(t, p) if t else 0), p)
            else:
                slopes[unit] = 1 if self.sort == "output" else derived(p - t, p)
        return slopes

    def cancels_slope(self, network: Network, unit: str) -> bool:
        """Whether the unit's δ is simply o − t, as for a last sigmoid under the cross-entropy."""
        is_last_sigmoid = network.activations[unit] == "sigmoid" and not network.feeds[unit]
        return self.sort == "cross_entropy" and unit in self.target and is_last_sigmoid
