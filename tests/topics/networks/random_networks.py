"""Seeded random networks, with a plain forward pass in floats to check them by."""

import math
import random

ACTIVATIONS = {
    "sigmoid": lambda z: 1 / (1 + math.exp(-z)),
    "tanh": math.tanh,
    "relu": lambda z: max(z, 0),
    "linear": lambda z: z,
    "step": lambda z: float(z >= 0),
}


def random_network(seed, loss="squared"):
    """Any wiring, with the units listed in any order. A target may be a unit that feeds others."""
    chance = random.Random(seed)

    def number():
        return chance.choice([-1, 1]) * chance.randint(101, 1499) / 1000

    inputs = {f"x{i}": number() for i in range(chance.randint(1, 3))}
    units = {}
    for name in "ABCDE"[: chance.randint(2, 5)]:
        earlier = [*inputs, *units]
        sources = chance.sample(earlier, chance.randint(1, min(3, len(earlier))))
        activation = chance.choice([*ACTIVATIONS, "sigmoid", "tanh", "relu"])
        units[name] = {"weights": {source: number() for source in sources}, "activation": activation}
        units[name] |= {"bias": number()} if chance.random() < 0.6 else {}
    one, other = list(units)[-1], chance.choice(list(units)[:-1])
    if loss == "squared":
        target = {one: number(), other: number()} if seed % 2 else {one: number()}
    elif loss == "softmax":
        target = dict(zip([one, other], chance.choice([(1, 0), (0.25, 0.75)]), strict=True))
    else:
        judged = chance.choice([one, other])
        units[judged]["activation"] = "sigmoid"
        target = {judged: chance.choice([0, 1, 0.3])}
    units = dict(chance.sample(list(units.items()), len(units)))
    loss = "squared" if loss == "squared" else "cross_entropy"
    return {"kind": "network", "inputs": inputs, "units": units, "target": target, "loss": loss}


def weights_of(problem):
    units = problem["units"].items()
    return {name: unit["weights"] | ({"bias": unit["bias"]} if "bias" in unit else {}) for name, unit in units}


def output(problem, weights, name):
    if name not in weights:
        return problem["inputs"].get(name, 1)
    z = sum(weight * output(problem, weights, source) for source, weight in weights[name].items())
    return ACTIVATIONS[problem["units"][name]["activation"]](z)


def loss_of(problem, weights):
    pairs = [(t, output(problem, weights, name)) for name, t in problem["target"].items()]
    if problem["loss"] == "squared":
        return sum((t - o) ** 2 for t, o in pairs) / 2
    if len(pairs) == 1:
        return -sum(t * math.log(o) + (1 - t) * math.log(1 - o) for t, o in pairs)
    return -sum(t * math.log(math.exp(o) / sum(math.exp(each) for _, each in pairs)) for t, o in pairs)


def finite_differences(function, weights, h=1e-6):
    def moved(unit, source, by):
        return function(weights | {unit: weights[unit] | {source: weights[unit][source] + by}})

    return {u: {s: (moved(u, s, h) - moved(u, s, -h)) / (2 * h) for s in row} for u, row in weights.items()}
