"""k in a row, against easyAI and OpenSpiel."""

from functools import partial

import runner
from benchmarks import peers
from benchmarks.work import alone, compared, footprint, in_turns, timed
from runner.basics.budget import Budget
from tests.helpers import SPECS, answer, spec_text


def mnk(rows, columns, k):
    return {"kind": "mnk", "rows": rows, "columns": columns, "k": k}


def value(problem, **keys):
    return answer(problem, "best_move", **keys)["value"]


def slowest_reply():
    """The player treats symmetric positions alike, so one of each stands for all."""
    game = runner.loads(spec_text(mnk(5, 5, 4), {"ask": "evaluate"})).problem
    level = openings = {game.start}
    for _ in range(3):
        level = {(*game.board.canonical(*child[:2]), 0) for state in level for _, child, _ in game.options(state)}
        openings = openings | level
    replies = {state: timed(partial(game.choose, state, None, Budget())) for state in sorted(openings)}
    assert all(choice.depth is None for _, choice in replies.values())
    tail = sorted(replies, key=lambda state: -replies[state][0])[:10]
    return len(openings), max(timed(partial(game.choose, state, None, Budget()), 3)[0] for state in tail)


def measure(folder):
    ours, easy = in_turns(lambda: value(mnk(4, 4, 4)), lambda: peers.easy_ai(4), 3)
    compared("Empty 4×4, against easyAI", ours, easy)
    compared("Empty 5×5, all 25 moves, against easyAI on 4×4", timed(lambda: value(mnk(5, 5, 4)), 3)[0], easy)
    count, seconds = slowest_reply()
    compared(f"Slowest reply in {count} openings of 5×5, against easyAI on 4×4", seconds, easy)
    times = in_turns(lambda: value(mnk(5, 5, 4), depth=6), lambda: peers.easy_ai(5, 6), 3)
    compared("Empty 5×5 to depth 6, against easyAI", *times)
    times = in_turns(lambda: value(mnk(3, 4, 3) | {"win_score": 1}), lambda: peers.open_spiel(3, 4, 3), 3)
    compared("Empty 3×4 with k = 3, against OpenSpiel", *times)
    seconds, megabytes = footprint("play", SPECS / "four-in-a-row.yaml", "--players", "computer,computer")
    alone(f"A whole 5×5 game between two computers, in {megabytes:.0f} MB", seconds)
