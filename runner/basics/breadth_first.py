"""Breadth-first search with no trace, over states of any sort."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

from runner.basics.budget import Budget

S = TypeVar("S", bound=Hashable)


class BreadthFirst(Generic[S]):
    def __init__(self, start: S, children: Callable[[S], Iterable[S]], budget: Budget) -> None:
        """Each new state costs a node."""
        self._start = start
        self._children = children
        self._budget = budget
        self._parents = {start: start}

    def layers(self) -> Iterator[list[S]]:
        """The reachable states, by the fewest moves that reach them. A layer is worked out only when it is wanted."""
        parents = self._parents
        layer = [self._start]
        while layer:
            yield layer
            found: list[S] = []
            for state in layer:
                before = len(found)
                for child in self._children(state):
                    if child not in parents:
                        parents[child] = state
                        found.append(child)
                self._budget.spend(len(found) - before)
            layer = found

    def path_to(self, state: S) -> list[S]:
        """The states from the start to one that was reached. Of equally short paths, it takes the earlier children."""
        path = [state]
        while path[-1] != self._start:
            path.append(self._parents[path[-1]])
        return path[::-1]
