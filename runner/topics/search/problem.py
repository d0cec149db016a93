"""What the search questions need of a kind, beyond what the algorithms do."""

from collections.abc import Callable, Sequence
from typing import Protocol

from renderers.document import Block, Figure, Text
from renderers.maths import Math
from renderers.pictures import StatePicture
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.kind import Kind, Problem
from runner.exercise.numerals import Numerals
from runner.exercise.prose import say
from runner.reading.errors import Place
from runner.topics.search.algorithms.cheapest import Guide
from runner.topics.search.algorithms.nodes import SearchProblem, State


class Searchable(Problem, SearchProblem, Protocol):
    informed: bool
    """Whether the spec gives a heuristic."""
    tabulated: bool = False
    """Whether the spec lists every state, with its h."""
    named: bool = False
    """Whether states have names of their own, so that a path is told by its states rather than by its actions."""
    scope_is_stated: bool = False
    """Set by a `heuristic_check` that has a `scope`, which shows that nodes out of the start's reach are meant."""

    def short_name(self, state: State) -> str:
        """What a page calls the state."""
        return self.name(state)

    def aliases(self) -> dict[str, str]:
        """The coordinates of each lettered cell with terrain or a pellet, by which stored files may call it."""
        return {}

    def label(self, state: State) -> list[str]:
        """The state's lines in a figure."""
        return [self.short_name(state)]

    def picture(self, state: State) -> StatePicture | None:
        """A picture small enough for a node of a tree, which then stands in for the label."""
        return None

    def known_states(self) -> Sequence[State]:
        """Every state, if they can be read off the problem. Some may be out of reach."""
        return []

    def known_actions(self) -> Sequence[str]:
        return []

    def unreached(self) -> dict[State, Place]:
        """The states that the spec lists but the start cannot reach, and where each is written."""
        return {}

    def guide(self, budget: Budget) -> Guide:
        return Guide(lambda state: 0)

    def h_working(self, state: State) -> list[Math]:
        """The arithmetic that leads to h, side by side."""
        return []

    def route(self, path: Sequence[State]) -> Figure | None:
        """The problem's figure with a path drawn on it."""
        return None

    def impossibility(self) -> list[Block]:
        """An argument that no goal can be reached, where the kind knows one that needs no search."""
        return []

    def why_unsolvable(self) -> tuple[str, int] | None:
        """If no goal can be reached: the reason, as "parity", and the fewest states that a search would try."""
        return None


def missing_heuristic(problem: Searchable) -> list[Text]:
    """What a question that uses h must say if the spec gives none."""
    return [] if problem.informed else [say("No heuristic is given, so h is 0 everywhere.")]


def as_typed(keys: Kind) -> Callable[[Number], str]:
    """Writes a problem's own numbers in full, as decimals or as fractions according to how they were typed."""
    return Numerals.typed_in(keys.node()).exact_text
