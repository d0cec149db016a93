def net(first, second):
    return {
        "kind": "bayes_net",
        "variables": {
            "A": {"p": first},
            "B": {"values": ["x", "y", "z"], "parents": ["A"], "p": {"true": [0.2, 0.3, 0.5], "false": second}},
            "C": {"parents": ["B"], "p": {"x": 0.9, "y": 0.5, "z": 0.1}},
            "D": {"parents": ["A"], "p": {"true": 0.6, "false": 0.3}},
        },
        "decision": {"name": "Do", "values": ["go", "stay"]},
        "utility": {
            "parents": ["Do", "A"],
            "values": {"go, true": 9, "go, false": -4, "stay, true": 0, "stay, false": 1},
        },
    }


def structure(parents):
    return {"kind": "bayes_net", "variables": {"A": {}, "B": {}, "C": {"parents": parents}}}


def table(*chances):
    rows = [["x", "x"], ["x", "y"], ["y", "x"], ["y", "y"]]
    return {"kind": "joint", "variables": ["A", "B"], "rows": [[*r, p] for r, p in zip(rows, chances, strict=True)]}


NETS = net(0.2, [0.6, 0.3, 0.1]), net(0.7, [0.1, 0.1, 0.8])
TABLES = table(0.1, 0.2, 0.3, 0.4), table(0.25, 0.25, 0.25, 0.25)
POSTERIOR = {"ask": "posterior", "of": "A", "given": {"C": "true"}}
SAMPLE = {"ask": "sample", "of": "A", "given": {"B": "z"}, "random": [0.5, 0.95, 0.3, 0.1, 0.65, 0.4, 0.15, 0.8, 0.7]}

TWINS = [
    ({"ask": "probability", "of": ["A | C", "B != x or D"]}, *NETS),
    (POSTERIOR, *NETS),
    (POSTERIOR | {"prune": True, "marks": {"tables": 1, "unnormalised": 1, "evidence": 1}}, *NETS),
    ({"ask": "posterior", "of": ["B", "D"], "order": ["C", "A"], "marks": {"tables": 1, "distribution": 1}}, *NETS),
    (POSTERIOR | {"method": "enumeration"}, *NETS),
    ({"ask": "posterior", "of": "A", "given": {"B": "x"}}, *TABLES),
    ({"ask": "independence", "of": ["A, B | C", "A, C"]}, structure(["A", "B"]), structure(["B"])),
    ({"ask": "independence", "of": "A, B"}, *TABLES),
    ({"ask": "count"}, structure(["A", "B"]), structure(["B"])),
    *((SAMPLE | {"method": method}, *NETS) for method in ("prior", "rejection", "weighting")),
    ({"ask": "decide", "given": {"D": "true"}, "observe": "B"}, *NETS),
]
