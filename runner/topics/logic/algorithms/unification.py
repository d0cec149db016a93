"""Unification as it is done by hand: one pair of terms at a time, from left to right."""

from dataclasses import dataclass

from runner.basics.budget import Budget
from runner.logic.terms import Bindings, CompoundTerm, Term, bind, occurrences, size_of, substitute


@dataclass(frozen=True)
class Comparison:
    left: Term
    right: Term
    """Both are under the bindings made before."""
    outcome: str
    """`same`, `open` or `bind`; or, where unification fails, `clash`, `arity` or `occurs`."""
    bindings: Bindings | None
    """All of them after this step, or None if it failed."""


def unification(first: Term, second: Term, budget: Budget) -> list[Comparison]:
    steps = []
    bindings: Bindings | None = {}
    pairs = [(first, second)]
    while pairs and bindings is not None:
        left, right = (substitute(term, bindings) for term in pairs.pop())
        budget.spend(sum(map(size_of, [left, right, *bindings.values()])))
        if left == right:
            outcome = "same"
        elif isinstance(left, CompoundTerm) and isinstance(right, CompoundTerm):
            if left.name == right.name and len(left.arguments) == len(right.arguments):
                outcome = "open"
                pairs += zip(left.arguments[::-1], right.arguments[::-1], strict=True)
            else:
                outcome = "arity" if left.name == right.name else "clash"
                bindings = None
        else:
            variable, value = variable_first(left, right)
            outcome = "occurs" if variable in occurrences([value]) else "bind"
            bindings = bind(bindings, variable, value) if outcome == "bind" else None
        steps.append(Comparison(left, right, outcome, bindings))
    return steps


def variable_first(left: Term, right: Term) -> tuple[str, Term]:
    """The variable of a pair, or the left of two, and the term that it is to stand for."""
    if isinstance(left, str):
        return left, right
    assert isinstance(right, str)
    return right, left
