"""A network as it is set: with all its weights, or as a shape alone."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from renderers.document import Block, Figure, Table, Text
from renderers.frozen import frozen
from renderers.maths import Math, chain, maths
from renderers.pictures.network import Layers
from runner.basics.numbers import Number, magnitude
from runner.exercise.kind import Problem
from runner.exercise.numerals import Numerals
from runner.exercise.prose import line, say, series
from runner.topics.networks.algorithms.network import BIAS, Network
from runner.topics.networks.algorithms.objective import Objective
from runner.topics.networks.problem.drawing import fits_a_figure, picture
from runner.topics.networks.problem.notation import activated, input_symbol, symbol

_MOST_LAYERS_DRAWN = 8
_LOSSES = {
    "squared": maths("L = {} Σ (t − o)^2", Fraction(1, 2)),
    "cross_entropy": maths("L = −(t · ln(o) + (1 − t) · ln(1 − o))"),
    "softmax": maths("L = −Σ t · ln(p)"),
}


@frozen
class Shape(Problem):
    layers: Sequence[int]
    """The inputs first."""
    bias: bool

    def givens(self) -> list[Text]:
        template = "From the inputs on, a network has fully connected layers of the sizes {sizes}."
        biases = say("Every unit after the inputs has a bias.") if self.bias else say("No unit has a bias.")
        return [say(template, sizes=series(map(str, self.layers))), biases]

    def exhibits(self) -> list[Block]:
        if len(self.layers) > _MOST_LAYERS_DRAWN:
            return []
        alt = line("Fully connected layers of sizes {sizes}.", sizes=series(map(str, self.layers)))
        return [Figure(Layers(self.layers), say("The layers, from the inputs on, each under its size."), alt)]


@frozen
class Wired(Problem):
    network: Network
    given: Mapping[str, Number]
    """The value of each input. It is empty if they have only names."""
    objective: Objective | None
    """The loss, if there is a target."""
    numerals: Numerals

    @property
    def is_irrational(self) -> bool:
        """Whether its numbers come from exp or log."""
        has_logarithm = self.objective is not None and self.objective.sort != "squared"
        return has_logarithm or not {"sigmoid", "tanh"}.isdisjoint(self.network.activations.values())

    def givens(self) -> list[Text]:
        template = "Each unit of the network has a weighted sum {sum} and an output {output}, as in the table."
        givens: list[Text] = [say(template, sum=maths("z"), output=maths("o")), *self._activations()]
        if self.given:
            values = self._values({input_symbol(name): value for name, value in self.given.items()})
            many = len(self.given) > 1
            givens.append(say("The inputs are {values}." if many else "The input is {values}.", values=values))
        else:
            names = series(map(input_symbol, self.network.inputs), most=None)
            givens.append(say("The inputs are {values}.", values=names))
        return givens + (self._loss(self.objective) if self.objective else [])

    def exhibits(self) -> list[Block]:
        rows: list[list[Text]] = [
            [
                unit,
                maths("{} = {}", symbol("sums", unit), self._sum(unit)),
                maths("{} = {}", symbol("outputs", unit), activated(activation, symbol("sums", unit))),
            ]
            for unit, activation in self.network.activations.items()
        ]
        table = Table([say("Unit"), say("Weighted sum"), say("Output")], rows)
        if not fits_a_figure(self.network):
            return [table]
        alt = line("The network, with an arrow for each weight in the table.")
        caption = say("The network. Each arrow has its weight.")
        return [Figure(picture(self.network, self.numerals, {}), caption, alt), table]

    def _activations(self) -> list[Text]:
        used = set(self.network.activations.values())
        z = maths("z")
        formulas = {"sigmoid": maths("1 / (1 + e^{−z})"), "relu": maths("max(0, z)")}
        defined = [maths("{} = {}", activated(name, z), formula) for name, formula in formulas.items() if name in used]
        said: list[Text] = [say("Here {definitions}.", definitions=series(defined))] if defined else []
        if "step" in used:
            template = "The function {step} is 1 if {condition}, and otherwise 0."
            said.append(say(template, step=activated("step", z), condition=maths("z ≥ 0")))
        return said

    def _loss(self, objective: Objective) -> list[Text]:
        values = self._values({symbol("target", unit): value for unit, value in objective.target.items()})
        loss = _LOSSES[objective.sort]
        if len(objective.target) == 1:
            loss = maths("L = {}(t − o)^2", Fraction(1, 2)) if objective.sort == "squared" else loss
            return [say("The target is {values}, and the loss is {loss}.", values=values, loss=loss)]
        template = "The targets are {values}, and the loss is {loss}, summed over those units."
        said: list[Text] = [say(template, values=values, loss=loss)]
        if objective.sort == "softmax":
            softmax = maths("p_j = exp(o_j) / Σ_k exp(o_k)")
            said.append(say("It takes the softmax of their outputs, {softmax}.", softmax=softmax))
        return said

    def _values(self, values: Mapping[Math, Number]) -> Text:
        return series((maths("{} = {}", name, self.numerals.exact(value)) for name, value in values.items()), most=None)

    def _sum(self, unit: str) -> Math:
        """`3 · G − 2 · o_A + 0.1`"""
        template = ""
        terms: list[Math] = []
        for source, weight in self.network.weights[unit].items():
            template += "−{}" if weight < 0 else "+{}" if terms else "{}"
            signal = symbol("outputs", source) if source in self.network.weights else input_symbol(source)
            terms.append(chain("·", [self.numerals.exact(magnitude(weight)), *[signal] * (source != BIAS)]))
        return maths(template, *terms)
