"""For each ask, two problems of one shape with different answers."""


def table(columns, *rows):
    return {"kind": "data", "target": "Label", "columns": [*columns, "Label"], "rows": rows}


def tree(low, high):
    below = {"if": "Size > 2", "then": low, "else": "mid"}
    return {"kind": "decision_tree", "target": "Label", "tree": {"if": "Size <= 9", "then": below, "else": high}}


POINTS = table("xy", [0, 0, "red"], [1, 3, "blue"], [4, 1, "red"], [5, 5, "blue"], [2, 2, "red"])
OTHER_POINTS = table("xy", [9, 1, "red"], [0, 0.5, "blue"], [2, 7, "blue"], [1, 1, "red"], [8, 8, "blue"])
WORDS = table(["Sky", "Wind"], ["sun", 1, "out"], ["fog", 2, "home"], ["sun", 3, "out"], ["fog", 5, "home"])
OTHER_WORDS = table(["Sky", "Wind"], ["sun", 1, "out"], ["fog", 2, "out"], ["sun", 3, "home"], ["fog", 1, "home"])
SWAPPED = tree("top", "top") | {"tree": {"if": "Size <= 3", "then": tree("top", "top")["tree"]["then"], "else": "top"}}
LINE, OTHER_LINE = table("x", [-1, 1], [2, 4], [3, 5.5]), table("x", [0, 7], [1, 2], [4, -1])
PLANE = table("xy", [0, 0, 1], [1, 3, 2], [4, 1, 6], [5, 5, 4])
OTHER_PLANE = table("xy", [9, 1, 0], [0, 1, 3], [2, 7, 3], [1, 1, 8])
APART = table("xy", [0, 0, "red"], [1, 3, "blue"], [4, 1, "red"], [5, 5, "blue"], [0, 4, "blue"])
TESTED, OTHER_TESTED = (
    {"kind": "confusion", "counts": {"cat": {"cat": 5, "dog": n}, "dog": {"cat": 1, "dog": 4}}} for n in (3, 0)
)

TWINS = [
    ({"ask": "regress", "ridge": 2, "values": {"x": 5, "y": 1}}, PLANE, OTHER_PLANE),
    ({"ask": "descend", "rate": 0.1, "steps": 3, "batch": 2}, LINE, OTHER_LINE),
    ({"ask": "descend", "model": "logistic", "positive": "red", "rate": 0.5, "steps": 2}, POINTS, OTHER_POINTS),
    ({"ask": "margin", "positive": "red"}, APART, OTHER_POINTS | {"rows": [*APART["rows"][:4], [1, 1, "blue"]]}),
    ({"ask": "boost", "positive": "red", "rounds": 2, "stumps": ["x > 1.5", "y < 1.5", "x < 3"]}, POINTS, OTHER_POINTS),
    ({"ask": "agglomerate", "linkage": "average", "clusters": 2}, PLANE, OTHER_PLANE),
    ({"ask": "metrics"}, TESTED, OTHER_TESTED),
    ({"ask": "rules"}, tree("top", "top"), SWAPPED),
    ({"ask": "rules"}, WORDS, OTHER_WORDS),
    ({"ask": "classify", "values": {"Size": 5}}, tree("top", "top"), SWAPPED),
    ({"ask": "classify", "values": {"Sky": "sun", "Wind": 3}}, WORDS, OTHER_WORDS),
    (
        {"ask": "classify", "csv": "seedlings-new.csv", "prompt": "Tray Height Night Hardened: yes, thrived, failed"},
        *(
            {"kind": "decision_tree", "target": "Outcome", "tree": {"if": test, "then": "failed", "else": "thrived"}}
            for test in ("Night < 4", "Night < 9")
        ),
    ),
    ({"ask": "learn_tree"}, WORDS, OTHER_WORDS),
    ({"ask": "learn_tree", "measure": "gini", "depth": 1}, POINTS, OTHER_POINTS),
    ({"ask": "naive_bayes", "values": {"Sky": "sun"}, "smoothing": 1}, WORDS, OTHER_WORDS),
    ({"ask": "naive_bayes", "values": {"Sky": "sun", "Wind": 2}}, WORDS, OTHER_WORDS),
    ({"ask": "nearest", "values": {"x": 1, "y": 2}, "k": 2}, POINTS, OTHER_POINTS),
    ({"ask": "nearest", "values": {"Sky": "fog", "Wind": 1}, "distance": "hamming"}, WORDS, OTHER_WORDS),
    ({"ask": "perceptron", "positive": "red"}, POINTS, OTHER_POINTS),
    ({"ask": "perceptron", "positive": "red", "passes": 1, "bias": False, "zero": "positive"}, POINTS, OTHER_POINTS),
    ({"ask": "perceptron", "positive": "red", "rule": "error", "rate": 0.5, "passes": 2}, POINTS, OTHER_POINTS),
    ({"ask": "k_means", "centres": [[0, 0], [1, 1], [50, 50]]}, POINTS, OTHER_POINTS),
    ({"ask": "k_means", "centres": [[0, 0], [1, 1]], "iterations": 1}, POINTS, OTHER_POINTS),
]
