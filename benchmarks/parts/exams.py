"""A paper of six problems: varying it and marking it."""

import json
import random
import subprocess
import sys

from benchmarks.work import compared, python, timed
from tests.helpers import SPECS

PAPER = SPECS / "midterm.yaml"
_PEAK = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
_PEAK += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"


def workings(*arguments):
    python("-m", "runner", *arguments)


def peak(*arguments):
    """The megabytes of the largest process, workers included."""
    return (
        int(
            subprocess.check_output([sys.executable, "-c", _PEAK, sys.executable, "-m", "runner", *map(str, arguments)])
        )
        / 1024
    )


def responses(solutions, folder, count):
    """Each student has the key of their variant, with a slip in about a third of the questions."""
    dice = random.Random(1)
    folder.mkdir()
    for number in range(1, count + 1):
        answers = json.loads((solutions / f"{number}.json").read_bytes())["answers"]
        given = {label: slipped(answer, dice) if dice.random() < 1 / 3 else answer for label, answer in answers.items()}
        (folder / f"{number}.json").write_text(json.dumps({"answers": given}))
    return folder


def slipped(value, dice):
    if isinstance(value, dict):
        return {key: slipped(item, dice) for key, item in value.items()}
    if isinstance(value, list):
        return [slipped(item, dice) for item in value][: -1 if dice.random() < 0.3 else None]
    return value + 1 if type(value) is int and dice.random() < 0.3 else value


def measure(folder):
    solving, _ = timed(lambda: workings("run", PAPER, "-f", "json", "-o", folder, "--variants", 300), 2)
    small, large = (responses(folder / "midterm.variants", folder / f"class-{n}", n) for n in (30, 300))
    verdicts, _ = timed(lambda: workings("mark", PAPER, large, "--variants", 300, "--json"), 2)
    compared("Marking 300 responses as JSON, against solving their variants", verdicts, solving)
    thirty, everyone = (
        timed(lambda given=given: workings("mark", PAPER, given, "--variants", 300, "-o", folder), 2)[0]
        for given in (small, large)
    )
    compared("The same with 300 pages of feedback and the report", everyone, solving)
    compared("That, against a class of 30", everyone, thirty)
