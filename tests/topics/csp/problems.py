"""Well-known problems, and seeded random ones."""

import random
from dataclasses import dataclass
from itertools import combinations, product


def csp(variables, *constraints, **keys):
    return {"kind": "csp", "variables": variables, "constraints": list(constraints)} | keys


def queens(size):
    names = [f"Q{i}" for i in range(1, size + 1)]
    pairs = {"i": f"range(1, {size + 1})", "j": f"range(i + 1, {size + 1})"}
    diagonals = {"for": pairs, "holds": "abs(Q{i} - Q{j}) != j - i"}
    return csp(names, {"different": names}, diagonals, domain=f"range(1, {size + 1})")


def equation(*words):
    """The last word is the sum of the others."""
    numbers = [" + ".join(f"{10**place} * {letter}" for place, letter in enumerate(word[::-1])) for word in words]
    return f"{' + '.join(numbers[:-1])} == {numbers[-1]}"


def cryptarithm(*words):
    letters = list(dict.fromkeys("".join(words)))
    firsts = [f"{letter} != 0" for letter in dict.fromkeys(word[0] for word in words)]
    return csp(letters, {"different": letters}, *firsts, equation(*words), domain="range(10)")


def sudoku(height, width):
    side = height * width
    rows = [[f"{letter}{column}" for column in range(1, side + 1)] for letter in "ABCDEFGHI"[:side]]
    corners = product(range(0, side, height), range(0, side, width))
    boxes = [[name for row in rows[i : i + height] for name in row[j : j + width]] for i, j in corners]
    units = [{"different": list(unit)} for unit in (*rows, *zip(*rows, strict=True), *boxes)]
    return csp([name for row in rows for name in row], *units, domain=f"range(1, {side + 1})")


SHAPES = {
    1: ["{0} != {k}", "{0} > {k} - 3"],
    2: ["{0} < {1}", "{0} != {1}", "{0} + {1} != {k}", "{0} - 2 * {1} <= {k}", "{0} * {1} >= {k}", "{0} == {1} + 1"],
    3: ["{0} + {1} == {2}", "{0} * {1} != {2}", "{0} <= {1} + {k} - {2}", "3 * {0} - 2 * {1} > -{2}"],
    4: ["{0} + {1} >= {2} + {3}", "{0} * {1} + {2} != {3} + {k}", "2 * ({0} - {1}) == {2} - {3}"],
}


@dataclass
class Random:
    """Its constraints are Python too, and z3 can build them."""

    domains: dict
    tests: list
    """Each as its variables and its text."""
    spec: dict
    assign: dict

    @classmethod
    def seeded(cls, seed):
        dice = random.Random(seed)
        names = dice.sample("abcdefg", dice.randint(4, 6))
        domains = {name: dice.sample(range(-1, 5), dice.randint(2, 4)) for name in names}
        tests = []
        typed = []
        for _ in range(dice.randint(2, 6)):
            chosen = dice.sample(names, dice.choice([1, 2, 2, 2, 2, 3, 3, 4]))
            if len(chosen) > 1 and dice.random() < 0.2:
                typed.append({"different": chosen})
                tests += [({x, y}, f"{x} != {y}") for x, y in combinations(chosen, 2)]
            else:
                typed.append(dice.choice(SHAPES[len(chosen)]).format(*chosen, k=dice.randint(0, 3)))
                tests.append((set(chosen), typed[-1]))
        assign = {name: dice.choice(domains[name]) for name in dice.sample(names, dice.choice([0, 0, 1, 2]))}
        return cls(domains, tests, csp(domains, *typed), assign)
