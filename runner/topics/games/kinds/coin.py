"""Stop or flip: score points on a coin, but do not go bust."""

from fractions import Fraction
from typing import NamedTuple

from pydantic import Field

from renderers.document import Block, Text
from renderers.document.phrases import words
from renderers.maths import maths
from runner.basics.budget import Budget, OutOfWork
from runner.basics.numbers import Number
from runner.exercise.answer import Context
from runner.exercise.kind import Kind
from runner.exercise.numerals import Numerals
from runner.exercise.prose import para, say, series
from runner.reading.errors import SpecError
from runner.reading.model import Amount, Model, Name
from runner.topics.games.algorithms.values import Depth, Minimax, Option, Turn, Value
from runner.topics.games.problem import GameProblem, Paint, chances_fault
from runner.topics.games.problem.value_format import ValueFormat


class CoinSide(Model):
    """One side of the coin."""

    points: Amount = Field(description="What it adds to the score of the player who flipped.")
    p: Amount | None = Field(None, description="Its probability. Leave it out everywhere for equal chances.")


class CoinKeys(Kind):
    """Players in turn `stop` the game or `flip` for points. The value is MAX's score minus MIN's."""

    outcomes: dict[Name, CoinSide] = Field(min_length=1, description="What a flip can show, by name.")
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
        sides = [(name, side.points, p) for (name, side), p in zip(self.outcomes.items(), chances, strict=True)]
        return Coin(sides, self.bust, Numerals.typed_in(self.node()))


class State(NamedTuple):
    scores: tuple[Number, Number]
    player: int
    """0 for MAX, 1 for MIN."""
    phase: str = "choose"
    """Or `flip`, while the coin is in the air, or `stop`."""


class CountingFirst(Minimax):
    """Does not begin on a whole game that is sure to have too many positions."""

    game: "Coin"

    def value(self, state: State, depth: Depth) -> Value:
        if depth is None and self.game.fewest_positions(state) > self.budget.limit:
            raise OutOfWork
        return super().value(state, depth)


class Coin(GameProblem):
    has_chance = True

    def __init__(self, outcomes: list[tuple[str, Number, Number]], bust: Number, numerals: Numerals) -> None:
        self.outcomes = outcomes
        self.bust = bust
        self.numerals = numerals
        self.start = State((0, 0), 0)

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

    def valuer(self, budget: Budget) -> Minimax:
        return CountingFirst(self, budget)

    def fewest_positions(self, state: State) -> int:
        """At least so many follow. After k flips a player has one of k + 1 scores or more, and a pair of scores
        makes three positions: choosing, flipping and stopped. Either player may have made the last flip.
        """
        points = {points for _, points, _ in self.outcomes}
        if self.turn(state) is Turn.OVER or len(points) < 2 or 0 in points:
            return 1
        safe_flips = -((max(state.scores) - self.bust) // max(points)) - 1
        return 3 * 2 * safe_flips * (safe_flips + 1)

    def _kept(self, state: State) -> list[Number]:
        return [score if score < self.bust else 0 for score in state.scores]

    def label(self, state: State) -> list[str]:
        score = ":".join(map(ValueFormat(self.numerals).text, self._kept(state)))
        return [score, words("bust")] if max(state.scores) >= self.bust else [score]

    def fingerprint(self, state: State) -> str:
        return ":".join(map(str, state.scores))

    def move_name(self, state: State, move: str) -> str:
        return words(move) if state.phase == "choose" else move

    def move_order(self) -> Text:
        return say("Stopping stands to the left of flipping, and the outcomes stand in the order given.")

    def notation(self) -> Text:
        return say("With each node is the score, MAX's first.")

    def scoring(self) -> list[Text]:
        return [say("An unfinished position is evaluated as MAX's score minus MIN's.")]

    def screen(self, state: State, paint: Paint) -> str:
        first, second = self._kept(state)
        return f"Score: {paint(f'MAX {first}', Turn.MAX)}, {paint(f'MIN {second}', Turn.MIN)} ({self.bust} is bust)"

    def evaluation(self, state: State, context: Context) -> list[Block]:
        first, second, value = map(ValueFormat(context.numerals).of, [*self._kept(state), self.value(state)])
        working = maths("{} − {} = {}", first, second, value)
        return [para("The evaluation is MAX's score minus MIN's: {working}.", working=working)]

    def ending(self, state: State) -> Text:
        player = self.sides[1 - state.player]
        return say("{player} is bust." if max(state.scores) >= self.bust else "{player} stops the game.", player=player)

    def givens(self) -> list[Text]:
        number = ValueFormat(self.numerals).of
        sides = [
            say("{side} (probability {p}) scores {points}", side=name, p=number(p), points=number(points))
            for name, points, p in self.outcomes
        ]
        return [
            say("Two players, MAX and MIN, take turns. MAX starts, and both have no points at first."),
            say("On a turn a player may stop, which ends the game, or flip."),
            say("On a flip, {sides}.", sides=series(sides)),
            say(
                "A player who reaches {bust} or more is bust: they lose all their points, and the game ends.",
                bust=number(self.bust),
            ),
            say("The value of a position is MAX's score minus MIN's."),
        ]
