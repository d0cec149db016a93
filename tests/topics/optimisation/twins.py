def hill(top):
    return {"kind": "function", "variables": {"x": "-1..2", "y": "0..3"}, "maximise": f"20 - (x - {top})**2 - y"}


def towns(far):
    distances = [["A", "B", far], ["A", "C", 3], ["A", "D", 2], ["B", "C", 5], ["B", "D", 6], ["C", "D", 8]]
    return {"kind": "tour", "distances": distances}


ANNEAL = {"start": [1, 1], "proposals": [[1, 2], [0, 2], [0, 1]], "temperatures": [2, 1, 1], "random": [0.5, 0.4, 0.9]}
EVOLVE = {"population": ["0010", "1101", "0111"], "parents": [[1, 3]], "cuts": [2], "mutations": [[2, 1]]}

TWINS = [
    ({"ask": "climb", "start": {"x": 1, "y": 2}}, hill(1), hill(-1)),
    ({"ask": "climb", "start": ["A", "B", "C", "D"]}, towns(1), towns(20)),
    ({"ask": "anneal", **ANNEAL}, hill(1), hill(-1)),
    ({"ask": "evolve", **EVOLVE}, hill(1), hill(-1)),
    ({"ask": "ants", "start": "A", "beta": 2, "evaporation": 0.5}, towns(1), towns(20)),
]
