"""How long a question that is too large takes to be refused at the default limit, as a whole process."""

import subprocess
import sys
from functools import partial

from benchmarks.work import board, compared, in_turns
from tests.helpers import spec_text

YARDSTICK = """
from collections import deque
parents = {(0, 0): None}
queue = deque(parents)
while len(parents) < 1_000_000:
    x, y = state = queue.popleft()
    for child in (x + 1, y), (x, y + 1), (x + 2, y + 1):
        if child not in parents:
            parents[child] = state
            queue.append(child)
"""
"""The barest breadth-first search of a million states."""

ENDLESS = {"kind": "puzzle", "state": {"n": 0}, "actions": {"add": {"then": {"n": "n + 1"}}}, "goal": "n < 0"}
UNBOUNDED = {
    "kind": "puzzle",
    "state": {"x": 0, "y": 0},
    "actions": {
        "right": {"then": {"x": "x + 1"}},
        "up": {"then": {"y": "y + 1"}},
        "jump": {"if": "x >= 0", "then": {"x": "x + 2", "y": "y + 1"}},
    },
    "goal": "x < 0",
}
COUNTERS = {
    "kind": "puzzle",
    "state": {"row": [0] * 4},
    "actions": {"add to {i}": {"for": {"i": "range(4)"}, "then": {"row": "put(row, i, row[i] + 1)"}}},
    "goal": "row[0] < 0",
}
COSTLY_GOAL = {
    "kind": "puzzle",
    "state": {"x": 0},
    "actions": {"go": {"then": {"x": "x + 1"}}},
    "goal": "sum(i * x for i in range(300)) < 0",
}
FIFTEEN = {
    "kind": "sliding",
    "start": [[15, 14, 13, 12], [11, 10, 9, 8], [7, 6, 5, 4], [3, 1, 2, 0]],
    "goal": [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 0]],
    "heuristic": "manhattan",
}
PELLETS = {"kind": "grid", "map": board(20, 20, 0.1, "o" * 30), "pellets": {"o": {"need": "all"}}}
HEAPS = {
    "kind": "game",
    "state": {"a": 150, "b": 150, "c": 150},
    "moves": {f"take from {heap}": {"if": f"{heap} > 0", "then": {heap: f"{heap} - 1"}} for heap in "abc"},
    "over": "a + b + c == 0",
    "value": "1 if turn == MIN else -1",
}
COIN = {"kind": "coin", "outcomes": {"heads": {"points": 1}, "tails": {"points": 2}}, "bust": 2000}
DICE = {
    "kind": "experiment",
    "draws": [{"names": list("abcdefghij"), "from": [1, 2, 3, 4, 5, 6], "replace": True}],
    "events": {"A": {"when": "a + b + c + d + e + f + g + h + i + j == 35"}},
}
BFS = {"ask": "search", "algorithm": "bfs"}
ASTAR = {"ask": "search", "algorithm": "astar"}
FOUR_IN_A_ROW = {"kind": "mnk", "rows": 5, "columns": 5, "k": 4}
FIVE_IN_A_ROW = {"kind": "mnk", "rows": 7, "columns": 7, "k": 5}
TOO_LARGE = {
    "An endless counter, by DFS": (ENDLESS, {"ask": "search", "algorithm": "dfs"}),
    "An unbounded puzzle, by BFS": (UNBOUNDED, BFS),
    "An unbounded puzzle, by iterative deepening": (UNBOUNDED, {"ask": "search", "algorithm": "ids"}),
    "An unbounded puzzle, its best path": (UNBOUNDED, {"ask": "best_path"}),
    "An unbounded puzzle, its states counted": (UNBOUNDED, {"ask": "count"}),
    "A puzzle whose state is a list, by BFS": (COUNTERS, BFS),
    "A puzzle with a costly goal": (COSTLY_GOAL, {"ask": "best_path"}),
    "The 15-puzzle, by BFS": (FIFTEEN, BFS),
    "The 15-puzzle, by A*": (FIFTEEN, ASTAR),
    "The 15-puzzle, its states counted": (FIFTEEN, {"ask": "count"}),
    "A grid with 30 pellets, by BFS": (PELLETS, BFS),
    "A game from rules, with no depth": (HEAPS, {"ask": "best_move"}),
    "A game from rules, its positions counted": (HEAPS, {"ask": "count"}),
    "The coin game to 2,000, with no depth": (COIN, {"ask": "best_move"}),
    "Five in a row on 7×7, with no depth": (FIVE_IN_A_ROW, {"ask": "best_move"}),
    "Five in a row on 7×7, after one move": (FIVE_IN_A_ROW, {"ask": "best_move", "after": ["d4"]}),
    "Five in a row on 7×7, to depth 12": (FIVE_IN_A_ROW, {"ask": "best_move", "depth": 12}),
    "Four in a row on 5×5, by alpha-beta": (FOUR_IN_A_ROW, {"ask": "game_tree", "algorithm": "alphabeta"}),
    "Four in a row on 5×5, its positions counted": (FOUR_IN_A_ROW, {"ask": "count"}),
    "An experiment with ten dice": (DICE, {"ask": "probability", "of": "A"}),
}


def run(status, *arguments):
    ended = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert ended.returncode == status, ended.stderr


def measure(folder):
    path = folder / "too-large.yaml"
    for what, (problem, question) in TOO_LARGE.items():
        path.write_text(spec_text(problem, question), encoding="utf-8")
        refusing = partial(run, 3, "-m", "runner", "solve", path)
        seconds, yardstick = in_turns(refusing, partial(run, 0, "-c", YARDSTICK), 3)
        compared(f"Refused: {what}, against a bare search of a million states", seconds, yardstick)
