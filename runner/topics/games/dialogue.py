"""One game, between any mix of humans and computers."""

import random
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, cast

from renderers.document import plain
from runner.basics.budget import Budget, OutOfWork
from runner.basics.picking import picked
from runner.exercise.console import UserQuit
from runner.exercise.dialogue import DialogueSetup
from runner.exercise.numerals import FRACTIONS
from runner.exercise.prose import counted
from runner.reading.errors import LimitError, SpecError
from runner.topics.games.algorithms.playing import Choice
from runner.topics.games.algorithms.values import Depth, Mover, Option, State, Turn
from runner.topics.games.parsing.moves import IllegalMove, follow
from runner.topics.games.problem import GameProblem
from runner.topics.games.problem.playouts import Playouts

COMMANDS = "Commands: help, hint, undo, quit."
MOST_UNATTENDED = 500
"""Two computers stop after this many moves, since some games can go on for ever."""
_MOST_LISTED = 40

_LINE_UPS = {
    "a human, then the computer": ("human", "computer"),
    "the computer, then a human": ("computer", "human"),
    "two humans": ("human", "human"),
    "two computers": ("computer", "computer"),
}


class Match:
    def __init__(self, setup: DialogueSetup) -> None:
        self.setup = setup
        if isinstance(setup.problem, Playouts):
            raise SpecError(setup.place, "a tree of playouts cannot be played, since it has no rules")
        self.game = cast(GameProblem, setup.problem)
        if self.game.players or self.game.unknowns:
            key = "players" if self.game.players else "unknown"
            raise SpecError(setup.place, f"a tree with '{key}' cannot be played; play needs MAX, MIN and known leaves")
        self.console = setup.console
        self.depth: Depth = None
        self.dice = random.Random()
        self.line: list[Option] = []
        self.humans: dict[Mover, bool] = {}
        self.names: dict[Mover, str] = {}

    @property
    def state(self) -> State:
        return self.line[-1][1] if self.line else self.game.start

    def has_begun(self) -> bool:
        return bool(self.line)

    def record(self) -> dict[str, Any]:
        return {"ask": "replay", "moves": [move for move, _, _ in self.line]}

    def play(self, players: Sequence[str] | None, names: Sequence[str] | None, depth: Depth, seed: int | None) -> None:
        """Players and names are in playing order."""
        self.depth = depth
        self.dice.seed(seed)
        try:
            self.console.say(self.setup.title)
            self._seat(players, names)
            while (turn := self.game.turn(self.state)) is not Turn.OVER:
                if turn is Turn.CHANCE:
                    self._roll()
                    continue
                if len(self.line) >= MOST_UNATTENDED and not any(self.humans.values()):
                    raise UserQuit
                self._show()
                (self._human if self.humans[turn] else self._computer)(turn)
            self._announce()
        except (UserQuit, KeyboardInterrupt):
            self.console.say(f"The game was left unfinished after {counted(len(self.line), 'move')}. Goodbye.")

    def _seat(self, players: Sequence[str] | None, names: Sequence[str] | None) -> None:
        console = self.console
        order = [Turn.MIN, Turn.MAX] if self.game.turn(self.game.start) is Turn.MIN else [Turn.MAX, Turn.MIN]
        if players is None:
            players = [*_LINE_UPS.values()][
                console.pick("Who plays, in playing order?", [*_LINE_UPS]) if console.asks else 0
            ]
        if names is None and console.asks and "computer" not in players:
            names = [console.ask(f"Name of player {i} [Player {i}]: ") or f"Player {i}" for i in (1, 2)]
            if console.pick(f"Who is {self.game.mover(order[0])}, and starts?", names):
                names.reverse()
        if names is None:
            names = [player.capitalize() for player in players]
            names = [f"{names[0].replace('Human', 'Player')} {i}" for i in (1, 2)] if names[0] == names[1] else names
        for turn, player, name in zip(order, players, names, strict=True):
            self.humans[turn] = player == "human"
            self.names[turn] = name
        console.say(f"{self._who(order[0])} plays {self._who(order[1])}. Values are from {self.game.sides[0]}'s side.")
        if any(self.humans.values()):
            console.say(COMMANDS)

    def _paint(self, text: str, turn: Mover) -> str:
        return self.console.coloured(text, 36 if turn is Turn.MAX else 33)

    def _who(self, turn: Mover) -> str:
        return f"{self.names[turn]} ({self._paint(self.game.mover(turn), turn)})"

    def _show(self) -> None:
        self.console.say(f"\n{self.game.screen(self.state, self._paint)}\n")

    def _roll(self) -> None:
        options = self.game.options(self.state)
        scale = lcm(*(p.denominator for _, _, p in options))
        number = Fraction(self.dice.randrange(scale), scale)
        self.line.append(options[picked([p for _, _, p in options], number)])
        self.console.say(f"Chance: {self.line[-1][0]} (probability {self.line[-1][2]}).")

    def _think(self) -> tuple[Choice, str]:
        try:
            choice = self.game.choose(self.state, self.depth, Budget(self.setup.limit, self.game.bulk))
        except OutOfWork:
            message = f"choosing a move reached the limit of {self.setup.limit:,} nodes; give a smaller --depth"
            raise LimitError(self.setup.place, message) from None
        how = "proved" if choice.depth is None else f"looking {counted(choice.depth, 'move')} ahead; not proved"
        return choice, f"value {FRACTIONS.exact_text(choice.value)}, {how}"

    def _computer(self, turn: Mover) -> None:
        choice, why = self._think()
        self.line.append(follow(self.game, self.state, choice.move))
        self.console.say(f"{self._who(turn)} plays {choice.move} ({why}).")

    def _human(self, turn: Mover) -> None:
        game = self.game
        say = self.console.say
        moves = [move for move, _, _ in game.legal_moves(self.state)]
        advice = game.move_help() or f"Moves: {', '.join(moves[:_MOST_LISTED])}{', ...' * (len(moves) > _MOST_LISTED)}"
        if not game.move_help() or len(self.line) < 2:
            say(advice)
        while True:
            typed = self.console.ask(f"{self._who(turn)}, your move: ")
            match "a move" if typed in moves else typed.lower():
                case "quit" | "exit" | "q":
                    raise UserQuit
                case "help" | "?" | "":
                    say(f"{advice}\n{COMMANDS}")
                case "hint":
                    choice, why = self._think()
                    say(f"Hint: {choice.move} ({why}).")
                case "undo":
                    if self._undo():
                        return
                case _:
                    try:
                        self.line.append(follow(game, self.state, typed))
                        return
                    except IllegalMove as error:
                        say(f"{error}{'' if str(error).endswith('?') else '.'}")

    def _undo(self) -> bool:
        """Goes back to the last choice that a human made."""
        states = [self.game.start, *(state for _, state, _ in self.line)]
        chosen = [i for i, state in enumerate(states[:-1]) if self.humans.get(self.game.turn(state))]
        if not chosen:
            self.console.say("There is no move of yours to undo.")
            return False
        self.console.say(f"Took back {', '.join(move for move, _, _ in self.line[chosen[-1] :])}.")
        del self.line[chosen[-1] :]
        return True

    def _announce(self) -> None:
        self._show()
        ending = plain(self.game.ending(self.state)) or "The game is over."
        winner = f" The winner is {self._who(turn)}." if (turn := self.game.winner(self.state)) else ""
        self.console.say(f"{ending} The value is {FRACTIONS.exact_text(self.game.value(self.state))}.{winner}")
