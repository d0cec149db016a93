def model(stay, **keys):
    return {
        "kind": "hmm",
        "initial": {"up": 0.4, "down": 0.6},
        "transition": {"up": {"up": stay / 8, "down": 1 - stay / 8}, "down": {"up": 0.25, "down": 0.75}},
        "emission": {"up": {"x": 0.9, "y": 0.1}, "down": {"x": 0.3, "y": 0.7}},
        "observations": ["x", "y", "x"],
    } | keys


CHAIN = {"emission": None, "observations": None}
PARTICLES = {"ask": "particles", "start": ["up", "down"], "random": [n * 37 % 100 / 100 for n in range(1, 13)]}

TWINS = [
    ({"ask": "filter", "predict": 2}, model(7), model(1)),
    ({"ask": "filter", "marks": {"beliefs": 1, "likelihood": 1}}, model(7, initial_at=1), model(1, initial_at=1)),
    ({"ask": "filter", "predict": 3}, model(7, **CHAIN), model(1, **CHAIN)),
    ({"ask": "smooth"}, model(7), model(1)),
    ({"ask": "viterbi"}, model(7), model(1)),
    ({"ask": "stationary"}, model(7), model(1)),
    (PARTICLES, model(7), model(1)),
    (PARTICLES, model(7, initial_at=1), model(1, initial_at=1)),
    ({"ask": "sequence", "states": ["up", "up", "down"], "observed": True}, model(7), model(1)),
]
