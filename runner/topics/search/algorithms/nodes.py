"""A search problem, and the nodes that a search makes of its states."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Protocol

from runner.basics.budget import Budget
from runner.basics.numbers import Number

State = Any


class SearchProblem(Protocol):
    """States are immutable and hashable, and successors come in a fixed order."""

    start: State

    def successors(self, state: State) -> Iterable[tuple[str, State, Number]]:
        """Each action's name, the state that it leads to, and its cost."""

    def is_goal(self, state: State) -> bool: ...

    def h(self, state: State) -> Number: ...

    def name(self, state: State) -> str: ...


@dataclass(slots=True, eq=False)
class Node:
    state: State
    parent: "Node | None" = field(default=None, repr=False)
    action: str = ""
    g: Number = 0
    h: Number = 0
    depth: int = 0

    @property
    def f(self) -> Number:
        return self.g + self.h

    @property
    def step_cost(self) -> Number:
        return self.g - self.parent.g if self.parent else 0

    def path(self) -> list["Node"]:
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


def root_of(problem: SearchProblem) -> Node:
    return Node(problem.start, h=problem.h(problem.start))


def expand(problem: SearchProblem, node: Node) -> list[Node]:
    children = []
    depth = node.depth + 1
    for action, state, cost in problem.successors(node.state):
        children.append(Node(state, node, action, node.g + cost, problem.h(state), depth))
    return children


def as_node(entry: Any, h: Callable[[State], Number] = lambda state: 0) -> Node | None:
    """A long search keeps a node as a plain sequence, which ends in its g, state, action and parent."""
    entries = []
    while entry:
        entries.append(entry)
        entry = entry[-1]
    node = None
    for depth, (*_, g, state, action, _) in enumerate(reversed(entries)):
        node = Node(state, node, action, g, h(state), depth)
    return node


def on_own_path(node: Node, shallowest: int, budget: Budget) -> bool:
    """Whether an ancestor has the node's state, given that none above the depth `shallowest` can."""
    ancestor = node.parent
    while ancestor and ancestor.depth > shallowest and ancestor.state != node.state:
        ancestor = ancestor.parent
    if ancestor is None:
        return False
    if node.depth - ancestor.depth >= 50:
        budget.spend((node.depth - ancestor.depth) // 50)
    return bool(ancestor.state == node.state)
