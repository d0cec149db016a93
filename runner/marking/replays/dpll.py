"""Each literal of DPLL from those that a student made true before it, and the verdict and the model from them all."""

from runner.exercise.replays import DpllReplay
from runner.marking.replays._attempt import MOST_STEPS, OwnTrace

_LIST = ("assignments",)
Trail = dict[str, bool | None]
"""The literals that are true, in order, each with whether it is a split's first try. For a slip, that is not known."""


def run(replay: DpllReplay, attempt: OwnTrace) -> None:
    if not attempt.is_wrong(_LIST) or not attempt.value(_LIST):
        return
    trail: Trail = {}
    overlooked: list[int] = []
    """The clauses that were false when the student last went on."""
    follow = []
    for literal in attempt.names(_LIST)[:MOST_STEPS]:
        left = _remaining(replay, trail)
        false = [i for i, clause in left.items() if not clause]
        due = _flips(trail) if set(false) - set(overlooked) else _choice(replay, [*left.values()])
        follow.append(literal in due)
        if _opposite(literal) in trail:
            trail = dict(list(trail.items())[: list(trail).index(_opposite(literal))]) | {literal: False}
            overlooked = [i for i in overlooked if _remaining(replay, trail).get(i) == []]
        else:
            trail.setdefault(literal, due.get(literal))
            overlooked = false
    attempt.check_steps(_LIST, follow)
    _conclude(attempt, trail, [*_remaining(replay, trail).values()])


def _conclude(attempt: OwnTrace, trail: Trail, left: list[list[str]]) -> None:
    """To overlook one clause is one slip, so a list that leaves no more than that may end in a model."""
    for has_model in [False] * ([] in left) + [True] * (len(left) <= 1):
        attempt.conclude(("satisfiable",), has_model)
        attempt.conclude(("entailed",), not has_model)
        for path in (("model",), ("counter_model",)):
            model = attempt.names(path)
            if not has_model:
                attempt.conclude(path, None)
            elif all(_opposite(each) not in model if each.startswith("not ") else each in model for each in trail):
                attempt.conclude(path, model)


def _opposite(literal: str) -> str:
    return literal.removeprefix("not ") if literal.startswith("not ") else f"not {literal}"


def _remaining(replay: DpllReplay, trail: Trail) -> dict[int, list[str]]:
    """The clauses that are not yet true, by position, less their false literals."""
    return {
        i: [each for each in clause if _opposite(each) not in trail]
        for i, clause in enumerate(replay.clauses)
        if trail.keys().isdisjoint(clause)
    }


def _flips(trail: Trail) -> Trail:
    """What may come after a false clause: the opposite of the last split, or of a slip since then."""
    flips: Trail = {}
    for literal, is_split in trail.items():
        if is_split is not False:
            flips = ({} if is_split else flips) | {_opposite(literal): False}
    return flips


def _choice(replay: DpllReplay, left: list[list[str]]) -> Trail:
    """The next literal, if there is one."""
    present = {each for clause in left for each in clause}
    literals = [each for symbol in replay.symbols for each in (symbol, _opposite(symbol))]
    for shortcut in replay.shortcuts:
        for each in literals:
            if [each] in left if shortcut == "unit" else each in present and _opposite(each) not in present:
                return {each: False}
    symbols = [each for each in replay.symbols if {each, _opposite(each)} & present]
    return {each if replay.true_first else _opposite(each): True for each in symbols[:1]}
