def csp(*constraints, names="ABC", domain=(1, 2, 3)):
    return {"kind": "csp", "variables": list(names), "domain": list(domain), "constraints": list(constraints)}


RISING = csp("A < B", "B < C")
FALLING = csp("A > B", "B > C")
HOPELESS = csp("A > B + 1", "B > C")
SUM = csp("A + B == C", "A != 1")
OTHER_SUM = csp("A + C == B", "A != 3")
MAP = csp({"different": ["A", "B", "C"]}, "C != D", names="ABCD", domain=["yellow", "green", "purple"])
OTHER_MAP = csp({"different": ["A", "B", "C"]}, "C == D", names="ABCD", domain=["yellow", "green", "purple"])
SQUARE = csp(*({"different": list(unit)} for unit in ["ABC", "DEF", "GHI", "ADG", "BEH", "CFI"]), names="ABCDEFGHI")
SIGNED = csp("A + B == 0", "B < C", domain=[-1, "1/2", 1, "-1/2"])
OTHER_SIGNED = csp("A - B == 0", "B < C", domain=[-1, "1/2", 1, "-1/2"])


def queens(size, first):
    names = [f"Q{i}" for i in range(size)]
    diagonals = {"for": {"i": f"range({size})", "j": "range(i)"}, "holds": "abs(Q{i} - Q{j}) != i - j"}
    return csp({"different": names}, diagonals, f"Q0 != {first}", names=names, domain=range(size))


TWINS = [
    ({"ask": "propagate"}, RISING, FALLING),
    ({"ask": "propagate", "requeue": "all"}, HOPELESS, RISING),
    ({"ask": "propagate", "fill_in": False}, SIGNED, OTHER_SIGNED),
    ({"ask": "propagate", "marks": {"domains": 1}}, HOPELESS, RISING),
    ({"ask": "propagate", "method": "forward", "assign": {"A": 2, "B": 1}}, SUM, OTHER_SUM),
    ({"ask": "backtrack"}, HOPELESS, FALLING),
    ({"ask": "backtrack", "fill_in": False}, SIGNED, OTHER_SIGNED),
    ({"ask": "backtrack", "inference": "forward", "select": "mrv", "values": "lcv"}, MAP, OTHER_MAP),
    ({"ask": "backtrack", "inference": "ac3", "select": ["degree", "mrv"]}, queens(4, 3), queens(4, 1)),
    ({"ask": "backtrack", "inference": "forward"}, SQUARE | {"assign": {"A": 1}}, SQUARE | {"assign": {"A": 2}}),
    ({"ask": "backtrack", "inference": "forward", "steps": 3}, SQUARE, SQUARE),
    ({"ask": "propagate", "queue": ["C -> B", ["B", "C"]]}, RISING, FALLING),
    ({"ask": "backtrack", "inference": "singleton", "first_pass": False, "assign": {"B": 2}}, RISING, FALLING),
    ({"ask": "count"}, RISING, HOPELESS),
]
