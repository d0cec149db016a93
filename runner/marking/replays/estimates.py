"""True costs from a student's own costs one move on, and verdicts on a heuristic from the student's own table."""

from runner.basics.numbers import Number
from runner.exercise.replays import Estimate, EstimatesReplay
from runner.marking.replays._attempt import OwnTrace
from runner.marking.replays._expansion import comparable


def run(replay: EstimatesReplay, attempt: OwnTrace) -> None:
    def own(state: Estimate, column: str, key: Number | None) -> Number | None:
        path = "states", state.row or "", column
        return attempt.number(attempt.value(path)) if attempt.is_wrong(path) else key

    states = replay.states
    h = [own(state, "h", state.h) or 0 for state in states]
    costs = [own(state, "true_cost", state.true_cost) for state in states]
    for i, state in enumerate(states):
        estimate, true_cost = (("states", state.row or "", column) for column in ("h", "true_cost"))
        if attempt.begin_row([estimate, true_cost], may_repeat=True):
            ways = [cost + rest for x, y, cost in replay.moves if x == i != y and (rest := costs[y]) is not None]
            attempt.check(estimate, False)
            attempt.check(true_cost, bool(ways) and not state.is_goal and attempt.fits(true_cost, min(ways)))
    too_high = [
        state.name
        for state, estimate, cost in zip(states, h, costs, strict=True)
        if cost is not None and comparable(estimate) > comparable(cost)
    ]
    steep = [[states[x].name, states[y].name] for x, y, cost in replay.moves if comparable(h[x] - h[y] - cost) > 0]
    for verdict, listed, failures in (("admissible", "overestimates", too_high), ("consistent", "inconsistent", steep)):
        attempt.conclude((listed,), failures)
        attempt.conclude((verdict,), not failures)
        if attempt.is_written((listed,)):
            attempt.conclude((verdict,), not attempt.value((listed,)))
