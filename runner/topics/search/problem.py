"""What the search questions need of a kind, beyond what the solvers do."""

from collections.abc import Sequence
from typing import Protocol

from renderers.document import Block, Figure
from renderers.maths import Math
from renderers.pictures import StatePicture
from runner.exercise.kind import Problem
from runner.topics.search.algorithms.cheapest import Guided
from runner.topics.search.algorithms.search import State


class Searchable(Problem, Guided, Protocol):
    def label(self, state: State) -> list[str]:
        """The state's lines in a figure."""
        return [self.name(state)]

    def picture(self, state: State) -> StatePicture | None:
        """A picture small enough for a node of a tree, which then stands in for the label."""
        return None

    def h_working(self, state: State) -> list[Math]:
        """The arithmetic that leads to h, side by side."""
        return []

    def route(self, path: Sequence[State]) -> Figure | None:
        """The problem's figure with a path drawn on it."""
        return None

    def impossibility(self) -> list[Block]:
        """An argument that no goal can be reached, where the kind knows one that needs no search."""
        return []
