"""Nim, valued by its theory (Bouton, 1901)."""

import re
from functools import reduce
from operator import xor
from typing import Annotated, Any

from pydantic import Field

from renderers.document import Block, Code, Figure, Strong, Table, Text
from renderers.maths import chain, equation
from renderers.pictures import Piles
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.kind import Kind
from runner.exercise.prose import counted, para, say, series
from runner.reading.errors import SpecError
from runner.reading.model import Between, Flag, Several
from runner.topics.games.algorithms import playing
from runner.topics.games.algorithms.values import Depth, Option, Turn
from runner.topics.games.problem import IllegalMove, Paint, Playable

MAX_PILES, MAX_MOVES = 100, 10_000

State = tuple[tuple[int, ...], Turn]
"""The piles, and the player to move."""


class NimKeys(Kind):
    """Players in turn take stones from one pile. The move `p2-1` takes 1 from pile 2. A win is worth 1 to MAX."""

    piles: Several[Annotated[int, Between(0, 10**9)]] = Field(
        min_length=1, max_length=MAX_PILES, description="The number of stones in each pile."
    )
    misere: Flag = Field(False, description="Whether the player who takes the last stone loses.")
    max_take: Annotated[int, Between(1)] | None = Field(None, description="The most stones that one move may take.")

    def build(self) -> "Nim":
        if sum(min(pile, self.max_take or pile) for pile in self.piles) > MAX_MOVES:
            message = f"a position is past the limit of {MAX_MOVES:,} moves; use smaller piles, or set 'max_take'"
            raise SpecError(self.place("piles"), message)
        return Nim(tuple(self.piles), self.misere, self.max_take)


class Nim(Playable):
    def __init__(self, piles: tuple[int, ...], misere: bool, max_take: int | None) -> None:
        self.start, self.misere, self.max_take = (piles, Turn.MAX), misere, max_take
        self.bulk = 1 + len(piles) // 20

    def turn(self, state: State) -> Turn:
        return state[1] if any(state[0]) else Turn.OVER

    def options(self, state: State) -> list[Option]:
        piles, other = state[0], Turn.MIN if state[1] is Turn.MAX else Turn.MAX
        return [
            (f"p{i + 1}-{take}", ((*piles[:i], pile - take, *piles[i + 1 :]), other), 1)
            for i, pile in enumerate(piles)
            for take in range(1, min(pile, self.max_take or pile) + 1)
        ]

    def value(self, state: State) -> int:
        """The true value, also before the game is over."""
        return 1 if self._mover_wins(state[0]) == (state[1] is Turn.MAX) else -1

    def _sizes(self, piles: tuple[int, ...]) -> list[int]:
        """What each pile counts as."""
        return [pile % (self.max_take + 1) if self.max_take else pile for pile in piles]

    def _mover_wins(self, piles: tuple[int, ...]) -> bool:
        sizes = self._sizes(piles)
        return bool(reduce(xor, sizes)) != (self.misere and max(sizes) <= 1)

    def valuer(self, budget: Budget) -> "Theory":
        return Theory(self)

    def meaning(self, value: Number, depth: Depth) -> str:
        return f" With best play, {self.sides[value < 0]} wins."

    def sources(self) -> list[Any]:
        return [Nim._mover_wins]

    def choose(self, state: State, depth: Depth, budget: Budget) -> playing.Choice:
        """The search only settles how soon the game ends; at any depth its values are true ones."""
        choice = playing.choose(self, state, depth, budget)
        return playing.Choice(choice.move, choice.value, None)

    def method(self, state: State, depth: Depth, positions: int) -> list[Block]:
        blocks = self.evaluation(state)
        winning = [(move, child) for move, child, _ in self.options(state) if not self._mover_wins(child[0])]
        for move, (piles, _) in winning[:5]:
            sizes = self._sizes(piles)
            why: Text = say("whose nim-sum is {}", equation(chain("⊕", sizes), 0))
            if self.misere and max(sizes) <= 1:
                why = (
                    "an odd number of piles that count as one stone"
                    if self.max_take
                    else "an odd number of single stones"
                )
            blocks.append(para("The move {} leaves {}, {}.", Code(move), Code(self.label((piles, Turn.MAX))[0]), why))
        return blocks

    def evaluation(self, state: State) -> list[Block]:
        piles, player = state[0], self.sides[state[1] is Turn.MIN]
        sizes = self._sizes(piles)
        total, width = reduce(xor, sizes), max(max(sizes).bit_length(), 1)
        blocks: list[Block] = []
        head: list[Text] = ["Pile", "Stones", *["Counts as"] * bool(self.max_take), "In binary"]
        if self.max_take:
            rule = (
                "A move takes at most {}, so a player can always make a pair of moves take {}. "
                "A pile therefore counts as its remainder on division by {}."
            )
            blocks.append(para(rule, self.max_take, self.max_take + 1, self.max_take + 1))
        rows: list[list[Text]] = [
            [str(i), str(pile), *[str(size)] * bool(self.max_take), Code(f"{size:0{width}b}")]
            for i, (pile, size) in enumerate(zip(piles, sizes, strict=True), 1)
        ]
        rows.append([Strong("Nim-sum"), *[""] * bool(self.max_take), Strong(str(total)), Code(f"{total:0{width}b}")])
        blocks.append(
            Table(head, rows, "The nim-sum: each binary column is added without carrying.", "lrrr"[: len(head)])
        )
        outcome = (
            f"{player}, who is to move, {'can force a win' if self._mover_wins(piles) else 'loses against best play'}"
        )
        if self.misere and max(sizes) <= 1:
            rule = (
                "No pile {} more than one stone, so the misère rule reverses the usual one: the player to move wins "
                "exactly when the number of such single stones is even. Here it is {}, so {}."
            )
            return [*blocks, para(rule, "counts as" if self.max_take else "has", sum(sizes), outcome)]
        rule = (
            "From a nim-sum of 0 every move makes it non-zero, and from any other some move makes it 0. "
            "So the player to move wins exactly when it is not 0."
        )
        if self.misere:
            rule += (
                " Misère play differs only at the move that leaves no pile with more than one stone: "
                "that move must leave an odd number of single stones."
            )
        return [*blocks, para("{} Here the nim-sum is {}, so {}.", rule, total, outcome)]

    def scoring(self) -> list[Block]:
        rule = "An unfinished position gets its true value. "
        if self.max_take:
            rule += f"Reduce each pile to its remainder on division by {self.max_take + 1}. "
        rule += "The player to move wins exactly when the nim-sum, the exclusive or of the piles, is not 0"
        return [para("{}{}.", rule, "; but if no pile is above 1, exactly when it is 0" * self.misere)]

    def label(self, state: State) -> list[str]:
        return [", ".join(map(str, state[0]))]

    def picture(self, state: State) -> Piles | None:
        return Piles(state[0]) if len(state[0]) <= 12 else None

    def notation(self) -> str:
        return "what is left of the piles"

    def ending(self, state: State) -> Text:
        last, winner = self.sides[state[1] is Turn.MAX], self.sides[self.value(state) < 0]
        return (
            f"{last} took the last stone, so {winner} wins."
            if any(self.start[0])
            else f"There is no stone to take, so {winner} wins."
        )

    def screen(self, state: State, paint: Paint) -> str:
        return "\n".join(f"pile {i}: {pile:>2}  {'o ' * min(pile, 30)}".rstrip() for i, pile in enumerate(state[0], 1))

    def move_help(self, state: State) -> str:
        return "Type a pile and how many stones to take from it: '2 1' or 'p2-1' takes one from pile 2."

    def spelled(self, state: State, typed: str) -> str:
        if not (match := re.fullmatch(r"(?:p?\s*([0-9]{1,9})[-,\s]+)?([0-9]{1,12})", typed.lower())):
            return typed
        piles = state[0]
        if not match[1] and len(piles) > 1:
            raise IllegalMove(f"{typed} names no pile; write p1-{typed} to take from pile 1")
        pile, take = int(match[1] or 1), int(match[2])
        if not 1 <= pile <= len(piles) or not piles[pile - 1]:
            raise IllegalMove(f"{typed} is not possible: there are no stones in a pile {pile}")
        if not 1 <= take <= (most := min(piles[pile - 1], self.max_take or take + piles[pile - 1])):
            raise IllegalMove(f"{typed} is not possible: take at least 1 and at most {most} from pile {pile}")
        return f"p{pile}-{take}"

    def facts(self) -> list[Text]:
        piles = self.start[0]
        held = (
            f"one pile of {counted(piles[0], 'stone')}"
            if len(piles) == 1
            else f"{len(piles)} piles of {counted(piles[0], 'stone')} each"
            if len(set(piles)) == 1
            else say("piles of {} stones", series(map(str, piles)))
        )
        take = (
            "one or more stones"
            if not self.max_take
            else "one stone"
            if self.max_take == 1
            else f"1 to {self.max_take} stones"
        )
        return [
            say("Nim is played with {}.", held),
            f"MAX starts, and the players in turn take {take} from a single pile.",
            f"Whoever takes the last stone {'loses (misère play)' if self.misere else 'wins'}.",
        ]

    def exhibits(self) -> list[Block]:
        piles = self.start[0]
        figure = Figure(Piles(piles), "The starting position.", f"Piles of {self.label(self.start)[0]} stones.")
        return [
            figure,
            para(
                "A move names a pile and an amount: {} would take 1 from pile 2. A win for MAX is worth 1, "
                "and a win for MIN −1.",
                Code("p2-1"),
            ),
        ]


class Theory:
    """Needs no search, since Nim's evaluation is its true value."""

    def __init__(self, game: Nim) -> None:
        self.game = game

    def value(self, state: State, depth: Depth) -> int:
        return self.game.value(state)

    def best(self, state: State, depth: Depth) -> str:
        value = self.game.value(state)
        return next(move for move, child, _ in self.game.options(state) if self.game.value(child) == value)
