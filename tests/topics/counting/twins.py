"""For each ask, two problems of one shape with different answers."""


def dice(**events):
    return {
        "kind": "experiment",
        "draws": [{"names": ["x", "y"], "from": [1, 2, 3, 4], "replace": True}],
        "events": events,
    }


def cards(event):
    draws = [{"names": ["x", "y"], "from": {"rank": [1, 2, 3], "suit": ["clubs", "hearts"]}, "replace": False}]
    return {"kind": "experiment", "draws": draws, "events": {"A": event}}


def urn(red, blue):
    draws = [{"names": "x", "from": {"red": red, "blue": blue}}, {"names": "y", "from": {"red": 0.25, "blue": 0.75}}]
    return {
        "kind": "experiment",
        "draws": draws,
        "events": {"A": "x == y if x in [red] else all(c != x for c in [x, y])"},
    }


def code(event):
    return {"kind": "code", "colors": ["red", "blue", "green"], "pegs": 2, "events": {"A": event}}


EVERY_FORM = ["A", "B", "not A", "A and B", "A or B", "A | B"]
ONE = {"ask": "probability", "of": "A"}

TWINS = [
    ({"ask": "probability", "of": EVERY_FORM}, dice(A="x > y", B="x > 1"), dice(A="x == y", B="x > 4")),
    (ONE, cards("count(hearts) == 1"), cards("rank(x) == rank(y)")),
    (ONE, urn(2, 3), urn(3, 2)),
    (ONE, code("white(red, blue) > black(red, blue)"), code("in_a_row(red, blue) or count(green) == 1")),
    ({"ask": "independence"}, dice(A="x > 2", B="y > 2"), dice(A="x > 2", B="x > y")),
    (
        {"ask": "independence"},
        dice(A="x > 2", B="y > 2", C="(x > 2) == (y > 2)"),
        dice(A="x > 2", B="y > 2", C="x % 2 == 0"),
    ),
]
