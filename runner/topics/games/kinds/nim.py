"""Nim."""

import re
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Code, Figure, Text
from renderers.pictures import Piles
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Context
from runner.exercise.kind import Kind
from runner.exercise.prose import counted, line, para, say, series
from runner.reading.errors import SpecError
from runner.reading.model import Between, Flag, Several
from runner.topics.games.algorithms import playing
from runner.topics.games.algorithms.nim import Heaps, NimRules, Theory
from runner.topics.games.algorithms.values import Depth, Turn
from runner.topics.games.parsing.moves import IllegalMove
from runner.topics.games.problem import GameProblem, Paint
from runner.topics.games.working import nim_sums

MOST_PILES = 100
MOST_MOVES = 10_000
_MOST_PILES_DRAWN = 12


class NimKeys(Kind):
    """Players in turn take stones from one pile. The move `p2-1` takes 1 from pile 2. A win is worth 1 to MAX."""

    piles: Several[Annotated[int, Between(0, 10**9)]] = Field(
        min_length=1, max_length=MOST_PILES, description="The number of stones in each pile."
    )
    misere: Flag = Field(False, description="Whether the player who takes the last stone loses.")
    max_take: Annotated[int, Between(1)] | None = Field(None, description="The most stones that one move may take.")

    def build(self) -> "Nim":
        if sum(min(pile, self.max_take or pile) for pile in self.piles) > MOST_MOVES:
            message = f"a position is past the limit of {MOST_MOVES:,} moves; use smaller piles, or set 'max_take'"
            raise SpecError(self.place("piles"), message)
        return Nim(tuple(self.piles), self.misere, self.max_take)


class Nim(NimRules, GameProblem):
    def __init__(self, piles: tuple[int, ...], misere: bool, max_take: int | None) -> None:
        super().__init__(piles, misere, max_take)
        self.bulk = 1 + len(piles) // 20

    def valuer(self, budget: Budget) -> Theory:
        return Theory(self, budget)

    def meaning(self, value: Number, depth: Depth) -> Text:
        return say("With best play, {winner} wins.", winner=self.sides[value < 0])

    def sources(self) -> list[Any]:
        return [NimRules.mover_wins]

    def choose(self, state: Heaps, depth: Depth, budget: Budget) -> playing.Choice:
        """The search only settles how soon the game ends; at any depth its values are true ones."""
        choice = playing.choose(self, state, depth, budget)
        return playing.Choice(choice.move, choice.value, None)

    def method(self, state: Heaps, depth: Depth, positions: int, context: Context) -> list[Block]:
        return [*self.evaluation(state, context), *nim_sums.winning_moves(self, state)]

    def evaluation(self, state: Heaps, context: Context) -> list[Block]:
        return nim_sums.write_up(self, state, context)

    def scoring(self) -> list[Text]:
        return [say("An unfinished position gets its true value: 1 if MAX can force a win from it, and otherwise −1.")]

    def label(self, state: Heaps) -> list[str]:
        return [", ".join(map(str, state[0]))]

    def picture(self, state: Heaps) -> Piles | None:
        return Piles(state[0]) if len(state[0]) <= _MOST_PILES_DRAWN else None

    def move_order(self) -> Text:
        return say("A node's children stand from the left by pile, and within a pile by the number taken.")

    def notation(self) -> Text:
        return say("With each node is what is left of the piles.")

    def winner(self, state: Heaps) -> Turn:
        return Turn.MAX if self.value(state) > 0 else Turn.MIN

    def ending(self, state: Heaps) -> Text:
        winner = self.mover(self.winner(state))
        if not any(self.start[0]):
            return say("There is no stone to take, so {winner} wins.", winner=winner)
        last = self.sides[state[1] is Turn.MAX]
        return say("{last} took the last stone, so {winner} wins.", last=last, winner=winner)

    def screen(self, state: Heaps, paint: Paint) -> str:
        return "\n".join(f"pile {i}: {pile:>2}  {'o ' * min(pile, 30)}".rstrip() for i, pile in enumerate(state[0], 1))

    def move_help(self) -> str:
        return "Type a pile and how many stones to take from it: '2 1' or 'p2-1' takes one from pile 2."

    def spelled(self, state: Heaps, typed: str) -> str:
        if not (match := re.fullmatch(r"(?:p?\s*([0-9]{1,9})[-,\s]+)?([0-9]{1,12})", typed.lower())):
            return typed
        piles = state[0]
        if not match[1] and len(piles) > 1:
            raise IllegalMove(f"{typed} names no pile; write p1-{typed} to take from pile 1")
        pile = int(match[1] or 1)
        take = int(match[2])
        if not 1 <= pile <= len(piles) or not piles[pile - 1]:
            raise IllegalMove(f"{typed} is not possible: there are no stones in a pile {pile}")
        most = min(piles[pile - 1], self.max_take or piles[pile - 1])
        if not 1 <= take <= most:
            raise IllegalMove(f"{typed} is not possible: take at least 1 and at most {most} from pile {pile}")
        return f"p{pile}-{take}"

    def story(self) -> list[Text]:
        piles = self.start[0]
        stones = counted(piles[0], "stone")
        if len(piles) == 1:
            return [say("Nim is played with one pile of {stones}.", stones=stones)]
        if len(set(piles)) == 1:
            return [say("Nim is played with {count} piles of {stones} each.", count=len(piles), stones=stones)]
        return [say("Nim is played with piles of {sizes} stones.", sizes=series(map(str, piles), most=MOST_PILES))]

    def givens(self) -> list[Text]:
        if not self.max_take:
            taking = say("MAX starts, and the players in turn take one or more stones from a single pile.")
        elif self.max_take == 1:
            taking = say("MAX starts, and the players in turn take one stone.")
        else:
            template = "MAX starts, and the players in turn take 1 to {most} stones from a single pile."
            taking = say(template, most=self.max_take)
        last = (
            "Whoever takes the last stone loses (misère play)." if self.misere else "Whoever takes the last stone wins."
        )
        return [taking, say(last)]

    def exhibits(self) -> list[Block]:
        alt = line("Piles of {sizes} stones.", sizes=self.label(self.start)[0])
        naming = para(
            "A move names a pile and an amount: {example} would take 1 from pile 2. A win for MAX is worth 1, "
            "and a win for MIN −1.",
            example=Code("p2-1"),
        )
        return [Figure(Piles(self.start[0]), say("The starting position."), alt), naming]
