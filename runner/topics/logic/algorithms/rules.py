"""Definite clauses, and what both directions of chaining do with them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from runner.logic.terms import (
    Bindings,
    CompoundTerm,
    Term,
    fresh,
    instance,
    renaming,
    spelled,
    substitute,
    unify,
    variables_in,
)

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class DefiniteClause:
    """A fact is a rule with no premises."""

    label: str
    """The number of its sentence, with a letter if that gives several."""
    premises: tuple[CompoundTerm, ...]
    conclusion: CompoundTerm

    def variables(self) -> list[str]:
        return variables_in([*self.premises, self.conclusion])

    def under(self, bindings: Bindings) -> "DefiniteClause":
        premises = tuple(instance(premise, bindings) for premise in self.premises)
        return DefiniteClause(self.label, premises, instance(self.conclusion, bindings))


class Index(Generic[T]):
    """Things filed by an atom, so that those whose atom might unify with another are found quickly and in order."""

    def __init__(self) -> None:
        self._count = 0
        self._filed: dict[tuple[str, int, str | None], list[tuple[int, T]]] = defaultdict(list)

    def add(self, atom: CompoundTerm, thing: T) -> None:
        self._count += 1
        for place, term in enumerate([atom, *atom.arguments]):
            self._filed[atom.name, place, None if isinstance(term, str) else term.name].append((self._count, thing))

    def like(self, atom: CompoundTerm) -> list[T]:
        choices = [
            (self._filed.get((atom.name, place, term.name), []), self._filed.get((atom.name, place, None), []))
            for place, term in enumerate([atom, *atom.arguments])
            if not isinstance(term, str)
        ]
        same, open_ended = min(choices, key=lambda pair: len(pair[0]) + len(pair[1]))
        return [thing for _, thing in (sorted(same + open_ended) if open_ended else same)]


def unify_apart(goal: CompoundTerm, fact: CompoundTerm, bindings: Bindings, in_use: list[str]) -> Bindings | None:
    """Unifies a goal with a fact whose variables are its own, whatever they are called."""
    if not fact.ground:
        fact = instance(fact, renaming(variables_in([fact]), {*in_use, *bindings, *variables_in(bindings.values())}))
    return unify(fact, goal, bindings)


def answers_to(query: CompoundTerm, facts: Iterable[CompoundTerm]) -> list[Bindings]:
    """The distinct bindings of the query's variables, sorted. A variable that may be anything is bound to itself."""
    asked = variables_in([query])
    found = {}
    for fact in facts:
        if (unifier := unify_apart(query, fact, {}, asked)) is not None:
            answer = as_answer(asked, [unifier.get(name, name) for name in asked])
            found[tuple(map(spelled, answer.values()))] = answer
    return [found[key] for key in sorted(found)]


def as_answer(asked: list[str], values: Sequence[Term]) -> Bindings:
    """A variable in the values is called after the first that is bound to it, or else gets a new name."""
    names: dict[str, str] = {}
    for name, value in zip(asked, values, strict=True):
        if isinstance(value, str):
            names.setdefault(value, name)
    for variable in variables_in(values):
        if variable not in names:
            names[variable] = fresh("?v", [*asked, *names.values()])
    return {name: substitute(value, names) for name, value in zip(asked, values, strict=True)}
