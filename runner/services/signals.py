"""Being told to stop, by Ctrl-C or by another program, without leaving drafts or worker processes behind."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


@contextmanager
def _handling(signals: list[signal.Signals], handler: Callable[[int], None]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        signals = []  # only the main thread gets signals, and only it may set a handler
    heeded = [each for each in signals if signal.getsignal(each) is not signal.SIG_IGN]  # as under nohup
    before = {each: signal.signal(each, lambda number, frame: handler(number)) for each in heeded}
    try:
        yield
    finally:
        for each, earlier in before.items():
            signal.signal(each, earlier)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal to stop takes effect only when the block has ended."""
    received: list[int] = []
    try:
        with _handling([signal.SIGINT, *_ENDINGS], received.append):
            yield
    finally:
        for number in received:
            signal.raise_signal(number)


@contextmanager
def before_ending(tidy: Callable[[], None]) -> Iterator[None]:
    """If the process is terminated during the block, it tidies up first."""

    def end(number: int) -> None:
        tidy()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)

    with _handling(_ENDINGS, end):
        yield
