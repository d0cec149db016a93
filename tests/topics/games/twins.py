"""For each ask, two problems of one shape with different answers."""

TREE = {"kind": "tree", "tree": [[3, 12, 8], [2, 4, 6], [14, 5, 2]]}
OTHER_TREE = {"kind": "tree", "tree": [[1, 2, 3], [9, 8, 7], [4, 5, 6]]}
CHANCE = {"kind": "tree", "layers": ["max", "chance", "min"], "tree": [[[2, 2], [1, 2]], [[0, 2], [-1, 0]]]}
OTHER_CHANCE = CHANCE | {"tree": [[[0, 1], [-2, 2]], [[1, 2], [2, 1]]]}
PLAYERS = {"kind": "tree", "players": ["P", "Q", "R"], "tree": [[[1, 2, 3], [3, 1, 2]], [[2, 3, 1], [0, 0, 0]]]}
OTHER_PLAYERS = PLAYERS | {"tree": [[[5, 2, 3], [3, 1, 2]], [[2, 3, 1], [0, 9, 0]]]}
UNKNOWN = {"kind": "tree", "unknown": "x", "tree": [[3, 5], ["x", 8], [6, 9]]}
OTHER_UNKNOWN = UNKNOWN | {"tree": [[7, 9], ["x", 2], [1, 0]]}
NIM = {"kind": "nim", "piles": [1, 2]}
MISERE = NIM | {"misere": True}
BOARD = {"kind": "mnk", "rows": 3, "columns": 3, "k": 3}
FALLING = BOARD | {"gravity": True}
SCORES = {"line_scores": [2, 7]}
COIN = {"kind": "coin", "outcomes": {"heads": {"points": 1}, "tails": {"points": 2}}, "bust": 4}
OTHER_COIN = COIN | {"outcomes": {"heads": {"points": 1}, "tails": {"points": 3}}}
RULES = {
    "kind": "game",
    "state": {"n": 0},
    "moves": {
        "keep": {"then": {"n": "n + 2"}},
        "roll": {"chance": {"{d}": {"for": {"d": [1, 4]}, "then": {"n": "n + d"}}}},
    },
    "over": "n > 3",
    "value": "n",
}
PRUNING = {"ask": "game_tree", "algorithm": "alphabeta"}
SEARCH = {"ask": "mcts", "iterations": 5, "random": [n * 37 % 100 / 100 for n in range(1, 20)]}


def playouts(wins):
    left = {"wins": wins, "visits": 6, "children": {"x": {"wins": 1, "visits": 2}, "y": {"wins": 2, "visits": 3}}}
    right = {"wins": 3, "visits": 5, "children": {"x": {"wins": 1, "visits": 4}, "z": {"wins": 0, "visits": 0}}}
    return {"kind": "playouts", "tree": {"wins": 4, "visits": 11, "children": {"a": left, "b": right}}}


TWINS = [
    ({"ask": "game_tree"}, TREE, OTHER_TREE),
    (PRUNING, TREE, OTHER_TREE),
    (PRUNING | {"order": "right", "prune": "strict"}, TREE, OTHER_TREE),
    (PRUNING | {"order": "best"}, TREE, OTHER_TREE),
    (PRUNING | {"bounds": [-2, 2]}, CHANCE, OTHER_CHANCE),
    ({"ask": "game_tree"}, CHANCE, OTHER_CHANCE),
    ({"ask": "game_tree"}, PLAYERS, OTHER_PLAYERS),
    ({"ask": "game_tree", "marks": {"nodes": 1}}, NIM, MISERE),
    (PRUNING | {"depth": 1}, COIN, OTHER_COIN),
    (PRUNING | {"depth": 2, "marks": {"nodes": 1, "pruned": 1}}, FALLING, FALLING | SCORES),
    ({"ask": "game_tree", "depth": 1}, RULES, RULES | {"value": "-n"}),
    ({"ask": "ranges", "algorithm": "alphabeta"}, UNKNOWN, OTHER_UNKNOWN),
    ({"ask": "ranges"}, UNKNOWN, OTHER_UNKNOWN),
    ({"ask": "ranges", "algorithm": "alphabeta", "leaf": "L4"}, UNKNOWN, OTHER_UNKNOWN),
    ({"ask": "ranges"}, *(UNKNOWN | {"unknown": ["x", "y"], "tree": [[n, 5], ["x", "y"]]} for n in (3, 4))),
    (
        {"ask": "ranges"},
        *(CHANCE | {"unknown": "p", "tree": [n, {"p": ["p", "1 - p"], "children": [9, 1]}]} for n in (3, 4)),
    ),
    (PRUNING | {"chance": "narrow", "marks": {"pruned": 1, "leaves_cut": 1, "visited": 1}}, CHANCE, OTHER_CHANCE),
    ({"ask": "best_move", "depth": 2}, *(BOARD | {"symmetry": True} | more for more in ({}, SCORES))),
    ({"ask": "best_move"}, NIM, MISERE),
    ({"ask": "best_move"}, PLAYERS, OTHER_PLAYERS),
    ({"ask": "best_move", "after": ["a1"], "depth": 2}, BOARD, BOARD | SCORES),
    ({"ask": "best_move", "after": ["flip", "heads"]}, COIN, OTHER_COIN),
    ({"ask": "evaluate", "after": ["b2"]}, BOARD, BOARD | SCORES),
    ({"ask": "count", "depth": 4}, BOARD, FALLING),
    ({"ask": "replay", "moves": ["p1-1", "p2-2"]}, NIM, MISERE),
    ({"ask": "select"}, playouts(5), playouts(1)),
    (SEARCH, NIM, MISERE),
    (SEARCH | {"draw": 1, "c": 1}, CHANCE, OTHER_CHANCE),
]
