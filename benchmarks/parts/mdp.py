"""The optimal policy of a noisy grid world, as a whole process, against pymdptoolbox."""

import json
import subprocess
import sys
from fractions import Fraction
from functools import partial

from benchmarks.work import alone, compared, in_turns, timed
from tests.helpers import answer, spec_text

# The peer's policy iteration is no faster here. Its value iteration stops near the optimum, so 3 places are compared.
PEER = """
import sys
import mdptoolbox.mdp
import numpy as np

side = int(sys.argv[1])
end = side * side
exits = {side - 1: 1, 2 * side - 1: -1}
moves, rewards = np.zeros((4, end + 1, end + 1)), np.full((end + 1, 4), -0.04)
for state in range(end):
    row, column = divmod(state, side)
    for action, (down, across) in enumerate([(-1, 0), (1, 0), (0, -1), (0, 1)]):
        for i, j, p in ((down, across, 0.8), (across, down, 0.1), (-across, -down, 0.1)):
            inside = 0 <= row + i < side and 0 <= column + j < side
            moves[action, state, state + i * side + j if inside else state] += p
for state, reward in (exits | {end: 0}).items():
    moves[:, state], rewards[state] = np.eye(end + 1)[end], reward
solver = mdptoolbox.mdp.ValueIteration(moves, rewards, 0.9, epsilon=1e-6)
solver.run()
print(solver.V[end - side])
"""


def world(side):
    rows = [["."] * side for _ in range(side)]
    rows[0][-1] = "+1"
    rows[1][-1] = "-1"
    text = "\n".join(map(" ".join, rows))
    return {"kind": "gridworld", "map": text, "noise": 0.2, "living_reward": -0.04, "discount": 0.9}


def printed(*arguments):
    return subprocess.check_output([sys.executable, *map(str, arguments)], text=True)


def ours(path, side):
    corner = json.loads(printed("-m", "runner", "solve", path, "--json"))["answers"]["a"]["values"][f"({side},1)"]
    return round(float(Fraction(corner.lstrip("~"))), 3)


def theirs(side):
    return round(float(printed("-c", PEER, side)), 3)


def measure(folder):
    for side in (10, 20):
        path = folder / f"grid-{side}.yaml"
        path.write_text(spec_text(world(side), {"ask": "best_policy"}))
        times = in_turns(partial(ours, path, side), partial(theirs, side), 5)
        compared(f"The optimum of a noisy {side}×{side} grid, whole process, against pymdptoolbox", *times)
    seconds, _ = timed(lambda: answer(world(10), "value_iteration", iterations=100), 3)
    alone("100 exact rounds of value iteration on the 10×10 grid", seconds)
