"""Stop or flip: score points on a coin, but do not go bust."""

from fractions import Fraction
from typing import NamedTuple

from pydantic import Field

from renderers.document import Block, Text
from renderers.maths import maths
from runner.basics.numbers import Number
from runner.exercise.kind import Kind
from runner.exercise.prose import para, say, series
from runner.reading.errors import SpecError
from runner.reading.model import Amount, Model, Name
from runner.topics.games.algorithms.values import Option, Turn
from runner.topics.games.problem import Paint, Playable, chances_fault


class Outcome(Model):
    """One side of the coin."""

    points: Amount = Field(description="What it adds to the score of the player who flipped.")
    p: Amount | None = Field(None, description="Its probability. Leave it out everywhere for equal chances.")


class CoinKeys(Kind):
    """Players in turn `stop` the game or `flip` for points. The value is MAX's score minus MIN's."""

    outcomes: dict[Name, Outcome] = Field(min_length=1, description="What a flip can show, by name.")
    bust: Amount = Field(description="A player who reaches this score loses all their points, and the game ends.")

    def build(self) -> "Coin":
        if not self.bust:
            raise SpecError(self.place("bust"), "'bust' must be more than 0")
        given = [outcome.p for outcome in self.outcomes.values() if outcome.p is not None]
        if given and len(given) < len(self.outcomes):
            raise SpecError(
                self.key_place("outcomes"), "give 'p' for every outcome, or for none if they are equally likely"
            )
        if given and (fault := chances_fault(given)):
            raise SpecError(self.key_place("outcomes"), f"{fault}; change a 'p'")
        chances = given or [Fraction(1, len(self.outcomes))] * len(self.outcomes)
        return Coin(
            [(name, o.points, p) for (name, o), p in zip(self.outcomes.items(), chances, strict=True)], self.bust
        )


class State(NamedTuple):
    scores: tuple[Number, Number]
    player: int
    """0 for MAX, 1 for MIN."""
    phase: str = "choose"
    """Or `flip`, while the coin is in the air, or `stop`."""


class Coin(Playable):
    def __init__(self, outcomes: list[tuple[str, Number, Number]], bust: Number) -> None:
        self.outcomes, self.bust, self.start = outcomes, bust, State((0, 0), 0)

    def turn(self, state: State) -> Turn:
        if state.phase == "stop" or max(state.scores) >= self.bust:
            return Turn.OVER
        return Turn.CHANCE if state.phase == "flip" else (Turn.MAX, Turn.MIN)[state.player]

    def options(self, state: State) -> list[Option]:
        (first, second), player, phase = state
        if phase == "choose":
            return [
                ("stop", State(state.scores, 1 - player, "stop"), 1),
                ("flip", State(state.scores, player, "flip"), 1),
            ]
        return [
            (name, State((first, second + points) if player else (first + points, second), 1 - player), p)
            for name, points, p in self.outcomes
        ]

    def value(self, state: State) -> Number:
        first, second = self._kept(state)
        return first - second

    def _kept(self, state: State) -> list[Number]:
        return [score if score < self.bust else 0 for score in state.scores]

    def label(self, state: State) -> list[str]:
        return [":".join(map(str, self._kept(state))), *["bust"] * (max(state.scores) >= self.bust)]

    def notation(self) -> str:
        return "the score, MAX's first"

    def screen(self, state: State, paint: Paint) -> str:
        first, second = self._kept(state)
        return f"Score: {paint(f'MAX {first}', Turn.MAX)}, {paint(f'MIN {second}', Turn.MIN)} ({self.bust} is bust)"

    def evaluation(self, state: State) -> list[Block]:
        sum_ = maths("{} − {} = {}", *self._kept(state), self.value(state))
        return [para("The evaluation is MAX's score minus MIN's: {}.", sum_)]

    def ending(self, state: State) -> Text:
        bust = f"{self.sides[1 - state.player]} is bust. " if max(state.scores) >= self.bust else ""
        return [bust, Playable.ending(self, state)]

    def facts(self) -> list[Text]:
        sides = [say("{} (probability {}) scores {}", name, p, points) for name, points, p in self.outcomes]
        return [
            "Two players, MAX and MIN, take turns, and MAX starts.",
            "On a turn a player may stop, which ends the game, or flip.",
            say("On a flip, {}.", series(sides)),
            say("A player who reaches {} or more is bust: they lose all their points, and the game ends.", self.bust),
            "The value of a position is MAX's score minus MIN's.",
        ]
