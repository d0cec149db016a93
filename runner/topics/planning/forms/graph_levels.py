"""The blanks of a planning graph's levels. Each follows from those before it, as the graph itself does."""

from collections.abc import Callable, Sequence
from itertools import combinations

from runner.exercise.follow_through import Operand, Rule, by_sign, entry, has, largest, live, those
from runner.exercise.form import Cell, CellType
from runner.exercise.prose import say
from runner.topics.planning.algorithms.graph import is_persistence, opposition, pair, persistence
from runner.topics.planning.algorithms.grounding import achievers
from runner.topics.planning.algorithms.strips import Action, Task, holds, negation
from runner.topics.planning.forms.common import action_names, all_of, literal_names, unless_none

_MOST_WITH_RULES = 50
"""The most effects, those of persistence included. The rule for a level's mutexes grows with the square of this."""
_LITERALS_IN_A_LINE = 5
KEY_LEVEL = ("key", "level")
"""Where a rule finds the key's `level`, for when a student's own levels do not settle it."""


class GraphBlanks:
    def __init__(self, task: Task, actions: Sequence[Action], literals: Sequence[str]) -> None:
        self._task = task
        self._actions = actions
        self._literals = literals
        self._making = achievers([*actions, *map(persistence, literals)])
        effects = sum(len(self._making[literal]) for literal in literals)
        self._lines = min(len(literals) // _LITERALS_IN_A_LINE, 4)
        self._has_rules = bool(actions) and effects <= _MOST_WITH_RULES

    def cells(self, level: int) -> list[Cell]:
        actions, literals = action_names(self._actions), literal_names(self._literals)
        taken, reached = entry("actions", level), entry("literals", level)
        before = [entry("literals", level - 1)] if level > 1 else []

        def cell(key: str, label: str, rule: Callable[[int], Rule], *rests_on: Rule) -> Cell:
            return Cell(
                (key, level),
                CellType.GROUPS if key.endswith("mutexes") else CellType.SET,
                say(label, level=level),
                actions if key.startswith("action") else literals,
                lines=self._lines * (1 + key.endswith("mutexes")),
                rule=live(unless_none(rule(level), *rests_on)) if self._has_rules else None,
            )

        return [
            cell("actions", "Actions of level {level}", self._taken, *before),
            cell("action_mutexes", "Mutex actions of level {level}", self._opposed, taken),
            cell("literals", "Literals of level {level}", self._reached, taken),
            cell("literal_mutexes", "Mutex literals of level {level}", self._exclusive, reached),
        ]

    def goal_level(self, levels: int) -> Rule | None:
        if not self._has_rules:
            return None
        later = entry(*KEY_LEVEL)
        for level in range(levels, -1, -1):
            later = by_sign(self._allows(level, self._task.goal), 0, later, level)
        return unless_none(later, entry("literals", levels))

    def _present(self, level: int, literal: str) -> Operand:
        return has(entry("literals", level), literal) if level else int(holds(literal, self._task.state))

    def _clash(self, level: int, one: str, other: str) -> Operand:
        return has(entry("literal_mutexes", level), one, other) if level and one != other else 0

    def _allows(self, level: int, literals: Sequence[str]) -> Rule:
        apart = (1 - self._clash(level, *two) for two in combinations(literals, 2))
        return all_of([*(self._present(level, literal) for literal in literals), *apart])

    def _is_taken(self, level: int, action: Action) -> Operand:
        if is_persistence(action.name):
            return self._present(level - 1, action.needs[0])
        return has(entry("actions", level), action.name)

    def _conflict(self, level: int, one: Action, other: Action) -> Operand:
        """1 if two actions are mutex, going by the student's level before."""
        if opposition(one, other):
            return 1
        return largest(0, *(self._clash(level - 1, own, need) for own in one.needs for need in other.needs))

    def _together(self, level: int, one: Action, other: Action) -> Operand:
        """1 if both actions are in the level, and are not mutex."""
        if one == other:
            return self._is_taken(level, one)
        if is_persistence(one.name) or is_persistence(other.name):
            mutex = self._conflict(level, one, other)
        else:
            mutex = has(entry("action_mutexes", level), one.name, other.name)
        return 0 if mutex == 1 else all_of([self._is_taken(level, one), self._is_taken(level, other), 1 - mutex])

    def _taken(self, level: int) -> Rule:
        return those({action.name: self._allows(level - 1, action.needs) for action in self._actions})

    def _opposed(self, level: int) -> Rule:
        def opposed(one: Action, other: Action) -> Rule:
            return all_of([self._is_taken(level, one), self._is_taken(level, other), self._conflict(level, one, other)])

        return those({pair(one.name, other.name): opposed(one, other) for one, other in combinations(self._actions, 2)})

    def _reached(self, level: int) -> Rule:
        makers = {each: [self._is_taken(level, action) for action in self._making[each]] for each in self._literals}
        return those({literal: largest(*taken) for literal, taken in makers.items()})

    def _exclusive(self, level: int) -> Rule:
        def exclusive(one: str, other: str) -> Rule:
            ways = [] if one == negation(other) else [(a, b) for a in self._making[one] for b in self._making[other]]
            together = largest(0, *(self._together(level, a, b) for a, b in ways))
            return all_of([self._present(level, one), self._present(level, other), 1 - together])

        return those({pair(one, other): exclusive(one, other) for one, other in combinations(self._literals, 2)})
