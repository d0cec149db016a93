"""Networks against finite differences, scikit-learn and closed forms; and what is refused."""

import math
from functools import partial
from itertools import product

import pytest

import runner
from runner.solutions.solution import exact_answers
from tests.helpers import answer, prose, refusal, spec_text, warnings_of
from tests.topics.networks.random_networks import finite_differences, loss_of, output, random_network, weights_of


def solved(problem, *questions):
    spec = runner.loads(spec_text(problem, *questions, meant=list(problem["units"])))
    return list(exact_answers(runner.solve(spec)).values())


def flat(weights):
    return {(unit, source): float(value) for unit, row in weights.items() for source, value in row.items()}


def near(weights):
    return pytest.approx(flat(weights), rel=1e-5, abs=1e-7)


@pytest.mark.parametrize("loss", ["squared", "cross_entropy", "softmax"])
def test_backprop_agrees_with_finite_differences(loss):
    for seed in range(25):
        problem = random_network(seed, loss)
        passed, trained = solved(problem, {"ask": "forward"}, {"ask": "backprop", "rate": 0.05, "steps": 3})
        weights, cost = weights_of(problem), partial(loss_of, problem)
        outputs = {unit: float(value) for unit, value in passed["outputs"].items()}
        assert outputs == pytest.approx({unit: output(problem, weights, unit) for unit in weights})
        assert float(trained["loss"]) == pytest.approx(cost(weights))
        assert flat(trained["gradients"]) == near(finite_differences(cost, weights))
        for _ in range(3):
            slopes = finite_differences(cost, weights)
            weights = {u: {s: w - 0.05 * slopes[u][s] for s, w in row.items()} for u, row in weights.items()}
        assert flat(trained["weights"]) == near(weights)
        assert float(trained["loss_after"]) == pytest.approx(cost(weights), rel=1e-5)


def test_derivatives_and_truth_tables_agree_with_a_plain_pass():
    for seed in range(25):
        problem = random_network(seed)
        weights, unit = weights_of(problem), next(iter(problem["units"]))
        found, table = solved(problem, {"ask": "derivative", "of": unit}, {"ask": "truth_table", "of": unit})

        def at(inputs, problem=problem, weights=weights, unit=unit):
            return output(problem | inputs, weights, unit)

        assert flat(found["gradients"]) == near(finite_differences(partial(output, problem, name=unit), weights))
        assert flat({"inputs": found["inputs"]}) == near(finite_differences(at, {"inputs": problem["inputs"]}))
        rows = product((0, 1), repeat=len(problem["inputs"]))
        expected = [at({"inputs": dict(zip(problem["inputs"], row, strict=True))}) for row in rows]
        assert [*map(float, table["outputs"])] == pytest.approx(expected)


@pytest.mark.slow
@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu"])
@pytest.mark.parametrize(("last", "target"), [("linear", [0.5]), ("sigmoid", [1]), ("linear", [0, 0, 1])])
def test_training_agrees_with_scikit_learn(activation, last, target):
    import numpy as np
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    is_regression = target == [0.5]
    settings = {"solver": "sgd", "alpha": 0, "momentum": 0, "learning_rate_init": 0.3, "random_state": 1}
    peer = (MLPRegressor if is_regression else MLPClassifier)(
        hidden_layer_sizes=(3, 2), activation=activation.replace("sigmoid", "logistic"), **settings
    )
    example = ([[0.7, -1.2]], target if len(target) == 1 else [2])
    peer.partial_fit(*example, **({} if is_regression else {"classes": np.arange(max(2, len(target)))}))
    names = [["x", "y"], ["A", "B", "C"], ["D", "E"], ["P", "Q", "R"][: len(target)]]

    def peer_units():
        return {
            name: {"weights": dict(zip(names[i], peer.coefs_[i][:, j].tolist(), strict=True))}
            | {"bias": float(peer.intercepts_[i][j]), "activation": last if i == 2 else activation}
            for i in range(3)
            for j, name in enumerate(names[i + 1])
        }

    problem = {"kind": "network", "inputs": {"x": 0.7, "y": -1.2}, "units": peer_units()}
    problem |= {"target": dict(zip(names[-1], target, strict=True))}
    problem |= {"loss": "squared" if is_regression else "cross_entropy"}
    trained, counted = solved(problem, {"ask": "backprop", "rate": 0.3, "steps": 5}, {"ask": "count"})
    for _ in range(5):
        peer.partial_fit(*example)
    assert flat(trained["weights"]) == near(weights_of({"units": peer_units()}))
    size = sum(each.size for each in peer.coefs_ + peer.intercepts_)
    shape = {"kind": "network", "layers": [*map(len, names)]}
    assert counted["parameters"] == answer(shape, "count")["parameters"] == size


def single(x, **unit):
    return {"kind": "network", "inputs": {"x": x}, "units": {"Y": {"weights": {"x": 1}} | unit}, "target": {"Y": 1}}


def test_rectifiers_are_exact_and_have_no_slope_at_0():
    assert answer(single("1/3", activation="relu"), "backprop", rate="1/2")["weights"] == {"Y": {"x": "10/9"}}
    assert answer(single(1, activation="relu", bias=-1), "derivative")["gradients"] == {"Y": {"x": 0, "bias": 0}}


@pytest.mark.parametrize("z", [-300, -40, 40, 300])
def test_a_saturated_unit_keeps_its_digits(z):
    (found,) = solved(single(z), {"ask": "derivative"})
    assert float(found["deltas"]["Y"]) == pytest.approx(math.exp(-abs(z)), rel=1e-9, abs=0)
    (found,) = solved(single(z, activation="tanh"), {"ask": "derivative"})
    assert float(found["deltas"]["Y"]) == pytest.approx(4 * math.exp(-2 * abs(z)), rel=1e-9, abs=0)


@pytest.mark.parametrize("x", range(1, 9))
def test_rounding_never_switches_a_step(x):
    """tanh x = 2σ(2x) − 1, so both sums are exactly 0, and both steps are on."""
    units = {"T": {"weights": {"x": 1}, "activation": "tanh"}, "S": {"weights": {"x": 2}}}
    units["U"] = {"weights": {"T": 1}, "activation": "linear"}
    units["Y"] = {"weights": {"U": 1, "S": -2}, "bias": 1, "activation": "step"}
    units["Z"] = {"weights": {"U": -1, "S": 2}, "bias": -1, "activation": "step"}
    outputs = answer({"kind": "network", "inputs": {"x": x}, "units": units}, "forward")["outputs"]
    assert outputs["Y"] == outputs["Z"] == 1


@pytest.mark.parametrize(("bias", "sign", "gate"), [(-2, 1, "AND"), (-1, 1, "OR"), (1, -1, "NAND"), (0, -1, "NOR")])
def test_a_gate_is_named(bias, sign, gate):
    units = {"Y": {"weights": {"p": sign, "q": sign}, "bias": bias, "activation": "step"}}
    assert f"the {gate} of" in prose({"kind": "network", "inputs": ["p", "q"], "units": units}, "truth_table")


SPEC = """\
title: T
problem:
  kind: network
  inputs: {x: 3}
  activation: linear
  units:
    A: {weights: {x: 1}}
    B: {weights: {A: 2}}
    C: {weights: {B: 1}}
  target: {C: 1}
questions:
  a: {ask: backprop}
"""


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("{x: 1}", "{x: 1, C: 1}", 8, "cycle, A → B → C → A"),
        ("{A: 2}", "{B: 2}", 8, "cycle, B → B"),
        ("{A: 2}", "{a: 2}", 8, "unknown source 'a'; did you mean 'A'"),
        ("{A: 2}", "{A: 2, bias: 1}", 8, "beside its weights"),
        ("{C: 1}", "{x: 1}", 10, "'x' is not a unit"),
        ("{x: 3}", "{x: 3, B: 1}", 8, "an input too"),
        ("{x: 3}", "[x, x]", 4, "twice"),
        ("{x: 3}", "[x]", 12, "a value for each input"),
        ("{x: 3}", "{x: 3, y: }", 4, "no value"),
        ("{x: 3}", "{x: 1e200}", 12, "overflows"),
        ("backprop", "backprop, steps: 50", 12, "overflows the limit of 1e100; lower 'rate'"),
        ("backprop", "backprop, steps: 1e9", 12, "take fewer steps"),
        ("backprop", "derivative, of: x", 12, "'x' is not a unit"),
        ("target: {C: 1}", "", 12, "needs a 'target'"),
        ("activation: linear", "layers: [2, 1]", 6, "only a shape"),
        ("activation: linear", "bias: false", 5, "goes with 'layers'"),
        ("{C: 1}", "{C: 1}\n  loss: cross_entropy", 13, "'C' gives 6"),
        ("{C: 1}", "{C: 2}\n  loss: cross_entropy", 10, "from 0 to 1"),
        ("{C: 1}", "{C: 1, B: 1}\n  loss: cross_entropy", 10, "add up to 1"),
        ("{C: 1}", "{B: 1}\n  loss: cross_entropy", 9, "'C' has no target"),
    ],
)
def test_a_fault_is_located(old, new, line, said):
    message = str(refusal(SPEC.replace(old, new)))
    assert said in message and f":{line}:" in message


def test_a_softmax_of_sigmoids_by_default_is_warned_of():
    text = SPEC.replace("{C: 1}", "{C: 1, B: 0}\n  loss: cross_entropy")
    assert warnings_of(text) == [] and "sigmoid" in warnings_of(text.replace("activation: linear", ""))[0]
