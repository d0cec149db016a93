"""The planning graph. Level 0 has literals only. Each later level has actions, and the literals that they make true."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import combinations

from runner.basics.budget import Budget
from runner.topics.planning.algorithms.grounding import achievers
from runner.topics.planning.algorithms.strips import Action, Task, atom_of, holds, is_negative, negation

Pair = tuple[str, str]
"""Two names, sorted."""
_NODES_IN_A_PAIR = 2


class Reason(StrEnum):
    EFFECTS = "inconsistent effects"
    INTERFERENCE = "interference"
    NEEDS = "competing needs"
    NEGATION = "negation"
    SUPPORT = "inconsistent support"


@dataclass(frozen=True)
class Mutex:
    reason: Reason
    witnesses: tuple[str, ...] = ()
    """For two actions, what shows it: the literal in dispute, after the action that interferes; or two needs."""


@dataclass(frozen=True)
class Level:
    actions: Sequence[Action]
    """The task's own, and then those of persistence."""
    action_mutexes: Mapping[Pair, Mutex]
    literals: Sequence[str]
    literal_mutexes: Mapping[Pair, Mutex]

    def missing(self, literals: Sequence[str]) -> list[str]:
        present = set(self.literals)
        return [literal for literal in literals if literal not in present]

    def clashes(self, literals: Sequence[str]) -> list[Pair]:
        return [two for two in combinations(sorted(literals), 2) if two in self.literal_mutexes]

    def allows(self, literals: Sequence[str]) -> bool:
        return not self.missing(literals) and not self.clashes(literals)

    def repeats(self, before: "Level") -> bool:
        """Whether the graph has levelled off, so that every later level is the same as this."""
        return (self.literals, self.literal_mutexes.keys()) == (before.literals, before.literal_mutexes.keys())


def pair(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)


def persistence(literal: str) -> Action:
    """The action that carries a literal to the next level."""
    name = f"keep {literal}"
    if is_negative(literal):
        return Action(name, (literal,), deletes=(atom_of(literal),))
    return Action(name, (literal,), adds=(literal,))


def is_persistence(name: str) -> bool:
    return name.startswith("keep ")


def graph_literals(task: Task, actions: Sequence[Action], every_negation: bool) -> list[str]:
    """All that a level might hold, by atom. Without `every_negation`, a negation is among them only if it is needed."""
    needed = {*task.goal, *(need for action in actions for need in action.needs)}
    effects = {effect for action in actions for effect in action.effects}
    literals = {*task.start, *needed, *(effect for effect in effects if not is_negative(effect))}
    if every_negation:
        atoms = map(atom_of, needed | effects)
        literals |= effects | {negation(atom) for atom in atoms if atom not in task.state}
    return sorted(literals, key=lambda literal: (atom_of(literal), is_negative(literal)))


def opposition(one: Action, other: Action) -> Mutex | None:
    """Why two actions are mutex at every level, if they are."""
    for effect in one.effects:
        if negation(effect) in other.effects:
            return Mutex(Reason.EFFECTS, (atom_of(effect),))
    for actor, victim in ((one, other), (other, one)):
        for need in victim.needs:
            if negation(need) in actor.effects:
                return Mutex(Reason.INTERFERENCE, (actor.name, need))
    return None


def competition(one: Action, other: Action, before: Level) -> Mutex | None:
    needs = (pair(own, need) for own in one.needs for need in other.needs)
    return next((Mutex(Reason.NEEDS, two) for two in needs if two in before.literal_mutexes), None)


def next_level(before: Level, actions: Sequence[Action], literals: Sequence[str], budget: Budget) -> Level:
    """`literals` are all that the graph may hold."""
    budget.spend(len(actions))
    present = set(before.literals)
    taken = [action for action in actions if present.issuperset(action.needs) and not before.clashes(action.needs)]
    taken += map(persistence, before.literals)
    making = {literal: {action.name for action in makers} for literal, makers in achievers(taken).items()}
    reached = [literal for literal in literals if literal in making]
    budget.spend(_NODES_IN_A_PAIR * (len(taken) ** 2 + len(reached) ** 2) // 2)
    action_mutexes = {}
    partners = {action.name: {action.name} for action in taken}
    for one, other in combinations(taken, 2):
        if mutex := opposition(one, other) or competition(one, other, before):
            action_mutexes[pair(one.name, other.name)] = mutex
        else:
            partners[one.name].add(other.name)
            partners[other.name].add(one.name)
    beside = {literal: set().union(*(partners[name] for name in making[literal])) for literal in reached}
    literal_mutexes = {
        pair(one, other): Mutex(Reason.NEGATION if one == negation(other) else Reason.SUPPORT)
        for one, other in combinations(reached, 2)
        if beside[one].isdisjoint(making[other])
    }
    return Level(taken, action_mutexes, reached, literal_mutexes)


def planning_graph(task: Task, actions: Sequence[Action], literals: Sequence[str], budget: Budget) -> Iterator[Level]:
    """Its levels from 0, without end."""
    level = Level([], {}, [literal for literal in literals if holds(literal, task.state)], {})
    while True:
        yield level
        level = next_level(level, actions, literals, budget)
