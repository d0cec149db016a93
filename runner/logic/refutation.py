"""Finding a resolution proof, and then a shorter one."""

from collections.abc import Collection, Sequence
from contextlib import suppress

from runner.basics.budget import Budget, OutOfWork
from runner.logic.dpll import Call, Search
from runner.logic.inference import Derived, resolve
from runner.logic.saturation import Saturation
from runner.logic.sentences import Clause, Literal, weight
from runner.logic.strategies import DECIDING, PLAIN, Strategy, short

_SIDE_WORK = 60_000
"""What a search for a nicer proof may spend. It is not the spec's limit, so that the proof does not depend on that."""


def _as_given(clauses: Sequence[Clause]) -> list[Derived]:
    return [Derived(clause, given=i) for i, clause in enumerate(clauses)]


def refute(clauses: Sequence[Clause], budget: Budget) -> Derived | None:
    """The empty clause, or None if it does not follow. Complete strategies take turns, with equal work for each."""
    searches = [Saturation(_as_given(clauses), strategy, budget) for strategy in DECIDING]
    while not (search := min(searches, key=lambda each: each.spent)).finished or (search.dropped and not search.empty):
        if not search.finished:
            search.step()
        elif len(searches) > 1:
            searches.remove(search)
        elif search.dropped:
            raise search.dropped
    return search.empty


def from_dpll(clauses: Sequence[Clause], search: Search, budget: Budget) -> Derived:
    """A failed DPLL search read backwards: each call gets a clause that its assignment makes false."""
    given = _as_given(clauses)
    known: dict[frozenset[Literal], Derived] = {}
    falsified: dict[Call, Derived] = {}
    for call in reversed(search.calls):
        if call.conflict is not None:
            falsified[call] = given[call.conflict]
            continue
        below = [falsified[child] for child in call.children]
        first = call.children[0]
        assert first.literal
        pair = (first.literal.opposite(), first.literal)
        if spare := [each for each, literal in zip(below, pair, strict=False) if literal not in each.clause]:
            falsified[call] = spare[0]
            continue
        left, right = below if first.unit is None else (below[0], given[first.unit])
        places = (left.clause.index(pair[0]), right.clause.index(pair[1]))
        found = resolve(left.clause, places[0], right.clause, places[1])
        assert found
        budget.spend(4 + weight(found[0]))
        falsified[call] = known.setdefault(frozenset(found[0]), Derived(found[0], (left, right), places))
    return falsified[search.calls[0]]


def shortened(empty: Derived, clauses: Sequence[Clause], goals: Collection[int]) -> Derived:
    """The shortest of a few proofs. Of two as long, one that works back from the negated query is preferred."""
    used = [Derived(clauses[i], given=i) for i in empty.premises()]
    tries = [(used, goals), *[(_as_given(clauses), goals)] * (len(used) < len(clauses)), (used, ())]
    longest = _length(empty)
    for given, support in tries:
        search = _side_search(given, support, short(longest))
        if search and search.empty:
            empty = search.empty
            longest = _length(empty) - 1
    return empty


def _length(empty: Derived) -> int:
    return sum(bool(each.parents) for each in empty.ancestry())


def closure(clauses: Sequence[Clause]) -> list[Derived] | None:
    """All that plain resolution adds to clauses that have a model, if it soon comes to an end."""
    search = _side_search(_as_given(clauses), (), PLAIN)
    return [kept.derived for kept in search.kept if kept.derived.parents] if search and not search.dropped else None


def _side_search(given: Sequence[Derived], support: Collection[int], strategy: Strategy) -> Saturation | None:
    with suppress(OutOfWork):
        search = Saturation(given, strategy, Budget(_SIDE_WORK), {each for each in given if each.given in support})
        while not search.finished:
            search.step()
        return search
    return None
