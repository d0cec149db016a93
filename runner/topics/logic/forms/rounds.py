"""Forward chaining as rules: each round, and what is concluded, from the facts in a student's earlier rounds."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product

from runner.exercise.follow_through import (
    Operand,
    Path,
    Rule,
    by_sign,
    entry,
    has,
    largest,
    pick,
    size,
    smallest,
    those,
)
from runner.logic.terms import CompoundTerm, instance, spelled
from runner.topics.logic.algorithms.rules import DefiniteClause

_MOST_TRIED = 5000
_MOST_ROUNDS = {60: 12, 250: 6}
"""For up to so many instances. The rules grow with the instances, and with the square of the rounds."""


class Rounds:
    """There are no rules for clauses that have too many instances over the constants."""

    def __init__(self, clauses: Sequence[DefiniteClause], constants: Sequence[CompoundTerm], rows: int) -> None:
        self._given: set[CompoundTerm] = set()
        self._ways: dict[CompoundTerm, list[list[CompoundTerm]]] = {}
        """For each fact that might be concluded, the premises of each way to it, less those that are given."""
        if sum(len(constants) ** len(each.variables()) for each in clauses) <= _MOST_TRIED:
            self._ground(clauses, constants)
        self._is_derivable = cache(self._derivable)  # shared rules are stored once
        count = sum(map(len, self._ways.values()))
        rounds = next((rounds for most, rounds in _MOST_ROUNDS.items() if 0 < count <= most), 0)
        self._rows = range(1, min(rows, rounds) + 1)

    def _ground(self, clauses: Sequence[DefiniteClause], constants: Sequence[CompoundTerm]) -> None:
        instances = [
            [
                instance(atom, dict(zip(each.variables(), values, strict=True)))
                for atom in (each.conclusion, *each.premises)
            ]
            for each in clauses
            for values in product(constants, repeat=len(each.variables()))
        ]
        self._given = {fact for fact, *premises in instances if not premises}
        concluded = {each.conclusion.name for each in clauses if each.premises}
        for fact, *premises in instances:
            needs = [each for each in premises if each not in self._given]
            if fact not in self._given and all(each.name in concluded for each in needs):
                self._ways.setdefault(fact, []).append(needs)

    def _is_known(self, fact: CompoundTerm, rounds: int) -> Operand:
        """1 if the fact is given or is in one of the first rounds, and otherwise 0."""
        if fact in self._given:
            return 1
        return largest(0, *(has(entry("rounds", i), spelled(fact)) for i in range(1, rounds + 1)))

    def _derivable(self, fact: CompoundTerm, rounds: int) -> Rule:
        return largest(*(smallest(1, *(self._is_known(each, rounds) for each in way)) for way in self._ways[fact]))

    def _due_after(self, rounds: int, catching_up: bool) -> Rule:
        """A fact that the student overlooked in an earlier round may come now, `catching_up`, or never."""
        return those(
            {
                spelled(fact): self._is_derivable(fact, rounds)
                - self._is_known(fact, rounds)
                - (0 if catching_up else self._is_derivable(fact, rounds - 1))
                for fact in self._ways
            }
        )

    def rules(self) -> Iterator[tuple[Path, Rule]]:
        """Nothing follows a round that says "none"."""
        for before, catching_up in product(self._rows[:-1], (True, False)):
            due = self._due_after(before, catching_up)
            yield ("rounds", before + 1), by_sign(size(entry("rounds", before)), 0, 0, due)

    def conclusions(self, answers: Callable[[CompoundTerm], list[str]], stops: bool) -> Iterator[tuple[Path, Rule]]:
        """`answers` spells what a fact answers to the query. Any round is the last if no more is due after it."""
        facts = {answer: fact for fact in [*self._given, *self._ways] for answer in answers(fact)}
        for last in self._rows:
            found = {answer: self._is_known(fact, last) for answer, fact in facts.items()}
            is_answered = largest(0, *found.values())
            unfinished = size(self._due_after(last, False)) * (1 - is_answered if stops else 1)
            for key, rule in (("answers", those(found)), ("entailed", by_sign(is_answered, False, False, True))):
                yield (key,), pick(unfinished, {"0": by_sign(size(entry("rounds", last)), 0, 0, rule)})
