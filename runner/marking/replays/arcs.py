"""Arc consistency, along the arcs that a student took and the values that the student removed.

The queue is not written down, so after a wrong arc each queue that would explain it is kept until a later row rules
it out. A queue here lists an arc again even if it is waiting. Taking the arc removes every copy, but a student who
passed over the first still meets the second.
"""

from runner.exercise.replays import ArcsReplay
from runner.marking.replays._attempt import OwnTrace
from runner.marking.replays._network import Arc, Domains, Network

_MOST_QUEUES = 9


def run(replay: ArcsReplay, attempt: OwnTrace) -> None:
    network = Network(replay.network)
    names = replay.network.names
    domains = network.start()
    queues = [[(x, y) for x, y in replay.queue]]
    step = 1
    while attempt.begin_row(paths := [("revisions", step, "arc"), ("revisions", step, "removed")]):
        step += 1
        ends = [names.index(name) if name in names else -1 for name in attempt.names(paths[0])]
        if not attempt.is_written(paths[0]) and queues[0]:
            ends = list(queues[0][0])
        if len(ends) != 2 or -1 in ends or not network.between(*ends):
            attempt.slip()
            queues = [each for queue in queues for each in (_without(queue, queue[:1]), queue)][:_MOST_QUEUES]
            continue
        arc = ends[0], ends[1]
        leading = [queue for queue in queues if queue[:1] == [arc]]
        attempt.check(paths[0], bool(leading))
        queues = leading or [each for queue in queues for each in _explaining(queue, arc)][:_MOST_QUEUES]
        removed = network.unsupported(domains, arc)
        attempt.check(paths[1], attempt.fits(paths[1], removed))
        if attempt.is_written(paths[1]):
            removed = attempt.names(paths[1])
        domains[arc[0]] = [value for value in domains[arc[0]] if value not in removed]
        queues = [_without(queue, [arc]) + (network.requeued(arc) if removed else []) for queue in queues]
    if step > 1 and not (all(queues) and all(domains)):
        attempt.conclude(("arcs_taken",), step - 1)
    _conclude(network, [network.settled(domains, queue) for queue in queues], attempt)


def _without(queue: list[Arc], arcs: list[Arc]) -> list[Arc]:
    return [arc for arc in queue if arc not in arcs]


def _explaining(queue: list[Arc], arc: Arc) -> list[list[Arc]]:
    """The arc was taken out of turn, or in place of the first, or those before it were forgotten."""
    return [queue, _without(queue, queue[:1]), *([queue[queue.index(arc) :]] if arc in queue else [])]


def _conclude(network: Network, endings: list[Domains], attempt: OwnTrace) -> None:
    """Whether every variable keeps a value also follows from final domains that have one slip in them."""
    paths = [("domains", name) for name in network.table.names]
    for domains in endings:
        attempt.conclude(("consistent",), all(domains))
        for path, domain in zip(paths, domains, strict=True):
            attempt.conclude(path, domain, *([] if all(domains) else [None]))
        asked = [(path, domain) for path, domain in zip(paths, domains, strict=True) if path in attempt.cells]
        slips = sum(not attempt.fits(path, domain) for path, domain in asked)
        if slips == 1 and all(attempt.is_written(path) for path, _ in asked):
            attempt.conclude(("consistent",), all(attempt.names(path) for path, _ in asked))
