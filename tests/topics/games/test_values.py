"""Game values, against minimax written out in a few lines."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

import runner
from runner.basics.budget import Budget
from runner.topics.games.algorithms import playing
from tests.helpers import answer, exact, spec_text

BACK_UP = {"max": max, "min": min, "chance": lambda values: Fraction(sum(values), len(values))}


def random_tree(dice, depth):
    if not depth or (depth < 4 and dice.random() < 0.15):
        return dice.randint(-3, 3)
    return [random_tree(dice, depth - 1) for _ in range(dice.randint(1, 3))]


def true_values(tree, layers, key=""):
    """Every node's value, by key."""
    if isinstance(tree, int):
        return {key or "/": tree}
    values = {}
    for i, child in enumerate(tree, 1):
        values |= true_values(child, [*layers[1:], layers[0]], f"{key}/{i}")
    return values | {key or "/": BACK_UP[layers[0]]([values[f"{key}/{i + 1}"] for i in range(len(tree))])}


@pytest.mark.parametrize("seed", range(60))
def test_minimax_and_alpha_beta_on_random_trees(seed):
    dice = random.Random(seed)
    layers = dice.choice([["max", "min"], ["min", "max"], ["max", "chance", "min"], ["max", "max", "min"]])
    problem = {"kind": "tree", "layers": layers, "tree": random_tree(dice, 5)}
    true = true_values(problem["tree"], layers)
    assert {key: exact(node["value"]) for key, node in answer(problem, "game_tree")["nodes"].items()} == true
    for prune, order in product(["on_equal", "strict"], ["left", "right"]):
        found = answer(problem, "game_tree", algorithm="alphabeta", prune=prune, order=order)
        assert exact(found["value"]) == true["/"] == true[f"/{found['move']}"]
        for key, node in found["nodes"].items():
            gap = true[key] - exact(node["value"])
            assert {"exact": gap == 0, "lower": gap >= 0, "upper": gap <= 0}[node["bound"]]
        skipped = {key for key in true for cut in found["pruned"] if f"{key}/".startswith(f"{cut}/")}
        assert skipped == true.keys() - found["nodes"].keys()
    game = runner.loads(spec_text(problem, {"ask": "count"})).problem
    choice = playing.choose(game, game.start, None, Budget())
    assert choice.value == true["/"] == true[f"/{choice.move}"]


def leaves_seen(tree, maximising, alpha, beta, key=""):
    """Russell and Norvig's alpha-beta. Returns the value, and the keys of the leaves that it looks at."""
    if isinstance(tree, int):
        return tree, [key]
    best, seen = -99 if maximising else 99, []
    for i, child in enumerate(tree, 1):
        value, more = leaves_seen(child, not maximising, alpha, beta, f"{key}/{i}")
        best, seen = (max if maximising else min)(best, value), seen + more
        if best >= beta if maximising else best <= alpha:
            break
        alpha, beta = (max(alpha, best), beta) if maximising else (alpha, min(beta, best))
    return best, seen


@pytest.mark.parametrize("seed", range(40))
def test_alpha_beta_cuts_exactly_what_the_textbook_does(seed):
    tree = random_tree(random.Random(seed), 5)
    nodes = answer({"kind": "tree", "tree": tree}, "game_tree", algorithm="alphabeta")["nodes"]
    assert [key for key in nodes if nodes[key]["type"] == "terminal"] == leaves_seen(tree, True, -99, 99)[1]


def test_strict_pruning_keeps_an_equal_branch():
    problem = {"kind": "tree", "tree": [[3, 5], [3, 1]]}
    assert answer(problem, "game_tree", algorithm="alphabeta")["pruned"] == ["/2/2"]
    assert answer(problem, "game_tree", algorithm="alphabeta", prune="strict")["pruned"] == []


@cache
def mover_wins(piles, misere, most):
    moves = [
        (*piles[:i], pile - take, *piles[i + 1 :])
        for i, pile in enumerate(piles)
        for take in range(1, min(pile, most or pile) + 1)
    ]
    return any(not mover_wins(after, misere, most) for after in moves) if moves else misere


@pytest.mark.parametrize(("misere", "most"), list(product([False, True], [None, 1, 2, 3])))
def test_the_theory_of_nim_agrees_with_playing_it_out(misere, most):
    for piles in product(range(1, 7), range(6), range(3)):
        problem = {"kind": "nim", "piles": piles, "misere": misere, "max_take": most}
        assert answer(problem, "best_move")["value"] == (1 if mover_wins(piles, misere, most) else -1)


def test_the_published_size_of_tic_tac_toe():
    counted = answer({"kind": "mnk", "rows": 3, "columns": 3, "k": 3}, "count")
    assert (counted["states"], counted["nodes"], counted["games"]) == (5478, 549_946, 255_168)


def test_the_generic_player_takes_the_quicker_win_and_the_slower_loss():
    for tree, move in (({"slow": [[1]], "quick": 1}, "quick"), ({"quick": -1, "slow": [[-1]]}, "slow")):
        game = runner.loads(spec_text({"kind": "tree", "tree": tree}, {"ask": "count"})).problem
        assert playing.choose(game, game.start, None, Budget()).move == move
