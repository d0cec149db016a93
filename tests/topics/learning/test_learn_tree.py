"""Learned trees, against scikit-learn and against a slow learner that compares exact powers."""

import random
from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from math import log2, prod

import pytest
from sklearn.tree import DecisionTreeClassifier

from runner.topics.learning.algorithms.logarithms import Bits
from tests.helpers import answer, answers, refusal, spec_text
from tests.topics.learning.tables import case, random_rows, table


def cost(parts, measure):
    """What a split leaves. For entropy this is 2 to the power of the rows' bits, which is rational."""
    counts = [(len(part), Counter(row[-1] for row in part).values()) for part in parts if part]
    if measure == "gini":
        return sum(size - Fraction(sum(c * c for c in each), size) for size, each in counts)
    return prod(Fraction(size**size, prod(c**c for c in each)) for size, each in counts)


def slow_tree(rows, whole, measure, depth, parent=None):
    labels = [row[-1] for row in rows]
    majority = max(dict.fromkeys(row[-1] for row in whole), key=labels.count) if rows else parent
    options = []
    for i in range(len(whole[0]) - 1):
        seen = sorted({row[i] for row in rows})
        if isinstance(whole[0][i], str) and len(seen) > 1:
            values = dict.fromkeys(row[i] for row in whole)
            options.append((i, list(values), [[row for row in rows if row[i] == value] for value in values]))
        elif not isinstance(whole[0][i], str):
            for middle in ((a + b) / 2 for a, b in pairwise(seen)):
                options.append((i, middle, [[r for r in rows if r[i] <= middle], [r for r in rows if r[i] > middle]]))
    if len(set(labels)) < 2 or depth == 0 or not options:
        return majority
    i, how, parts = min(options, key=lambda option: cost(option[2], measure))
    children = [slow_tree(part, whole, measure, depth - 1, majority) for part in parts]
    if isinstance(how, list):
        return {"split": f"x{i}", "cases": dict(zip(how, children, strict=True))}
    return {"if": f"x{i} <= {how:g}", "then": children[0], "else": children[1]}


@pytest.mark.parametrize("measure", ["entropy", "gini"])
@pytest.mark.parametrize("size", [3, 12, 70])
def test_tables_full_of_ties_give_the_slow_learner_s_tree(measure, size):
    for seed in range(25):
        dice = random.Random(seed)
        kinds = [dice.choice(["pq", "pqrs", [0, 1], [-2, -1, 0, 3, 4, 7]]) for _ in range(dice.randint(1, 4))]
        classes = dice.choice(["ab", "abc"])
        rows = [[*map(dice.choice, kinds), dice.choice(classes)] for _ in range(size)]
        depth = dice.choice([0, 1, 2, 99, 99])
        assert answer(table(rows), "learn_tree", measure=measure, depth=depth)["tree"] == slow_tree(
            rows, rows, measure, depth
        )


@pytest.mark.parametrize("measure", ["entropy", "gini"])
def test_it_is_scikit_learn_s_tree_wherever_no_tie_decides(measure):
    """Each node is compared on its own rows. Where the two choose differently, the choices must be exactly as good."""
    same = 0

    def compare(ours, fitted, node, rows):
        nonlocal same
        if fitted.feature[node] < 0:
            counts = Counter(row[-1] for row in rows)
            assert counts[ours] == max(counts.values())
            return
        name, _, threshold = ours["if"].split()
        tests = [(int(name[1:]), float(threshold)), (fitted.feature[node], fitted.threshold[node])]
        own, theirs = ([[r for r in rows if r[i] <= at], [r for r in rows if r[i] > at]] for i, at in tests)
        assert cost(own, measure) == cost(theirs, measure)
        if tests[0] == tests[1]:
            same += 1
            compare(ours["then"], fitted, fitted.children_left[node], own[0])
            compare(ours["else"], fitted, fitted.children_right[node], own[1])

    for seed in range(15):
        rows = random_rows(random.Random(seed), 150, 4, [n / 4 for n in range(-200, 200)], "abc")
        model = DecisionTreeClassifier(criterion=measure, max_depth=4, random_state=0)
        fitted = model.fit([row[:-1] for row in rows], [row[-1] for row in rows]).tree_
        found = answer(table(rows), "learn_tree", measure=measure, depth=4)
        assert float(Fraction(found["impurity"].lstrip("~"))) == pytest.approx(fitted.impurity[0], rel=1e-5)
        compare(found["tree"], fitted, 0, rows)
    assert same > 80


def test_sums_of_logarithms_are_compared_exactly():
    assert Bits.of(4) == Bits.of(2) + Bits.of(2) + Bits.of(2) + Bits.of(2) and not Bits.of(6) < Bits.of(6)
    near = Bits({2: 301_994}), Bits({3: 190_537})  # they differ in the thirteenth digit
    assert (near[0] < near[1], near[1] < near[0]) == (2**301_994 < 3**190_537, 3**190_537 < 2**301_994)


def test_gains_are_exact_where_they_are_rational():
    rows = [["p", "u", "a"], ["p", "u", "b"], ["q", "u", "c"], ["q", "v", "c"]]
    found = answer(table(rows), "learn_tree")
    assert (found["impurity"], found["gains"]) == ("3/2", {"x0": 1, "x1": f"~{1.5 - 0.75 * log2(3):.6f}"})


def test_a_threshold_is_exact():
    for low, high, middle in (("0.1", "0.2", "0.15"), ("1/3", "1/2", "5/12"), ("-1e-7", "0", "-0.00000005")):
        assert answer(table([[low, "a"], [high, "b"]]), "learn_tree")["tree"]["if"] == f"x0 <= {middle}"


def test_the_learned_tree_can_be_typed_back_in_and_is_the_one_that_the_other_asks_use():
    rows = [[x, word, random.Random(f"{x}{word}").choice("abc")] for x, word in product([1, 2.5, 4], "pqr")]
    for problem, keys in ((table(rows), {}), (table(rows, depth=1), {}), (table(rows, depth=0), {"depth": 2})):
        typed = {"kind": "decision_tree", "target": "C", "tree": answer(problem, "learn_tree", **keys)["tree"]}
        asked = [{"ask": "rules"}, *({"ask": "classify", "values": case(*row[:-1])} for row in rows)]
        assert answers(problem, *(question | keys for question in asked)) == answers(typed, *asked)


def test_a_question_s_measure_replaces_the_problem_s():
    problem = table([[1, "a"], [2, "b"]], measure="gini")
    assert [answer(problem, "learn_tree", **keys)["impurity"] for keys in ({}, {"measure": "entropy"})] == ["1/2", 1]


def test_a_tree_that_would_be_too_deep_is_refused():
    error = refusal(spec_text(table([[2 * n, "ab"[n % 2]] for n in range(200)]), {"ask": "learn_tree"}))
    assert error.status == 3 and "set 'depth'" in str(error)
