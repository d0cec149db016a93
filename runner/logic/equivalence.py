"""Whether two sentences say the same. The work is counted in steps, so the verdict is the same on every machine."""

from functools import lru_cache
from typing import NamedTuple

from runner.basics.budget import Budget, OutOfWork
from runner.logic.normal_form import convert
from runner.logic.refutation import refute
from runner.logic.sentences import Clause, Joined, Sentence, atoms_in, has_variables, negated
from runner.logic.tables import TruthTable, first_rows
from runner.logic.terms import CompoundTerm
from runner.logic.worlds import World, small_world

_MOST_IN_A_TABLE = 18
_TO_CONVERT, _FOR_A_QUICK_PROOF, _FOR_A_WORLD, _FOR_A_PROOF = 30_000, 3_000, 60_000, 100_000
"""The steps for each direction."""


class Separation(NamedTuple):
    """A world in which one of two sentences is true, and the other false. Without variables it lists no objects."""

    world: World
    first_is_true: bool


def separation(first: Sentence, second: Sentence) -> Separation | None:
    """None if the sentences, which have no free variable, are equivalent. Raises `OutOfWork` if neither is shown."""
    is_settled, found = _compared(first, second)
    if not is_settled:
        raise OutOfWork
    return found


@lru_cache(maxsize=512)
def _compared(first: Sentence, second: Sentence) -> tuple[bool, Separation | None]:
    """Whether it is settled, and how they differ. It is cached, since many students write the same sentence."""
    if first == second:
        return True, None
    atoms = atoms_in([first, second])
    if len(atoms) <= _MOST_IN_A_TABLE and not has_variables([first, second]):
        return True, _by_table(first, second, atoms)
    clauses = {True: _clauses(first, negated(second)), False: _clauses(negated(first), second)}
    unproved = {side: each for side, each in clauses.items() if not _is_refuted(each, _FOR_A_QUICK_PROOF)}
    found = [
        Separation(world, side)
        for side, each in unproved.items()
        if each is not None and (world := small_world(each, [first, second], Budget(_FOR_A_WORLD)))
    ]
    if found:
        return True, min(found, key=lambda each: (len(each.world.objects), len(each.world.true)))
    return all(_is_refuted(each, _FOR_A_PROOF) for each in unproved.values()), None


def _by_table(first: Sentence, second: Sentence, atoms: list[CompoundTerm]) -> Separation | None:
    table = TruthTable(atoms, False, Budget())
    for row in first_rows(table.column(negated(Joined("<->", (first, second)))), 1):
        true = [atom for atom, value in table.model(row).items() if value]
        return Separation(World([], true, {}), bool(table.column(first) >> row & 1))
    return None


def _clauses(*sentences: Sentence) -> list[Clause] | None:
    """None if there are too many."""
    try:
        return [clause for each in convert(sentences, Budget(_TO_CONVERT)) for clause in each.clauses]
    except OutOfWork:
        return None


def _is_refuted(clauses: list[Clause] | None, steps: int) -> bool:
    try:
        return clauses is not None and refute(clauses, Budget(steps)) is not None
    except OutOfWork:
        return False
