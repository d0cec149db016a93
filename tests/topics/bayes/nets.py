"""Seeded random nets, with their full joint tables worked out plainly."""

from fractions import Fraction
from itertools import pairwise, product
from math import prod

SMALL = {
    "kind": "bayes_net",
    "variables": {
        "X": {"p": "0.3"},
        "Y": {"values": ["sun", "rain", "fog"], "p": ["0.5", "0.5", 0]},
        "Z": {"parents": ["X"], "p": {"true": "0.9", "false": "0.2"}},
    },
}


def random_row(dice, count, zeros):
    cuts = sorted(dice.choices(range(11), k=count - 1) if zeros else dice.sample(range(1, 97), count - 1))
    whole = 10 if zeros else 97
    return [Fraction(high - low, whole) for low, high in pairwise([0, *cuts, whole])]


class RandomNet:
    def __init__(self, dice, count=5, zeros=True):
        names = [f"V{i}" for i in range(count)]
        self.values = {name: dice.choice([["true", "false"]] * 2 + [["a", "b", "c"]]) for name in names}
        self.parents = {name: dice.sample(names[:i], dice.randint(0, min(i, 3))) for i, name in enumerate(names)}
        self.rows = {
            name: {
                key: random_row(dice, len(self.values[name]), zeros) for key in self.combinations(self.parents[name])
            }
            for name in names
        }
        self.names = dice.sample(names, count)

    def combinations(self, names):
        return list(product(*(self.values[name] for name in names)))

    def spec(self):
        def table(name):
            rows = self.rows[name]
            return {", ".join(key): row for key, row in rows.items()} if self.parents[name] else rows[()]

        variables = {n: {"values": self.values[n], "parents": self.parents[n], "p": table(n)} for n in self.names}
        return {"kind": "bayes_net", "variables": variables}

    def entry(self, name, world):
        row = self.rows[name][tuple(world[parent] for parent in self.parents[name])]
        return row[self.values[name].index(world[name])]

    def worlds(self):
        worlds = [dict(zip(self.names, values, strict=True)) for values in self.combinations(self.names)]
        return [(world, prod(self.entry(name, world) for name in self.names)) for world in worlds]

    def as_table(self):
        return {"kind": "joint", "variables": self.names, "rows": [[*w.values(), p] for w, p in self.worlds()]}

    def evidence(self, dice, names):
        return {name: dice.choice(self.values[name]) for name in names}


def mass(worlds, given):
    return sum(chance for world, chance in worlds if given.items() <= world.items())
