"""Several unknowns, symmetry, counts and cuts below chance, against plain searches and known figures."""

import random
import re
from fractions import Fraction
from itertools import product
from math import inf

import pytest

import runner
from runner.marking.marker import Marker
from runner.marking.verdicts import mark
from tests.helpers import answer, exact, prose, refusal, spec_text
from tests.topics.games.test_pruning import PRUNING, WITH_CHANCE, is_under, leaf_keys, replaced
from tests.topics.games.test_values import random_tree, true_values

BOARD = {"kind": "mnk", "rows": 3, "columns": 3, "k": 3, "symmetry": True}


def holds(condition, **values):
    if condition.split()[0] in ("always", "any", "never"):
        return condition != "never"
    return eval(re.sub(r"\d+", r"F(\g<0>)", condition.replace(" = ", " == ")), {"F": Fraction} | values)


def alpha_beta(tree, seen, key="", alpha=-inf, beta=inf, sign=1):
    """In negamax form. Gives the value and the first best move, and notes the leaves that it reaches."""
    if not isinstance(tree, list):
        seen.append(key)
        return sign * tree, None
    best = -inf, None
    for i, child in enumerate(tree, 1):
        value = -alpha_beta(child, seen, f"{key}/{i}", -beta, -max(alpha, best[0]), -sign)[0]
        best = (value, str(i)) if value > best[0] else best
        if best[0] >= beta:
            break
    return best


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20))
def test_conditions_on_two_unknowns_hold_just_where_the_search_goes_so(seed):
    dice = random.Random(seed)
    tree = [random_tree(dice, 2) for _ in range(3)]
    *places, leaf = dice.sample(leaf_keys(tree), 3)

    def given(*values):
        return replaced(tree, lambda key, old: values[places.index(key)] if key in places else old)

    problem = {"kind": "tree", "unknown": ["x", "y"], "tree": given("x", "y" if seed % 3 else "x - 2y")}
    moves = answer(problem, "ranges", **PRUNING if seed % 2 else {})["ranges"]
    reaching = answer(problem, "ranges", leaf=leaf, **PRUNING)["ranges"]
    for x, y in product([Fraction(n, 2) for n in range(-7, 8)], repeat=2):
        seen = []
        _, move = alpha_beta(given(x, y if seed % 3 else x - 2 * y), seen)
        assert [each["move"] for each in moves if holds(each["if"], x=x, y=y)] == [move]
        assert [each["reached"] for each in reaching if holds(each["if"], x=x, y=y)] == [leaf in seen]


def test_conditions_are_short():
    problem = {"kind": "tree", "unknown": ["x", "y"], "tree": [[3, 5], ["x", "y"], [1, 2]]}
    assert [each["if"] for each in answer(problem, "ranges")["ranges"]] == [
        "x <= 3 or y <= 3",
        "x > 3 and y > 3",
        "never",
    ]


@pytest.mark.parametrize("seed", range(15))
def test_ranges_of_a_probability(seed):
    dice = random.Random(seed)
    pairs = [[dice.randint(-4, 4), dice.randint(-4, 4)] for _ in range(3)]
    tree = [{"p": ["p", "1 - p"], "children": pair} for pair in pairs]
    ranges = answer({"kind": "tree", "layers": ["max", "chance"], "unknown": "p", "tree": tree}, "ranges")["ranges"]
    for p in {Fraction(top, bottom) for bottom in range(1, 17) for top in range(-1, bottom + 2)}:
        values = [p * one + (1 - p) * other for one, other in pairs]
        chosen = [each["move"] for each in ranges if holds(each["if"], p=p)]
        assert chosen == [str(values.index(max(values)) + 1)] * (0 <= p <= 1)


def toss(p, children):
    return {"kind": "tree", "layers": ["max", "chance"], "unknown": "p", "tree": [3, {"p": p, "children": children}]}


def verdicts(problem, question, response):
    scheme = Marker(runner.loads(spec_text(problem, question))).schemes["a"]
    cells = mark(scheme, lambda cell: response.get(cell.name, "")).cells.values()
    return [each.verdict for each in cells if each.slot.cell.name in response]


def test_an_end_that_a_probability_cannot_pass_may_go_unsaid():
    response = {"ranges.1.if": "p ≤ 0.25", "ranges.2.if": "1/4 < p <= 1"}
    assert verdicts(toss(["p", "1-p"], [9, 1]), {"ask": "ranges"}, response) == ["right", "right"]


def test_a_condition_in_other_words_goes_to_a_grader():
    problem = {"kind": "tree", "unknown": ["x", "y"], "tree": [3, ["x", "y"]]}
    assert verdicts(problem, {"ask": "ranges"}, {"ranges": "C if min(x, y) > 3"}) == ["unread"]


@pytest.mark.parametrize(
    ("problem", "keys", "message"),
    [
        (toss(["p", "p"], [1, 2]), {}, "sum to 1 whatever"),
        (toss(["p", "1 - q"], [1, 2]), {}, "'p'"),
        (toss(["p", "1 - p - q"], [1, 2]), {}, "add it to 'unknown'"),
        (toss(["p * p", "1 - p * p"], [1, 2]), {}, "multiples of unknowns"),
        (toss(["p / 0", "p()"], [1, 2]), {}, "multiples of unknowns"),
        (toss(["p", "1 - p"], ["p", 2]), {}, "not linear"),
        (toss(["p - 2", "1 - p", 2], [1, 2, 3]), {}, "no values of the unknowns"),
        (toss(["p", "1 - p"], [1, 2]), PRUNING | {"bounds": [0, 5]}, "probabilities that are known"),
        (toss(["p", "1 - p"], [1, 2]), PRUNING | {"leaf": "L9"}, "no leaf 'L9'"),
        (toss(["p", "1 - p"], [1, 2]), {"leaf": "L1"}, "reaches every leaf"),
        (toss(["p", "1 - p"], [1, 2]) | {"unknown": ["p", "x"]}, {}, "no leaf is 'x'"),
    ],
)
def test_unknowns_that_are_refused(problem, keys, message):
    assert message in str(refusal(spec_text(problem, {"ask": "ranges"} | keys)))


@pytest.mark.parametrize("seed", range(40))
def test_a_cut_below_chance_holds_however_extreme_the_leaves_cut(seed):
    dice = random.Random(seed)
    layers, tree = dice.choice(WITH_CHANCE), random_tree(dice, 4)
    problem = {"kind": "tree", "layers": layers, "tree": tree}
    counts = dict.fromkeys(["visited", "evaluated", "leaves_cut"], 1)
    found = answer(problem, "game_tree", chance="narrow", marks=counts, **PRUNING)
    assert found["nodes"]["/"]["bound"] == "exact"
    for extreme in (-(10**6), 10**6):
        changed = replaced(tree, lambda key, leaf, extreme=extreme: extreme if is_under(key, found["pruned"]) else leaf)
        values = true_values(changed, layers)
        for key, node in found["nodes"].items():
            gap = values[key] - exact(node["value"])
            assert {"exact": gap == 0, "lower": gap >= 0, "upper": gap <= 0}[node["bound"]]
    cut = sum(is_under(key, found["pruned"]) for key in leaf_keys(tree))
    assert [found[key] for key in counts] == [len(found["nodes"]), len(leaf_keys(tree)) - cut, cut]


def test_the_last_outcome_of_chance_is_cut_into():
    problem = {"kind": "tree", "layers": ["max", "chance", "min"], "tree": [5, [[6, 8], [3, 9, 7]]]}
    assert answer(problem, "game_tree", **PRUNING)["pruned"] == []
    assert answer(problem, "game_tree", chance="narrow", **PRUNING)["pruned"] == ["/2/2/2", "/2/2/3"]
    assert "5 - 3" in prose(problem, "game_tree", chance="narrow", **PRUNING)


def test_a_count_follows_from_the_students_own_cuts():
    problem = {"kind": "tree", "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}
    question = {"ask": "game_tree", "marks": {"pruned": 1, "leaves_cut": 1}} | PRUNING
    assert verdicts(problem, question, {"pruned": "L5, L6, D", "leaves_cut": "5"}) == ["wrong", "follows"]
    assert verdicts(problem, question, {"pruned": "L5, L6, D", "leaves_cut": "3"}) == ["wrong", "wrong"]


def test_noughts_and_crosses_up_to_symmetry():
    found = answer(BOARD, "count")
    assert (found["states"], found["games"]) == (765, 26830)
    tree, plain = (answer(BOARD | {"symmetry": each}, "game_tree", depth=2) for each in (True, False))
    assert (tree["levels"], tree["value"]) == ([1, 3, 12], plain["value"])
    assert all(plain["nodes"][key] == node for key, node in tree["nodes"].items())
    assert answer(BOARD | {"gravity": True}, "game_tree", depth=2)["levels"] == [1, 2, 5]


def test_a_move_that_symmetry_leaves_out_may_still_be_played_and_named():
    assert answer(BOARD, "replay", moves=["c3", "c2", "b2", "b3", "a1"])["over"]
    asked = {"ask": "game_tree", "after": ["b2"], "depth": 1}
    assert [verdicts(BOARD, asked, {"move": move}) for move in ("c3", "b3")] == [["right"], ["wrong"]]
    assert "c3" in prose(BOARD, "best_move", after=["c3"])
