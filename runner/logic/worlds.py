"""A search for a small world in which first-order clauses are true, by grounding them for DPLL."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count, islice, product

from runner.basics.budget import Budget, OutOfWork
from runner.logic.dpll import dpll
from runner.logic.normal_form import tidied
from runner.logic.sentences import Clause, Literal, Sentence, atoms_in, weight
from runner.logic.terms import CompoundTerm, Term, argument_terms, compound, constants_among

_MOST_UNNAMED = 3
_IS = "="
"""The predicate that gives a function's value. No spec can use its name."""


@dataclass(frozen=True)
class World:
    objects: list[CompoundTerm]
    true: list[CompoundTerm]
    """Every other atom is false."""
    values: dict[CompoundTerm, CompoundTerm]
    """Of the functions, and of the constants that are not objects themselves."""


def small_world(clauses: Sequence[Clause], sentences: Sequence[Sentence], budget: Budget) -> World | None:
    """A world whose objects are the sentences' constants and few others, or None if the budget finds none."""
    named = constants_among(argument_terms(atoms_in(sentences)))
    taken = {term.name for term in _terms(clauses) if isinstance(term, CompoundTerm)} | {each.name for each in named}
    unnamed = (compound(name) for number in count(1) if (name := f"O{number}") not in taken)
    objects = [*named, *islice(unnamed, _MOST_UNNAMED)]
    with suppress(OutOfWork):
        for size in range(max(len(named), 1), len(objects) + 1):
            if world := _world_of(clauses, named, objects[:size], budget):
                return world
    return None


def _terms(clauses: Sequence[Clause]) -> list[Term]:
    return argument_terms(atom for clause in clauses for _, atom in clause)


def _world_of(
    clauses: Sequence[Clause], named: list[CompoundTerm], objects: list[CompoundTerm], budget: Budget
) -> World | None:
    ground = tidied(each for clause in clauses for each in _instances(clause, named, objects, budget))
    atoms = list(dict.fromkeys(atom for clause in ground for _, atom in clause))
    calls = []
    functions = {term.name: len(term.arguments) for term in _terms(clauses) if isinstance(term, CompoundTerm)}
    for name, arity in functions.items():
        for arguments in product(objects, repeat=arity):
            budget.spend(4 * len(objects))
            calls.append(compound(name, arguments))
    choices = {call: [compound(_IS, (call, value)) for value in objects] for call in calls if call not in named}
    ground += [tuple(Literal(True, atom) for atom in options) for options in choices.values()]
    symbols = list(dict.fromkeys([*(atom for options in choices.values() for atom in options), *atoms]))
    model = dpll(ground, symbols, budget, ["unit"], first_value=False).model
    if model is None:
        return None
    values = {
        call: next(value for value, atom in zip(objects, options, strict=True) if model[atom])
        for call, options in choices.items()
    }
    return World(objects, [atom for atom in atoms if model[atom] and atom.name != _IS], values)


def _instances(
    clause: Clause, named: list[CompoundTerm], objects: list[CompoundTerm], budget: Budget
) -> Iterator[Clause]:
    """For each way to give the clause's terms values: either a function has another value, or a literal holds."""
    unknown = [term for term in _terms([clause]) if term not in named]
    for chosen in product(objects, repeat=len(unknown)):
        budget.spend(4 + 2 * weight(clause))
        values = dict(zip(unknown, chosen, strict=True))
        guards = [
            Literal(False, compound(_IS, (_over(term, values), value)))
            for term, value in values.items()
            if isinstance(term, CompoundTerm)
        ]
        yield (*guards, *(Literal(positive, _over(atom, values)) for positive, atom in clause))


def _over(term: CompoundTerm, values: dict[Term, CompoundTerm]) -> CompoundTerm:
    return compound(term.name, [values.get(argument, argument) for argument in term.arguments])
