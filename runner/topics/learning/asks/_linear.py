"""What the asks about weights share: a row's features, with a first one that is always 1 if there is a bias."""

from collections.abc import Callable, Sequence

from pydantic import Field

from renderers.document import Text
from renderers.maths import Math, maths
from runner.basics.numbers import Number
from runner.exercise.follow_through import Operand, Rule, entry, summed
from runner.exercise.form import Cell, CellType, Grid, Piece
from runner.exercise.prose import counted, line, say
from runner.reading.errors import SpecError
from runner.reading.model import Flag
from runner.topics.learning.asks._common import TableQuestion
from runner.topics.learning.problem import Data
from runner.topics.learning.working.arithmetic import listed, subscripted

MOST_WEIGHTS = 6
"""More than these share one blank."""


class LinearQuestion(TableQuestion):
    bias: Flag = Field(True, description="Whether each row gets a first feature that is always 1.")

    def width(self, problem: Data) -> int:
        return len(problem.features) + self.bias

    def features(self, problem: Data, row: int) -> list[Number]:
        return [1, *problem.point(row)] if self.bias else problem.point(row)

    def features_named(self, problem: Data) -> Math:
        return maths("f = {}", listed([*[1] * self.bias, *problem.attributes]))

    def symbols(self, problem: Data, letter: str = "w") -> list[Math]:
        return subscripted(letter, len(problem.features), self.bias)

    def check_start(self, problem: Data, weights: Sequence[Number] | None, rate: Number) -> None:
        """For an ask that trains, with the keys `weights` and `rate`. A single 0 stands for all the weights."""
        if weights is not None and len(weights) != self.width(problem) and [*weights] != [0]:
            names = ", ".join(["the bias"] * self.bias + list(problem.attributes)[:10])
            needed = counted(self.width(problem), "weight")
            raise SpecError(self.place("weights"), f"this needs {needed}, not {len(weights)}: {names}")
        if not rate:
            raise SpecError(self.place("rate"), "with a rate of 0 nothing is learned; make it more than 0")

    def weight_blanks(
        self, problem: Data, caption: Text, rule: Callable[[int], Rule | None], start: Sequence[Number] = ()
    ) -> Piece:
        """`rule` is given a weight's position, from 1. `start` has the weights before any training."""
        if self.width(problem) > MOST_WEIGHTS:
            return Cell(("weights",), CellType.NUMBERS, say("The weights, in order"))
        symbols = self.symbols(problem)
        cells = [
            Cell(
                ("weights", i),
                CellType.NUMBER,
                line("Weight {weight}", weight=symbol),
                rule=rule(i),
                updates=start[i - 1] if start else None,
            )
            for i, symbol in enumerate(symbols, 1)
        ]
        return Grid(symbols, [cells], caption)

    def weight_entries(self, problem: Data) -> list[Rule]:
        return [entry("weights", i) for i in range(1, self.width(problem) + 1)]


def dot(weights: Sequence[Operand], features: Sequence[Number]) -> Rule:
    return summed(weight * x for weight, x in zip(weights, features, strict=True))
