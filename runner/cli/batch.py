"""Doing one job for each of many specs: on all cores, with progress, and with one failure not stopping the rest."""

import os
import shutil
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from runner.cli import UsageError
from runner.cli.signals import before_ending
from runner.reading.errors import SpecError, gathered_warnings, printable, warn
from runner.services.loading import load
from runner.solutions.expecting import contradictions
from runner.solutions.solution import SolvedSpec, solve
from runner.spec.model import Spec

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_WORTH_A_POOL = 4
_PATIENCE = 5
"""The seconds that a worker which is told to end gets to finish writing its files."""
_in_worker = False


def progress(text: str = "") -> None:
    """Rewrites one line at a terminal. With no text it clears that line."""
    if sys.stderr.isatty() and not _in_worker and os.environ.get("TERM") != "dumb":
        print(
            f"\r\033[K{printable(text)[: shutil.get_terminal_size().columns - 1]}", end="", file=sys.stderr, flush=True
        )


def say(text: str) -> None:
    print(printable(text), flush=True)


def complain(text: object) -> None:
    print(printable(str(text)), file=sys.stderr, flush=True)


@contextmanager
def telling_warnings() -> Iterator[None]:
    """Prints each different warning once, when the block ends."""
    warnings: list[str] = []
    try:
        with gathered_warnings() as warnings:
            yield
    finally:
        progress()
        for warning in warnings:
            complain(warning)


def loaded(path: Path, variant: str) -> Spec:
    with telling_warnings():
        return load(path, variant=variant)


def solution_of(spec: Spec, path: Path) -> SolvedSpec:
    return solve(spec, lambda label, nodes: progress(f"{path}, question {label}: {nodes:,} nodes"))


def solved(path: Path, variant: str) -> tuple[Spec, SolvedSpec]:
    with telling_warnings():
        spec = load(path, variant=variant)
        return spec, solution_of(spec, path)


def warn_of_contradictions(spec: Spec, solution: SolvedSpec) -> None:
    for label, place, message in contradictions(spec, solution):
        warn(place, f"question {label}: {message}")


def each(job: Callable[[Item], Outcome], items: Sequence[Item]) -> Iterator[tuple[Item, Outcome | SpecError]]:
    """Each item with what came of it, in order."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    attempt = partial(_attempt, job)
    if len(items) < _WORTH_A_POOL or cores == 1:
        yield from _counted(items, map(attempt, items))
        return
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
    from multiprocessing import get_context

    workers = min(cores, len(items), 61)  # Windows allows no more
    # Once Typst has run, it has threads that a forked worker would wait for without end.
    context = get_context("spawn" if "typst" in sys.modules else None)
    with ProcessPoolExecutor(workers, context, _start_worker) as pool, before_ending(_end_workers):
        try:
            futures = deque(pool.submit(attempt, item) for item in items)
            yield from _counted(items, (futures.popleft().result() for _ in items))
        except BrokenProcessPool:
            raise UsageError("a worker process was killed, perhaps for lack of memory; give fewer specs") from None
        except BaseException:
            _end_workers()
            raise


def _counted(items: Sequence[Item], outcomes: Iterator[Outcome]) -> Iterator[tuple[Item, Outcome]]:
    for done, item in enumerate(items):
        if len(items) > 1:
            progress(f"{done} of {len(items)} done")
        outcome = next(outcomes)
        progress()
        yield item, outcome


def _attempt(job: Callable[[Item], Outcome], item: Item) -> Outcome | SpecError:
    try:
        return job(item)
    except SpecError as error:
        return error


def _start_worker() -> None:
    global _in_worker
    _in_worker = True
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
        worker.join(_PATIENCE)
