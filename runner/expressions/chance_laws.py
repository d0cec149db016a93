"""The laws by which one probability follows from others that a student has already given.

Each law is stated as a change to the key, so it needs no value that no question asks for. If the student's P(L) is
twice the key's, then P(W | L) = P(W, L) / P(L) is half the key's, whatever P(W, L) is.
"""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import prod
from typing import NamedTuple

from runner.basics.numbers import Number
from runner.exercise.answer import Known
from runner.exercise.follow_through import Path, Rule, constant, entry
from runner.expressions.events import Compound, Event


class Claim(NamedTuple):
    """That something holds, or that it does not. `about` is a plain event, or a `Junction`."""

    about: Hashable
    holds: bool = True


Claims = frozenset[Claim]
"""Claims that all hold."""


class Junction(NamedTuple):
    operator: str
    parts: frozenset[Claims]


class Chance(NamedTuple):
    """Names P(event | given), alike for every way to write it that differs only in order."""

    event: Claims
    given: Claims = frozenset()


def claims(event: Event | None, meanings: Mapping[str, Claim] | None = None) -> Claims:
    """`meanings` has each plain event's claim, where that is more than its name."""
    if event is None:
        return frozenset()
    if not isinstance(event, Compound):
        return frozenset([meanings[event] if meanings else Claim(event)])
    parts = [claims(part, meanings) for part in event.parts]
    if event.operator == "and":
        return frozenset().union(*parts)
    return _opposite(parts[0]) if event.operator == "not" else frozenset([Claim(Junction("or", frozenset(parts)))])


def _opposite(event: Claims) -> Claims:
    if len(event) != 1:
        return frozenset([Claim(Junction("and", frozenset([event])), False)])
    ((about, holds),) = event
    if isinstance(about, Junction) and about.operator == "and":
        return next(iter(about.parts))
    return frozenset([Claim(about, not holds)])


def derived_chances(
    chances: Mapping[Path, tuple[Chance, Number | None]],
    earlier: Mapping[Hashable, Known],
    reused: Collection[Path] = (),
) -> Iterator[tuple[Path, Rule]]:
    """Rules for these cells, each given with its key. Those that are `reused` also serve the cells after them."""
    known = {name: each for name, each in earlier.items() if isinstance(name, Chance) and each.key is not None}
    own: dict[Chance, Known] = {}
    for path, (chance, key) in chances.items():
        if key is None:
            continue
        usable = known | own if path in reused else known
        if usable:
            yield from ((path, rule) for rule in _Laws(usable).rules(chance, key))
        if path in reused:
            own[chance] = Known(entry(*path), key)


class _Laws:
    def __init__(self, known: Mapping[Chance, Known]) -> None:
        self._known = known

    def rules(self, chance: Chance, key: Number) -> Iterator[Rule]:
        event, given = chance
        yield from self._shifted(key, [(Chance(_opposite(event), given), -1)])
        if given:
            yield from self._scaled(key, [Chance(event | given)], Chance(given))
            yield from self._scaled(key, [Chance(given, event), Chance(event)], Chance(given))
        for part in sorted(event, key=repr) if len(event) > 1 else ():
            one, rest = frozenset([part]), event - {part}
            yield from self._scaled(key, [Chance(rest, given | one), Chance(one, given)])
            yield from self._scaled(key, [Chance(one, given | rest), Chance(rest, given)])
        yield from self._of_independent_parts(chance, key)
        yield from self._of_a_union(chance, key)
        yield from self._by_cases(chance, key)

    def _of_independent_parts(self, chance: Chance, key: Number) -> Iterator[Rule]:
        parts = [Chance(frozenset([part]), chance.given) for part in sorted(chance.event, key=repr)]
        found = [each for each in map(self._find, parts) if each]
        if len(found) == len(parts) > 1 and prod(each.key for each in found) == key:
            yield from self._scaled(key, parts)

    def _of_a_union(self, chance: Chance, key: Number) -> Iterator[Rule]:
        """Inclusion and exclusion, for up to three events."""
        (about, holds), *others = chance.event
        if holds and not others and isinstance(about, Junction) and about.operator == "or" and len(about.parts) <= 3:
            groups = (group for size in (1, 2, 3) for group in combinations(sorted(about.parts, key=_in_order), size))
            terms = [(Chance(frozenset().union(*each), chance.given), 1 if len(each) % 2 else -1) for each in groups]
            yield from self._shifted(key, terms)

    def _by_cases(self, chance: Chance, key: Number) -> Iterator[Rule]:
        """P(A) = P(A, B) + P(A, not B)."""
        for other in self._known:
            if other.given == chance.given and other.event > chance.event:
                rest = Chance(chance.event | _opposite(other.event - chance.event), chance.given)
                yield from self._shifted(key, [(other, 1), (rest, 1)])

    def _find(self, chance: Chance) -> Known | None:
        if chance in self._known:
            return self._known[chance]
        opposite = self._known.get(Chance(_opposite(chance.event), chance.given))
        return opposite and Known(1 - opposite.entry, 1 - opposite.key)

    def _shifted(self, key: Number, terms: Sequence[tuple[Chance, int]]) -> Iterator[Rule]:
        """For a sum of these terms, each with its sign. It gives nothing if none of them is known."""
        if changes := [(found.entry - found.key) * sign for each, sign in terms if (found := self._find(each))]:
            yield sum(changes, start=constant(key))

    def _scaled(self, key: Number, factors: Sequence[Chance], divisor: Chance | None = None) -> Iterator[Rule]:
        """For a product of these factors, over the divisor."""
        rule = unchanged = constant(key)
        for found in map(self._find, factors):
            if found and found.key:
                rule = rule * found.entry * Fraction(1, found.key)
        if divisor and (found := self._find(divisor)):
            rule = rule * found.key / found.entry
        if rule is not unchanged:
            yield rule


def _in_order(event: Claims) -> list[str]:
    return sorted(map(repr, event))
