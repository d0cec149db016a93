"""Rows of probabilities. One whose sum is nearly 1, as rounded figures often are, is divided by that sum."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated

from renderers.document import Block
from runner.basics.numbers import Number, magnitude, simplest
from runner.exercise.numerals import DECIMALS
from runner.exercise.prose import para, series
from runner.exercise.shortening import MOST_EXAMPLES
from runner.reading.errors import Place, SpecError
from runner.reading.model import NUMERIC, scalar
from runner.reading.numbers import number

TOLERANCE = Fraction(1, 1000)


def chance(text: str) -> Number:
    """One probability. Raises ValueError, with a message for the user."""
    value = number(text)
    if not 0 <= value <= 1:
        raise ValueError(f"{text.strip()} is not a probability; write a number from 0 to 1")
    return value


Chance = Annotated[Number, scalar(chance, "a probability"), NUMERIC]


@dataclass
class Chances:
    """Reads a problem's rows, and remembers those that it divided, so that the problem's exhibits can say so."""

    divided: list[str] = field(default_factory=list)

    def row(self, values: Sequence[Number], place: Place, name: str) -> list[Number]:
        """The row with a sum of exactly 1. Its name is in symbols, which suit any language: `P(A | B = true)`."""
        if any(value < 0 for value in values):
            raise SpecError(place, f"a probability in {name} is negative; each must be from 0 to 1")
        total = sum(values)
        if total == 1:
            return list(values)
        if magnitude(total - 1) > TOLERANCE:
            raise SpecError(
                place, f"the probabilities of {name} add up to {DECIMALS.exact_text(total)}; they must add up to 1"
            )
        self.divided.append(name)
        return [simplest(Fraction(value, total)) for value in values]

    def remarks(self) -> list[Block]:
        """The sentence that tells of the divided rows, if there are any."""
        if not self.divided:
            return []
        template = "The probabilities given for {rows} do not add up to exactly 1, so each is divided by its row's sum."
        return [para(template, rows=series(self.divided, most=MOST_EXAMPLES))]
