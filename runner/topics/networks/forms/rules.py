"""How each number of a step follows from those before it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache

from renderers.frozen import frozen
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Rule, by_sign, exp, largest, log, summed
from runner.topics.networks.algorithms.network import BIAS, Network
from runner.topics.networks.algorithms.objective import Objective


def activation_rule(activation: str, z: Rule) -> Rule:
    match activation:
        case "sigmoid":
            return 1 / (1 + exp(-z))
        case "tanh":
            return 1 - 2 / (1 + exp(2 * z))
        case "relu":
            return largest(0, z)
        case "step":
            return by_sign(z, 0, 1, 1)
    return z


@frozen
class StepRules:
    network: Network
    read: Callable[..., Rule]
    """Gives a number of this step by its path, as in `read("sums", "A")`."""
    weight: Callable[[str, str], Operand]
    """Before the step, by unit and source."""
    signal: Callable[[str], Operand]
    """The value of an input or a unit."""

    def weighted_sum(self, unit: str) -> Rule:
        return summed(self._times(self.weight(unit, source), source) for source in self.network.weights[unit])

    def output(self, unit: str) -> Rule:
        return activation_rule(self.network.activations[unit], self.read("sums", unit))

    def probability(self, unit: str, objective: Objective) -> Rule:
        return exp(self.read("outputs", unit)) / summed(exp(self.read("outputs", each)) for each in objective.target)

    def loss(self, objective: Objective) -> Rule:
        target = objective.target.items()
        if objective.sort == "squared":
            return Fraction(1, 2) * summed((t - self.read("outputs", unit)) ** 2 for unit, t in target)
        if objective.sort == "softmax":
            return -summed(t * log(self.read("probabilities", unit)) for unit, t in target if t)
        ((unit, t),) = target
        o = self.read("outputs", unit)
        return -summed(share * log(chance) for share, chance in [(t, o), (1 - t, 1 - o)] if share)

    def delta(self, unit: str, objective: Objective) -> Rule:
        z, o = self.read("sums", unit), self.read("outputs", unit)
        if objective.cancels_slope(self.network, unit):
            return o - objective.target[unit]
        direct = [self._direct(unit, objective)] if unit in objective.target else []
        arriving = summed([*direct, *self.sent_back(unit)])
        match self.network.activations[unit]:
            case "sigmoid":
                return arriving * o * (1 - o)
            case "tanh":
                return arriving * (1 - o**2)
            case "relu":
                return by_sign(z, 0, 0, arriving)
            case "step":
                return summed([])
        return arriving

    def sent_back(self, name: str) -> list[Rule]:
        return [self.weight(later, name) * self.read("deltas", later) for later in self.network.feeds[name]]

    def gradient(self, unit: str, source: str) -> Operand:
        return self._times(self.read("deltas", unit), source)

    def _times(self, factor: Operand, source: str) -> Operand:
        return factor if source == BIAS else Rule("product", (factor, self.signal(source)))

    def _direct(self, unit: str, objective: Objective) -> Operand:
        t = objective.target[unit]
        p = self.read("probabilities" if objective.sort == "softmax" else "outputs", unit)
        if objective.sort == "cross_entropy":
            return summed(share / chance for share, chance in [(1 - t, 1 - p), (-t, p)] if share)
        return 1 if objective.sort == "output" else p - t


def whole_step(
    network: Network, given: Mapping[str, Number], objective: Objective, weight: Callable[[str, str], Operand]
) -> StepRules:
    """The rules of a step that has no blanks for its working, so that each number rests on the weights alone."""

    @cache
    def read(key: str, unit: str) -> Rule:
        if key in ("sums", "outputs"):
            return rules.weighted_sum(unit) if key == "sums" else rules.output(unit)
        return rules.delta(unit, objective) if key == "deltas" else rules.probability(unit, objective)

    rules: StepRules = StepRules(
        network, read, weight, lambda name: given[name] if name in given else read("outputs", name)
    )
    return rules
