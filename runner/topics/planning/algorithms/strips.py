"""STRIPS tasks.

atom      A statement about objects, as text: `On(A, B)`, or `Empty`.
literal   An atom or its negation: `not On(A, B)`.
state     The set of atoms that hold. Every other atom is false.
schema    An action with parameters: `Stack(b, c)`.
pattern   A literal of a schema: `On(b, c)`.
action    A schema with an object for each parameter: `Stack(A, B)`.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

State = frozenset[str]
EQUALS = "="
"""The predicate of a pattern that compares two objects."""


def call(name: str, arguments: Sequence[str]) -> str:
    return f"{name}({', '.join(arguments)})" if arguments else name


def parts_of(text: str) -> tuple[str, ...]:
    """The name and arguments of an atom or an action: `On(A, B)` gives On, A and B."""
    name, _, arguments = text.partition("(")
    return (name, *arguments[:-1].split(", ")) if arguments else (name,)


def is_negative(literal: str) -> bool:
    return literal.startswith("not ")


def atom_of(literal: str) -> str:
    return literal.removeprefix("not ")


def negation(literal: str) -> str:
    return atom_of(literal) if is_negative(literal) else f"not {literal}"


def holds(literal: str, state: Collection[str]) -> bool:
    return (atom_of(literal) in state) != is_negative(literal)


def distinct(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(texts))


@dataclass(frozen=True)
class Action:
    name: str
    needs: tuple[str, ...]
    adds: tuple[str, ...] = ()
    deletes: tuple[str, ...] = ()
    """Without those that it adds too, since they end up true."""
    broken: tuple[str, ...] = ()
    """The comparisons that its objects fail, such as `A ≠ A`. With any, it can never be taken."""

    @cached_property
    def effects(self) -> tuple[str, ...]:
        """The literals that it makes true."""
        return (*self.adds, *map(negation, self.deletes))

    def unmet(self, state: State) -> list[str]:
        return [*self.broken, *(need for need in self.needs if not holds(need, state))]

    def result(self, state: State) -> State:
        return state.difference(self.deletes).union(self.adds)


@dataclass(frozen=True)
class Pattern:
    predicate: str
    terms: tuple[int | str, ...]
    """Each is a parameter's position, or an object."""
    positive: bool = True

    def arguments(self, objects: Sequence[str]) -> list[str]:
        return [objects[term] if isinstance(term, int) else term for term in self.terms]

    def text(self, objects: Sequence[str]) -> str:
        """With these in place of the parameters."""
        if self.predicate == EQUALS:
            return (" = " if self.positive else " ≠ ").join(self.arguments(objects))
        return "not " * (not self.positive) + call(self.predicate, self.arguments(objects))


@dataclass(frozen=True)
class Parameter:
    name: str
    types: tuple[str, ...]
    """Empty if it has no type."""
    objects: Collection[str]
    """Those that it may stand for."""


@dataclass(frozen=True, eq=False)
class Schema:
    name: str
    parameters: Sequence[Parameter]
    needs: Sequence[Pattern]
    adds: Sequence[Pattern]
    deletes: Sequence[Pattern]

    def action(self, objects: Sequence[str]) -> Action:
        needs = distinct(need.text(objects) for need in self.needs if need.predicate != EQUALS)
        broken = tuple(
            need.text(objects)
            for need in self.needs
            if need.predicate == EQUALS and (len(set(need.arguments(objects))) == 1) != need.positive
        )
        adds = distinct(pattern.text(objects) for pattern in self.adds)
        deletes = distinct(atom for pattern in self.deletes if (atom := pattern.text(objects)) not in adds)
        return Action(call(self.name, objects), needs, adds, deletes, broken)


@dataclass(frozen=True)
class Task:
    objects: Sequence[str]
    schemas: Sequence[Schema]
    start: Sequence[str]
    goal: Sequence[str]

    @cached_property
    def state(self) -> State:
        """The start, as a state."""
        return frozenset(self.start)

    @cached_property
    def changing(self) -> frozenset[str]:
        """The predicates that some action adds or deletes."""
        return frozenset(each.predicate for schema in self.schemas for each in (*schema.adds, *schema.deletes))

    def is_fixed(self, literal: str) -> bool:
        """Whether no action changes its predicate, as with the roads of a map."""
        return parts_of(atom_of(literal))[0] not in self.changing


def progress(state: State, actions: Sequence[Action]) -> list[State]:
    """The given state, and that after each action. It stops before an action that cannot be taken."""
    states = [state]
    for action in actions:
        if action.unmet(states[-1]):
            break
        states.append(action.result(states[-1]))
    return states


def undone(goal: Collection[str], action: Action) -> list[str]:
    """The literals of a goal that an action makes false."""
    return [negation(effect) for effect in action.effects if negation(effect) in goal]


def regress(goal: Iterable[str], actions: Sequence[Action]) -> list[frozenset[str]]:
    """The given goal, and what must hold before each action, from the last of a plan backwards.

    It stops before an action that makes part of the goal false.
    """
    goals = [frozenset(goal)]
    for action in actions:
        if undone(goals[-1], action):
            break
        goals.append(goals[-1].difference(action.effects).union(action.needs))
    return goals
