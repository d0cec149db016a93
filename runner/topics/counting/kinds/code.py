"""A code of coloured pegs, as in Mastermind."""

from operator import eq
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Text
from renderers.maths import maths
from runner.exercise.prose import counted, say, series
from runner.expressions.expression import Scope
from runner.expressions.operations import show
from runner.expressions.value_lists import listed_values
from runner.reading.errors import SpecError, quoted
from runner.reading.model import Between, Flag, Name, refuse_repeats
from runner.reading.nodes import Items
from runner.topics.counting.algorithms.outcomes import Draw, Outcome
from runner.topics.counting.parsing.values import in_full, read_values, truths_as_typed, words_among
from runner.topics.counting.problem import MAX_VALUES, MAX_VARIABLES, Events, EventsKind


class CodeKeys(EventsKind):
    """A row of pegs, with every code equally likely.

    Expressions see `peg1`, `peg2`, ..., `code` (all pegs), each colour, `count(red)` and `in_a_row(red, white)`.
    `black(red, red, blue)` and `white(red, red, blue)` are the black and white pegs that this guess earns.
    """

    colors: list[Name] = Field(min_length=1, max_length=MAX_VALUES, description="The colours, as words or numbers.")
    pegs: Annotated[int, Between(1, MAX_VARIABLES)] = Field(description="The length of the code.")
    repeats: Flag = Field(False, description="Whether a colour may appear more than once.")

    def build(self) -> "PegCode":
        typed = self.node("colors")
        assert isinstance(typed, Items)
        listed = listed_values(typed)
        colours = read_values(listed)
        refuse_repeats(self, "colors", colours)
        if not self.repeats and self.pegs > len(colours):
            message = f"{self.pegs} different pegs need {self.pegs} colours; add colours, or set 'repeats: true'"
            raise SpecError(self.place("pegs"), message)
        names = [f"peg{i + 1}" for i in range(self.pegs)]
        for i, colour in enumerate(colours):
            if colour in (*names, "code"):
                message = f"{quoted(str(colour))} already names something else; rename it"
                raise SpecError(listed[i].place, message)
        words = words_among(colours)
        scope = Scope(
            names,
            lambda code: f"the code {show(code)}",
            numbers=() if words else names,
            worded=names if len(words) == len(colours) else (),
            words=words,
            constants=truths_as_typed(text for text in self.colors if text not in words),
            methods={"count": tuple.count, "in_a_row": in_a_row, "black": black, "white": white},
            everything="code",
        )
        return PegCode(self, [Draw(names, dict.fromkeys(colours, 1), self.repeats)], scope)


def in_a_row(code: Outcome, first: Any, *rest: Any) -> bool:
    """Whether these colours stand next to each other, in this order. They may be given as one list."""
    if type(first) is tuple and first and not rest:
        first, rest = first[0], first[1:]
    return first in code and any(peg == first and code[i : i + len(rest)] == rest for i, peg in enumerate(code, 1))


def black(code: Outcome, *guess: Any) -> int:
    """The pegs of the guess that have the right colour in the right place."""
    return sum(map(eq, code, _guess_at(code, guess)))


def white(code: Outcome, *guess: Any) -> int:
    """The pegs of the right colour in a wrong place. Each peg of the code and of the guess is matched at most once."""
    guess = _guess_at(code, guess)
    matched = sum(min(code.count(colour), guess.count(colour)) for colour in set(guess))
    return matched - black(code, *guess)


def _guess_at(code: Outcome, arguments: tuple[Any, ...]) -> Outcome:
    """A guess is given as its colours, or as one list of them."""
    guess = arguments[0] if len(arguments) == 1 and type(arguments[0]) is tuple else arguments
    if len(guess) != len(code):
        raise ValueError(f"a guess has {counted(len(code), 'peg')}, like the code, and not {len(guess)}")
    return guess


class PegCode(Events):
    noun = "code"

    def subject(self, index: int) -> Text:
        return say("peg {number}", number=index + 1)

    def reasoning(self) -> Text:
        (draw,) = self.draws
        colours = counted(len(draw.pool), "colour")
        if draw.replace or len(draw.names) == 1:
            return say("Each peg can have any of {colours}.", colours=colours)
        return say("The first peg can have any of {colours}, and each later peg one fewer.", colours=colours)

    def notation(self) -> dict[str, Text]:
        return {
            "count": say("{count} is the number of pegs of colour {c}.", count=maths("count(c)"), c=maths("c")),
            "in_a_row": say(
                "{run} means that these colours stand next to each other, in this order.",
                run=maths("{}(…)", "in_a_row"),
            ),
            "black": say("{black} is the number of black pegs that this guess earns.", black=maths("black(…)")),
            "white": say("{white} is the number of white pegs that this guess earns.", white=maths("white(…)")),
        }

    def explained(self) -> list[Text]:
        if not any(event.calls() & {"black", "white"} for event in self.events.values()):
            return super().explained()
        scoring = say(
            "A guess earns a black peg for each right colour in the right place, and a white peg for each right colour "
            "in a wrong place. No peg of the code or of the guess counts twice."
        )
        return [scoring, *super().explained()]

    def givens(self) -> list[Text]:
        (draw,) = self.draws
        return [
            say("A code is a row of {pegs}.", pegs=counted(len(draw.names), "peg")),
            say("Each peg is {colours}.", colours=series(in_full(draw.pool), "or", MAX_VALUES)),
            say("A colour may be repeated." if draw.replace else "No colour is used twice."),
            say("All codes are equally likely."),
        ]
