"""Slips in decision processes, hidden Markov models, Bayes nets and logic stop a spec, and sound specs pass."""

import json
import re
from itertools import product

import pytest

import runner
from tests.helpers import answer, refusal, spec_text, warnings_of
from tests.topics.bayes.nets import SMALL


def entails(query, *knowledge):
    return {"kind": "logic", "knowledge": knowledge}, {"ask": "entails", "query": query}


def chain(query, *knowledge):
    return {"kind": "logic", "knowledge": knowledge}, {"ask": "chain"} | ({"query": query} if query else {})


def unify(*terms):
    return {"kind": "logic"}, {"ask": "unify", "terms": terms}


def joint(*rows):
    """Each row is its values, apart by spaces."""
    table = [[*row.split(), f"1/{len(rows)}"] for row in rows]
    return {"kind": "joint", "variables": [*"ABC"[: len(table[0]) - 1]], "rows": table}, {"ask": "posterior", "of": "A"}


def hmm(*rows):
    """Each row is what one state emits."""
    states = [f"s{i}" for i in range(len(rows))]
    even = dict.fromkeys(states, f"1/{len(rows)}")
    emission = {s: dict.fromkeys(row.split(), f"1/{len(row.split())}") for s, row in zip(states, rows, strict=True)}
    problem = {"kind": "hmm", "initial": even, "transition": dict.fromkeys(states, even), "emission": emission}
    return problem | {"observations": rows[0].split()}, {"ask": "filter"}


def mdp(*rows):
    """Each row is the actions of one state."""
    states = {f"s{i}": {action: [["s0", 1, 1]] for action in row.split()} for i, row in enumerate(rows)}
    return {"kind": "mdp", "discount": 0.5, "states": states}, {"ask": "best_policy"}


def episodes(*walks, **keys):
    """Each walk is states and actions in turn."""
    steps = [[[*words[i : i + 3], 1] for i in range(0, len(words) - 1, 2)] for words in map(str.split, walks)]
    return {"kind": "episodes", "discount": 1, "episodes": steps} | keys, {"ask": "learn", "algorithm": "direct"}


MORTAL = "forall x. Human(x) -> Mortal(x)"
SLIPS = [
    ("Humna", entails("Mortal(Ann)", MORTAL, "Humna(Ann)")),
    ("Humen", entails("Mortal(Ann)", MORTAL, "Humen(Ann)")),
    ("human", entails("Mortal(Ann)", MORTAL, "human(Ann)")),
    ("Humans", entails("Mortal(Ann)", MORTAL, "Human(Bo)", "Humans(Ann)")),
    ("Humna", entails("Mortal(Ann)", MORTAL, "Human(?x) -> Warm(?x)", "Humna(Ann)", "Humna(Bo)")),
    ("Нuman", entails("Mortal(Ann)", MORTAL, "Нuman(Ann)")),
    ("Mortl", entails("Mortl(Ann)", MORTAL, "Human(Ann)")),
    ("Sokrates", entails("Mortal(Sokrates)", MORTAL, "Human(Socrates)")),
    ("Sokrates", chain(None, "Human(?x) and Greek(?x) -> Wise(?x)", "Human(Socrates)", "Greek(Sokrates)")),
    ("Wte", entails("Wte", "Rain -> Wet", "Rain")),
    ("flase", entails("Q", "P -> flase", "P")),
    ("Rian", entails("Wet", "Rain -> Wet", "Rian")),
    ("P_11", entails("Q", "P11 -> Q", "P_11")),
    ("Fahter", entails("Old(Fahter(Bo))", "Old(Father(?x))")),
    ("persn", entails("Mortal(Ann)", "forall person. Human(person) -> Mortal(persn)", "Human(Ann)")),
    ("?persn", chain(None, "Human(?person) -> Mortal(?persn)", "Human(Ann)")),
    ("Jhon", unify("Knows(John, ?x)", "Knows(Jhon, Jane)")),
    ("x", entails("Animal(Tom)", "Cat(x) -> Animal(x)", "Cat(Tom)")),
    ("X", entails("animal(tom)", "cat(X) -> animal(X)", "cat(tom)")),
    ("p", entails("Animal(Tom)", "(forall p. Cat(p)) -> Animal(p)")),
    ("p1", entails("Older(Ann, Bo)", "Parent(p1, p2) -> Older(p1, p2)", "Parent(Ann, Bo)")),
    ("c", entails("Adult(Ann)", "forall x. Parent(x, c) -> Adult(x)", "Parent(Ann, Bo)")),
    ("a", entails("Fly(Tweety)", "not Bird(a) or Fly(a)", "Bird(Tweety)")),
    ("child", chain(None, "Parent(?x, child) -> Older(?x, child)", "Parent(Ann, Bo)")),
    ("Child", chain(None, "parent(Adult, Child) -> older(Adult, Child)", "parent(ann, bo)")),
    ("p", entails("Above(a, b)", "On(p, q) -> Above(p, q)", "On(a, b)")),
    ("P", entails("Happy(Ann)", "Likes(P, Tea) -> Happy(P)", "Likes(Ann, Tea)")),
    ("who", chain("Mortal(who)", MORTAL, "Human(Ann)")),
    ("p", entails("Likes(Ann, Tea)", "Likes(p, Tea)", "Person(Ann)")),
    ("u", unify("Knows(John, u)", "Knows(?y, Jane)")),
    *((slip, joint("sunny a", f"{slip} b", "rain a", "rain b")) for slip in ("suny", "sinny", "sunn", "Sunny")),
    ("flase", joint("a true", "a false", "b true", "b flase")),
    ("yes", joint("a true", "a false", "b yes", "b false")),
    ("1.0", joint("1 a", "1.0 b", "2 a", "2 b")),
    ("suny", joint("sunny a a", "sunny a b", "suny b a", "suny b b", "fog a a")),
    *((slip, hmm("coat none", f"{slip} none")) for slip in ("Coat", "caot", "cost", "coats", "co\u200bat")),
    ("fsat", mdp("fast slow", "fsat slow")),
    ("Left", mdp("left right", "Left right")),
    ("brigde", episodes("depot go bridge go end", "depot go brigde go end")),
    ("rdie", episodes("A ride B", "A rdie C")),
    ("2.0", episodes("1 go 2 go 3", "2.0 go 3")),
    ("Z", (SMALL, {"ask": "posterior", "of": "Z", "given": {"Z": "true"}})),
    ("Z", (SMALL, {"ask": "sample", "method": "prior", "of": "Z", "given": {"Z": "true"}, "random": [0.5] * 3})),
]
SOUND = [
    entails("Knight(A)", "Knight(A) <-> Knave(B)", "Knight(B) <-> Knave(C)", "Knight(C) <-> not Knave(C)"),
    entails("Late", "Rain -> Train", "Train -> Late", "Rain"),
    entails("S3", "S1 -> S2", "S2 -> S3", "S1"),
    entails("OnBA", "OnAB -> not OnBA", "OnAB or OnAC", "StenchA <-> WB", "StenchB <-> WAB"),
    entails("Horned", "Mythical -> Immortal", "not Mythical -> Mortal and Mammal", "Immortal or Mammal -> Horned"),
    entails("Pet(Tom)", "Cat(?x) -> Pet(?x)", "Car(?x) -> not Pet(?x)", "Cat(Tom)", "Car(Tim)"),
    entails("Happy(Mary)", "Loves(?x, ?y) -> Happy(?y)", "Loves(Mark, Mary)", "Lives(John, Rome)", "Likes(Joan, Ann)"),
    entails("Green(Fern)", "Plant(?x) -> Green(?x)", "Planet(?x) -> Round(?x)", "Plant(Fern)", "Planet(Mars)"),
    entails("Likes(John, peanuts)", "Food(?x) -> Likes(John, ?x)", "Food(apples)", "Eats(Bill, peanuts)"),
    entails("Above(a, c)", "On(a, b)", "On(b, c)", "On(a, b) and On(b, c) -> Above(a, c)"),
    entails("Passes(Mary)", "Studies(John) -> Passes(John)", "Studies(Mary)"),
    entails("exists x. Q(x)", "P(a) or Q(a)", "P(a) -> Q(b)", "forall x. R(x, c)"),
    entails("Safe(2, 1)", "Breeze(1, 1) <-> Pit(1, 2) or Pit(2, 1)", "not Breeze(1, 1)", "Pit(3, 3) -> Wind(3, 3)"),
    chain("Armed(Nono)", "Owns(Nono, m1) and Missile(m1)", "Owns(?x, ?y) and Missile(?y) -> Armed(?x)"),
    chain("Parent(?x, Bo)", "Father(?x, ?y) or Mother(?x, ?y) -> Parent(?x, ?y)", "Male(Al)", "Female(Anna)"),
    chain("path(u, w)", "edge(u, v)", "edge(v, w)", "edge(?a, ?b) and edge(?b, ?c) -> path(?a, ?c)"),
    unify("Knows(John, ?x)", "Knows(Joan, Jane)"),
    unify("P(a, ?x, f(g(?y)))", "P(?z, f(?z), f(b))"),
    joint(*map(" ".join, product(["cat", "car", "cart"], ["house", "horse"], ["trail", "trial"]))),
    joint("cat a", "car b", "dog a", "dog b"),
    joint("male yes", "female no", "S1 yes", "S2 no"),
    hmm("cat none", "car none"),
    hmm("happy neutral", "unhappy neutral"),
    hmm("d1 d2", "d2 d3"),
    hmm("RoomA hall", "RoomB hall"),
    hmm("form from", "form from", "the"),
    hmm("cats dogs plans", "sat eats plays"),
    mdp("east stay", "west stay", "rest test"),
    mdp("bet1 bet2", "bet2 bet3"),
    episodes("S1 left S2 right S3", "cat left car lift S1"),
    episodes("0 flip 00 flip 001", "1 flip 01"),
    episodes("trail go trial go end", actions={"trail": ["go"], "trial": ["go"]}),
]


@pytest.mark.parametrize(("slip", "spec"), SLIPS, ids=[slip for slip, _ in SLIPS])
def test_a_likely_slip_stops_the_spec_unless_it_is_meant(slip, spec):
    text = spec_text(*spec)
    faults = {json.loads(re.search(r"meant: (\[.*\])$", told)[1])[0]: place for place, told in refusal(text).faults}
    assert text[faults[slip].column - 1 :].lstrip('"').startswith(slip)
    assert runner.solve(runner.loads(spec_text(*spec, meant=list(faults)))).answers["a"]


@pytest.mark.parametrize("spec", SOUND, ids=range(len(SOUND)))
def test_a_sound_spec_with_near_names_is_answered(spec):
    assert warnings_of(spec_text(*spec)) == []


def test_a_curly_apostrophe_in_a_name_is_a_straight_one():
    problem, _ = entails("", "P' -> Q", "P’")
    assert answer(problem, "entails", query="Q")["entailed"]


@pytest.mark.parametrize(
    "spec",
    [
        entails("Likes(Ann, “Tea”)", "P"),
        entails("Q", "P and ‘Q’"),
        (SMALL, {"ask": "probability", "of": "X = “true”"}),
        (SMALL, {"ask": "independence", "of": "X, ‘Z’"}),
    ],
)
def test_curly_quotes_are_named_as_the_cause(spec):
    assert "straight quotes" in str(refusal(spec_text(*spec)))
