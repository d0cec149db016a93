"""The path costs of a tree's level from a student's own costs in the level above, where a node may be missing."""

from runner.basics.numbers import Number
from runner.exercise.replays import LevelsReplay
from runner.marking.replays._attempt import OwnTrace


def run(replay: LevelsReplay, attempt: OwnTrace) -> None:
    above: dict[int, Number] = {0: 0}
    for number, level in enumerate(replay.levels, 2):
        path, count = ("costs", number), ("levels", number)
        due = {i: above[parent] + cost for i, (parent, cost) in enumerate(level) if parent in above}
        above = due
        if not attempt.begin_row([path, count]):
            continue
        written = attempt.value(path) or []
        attempt.check(path, attempt.fits(path, list(due.values())))
        attempt.check(count, attempt.fits(count, len(written) if written else len(due)))
        if not attempt.is_written(path):
            continue
        nodes = list(due)
        if len(written) == len(nodes) - 1:
            differs = [not attempt.is_near(path, each, due[i]) for each, i in zip(written, nodes, strict=False)]
            del nodes[[*differs, True].index(True)]
        if len(written) != len(nodes):
            return
        above = {
            i: due[i] if attempt.is_near(path, each, due[i]) else attempt.number(each) or 0
            for each, i in zip(written, nodes, strict=True)
        }
