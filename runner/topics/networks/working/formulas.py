"""The formulas of a step. Each is written once, and gives both its line in symbols and its line in numbers."""

from collections.abc import Sequence
from fractions import Fraction

from renderers.maths import Math, chain, maths, ratio, scripted
from runner.basics.numbers import Number
from runner.exercise.numerals import Numerals
from runner.exercise.shortening import MOST_TERMS, total
from runner.topics.networks.algorithms.arithmetic import slope
from runner.topics.networks.algorithms.network import BIAS
from runner.topics.networks.algorithms.objective import Objective
from runner.topics.networks.algorithms.passes import Trace
from runner.topics.networks.problem.notation import (
    activated,
    input_symbol,
    objective_symbol,
    partial,
    symbol,
    weight_symbol,
)


def added(terms: Sequence[Math]) -> Math:
    """`a + (−2) · b`. A negative number that starts a later term is put in brackets."""

    def bracketed(term: Math) -> Math:
        is_negative = term.tokens[0] == maths("−1").tokens[0]
        return maths("({}){}", Math(term.tokens[:2]), Math(term.tokens[2:])) if is_negative else term

    return total([*terms[:1], *map(bracketed, terms[1:])], MOST_TERMS // 2)


def as_factor(terms: Sequence[Math]) -> Math:
    """A sum, in brackets if it has several terms."""
    return maths("({})", added(terms)) if len(terms) > 1 else terms[0]


class InSymbols:
    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.network = trace.network

    def term(self, name: Math, value: Number, is_given: bool = False) -> Math:
        """How one number appears in a formula."""
        return name

    def weighted_sum(self, unit: str) -> Math:
        return added([self._times(self._weight(unit, source), source) for source in self.network.weights[unit]])

    def output(self, unit: str) -> Math:
        return activated(self.network.activations[unit], self._of("sums", unit))

    def probability(self, unit: str) -> Math:
        powers = {each: maths("exp({})", self._of("outputs", each)) for each in self.trace.probabilities}
        return ratio(powers[unit], added(list(powers.values())))

    def loss(self, objective: Objective) -> Math:
        if objective.sort == "squared":
            gaps = [maths("({} − {})^2", self._target(u, objective), self._of("outputs", u)) for u in objective.target]
            return maths("{} · {}", Fraction(1, 2), as_factor(gaps))
        terms = []
        for unit, wanted in objective.target.items():
            t, p = self._target(unit, objective), self._chance(unit)
            terms += [maths("{} · ln({})", t, p)] if wanted else []
            terms += [maths("(1 − {}) · ln(1 − {})", t, p)] if wanted < 1 and objective.sort != "softmax" else []
        return maths("−{}", as_factor(terms))

    def delta(self, unit: str, objective: Objective) -> Math:
        if objective.cancels_slope(self.network, unit):
            return maths("{} − {}", self._of("outputs", unit), self._target(unit, objective))
        if objective.sort == "output" and unit in objective.target:
            return self._slope(unit)
        direct = [self._direct(unit, objective)] if unit in objective.target else []
        return maths("{} · {}", as_factor([*direct, *self._sent_back(unit)]), self._slope(unit))

    def by_input(self, name: str) -> Math:
        return added(self._sent_back(name))

    def gradient(self, unit: str, source: str) -> Math:
        return maths("{} · {}", self._of("deltas", unit), 1 if source == BIAS else self._signal(source))

    def update(self, unit: str, source: str, rate: Number) -> Math:
        gradient = self.term(partial(maths("L"), weight_symbol(unit, source)), self.trace.gradients[unit][source])
        return maths("{} − {} · {}", self._weight(unit, source), self.term(maths("η"), rate, True), gradient)

    def _direct(self, unit: str, objective: Objective) -> Math:
        p, t = self._chance(unit), self._target(unit, objective)
        if objective.sort != "cross_entropy":
            return maths("({} − {})", p, t)
        if (wanted := objective.target[unit]) in (0, 1):
            return ratio(maths("−{}", t), p) if wanted else ratio(maths("1 − {}", t), maths("1 − {}", p))
        return ratio(maths("{} − {}", p, t), maths("{} · (1 − {})", p, p))

    def _slope(self, unit: str) -> Math:
        match activation := self.network.activations[unit]:
            case "sigmoid":
                return maths("{} · (1 − {})", self._of("outputs", unit), self._of("outputs", unit))
            case "tanh":
                return maths("(1 − {})", scripted(self._of("outputs", unit), above=2))
            case "linear":
                return maths("1")
        name = activated(activation, symbol("sums", unit), prime=True)
        return self.term(name, slope(activation, self.trace.sums[unit], self.trace.outputs[unit]))

    def _sent_back(self, name: str) -> list[Math]:
        later = [unit for unit in self.network.feeds[name] if unit in self.trace.deltas]
        return [maths("{} · {}", self._of("deltas", unit), self._weight(unit, name)) for unit in later]

    def _of(self, key: str, unit: str) -> Math:
        return self.term(symbol(key, unit), getattr(self.trace, key)[unit])

    def _chance(self, unit: str) -> Math:
        return self._of("probabilities" if self.trace.probabilities else "outputs", unit)

    def _target(self, unit: str, objective: Objective) -> Math:
        return self.term(symbol("target", unit), objective.target[unit], True)

    def _weight(self, unit: str, source: str) -> Math:
        return self.term(weight_symbol(unit, source), self.network.weights[unit][source], self.trace.number == 1)

    def _signal(self, source: str) -> Math:
        given = self.trace.given
        return self.term(input_symbol(source), given[source], True) if source in given else self._of("outputs", source)

    def _times(self, factor: Math, source: str) -> Math:
        return chain("·", [factor] if source == BIAS else [factor, self._signal(source)])


class InNumbers(InSymbols):
    """Make one for each formula, since it notes whether it has rounded a number."""

    def __init__(self, trace: Trace, numerals: Numerals) -> None:
        super().__init__(trace)
        self._numerals = numerals
        self.is_rounded = False

    def term(self, name: Math, value: Number, is_given: bool = False) -> Math:
        if is_given:
            return self._numerals.exact(value)
        self.is_rounded |= self._numerals.rounds(value)
        written = self._numerals.of(value)
        return maths("({})", written) if len(written.tokens) > 2 else written  # as 2.5 × 10⁻⁷


def chain_rule(objective: Objective, through: Math, by: Math) -> Math:
    """`∂L/∂z · ∂z/∂w`"""
    return maths("{} · {}", partial(objective_symbol(objective), through), partial(through, by))
