"""Bounded leaves, best-first order, several players and an unknown leaf, against brute force."""

import random
from fractions import Fraction
from itertools import pairwise, product
from math import inf

import pytest

from tests.helpers import answer, answers, exact, refusal, spec_text, warnings_of
from tests.topics.games.test_values import random_tree, true_values

WITH_CHANCE = [["max", "chance", "min"], ["chance", "max", "min"], ["min", "chance", "max", "chance"]]
PRUNING = {"algorithm": "alphabeta"}


def replaced(tree, change, key=""):
    if not isinstance(tree, list):
        return change(key, tree)
    return [replaced(child, change, f"{key}/{i}") for i, child in enumerate(tree, 1)]


def leaf_keys(tree):
    keys = []
    replaced(tree, lambda key, leaf: keys.append(key))
    return keys


def is_under(key, tops):
    return any(f"{key}/".startswith(f"{top}/") for top in tops)


@pytest.mark.parametrize("seed", range(60))
def test_bounds_cut_only_what_cannot_matter(seed):
    dice = random.Random(seed)
    layers = dice.choice(WITH_CHANCE)
    tree = random_tree(dice, 4)
    true = true_values(tree, layers)
    keys = {"prune": dice.choice(["on_equal", "strict"]), "order": dice.choice(["left", "right", "best"])}
    problem = {"kind": "tree", "layers": layers, "tree": tree}
    found = answer(problem, "game_tree", bounds=[-3, 3], **PRUNING, **keys)
    assert exact(found["value"]) == true["/"] and found["nodes"]["/"]["bound"] == "exact"
    assert layers[0] == "chance" or true[f"/{found['move']}"] == true["/"]
    for extreme in (-3, 3):
        changed = replaced(tree, lambda key, leaf, extreme=extreme: extreme if is_under(key, found["pruned"]) else leaf)
        values = true_values(changed, layers)
        for key, node in found["nodes"].items():
            gap = values[key] - exact(node["value"])
            assert {"exact": gap == 0, "lower": gap >= 0, "upper": gap <= 0}[node["bound"]]


def leaves_needed(tree, layers, low, high):
    """From the left, a leaf is skipped if it cannot matter: what is known puts some node on its path out of play."""
    seen = []
    for leaf in leaf_keys(tree):
        lows, highs = (
            true_values(replaced(tree, lambda key, value, end=end: value if key in seen else end), layers)
            for end in (low, high)
        )
        path = [leaf.rsplit("/", cut)[0] or "/" for cut in range(leaf.count("/"), -1, -1)]
        alpha, beta = Fraction(low), Fraction(high)
        for level, (node, child) in enumerate(pairwise(path)):
            others = [key for key in lows if key != child and key != "/" and (key.rpartition("/")[0] or "/") == node]
            if layers[level % len(layers)] == "max":
                alpha = max([alpha, *(lows[key] for key in others)])
            elif layers[level % len(layers)] == "min":
                beta = min([beta, *(highs[key] for key in others)])
            else:
                alpha = max(low, alpha * (len(others) + 1) - sum(highs[key] for key in others))
                beta = min(high, beta * (len(others) + 1) - sum(lows[key] for key in others))
            if alpha >= beta:
                break
        else:
            seen.append(leaf)
    return seen


@pytest.mark.parametrize("seed", range(30))
def test_bounds_cut_every_leaf_that_cannot_matter(seed):
    dice = random.Random(seed)
    layers = dice.choice(WITH_CHANCE)
    tree = random_tree(dice, 4)
    nodes = answer({"kind": "tree", "layers": layers, "tree": tree}, "game_tree", bounds=[-3, 3], **PRUNING)["nodes"]
    assert [key for key in nodes if nodes[key]["type"] == "terminal"] == leaves_needed(tree, layers, -3, 3)


def test_an_outcome_that_cannot_happen_does_not_divide_by_zero():
    tree = [2, {"p": [0, "1/2", "1/2", 0], "children": [5, 4, 3, 0]}]
    found = answer({"kind": "tree", "layers": ["max", "chance"], "tree": tree}, "game_tree", bounds=[0, 5], **PRUNING)
    assert (found["value"], found["nodes"]["/"]["bound"]) == ("7/2", "exact")


@pytest.mark.parametrize(("width", "depth"), [(2, 4), (3, 3), (3, 4), (4, 2)])
def test_the_best_order_looks_at_knuth_and_moores_least_number_of_leaves(width, depth):
    values = random.Random(depth).sample(range(1000), width**depth)

    def grown(levels):
        return [grown(levels - 1) for _ in range(width)] if levels else values.pop()

    found = answer({"kind": "tree", "tree": grown(depth)}, "game_tree", order="best", **PRUNING)
    assert found["levels"][-1] == width ** (depth // 2) + width ** -(-depth // 2) - 1


def payoffs(tree, layers):
    if isinstance(tree, tuple):
        return list(tree)
    children = [payoffs(child, [*layers[1:], layers[0]]) for child in tree]
    if layers[0] == "chance":
        return [Fraction(sum(column), len(children)) for column in zip(*children, strict=True)]
    own = "ABC".index(layers[0])
    return next(child for child in children if all(child[own] >= other[own] for other in children))


@pytest.mark.parametrize("seed", range(30))
def test_each_of_several_players_takes_its_own_first_best(seed):
    dice = random.Random(seed)
    layers = dice.choice([None, ["C", "A"], ["B", "chance", "A", "C"]])
    tree = replaced(random_tree(dice, 5), lambda key, leaf: tuple(dice.randint(0, 3) for _ in range(3)))
    problem = {"kind": "tree", "players": ["A", "B", "C"], "layers": layers, "tree": tree}
    whole, best = answers(problem, {"ask": "game_tree"}, {"ask": "best_move"})
    layers = layers or ["A", "B", "C"]
    assert [*map(exact, whole["value"])] == [*map(exact, best["value"])] == payoffs(tree, layers)
    own = [payoffs(child, [*layers[1:], layers[0]])["ABC".index(layers[0])] for child in tree]
    assert best["best"] == [str(i) for i, payoff in enumerate(own, 1) if payoff == max(own)]
    assert (whole["move"], whole["nodes"]["/"]["type"]) == (best["best"][0], layers[0])


def interval(condition):
    """Its ends, and whether it holds each."""
    match condition.split():
        case ["any", "x"]:
            return -inf, inf, False, False
        case ["x", "=", point]:
            return Fraction(point), Fraction(point), True, True
        case ["x", "<" | "<=" as sign, high]:
            return -inf, Fraction(high), False, sign == "<="
        case ["x", sign, low]:
            return Fraction(low), inf, sign == ">=", False
        case [low, above, "x", below, high]:
            return Fraction(low), Fraction(high), above == "<=", below == "<="


@pytest.mark.parametrize("seed", range(40))
def test_ranges_agree_with_trying_values_of_the_unknown(seed):
    dice = random.Random(seed)
    tree = [random_tree(dice, 2) for _ in range(3)]
    place = dice.choice(leaf_keys(tree))
    problem = {"kind": "tree", "layers": dice.choice([["max", "min"], ["min", "max"], *WITH_CHANCE])}
    keys = PRUNING | {"prune": dice.choice(["on_equal", "strict"]), "order": dice.choice(["left", "right", "best"])}
    keys = dice.choice([{}, keys, keys, keys | {"bounds": [-4, 4]}])

    def given(x):
        return problem | {"tree": replaced(tree, lambda key, leaf: x if key == place else leaf)}

    ranges = answer(given("x") | {"unknown": "x"}, "ranges", **keys)["ranges"]
    ends = [interval(each["if"]) for each in ranges]
    assert [ends[0][0], ends[-1][1]] == keys.get("bounds", [-inf, inf])
    assert all(left[1] == right[0] and left[3] != right[2] for left, right in pairwise(ends))
    assert all((left["move"], left["pruned"]) != (right["move"], right["pruned"]) for left, right in pairwise(ranges))
    near = [
        end + step for low, high, _, _ in ends for end in (low, high) for step in (Fraction(-1, 99), 0, Fraction(1, 99))
    ]
    for x in {*near, *(Fraction(dice.randint(-24, 24), 6) for _ in range(8)), -50, 50} - {-inf, inf}:
        for each, (low, high, holds_low, holds_high) in zip(ranges, ends, strict=True):
            if low < x < high or (x == low and holds_low) or (x == high and holds_high):
                found = answer(given(x), "game_tree", **keys)
                assert (found["move"], found.get("pruned", [])) == (each["move"], each["pruned"])


def test_a_range_may_be_one_point_or_everything():
    tree = {"kind": "tree", "unknown": "y", "tree": [[3, "y"], [2, 9]]}
    found = answer(tree, "ranges", **PRUNING)["ranges"]
    assert [(each["if"], each["move"]) for each in found] == [("y < 2", "2"), ("y >= 2", "1")]
    found = answer(tree, "ranges", prune="strict", **PRUNING)["ranges"]
    assert [each["if"] for each in found] == ["y < 2", "y = 2", "y > 2"]
    assert answer(tree | {"tree": [9, ["y", 1]]}, "ranges")["ranges"] == [{"if": "any y", "move": "1", "pruned": []}]


def test_sharing_nodes_between_transpositions_changes_no_count():
    nim = {"kind": "nim", "piles": [2, 2, 3]}

    def typed(piles, sign):
        moves = [(i, take) for i, pile in enumerate(piles) for take in range(1, pile + 1)]
        return {
            f"p{i + 1}-{take}": typed([*piles[:i], piles[i] - take, *piles[i + 1 :]], -sign) for i, take in moves
        } or -sign

    for prune, order in product(["on_equal", "strict"], ["left", "best"]):
        keys = PRUNING | {"prune": prune, "order": order}
        assert answer(nim, "game_tree", **keys) == answer(
            {"kind": "tree", "tree": typed([2, 2, 3], 1)}, "game_tree", **keys
        )


TREE = {"kind": "tree", "tree": [[3, 5], [2, 9]]}
PLAYERS = {"kind": "tree", "players": ["A", "B"], "tree": [[1, 2], [3, 4]]}
UNKNOWN = {"kind": "tree", "unknown": "x", "tree": [1, "x"]}


@pytest.mark.parametrize(
    ("problem", "question", "cause"),
    [
        (TREE, PRUNING | {"bounds": [0, 8]}, "a leaf is worth 9"),
        (TREE, PRUNING | {"bounds": [9, 0]}, "lower first"),
        (TREE, {"bounds": [0, 9]}, "no effect on minimax"),
        (TREE, {"ask": "ranges"}, "needs an unknown"),
        (TREE | {"layers": ["max", "mini"]}, {}, "did you mean 'min'"),
        (TREE | {"tree": [1, "x"]}, {}, "needs 'unknown'"),
        (TREE | {"unknown": "x"}, {"ask": "ranges"}, "no leaf is 'x'"),
        (UNKNOWN, {}, "x is unknown"),
        (UNKNOWN, {"ask": "replay", "moves": [2]}, "unknown"),
        (PLAYERS, PRUNING, "each player has its own"),
        (PLAYERS | {"tree": [[1, 2], [3, 4, 5]]}, {}, "2 numbers"),
        (PLAYERS | {"tree": [[1, 2], 3]}, {}, "2 numbers"),
        (PLAYERS | {"layers": ["max"]}, {}, "choose from A, B, chance"),
        (PLAYERS | {"players": ["A", "A"]}, {}, "twice"),
    ],
)
def test_a_mistake_is_named(problem, question, cause):
    assert cause in str(refusal(spec_text(problem, {"ask": "game_tree"} | question)))


def test_a_leaf_can_have_a_name_but_two_moves_can_still_be_called_name_and_value():
    assert answer(TREE | {"tree": [[{"name": "D", "value": 3}, 5], [2, 9]]}, "game_tree")["value"] == 3
    (found,) = answers(TREE | {"tree": {"name": 1, "value": 2}}, {"ask": "game_tree"}, meant=["name", "value"])
    assert found["move"] == "value"
    assert answer(PLAYERS | {"tree": [{"name": "D", "value": [5, 1]}, [3, 4]]}, "game_tree")["value"] == [5, 1]


@pytest.mark.parametrize(
    ("keys", "win", "refused"),
    [
        ({"depth": 2}, 1, False),  # no win is in reach
        ({"depth": 2, "after": ["a1", "b2", "a2"]}, 1, True),
        ({"depth": 2, "after": ["a1", "b2", "a2"]}, 50, False),  # no evaluation comes near it
        ({"depth": 6, "after": ["a1", "b2", "a2"]}, 1, False),  # nothing is evaluated
        ({"depth": 6}, 1, True),
        ({"depth": 6}, 81, False),
    ],
)
def test_win_score_is_refused_only_where_an_evaluation_may_outrank_a_win(keys, win, refused):
    board = {"kind": "mnk", "rows": 3, "columns": 3, "k": 3, "win_score": win}
    text = spec_text(board, {"ask": "best_move"} | keys)
    assert "may outrank a win" in str(refusal(text)) if refused else warnings_of(text) == []
