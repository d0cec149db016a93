"""The given-clause loop: resolves each new clause with all that were kept before it."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

from runner.basics.budget import Budget
from runner.logic.inference import Derived, applied, factor, resolve, subsumes
from runner.logic.sentences import Clause, clause_variables, is_tautology, weight
from runner.logic.strategies import Strategy
from runner.logic.terms import TermTooLarge, match


@dataclass(eq=False)
class Kept:
    derived: Derived
    steps: frozenset[Derived]
    """The resolvents and factors that it rests on, and itself. Only a search for a short proof fills this in."""
    features: int
    """A bit for each thing about it that is also so of every clause that it subsumes."""
    apart: Clause
    """The clause, with variables that no new clause has."""
    alive: bool = True


class Saturation:
    def __init__(
        self, given: Sequence[Derived], strategy: Strategy, budget: Budget, support: Collection[Derived] = ()
    ) -> None:
        """With a set of support, no two given clauses outside it are resolved."""
        self.kept: list[Kept] = []
        self.empty: Derived | None = None
        self.dropped: TermTooLarge | None = None
        """Why a clause was left out, if one was. Running out of clauses then proves nothing."""
        self.spent = 0
        self._strategy = strategy
        self._budget = budget
        self._waiting: list[tuple[int, int, int, Derived, frozenset[Derived]]] = []
        self._seen: set[Clause] = set()
        self._bits: dict[Hashable, int] = {}
        self._partners: dict[tuple[bool, str], list[tuple[Kept, int]]] = defaultdict(list)
        self._units: dict[tuple[bool, str], list[Kept]] = defaultdict(list)
        for each in given:
            if support and each not in support:
                kept = self._keep(each, frozenset(), self._features(each.clause))
                for derived in self._factors(kept, eligible := strategy.eligible(each.clause)):
                    self._offer(derived, frozenset())
                self._index(kept, eligible)
            else:
                self._offer(each, frozenset())

    @property
    def finished(self) -> bool:
        return self.empty is not None or not self._waiting

    def step(self) -> None:
        """Takes the best waiting clause, and draws all its conclusions unless it says nothing new."""
        before = self._budget.spent
        *_, derived, steps = heappop(self._waiting)
        if self._strategy.simplifies:
            derived = self._simplified(derived)
        if not derived.clause:
            self.empty = derived
        elif not self._is_subsumed(derived.clause, features := self._features(derived.clause)):
            if self._strategy.simplifies:
                self._retire_those_subsumed(derived.clause, features)
            self._conclude(self._keep(derived, steps, features))
        self.spent += self._budget.spent - before

    def _conclude(self, kept: Kept) -> None:
        clause = kept.derived.clause
        size = weight(clause)
        self._budget.spend(size * len(clause))
        eligible = self._strategy.eligible(clause)
        self._index(kept, eligible)
        for derived in self._factors(kept, eligible):
            self._offer(derived, kept.steps)
        for i in eligible:
            partners = self._partners[not clause[i].positive, clause[i].atom.name]
            partners[:] = [pair for pair in partners if pair[0].alive]
            for partner, j in partners:
                self._budget.spend(1 + clause[i].atom.size)
                try:
                    if found := resolve(clause, i, partner.apart, j):
                        derived = Derived(found[0], (kept.derived, partner.derived), (i, j))
                        self._offer(derived, kept.steps | partner.steps)
                except TermTooLarge as reason:
                    self._drop(reason)

    def _factors(self, kept: Kept, eligible: list[int]) -> Iterator[Derived]:
        clause = kept.derived.clause
        for i in eligible:
            for j, (positive, atom) in enumerate(clause):
                alike = positive == clause[i].positive and atom.name == clause[i].atom.name
                if alike and (i < j or j not in eligible):
                    self._budget.spend(1 + atom.size)
                    try:
                        if found := factor(clause, i, j):
                            yield Derived(found[0], (kept.derived,), (i, j))
                    except TermTooLarge as reason:
                        self._drop(reason)

    def _drop(self, reason: TermTooLarge) -> None:
        self.dropped = reason
        self._budget.spend(500)

    def _offer(self, derived: Derived, steps: frozenset[Derived]) -> None:
        size = weight(derived.clause)
        self._budget.spend(6 + size + len(steps) // 8)
        if is_tautology(derived.clause):
            return
        derived.clause = _numbered(derived.clause, "?a")
        if derived.clause in self._seen:
            return
        if derived.parents and not self._strategy.simplifies:
            steps |= {derived}
        priority = self._strategy.priority(derived.clause, len(steps))
        if priority <= self._strategy.ceiling:
            self._seen.add(derived.clause)
            heappush(self._waiting, (priority, size, len(self._seen), derived, steps))

    def _keep(self, derived: Derived, steps: frozenset[Derived], features: int) -> Kept:
        self.kept.append(kept := Kept(derived, steps, features, _numbered(derived.clause, "?-")))
        return kept

    def _index(self, kept: Kept, eligible: list[int]) -> None:
        for i in eligible:
            positive, atom = kept.apart[i]
            self._partners[positive, atom.name].append((kept, i))
            if len(kept.apart) == 1:
                self._units[positive, atom.name].append(kept)

    def _features(self, clause: Clause) -> int:
        self._budget.spend(4 + weight(clause))
        found: list[Hashable] = list(range(len(clause)))
        for positive, atom in clause:
            found.append((positive, atom.name))
            found += [
                (positive, atom.name, place, term.name)
                for place, term in enumerate(atom.arguments)
                if not isinstance(term, str)
            ]
        return sum({1 << self._bits.setdefault(feature, len(self._bits)) for feature in found})

    def _is_subsumed(self, clause: Clause, features: int) -> bool:
        self._budget.spend(len(self.kept) // 25)
        lacking = ~features
        candidates = [kept for kept in self.kept if not kept.features & lacking]
        return any(subsumes(kept.apart, clause, self._budget) for kept in candidates)

    def _retire_those_subsumed(self, clause: Clause, features: int) -> None:
        self._budget.spend(len(self.kept) // 15)
        for kept in [kept for kept in self.kept if kept.features & features == features]:
            kept.alive = not subsumes(clause, kept.apart, self._budget)
        self.kept = [kept for kept in self.kept if kept.alive]

    def _simplified(self, derived: Derived) -> Derived:
        for i in reversed(range(len(derived.clause))):
            positive, atom = derived.clause[i]
            units = self._units[not positive, atom.name]
            self._budget.spend(1 + len(units) // 3)
            if unit := next((unit for unit in units if match(unit.apart[0].atom, atom, {})), None):
                derived = Derived(derived.clause[:i] + derived.clause[i + 1 :], (derived, unit.derived), (i, 0))
        return derived


def _numbered(clause: Clause, stem: str) -> Clause:
    names = {old: f"{stem}{i}" for i, old in enumerate(clause_variables(clause))}
    return applied(clause, names) if any(old != new for old, new in names.items()) else clause
