"""The work that a question may do. It is counted in nodes, never in time, so a spec behaves alike everywhere."""

from collections.abc import Callable

DEFAULT_NODES = 1_000_000
_REPORT_EVERY = 50_000


class OutOfWork(Exception):
    """The work ran out, or would never end. The message, if any, says how."""


class Budget:
    def __init__(self, limit: int = DEFAULT_NODES, bulk: int = 1, report: Callable[[int], None] | None = None) -> None:
        """A node counts `bulk` times, so that very large states run out before memory does."""
        self.limit, self.bulk, self.report = limit, bulk, report
        self.spent = self.visited = 0
        self._next_stop = min(limit, _REPORT_EVERY)

    def visit(self, weight: int = 1) -> None:
        """Counts one position for the write-up to report, whatever it costs."""
        self.visited += 1
        self.spend(weight)

    def spend(self, nodes: int = 1) -> None:
        self.spent += nodes * self.bulk
        if self.spent > self._next_stop:
            if self.spent > self.limit:
                raise OutOfWork
            self._next_stop = min(self.limit, self.spent + _REPORT_EVERY)
            if self.report:
                self.report(self.spent)

    def afresh(self) -> "Budget":
        """The same allowance again, for a side calculation that must not use up this one."""
        return Budget(self.limit, self.bulk, self.report)
