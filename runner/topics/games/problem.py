"""What the game questions and `play` need of a kind, beyond what the solvers do."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from renderers.document import Block, Code, Figure, Text, plain
from renderers.pictures import StatePicture
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.kind import Problem
from runner.exercise.prose import counted, para, say, signed
from runner.reading.errors import choices, quoted, suggest
from runner.topics.games.algorithms import playing
from runner.topics.games.algorithms.values import Depth, Game, Minimax, Option, State, Turn, Valuer, fold

Paint = Callable[[str, Turn], str]
"""Gives text a player's colour at a terminal."""


class IllegalMove(Exception):
    """Its message says why."""


class Playable(Problem, Game, Protocol):
    sides: tuple[str, str] = ("MAX", "MIN")
    """What MAX and MIN are called."""

    def label(self, state: State) -> list[str]:
        """The state in a few short lines."""

    def picture(self, state: State) -> StatePicture | None:
        """A picture, which then stands in for the label."""
        return None

    def nickname(self, state: State) -> str:
        """The node's own name, if the spec gives it one."""
        return ""

    def notation(self) -> str:
        """How to read a label, as the end of the sentence "Under each node is ..."."""
        return "its state"

    def valuer(self, budget: Budget) -> Valuer:
        return Minimax(self, budget)

    def method(self, state: State, depth: Depth, positions: int) -> list[Block]:
        """How the valuer came by its values, having searched that many positions."""
        reach = horizon(depth)
        return [para("Each move is valued by looking {}; the search visits {}.", reach, counted(positions, "position"))]

    def meaning(self, value: Number, depth: Depth) -> str:
        """What a best move's value says about who wins, as a sentence that starts with a space."""
        return ""

    def sources(self) -> list[Any]:
        """The code behind the valuer and `choose`, for a notebook to list."""
        return [fold, playing.Player]

    def value_map(self, state: State, values: Mapping[str, Number], best: list[str]) -> Figure | None:
        """The moves' values, shown on the position."""
        return None

    def evaluation(self, state: State) -> list[Block]:
        """The static evaluation of a state, term by term."""

    def scoring(self) -> list[Block]:
        """How any unfinished position is evaluated, unless the problem's own description says so."""
        return []

    def cautions(self, depth: Depth) -> list[str]:
        """Warnings about searching to this depth."""
        return []

    def ending(self, state: State) -> Text:
        """How a finished game ended, as a sentence."""
        if not (value := self.value(state)):
            return "Neither player wins."
        return say("{} wins.", self.sides[value < 0])

    def choose(self, state: State, depth: Depth, budget: Budget) -> playing.Choice:
        return playing.choose(self, state, depth, budget)

    def screen(self, state: State, paint: Paint) -> str:
        """The position, for a terminal."""
        return "\n".join(self.label(state))

    def move_help(self, state: State) -> str:
        moves = [move for move, _, _ in self.options(state)]
        return f"Moves: {', '.join(moves[:40])}{', ...' * (len(moves) > 40)}"

    def spelled(self, state: State, typed: str) -> str:
        """The name of the move that was typed in another accepted way. It may raise `IllegalMove`."""
        return typed


def follow(game: Playable, state: State, typed: str) -> Option:
    """The move or chance outcome that a user names."""
    if game.turn(state) is Turn.OVER:
        raise IllegalMove(f"{quoted(typed)} comes after the game is over")
    options = {option[0]: option for option in game.options(state)}
    if typed in options:
        return options[typed]
    wanted = "".join(game.spelled(state, typed).casefold().split())
    alike = [option for name, option in options.items() if "".join(name.casefold().split()) == wanted]
    if len(alike) == 1:
        return alike[0]
    what = "an outcome of chance, which comes next" if game.turn(state) is Turn.CHANCE else "a legal move here"
    advice = choices(list(options)) if len(options) <= 12 else suggest(typed, options)
    raise IllegalMove(f"{quoted(typed)} is not {what}; {advice}")


def horizon(depth: Depth) -> str:
    return "to the end of the game" if depth is None else f"{counted(depth, 'move')} ahead"


def mover(game: Playable, turn: Turn) -> str:
    return "chance" if turn is Turn.CHANCE else game.sides[turn is Turn.MIN]


def in_words(game: Playable, state: State) -> Text:
    return Code(label) if (label := "; ".join(game.label(state))) else ""


def verdict(game: Playable, state: State) -> str:
    """A finished game's ending and value, for a terminal."""
    return f"{plain(game.ending(state))} The value is {signed(game.value(state))}."


def chances_fault(chances: list[Number]) -> str | None:
    """What is wrong with probabilities that should sum to 1."""
    if min(chances, default=0) < 0:
        return f"a probability is negative ({min(chances)})"
    return None if sum(chances) == 1 else f"the probabilities sum to {sum(chances)}, not 1"
