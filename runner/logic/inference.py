"""Single steps of resolution, and the derivations that they add up to."""

from dataclasses import dataclass

from runner.basics.budget import Budget
from runner.logic.sentences import Clause, Literal
from runner.logic.terms import Bindings, Term, instance, match, unify


@dataclass(eq=False)
class Derived:
    """A clause, with how it came about."""

    clause: Clause
    parents: tuple["Derived", ...] = ()
    """Two for a resolvent, one for a factor, and none for a given clause."""
    places: tuple[int, ...] = ()
    """The two literals that were unified: one in each parent, or both in the one."""
    given: int | None = None
    """Its index among the given clauses."""

    def ancestry(self) -> list["Derived"]:
        """Each clause that it rests on, once and after its parents. It is the last itself."""
        ordered: dict[Derived, None] = {}
        waiting = [self]
        while waiting:
            if missing := [parent for parent in waiting[-1].parents if parent not in ordered]:
                waiting.append(missing[0])
            else:
                ordered[waiting.pop()] = None
        return list(ordered)

    def premises(self) -> list[int]:
        """The indexes of the given clauses that it rests on."""
        return sorted({each.given for each in self.ancestry() if each.given is not None})


def applied(clause: Clause, bindings: Bindings) -> Clause:
    """Literals that become the same are merged."""
    if not bindings:
        return tuple(dict.fromkeys(clause))
    return tuple(dict.fromkeys([Literal(positive, instance(atom, bindings)) for positive, atom in clause]))


def resolve(first: Clause, i: int, second: Clause, j: int) -> tuple[Clause, Bindings] | None:
    """The resolvent on two literals of opposite sign, and their unifier. The clauses must share no variable."""
    unifier = unify(second[j].atom, first[i].atom)
    if unifier is None:
        return None
    return applied(first[:i] + first[i + 1 :] + second[:j] + second[j + 1 :], unifier), unifier


def factor(clause: Clause, i: int, j: int) -> tuple[Clause, Bindings] | None:
    """The clause with two literals of the same sign made one, and their unifier."""
    unifier = unify(clause[j].atom, clause[i].atom)
    return None if unifier is None else (applied(clause, unifier), unifier)


def subsumes(general: Clause, special: Clause, budget: Budget) -> bool:
    """Whether a substitution turns the literals of one clause into different literals of the other."""
    waiting: list[tuple[int, int, dict[str, Term]]] = [(0, 0, {})]
    while waiting:
        done, used, bindings = waiting.pop()
        if done == len(general):
            return True
        sign, pattern = general[done]
        work = 1 + len(special) // 8
        for place, (positive, atom) in enumerate(special):
            if positive == sign and atom.name == pattern.name and not used >> place & 1:
                work += 1 + pattern.size // 8
                if match(pattern, atom, extended := bindings.copy()):
                    waiting.append((done + 1, used | 1 << place, extended))
        budget.spend(work)
    return False
