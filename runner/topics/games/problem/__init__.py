"""What the asks and `play` need of a game, beyond what the algorithms do."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol

from renderers.document import Block, Text
from renderers.pictures import StatePicture
from runner.basics.budget import Budget
from runner.basics.numbers import Number
from runner.exercise.answer import Context
from runner.exercise.form import CellType
from runner.exercise.kind import Problem
from runner.exercise.numerals import Numerals
from runner.exercise.prose import line, say
from runner.reading.errors import Place
from runner.topics.games.algorithms import playing
from runner.topics.games.algorithms.unknowns import Linear, Trial
from runner.topics.games.algorithms.values import Depth, Game, Minimax, Mover, Option, State, Turn, Valuer, fold

Paint = Callable[[str, Mover], str]
"""Gives text a player's colour at a terminal."""


class GameProblem(Problem, Game, Protocol):
    sides: tuple[str, str] = ("MAX", "MIN")
    """What MAX and MIN are called."""
    players: tuple[str, ...] = ()
    """Their names, if each player has a payoff of its own."""
    unknowns: tuple[str, ...] = ()
    """The names that stand for leaves' values and probabilities that are not given."""
    symmetry: bool = False
    """Whether positions that are the same by symmetry count as one, so that `options` leaves some moves out."""
    has_chance: bool = False
    drawn_as_given: bool = False
    """Whether the tree is the problem itself, so that a sheet may show it."""
    shows_evaluations: bool = False
    """Whether the problem's figure has evaluations at inner nodes, which a tree with blanks leaves out."""
    numerals: Numerals = Numerals()
    """How the numbers that the spec gives are written on a sheet."""

    @property
    def value_type(self) -> CellType:
        """The type of a blank that holds one of its values."""
        return CellType.NUMBERS if self.players else CellType.NUMBER

    def legal_moves(self, state: State) -> Sequence[Option]:
        """All that may be played."""
        return self.options(state)

    def equivalents(self, state: State, move: str) -> list[str]:
        """The moves that one of the `options` stands for, itself first."""
        return [move]

    def identity(self, state: State) -> State:
        """The same for positions that count as one."""
        return state

    def label(self, state: State) -> list[str]:
        """The state in a few short lines."""

    def brief_label(self, state: State) -> list[str]:
        """For a node of a tree."""
        return self.label(state)

    def picture(self, state: State) -> StatePicture | None:
        """A picture, which then stands in for the label."""
        return None

    def outcome_picture(self, state: State) -> StatePicture | None:
        """For a key, which may point out how the game was won."""
        return self.picture(state)

    def node_name(self, state: State) -> str:
        """The node's own name, in a game that is given as its tree."""
        return ""

    def move_name(self, state: State, move: str) -> str:
        """What a document calls a move. If this is empty, the move goes by the node that it leads to."""
        return move

    def spelled(self, state: State, typed: str) -> str:
        """The name of the move that was typed in another accepted way. It may raise `IllegalMove`."""
        return typed

    def fingerprint(self, state: State) -> str:
        """The state in a form that does not depend on how it is shown."""
        return " / ".join(self.label(state))

    def ending(self, state: State) -> Text:
        """How a finished game ended, as a sentence, if there is more to say than its value."""
        return ""

    def winner(self, state: State) -> Turn | None:
        """Who has won a finished game. A mere utility names nobody."""
        return None

    def mover(self, turn: Mover) -> str:
        if turn is Turn.CHANCE:
            return line("chance")
        return self.sides[turn is Turn.MIN] if isinstance(turn, Turn) else turn.value

    def scoring(self) -> list[Text]:
        """How an unfinished position is evaluated."""

    def evaluation(self, state: State, context: Context) -> list[Block]:
        """The static evaluation of a state, term by term."""

    def check_evaluation(self, state: State, depth: int, place: Place) -> None:
        """Reports as ambiguous an evaluation that is probably not meant for the positions at this depth."""
        return

    def valuer(self, budget: Budget) -> Valuer:
        return Minimax(self, budget)

    def move_order(self) -> Text:
        """The order in which a node's children stand, as a sentence, unless the problem shows it."""
        return ""

    def notation(self) -> Text:
        """How to read a label in a tree, as a sentence."""
        return say("With each node is its state.")

    def given_value(self, state: State) -> str:
        """The value that the problem itself writes on a node, if it does."""
        return ""

    def supposing(self, trial: Trial) -> Game:
        """The game with values for its unknowns."""
        return self

    def open_values(self) -> tuple[list[Linear], list[Linear]]:
        """The leaves' values, and the probabilities, that depend on an unknown."""
        return [], []

    # For `best_move`, where a kind has something better to show than a plain search.

    def is_beyond_reach(self, state: State, depth: Depth) -> bool:
        """Whether valuing every move is known to pass the default limit."""
        return False

    def method(self, state: State, depth: Depth, positions: int, context: Context) -> list[Block]:
        """How its own valuer came by the values, having searched that many positions."""
        return []

    def value_map(self, state: State, values: Mapping[str, str], best: list[str]) -> list[Block]:
        """The moves' values, shown on the position."""
        return []

    def meaning(self, value: Number, depth: Depth) -> Text:
        """What a best move's value says about who wins, as a sentence."""
        return ""

    def sources(self) -> list[Any]:
        """The code behind the valuer and the player, for a notebook to list."""
        return [fold, playing.Player]

    # For `play`.

    def choose(self, state: State, depth: Depth, budget: Budget) -> playing.Choice:
        return playing.choose(self, state, depth, budget)

    def screen(self, state: State, paint: Paint) -> str:
        """The position, for a terminal."""
        return "\n".join(self.label(state))

    def move_help(self) -> str:
        """How to type a move, where that serves better than a list of them."""
        return ""


def chances_fault(chances: list[Number]) -> str | None:
    """What is wrong with probabilities that should sum to 1."""
    if min(chances, default=0) < 0:
        return f"a probability is negative ({min(chances)})"
    return None if sum(chances) == 1 else f"the probabilities sum to {sum(chances)}, not 1"
