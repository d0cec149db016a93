def machine(reward):
    states = {
        "new": {"rest": [["new", 1, 1]], "work": [["new", 0.5, reward], ["worn", 0.5, reward]]},
        "worn": {"rest": [["new", 1, 0]], "work": [["worn", 0.5, 2], ["scrap", 0.5, -1]]},
        "scrap": {},
    }
    return {"kind": "mdp", "discount": 0.8, "states": states}


def pond(prize, **keys):
    return {"kind": "gridworld", "map": f". . {prize}\nS # -1\n", "noise": 0.2, "discount": 0.9} | keys


def trips(reward):
    episodes = [[["A", "go", "B", 1], ["B", "go", "A", 0], ["A", "stop", "X", reward]], [["A", "go", "B", 3]]]
    return {"kind": "episodes", "discount": 0.5, "episodes": episodes}


PLANNING = [
    {"ask": "value_iteration", "iterations": 3},
    {"ask": "value_iteration", "iterations": 2, "updates": "in_place", "initial": 1, "marks": {"values": 1, "q": 1}},
    {"ask": "value_iteration", "iterations": 9, "marks": {"rounds": 1, "values": 1, "q": 1, "policy": 1}},
    {"ask": "policy_evaluation", "policy": "uniform"},
    {"ask": "policy_evaluation", "policy": "uniform", "iterations": 2, "updates": "in_place"},
    {"ask": "policy_iteration"},
    {"ask": "policy_iteration", "policy": "uniform", "marks": {"policies": 1, "values": 1}},
    {"ask": "best_policy"},
]
LEARNING = [
    {"ask": "learn", "algorithm": "direct", "visits": "first"},
    {"ask": "learn", "algorithm": "model"},
    {"ask": "learn", "algorithm": "sarsa", "rate": "1/n", "initial": {"A": {"stop": 3}, "B": 2}},
    {"ask": "learn", "algorithm": "td", "rate": 0.5, "initial": {"B": 2}},
    {"ask": "learn", "algorithm": "q_learning", "rate": 0.25, "marks": {"q": 1, "updates": 1}},
]
EACH_Q = {"ask": "value_iteration", "iterations": 2}

TWINS = [
    *((question, machine(4), machine(-1)) for question in PLANNING),
    *((question, pond(1), pond(-3)) for question in PLANNING),
    ({"ask": "best_policy"}, *(pond(prize, exits="entry", coordinates="xy", discount=1) for prize in (2, -2))),
    (
        {"ask": "policy_evaluation", "policy": {"new": {"rest": 0.3, "work": 0.7}, "worn": "uniform"}},
        machine(4),
        machine(-1),
    ),
    (EACH_Q | {"marks": {"q_rounds": 1, "policy": 1}}, machine(4), machine(-1)),
    (EACH_Q | {"updates": "in_place", "marks": {"q_rounds": 1, "rounds": 1}}, pond(1), pond(-3)),
    *((question, trips(4), trips(-2)) for question in LEARNING),
]
