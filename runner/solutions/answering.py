"""Answering one question, within its limit."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Any

from runner.basics.budget import Budget, OutOfWork
from runner.exercise.answer import Answer, Context
from runner.reading.errors import LimitError, quoted
from runner.spec.model import Part


def answer_to(
    part: Part, worked: dict[Hashable, str] | None = None, report: Callable[[int], None] | None = None
) -> Answer:
    """Answers a question. The questions on one problem share `worked`, so that one can refer to another's working."""
    budget = Budget(part.limit, part.problem.bulk, report)
    context = Context(budget, part.own_label, {} if worked is None else worked, part.numerals)
    with within_limits(part), budget.paying_for_rules():
        answer = part.question.answer(part.problem, context)
    return part.choice.answer(answer) if part.choice else answer


def exact_data(part: Part, answer: Answer) -> dict[str, Any]:
    return {"ask": part.question.ask.strip().lower()} | answer.data


@contextmanager
def within_limits(part: Part) -> Iterator[None]:
    try:
        yield
    except OutOfWork as stop:
        reached = f"reached the limit of {part.limit:,} nodes; {part.question.advice}, or raise 'limits: {{nodes: N}}'"
        raise LimitError(part.place, f"question {quoted(part.own_label)} {str(stop) or reached}") from None
