"""Each wrong option is what the mistake that it names comes to, by a calculation that shares no code with workings."""

import random
from fractions import Fraction as F
from itertools import pairwise, permutations, product

import pytest

import runner
from runner.marking.options.mistakes import USUAL, mistakes_in
from runner.marking.scheme import Scheme
from runner.solutions.answering import answer_to
from runner.variants.seeded_random import SeededRandom
from tests.helpers import spec_text

BY_RULES = (
    "It follows",
    "It would be",
    "It comes from",
    "A term",
    "A factor",
    "One of the",
    "The smallest",
    "The larg",
)


def check(problem, question, key, expected, at_least):
    """`expected` has the value for some words of each mistake. The slips in rules are tested elsewhere."""
    (part,) = runner.loads(spec_text(problem, question | {"marks": {key: 1}})).parts
    scheme = Scheme(part, answer_to(part))
    (cell,) = part.form.earning()
    found = mistakes_in(scheme, scheme.slots[cell.path], SeededRandom("", "", 1))
    named = [each for each in found if each.weight > USUAL and not each.sentence.startswith(BY_RULES)]
    for value, sentence, _ in named:
        assert [right for words, right in expected.items() if words in sentence] == [value], sentence
    assert len(named) >= at_least


def test_bayes_rule():
    def posterior(prior=F(1, 10), hit=F(7, 10), false_alarm=F(1, 5)):
        return prior * hit / (prior * hit + (1 - prior) * false_alarm)

    net = {"A": {"p": "1/10"}, "B": {"parents": ["A"], "p": {"true": "7/10", "false": "1/5"}}}
    expected = {
        "not divided": F(7, 100),
        "ignores the condition": F(1, 10),
        "wrong way round": F(7, 10),
        "the condition fails": posterior(hit=F(3, 10), false_alarm=F(4, 5)),
        "is the probability of the condition": F(7 + 18, 100),
        "the event fails, given": 1 - posterior(),
        "the event alone": F(10, 7 + 18),
        "only the cases": F(7, 18),
        "ignores the prior": posterior(prior=F(1, 2)),
        "up P(A = true)": posterior(prior=F(9, 10)),
        "up P(B = true | A = true)": posterior(hit=F(3, 10)),
        "up P(B = true | A = false)": posterior(false_alarm=F(4, 5)),
    }
    check({"kind": "bayes_net", "variables": net}, {"ask": "probability", "of": "A | B"}, "p", expected, 12)
    expected = {
        "entry": 2 + 4,
        "parameters of the joint": 3,
        "adds the numbers": 4,
        "Rows of the joint": 4,
        "Free param": 3,
    }
    check({"kind": "bayes_net", "variables": net}, {"ask": "count"}, "parameters", expected, 2)


def test_events():
    events = {"A": "x <= 9", "B": "x % 2 == 0", "C": "x >= 5"}
    problem = {"kind": "experiment", "draws": [{"names": ["x"], "from": list(range(1, 14))}], "events": events}
    expected = {"exclude": 0, "independent": F(9 * 6, 169), "mixes up": F(11, 13), "last": F(4, 6), "first": F(4, 9)}
    check(problem, {"ask": "probability", "of": "A and B"}, "p", expected, 5)
    expected |= {"“P(A)”": F(9, 13), "“P(B)”": F(6, 13), "P(A)·P(B)": F(54, 169)}
    check(problem, {"ask": "independence", "events": ["A", "B"]}, "joint", expected, 7)


@pytest.mark.parametrize("seed", range(3))
def test_constraints_and_values_overlooked(seed):
    domains = {name: sorted(random.Random(f"{seed}{name}").sample(range(1, 7), 4)) for name in "ABC"}
    rules = {"A < B": "A < B", "B ≠ C": "B != C", "A ≠ C": "A != C"}

    def solutions(rules):
        rows = (dict(zip(domains, values, strict=True)) for values in product(*domains.values()))
        return [row for row in rows if all(eval(rule, {}, row) for rule in rules)]

    expected = {f"overlooks {lost}": len(solutions([rules[each] for each in rules if each != lost])) for lost in rules}
    for name, values in domains.items():
        expected |= {f"tries {name} = {x}": sum(row[name] != x for row in solutions(rules.values())) for x in values}
    problem = {"kind": "csp", "variables": domains, "constraints": list(rules.values())}
    check(problem, {"ask": "count"}, "solutions", expected, 4)


def test_a_plan():
    actions = {
        "Fill": {"needs": ["Tap"], "adds": ["Wet"], "deletes": []},
        "Open": {"needs": [], "adds": ["Tap"], "deletes": []},
        "Wash": {"needs": ["Wet"], "adds": ["Clean"], "deletes": ["Wet"]},
        "Cook": {"needs": ["Wet"], "adds": ["Fed"], "deletes": ["Wet", "Tap"]},
    }

    def length(goal=("Clean", "Fed"), lost=None):
        def own(name, key):
            return {each for each in actions[name][key] if (name, key, each) != lost}

        steps, states = 0, [set()]
        while not any(state >= set(goal) for state in states):
            steps += 1
            states = [x - own(a, "deletes") | own(a, "adds") for x in states for a in actions if x >= own(a, "needs")]
        return steps

    overlooked = [(a, key, x) for a in actions for key in ("needs", "deletes") for x in actions[a][key]]
    expected = {" ".join(lost): length(lost=lost) for lost in overlooked}
    expected |= {"goal Fed": length(["Clean"]), "goal Clean": length(["Fed"]), "one action for each": 2}
    expected |= {"states on the way": length() + 1, "each goal alone": length(["Clean"]) + length(["Fed"])}
    problem = {"kind": "planning", "start": [], "goal": ["Clean", "Fed"], "actions": actions}
    check(problem, {"ask": "plan"}, "length", expected, 4)


def test_a_route():
    edges = {"SA": 2, "AB": 5, "BG": 11, "SB": 9, "AG": 19, "GS": 4}

    def cost(edges):
        routes = ("".join(("S", *via, "G")) for size in range(3) for via in permutations("AB", size))
        steps = ([*map("".join, pairwise(route))] for route in routes)
        return min(sum(map(edges.get, own)) for own in steps if edges.keys() >= set(own))

    expected = {f"from {a} to {b}": cost({k: edges[k] for k in edges if k != a + b}) for a, b in edges}
    expected |= {"arrows": cost(edges | {k[::-1]: edges[k] for k in edges}), "counts the steps": 3}
    expected |= {f"step to {k[1]}": 18 - edges[k] for k in ("SA", "AB", "BG")}
    problem = {"kind": "graph", "edges": [[*k, edges[k]] for k in edges], "directed": True, "start": "S", "goal": "G"}
    check(problem, {"ask": "search", "algorithm": "ucs"}, "cost", expected, 7)


def test_counts_of_alpha_beta():
    """Of 20 nodes, 13 are leaves. The 9 and all of [1, 2, 4] are cut, which leaves 9 leaves and 6 inner nodes."""
    problem = {"kind": "tree", "tree": [[[5, 6, 3], [7, 9]], [[0, 2, 1, 3, 4], [1, 2, 4]]]}
    question = {"ask": "game_tree", "algorithm": "alphabeta"}
    expected = {"nothing": 20, "the root": 14, "out the leaves": 6, "are evaluated": 9, "each branch": 18}
    check(problem, question, "visited", expected, 5)
    expected = {"nothing": 13, "nodes too": 15, "not the leaves": 6, "that are cut": 4, "each branch": 11}
    check(problem, question, "evaluated", expected, 5)
    check(problem, question, "leaves_cut", {"nothing": 0, "evaluated": 9, "nodes too": 5, "each branch": 2}, 4)


def test_a_matrix():
    problem = {"kind": "matrix", "rows": ["U", "D"], "columns": ["L", "R"], "payoffs": [[8, 1], [2, 5]]}
    expected = {"row U”": 1, "row D”": 2, "column L": 8, "column R": 5, "Maximin": 2, "Minimax": 5}
    means = {"of the payoffs": 4, "row U.": F(9, 2), "row D.": F(7, 2)}
    check(problem, {"ask": "equilibria"}, "value", expected | means, 7)
    check(problem, {"ask": "equilibria"}, "mixed_count", {"pure equilibria.": 0, "each player": 2}, 2)
    problem["payoffs"] = [[8, 1], [2, 0]]
    expected = {"row U”": 1, "row D”": 0, "column L": 8, "lowest of each column": 2, "highest of each row": 2}
    check(problem, {"ask": "equilibria"}, "maximin", expected, 3)
    check(problem, {"ask": "equilibria"}, "minimax", expected, 3)


def test_local_search():
    """From (1, 1), which is worth 4, the neighbours are worth 3, 7, 1 and 7."""
    problem = {"kind": "function", "variables": {"x": "0..2", "y": "0..2"}, "maximise": "x**2 + 3 * y"}
    start = {"start": {"x": 1, "y": 1}}
    check(problem, {"ask": "climb"} | start, "best_neighbours", {"all the": 4, "equal": 0, "minimises": 1}, 3)
    anneal = {"ask": "anneal", "proposals": [{"x": 2, "y": 2}], "temperatures": [1]} | start
    check(problem, anneal, "start_value", {str((x, y)): x**2 + 3 * y for x in range(3) for y in range(3)}, 4)


def test_counts_of_learning_and_logic():
    expected = {"Biases": 6, "Weights,": 17, "in all": 18, "each layer": 20, "every input": 26, "leaves out": 21}
    check({"kind": "network", "layers": [3, 3, 2, 1]}, {"ask": "count"}, "parameters", expected, 6)
    data = {"kind": "data", "columns": ["x", "y"], "target": "y", "rows": [[1, "a"], [-1, "b"], [3, "a"]]}
    check(data, {"ask": "perceptron", "positive": "a"}, "passes", {"looked at": 6, "last pass": 1}, 2)
    problem = {"kind": "logic", "knowledge": ["A or B", "not C"]}
    expected = {"it is false": 5, "Rows": 8, "overlooks S1": 1, "overlooks S2": 3}
    check(problem, {"ask": "truth_table"}, "models", expected, 2)
    check(problem, {"ask": "truth_table"}, "rows", {"2n": 6, "n²": 9, "Models": 3, "S1": 2, "S2": 4}, 5)


def test_a_number_from_a_formula():
    expected = {"should multiply": 5 + 81, "in place of taking": 5 * 12, "wrong way round": 5 * 64, "left out": 81}
    expected |= {"6·3⁴": 486, "4·3⁴": 324, "5·4⁴": 1280, "5·2⁴": 80, "5·3⁵": 1215, "5·3³": 135}
    check(None, {"ask": "value", "prompt": "How many?", "value": "5 * 3**4"}, "value", expected, 10)
