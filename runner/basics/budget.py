"""The work that a question may do. It is counted in nodes, never in time, so a spec behaves alike everywhere."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

DEFAULT_NODES = 1_000_000
_STEPS_IN_A_NODE = 400
_SPARE_STEPS = 120
"""Rules may take `_STEPS_IN_A_NODE` steps for each node spent, plus this many for each node of the limit."""
_REPORT_EVERY = 50_000
_charged_budget: ContextVar["Budget | None"] = ContextVar("paying", default=None)


class OutOfWork(Exception):
    """The work ran out, or would never end. The message, if any, says how."""


class Budget:
    """Counts one question's work in nodes, and raises `OutOfWork` past the limit."""

    def __init__(self, limit: int = DEFAULT_NODES, bulk: int = 1, report: Callable[[int], None] | None = None) -> None:
        """A node counts `bulk` times, so that very large states run out before memory does."""
        self.limit = limit
        self.bulk = bulk
        self.report = report
        self.spent = 0
        self.visited = 0
        self.steps = 0
        self._next_stop = min(limit, _REPORT_EVERY)

    def visit(self, weight: int = 1) -> None:
        """Adds one to `visited`, the count that a worked answer reports, and spends `weight` nodes."""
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
        """A new budget with the same limit, for a side calculation that must not use up this one."""
        return Budget(self.limit, self.bulk, self.report)

    @contextmanager
    def paying_for_rules(self) -> Iterator[None]:
        """Within the block, `charge_steps` counts against this budget."""
        token = _charged_budget.set(self)
        try:
            yield
        finally:
            _charged_budget.reset(token)


def charge_steps(steps: int) -> None:
    """Counts the work of evaluating a spec's rules against the budget of the question being answered, if any."""
    if budget := _charged_budget.get():
        budget.steps += steps
        if budget.steps > _STEPS_IN_A_NODE * budget.spent + _SPARE_STEPS * max(budget.limit, DEFAULT_NODES):
            budget.steps = 0  # a question that settles for a partial answer still has that to work out
            raise OutOfWork(
                "reached the limit of work in the steps of its rules; simplify their loops and lists, "
                f"or raise 'limits: {{nodes: N}}' above {max(budget.limit, DEFAULT_NODES):,}"
            )
