"""From schemas to actions. Needs are matched against atoms, so most combinations of objects are never tried."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod

from runner.basics.grouping import grouped
from runner.topics.planning.algorithms.strips import (
    EQUALS,
    Action,
    Pattern,
    Schema,
    State,
    Task,
    atom_of,
    is_negative,
    parts_of,
)

Spend = Callable[[int], None]
"""Counts work, and raises `OutOfWork` when there has been too much."""
Binding = list[str | None]
"""For each parameter its object, or None while it is open."""
_NODES_IN_AN_ACTION = 10


def applicable(task: Task, state: State, spend: Spend) -> list[Action]:
    matcher = _Matcher(task, spend)
    for atom in sorted(state):
        matcher.learn(atom)
    found = [action for schema in task.schemas for action in matcher.actions(schema)]
    return matcher.in_order([action for action in found if not action.unmet(state)])


def ground(task: Task, spend: Spend) -> list[Action]:
    """The actions whose needs could all be met if no literal ever stopped holding. No plan has any other."""
    matcher = _Matcher(task, spend)
    users = grouped((need.predicate, (schema, need)) for schema in task.schemas for need in _to_match(schema))
    found: list[Action] = []
    atoms = list(task.start)
    added = set(atoms)
    never_false = set(atoms)
    waiting: dict[str, list[Action]] = defaultdict(list)
    """By atom, the actions that need it to be false."""

    def take(actions: list[Action]) -> None:
        for action in actions:
            obstacles = (atom_of(need) for need in action.needs if is_negative(need))
            if obstacle := next((atom for atom in obstacles if atom in never_false), None):
                waiting[obstacle].append(action)
                continue
            found.append(action)
            atoms.extend(atom for atom in action.adds if atom not in added)
            added.update(action.adds)
            never_false.difference_update(action.deletes)
            actions += [freed for atom in action.deletes for freed in waiting.pop(atom, ())]

    take([action for schema in task.schemas if not _to_match(schema) for action in matcher.actions(schema)])
    for atom in atoms:
        predicate, *arguments = matcher.learn(atom)
        spend(len(users.get(predicate, ())) // 4)
        for schema, need in users.get(predicate, ()):
            if (binding := _bound(schema, need, arguments, [None] * len(schema.parameters))) is not None:
                take(list(matcher.actions(schema, binding)))
    return matcher.in_order(found)


def _to_match(schema: Schema) -> list[Pattern]:
    return [need for need in schema.needs if need.positive and need.predicate != EQUALS]


def _bound(schema: Schema, need: Pattern, arguments: Sequence[str], binding: Binding) -> Binding | None:
    """The binding, extended so that the need has these arguments. None if it cannot be."""
    binding = binding.copy()
    for term, argument in zip(need.terms, arguments, strict=True):
        if isinstance(term, int) and binding[term] is None and argument in schema.parameters[term].objects:
            binding[term] = argument
        elif (binding[term] if isinstance(term, int) else term) != argument:
            return None
    return binding


class _Matcher:
    """Finds the actions whose positive needs are among the atoms that it has learnt. It gives each once."""

    def __init__(self, task: Task, spend: Spend) -> None:
        self._spend = spend
        self._needs = {schema: _to_match(schema) for schema in task.schemas}
        self._schema_ranks = {schema: i for i, schema in enumerate(task.schemas)}
        self._object_ranks = {name: i for i, name in enumerate(task.objects)}
        self._ranks: dict[str, list[int]] = {}
        self._made: set[tuple[Schema, tuple[str, ...]]] = set()
        self._atoms: set[tuple[str, ...]] = set()
        self._index: dict[str | tuple[str, int, str], list[Sequence[str]]] = defaultdict(list)
        """The atoms' arguments, by predicate, and by predicate with one argument's position and object."""

    def learn(self, atom: str) -> tuple[str, ...]:
        predicate, *arguments = parts = parts_of(atom)
        self._atoms.add(parts)
        self._index[predicate].append(arguments)
        for position, argument in enumerate(arguments):
            self._index[predicate, position, argument].append(arguments)
        return parts

    def actions(self, schema: Schema, binding: Binding | None = None) -> Iterator[Action]:
        cost = _NODES_IN_AN_ACTION + 2 * (len(schema.needs) + len(schema.adds) + len(schema.deletes))
        for matched in self._matches(schema, self._needs[schema], binding or [None] * len(schema.parameters)):
            choices = [[name] if name else each.objects for name, each in zip(matched, schema.parameters, strict=True)]
            self._spend(cost * prod(map(len, choices)))
            for objects in product(*choices):
                if (schema, objects) not in self._made and not (action := schema.action(objects)).broken:
                    self._made.add((schema, objects))
                    self._ranks[action.name] = [
                        self._schema_ranks[schema],
                        *map(self._object_ranks.__getitem__, objects),
                    ]
                    yield action

    def in_order(self, actions: list[Action]) -> list[Action]:
        """By schema, and then by objects, both as the task lists them."""
        return sorted(actions, key=lambda action: self._ranks[action.name])

    def _matches(self, schema: Schema, needs: list[Pattern], binding: Binding) -> Iterator[Binding]:
        """It goes on with the need that the fewest atoms could match."""
        self._spend(1 + len(needs))
        options = []
        for need in needs:
            known = [binding[term] if isinstance(term, int) else term for term in need.terms]
            if None in known:
                fitting = [self._index[need.predicate, i, name] for i, name in enumerate(known) if name]
                options.append((min(fitting, key=len, default=self._index[need.predicate]), need))
            elif (need.predicate, *known) not in self._atoms:
                return
        if not options:
            yield binding
            return
        atoms, chosen = min(options, key=lambda option: len(option[0]))
        rest = [need for _, need in options if need is not chosen]
        self._spend(len(atoms))
        for arguments in atoms:
            if (longer := _bound(schema, chosen, arguments, binding)) is not None:
                yield from self._matches(schema, rest, longer)


def achievers(actions: Sequence[Action]) -> dict[str, list[Action]]:
    """By literal, the actions that make it true, in order."""
    return defaultdict(list, grouped((effect, action) for action in actions for effect in action.effects))
