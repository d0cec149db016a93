"""What every kind provides: a model of its keys, and a problem that can describe itself."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar, Protocol

from pydantic import Field

from renderers.document import Block, Text
from runner.reading.model import Model, Name


class Problem(Protocol):
    """What a kind builds and questions are asked of, such as a graph. Its methods describe it on a sheet."""

    bulk: int = 1
    """How many nodes one state counts as against the work limit. Only very large states count as more than one."""

    def story(self) -> list[Text]:
        """Sentences that set the scene. An author's `statement` replaces them, so no answer may rest on them."""
        return []

    def givens(self) -> list[Text]:
        """Short sentences with every value and rule that an answer rests on and that the exhibits do not show."""
        return []

    def exhibits(self) -> list[Block]:
        """Figures, tables and notation, shown under any statement. They give no answer away."""
        return []

    def misreadings(self) -> "Misreadings":
        """The problem as a hasty student may read it, as with a constraint overlooked. These give wrong options."""
        return iter(())


Misreadings = Iterator[tuple[Problem, Text]]
"""Each with a sentence that names the mistake."""


class Kind(Model):
    """The keys under a spec's `problem`. Each file in a topic's `kinds/` defines one subclass."""

    parts: ClassVar[tuple[type[Model], ...]] = ()
    """The further models that `build` reads with, so that the manual lists their keys too."""

    kind: Name = Field(description="The kind of problem, which decides its other keys and the questions it takes.")

    @abstractmethod
    def build(self) -> Problem:
        """Checks what the keys' types cannot, and returns the problem."""
