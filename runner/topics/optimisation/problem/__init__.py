"""What the asks need of a problem: its states, each with a value and neighbours, and for evolution its genes."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

from renderers.document import Text
from renderers.maths import Math
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Path, Rule
from runner.exercise.form import Cell, CellType
from runner.exercise.kind import Misreadings, Problem
from runner.exercise.numerals import Numerals
from runner.exercise.prose import say
from runner.reading.errors import SpecError, quoted
from runner.reading.nodes import Node
from runner.reading.numbers import number
from runner.topics.optimisation.algorithms.local_search import State

Parts = Sequence[Operand]
"""A state in a rule: what a student wrote for each variable, column or place in a tour."""


class Landscape(Problem):
    sign: int
    """1 if a larger value is better, and −1 if a smaller one is."""
    width: int
    """How many parts a state has."""
    letter: str
    """What a formula calls the value."""

    @abstractmethod
    def value(self, state: State) -> Number: ...

    @abstractmethod
    def neighbours(self, state: State) -> Iterator[State]:
        """In the order that settles ties."""

    @abstractmethod
    def neighbourhood(self) -> Text:
        """A sentence on what the neighbours are, and on their order."""

    @abstractmethod
    def read(self, node: Node) -> State:
        """A state as a spec writes it."""

    def misreadings(self) -> Misreadings:
        opposite = copy(self)
        opposite.sign = -self.sign
        yield opposite, say("It minimises the value." if self.sign > 0 else "It maximises the value.")

    def stored(self, state: State) -> Any:
        """A state as an answer has it."""
        return self.entered(state)

    def entered(self, state: State) -> list[Any]:
        """A state as its blank has it."""
        return list(state)

    def also_right(self, state: State) -> list[Any]:
        """What else its blank may have."""
        return []

    def shown(self, state: State) -> str:
        return "(" + ", ".join(map(str, state)).replace("-", "−") + ")"

    @abstractmethod
    def heading(self) -> Text:
        """Of a column of states."""

    @abstractmethod
    def worked(self, state: State, numerals: Numerals) -> Text:
        """The state's value, with its arithmetic."""

    def cell(self, path: Path, label: Text, rule: Rule | None = None) -> Cell:
        """A blank for a state."""
        return Cell(path, CellType.NUMBERS, label, rule=rule)

    @abstractmethod
    def value_rule(self, parts: Parts) -> Rule | None:
        """None if the rule would be too large."""

    @abstractmethod
    def neighbour_rules(self, parts: Parts) -> list[tuple[Operand, Parts]] | None:
        """Each possible neighbour, after a rule that is 1 if it is one and 0 if not. None if there are too many."""


class Genetic(Landscape):
    """A problem whose states can be written as chromosomes."""

    genes: int
    digits: str
    """Those that a gene may be."""

    @abstractmethod
    def decoded(self, chromosome: str) -> State: ...

    @abstractmethod
    def decoded_rule(self, genes: Parts) -> Parts: ...

    @abstractmethod
    def coding(self) -> list[Text]:
        """Sentences on what a chromosome stands for, and on its fitness."""

    def is_outside(self, chromosome: str) -> bool:
        """Whether it gives a variable a value past the end of its range, as `111` does for 0..5."""
        return False

    ceiling = 0
    """Where the value is minimised, fitness is this less the value."""

    def fitness(self, chromosome: str) -> Number:
        return self.ceiling + self.sign * self.value(self.decoded(chromosome))

    @abstractmethod
    def worked_fitness(self, chromosome: str, numerals: Numerals) -> Math: ...


def whole_number(node: Node, values: range, what: str) -> int:
    """`what` names it in the error, as in "a row"."""
    with suppress(ValueError):
        if isinstance(node, str) and isinstance(value := number(node), int) and value in values:
            return value
    typed = f", not {quoted(node)}" if isinstance(node, str) else ""
    raise SpecError(node.place, f"{what} is a whole number from {values[0]} to {values[-1]}{typed}")
