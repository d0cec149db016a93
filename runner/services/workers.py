"""Doing one job for each of many items: on all cores, with progress, and with one failure not stopping the rest."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from runner.reading.errors import SpecError
from runner.services.reporting import Reporter, UsageError
from runner.services.signals import before_ending

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_FEWEST_FOR_A_POOL = 4
_AHEAD = 32
"""How many results a worker may have waiting, so that memory does not grow with the number of items."""
_SECONDS_TO_END = 5
"""How long a worker that is told to end may take to finish writing its files."""


class _Recorder(Reporter):
    """Keeps a worker's messages, for the parent process to pass on in order."""

    def __init__(self) -> None:
        self.messages: list[tuple[str, str | SpecError]] = []

    def say(self, text: str) -> None:
        self.messages.append(("say", text))

    def warn(self, problem: str | SpecError) -> None:
        self.messages.append(("warn", problem))


def each(
    job: Callable[[Item, Reporter], Outcome], items: Sequence[Item], reporter: Reporter
) -> Iterator[tuple[Item, Outcome | SpecError]]:
    """Each item with the result of `job(item, reporter)`, or the error that it raised, in order.

    The job may run in another process, so it, the items and the results must be fit to pickle. `reporter` need not be.
    """
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if len(items) < _FEWEST_FOR_A_POOL or cores == 1:
        yield from _counted(items, (_attempt(job, item, reporter) for item in items), reporter)
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    workers = min(cores, len(items), 61)  # Windows allows no more
    # A forked worker would wait without end for its parent's other threads: Typst's, or a web server's.
    has_threads = "typst" in sys.modules or threading.current_thread() is not threading.main_thread()
    context = get_context("spawn" if has_threads else None)
    with ProcessPoolExecutor(workers, context, _start_worker) as pool, before_ending(_end_workers):
        try:
            futures = _ahead((pool.submit(_attempt_in_worker, job, item) for item in items), _AHEAD * workers)
            yield from _counted(items, (_passed_on(*future.result(), reporter) for future in futures), reporter)
        except BrokenProcessPool:
            raise UsageError("a worker process was killed, perhaps for lack of memory; give fewer specs") from None
        except BaseException:
            _end_workers()
            raise


def in_own_process(job: Callable[[Item, Reporter], Outcome], item: Item, reporter: Reporter) -> Outcome:
    """For a server, whose threads may neither solve nor gather warnings. The job may start workers of its own."""
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(1, get_context("spawn"), _start_worker) as pool:
        try:
            outcome, recorder = pool.submit(_attempt_in_worker, job, item).result()
        except BrokenProcessPool:
            raise UsageError("a worker process was killed, perhaps for lack of memory") from None
    if isinstance(passed := _passed_on(outcome, recorder, reporter), SpecError):
        raise passed
    return passed


def _ahead(items: Iterator[Item], count: int) -> Iterator[Item]:
    """The same items, each taken from the iterator `count` items before it is given."""
    taken = deque(islice(items, count))
    while taken:
        taken.extend(islice(items, 1))
        yield taken.popleft()


def _counted(items: Sequence[Item], outcomes: Iterator[Outcome], reporter: Reporter) -> Iterator[tuple[Item, Outcome]]:
    for done, item in enumerate(items):
        reporter.progress(done, len(items))
        yield item, next(outcomes)
    reporter.progress(len(items), len(items))


def _attempt(job: Callable[[Item, Reporter], Outcome], item: Item, reporter: Reporter) -> Outcome | SpecError:
    try:
        return job(item, reporter)
    except SpecError as error:
        return error


def _attempt_in_worker(job: Callable[[Item, Reporter], Outcome], item: Item) -> tuple[Outcome | SpecError, _Recorder]:
    recorder = _Recorder()
    return _attempt(job, item, recorder), recorder


def _passed_on(outcome: Outcome, recorder: _Recorder, reporter: Reporter) -> Outcome:
    for method, message in recorder.messages:
        getattr(reporter, method)(message)
    return outcome


def _start_worker() -> None:
    sys.set_int_max_str_digits(0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, with no traceback
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed outright cannot end its workers."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)


def _end_workers() -> None:
    from multiprocessing import active_children

    workers = active_children()
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(_SECONDS_TO_END)
