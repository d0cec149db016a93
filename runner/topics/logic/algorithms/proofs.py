"""A derivation as numbered lines, in the variables that the spec itself uses."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from runner.logic.inference import Derived, applied, factor, resolve
from runner.logic.sentences import Clause, clause_variables
from runner.logic.terms import Bindings, CompoundTerm, instance, renaming, variables_in


@dataclass(frozen=True)
class ProofLine:
    clause: Clause
    given: int | None = None
    parents: tuple[int, ...] = ()
    """Their numbers, from 1."""
    pivot: CompoundTerm | None = None
    """The atom that was resolved on or factored, under the unifier."""
    renamed: dict[str, str] = field(default_factory=dict)
    """The variables of the second parent that had to be told from the first's."""
    unifier: Bindings = field(default_factory=dict)


def numbered(clauses: Sequence[Clause], given: Sequence[int], steps: Sequence[Derived]) -> list[ProofLine]:
    """These given clauses, and then the steps. Each step's parents must come before it."""
    lines = [ProofLine(clauses[i], i) for i in given]
    given_numbers = {index: number for number, index in enumerate(given, 1)}
    numbers: dict[Derived, int] = {}
    for step in steps:
        parents = tuple(numbers[each] if each.given is None else given_numbers[each.given] for each in step.parents)
        lines.append(_line([lines[number - 1].clause for number in parents], parents, *step.places))
        numbers[step] = len(lines)
    return lines


def proof_of(empty: Derived, clauses: Sequence[Clause]) -> list[ProofLine]:
    return numbered(clauses, empty.premises(), [each for each in empty.ancestry() if each.parents])


def _line(clauses: list[Clause], parents: tuple[int, ...], i: int, j: int) -> ProofLine:
    first, *second = clauses
    renamed = renaming(clause_variables(second[0]), clause_variables(first)) if second else {}
    found = resolve(first, i, applied(second[0], renamed), j) if second else factor(first, i, j)
    assert found
    clause, unifier = found
    return ProofLine(clause, None, parents, instance(first[i].atom, unifier), renamed, unifier)


def answer_atoms(proof: Sequence[ProofLine], goals: Sequence[int], asked: CompoundTerm) -> list[CompoundTerm]:
    """The instances of `asked` that the proof's unifiers give, if it is added to each clause of the negated query."""
    found: list[list[CompoundTerm]] = []
    for number, line in enumerate(proof):
        atoms = [asked] if line.given in goals else []
        for parent, renamed in zip(line.parents, [{}, line.renamed], strict=False):
            atoms += [instance(instance(atom, renamed), line.unifier) for atom in found[parent - 1]]
        in_clause = clause_variables(line.clause)
        loose = [name for name in variables_in(atoms) if name not in in_clause]
        hidden = {name: f"?-{number}-{i}" for i, name in enumerate(loose)}
        found.append(list(dict.fromkeys(instance(atom, hidden) for atom in atoms)))
    return found[-1]
