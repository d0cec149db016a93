"""A tree of depth 3 from a CSV file, as a whole process, against scikit-learn's."""

import json
import random
import subprocess
import sys
from functools import partial

from benchmarks.work import compared, in_turns, timed
from tests.helpers import spec_text

COLUMNS = [f"x{i}" for i in range(7)]

SCIKIT_LEARN = """
import csv, sys
from sklearn.tree import DecisionTreeClassifier
_, *rows = csv.reader(open(sys.argv[1]))
points, labels = [[*map(float, row[:-1])] for row in rows], [row[-1] for row in rows]
model = DecisionTreeClassifier(criterion="entropy", max_depth=3).fit(points, labels)
print(sum(model.predict(points) == labels))
"""


def table(folder, rows):
    """Two classes that overlap, with nearly every number different."""
    dice = random.Random(rows)
    lines = [[*COLUMNS, "C"]]
    for _ in range(rows):
        label = dice.randrange(2)
        lines.append([*(f"{dice.gauss(400 + 15 * i * label, 80):.4f}" for i in range(len(COLUMNS))), "ab"[label]])
    (folder / f"{rows}.csv").write_text("".join(",".join(line) + "\n" for line in lines))
    problem = {"kind": "data", "csv": f"{rows}.csv", "target": "C"}
    (folder / f"{rows}.yaml").write_text(spec_text(problem, {"ask": "learn_tree", "depth": 3}))
    return folder / f"{rows}.yaml"


def ours(spec):
    output = subprocess.check_output([sys.executable, "-m", "runner", "solve", spec, "--json"])
    return json.loads(output)["answers"]["a"]["correct"]


def theirs(spec):
    return int(subprocess.check_output([sys.executable, "-c", SCIKIT_LEARN, spec.with_suffix(".csv")]))


def measure(folder):
    usual, large = table(folder, 900), table(folder, 9000)
    times = in_turns(partial(ours, usual), partial(theirs, usual), 5)
    compared("A tree of depth 3 from 900 rows of 7 numbers, whole process, against scikit-learn", *times)
    compared("The same from 9,000 rows, against 900 rows", timed(partial(ours, large), 3)[0], times[0])
