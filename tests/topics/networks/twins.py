def wired(weight, **keys):
    units = {"H": {"weights": {"x": weight, "y": -1}, "bias": 1}, "K": {"weights": {"H": 2, "y": 1}, "bias": -1}}
    return {"kind": "network", "inputs": {"x": 1, "y": 2}, "units": units, "target": {"K": 1}} | keys


def softmax(weight):
    return wired(weight, activation="tanh", loss="cross_entropy", target={"H": 0, "K": 1})


TWINS = [
    ({"ask": "forward"}, softmax(1), softmax(2)),
    ({"ask": "backprop", "rate": 0.5, "steps": 2}, wired(1), wired(-2)),
    ({"ask": "derivative", "of": "K"}, wired(3, activation="relu"), wired(-1, activation="relu")),
    ({"ask": "truth_table"}, wired(2, activation="step"), wired(-2, activation="step")),
    ({"ask": "count"}, {"kind": "network", "layers": [3, 2, 1]}, {"kind": "network", "layers": [4, 2, 1]}),
]
