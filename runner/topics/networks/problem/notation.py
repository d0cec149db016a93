"""The symbols of a network's numbers. A number is named by its path in a step, such as `("sums", "A")`."""

from renderers.maths import Math, maths, ratio
from runner.topics.networks.algorithms.network import BIAS
from runner.topics.networks.algorithms.objective import Objective

_LETTERS = {"sums": "z", "outputs": "o", "probabilities": "p", "deltas": "δ", "target": "t"}
FUNCTION_NAMES = {"sigmoid": "σ", "relu": "ReLU", "tanh": "tanh", "step": "step"}


def symbol(key: str, unit: str) -> Math:
    """z, o, p, δ or t, with the unit's name below."""
    return maths(_LETTERS[key] + "_{}", unit)


def input_symbol(name: str) -> Math:
    """An input goes by its name, unless that could be read as a number."""
    return maths("{}" if name[0].isalpha() else "x_{}", name)


def weight_symbol(unit: str, source: str) -> Math:
    return maths("b_{}", unit) if source == BIAS else maths("w_{{} → {}}", source, unit)


def objective_symbol(objective: Objective) -> Math:
    return symbol("outputs", next(iter(objective.target))) if objective.sort == "output" else maths("L")


def partial(top: Math, bottom: Math) -> Math:
    return ratio(maths("∂{}", top), maths("∂{}", bottom))


def derivative_of(objective: Objective, by: Math) -> Math:
    """`∂L / ∂w`, for a heading or a label."""
    return maths("∂{} / ∂{}", objective_symbol(objective), by)


def activated(activation: str, z: Math, prime: bool = False) -> Math:
    """`σ(z)`, or with `prime` its derivative."""
    if activation == "linear":
        return z
    name = maths("σ") if activation == "sigmoid" else FUNCTION_NAMES[activation]
    return maths("{}′({})" if prime else "{}({})", name, z)
