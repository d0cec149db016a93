"""Probabilities and their splits into cases, against listing every outcome."""

import random
from fractions import Fraction
from itertools import pairwise, permutations, product
from math import prod

import pytest

import runner
from runner.topics.counting.algorithms.cases import split
from runner.topics.counting.parsing.dependence import logic
from tests.helpers import answer, answers, exact, spec_text

COLOURS = ["red", "white", "blue", "green", "black"]


def random_event(dice, depth=2):
    """An expression that is also Python."""
    peg, other = dice.sample(["peg1", "peg2", "peg3"], 2)
    a, b = dice.sample(COLOURS, 2)
    if not depth or dice.random() < 0.25:
        simple = [f"{peg} == {a}", f"{peg} != {a}", f"{peg} in [{a}, {b}]", f"{peg} == {other}", f"{a} in code"]
        return dice.choice([*simple, f"count({a}) == {dice.randint(0, 2)}", f"in_a_row({a}, {b})"])
    first, second = random_event(dice, depth - 1), random_event(dice, depth - 1)
    return dice.choice([f"({first} and {second})", f"({first} or {second})", f"(not {first})"])


def happens(event, code):
    names = {name: name for name in COLOURS} | {f"peg{i}": peg for i, peg in enumerate(code, 1)}
    return eval(event, names | {"code": code, "count": code.count, "in_a_row": lambda *run: run in pairwise(code)})


@pytest.mark.parametrize("seed", range(80))
def test_random_events_of_a_code(seed):
    dice, repeats = random.Random(seed), bool(seed % 2)
    events = {"A": random_event(dice), "B": random_event(dice)}
    problem = {"kind": "code", "colors": COLOURS, "pegs": 3, "repeats": repeats, "events": events}
    codes = list(product(COLOURS, repeat=3) if repeats else permutations(COLOURS, 3))
    a, b = ({code for code in codes if happens(event, code)} for event in events.values())
    expected = {"A": a, "A and B": a & b, "A or not B": a | (set(codes) - b)}
    expected = {text: Fraction(len(inside), len(codes)) for text, inside in expected.items()}
    expected["A | B"] = Fraction(len(a & b), len(b)) if b else None
    meant = list(events.values())
    found, tested = answers(problem, {"ask": "probability", "of": list(expected)}, {"ask": "independence"}, meant=meant)
    assert {text: exact(p) for text, p in found["p"].items()} == expected
    assert tested["mutual"] == (len(a & b) * len(codes) == len(a) * len(b))

    space = runner.loads(spec_text(problem, {"ask": "independence"}, meant=meant)).problem
    if (cases := split(space.draws, logic(space.events["A"], COLOURS))) is not None:
        members = [[code for code in codes if all(map(frozenset.__contains__, case, code))] for case, _ in cases]
        assert sorted(code for group in members for code in group) == sorted(a)
        assert [len(group) for group in members] == [prod(factors) for _, factors in cases]


@pytest.mark.parametrize("replace", [False, True])
def test_an_urn(replace):
    draws = [{"names": ["x", "y", "z"], "from": {"red": 3, "blue": 2, "green": 1}, "replace": replace}]
    problem = {"kind": "experiment", "draws": draws, "events": {"A": "x == red and z != blue", "B": "x == y"}}
    balls = ["red"] * 3 + ["blue"] * 2 + ["green"]
    hands = list(product(balls, repeat=3) if replace else permutations(balls, 3))
    both = sum(x == "red" and z != "blue" and x == y for x, y, z in hands)
    found = answer(problem, "probability", of="A | B")["p"]["A | B"]
    assert exact(found) == Fraction(both, sum(x == y for x, y, _ in hands))


def test_events_can_be_independent_in_pairs_but_not_mutually():
    draws = [{"names": ["x", "y"], "from": ["H", "T"], "replace": True}]
    problem = {"kind": "experiment", "draws": draws, "events": {"A": "x == H", "B": "y == H", "C": "x == y"}}
    found = answer(problem, "independence")
    assert (found["pairs"], found["mutual"]) == ({"A, B": True, "A, C": True, "B, C": True}, False)


def test_a_million_outcomes():
    problem = {"kind": "code", "colors": list("abcdefghij"), "pegs": 6, "repeats": True, "events": {"A": "a in code"}}
    assert exact(answer(problem, "probability", of="A")["p"]["A"]) == 1 - Fraction(9, 10) ** 6
