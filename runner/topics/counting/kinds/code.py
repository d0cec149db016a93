"""A code of coloured pegs, as in Mastermind."""

from typing import Annotated, Any

from pydantic import Field

from renderers.document import Text
from runner.exercise.prose import counted, say, series
from runner.reading.errors import SpecError, quoted
from runner.reading.model import Between, Flag, Name, refuse_repeats
from runner.rules.expressions import Scope
from runner.rules.operations import show
from runner.topics.counting.algorithms.outcomes import Draw, Outcome
from runner.topics.counting.problem import MAX_VALUES, MAX_VARIABLES, Events, EventsKind, stock_value


class CodeKeys(EventsKind):
    """A row of pegs, with every code equally likely.

    Expressions see `peg1`, `peg2`, ..., `code` (all pegs), each colour, `count(red)` and `in_a_row(red, white)`.
    """

    colors: list[Name] = Field(min_length=1, max_length=MAX_VALUES, description="The colours, as words or numbers.")
    pegs: Annotated[int, Between(1, MAX_VARIABLES)] = Field(description="The length of the code.")
    repeats: Flag = Field(False, description="Whether a colour may appear more than once.")

    def build(self) -> "PegCode":
        colours = [stock_value(self.node("colors", i)) for i in range(len(self.colors))]
        refuse_repeats(self, "colors", colours)
        if not self.repeats and self.pegs > len(colours):
            message = f"{self.pegs} different pegs need {self.pegs} colours; add colours, or set 'repeats: true'"
            raise SpecError(self.place("pegs"), message)
        names = [f"peg{i + 1}" for i in range(self.pegs)]
        for i, colour in enumerate(colours):
            if colour in (*names, "code"):
                raise SpecError(
                    self.place("colors", i), f"{quoted(str(colour))} already names something else; rename it"
                )
        scope = Scope(
            names,
            lambda code: f"the code {show(code)}",
            numbers=() if any(isinstance(colour, str) for colour in colours) else names,
            words=dict.fromkeys(colour for colour in colours if isinstance(colour, str)),
            methods={"count": tuple.count, "in_a_row": in_a_row},
            everything="code",
        )
        return PegCode(self, [Draw(names, dict.fromkeys(colours, 1), self.repeats)], scope)


def in_a_row(code: Outcome, first: Any, *rest: Any) -> bool:
    """Whether these colours stand next to each other, in this order."""
    return first in code and any(peg == first and code[i : i + len(rest)] == rest for i, peg in enumerate(code, 1))


class PegCode(Events):
    noun = "code"

    def subject(self, variable: int) -> str:
        return f"peg {variable + 1}"

    def reasoning(self) -> Text:
        draw = self.draws[0]
        if draw.replace or len(draw.names) == 1:
            return say("Each peg can have any of {}.", counted(len(draw.stock), "colour"))
        return say("The first peg can have any of {} colours, and each later peg one fewer.", len(draw.stock))

    def facts(self) -> list[Text]:
        draw = self.draws[0]
        return [
            say("A code is a row of {}.", counted(len(draw.names), "peg")),
            say("Each peg is {}.", series(map(str, draw.stock), "or")),
            "A colour may be repeated." if draw.replace else "No colour is used twice.",
            "All codes are equally likely.",
        ]
