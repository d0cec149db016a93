"""Shortest plans, by breadth-first search over states that are written as the bits of a whole number."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise
from operator import and_, getitem

from runner.basics.breadth_first import BreadthFirst
from runner.basics.budget import Budget
from runner.topics.planning.algorithms.grounding import achievers
from runner.topics.planning.algorithms.strips import Action, Task, atom_of, distinct, holds, is_negative

_CHILDREN_IN_A_NODE = 24
_BITS_IN_A_NODE = 2000
"""Longer states, and longer masks of actions, count as more nodes."""


def helpful(actions: Sequence[Action], goal: Sequence[str]) -> list[Action]:
    """Those that make true a literal of the goal, or one that another such action needs.

    A plan still works without any other action, so no shortest plan has one.
    """
    making = achievers(actions)
    wanted = list(goal)
    names = set()
    for literal in wanted:
        for action in making.pop(literal, ()):
            if action.name not in names:
                names.add(action.name)
                wanted += action.needs
    return [action for action in actions if action.name in names]


class _Allowed(dict[int, int]):
    """By the value of one byte of a state, the mask of the actions that its eight atoms do not rule out."""

    def __init__(self, everything: int, ruled_out: Sequence[list[int]]) -> None:
        """`ruled_out` has, for each of the atoms, the actions that cannot be taken if it is false, and if true."""
        self._everything = everything
        self._ruled_out = ruled_out

    def __missing__(self, byte: int) -> int:
        masks = (~masks[byte >> bit & 1] for bit, masks in enumerate(self._ruled_out))
        self[byte] = reduce(and_, masks, self._everything)
        return self[byte]


class StateSpace:
    """A state has a bit for each atom that can change and that something needs. A mask has a bit for each action."""

    def __init__(self, task: Task, actions: Sequence[Action], budget: Budget) -> None:
        """The actions come from `ground`, so each need that none of them changes holds throughout."""
        self.actions = actions
        changed = {atom_of(effect) for action in actions for effect in action.effects}
        needed = [atom_of(need) for action in actions for need in action.needs]
        atoms = distinct([*map(atom_of, task.goal), *(atom for atom in needed if atom in changed)])
        self._bits = {atom: i for i, atom in enumerate(atoms)}
        self.merges = not changed <= self._bits.keys()
        """Whether an action changes an atom that has no bit, so that different states may be written alike."""
        self._budget = budget
        self._weight = 1 + len(atoms) * (1000 + len(actions)) // (1000 * _BITS_IN_A_NODE)
        budget.spend(len(atoms) * len(actions) // _BITS_IN_A_NODE)
        self.start = self._state(task.start)
        self._goal_atoms = self._state(map(atom_of, task.goal))
        self._goal = self._state(task.goal)
        self._effects = [(~self._state(action.deletes), self._state(action.adds)) for action in actions]
        ruled_out = [[0, 0] for _ in atoms]
        for i, action in enumerate(actions):
            for need in action.needs:
                if atom_of(need) in self._bits:
                    ruled_out[self._bits[atom_of(need)]][is_negative(need)] |= 1 << i
        everything = (1 << len(actions)) - 1
        self._allowed = [_Allowed(everything, ruled_out[i : i + 8]) for i in range(0, len(atoms) or 1, 8)]

    def _state(self, atoms: Iterable[str]) -> int:
        return sum(1 << self._bits[atom] for atom in set(atoms) if atom in self._bits)

    def goals(self, states: Iterable[int]) -> list[int]:
        return [state for state in states if state & self._goal_atoms == self._goal]

    def _applicable(self, state: int) -> int:
        return reduce(and_, map(getitem, self._allowed, state.to_bytes(len(self._allowed), "little")))

    def children(self, state: int) -> list[int]:
        """What `moves` leads to, without the cost of naming the actions. It pays for what a node does not cover."""
        mask = self._applicable(state)
        found = []
        while mask:
            lowest = mask & -mask
            mask ^= lowest
            kept, added = self._effects[lowest.bit_length() - 1]
            found.append(state & kept | added)
        if self._weight > 1 or len(found) >= _CHILDREN_IN_A_NODE:
            self._budget.spend((self._weight - 1) * (1 + len(found)) + len(found) // _CHILDREN_IN_A_NODE)
        return found

    def moves(self, state: int) -> Iterator[tuple[Action, int]]:
        """Each action that can be taken, in order, with the state after it."""
        mask = self._applicable(state)
        while mask:
            index = (mask & -mask).bit_length() - 1
            mask &= mask - 1
            kept, added = self._effects[index]
            yield self.actions[index], state & kept | added


@dataclass(frozen=True)
class PlanSearch:
    space: StateSpace
    layers: Sequence[Sequence[int]]
    """The states that need no action, one action, and so on, up to the first layer with a goal."""
    plan: list[Action] | None

    def every_plan(self) -> tuple[list[dict[str, int]], list[int]]:
        """The graph whose walks from node 0 are the shortest plans: where each node's actions lead, and the ends."""
        onward: dict[int, dict[str, int]] = {state: {} for state in self.space.goals(self.layers[-1])}
        later = set(onward)
        for layer in self.layers[-2::-1]:
            moves = {
                state: found
                for state in layer
                if (found := {action.name: child for action, child in self.space.moves(state) if child in later})
            }
            onward |= moves
            later = set(moves)
        nodes = {state: i for i, state in enumerate(reversed(onward))}
        steps = [{name: nodes[child] for name, child in onward[state].items()} for state in nodes]
        return steps, [node for node, step in enumerate(steps) if not step]


def out_of_reach(task: Task, actions: Sequence[Action]) -> list[str]:
    """The literals of the goal that do not hold at the start, and that none of the actions makes true."""
    made = {effect for action in actions for effect in action.effects}
    return [literal for literal in task.goal if literal not in made and not holds(literal, task.state)]


def shortest_plan(task: Task, actions: Sequence[Action], budget: Budget) -> PlanSearch:
    """Of several shortest plans it finds the one that, where they first differ, has the earlier action."""
    space = StateSpace(task, helpful(actions, task.goal), budget)
    search = BreadthFirst(space.start, space.children, budget)
    layers = []
    for layer in search.layers():
        layers.append(layer)
        if goals := space.goals(layer):
            steps = pairwise(search.path_to(goals[0]))
            plan = [next(action for action, child in space.moves(state) if child == after) for state, after in steps]
            return PlanSearch(space, layers, plan)
    return PlanSearch(space, layers, None)
