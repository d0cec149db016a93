"""The cost of a student's own path, and the actions along it."""

from collections.abc import Callable, Sequence

from runner.exercise.replays import Move, PathReplay
from runner.marking.replays._attempt import OwnTrace


def run(replay: PathReplay, attempt: OwnTrace) -> None:
    start = replay.states[0].name
    attempt.credit_without_start(("path",), start)
    names = attempt.names(("path",))
    by_states = _walk(replay, names[1:] if names[:1] == [start] else names, lambda move: replay.states[move.to].name)
    by_actions = _walk(replay, attempt.names(("actions",)), lambda move: move.action)
    if by_states and attempt.fits(("actions",), [move.action for move in by_states]):
        attempt.accept(("actions",))
    if any(moves and attempt.fits(("cost",), sum(move.cost for move in moves)) for moves in (by_states, by_actions)):
        attempt.accept(("cost",))


def _walk(replay: PathReplay, names: Sequence[str], called: Callable[[Move], str]) -> list[Move]:
    """The moves with these names. There are none unless they lead from the start to a goal."""
    state = replay.states[0]
    walk = []
    for name in names:
        if not (moves := [move for move in state.moves or () if called(move) == name]):
            return []
        walk.append(min(moves, key=lambda move: move.cost))
        state = replay.states[walk[-1].to]
    return walk if state.is_goal else []
