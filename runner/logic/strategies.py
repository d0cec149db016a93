"""Ways to steer resolution: which literals of a clause may be resolved on, and which clause is taken next.

Ordered resolution with selection is complete (Bachmair and Ganzinger, 1994), so if it runs out of new clauses, there is
no proof.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from runner.logic.sentences import Clause, weight
from runner.logic.terms import CompoundTerm, Term, occurrences


@dataclass(frozen=True)
class Strategy:
    eligible: Callable[[Clause], list[int]]
    priority: Callable[[Clause, int], int]
    """Of a clause and the number of steps that it took. The least goes first. Finitely many clauses may share one."""
    simplifies: bool
    """Whether a literal that a unit clause contradicts is resolved away at once."""
    ceiling: float = inf
    """A clause whose priority is above this is left out."""


def greater(left: Term, right: Term) -> bool:
    """The Knuth-Bendix order with equal weights: true only if it holds of every instance."""
    if isinstance(left, str):
        return False
    if isinstance(right, str):
        return right in occurrences([left])
    if left.size < right.size or not _covers(left, right):
        return False
    if left.size > right.size or left.name != right.name:
        return left.size > right.size or left.name > right.name
    differing = (pair for pair in zip(left.arguments, right.arguments, strict=True) if pair[0] != pair[1])
    return (pair := next(differing, None)) is not None and greater(*pair)


def _covers(left: CompoundTerm, right: CompoundTerm) -> bool:
    if right.ground:
        return True
    ours = occurrences(left.arguments)
    theirs = occurrences(right.arguments)
    return all(ours.count(variable) >= theirs.count(variable) for variable in theirs)


def every_literal(clause: Clause) -> list[int]:
    return list(range(len(clause)))


def maximal_literals(clause: Clause) -> list[int]:
    best: list[int] = []
    for i, (_, atom) in enumerate(clause):
        if not any(greater(clause[j].atom, atom) for j in best):
            best = [*(j for j in best if not greater(atom, clause[j].atom)), i]
    return best


def one_negative_literal(clause: Clause) -> list[int]:
    """The largest negative literal, or the maximal literals where none is negative."""
    negative = [i for i, literal in enumerate(clause) if not literal.positive]
    return [max(negative, key=lambda i: clause[i].atom.size)] if negative else maximal_literals(clause)


def _lightest(clause: Clause, steps: int) -> int:
    return weight(clause)


def _nearest_to_empty(clause: Clause, steps: int) -> int:
    """Each literal will take about one more step."""
    return steps + len(clause)


def short(most_steps: int) -> Strategy:
    return Strategy(every_literal, _nearest_to_empty, False, most_steps)


DECIDING = (Strategy(maximal_literals, _lightest, True), Strategy(one_negative_literal, _lightest, True))
PLAIN = Strategy(every_literal, _lightest, False)
