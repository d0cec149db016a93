"""Splitting an event into disjoint cases, each of which is counted by one product.

A case allows each variable a set of values. A comparison becomes cases by tabulating it over the variables that it
mentions; and, or and not then become intersection and difference. Last, cases are merged and needless conditions
dropped.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any, Literal

from runner.basics.numbers import Number
from runner.topics.counting.algorithms.outcomes import Draw, Outcome

MOST_CASES = 120
MOST_TABULATED = 60_000
_MOST_STEPS = 600_000

Case = tuple[frozenset[Any], ...]


@dataclass(frozen=True)
class Atom:
    test: Callable[[Outcome], bool]
    variables: Sequence[int]
    singled_out: frozenset[Any] | None = None
    """If given, the test treats all other values alike."""


@dataclass(frozen=True)
class Logic:
    operator: Literal["and", "or", "not"]
    parts: Sequence["Logic | Atom"]


class _TooLong(Exception):
    pass


def split(draws: Sequence[Draw], event: Logic | Atom) -> list[tuple[Case, list[Number]]] | None:
    """Each case with the factors of its weight, in the order that they are chosen; None if no short split is found."""
    splitter = _Splitter(draws)
    try:
        cases = splitter.tidied(splitter.cases(event))
        return [
            (part, splitter.factors(part)) for case in cases for part in splitter.nested(case) if splitter.weight(part)
        ]
    except _TooLong:
        return None


class _Splitter:
    def __init__(self, draws: Sequence[Draw]) -> None:
        self.draws = [draw for draw in draws for _ in draw.names]
        self.everything: Case = tuple(frozenset(draw.pool) for draw in self.draws)
        self.rivals = [
            [j for j, other in enumerate(self.draws) if other is draw and j != i and not draw.replace]
            for i, draw in enumerate(self.draws)
        ]
        """For each variable, the others that use up its stock."""
        self.steps = 0

    def cases(self, event: Logic | Atom) -> list[Case]:
        if isinstance(event, Atom):
            return self._pruned(self._tabulated(event))
        first, *rest = map(self.cases, event.parts)
        if event.operator == "not":
            return self._without([self.everything], first)
        for other in rest:
            if event.operator == "and":
                first = self._pruned([_both(a, b) for a in first for b in other])
            else:
                first = self._pruned(first + self._without(other, first))
        return first

    def _tabulated(self, atom: Atom) -> list[Case]:
        def classes(i: int) -> list[list[Any]]:
            values = list(self.draws[i].pool)
            alone = [value for value in values if atom.singled_out is None or value in atom.singled_out]
            rest = [value for value in values if atom.singled_out is not None and value not in atom.singled_out]
            return [[value] for value in alone] + [rest] * bool(rest)

        choices = [classes(i) for i in atom.variables]
        if prod(map(len, choices)) > MOST_TABULATED:
            raise _TooLong
        outcome = [next(iter(draw.pool)) for draw in self.draws]

        def below(level: int) -> tuple[Case, ...]:
            """The cases over the remaining variables. Values that leave the same cases share one."""
            if level == len(choices):
                return (self.everything,) if atom.test(tuple(outcome)) else ()
            i = atom.variables[level]
            alike: dict[tuple[Case, ...], list[Any]] = {}
            for values in choices[level]:
                outcome[i] = values[0]
                alike.setdefault(below(level + 1), []).extend(values)
            return tuple(_with(case, i, frozenset(values)) for cases, values in alike.items() for case in cases)

        return list(below(0))

    def _without(self, cases: list[Case], removed: list[Case]) -> list[Case]:
        for gone in removed:
            kept = []
            for case in cases:
                if not self.weight(_both(case, gone)):
                    kept.append(case)
                    continue
                for i, values in enumerate(gone):
                    kept.append(_with(case, i, case[i] - values))
                    case = _with(case, i, case[i] & values)
            cases = self._pruned(kept)
        return cases

    def _pruned(self, cases: list[Case]) -> list[Case]:
        if len(kept := [case for case in cases if self.weight(case)]) > MOST_CASES:
            raise _TooLong
        return kept

    def tidied(self, cases: list[Case]) -> list[Case]:
        """Joins cases that differ in one variable, and drops each condition that the others already imply."""
        while True:
            before = list(cases)
            for i in range(len(self.draws)):
                merged: dict[Case, frozenset[Any]] = {}
                for case in cases:
                    rest = _with(case, i, frozenset())
                    merged[rest] = merged.get(rest, frozenset()) | case[i]
                cases = [_with(rest, i, values) for rest, values in merged.items()]
            cases = list(map(self._loosened, cases))
            if cases == before:
                return cases

    def _loosened(self, case: Case) -> Case:
        for i in sorted(range(len(case)), key=lambda i: -len(case[i])):
            if case[i] != self.everything[i] and not self.weight(_with(case, i, self.everything[i] - case[i])):
                case = _with(case, i, self.everything[i])
        return case

    def nested(self, case: Case) -> Iterator[Case]:
        """The case in parts where any two sets of one stock are nested or disjoint, as a single product requires."""
        self.steps += len(case)
        if self.steps > _MOST_STEPS:
            raise _TooLong
        for i, mine in enumerate(case):
            for j in self.rivals[i]:
                if not (mine <= case[j] or mine >= case[j] or mine.isdisjoint(case[j])):
                    yield from self.nested(_with(case, i, mine - case[j]))
                    yield from self.nested(_with(case, i, mine & case[j]))
                    return
        yield case

    def factors(self, case: Case) -> list[Number]:
        """In the order drawn, except that a choice comes before any wider one whose stock it uses up."""
        order = sorted(range(len(case)), key=lambda i: -sum(case[i] < case[j] for j in self.rivals[i]))
        return [
            max(
                sum(self.draws[i].pool[v] for v in case[i])
                - sum(j in self.rivals[i] and case[j] <= case[i] for j in order[:n]),
                0,
            )
            for n, i in enumerate(order)
        ]

    def weight(self, case: Case) -> Number:
        return sum(prod(self.factors(part)) for part in self.nested(case)) if all(case) else 0


def _with(case: Case, i: int, values: frozenset[Any]) -> Case:
    return (*case[:i], values, *case[i + 1 :])


def _both(a: Case, b: Case) -> Case:
    return tuple(x & y for x, y in zip(a, b, strict=True))
