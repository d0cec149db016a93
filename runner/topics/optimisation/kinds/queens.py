"""The n-queens problem, for local search."""

from typing import Annotated

from pydantic import Field

from runner.exercise.kind import Kind
from runner.reading.model import Between
from runner.topics.optimisation.problem.queens import Queens


class QueensKeys(Kind):
    """One queen in each column, with few pairs that attack. A state lists their rows, as in `[2, 4, 1, 3]`."""

    size: Annotated[int, Between(2, 30)] = Field(description="The number of rows, of columns and of queens.")

    def build(self) -> Queens:
        return Queens(self.size)
