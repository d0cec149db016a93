"""Forward chaining, round by round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from runner.basics.budget import Budget
from runner.logic.terms import Bindings, CompoundTerm, instance, spelled, standard
from runner.topics.logic.algorithms.rules import DefiniteClause, Index, answers_to, unify_apart


@dataclass(frozen=True)
class Firing:
    fact: CompoundTerm
    rule: DefiniteClause
    bindings: Bindings


@dataclass(frozen=True)
class Closure:
    given: list[CompoundTerm]
    rounds: list[list[Firing]]
    """Each round's new facts, sorted, with the first rule that gives each."""
    complete: bool
    """Whether it went on until a round added nothing."""

    def facts(self) -> list[CompoundTerm]:
        return [*self.given, *(firing.fact for firings in self.rounds for firing in firings)]


def forward_chain(rules: Sequence[DefiniteClause], budget: Budget, until: CompoundTerm | None = None) -> Closure:
    """A round uses only the facts known at its start. Any new fact needs one that the round before added."""
    given = list(dict.fromkeys(standard(rule.conclusion) for rule in rules if not rule.premises))
    uses = Index[tuple[int, int]]()
    for number, rule in enumerate(rules):
        for place, premise in enumerate(rule.premises):
            uses.add(premise, (number, place))
    known = set(given)
    index = Index[CompoundTerm]()
    rounds: list[list[Firing]] = []
    latest = given
    while latest:
        if until and answers_to(until, latest):
            return Closure(given, rounds, complete=False)
        triggers = []
        for order, fact in enumerate(latest):
            index.add(fact, fact)
            premises = uses.like(fact)
            budget.spend(6 + fact.size + len(premises))
            triggers += [(number, place, order) for number, place in premises]
        new: dict[CompoundTerm, Firing] = {}
        for number, place, order in sorted(triggers):
            for bindings in _matches(rules[number], place, latest[order], index, budget):
                fact = standard(instance(rules[number].conclusion, bindings))
                budget.spend(2 + fact.size)
                if fact not in known:
                    new.setdefault(fact, Firing(fact, rules[number], bindings))
        known.update(new)
        latest = sorted(new, key=spelled)
        rounds += [[new[fact] for fact in latest]] if latest else []
    return Closure(given, rounds, complete=True)


def _matches(
    rule: DefiniteClause, place: int, fact: CompoundTerm, index: Index[CompoundTerm], budget: Budget
) -> Iterator[Bindings]:
    """Every way to make the premises known facts, with this fact for the premise at this place."""
    premises = [rule.premises[place], *rule.premises[:place], *rule.premises[place + 1 :]]
    variables = rule.variables()
    budget.spend(3 + len(premises) // 4 + len(variables))
    waiting: list[tuple[int, Bindings]] = [(0, {})]
    while waiting:
        done, bindings = waiting.pop()
        if done == len(premises):
            yield bindings
            continue
        goal = instance(premises[done], bindings)
        candidates = index.like(goal) if done else [fact]
        budget.spend(3 + goal.size + len(candidates) * (goal.size + len(bindings) // 2))
        extended = [unify_apart(goal, candidate, bindings, variables) for candidate in reversed(candidates)]
        waiting += [(done + 1, each) for each in extended if each is not None]
