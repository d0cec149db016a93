"""Seeded problems to time, and the clock."""

import os
import random
import subprocess
import sys
import time


def children_cpu():
    """A clock for work that is done in whole processes. It does not count the time spent waiting for a core."""
    times = os.times()
    return times.children_user + times.children_system


def timed(work, repeats=1, clock=time.perf_counter):
    """The least time of several runs, and the result."""
    times = []
    for _ in range(repeats):
        start = clock()
        result = work()
        times.append(clock() - start)
    return min(times), result


def in_turns(ours, theirs, repeats, clock=time.perf_counter):
    """Times two pieces of work alternately, so that a busy spell of the machine slows both."""
    rounds = [(timed(ours, 1, clock), timed(theirs, 1, clock)) for _ in range(repeats)]
    assert rounds[0][0][1] == rounds[0][1][1], f"the two sides disagree: {rounds[0]}"
    return min(a[0] for a, _ in rounds), min(b[0] for _, b in rounds)


def _rounded(value):
    return f"{float(f'{value:.2g}'):,g}"


def compared(what, ours, theirs):
    ratio = f"{_rounded(theirs / ours)}× faster" if ours < theirs else f"{_rounded(ours / theirs)}× as long"
    print(f"| {what} | {_rounded(ours)} s | {_rounded(theirs)} s | {ratio} |", flush=True)


def alone(what, seconds):
    print(f"| {what} | {_rounded(seconds)} s | | |", flush=True)


def python(*arguments):
    subprocess.run([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL, check=True)


_MEASURED = """
import re, sys
from runner.cli import main
assert main(sys.argv[1:]) == 0
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def footprint(*arguments):
    """The seconds and the peak megabytes of one command, on Linux. A process pool's workers are not counted."""
    command = [sys.executable, "-c", _MEASURED, *map(str, arguments)]
    seconds, output = timed(lambda: subprocess.check_output(command, stdin=subprocess.DEVNULL))
    return seconds, int(output.split()[-1]) / 1024


def board(rows, columns, walls, pellets="", seed=1):
    """A map with the start and the exit in opposite corners, and all its pellets within reach."""
    dice = random.Random(seed)
    while True:
        cells = ["#" if dice.random() < walls else "." for _ in range(rows * columns)]
        reached = {0: None}
        for cell in (queue := [0]):
            beside = [
                cell - columns,
                cell + columns,
                *(n for n in (cell - 1, cell + 1) if n // columns == cell // columns),
            ]
            new = [n for n in beside if 0 <= n < len(cells) and cells[n] == "." and n not in reached]
            reached |= dict.fromkeys(new)
            queue += new
        if len(cells) - 1 in reached:
            for cell, symbol in zip(dice.sample(sorted(reached)[1:-1], len(pellets)), pellets, strict=True):
                cells[cell] = symbol
            cells[0], cells[-1] = "P", "E"
            return "\n".join("".join(cells[i : i + columns]) for i in range(0, len(cells), columns))


JUGS = {
    "kind": "puzzle",
    "state": {"a": 0, "b": 0},
    "actions": {
        "fill a": {"if": "a < 5003", "then": {"a": 5003}},
        "fill b": {"if": "b < 3001", "then": {"b": 3001}},
        "empty a": {"if": "a > 0", "then": {"a": 0}},
        "empty b": {"if": "b > 0", "then": {"b": 0}},
        "a to b": {"if": "a > 0 and b < 3001", "then": {"a": "max(0, a + b - 3001)", "b": "min(3001, a + b)"}},
        "b to a": {"if": "b > 0 and a < 5003", "then": {"a": "min(5003, a + b)", "b": "max(0, a + b - 5003)"}},
    },
    "goal": "a < 0",
}


class Jugs:
    start = (0, 0)

    def successors(self, state):
        a, b = state
        if a < 5003:
            yield "fill a", (5003, b), 1
        if b < 3001:
            yield "fill b", (a, 3001), 1
        if a > 0:
            yield "empty a", (0, b), 1
        if b > 0:
            yield "empty b", (a, 0), 1
        if a > 0 and b < 3001:
            yield "a to b", (max(0, a + b - 3001), min(3001, a + b)), 1
        if b > 0 and a < 5003:
            yield "b to a", (min(5003, a + b), max(0, a + b - 5003)), 1

    def is_goal(self, state):
        return state[0] < 0

    def h(self, state):
        return 0


HANOI = {
    "kind": "puzzle",
    "state": {"on": [0] * 8},
    "actions": {
        "{d} to {peg}": {
            "for": {"d": "range(8)", "peg": [0, 1, 2]},
            "if": "on[d] != peg and on[d] not in on[:d] and peg not in on[:d]",
            "then": {"on": "put(on, d, peg)"},
        }
    },
    "goal": "all(peg == 2 for peg in on)",
}


class Hanoi(Jugs):
    start = (0,) * 8

    def successors(self, on):
        for d in range(8):
            for peg in (0, 1, 2):
                if on[d] != peg and on[d] not in on[:d] and peg not in on[:d]:
                    yield f"{d} to {peg}", (*on[:d], peg, *on[d + 1 :]), 1

    def is_goal(self, on):
        return all(peg == 2 for peg in on)
