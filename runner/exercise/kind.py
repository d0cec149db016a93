"""What every kind provides: a model of its keys, and a problem that can describe itself."""

from abc import abstractmethod
from typing import ClassVar, Protocol

from pydantic import Field

from renderers.document import Block, Text
from runner.reading.model import Model, Name


class Problem(Protocol):
    bulk: int = 1
    """How many nodes one state counts as against the work limit. Only very large states count as more than one."""
    formal: bool = False
    """Whether the facts define symbols that the exhibits use, so that no statement can take their place."""

    def facts(self) -> list[Text]:
        """The problem in sentences, for a spec with no `statement` of its own."""

    def exhibits(self) -> list[Block]:
        """Figures, tables and notation, shown under any statement. They give no answer away."""
        return []


class Kind(Model):
    parts: ClassVar[tuple[type[Model], ...]] = ()
    """Models that `build` reads raw nodes with, for the reference to list."""

    kind: Name = Field(description="The kind of problem, which decides its other keys and the questions it takes.")

    @abstractmethod
    def build(self) -> Problem:
        """Checks what the keys' types cannot, and returns the problem."""
